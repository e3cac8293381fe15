//! Rust's side of `scripts/parity`: reads one request a line, and writes its outcome as a line of JSON.

use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};

use pagelens::binding::{Call, Failure, Spelling, set_option, to_value};
use pagelens::{Extractor, Options, Page};
use serde_json::{Value, json};

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let mut output = BufWriter::new(stdout().lock());
    for line in stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let pages = request["pages"].as_array().ok_or("no pages")?.iter().map(page).collect::<Fallible<_>>()?;
        writeln!(output, "{}", plain(answer(&request, pages)))?;
    }
    Ok(output.flush()?)
}

/// A `text` page is in UTF-16, which can hold the lone surrogates that the other languages' strings can.
fn page(given: &Value) -> Fallible<Page> {
    let bytes = std::fs::read(given["path"].as_str().ok_or("no path")?)?;
    let page = if given["text"] == true {
        let units: Vec<_> = bytes.as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair)).collect();
        Page::from(String::from_utf16_lossy(&units))
    } else {
        Page::from(bytes)
    };
    Ok(given["url"].as_str().into_iter().fold(page, Page::url))
}

fn answer(request: &Value, pages: Vec<Page>) -> Result<Value, Failure> {
    let mut options = Options::default();
    for (name, value) in request["options"].as_object().into_iter().flatten() {
        set_option(&mut options, name, value, Spelling::Snake)?;
    }
    if request["counts"] == true {
        options = options.count_tokens(|text| Ok::<_, &str>(text.split(' ').count()));
    }
    match request["call"].as_str().unwrap_or_default() {
        "extract_many" => Ok(pagelens::extract_many(pages, &options).map(to_value).map(plain).collect()),
        name => Call::named(name)?.run(&Extractor::new(&options)?, pages),
    }
}

fn plain(outcome: Result<Value, Failure>) -> Value {
    outcome.unwrap_or_else(|failure| json!({ "error": failure }))
}
