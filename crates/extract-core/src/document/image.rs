//! Finds an image's real address behind lazy loading, and whether its alt text says anything.

use crate::base::address::{Base, has_image_ending};
use crate::base::text::{collapse, mentions, tokens};
use crate::lexicon::content::EMPTY_ALT;
use crate::lexicon::names::PLACEHOLDERS;
use crate::parse::{Node, Tag};

/// Where lazy loaders keep the address while `src` holds a placeholder.
const LAZY_SOURCES: [&str; 8] = [
    "data-src",
    "data-lazy-src",
    "data-original",
    "data-actualsrc",
    "data-lazy",
    "data-original-src",
    "data-echo",
    "zoomfile",
];
const LAZY_SETS: [&str; 2] = ["data-srcset", "data-lazy-srcset"];
/// An image no larger than this in either direction counts visits or pads a layout.
const MAX_PIXEL_SIDE: u32 = 2;
/// A single word this long with digits in it is an upload's generated name.
const MIN_GENERATED_NAME: usize = 16;
/// A fallback is an `img` tag or two; anything longer is a page of its own.
const MAX_FALLBACK_BYTES: usize = 16 << 10;
const MAX_PICTURE_SOURCES: usize = 8;

pub(crate) struct Image {
    /// Empty if the image has no address that can be written.
    pub address: String,
    /// Empty if it says nothing.
    pub alt: String,
}

impl Image {
    /// Reads an `img`, or the `noscript` that stands for one. `None` if there is nothing to write.
    pub fn read(element: Node<'_>, base: &Base) -> Option<Self> {
        if element.tag() == Tag::Noscript {
            return Self::fallback(element, base);
        }
        let mut image = Self::own(element, base);
        if image.as_ref().is_none_or(|image| image.address.is_empty()) {
            let outer = picture_of(element).unwrap_or(element);
            let mut beside = outer.following_elements().take(1).chain(outer.preceding_elements().take(1));
            let noscript = beside.find(|node| node.tag() == Tag::Noscript);
            image = noscript.and_then(|noscript| Self::fallback(noscript, base)).or(image);
        }
        image
    }

    /// Its `src` and `alt`, whatever they are.
    pub fn literal(img: Node<'_>, base: &Base) -> Option<Self> {
        let address = img.attribute("src").and_then(|src| base.resolve(&src)).unwrap_or_default();
        let alt = collapse(&img.attribute("alt").unwrap_or_default());
        (!address.is_empty() || !alt.is_empty()).then_some(Self { address, alt })
    }

    fn own(img: Node<'_>, base: &Base) -> Option<Self> {
        let lazy = LAZY_SOURCES.iter().find_map(|name| base.resolve(&img.attribute(name)?));
        let lazy = lazy.or_else(|| largest_in_lazy_set(img, base));
        // Lazy loaders give their placeholder a size of one pixel too.
        if lazy.is_none() && is_tiny(img) {
            return None;
        }
        let plain = || base.resolve(&img.attribute("src").filter(|src| !is_placeholder(src))?);
        let in_picture = || {
            picture_of(img)?.child_elements().take(MAX_PICTURE_SOURCES).find_map(|source| largest_in_set(source, base))
        };
        let address = lazy.or_else(plain).or_else(|| largest_in_set(img, base)).or_else(in_picture).unwrap_or_default();
        let alt = img.attribute("alt").map(|alt| collapse(&alt)).filter(|alt| !is_junk(alt)).unwrap_or_default();
        (!address.is_empty() || !alt.is_empty()).then_some(Self { address, alt })
    }

    fn fallback(noscript: Node<'_>, base: &Base) -> Option<Self> {
        let markup = noscript.first_child()?.as_text().filter(|markup| markup.len() <= MAX_FALLBACK_BYTES)?;
        let tree = noscript.tree().parse_inner(markup)?;
        let img = tree.elements().find(|element| element.tag() == Tag::Img)?;
        // Analytics put their beacons here, with neither a description nor a size.
        let is_beacon = img.style("display").is_some_and(|display| display == "none")
            || !(img.has_attribute("width")
                || img.attribute("alt").is_some_and(|alt| !alt.is_empty())
                || img.attribute("src").is_some_and(|src| has_image_ending(&src) && !mentions(&src, ".gif")));
        if is_beacon { None } else { Self::own(img, base) }
    }
}

/// A `picture` shows one image, so its sources and its fallback are not those of any further `img` in it.
fn picture_of(img: Node<'_>) -> Option<Node<'_>> {
    img.parent()
        .filter(|parent| parent.tag() == Tag::Picture && img.preceding_elements().all(|it| it.tag() != Tag::Img))
}

pub(super) fn is_tiny(img: Node<'_>) -> bool {
    ["width", "height"].into_iter().any(|side| {
        let length = img.attribute(side).map(String::from).or_else(|| img.style(side));
        length.and_then(|length| length.trim().trim_end_matches("px").parse::<u32>().ok()).is_some_and(|pixels| {
            // Frameworks write a size of 0 for "let the style sheet decide".
            pixels <= MAX_PIXEL_SIDE && (pixels > 0 || !img.has_attribute("srcset"))
        })
    })
}

fn is_placeholder(address: &str) -> bool {
    let name = address.rsplit('/').next().unwrap_or(address);
    name.split_once('.').is_some_and(|(stem, _)| PLACEHOLDERS.has(stem))
}

fn largest_in_set(element: Node<'_>, base: &Base) -> Option<String> {
    largest_in_lazy_set(element, base).or_else(|| base.resolve(largest_candidate(&element.attribute("srcset")?)?))
}

fn largest_in_lazy_set(element: Node<'_>, base: &Base) -> Option<String> {
    LAZY_SETS.iter().find_map(|name| base.resolve(largest_candidate(&element.attribute(name)?)?))
}

/// Parses `srcset` as the standard does: an address runs to white space, so it may hold commas.
fn largest_candidate(mut set: &str) -> Option<&str> {
    let mut best: Option<((u32, &str), &str)> = None;
    loop {
        set = set.trim_start_matches(|c: char| c == ',' || c.is_ascii_whitespace());
        if set.is_empty() {
            return best.map(|(_, address)| address);
        }
        let (address, rest) = set.split_at(tokens(set).next().map_or(0, str::len));
        let (descriptor, rest) =
            if address.ends_with(',') { ("", rest) } else { rest.split_once(',').unwrap_or((rest, "")) };
        // Fractions order as their digits do, which spares the WebAssembly module a parser for floats.
        let number = descriptor.trim().trim_end_matches(['w', 'x']);
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let size = (whole.parse().unwrap_or(u32::from(fraction.is_empty())), fraction.trim_end_matches('0'));
        if best.is_none_or(|(largest, _)| size > largest) {
            best = Some((size, address.trim_end_matches(',')));
        }
        set = rest;
    }
}

/// File names, addresses, and the words that editors fill in.
fn is_junk(alt: &str) -> bool {
    let stem =
        alt.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, ' ' | '_' | '-' | '.' | ':' | '(' | ')'));
    let is_one_word = alt.is_ascii() && !alt.contains(' ');
    stem.is_empty()
        || EMPTY_ALT.has(stem)
        || has_image_ending(alt)
        || (is_one_word && alt.contains("://"))
        || (is_one_word && alt.len() >= MIN_GENERATED_NAME && alt.contains(|c: char| c.is_ascii_digit()))
}
