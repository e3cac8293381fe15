//! The pages in `corpus/`, against their expected Markdown and their labels. They are not training data.

use std::path::PathBuf;

use pagelens::{Extraction, Format, Options, extract};
use serde_json::Value;

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../corpus", name].iter().collect()
}

pub fn page(id: &str) -> Vec<u8> {
    std::fs::read(path(&format!("{id}.html"))).unwrap()
}

pub fn read(id: &str, options: Options) -> Extraction {
    extract(&page(id), &options).unwrap()
}

fn labels() -> Vec<Value> {
    let lines = std::fs::read_to_string(path("truth.jsonl")).unwrap();
    let labels: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let is_page = |entry: &std::fs::DirEntry| entry.path().extension().is_some_and(|extension| extension == "html");
    assert_eq!(labels.len(), std::fs::read_dir(path("")).unwrap().flatten().filter(is_page).count());
    labels
}

#[test]
fn every_page_gives_its_expected_markdown() {
    for label in labels() {
        let id = label["id"].as_str().unwrap();
        let expected = std::fs::read_to_string(path(&format!("{id}.md"))).unwrap().replace("\r\n", "\n");
        assert_eq!(read(id, Options::default()).content, expected.trim_end(), "{id}");
    }
}

#[test]
fn pages_have_their_content_and_not_their_chrome() {
    let mut faults = Vec::new();
    for label in labels() {
        let id = label["id"].as_str().unwrap();
        let options = Options::default().format(Format::Text).controls(label["type"] == "form");
        let text = read(id, options).content.split_whitespace().collect::<Vec<_>>().join(" ");
        for (key, wanted) in [("with", true), ("without", false)] {
            let phrases = label[key].as_array().unwrap().iter().map(|phrase| phrase.as_str().unwrap());
            faults.extend(
                phrases.filter(|phrase| text.contains(phrase) != wanted).map(|phrase| format!("{id} {key} {phrase}")),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn pages_are_given_their_kinds() {
    for label in labels().iter().filter(|label| label["type"] != "form") {
        let id = label["id"].as_str().unwrap();
        let kind = read(id, Options::default()).kind;
        assert_eq!(kind.as_str(), label["type"], "{id}");
    }
}
