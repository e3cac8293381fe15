//! Imports point one way: a stage names only those that `lib.rs` declares before it. The command's tests include this
//! file too, and it then checks that crate.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The first name of each path that starts at the crate's root, outside comments.
fn roots_named(source: &str) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let first_name = |path: &str| path.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list[..list.find('}').unwrap()].split(',').filter(|path| !path.trim().is_empty()).collect(),
        None => vec![rest],
    });
    paths.map(first_name).collect()
}

/// A name that is no stage is one of the crate's exports, which would hide the stage that it comes from. Only the last
/// stages, which are built on the public API, may use those.
fn back_edges(stages: &[&str], stage: usize, source: &str) -> Vec<String> {
    let place = |name: &str| stages.iter().position(|&stage| stage == name);
    roots_named(source).into_iter().filter(|name| place(name).or(place("api")).is_none_or(|at| at > stage)).collect()
}

#[test]
fn no_stage_imports_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
    let declared =
        lib.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let stages: Vec<_> = declared.collect();
    for entry in fs::read_dir(&root).unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap();
        if matches!(name, "lib" | "main") {
            continue;
        }
        let stage = stages.iter().position(|&stage| stage == name).expect("each stage is declared");
        for file in sources(&entry).iter().filter(|file| file.extension().is_some_and(|end| end == "rs")) {
            let wrong = back_edges(&stages, stage, &fs::read_to_string(file).unwrap());
            assert!(wrong.is_empty(), "{} imports {wrong:?}, which comes after `{name}`", file.display());
        }
    }
}

#[test]
fn a_back_edge_is_found_however_it_is_written() {
    let source = "use crate::base::text;\nuse crate::{base, render};\n// crate::api\nfn f() { crate::extract(); }";
    assert_eq!(back_edges(&["base", "view", "render", "api"], 1, source), ["render", "extract"]);
}
