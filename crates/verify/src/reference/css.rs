//! A small CSS matcher, so that the reference does not lean on the `selectors` crate as the core does.

use std::fmt;
use std::str::FromStr;

use super::dom::Node;

const SUPPORTED: &str = "names, *, .class, #id, [name], [name=value] with ^= $= *= ~=, :first-child, :last-child, \
                         :nth-child(NUMBER), :not(...), the four combinators and commas";

/// A list of CSS selectors.
#[derive(Clone, Debug)]
pub struct Selector {
    source: String,
    alternatives: Vec<Vec<Step>>,
}

/// A compound selector, and the combinator before it.
#[derive(Clone, Debug)]
struct Step {
    combinator: char,
    tests: Vec<Test>,
}

#[derive(Clone, Debug)]
enum Test {
    Any,
    Name(String),
    Attribute { name: String, operator: &'static str, value: String },
    NthChild(usize),
    LastChild,
    Not(Vec<Vec<Step>>),
}

impl Selector {
    pub(super) fn matches(&self, node: Node<'_>) -> bool {
        self.alternatives.iter().any(|steps| matches(steps, node))
    }
}

fn matches(steps: &[Step], node: Node<'_>) -> bool {
    let Some((last, before)) = steps.split_last() else { return true };
    if !node.is_element() || !last.tests.iter().all(|test| passes(test, node)) {
        return false;
    }
    let fits = |other| matches(before, other);
    before.is_empty()
        || match last.combinator {
            '>' => node.parent().is_some_and(fits),
            '+' => node.preceding_elements().next().is_some_and(fits),
            '~' => node.preceding_elements().any(fits),
            _ => node.ancestors().any(fits),
        }
}

fn passes(test: &Test, node: Node<'_>) -> bool {
    match test {
        Test::Any => true,
        Test::Name(name) => node.local_name().eq_ignore_ascii_case(name),
        Test::Attribute { name, operator, value } => node.attribute(name).is_some_and(|found| match *operator {
            "" => true,
            "=" => found == value,
            _ if value.is_empty() => false,
            "^=" => found.starts_with(value),
            "$=" => found.ends_with(value),
            "*=" => found.contains(value),
            _ => found.split_ascii_whitespace().any(|token| token == value),
        }),
        Test::NthChild(position) => node.preceding_elements().take(*position).count() + 1 == *position,
        Test::LastChild => node.following_elements().next().is_none(),
        Test::Not(alternatives) => !alternatives.iter().any(|steps| matches(steps, node)),
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

impl FromStr for Selector {
    type Err = String;

    fn from_str(source: &str) -> Result<Self, String> {
        let mut parser = Parser(source);
        match parser.alternatives() {
            Some(alternatives) if parser.0.is_empty() => Ok(Self { source: source.to_owned(), alternatives }),
            _ => Err(format!("the reference cannot read `{source}` at `{}`; it knows {SUPPORTED}", parser.0)),
        }
    }
}

struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    fn word(&mut self) -> Option<String> {
        let rest = self.0.trim_start_matches(|c: char| c.is_alphanumeric() || c == '-' || c == '_');
        let word = &self.0[..self.0.len() - rest.len()];
        self.0 = rest;
        (!word.is_empty()).then(|| word.to_owned())
    }

    fn alternatives(&mut self) -> Option<Vec<Vec<Step>>> {
        let mut alternatives = vec![self.steps()?];
        while self.eat(",") {
            alternatives.push(self.steps()?);
        }
        Some(alternatives)
    }

    fn steps(&mut self) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        let mut combinator = ' ';
        loop {
            self.0 = self.0.trim_start();
            let mut tests = vec![self.test()?];
            while self.0.starts_with(['.', '#', '[', ':']) {
                tests.push(self.test()?);
            }
            steps.push(Step { combinator, tests });
            self.0 = self.0.trim_start();
            if self.0.is_empty() || self.0.starts_with([',', ')']) {
                return Some(steps);
            }
            combinator = ['>', '+', '~'].into_iter().find(|sign| self.eat(&sign.to_string())).unwrap_or(' ');
        }
    }

    fn test(&mut self) -> Option<Test> {
        Some(if self.eat("*") {
            Test::Any
        } else if self.eat(".") {
            Test::Attribute { name: "class".to_owned(), operator: "~=", value: self.word()? }
        } else if self.eat("#") {
            Test::Attribute { name: "id".to_owned(), operator: "=", value: self.word()? }
        } else if self.eat("[") {
            let name = self.word()?.to_ascii_lowercase();
            let operator = ["=", "^=", "$=", "*=", "~="].into_iter().find(|sign| self.eat(sign)).unwrap_or_default();
            let value = if operator.is_empty() { String::new() } else { self.value()? };
            self.eat("]").then_some(Test::Attribute { name, operator, value })?
        } else if self.eat(":first-child") {
            Test::NthChild(1)
        } else if self.eat(":last-child") {
            Test::LastChild
        } else if self.eat(":nth-child(") {
            let position = self.word()?.parse().ok()?;
            self.eat(")").then_some(Test::NthChild(position))?
        } else if self.eat(":not(") {
            let alternatives = self.alternatives()?;
            self.eat(")").then_some(Test::Not(alternatives))?
        } else {
            Test::Name(self.word()?)
        })
    }

    fn value(&mut self) -> Option<String> {
        let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.eat(quote)) else { return self.word() };
        let (value, rest) = self.0.split_once(quote)?;
        self.0 = rest;
        Some(value.to_owned())
    }
}
