//! The few properties that change what text means, read from a block of declarations.

use cssparser::{Parser, Token};

use super::syntax::declarations;
use crate::base::text::split_at;
use crate::parse::Tag;

const PIXELS_PER_EM: f32 = 16.0;
/// Nothing is moved this far in order to be seen.
const FAR_PIXELS: f32 = 999.0;
/// Text this small is not for reading.
const MAX_UNREADABLE_PIXELS: f32 = 1.0;
const LONGEST_NAME: usize = "text-decoration-line".len();

bitflags::bitflags! {
    /// An element's own style.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(in crate::view) struct Look: u32 {
        const UNDISPLAYED = 1;
        const BLOCK = 1 << 1;
        const FLEX = 1 << 2;
        const INLINE = 1 << 3;
        const INVISIBLE = 1 << 4;
        const TINY = 1 << 5;
        /// It has a font size that is not relative to its parent's.
        const SIZED = 1 << 6;
        const POSITIONED = 1 << 7;
        const FAR_SIDEWAYS = 1 << 8;
        const FAR_UP = 1 << 9;
        const CLIPPED = 1 << 10;
        const FAR_INDENTED = 1 << 11;
        const BOLD = 1 << 12;
        const LIGHT = 1 << 13;
        const ITALIC = 1 << 14;
        const STRUCK = 1 << 15;
        const RAISED = 1 << 16;
        const LOWERED = 1 << 17;
        const KEEPS_LINES = 1 << 18;
        const UNWRAPPED = 1 << 19;
        const MONOSPACE = 1 << 20;
        const UNSELECTABLE = 1 << 21;
        const LETTERED = 1 << 22;
        const ROMAN = 1 << 23;
        const CAPITALS = 1 << 24;
    }
}

impl Look {
    pub const HIDDEN: Self = Self::UNDISPLAYED.union(Self::INVISIBLE);
    /// The flags that may keep an element's text from being read.
    pub const CONCEALING: Self = Self::HIDDEN
        .union(Self::TINY)
        .union(Self::FAR_SIDEWAYS)
        .union(Self::FAR_UP)
        .union(Self::CLIPPED)
        .union(Self::FAR_INDENTED)
        .union(Self::UNSELECTABLE);
    const DISPLAY: Self = Self::UNDISPLAYED.union(Self::BLOCK).union(Self::FLEX).union(Self::INLINE);

    pub fn is_off_screen(self) -> bool {
        self.contains(Self::POSITIONED) && self.intersects(Self::FAR_SIDEWAYS | Self::FAR_UP | Self::CLIPPED)
    }

    /// The flags that would change how an element is read. The rest only qualify or undo these.
    pub(super) fn telling(tag: Tag) -> Self {
        let anywhere = Self::CONCEALING | Self::FLEX | Self::STRUCK | Self::KEEPS_LINES;
        anywhere
            | match tag {
                Tag::Div | Tag::P => Self::BOLD | Self::ITALIC | Self::INLINE,
                Tag::Ol => Self::LETTERED | Self::ROMAN,
                Tag::A => Self::BLOCK,
                _ if tag.is_block() => Self::empty(),
                _ => Self::BLOCK | Self::BOLD | Self::LIGHT | Self::ITALIC | Self::RAISED | Self::LOWERED,
            }
    }

    /// With the flags that qualify these.
    pub(super) fn qualified(self) -> Self {
        self | Self::POSITIONED.only_if(self.intersects(Self::FAR_SIDEWAYS | Self::FAR_UP | Self::CLIPPED))
            | (Self::MONOSPACE | Self::BLOCK).only_if(self.intersects(Self::KEEPS_LINES))
    }

    fn only_if(self, is_set: bool) -> Self {
        if is_set { self } else { Self::empty() }
    }
}

/// The flags that some declarations decide, and which of those they set.
#[derive(Clone, Copy, Default)]
pub(in crate::view) struct Change {
    pub decided: Look,
    pub set: Look,
}

impl Change {
    #[inline]
    pub fn apply(self, look: Look) -> Look {
        look.difference(self.decided) | self.set
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::view) struct Declared {
    pub normal: Change,
    pub important: Change,
}

impl Declared {
    pub fn read(block: &str) -> Self {
        let mut declared = Self::default();
        // Not those of margins, borders, backgrounds, colours, padding and variables, among others.
        let may_matter = |declaration: &str| match declaration.as_bytes() {
            [b'a' | b'b' | b'g' | b'h' | b'j' | b'm' | b'o', ..] | [b'c', b'o', ..] | [b'p', b'a', ..] => false,
            [b'-', ..] => declaration.starts_with("-webkit-user-select"),
            _ => true,
        };
        for (name, value) in declarations(block, may_matter) {
            let name = name.strip_prefix("-webkit-").filter(|&name| name == "user-select").unwrap_or(name);
            let mut lower = [0; LONGEST_NAME];
            let Some(lower) = lower.get_mut(..name.len()) else { continue };
            lower.copy_from_slice(name.as_bytes());
            lower.make_ascii_lowercase();
            let Some((decided, read)) = property(lower) else { continue };
            let lowered = value.bytes().any(|byte| byte.is_ascii_uppercase()).then(|| value.to_ascii_lowercase());
            let value = lowered.as_deref().unwrap_or(value);
            let (value, change) = match split_at(value, "!") {
                Some((value, _)) => (value, &mut declared.important),
                None => (value, &mut declared.normal),
            };
            let value = super::syntax::trim_start(value);
            let own = Change {
                decided,
                set: read(
                    split_at(value, "*").map_or(value, |(before, _)| before.trim_end_matches('/')).trim_ascii_end(),
                ),
            };
            *change = Change { decided: change.decided | decided, set: own.apply(change.set) };
        }
        declared
    }

