//! The Python classes of results, options and errors.

use pagelens::binding::{Field, INTERNAL_ERROR, OPTIONS, Spelling, Type};

use crate::{COUNTER, NOTICE, error_codes, given_type, named_types, wrap};

const IMPORTS: &str = "\
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypedDict

from ._base import PagelensError, Record
";

pub fn module() -> String {
    let mut definitions: Vec<_> = named_types().into_iter().filter_map(definition).collect();
    let options: String = OPTIONS.iter().map(|option| attribute(option, &option_type(option))).collect();
    let options = options + &attribute(&COUNTER, "Callable[[str], int] | None");
    let help = "The keyword arguments of every call. `None` stands for the default.";
    definitions.push(("Options".to_owned(), class("Options(TypedDict, total=False)", help, &options)));
    definitions.extend(error_codes().into_iter().map(error));

    let mut names: Vec<_> = definitions.iter().map(|(name, _)| name.as_str()).collect();
    names.sort_unstable();
    let bodies: String = definitions.iter().map(|(_, body)| format!("\n\n{body}")).collect();
    format!("\"\"\"{NOTICE}\"\"\"\n\n{IMPORTS}\n__all__ = [\n{}]\n{bodies}", quoted_lines(&names))
}

fn definition(kind: Type) -> Option<(String, String)> {
    match kind {
        Type::Choice(name, words) => {
            Some((name.to_owned(), format!("{name}: TypeAlias = Literal[\n{}]\n", quoted_lines(words))))
        }
        Type::Record(name, fields) => {
            let declare = |field: &Field| attribute(field, &(annotation(field.kind) + default(field)));
            let fields: String = fields.iter().map(declare).collect();
            let body = class(&format!("{name}(Record)"), "Immutable; `to_dict()` gives plain data.", &fields);
            Some((name.to_owned(), format!("@dataclass(frozen=True, slots=True, repr=False)\n{body}")))
        }
        _ => None,
    }
}

/// What lets a program that was written before the field was added still call the class.
fn default(field: &Field) -> &'static str {
    match field.kind {
        _ if !field.has_default => "",
        Type::Flag => " = False",
        Type::Count => " = 0",
        Type::Share => " = 1.0",
        Type::Text => " = \"\"",
        Type::List(_) => " = field(default_factory=list)",
        Type::Map => " = field(default_factory=dict)",
        Type::Optional(_) | Type::Json => " = None",
        Type::Choice(..) | Type::Record(..) => panic!("`{}` has no empty value; make it an `Option`", field.name),
    }
}

fn error(code: &str) -> (String, String) {
    let name = Spelling::Camel.spell(&format!("_{code}_error"));
    let builtin = if code == INTERNAL_ERROR { "RuntimeError" } else { "ValueError" };
    let help = format!("The error whose `code` is `{code}`.");
    let body = class(&format!("{name}(PagelensError, {builtin})"), &help, &format!("    code = \"{code}\"\n"));
    (name, body)
}

fn class(head: &str, help: &str, body: &str) -> String {
    format!("class {head}:\n    \"\"\"{help}\"\"\"\n\n{body}")
}

fn attribute(field: &Field, annotation: &str) -> String {
    let help = wrap(&field.help.replace('\\', "\\\\").replace('"', "\\\"")).join("\n    ");
    format!("    {}: {annotation}\n    \"\"\"{help}\"\"\"\n", field.name)
}

fn option_type(option: &Field) -> String {
    match given_type(option) {
        Type::List(item) => format!("{0} | Sequence[{0}] | None", annotation(*item)),
        kind => format!("{} | None", annotation(kind)),
    }
}

fn annotation(kind: Type) -> String {
    match kind {
        Type::Flag => "bool".to_owned(),
        Type::Count => "int".to_owned(),
        Type::Share => "float".to_owned(),
        Type::Text => "str".to_owned(),
        Type::Json => "Any".to_owned(),
        Type::Map => "dict[str, str]".to_owned(),
        Type::Choice(name, _) | Type::Record(name, _) => name.to_owned(),
        Type::List(item) => format!("list[{}]", annotation(*item)),
        Type::Optional(inner) => format!("{} | None", annotation(*inner)),
    }
}

fn quoted_lines(words: &[&str]) -> String {
    words.iter().map(|word| format!("    \"{word}\",\n")).collect()
}
