//! Describes controls in words, as `[input:text Email = user@example.com, required]`.
//!
//! The descriptions are made for the whole page before its blocks are. Each is tied to the node at which it is to be
//! written, and absorbs the text that it repeats.

mod describe;
mod forgery;
mod name;
mod references;
mod state;

use name::Namer;
use references::References;

pub(crate) use forgery::{defuse, defuse_text};
pub(crate) use references::first_reference;

use crate::base::ids::IdVec;
use crate::parse::NodeId;
use crate::screen::Screen;
use crate::types::Options;
use crate::view::{ItemId, View};

/// What is written between one pair of brackets.
#[derive(Default)]
pub(super) struct Marker {
    pub text: String,
    /// The element whose `href` it leads to.
    pub link: Option<NodeId>,
    /// Whether a space stands before it, and after it.
    pub spaces: [bool; 2],
}

/// How the builder goes on at a node.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Step {
    #[default]
    Read,
    /// A link that has been described: only its children are read.
    Into,
    /// A description says all that it does.
    Over,
}

#[derive(Default)]
pub(crate) struct Controls {
    /// By node.
    steps: Vec<Step>,
    /// Sorted by the node that each is written at.
    markers: Vec<(NodeId, Marker)>,
    /// What opens each part of the screen's front, if anything does.
    pub(super) openings: Vec<Option<String>>,
    /// The selector of each reference, sorted by its number.
    pub selectors: Vec<(u32, String)>,
}

/// Makes the markers. Its item ids are those of the whole page.
struct Describer<'a, 't> {
    page: &'a View<'t>,
    options: &'a Options,
    namer: Namer<'a, 't>,
    references: References<'t>,
    /// By node: whether it is on the screen.
    is_kept: Vec<bool>,
    /// For each item and one past the last, how many links and controls come before it.
    interactive_before: IdVec<ItemId, u32>,
    controls: Controls,
}

impl Controls {
    pub fn of<'t>(page: &View<'t>, screen: &Screen<'t>, options: &Options) -> Self {
        let mut is_kept = vec![false; page.tree.len()];
        for part in screen.front.iter().map(|(_, part)| part).chain(&screen.rest) {
            part.items.iter().for_each(|item| is_kept[item.node.index()] = true);
        }
        let counts = page.ids().scan(0, |count, index| {
            *count += u32::from(page.is_interactive(index));
            Some(*count)
        });
        let mut describer = Describer {
            page,
            options,
            namer: Namer::of(page),
            references: References::of(page.tree),
            is_kept,
            interactive_before: std::iter::once(0).chain(counts).collect(),
            controls: Self { steps: vec![Step::Read; page.tree.len()], ..Self::default() },
        };
        let dialogs = screen.front.iter().map(|(layer, _)| layer.filter(|layer| layer.word == "dialog"));
        let openings = dialogs.map(|dialog| dialog.map(|dialog| describer.dialog(dialog))).collect();
        screen.folds.iter().for_each(|fold| describer.fold(fold));
        // A message that a field has taken is no longer a notice, and a notice comes before the buttons in it.
        page.ids().for_each(|index| describer.element(index));
        let described = describer.controls.markers.len();
        screen.notices.iter().for_each(|&(item, word)| describer.notice(item, word));

        let mut controls = Self { openings, selectors: describer.references.selectors, ..describer.controls };
        controls.selectors.sort_by_cached_key(|(number, _)| *number as usize);
        controls.markers.rotate_left(described);
        controls.markers.sort_by_cached_key(|(node, _)| node.index());
        controls
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub(super) fn step(&self, node: NodeId) -> Step {
        self.steps[node.index()]
    }

    /// The markers that are to be written at a node. Each is given once, though the node be in two parts of the screen.
    pub(super) fn take(&mut self, node: NodeId) -> Vec<Marker> {
        let first = self.markers.partition_point(|(at, _)| *at < node);
        let here = self.markers[first..].iter_mut().take_while(|(at, _)| *at == node);
        here.map(|(_, marker)| std::mem::take(marker)).filter(|marker| !marker.text.is_empty()).collect()
    }
}
