//! File names that are safe on Linux, macOS and Windows, whatever a page or its address says.

/// Leaves room for a suffix under the usual limit of 255 bytes, and for a folder under Windows's 260 characters.
const MAX_STEM_BYTES: usize = 120;
const WINDOWS_DEVICES: &[&str] = &["con", "prn", "aux", "nul"];
const NUMBERED_WINDOWS_DEVICES: &[&str] = &["com", "lpt"];

/// Keeps the letters, digits, underscores and single dots of a path or an address, joined by hyphens.
pub fn stem(name: &str) -> String {
    let name = match url::Url::parse(name) {
        Ok(url) if url.has_host() => {
            let rest = &url[url::Position::BeforeHost..url::Position::AfterQuery];
            let rest = percent_encoding::percent_decode_str(rest).decode_utf8_lossy();
            rest.trim_end_matches(".html").trim_end_matches(".htm").to_owned()
        }
        _ => name.to_owned(),
    };
    let words = name.split(|letter: char| !(letter.is_alphanumeric() || matches!(letter, '.' | '_')));
    let mut stem = String::new();
    for word in words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()) {
        stem.extend((!stem.is_empty()).then_some('-'));
        stem.push_str(word);
    }
    while stem.len() > MAX_STEM_BYTES || stem.ends_with(['.', '-']) {
        stem.pop();
    }
    match stem.as_str() {
        "" => "page".to_owned(),
        _ if is_windows_device(&stem) => format!("_{stem}"),
        _ => stem,
    }
}

fn is_windows_device(stem: &str) -> bool {
    let first = stem.split('.').next().unwrap_or_default().to_lowercase();
    WINDOWS_DEVICES.contains(&first.as_str())
        || first.strip_suffix(char::is_numeric).is_some_and(|name| NUMBERED_WINDOWS_DEVICES.contains(&name))
}
