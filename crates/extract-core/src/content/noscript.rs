//! Recognises a page whose content is in `noscript`, as Discourse serves it.

use super::View;
use crate::html::{self, Tag, Tree};
use crate::text::mentions;

/// A page that shows this much has content of its own.
const ENOUGH_SIZE: u32 = 1000;
/// Shorter than this, a `noscript` that mentions JavaScript only asks for it to be turned on.
const MAX_NOTICE_BYTES: usize = 400;
/// What reading without scripts must gain, beyond doubling the page.
const MIN_GAIN: u32 = 80;

/// The page as a browser with scripts off would parse it, if that shows much more.
pub(crate) fn better_without_scripts<'t>(view: &View<'t>) -> Option<Tree<'t>> {
    if view.total_size() >= ENOUGH_SIZE {
        return None;
    }
    let mut fallbacks = view.tree.elements_where(|tag| tag == Tag::Noscript);
    fallbacks.find(|noscript| {
        let markup = noscript.texts().next().unwrap_or("");
        (markup.len() >= MAX_NOTICE_BYTES || !mentions(markup, "javascript"))
            && noscript.ancestors().any(|ancestor| ancestor.tag() == Tag::Body)
    })?;
    let tree = html::parse(view.tree.source(), false);
    let size = View::of(&tree, &[]).total_size();
    (size >= 2 * view.total_size() + MIN_GAIN).then_some(tree)
}
