//! A page that only sends its reader on says where to.

use super::{Block, BlockKind, Inline, RunKind, Style};
use crate::base::address::Base;
use crate::parse::Tag;
use crate::parse::refresh::delay_and_target;
use crate::types::{Format, Links, Options};
use crate::view::{Convention, View};

/// About a dozen words. A page with more has something of its own to say.
const MAX_NOTICE_SIZE: u32 = 60;

pub(crate) fn forwarding(page: &View<'_>, base: &Base, options: &Options) -> Option<Block> {
    if page.total_size() > MAX_NOTICE_SIZE || page.items.iter().any(|item| item.tag == Tag::A) {
        return None;
    }
    let mut metas = page.tree.apparatus_of(Tag::Meta);
    let meta = metas.find(|meta| meta.attribute_is("http-equiv", "refresh"))?;
    let address = base.resolve(delay_and_target(&meta.attribute("content")?)?.1)?;
    let link = (options.format != Format::Text && options.links == Links::Inline).then(|| address.as_str().into());
    let mut line = Inline::default();
    line.push(&crate::base::text::collapse(&address), RunKind::Text, Style::PLAIN, link.as_ref());
    (!line.text.is_empty() && page.follows(Convention::FORWARDING))
        .then(|| Block::new(BlockKind::Paragraph(line), meta.id))
}