    pub fn decided(self) -> Look {
        self.normal.decided | self.important.decided
    }

    pub fn set(self) -> Look {
        self.normal.set | self.important.set
    }
}

type ReadValue = fn(&str) -> Look;

/// The flags that a property decides, and how its value sets them.
fn property(name: &[u8]) -> Option<(Look, ReadValue)> {
    Some(match name {
        b"display" => (Look::DISPLAY, display),
        b"visibility" => (Look::INVISIBLE, |value| Look::INVISIBLE.only_if(matches!(value, "hidden" | "collapse"))),
        b"font-size" => (Look::TINY | Look::SIZED, font_size),
        b"font" => (Look::TINY | Look::SIZED | Look::BOLD | Look::ITALIC, font),
        b"position" => {
            (Look::POSITIONED, |value| Look::POSITIONED.only_if(matches!(value, "absolute" | "fixed" | "relative")))
        }
        b"left" | b"right" => (Look::FAR_SIDEWAYS, |value| Look::FAR_SIDEWAYS.only_if(is_far(value))),
        b"top" => (Look::FAR_UP, |value| Look::FAR_UP.only_if(is_far(value))),
        b"clip" => (Look::CLIPPED, |value| {
            Look::CLIPPED.only_if(
                value
                    .strip_prefix("rect(")
                    .is_some_and(|sides| sides.bytes().all(|it| b"01px, )".contains(&it)) && !sides.contains("10")),
            )
        }),
        b"text-indent" => (Look::FAR_INDENTED, |value| Look::FAR_INDENTED.only_if(is_far(value))),
        b"font-weight" => (Look::BOLD | Look::LIGHT, font_weight),
        b"font-style" => (Look::ITALIC, |value| Look::ITALIC.only_if(matches!(value, "italic" | "oblique"))),
        b"text-decoration" | b"text-decoration-line" => {
            (Look::STRUCK, |value| Look::STRUCK.only_if(value.contains("line-through")))
        }
        b"vertical-align" => (Look::RAISED | Look::LOWERED, |value| {
            Look::RAISED.only_if(value == "super") | Look::LOWERED.only_if(value == "sub")
        }),
        b"white-space" => (Look::KEEPS_LINES | Look::UNWRAPPED, |value| {
            Look::KEEPS_LINES.only_if(value.starts_with("pre") || value == "break-spaces")
                | Look::UNWRAPPED.only_if(value == "pre")
        }),
        b"font-family" => (Look::MONOSPACE, |value| Look::MONOSPACE.only_if(value.contains("mono"))),
        b"user-select" => (Look::UNSELECTABLE, |value| Look::UNSELECTABLE.only_if(value == "none")),
        b"list-style" | b"list-style-type" => (Look::LETTERED | Look::ROMAN | Look::CAPITALS, |value| {
            Look::LETTERED.only_if(value.contains("er-alpha") || value.contains("er-latin"))
                | Look::ROMAN.only_if(value.contains("er-roman"))
                | Look::CAPITALS.only_if(value.contains("upper-"))
        }),
        _ => return None,
    })
}

fn display(value: &str) -> Look {
    match value {
        "none" => Look::UNDISPLAYED,
        "block" | "list-item" | "table" | "table-row" | "table-cell" | "flow-root" => Look::BLOCK,
        "flex" | "grid" => Look::FLEX | Look::BLOCK,
        "inline-flex" | "inline-grid" => Look::FLEX | Look::INLINE,
        "inline" | "inline-block" => Look::INLINE,
        _ => Look::empty(),
    }
}

fn font_size(value: &str) -> Look {
    let is_relative = value.ends_with('%') || (value.ends_with("em") && !value.ends_with("rem"));
    match pixels(value) {
        Some(size) if size == 0.0 || (size <= MAX_UNREADABLE_PIXELS && value.ends_with("px")) => Look::TINY,
        _ => Look::SIZED.only_if(!is_relative && value != "inherit"),
    }
}

fn font_weight(value: &str) -> Look {
    match value {
        "bold" | "bolder" | "600" | "700" | "800" | "900" => Look::BOLD,
        _ => Look::LIGHT.only_if(matches!(value, "normal" | "400" | "300")),
    }
}

/// The shorthand, as in `italic bold 12px/1.5 serif`.
fn font(value: &str) -> Look {
    let words = || value.split_ascii_whitespace();
    let size = if value.starts_with("0/") || value.starts_with("0px") { Look::TINY } else { Look::SIZED };
    size.only_if(value != "inherit")
        | Look::BOLD.only_if(words().take(2).any(|word| font_weight(word) == Look::BOLD))
        | Look::ITALIC.only_if(words().take(2).any(|word| word == "italic"))
}

fn is_far(value: &str) -> bool {
    value.starts_with('-') && pixels(value).is_some_and(|offset| offset <= -FAR_PIXELS)
}

/// A length that does not depend on the layout.
pub(super) fn pixels(value: &str) -> Option<f32> {
    match Parser::new(value).next().ok()? {
        Token::Dimension { value, unit, .. } => match &**unit {
            "px" | "pt" => Some(*value),
            "em" | "rem" => Some(value * PIXELS_PER_EM),
            _ => (*value == 0.0).then_some(0.0),
        },
        Token::Number { value, .. } | Token::Percentage { unit_value: value, .. } => (*value == 0.0).then_some(0.0),
        _ => None,
    }
}
