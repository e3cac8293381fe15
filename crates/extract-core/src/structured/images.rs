//! The pictures in the content, whether or not the options write them there.

use super::{Finder, filled};
use crate::document::picture_at;
use crate::types::Image;
use crate::view::ItemId;

pub(super) fn find(finder: &Finder<'_>) -> Vec<Image> {
    let page = finder.source.page;
    let image = |item: ItemId| {
        let picture = picture_at(page, item, &finder.source.metadata.base)?;
        (!picture.address.is_empty() && finder.may_repeat(picture.address.len())).then(|| Image {
            url: picture.address,
            alt: filled(&picture.alt),
            caption: finder.caption_beside(item),
        })
    };
    page.ids().filter(|&item| finder.in_content(item) && !page.tree.work.repeats.is_out()).filter_map(image).collect()
}
