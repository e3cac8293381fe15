//! The links that a page shows, in and outside its content.

use super::{Finder, filled};
use crate::parse::Tag;
use crate::types::Link;
use crate::view::{ItemId, icons};

/// A link's picture comes after a few wrappers at most.
const MAX_ITEMS_BEFORE_PICTURE: usize = 8;

pub(super) fn find(finder: &Finder<'_>) -> Vec<Link> {
    let page = finder.source.page;
    let link = |item: ItemId| {
        let href = page.node(item).attribute("href").filter(|_| !page.tree.work.repeats.is_out())?;
        let url =
            finder.source.metadata.base.link(&href, true).filter(|url| finder.may_repeat(url.len()))?.into_owned();
        let alt = || {
            let mut inner = page.descendants(item).take(MAX_ITEMS_BEFORE_PICTURE);
            filled(&page.node(inner.find(|&part| page.items[part].tag == Tag::Img)?).attribute("alt")?)
        };
        let text = finder.words(item).or_else(alt).or_else(|| filled(&icons::name_in(page.node(item))?));
        Some(Link { text: text.unwrap_or_default(), url, in_content: finder.in_content(item) })
    };
    page.ids().filter(|&item| page.items[item].tag == Tag::A).filter_map(link).collect()
}
