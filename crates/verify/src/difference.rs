//! The first place where two texts differ.

use std::fmt;

/// Characters shown on each side of a difference: enough to search the page for, and two of them fit on a line.
const CONTEXT: usize = 50;

/// Where two sides of a check part ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// What was compared, such as `parse tree`.
    pub check: String,
    /// How many characters the two sides share before it.
    pub offset: usize,
    /// Each side's name, and its text around the offset.
    sides: Box<[(String, String); 2]>,
}

/// Compares two texts, each given after its name, character by character.
pub fn compare(check: &str, sides: [(&str, &str); 2]) -> Result<(), Difference> {
    let [(_, left), (_, right)] = sides;
    if left == right {
        return Ok(());
    }
    let offset = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
    let excerpt = |text: &str| {
        let before: String = text.chars().take(offset).skip(offset.saturating_sub(CONTEXT)).collect();
        let after: String = text.chars().skip(offset).take(CONTEXT).collect();
        format!("{before:?} ‸ {after:?}")
    };
    Err(Difference {
        check: check.to_owned(),
        offset,
        sides: Box::new(sides.map(|(name, text)| (name.to_owned(), excerpt(text)))),
    })
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} differs at character {}", self.check, self.offset)?;
        self.sides.iter().try_for_each(|(name, excerpt)| write!(f, "\n  {name:>9}: {excerpt}"))
    }
}
