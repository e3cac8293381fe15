//! Puts similar functions side by side. gzip looks back only 32 KB, and the linker's order leaves the many instances
//! of one generic function far apart.

use std::collections::{HashMap, HashSet, VecDeque};
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// Bytes in a phrase: about the shortest match that pays in gzip.
const PHRASE_BYTES: usize = 6;
/// How far back a phrase still counts, with room for the next function itself.
const WINDOW_BYTES: usize = 20_000;
/// A phrase that more functions hold is nearly always in the window, whatever the order.
const MAX_HOLDERS: usize = 200;
/// Added to each function's length, so that the tiniest do not always win.
const LENGTH_BIAS: usize = 20;

pub fn reorder(module: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = order(&bodies);
    let mut indices: Vec<u32> = (0..).take(imported + order.len()).collect();
    for (new, old) in order.iter().enumerate() {
        indices[imported + old] = (imported + new) as u32;
    }
    let mut output = Module::new();
    Renumbering { order, indices }.parse_core_module(&mut output, Parser::new(0), module)?;
    Ok(output.finish())
}

/// Again and again, takes the function with the most phrases, for its length, among those of the latest ones.
fn order(bodies: &[&[u8]]) -> Vec<usize> {
    let phrases: Vec<HashSet<&[u8]>> = bodies.iter().map(|body| body.windows(PHRASE_BYTES).collect()).collect();
    let mut holders: HashMap<&[u8], (Vec<usize>, i64)> = HashMap::new();
    for (function, own) in phrases.iter().enumerate() {
        own.iter().for_each(|phrase| holders.entry(phrase).or_default().0.push(function));
    }
    holders.retain(|_, (functions, _)| (2..=MAX_HOLDERS).contains(&functions.len()));

    // `change` is 1 when the function enters the window and -1 when it leaves. Rare phrases weigh more.
    let mut slide = |scores: &mut [i64], function: usize, change: i64| {
        for phrase in &phrases[function] {
            let Some((functions, in_window)) = holders.get_mut(phrase) else { continue };
            if *in_window == 0 || *in_window + change == 0 {
                let weight = ((1 << 40) / functions.len() as i64).isqrt();
                functions.iter().for_each(|&holder| scores[holder] += change * weight);
            }
            *in_window += change;
        }
    };
    let mut scores = vec![0; bodies.len()];
    let mut left: Vec<usize> = (0..bodies.len()).collect();
    let (mut order, mut window, mut window_bytes) = (Vec::new(), VecDeque::new(), 0);
    while let Some(best) =
        (0..left.len()).max_by_key(|&at| scores[left[at]] / (bodies[left[at]].len() + LENGTH_BIAS) as i64)
    {
        let function = left.swap_remove(best);
        while window_bytes + bodies[function].len() > WINDOW_BYTES
            && let Some(oldest) = window.pop_front()
        {
            slide(&mut scores, oldest, -1);
            window_bytes -= bodies[oldest].len();
        }
        slide(&mut scores, function, 1);
        window_bytes += bodies[function].len();
        window.push_back(function);
        order.push(function);
    }
    order
}

struct Renumbering {
    /// The old places of the module's own functions, in their new order.
    order: Vec<usize>,
    /// The new index of each function, imports included.
    indices: Vec<u32>,
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(&mut self, out: &mut FunctionSection, old: FunctionSectionReader) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &place in &self.order {
            out.function(types[place]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.clone().into_iter().try_for_each(|place| self.parse_function_body(out, bodies[place].clone()))
    }
}
