//! The address and name of an embedded player or frame.

use super::image::is_tiny;
use crate::base::address::Base;
use crate::base::text::collapse;
use crate::lexicon::names::{NOT_EMBEDS, PLAYERS};
use crate::parse::{Node, Tag};

const SOURCES: [&str; 4] = ["data-src", "data-lazy-src", "src", "data"];
const MAX_NAME_BYTES: usize = 300;
const MAX_SOURCE_ELEMENTS: usize = 8;

/// `None` for what decorates, advertises or counts visits.
pub(super) fn read(element: Node<'_>, base: &Base) -> Option<(String, String)> {
    let sources = element.child_elements().take(MAX_SOURCE_ELEMENTS).filter(|child| child.tag() == Tag::Source);
    let address_of = |it: Node<'_>| SOURCES.iter().find_map(|name| base.resolve(&it.attribute(name)?));
    let address = std::iter::once(element).chain(sources).find_map(address_of)?;
    let name =
        ["title", "aria-label"].into_iter().filter_map(|name| element.attribute(name)).map(|name| collapse(&name));
    let name = name.into_iter().find(|name| (1..=MAX_NAME_BYTES).contains(&name.len()));
    let place = address.split('?').next().unwrap_or(&address);
    let (is_content, kind) = match element.tag() {
        // A loop with no controls is a moving background.
        Tag::Video => (element.has_attribute("controls") || !element.has_attribute("autoplay"), "Video"),
        Tag::Audio => (true, "Audio"),
        _ => {
            let shows = name.is_some()
                || element.has_attribute("allowfullscreen")
                || PLAYERS.is_in(place)
                || place.ends_with(".pdf");
            let is_player = PLAYERS.is_in(place) && element.has_attribute("allowfullscreen");
            (
                shows
                    && !NOT_EMBEDS.is_in(place)
                    && (is_player || !name.as_ref().is_some_and(|name| NOT_EMBEDS.is_in(name))),
                "Embedded page",
            )
        }
    };
    (is_content && !is_tiny(element)).then(|| (address.clone(), name.unwrap_or_else(|| kind.to_owned())))
}
