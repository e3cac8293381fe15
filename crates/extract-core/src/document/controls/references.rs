//! Short references such as `e12`, and a selector for each.

use std::cell::OnceCell;

use crate::aria::is_live;
use crate::parse::{Locator, Node, Tree};

/// What the snapshot of a live page sets on each element that it has numbered.
const ATTRIBUTE: &str = "data-pagelens-ref";
/// A selector this short is always given, since its element's markup is not much shorter.
const FREE_SELECTOR_BYTES: usize = 96;

pub(super) struct References<'t> {
    tree: &'t Tree<'t>,
    /// The snapshot has given the numbers, and no others would lead to an element.
    is_numbered: bool,
    count: u32,
    locator: OnceCell<Locator<'t>>,
    pub selectors: Vec<(u32, String)>,
}

impl<'t> References<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        let is_numbered = is_live(tree) && tree.elements().any(|element| element.has_attribute(ATTRIBUTE));
        Self { tree, is_numbered, count: 0, locator: OnceCell::new(), selectors: Vec::new() }
    }

    /// To be called for the links and controls of the whole page, in order, so that a reference is the same whichever
    /// part is read. Only one that `is_wanted` gets a selector.
    pub fn next(&mut self, element: Node<'t>, is_wanted: bool) -> Option<u32> {
        self.count += 1;
        let number = if self.is_numbered { number(&element.attribute(ATTRIBUTE)?)? } else { self.count };
        if is_wanted {
            let selector =
                if self.is_numbered { format!("[{ATTRIBUTE}=\"e{number}\"]") } else { self.selector(element)? };
            self.selectors.push((number, selector));
        }
        Some(number)
    }

    /// `None` if the page has too many long paths.
    pub fn selector(&self, element: Node<'t>) -> Option<String> {
        let repeats = &self.tree.work.repeats;
        let selector =
            (!repeats.is_out()).then(|| self.locator.get_or_init(|| Locator::new(self.tree)).selector(element))?;
        repeats.take(selector.len().saturating_sub(FREE_SELECTOR_BYTES)).then_some(selector)
    }
}

fn number(reference: &str) -> Option<u32> {
    reference.strip_prefix('e').filter(|digits| !digits.starts_with('+'))?.parse().ok()
}

/// The number of the reference that the text after a bracket starts with.
pub(crate) fn first_reference(description: &str) -> Option<u32> {
    // A reference has ten digits at most.
    let end = description.bytes().take(12).position(|byte| byte == b' ')?;
    number(&description[..end])
}
