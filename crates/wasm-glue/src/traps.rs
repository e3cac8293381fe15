//! Makes a panic trap at once. This target has nowhere to print a message and ends every panic in a trap, so the code
//! that prepares the message, and the record of its place in the source, only add to the download.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, DataSection, Module};
use wasmparser::{Data, DataKind, FunctionBody, Operator, Parser};

/// `core::panic::Location`: a file name's address and length, a line and a column.
const LOCATION_BYTES: usize = 16;

pub fn trap_at_once(module: &[u8]) -> Result<Vec<u8>, Error> {
    let mut output = Module::new();
    Traps.parse_core_module(&mut output, Parser::new(0), module)?;
    Ok(output.finish())
}

struct Traps;

impl Reencode for Traps {
    type Error = Infallible;

    fn parse_function_body(&mut self, code: &mut CodeSection, body: FunctionBody) -> Result<(), Error> {
        let mut kept: Vec<Operator> = Vec::new();
        for operator in body.get_operators_reader()? {
            let operator = operator?;
            // The compiler writes this after each call that never returns. The instance is discarded after a trap, so
            // what was stored on the way there does not matter either.
            if matches!(operator, Operator::Unreachable) {
                while kept.pop_if(|last| !steers(last)).is_some() {}
            }
            kept.push(operator);
        }
        let mut function = self.new_function_with_parsed_locals(&body)?;
        for operator in kept {
            function.instruction(&self.instruction(operator)?);
        }
        code.function(&function);
        Ok(())
    }

    fn parse_data(&mut self, section: &mut DataSection, segment: Data) -> Result<(), Error> {
        let mut bytes = segment.data.to_vec();
        if let DataKind::Active { offset_expr, .. } = &segment.kind
            && let Operator::I32Const { value: address } = offset_expr.get_operators_reader().read()?
        {
            clear_locations(&mut bytes, address as usize);
        }
        wasm_encoder::reencode::utils::parse_data(self, section, Data { data: &bytes, ..segment })
    }
}

/// Whether the code before the operator can lead anywhere but to the one after it.
fn steers(operator: &Operator) -> bool {
    use Operator::*;
    matches!(operator, Block { .. } | Loop { .. } | If { .. } | Else | End | Return | Unreachable)
        || matches!(operator, Br { .. } | BrIf { .. } | BrTable { .. } | ReturnCall { .. } | ReturnCallIndirect { .. })
}

fn clear_locations(bytes: &mut [u8], address: usize) {
    for at in (0..bytes.len().saturating_sub(LOCATION_BYTES)).step_by(size_of::<u32>()) {
        let field = |index: usize| u32::from_le_bytes(bytes[at..].as_chunks().0[index]) as usize;
        // The compiler ends these names, and no other string, with a NUL that their length leaves out.
        let file = field(0).checked_sub(address).and_then(|start| bytes.get(start..=start + field(1)));
        if file.is_some_and(|file| file.ends_with(b".rs\0") && file[..file.len() - 1].iter().all(|&byte| byte != 0)) {
            bytes[at..at + LOCATION_BYTES].fill(0);
        }
    }
}
