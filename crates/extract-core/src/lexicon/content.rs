//! Words within an author's text and its pictures.

use super::Words;

/// Part of the heading of a product's specification.
pub(crate) const SPECIFICATION: Words = words! {
    en: "specification" "specs" "technical d"; de: "technische daten"; fr: "caractéristiques"; zh: "规格" "参数"; ja: "仕様";
};
/// Wikipedia's words for the notes that are not citations.
pub(crate) const NOTE: Words = words! { en: "note" "nb"; zh ja: "注" };
/// Raised by custom, not for meaning: `1st` reads well as it is, while `10` and `6` must not become `106`.
pub(crate) const ORDINAL_ENDINGS: Words = words! { en: "st" "nd" "rd" "th" "tm"; fr: "er" "re" "e" "ème" };

/// What editors and cameras fill in as a picture's alt text.
pub(crate) const EMPTY_ALT: Words = words! {
    en: "image" "img" "photo" "picture" "pic" "alt" "alt text" "untitled" "undefined" "null" "none" "thumbnail"
        "placeholder" "screenshot" "screen shot" "pasted image" "dsc" "dscn" "pxl";
    zh: "图片" "图" "微信图片" "在这里插入图片描述"; ja: "画像";
};
