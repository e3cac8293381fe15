//! The places where a page keeps data for its scripts.

use memchr::memmem;

use super::{MAX_PROSE_WITH_STATE, MIN_STORY, flat, flight};
use crate::base::text::mentions;
use crate::parse::Tag;
use crate::view::shown::Shown;

/// A page with less prose than this has nothing to say, so any script that sets an object is worth reading.
const MAX_PROSE_WITH_CODE: usize = 150;
/// Where Inertia and the like put the properties of the element that they draw into.
const PROPERTIES: [&str; 3] = ["data-page", "data-props", "data-react-props"];

/// Gives `read` the JSON of each that may hold a story which the page lacks, and says whether that is JSON-LD.
pub(super) fn each(shown: &Shown<'_, '_>, read: &mut dyn FnMut(&str, bool)) {
    let (view, mut has_flight) = (shown.view, false);
    let has = |data: &str, part: &str| memmem::find(data.as_bytes(), part.as_bytes()).is_some();
    for script in view.tree.apparatus_of(Tag::Script) {
        let Some(data) = script.only_text().filter(|data| data.len() >= MIN_STORY) else { continue };
        let kind = script.attribute("type").unwrap_or_default();
        if mentions(&kind, "ld+json") {
            if has(data, "articleBody") && data.len() > 2 * shown.prose() {
                read(data, true);
            }
            continue;
        }
        if shown.prose() > MAX_PROSE_WITH_STATE {
            continue;
        }
        if flight::is_part(data) {
            // Its first part stands for all.
            if !std::mem::replace(&mut has_flight, true) {
                read(&flight::as_json(view.tree), false);
            }
        } else if script.attribute_is("id", "__NUXT_DATA__") {
            flat::as_json(data).inspect(|json| read(json, false));
        } else if mentions(&kind, "json")
            || assigns_state(data)
            || (shown.prose() <= MAX_PROSE_WITH_CODE && (has(data, "={\"") || has(data, "= {\"")))
        {
            read(data, false);
        }
    }
    if shown.prose() <= MAX_PROSE_WITH_STATE {
        let mounts = view.ids().filter(|&index| view.items[index].tag == Tag::Div && view.size(index) == 0);
        let values = mounts.flat_map(|mount| PROPERTIES.map(|name| view.node(mount).attribute(name))).flatten();
        values.filter(|data| data.len() >= MIN_STORY).for_each(|data| read(&data, false));
    }
}

/// As in `window.__INITIAL_STATE__ = {`.
fn assigns_state(script: &str) -> bool {
    let start = script.trim_ascii_start();
    start.starts_with("window.__") || start.starts_with("window[")
}
