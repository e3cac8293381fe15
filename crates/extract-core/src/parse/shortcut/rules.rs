//! For each start tag, when the standard does no more than insert an element, and what that element changes.
//!
//! A rule may refuse too often, which only costs time. It must never accept a tag that would close, move or reopen
//! anything.

use crate::parse::Tag;
use crate::parse::names::{KNOWN, Name};
use crate::parse::tokenizer::State;

/// What surrounds an insertion point, as bits: at most one place, and the elements that may be open.
pub(super) type Context = u32;

pub(super) const HEAD: Context = 1;
/// The insertion modes "in body", "in cell" and "in caption".
pub(super) const BODY: Context = 1 << 1;
pub(super) const SVG: Context = 1 << 2;
pub(super) const SELECT: Context = 1 << 3;
pub(super) const TABLE: Context = 1 << 4;
const ROW_GROUP: Context = 1 << 5;
const ROW: Context = 1 << 6;
/// Text is appended here, and every tag is the builder's.
const LEAF: Context = 1 << 7;
const PLACES: Context = (1 << 8) - 1;
pub(super) const BETWEEN_CELLS: Context = TABLE | ROW_GROUP | ROW;
/// Where text that is not white space would be put somewhere else.
pub(super) const BLANK_ONLY: Context = HEAD | BETWEEN_CELLS;

const PARAGRAPH: Context = 1 << 8;
const ITEM: Context = 1 << 9;
const HEADING: Context = 1 << 10;
const BUTTON: Context = 1 << 11;
pub(super) const FORM: Context = 1 << 12;
/// The first of a bit for each formatting element.
const FORMATTING: Context = 1 << 13;
pub(super) const FORMATTING_TAGS: [Tag; 13] = {
    use Tag::*;
    [A, B, Big, Code, Em, Font, I, S, Small, Strike, Strong, Tt, U]
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Open,
    Void,
    /// Opens an element whose text is read in this state.
    Raw(State),
    /// Opens an SVG element, unless the tag closes itself.
    Draw,
    /// Only the builder knows. The rule still says what the element means for those inside it.
    Defer,
}

#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub action: Action,
    pub tag: Tag,
    /// Where the rule holds.
    pub places: Context,
    /// The open elements that the tag would close.
    closes: Context,
    keeps: Context,
    adds: Context,
}

static RULES: [Rule; KNOWN.len()] = {
    let mut rules = [INLINE; _];
    let mut index = 0;
    while index < rules.len() {
        let (name, tag) = KNOWN[index];
        rules[index] = Rule { tag, ..Rule::of_tag(tag) };
        if let Tag::Other = tag {
            rules[index] = Rule::of_untagged(name.as_bytes());
        }
        index += 1;
    }
    rules
};

/// The standard's "any other start tag".
const INLINE: Rule = Rule { action: Action::Open, tag: Tag::Other, places: BODY, closes: 0, keeps: !0, adds: 0 };
const BLOCK: Rule = INLINE.closing(PARAGRAPH);
const VOID: Rule = INLINE.doing(Action::Void);
const DEFERRED: Rule = INLINE.doing(Action::Defer);
const SHAPE: Rule = INLINE.doing(Action::Draw).within(SVG);
const CELL: Rule = INLINE.within(ROW).leading_to(BODY).hiding(PARAGRAPH | ITEM | HEADING | BUTTON);

