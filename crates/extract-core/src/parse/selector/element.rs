//! Matches one element against the first selector of a list, as a style sheet's rules need.

use selectors::parser::{Combinator, Component};

use super::matcher::has;
use super::{Css, Selector};
use crate::parse::Node;

/// Matching recurses once for each combinator and parenthesis. A longer selector matches nothing.
const MAX_RECURSION: usize = 24;

impl Selector {
    pub fn specificity(&self) -> u32 {
        self.list.slice().first().map_or(0, |first| first.specificity())
    }

    /// False once `steps` have run out, and for `:has()`.
    pub fn matches(&self, element: Node<'_>, steps: &mut usize) -> bool {
        any(&self.list.slice()[..1], element, 0, steps)
    }
}

fn any(list: &[selectors::parser::Selector<Css>], element: Node<'_>, depth: usize, steps: &mut usize) -> bool {
    list.iter().any(|selector| holds(selector.iter_raw_match_order().as_slice(), element, depth + 1, steps))
}

/// `parts` run from right to left.
fn holds(parts: &[Component<Css>], element: Node<'_>, depth: usize, steps: &mut usize) -> bool {
    for (at, part) in parts.iter().enumerate() {
        if *steps == 0 || depth > MAX_RECURSION {
            return false;
        }
        let mut cost = 1;
        let is_met = match part {
            Component::Combinator(by) => {
                let is_upwards = matches!(by, Combinator::Child | Combinator::Descendant);
                let mut other = element;
                while let Some(next) = if is_upwards { other.parent() } else { other.previous_sibling() } {
                    (other, *steps) = (next, steps.saturating_sub(1));
                    if other.is_element() && holds(&parts[at + 1..], other, depth + 1, steps) {
                        return true;
                    }
                    if *steps == 0 || (other.is_element() && matches!(by, Combinator::Child | Combinator::NextSibling))
                    {
                        break;
                    }
                }
                return false;
            }
            Component::Is(list) | Component::Where(list) => any(list.slice(), element, depth, steps),
            Component::Negation(list) => !any(list.slice(), element, depth, steps),
            Component::Nth(nth) => {
                let mut count = |step: for<'t> fn(Node<'t>) -> Option<Node<'t>>| {
                    let siblings =
                        std::iter::successors(step(element), |&sibling| step(sibling)).inspect(|_| cost += 1);
                    let is_counted =
                        |it: &Node<'_>| it.is_element() && (!nth.ty.is_of_type() || it.name() == element.name());
                    // For a fixed place, it is enough to know that the element is past it.
                    let enough = if nth.an_plus_b.0 == 0 { nth.an_plus_b.1.max(1) as usize } else { usize::MAX };
                    siblings.filter(is_counted).take(enough).count() as i32
                };
                let before = if nth.ty.is_from_end() { 0 } else { count(|it| it.previous_sibling()) };
                let after = if nth.ty.is_from_end() || nth.ty.is_only() { count(|it| it.next_sibling()) } else { 0 };
                nth.an_plus_b.matches_index(before + after + 1)
            }
            // Most are these, and most of those fail.
            Component::Class(class) if element.written_class().len() < class.0.len() => false,
            _ => has(element, part, &mut cost),
        };
        *steps = steps.saturating_sub(cost);
        if !is_met {
            return false;
        }
    }
    true
}
