//! Makes a panic trap at once. This target has nowhere to print a message and ends every panic in a trap, so the code
//! that prepares the message only adds to the download.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, Module};
use wasmparser::{FunctionBody, Operator, Parser};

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
}

/// Whether the code before the operator can lead anywhere but to the one after it.
fn steers(operator: &Operator) -> bool {
    use Operator::*;
    matches!(operator, Block { .. } | Loop { .. } | If { .. } | Else | End | Return | Unreachable)
        || matches!(operator, Br { .. } | BrIf { .. } | BrTable { .. } | ReturnCall { .. } | ReturnCallIndirect { .. })
}
