//! The html5lib conformance tests: all those of the tokenizer, and those of tree construction on whole documents.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pagelens::internal::{Token, dump_tree, tokens};
use serde_json::{Map, Value, json};

use crate::difference::{Difference, compare};
use crate::reference::Dom;

/// The cases that are known to fail, as `FILE:NUMBER`, under comments that give the reasons.
pub const EXCEPTIONS: &str = include_str!("../html5lib-exceptions.txt");

/// A case's name, and its result.
type Outcome = (String, Result<(), Difference>);

/// Runs the tests in a checkout of html5lib-tests. Returns whether exactly the listed exceptions failed.
pub fn run(folder: &Path, exceptions: &str, out: &mut impl Write) -> Result<bool> {
    let listed = exceptions.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    let mut unseen: BTreeSet<_> = listed.collect();
    let mut is_as_listed = true;
    type Suite = fn(&str) -> Result<Vec<Option<Result<(), Difference>>>>;
    let suites: [(_, _, Suite); 2] = [("tokenizer", "test", tokenizer_file), ("tree-construction", "dat", tree_file)];
    for (suite, extension, run_file) in suites {
        let mut outcomes: Vec<Outcome> = Vec::new();
        for (name, source) in files(&folder.join(suite), extension)? {
            let results = (1..).zip(run_file(&source).with_context(|| format!("cannot read {name}"))?);
            outcomes.extend(results.filter_map(|(number, result)| Some((format!("{name}:{number}"), result?))));
        }
        ensure!(!outcomes.is_empty(), "{} holds no tests", folder.join(suite).display());
        let (mut passed, mut excepted) = (0, 0);
        for (name, result) in &outcomes {
            match result {
                Ok(()) => passed += 1,
                Err(_) if unseen.remove(name.as_str()) => excepted += 1,
                Err(difference) => writeln!(out, "{name}: {difference}")?,
            }
        }
        writeln!(out, "{suite}: {passed} of {} cases pass, and {excepted} are listed exceptions", outcomes.len())?;
        is_as_listed &= passed + excepted == outcomes.len();
    }
    unseen.iter().try_for_each(|name| writeln!(out, "{name} does not fail; remove it from html5lib-exceptions.txt"))?;
    Ok(is_as_listed && unseen.is_empty())
}

fn files(folder: &Path, extension: &str) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|found| found == extension) {
            files.push((entry.file_name().to_string_lossy().into_owned(), fs::read_to_string(entry.path())?));
        }
    }
    files.sort();
    Ok(files)
}

fn tokenizer_file(source: &str) -> Result<Vec<Option<Result<(), Difference>>>> {
    let file: Value = serde_json::from_str(source)?;
    Ok(file["tests"].as_array().into_iter().flatten().map(|case| Some(tokenizer_case(case))).collect())
}

fn tokenizer_case(case: &Value) -> Result<(), Difference> {
    let (mut input, mut expected) = (case["input"].clone(), case["output"].clone());
    if case["doubleEscaped"] == true {
        let unescape = |value: &Value| serde_json::from_str(&value.to_string().replace("\\\\u", "\\u"));
        let (Ok(real_input), Ok(real_expected)) = (unescape(&input), unescape(&expected)) else {
            return compare("input", [("pagelens", "not Unicode"), ("expected", &input.to_string())]);
        };
        (input, expected) = (real_input, real_expected);
    }
    // Attributes are unordered in the expected tokens.
    expected.sort_all_objects();
    let input = input.as_str().unwrap_or_default();
    let data_state = vec![json!("Data state")];
    case["initialStates"].as_array().unwrap_or(&data_state).iter().filter_map(Value::as_str).try_for_each(|state| {
        let found = tokens(input, state, case["lastStartTag"].as_str().unwrap_or_default());
        let mut found: Value = found.into_iter().map(token_as_json).collect();
        found.sort_all_objects();
        compare(
            &format!("{input:?} in {state}"),
            [("pagelens", &found.to_string()), ("expected", &expected.to_string())],
        )
    })
}

fn token_as_json(token: Token) -> Value {
    match token {
        Token::Doctype(name, public, system, quirks) => json!(["DOCTYPE", name, public, system, !quirks]),
        Token::StartTag(name, attributes, is_self_closing) => {
            let attributes: Map<_, _> = attributes.into_iter().map(|(name, value)| (name, value.into())).collect();
            if is_self_closing {
                json!(["StartTag", name, attributes, true])
            } else {
                json!(["StartTag", name, attributes])
            }
        }
        Token::EndTag(name) => json!(["EndTag", name]),
        Token::Comment(text) => json!(["Comment", text]),
        Token::Text(text) => json!(["Character", text]),
    }
}

/// Fragment cases give `None`: pagelens parses only documents.
fn tree_file(source: &str) -> Result<Vec<Option<Result<(), Difference>>>> {
    let source = format!("\n\n{source}");
    let run_case = |case: &str| {
        let case = format!("\n{case}");
        let (input, rest) = case.split_once("\n#errors\n").context("a case has no #errors")?;
        let (flags, expected) = rest.split_once("#document\n").context("a case has no #document")?;
        let input = input.strip_prefix('\n').unwrap_or(input);
        let expected = fold_attributes(expected);
        let modes = [(true, "#script-off"), (false, "#script-on")].into_iter().filter(|(_, not)| !flags.contains(not));
        let check = |(scripting, _)| {
            let found = dump_tree(input, scripting).0;
            let also = if Dom::parse(input, scripting).dump() == found { ", as with html5ever alone," } else { "" };
            compare(&format!("{input:?}{also}"), [("pagelens", &found), ("expected", &expected)])
        };
        Ok((!flags.contains("#document-fragment")).then(|| modes.into_iter().try_for_each(check)))
    };
    source.split("\n\n#data\n").skip(1).map(run_case).collect()
}

/// The core keeps attribute names as the page wrote them, in lower case, where the standard adjusts those of SVG and
/// MathML: `xlink href` is `xlink:href`, and `viewBox` is `viewbox`.
fn fold_attributes(tree: &str) -> String {
    let mut lines: Vec<(Option<String>, String)> = Vec::new();
    for line in tree.trim_end_matches('\n').split('\n') {
        let node = line.trim_start_matches(['|', ' ']);
        let is_other =
            !line.starts_with("| ") || node.starts_with('"') || (node.starts_with('<') && !line.ends_with('"'));
        lines.push(match node.split_once("=\"").filter(|_| !is_other) {
            Some((name, value)) => {
                let name = name.replace(' ', ":").to_ascii_lowercase();
                let line = format!("{}{name}=\"{value}\n", &line[..line.len() - node.len()]);
                (Some(name), line)
            }
            None => (None, format!("{line}\n")),
        });
    }
    lines.chunk_by_mut(|a, b| a.0.is_some() && b.0.is_some()).for_each(<[_]>::sort);
    lines.into_iter().map(|(_, line)| line).collect()
}