impl Rule {
    #[inline(always)]
    pub fn of_html(name: Name) -> &'static Self {
        RULES.get(name.index()).unwrap_or(&INLINE)
    }

    /// Other names may need capitals, or may end the drawing.
    pub fn in_svg(name: Name) -> &'static Self {
        match KNOWN.get(name.index()).map_or("", |&(name, _)| name) {
            "path" | "g" | "use" | "circle" | "rect" | "line" | "defs" | "polygon" | "polyline" | "ellipse" => &SHAPE,
            "stop" | "symbol" | "mask" | "text" | "style" => &SHAPE,
            "svg" => &Self { tag: Tag::Svg, ..SHAPE },
            "title" | "desc" => const { &SHAPE.leading_to(LEAF) },
            "foreignObject" => const { &SHAPE.doing(Action::Defer).leading_to(0) },
            _ => const { &SHAPE.doing(Action::Defer) },
        }
    }

    #[inline(always)]
    pub fn holds_in(&self, context: Context) -> bool {
        (context & self.places != 0) & (context & self.closes == 0)
    }

    #[inline(always)]
    pub fn inside(&self, context: Context) -> Context {
        context & self.keeps | self.adds
    }

    /// As [`Self::inside`], for an element that the builder has opened, perhaps where it does not belong.
    pub fn inside_built(&self, context: Context) -> Context {
        let sets_mode = matches!(self.tag, Tag::Head | Tag::Body | Tag::Caption | Tag::Td | Tag::Th);
        self.inside(context) & if sets_mode || context & self.places != 0 { !0 } else { !PLACES }
    }

    const fn of_tag(tag: Tag) -> Self {
        use Tag::*;
        let mut index = 0;
        while index < FORMATTING_TAGS.len() {
            if FORMATTING_TAGS[index] as u8 == tag as u8 {
                // With no other of its name open, it neither closes a link nor takes an earlier one off the list.
                return INLINE.only_one(FORMATTING << index);
            }
            index += 1;
        }
        match tag {
            Address | Article | Aside | Blockquote | Center | Details | Dialog | Div | Fieldset | Figcaption => BLOCK,
            Figure | Footer | Header | Hgroup | Main | Nav | Pre | Search | Section | Summary => BLOCK,
            Form => BLOCK.only_one(FORM),
            Dir | Dl | Menu | Ol | Ul => BLOCK.hiding(ITEM),
            Li | Dd | Dt => BLOCK.only_one(ITEM),
            P => INLINE.only_one(PARAGRAPH),
            H1 | H2 | H3 | H4 | H5 | H6 => BLOCK.only_one(HEADING),
            Button => INLINE.only_one(BUTTON).hiding(PARAGRAPH),
            Br | Embed | Img | Input | Source => VOID,
            Hr => VOID.closing(PARAGRAPH),
            Base | Link | Meta => VOID.within(HEAD | BODY),
            Script => Self::raw(State::ScriptData).within(HEAD | BODY),
            Title => Self::raw(State::Rcdata).within(HEAD | BODY),
            Style | Noframes => Self::raw(State::Rawtext).within(HEAD | BODY),
            Iframe | Noembed => Self::raw(State::Rawtext),
            Noscript => Self::raw(State::Rawtext).within(HEAD | BODY),
            Select => INLINE.leading_to(SELECT),
            Option => INLINE.within(SELECT).leading_to(LEAF),
            Optgroup => DEFERRED.within(SELECT),
            Table => BLOCK.leading_to(TABLE),
            Tbody | Tfoot | Thead => INLINE.within(TABLE).leading_to(ROW_GROUP),
            Tr => INLINE.within(ROW_GROUP).leading_to(ROW),
            Td | Th => CELL,
            Body | Caption => CELL.doing(Action::Defer),
            Head => DEFERRED.leading_to(HEAD),
            Html | Template => DEFERRED.leading_to(0),
            Applet | Listing | Marquee | Nobr | Object | Plaintext | Rp | Rt | Textarea | Xmp => DEFERRED,
            _ => INLINE,
        }
    }

    const fn of_untagged(name: &[u8]) -> Self {
        match name {
            b"area" | b"basefont" | b"bgsound" | b"keygen" | b"param" | b"track" | b"wbr" => VOID,
            b"col" | b"colgroup" | b"frame" | b"frameset" | b"math" => DEFERRED.leading_to(0),
            b"image" | b"rb" | b"rtc" => DEFERRED,
            b"svg" => Self { tag: Tag::Svg, ..SHAPE.within(BODY).leading_to(SVG) },
            _ => INLINE,
        }
    }

    const fn raw(state: State) -> Self {
        INLINE.doing(Action::Raw(state)).leading_to(LEAF)
    }

    const fn doing(self, action: Action) -> Self {
        Self { action, ..self }
    }

    const fn within(self, places: Context) -> Self {
        Self { places, ..self }
    }

    const fn closing(self, open: Context) -> Self {
        Self { closes: self.closes | open, ..self }
    }

    const fn only_one(self, open: Context) -> Self {
        Self { adds: self.adds | open, ..self.closing(open) }
    }

    /// The element is the edge of a scope: tags inside it do not see these.
    const fn hiding(self, open: Context) -> Self {
        Self { keeps: self.keeps & !open, ..self }
    }

    const fn leading_to(self, place: Context) -> Self {
        Self { adds: self.adds | place, ..self.hiding(PLACES) }
    }
}
