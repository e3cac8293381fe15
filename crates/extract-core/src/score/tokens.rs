//! The hashed tokens that the linear models weigh: the names around a segment, and its own first words.

use crate::base::words::{hash, mix};
use crate::parse::Tag;
use crate::segment::{Layout, ScopeId};
use crate::view::ItemId;

/// A name on something that holds this much of the page, out of 255, describes the page more than its parts.
const LARGE_SHARE: u8 = 102;
/// Up to this many words, a segment is a label, and its words mean something else than in a sentence.
const MAX_LABEL_WORDS: usize = 5;
/// Slots for telling which names are open. A collision only hides one name from the model, and does so in training too.
const SLOTS: usize = 4096;

/// Receives tokens. Scopes come in page order, and so do segments.
pub(crate) trait Visitor {
    /// The names that this scope adds to those of the scopes around it.
    fn scope(&mut self, parent: ScopeId, names: &[u32]);
    /// The names of the segment's own elements, and its words.
    fn segment(&mut self, scope: ScopeId, names: &[u32], words: &[u32]);
}

pub(crate) fn visit(layout: &Layout<'_, '_>, visitor: &mut impl Visitor) {
    let mut tokens = Vec::new();
    // For each slot, the item at which the scope that last gave its token ends.
    let mut open_until = vec![ItemId::FIRST; SLOTS];
    for scope in &layout.scopes {
        let item = &layout.view.items[scope.item];
        let role = if scope.share >= LARGE_SHARE { const { hash("large") } } else { const { hash("small") } };
        tokens.clear();
        if !matches!(item.tag, Tag::Html | Tag::Body) {
            for token in layout.names[scope.names()].iter().map(|&name| mix(role, name)) {
                let until = &mut open_until[token as usize % SLOTS];
                if *until <= scope.item {
                    *until = item.end;
                    tokens.push(token);
                }
            }
        }
        visitor.scope(scope.parent, &tokens);
    }

    let mut words = Vec::new();
    let mut heading: &[u32] = &[];
    for segment in &layout.segments {
        let own = &layout.words[segment.words()];
        let role = if own.len() <= MAX_LABEL_WORDS { const { hash("label") } } else { const { hash("word") } };
        words.clear();
        words.extend(own.iter().map(|&word| mix(role, word)));
        words.extend(own.first().map(|&word| mix(const { hash("first") }, word)));
        words.extend(own.windows(2).take(MAX_LABEL_WORDS - 1).map(|pair| mix(pair[0], pair[1])));
        words.push(mix(
            const { hash("mass") },
            segment.weighted_len.ilog2() * 2 + u32::from(segment.linked_len * 2 > segment.weighted_len),
        ));
        words.push(mix(
            const { hash("last") },
            if segment.last_char.is_ascii_alphanumeric() { 0 } else { segment.last_char.into() },
        ));

        let tag = layout.tag(segment);
        if tag.is_heading() {
            heading = &own[..own.len().min(MAX_LABEL_WORDS)];
        }
        let scope = &layout.scopes[segment.scope];
        let outer = &layout.scopes[scope.parent];
        tokens.clear();
        tokens.extend(heading.iter().map(|&word| mix(const { hash("heading") }, word)));
        tokens.extend([scope.signature, mix(outer.signature, scope.signature)]);
        tokens.push(mix(layout.names[outer.names().start], layout.names[scope.names().start]));
        visitor.segment(segment.scope, &tokens, &words);
    }
}
