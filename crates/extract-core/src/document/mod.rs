//! From the kept nodes to typed blocks.
//!
//! A document is a flat list of blocks. Each names the lists, quotes and notes around it, and inline marks are a
//! property of each run of text, so any part of a document is a well-formed document.

mod builder;
mod callout;
mod code;
mod controls;
mod embed;
mod fields;
mod forwarding;
mod image;
mod inline;
mod joining;
mod language;
mod line;
mod nesting;
pub(crate) mod product;
mod reading;
mod styling;
mod table;
mod tex;

use std::sync::Arc;

pub(crate) use builder::{build, build_screen, headline, picture_at};
pub(crate) use controls::{Controls, defuse, defuse_text, first_reference};
pub(crate) use forwarding::forwarding;
pub(crate) use inline::{Inline, Run, RunKind, Style};
pub(crate) use reading::{Reading, Role, Standing, Survey};

use crate::parse::NodeId;

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub kind: BlockKind,
    /// The innermost container.
    pub container: Option<Arc<Container>>,
    /// In plain text, a line feed and not a blank line comes before this block.
    pub tight: bool,
    /// Where the block starts in the page.
    pub node: NodeId,
}

#[derive(Clone, Debug)]
pub(crate) enum BlockKind {
    Paragraph(Inline),
    Heading(u8, Inline),
    Code {
        language: Option<String>,
        code: String,
    },
    /// Display math, as one line of TeX.
    Math(String),
    Table(Table),
    Rule,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub header: Option<Vec<Inline>>,
    /// A row may have fewer cells than the table has columns.
    pub rows: Vec<Vec<Inline>>,
    pub columns: usize,
    pub shape: Option<Box<table::Shape>>,
}

/// Two blocks are in the same container if they point to the same allocation.
#[derive(Debug)]
pub(crate) struct Container {
    pub kind: ContainerKind,
    pub parent: Option<Arc<Container>>,
    /// The length of the chain that ends here.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ContainerKind {
    Quote,
    /// `list` tells the items of one list from those of the next.
    Item {
        list: u32,
        number: Option<u32>,
    },
    /// Always outermost.
    Note {
        number: u32,
        in_list: bool,
    },
}

impl Block {
    /// A block outside any container.
    pub fn new(kind: BlockKind, node: NodeId) -> Self {
        Self { kind, container: None, tight: false, node }
    }

    /// From the innermost outwards.
    pub fn containers(&self) -> impl Iterator<Item = &Arc<Container>> {
        std::iter::successors(self.container.as_ref(), |container| container.parent.as_ref())
    }
}
