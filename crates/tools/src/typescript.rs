//! The TypeScript types of results, options and error codes.

use pagelens::binding::{CALLS, Field, OPTIONS, Spelling, Type};

use crate::{COUNTER, NOTICE, error_codes, given_type, named_types, wrap};

pub fn module() -> String {
    let mut definitions: Vec<_> = named_types().into_iter().filter_map(definition).collect();
    let options: String = OPTIONS.iter().map(|option| property(option, "?", &option_type(option))).collect();
    let options = options + &property(&COUNTER, "?", "((text: string) => number) | null | undefined");
    definitions.push(format!(
        "/** How to read a page. `null` and `undefined` stand for the default. */\n\
         export interface Options {{\n{options}}}\n"
    ));
    definitions.push(union("ErrorCode", &error_codes()));
    definitions.push(union("CallName", &CALLS.iter().map(|call| call.name).collect::<Vec<_>>()));
    format!("// {NOTICE}\n\n{}", definitions.join("\n"))
}

/// The lexicon's words for secrets, which the snapshot script needs where there is no core.
pub fn secret_words() -> String {
    let list = |(name, words): (&str, Vec<&str>)| {
        let lines = wrap(&words.join(" ")).join("\n  ");
        format!("\nexport const {name} = words(`\n  {lines}\n`);\n")
    };
    let lists: String = pagelens::binding::secret_words().into_iter().map(list).collect();
    format!("// {NOTICE}\n\nconst words = (list: string): string[] => list.trim().split(/\\s+/);\n{lists}")
}

fn definition(kind: Type) -> Option<String> {
    match kind {
        Type::Choice(name, words) => Some(union(name, words)),
        Type::Record(name, fields) => {
            let fields: String = fields.iter().map(|field| property(field, "", &annotation(field.kind))).collect();
            Some(format!("export interface {name} {{\n{fields}}}\n"))
        }
        _ => None,
    }
}

fn union(name: &str, words: &[&str]) -> String {
    let words: String = words.iter().map(|word| format!("\n  | \"{word}\"")).collect();
    format!("export type {name} ={words};\n")
}

fn property(field: &Field, mark: &str, annotation: &str) -> String {
    let help = Spelling::Camel.message(field.help).replace("`None`", "`null`").replace("*/", "*\\/");
    let name = Spelling::Camel.spell(field.name);
    format!("  /** {} */\n  {name}{mark}: {annotation};\n", wrap(&help).join("\n   * "))
}

fn option_type(option: &Field) -> String {
    match given_type(option) {
        Type::List(item) => format!("{0} | readonly {0}[] | null | undefined", annotation(*item)),
        kind => format!("{} | null | undefined", annotation(kind)),
    }
}

fn annotation(kind: Type) -> String {
    match kind {
        Type::Flag => "boolean".to_owned(),
        Type::Count | Type::Share => "number".to_owned(),
        Type::Text => "string".to_owned(),
        Type::Json => "Record<string, unknown>".to_owned(),
        Type::Map => "Record<string, string>".to_owned(),
        Type::Choice(name, _) | Type::Record(name, _) => name.to_owned(),
        Type::List(item) => format!("Array<{}>", annotation(*item)),
        Type::Optional(inner) => format!("{} | null", annotation(*inner)),
    }
}
