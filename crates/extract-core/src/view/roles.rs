//! Plain elements that ARIA roles make headings, lists and tables.

use crate::parse::{Node, Tag};

/// The tag that means what an element's role says.
pub(super) fn tag_of(element: Node<'_>) -> Option<Tag> {
    if !matches!(element.tag(), Tag::Div | Tag::Span | Tag::P | Tag::Section | Tag::Other) {
        return None;
    }
    Some(match &*element.attribute("role")?.trim_ascii().to_ascii_lowercase() {
        "heading" => match element.attribute("aria-level").as_deref().unwrap_or("2") {
            "1" => Tag::H1,
            "3" => Tag::H3,
            "4" => Tag::H4,
            "5" => Tag::H5,
            "6" | "7" | "8" | "9" => Tag::H6,
            _ => Tag::H2,
        },
        "list" => Tag::Ul,
        "listitem" => Tag::Li,
        "table" | "grid" | "treegrid" => Tag::Table,
        "rowgroup" => Tag::Tbody,
        "row" => Tag::Tr,
        "cell" | "gridcell" => Tag::Td,
        "columnheader" | "rowheader" => Tag::Th,
        _ => return None,
    })
}
