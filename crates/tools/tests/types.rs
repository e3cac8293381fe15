//! The checked-in types match the core.

#[test]
fn generated_types_do_not_lag_behind_the_core() {
    for (path, expected) in pagelens_tools::generated_files() {
        let found = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(found == expected, "{} is stale; run `cargo run -p pagelens-tools --bin write-types`", path.display());
    }
}
