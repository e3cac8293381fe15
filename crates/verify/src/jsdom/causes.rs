//! The known ways in which jsdom's parser and html5ever differ.

use crate::difference::{Difference, compare};
use crate::reference::Dom;

/// The causes that account for all that differs between the trees, or the first difference that none accounts for.
pub fn explain(ours: &Dom, theirs: &Dom) -> Result<Vec<&'static str>, Difference> {
    compare("parse tree", [("html5ever", &ours.dump()), ("jsdom", &theirs.dump())]).map(|()| vec![])
}
