//! The element names that later stages care about, as a byte that is cheap to match on.

use html5ever::{LocalName, Namespace, local_name, ns};

macro_rules! tags {
    ($($variant:ident $name:tt,)*) => {
        /// An HTML element's name. Of foreign elements only `svg` and `math` have one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Tag {
            /// Not an element.
            None,
            Other,
            Svg,
            Math,
            $($variant,)*
        }

        impl Tag {
            pub(super) const NAMED: &[(&str, Self)] = &[$(($name, Self::$variant),)*];

            pub fn of_html(name: &LocalName) -> Self {
                match *name {
                    $(local_name!($name) => Self::$variant,)*
                    _ => Self::Other,
                }
            }
        }
    };
}

tags! {
    A "a", Address "address", Applet "applet", Article "article", Aside "aside", Audio "audio", B "b", Base "base",
    Big "big", Blockquote "blockquote", Body "body", Br "br", Button "button", Canvas "canvas", Caption "caption",
    Center "center", Cite "cite", Code "code", Datalist "datalist", Dd "dd", Del "del", Details "details",
    Dfn "dfn", Dialog "dialog", Dir "dir", Div "div", Dl "dl", Dt "dt", Em "em", Embed "embed", Fieldset "fieldset",
    Figcaption "figcaption", Figure "figure", Font "font", Footer "footer", Form "form", H1 "h1", H2 "h2", H3 "h3",
    H4 "h4", H5 "h5", H6 "h6", Head "head", Header "header", Hgroup "hgroup", Hr "hr", Html "html", I "i",
    Iframe "iframe", Img "img", Input "input", Kbd "kbd", Label "label", Legend "legend", Li "li", Link "link",
    Listing "listing", Main "main", Marquee "marquee", Menu "menu", Meta "meta", Nav "nav", Nobr "nobr",
    Noembed "noembed", Noframes "noframes", Noscript "noscript", Object "object", Ol "ol", Optgroup "optgroup",
    Option "option", P "p", Picture "picture", Plaintext "plaintext", Pre "pre", Rp "rp", Rt "rt", S "s",
    Samp "samp", Script "script", Search "search", Section "section", Select "select", Slot "slot", Small "small",
    Source "source", Span "span", Strike "strike", Strong "strong", Style "style", Sub "sub", Summary "summary",
    Sup "sup", Table "table", Tbody "tbody", Td "td", Template "template", Textarea "textarea", Tfoot "tfoot",
    Th "th", Thead "thead", Time "time", Title "title", Tr "tr", Tt "tt", U "u", Ul "ul", Video "video", Xmp "xmp",
}

impl Tag {
    pub fn of(namespace: &Namespace, name: &LocalName) -> Self {
        match (namespace, name) {
            (&ns!(html), _) => Self::of_html(name),
            (_, &local_name!("svg")) => Self::Svg,
            (_, &local_name!("math")) => Self::Math,
            _ => Self::Other,
        }
    }

    /// The tag of an HTML element with this name, in any case.
    pub fn named(name: &str) -> Self {
        if let Some(tag) = super::names::short_tag(name).filter(|&tag| tag != Self::Other) {
            return tag;
        }
        let known = Self::NAMED.iter().chain(&[("svg", Self::Svg), ("math", Self::Math)]);
        known.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map_or(Self::Other, |&(_, tag)| tag)
    }

    pub fn heading_level(self) -> Option<u8> {
        match self {
            Self::H1 => Some(1),
            Self::H2 => Some(2),
            Self::H3 => Some(3),
            Self::H4 => Some(4),
            Self::H5 => Some(5),
            Self::H6 => Some(6),
            _ => None,
        }
    }

    #[inline]
    pub fn is_heading(self) -> bool {
        use Tag::*;
        matches!(self, H1 | H2 | H3 | H4 | H5 | H6)
    }

    /// The elements that describe a page, or hold what its scripts and styles need.
    #[inline(always)]
    pub fn is_apparatus(self) -> bool {
        use Tag::*;
        const { &Tags::of(&[Base, Link, Meta, Noscript, Script, Style, Template, Title]) }.has(self)
    }

    #[inline]
    pub fn is_list(self) -> bool {
        const { &Tags::of(&[Self::Ul, Self::Ol, Self::Menu, Self::Dir]) }.has(self)
    }

    pub fn is_cell(self) -> bool {
        matches!(self, Self::Td | Self::Th)
    }

    pub fn is_row_group(self) -> bool {
        matches!(self, Self::Thead | Self::Tbody | Self::Tfoot)
    }

    /// The elements that the tree builder reopens after something else has closed them.
    pub fn is_formatting(self) -> bool {
        use Tag::*;
        matches!(self, A | B | Big | Code | Em | Font | I | Nobr | S | Small | Strike | Strong | Tt | U)
    }

    #[inline]
    pub fn is_block(self) -> bool {
        use Tag::*;
        #[rustfmt::skip]
        const BLOCKS: &Tags = &Tags::of(&[
            Address, Article, Aside, Blockquote, Body, Caption, Center, Dd, Details, Dialog, Dir, Div, Dl, Dt, Fieldset,
            Figcaption, Figure, Footer, Form, H1, H2, H3, H4, H5, H6, Header, Hgroup, Hr, Legend, Li, Listing, Main, Menu,
            Nav, Noscript, Ol, P, Plaintext, Pre, Search, Section, Summary, Table, Tbody, Td, Tfoot, Th, Thead, Tr, Ul, Xmp,
        ]);
        BLOCKS.has(self)
    }
}

/// A set for tests that every node meets. A `match` compiles to a jump, which the processor cannot predict.
pub(crate) struct Tags([bool; 128]);

impl Tags {
    pub const fn of(mut tags: &[Tag]) -> Self {
        let mut set = [false; _];
        while let [tag, rest @ ..] = tags {
            (set[*tag as usize], tags) = (true, rest);
        }
        Self(set)
    }

    #[inline(always)]
    pub fn has(&self, tag: Tag) -> bool {
        self.0[tag as usize]
    }
}
