//! With `controls`, arranges a page as its user has it on screen: what is in front comes first, an app keeps its
//! controls around the content, and long menus are folded.

mod app;
mod menus;
mod notices;
mod zones;

use crate::base::ids::{IdVec, Span};
use crate::metadata::Metadata;
use crate::types::{Kind, Options};
use crate::view::{ItemId, Layer, Marks, View};
pub(crate) use menus::Fold;
use zones::Zones;

/// More tools than this before the headline would push the content out of the first part that is read.
const MAX_BEFORE_HEADLINE: u32 = 400;
/// About what a description adds to a control's own text.
const CONTROL_SIZE: u32 = 24;

/// A flag for each item of the whole page.
type Mask = IdVec<ItemId, bool>;

/// Its item ids are those of the whole page.
pub(crate) struct Screen<'t> {
    /// Dialogs and open menus, the foremost first, and then the page's messages.
    pub front: Vec<(Option<Layer>, View<'t>)>,
    /// The page, and then the tools that stand before its headline if they are too many to read first.
    pub rest: [View<'t>; 2],
    pub folds: Vec<Fold>,
    /// Each alert or status message, with its role.
    pub notices: Vec<(ItemId, &'static str)>,
    /// The page is there to be used, and nothing of it had to be told from boilerplate.
    pub is_app: bool,
    /// The headline is in its place, and need not be added.
    pub has_headline: bool,
}

impl<'t> Screen<'t> {
    /// `content` is what would be read without this stage. `detected` is the page's kind, if that content was detected.
    pub fn of(
        page: &View<'t>,
        content: &View<'t>,
        detected: Option<Kind>,
        metadata: &Metadata,
        options: &Options,
    ) -> Self {
        // The choice of content has marked some of its items.
        let (mut page, mut marks) = (page.clone(), vec![None; page.tree.len()]);
        content.items.iter().for_each(|item| marks[item.node.index()] = Some(item.marks));
        let mut kept: Mask = page.items.iter().map(|item| marks[item.node.index()].is_some()).collect();
        page.items.iter_mut().for_each(|item| item.marks = marks[item.node.index()].unwrap_or(item.marks));

        let is_selected = options.selector.is_some();
        let mut layers = page.layers();
        layers.retain(|layer| {
            !is_selected && (options.refs || layer.is_modal || !zones::asks_consent(&page, layer.item))
        });
        let zones = Zones::of(&page, &layers);
        let mut plan = app::Plan::default();
        if let Some(kind) = detected {
            plan = app::widen(&page, &zones, &mut kept, kind, metadata, options);
        }
        let notices = notices::find(&page, &zones, &kept, plan.is_app);
        let mut is_leading = page.items.table(false);
        for notice in notices.iter().filter(|_| !is_selected) {
            let mask = if notice.leads { &mut is_leading } else { &mut kept };
            mask[page.subtree(notice.item)].fill(true);
        }

        let mut front = Vec::new();
        let mut is_taken = page.items.table(false);
        // Of two dialogs, the inner or later one was opened last.
        for layer in layers.into_iter().rev() {
            front.push((Some(layer), take(&page, &mut is_taken, &|index| page.holds(layer.item, index))));
        }
        front.sort_by_cached_key(|(layer, _)| usize::from(layer.is_some_and(|it| it.word == "dialog" && !it.is_modal)));
        front.push((None, take(&page, &mut is_taken, &|index| is_leading[index])));
        let has_headline = metadata.headline.is_some_and(|item| is_taken[item] || (plan.keeps_headline && kept[item]));
        let headline = metadata.headline.filter(|_| !plan.is_whole).unwrap_or_default();
        let is_early = |index: ItemId| {
            kept[index] && page.end(index) <= headline && marks[page.items[index].node.index()].is_none()
        };
        let cost = |index: ItemId| match page.items[index].marks {
            marks if marks.contains(Marks::TEXT) => page.size(index),
            _ => CONTROL_SIZE * u32::from(page.is_interactive(index)),
        };
        let is_crowded = page.ids().filter(|&index| is_early(index) && !is_taken[index]).map(cost).sum::<u32>()
            > MAX_BEFORE_HEADLINE;
        let last = take(&page, &mut is_taken, &|index| is_crowded && is_early(index));
        Self {
            front,
            rest: [take(&page, &mut is_taken, &|index| kept[index]), last],
            folds: plan.folds,
            notices: notices.iter().map(|notice| (notice.item, notice.word)).collect(),
            is_app: plan.is_app,
            has_headline,
        }
    }
}

/// The wanted items that no earlier part has.
fn take<'t>(page: &View<'t>, is_taken: &mut Mask, is_wanted: &dyn Fn(ItemId) -> bool) -> View<'t> {
    let mut ranges: Vec<Span<ItemId>> = Vec::new();
    for index in page.ids().filter(|&index| is_wanted(index) && !std::mem::replace(&mut is_taken[index], true)) {
        match ranges.last_mut() {
            Some(last) if last.end == index => last.end += 1,
            _ => ranges.push(index.to(index + 1)),
        }
    }
    page.keep(&ranges)
}
