//! Writes the Python and TypeScript types from the core's own description of its options and results.

mod python;
mod typescript;

use std::path::{Path, PathBuf};

use pagelens::binding::{CALLS, ERROR_KINDS, Field, INTERNAL_ERROR, OPTIONS, Type};

const NOTICE: &str = "Generated from the Rust core by `cargo run -p pagelens-tools --bin write-types`. Do not edit.";
/// The project's line width, less the deepest indent and comment marks.
const HELP_WIDTH: usize = 108;
/// The one option that is a function, for which the core's description has no type.
const COUNTER: Field = Field {
    name: "count_tokens",
    kind: Type::Count,
    help: "Counts the tokens of a text for `max_tokens`, in place of o200k.",
    has_default: true,
};

/// Each generated file, with what it should hold.
pub fn generated_files() -> [(PathBuf, String); 3] {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    [
        (root.join("crates/py/python/pagelens/_schema.py"), python::module()),
        (root.join("js/common/schema.ts"), typescript::module()),
        (root.join("js/page/secrets/words.ts"), typescript::secret_words()),
    ]
}

/// Every choice and record, each once and after those that it uses.
fn named_types() -> Vec<Type> {
    fn visit(kind: Type, found: &mut Vec<Type>) {
        match kind {
            Type::List(inner) | Type::Optional(inner) => return visit(*inner, found),
            Type::Record(_, fields) => fields.iter().for_each(|field| visit(field.kind, found)),
            Type::Choice(..) => {}
            _ => return,
        }
        if !found.contains(&kind) {
            found.push(kind);
        }
    }
    let mut found = Vec::new();
    for kind in OPTIONS.iter().map(|option| option.kind).chain(CALLS.iter().map(|call| call.result)) {
        visit(kind, &mut found);
    }
    found
}

fn error_codes() -> Vec<&'static str> {
    ERROR_KINDS.iter().map(|kind| kind.code()).chain([INTERNAL_ERROR]).collect()
}

/// Every option takes null, so each language says that once.
fn given_type(option: &Field) -> Type {
    match option.kind {
        Type::Optional(inner) => *inner,
        kind => kind,
    }
}

fn wrap(help: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in help.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < HELP_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
