//! Media queries, as a desktop's screen answers them.

use super::look::pixels;

const WIDTH: f32 = 1920.0;
const HEIGHT: f32 = 1080.0;
const FEATURES: [(&str, &str); 9] = [
    ("orientation", "landscape"),
    ("hover", "hover"),
    ("any-hover", "hover"),
    ("pointer", "fine"),
    ("any-pointer", "fine"),
    ("scripting", "enabled"),
    ("prefers-color-scheme", "light"),
    ("prefers-reduced-motion", "no-preference"),
    ("forced-colors", "none"),
];

pub(super) fn holds_on_desktop(queries: &str) -> bool {
    queries.to_ascii_lowercase().split(',').any(|query| {
        let mut parts = query.split('(');
        let mut words = parts.next().unwrap_or("").split_ascii_whitespace();
        let is_negated = words.clone().next() == Some("not");
        let is_screen = !words.any(|word| ["print", "speech", "handheld", "tv", "projection", "aural"].contains(&word));
        let mut features = parts.filter_map(|part| part.split_once(')')).map(|(feature, _)| has(feature));
        let holds = if query.contains(" or ") { features.any(|holds| holds) } else { features.all(|holds| holds) };
        (is_screen && holds) != is_negated
    })
}

/// False for what is unknown, as the standard says.
fn has(feature: &str) -> bool {
    let Some((name, value)) = feature.split_once(':') else { return is_in_range(feature) };
    let (name, value) = (name.trim_ascii(), value.trim_ascii());
    let bound = |prefix: &str| Some((measure(name.strip_prefix(prefix)?)?, pixels(value)?));
    bound("min-").is_some_and(|(own, least)| own >= least)
        || bound("max-").is_some_and(|(own, most)| own <= most)
        || FEATURES.contains(&(name, value))
}

/// As in `40rem <= width < 64rem`. No page's bound is exactly the screen's size.
fn is_in_range(feature: &str) -> bool {
    let is_less = feature.contains('<');
    let sides = feature.split(['<', '>']).map(|side| side.trim_matches([' ', '=']));
    let values: Option<Vec<f32>> = sides.map(|side| measure(side).or_else(|| pixels(side))).collect();
    values.map_or(matches!(feature, "hover" | "pointer" | "color"), |values| {
        values.windows(2).all(|pair| if is_less { pair[0] <= pair[1] } else { pair[0] >= pair[1] })
    })
}

fn measure(name: &str) -> Option<f32> {
    match name.trim_start_matches("device-") {
        "width" | "inline-size" => Some(WIDTH),
        "height" => Some(HEIGHT),
        _ => None,
    }
}
