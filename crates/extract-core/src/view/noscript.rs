//! Recognises a page whose content is in `noscript`, as Discourse serves it.

use super::{Convention, Conventions, View};
use crate::base::text::mentions;
use crate::parse::{self, Tag, Tree};

/// A page that shows this much has content of its own.
const ENOUGH_SIZE: u32 = 1000;
/// Shorter than this, a `noscript` that mentions JavaScript only asks for it to be turned on.
const MAX_NOTICE_BYTES: usize = 400;
/// What reading without scripts must gain, beyond doubling the page.
const MIN_GAIN: u32 = 80;

/// The page as a browser with scripts off would parse it, if that shows much more. `shown` is its view with
/// no options, if the caller has one.
pub(crate) fn better_without_scripts<'t>(
    tree: &'t Tree<'t>,
    conventions: &Conventions,
    shown: Option<&View<'t>>,
) -> Option<Tree<'t>> {
    let shown = shown.map(View::total_size).or_else(|| View::size_under(tree, conventions, ENOUGH_SIZE));
    let shown = shown.filter(|&size| size < ENOUGH_SIZE)?;
    tree.elements_where(|tag| tag == Tag::Noscript).find(|noscript| {
        let markup = noscript.texts().next().unwrap_or("");
        (markup.len() >= MAX_NOTICE_BYTES || !mentions(markup, "javascript"))
            && noscript.ancestors().any(|ancestor| ancestor.tag() == Tag::Body)
    })?;
    let tree = parse::parse(tree.source(), false);
    (View::size_under(&tree, conventions, 2 * shown + MIN_GAIN).is_none() && conventions.follow(Convention::NOSCRIPT))
        .then_some(tree)
}
