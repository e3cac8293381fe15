//! A page as blocks, with all that is known about it.

use std::collections::{BTreeMap, HashMap};

use url::Url;

use super::{Block, first_reference};
use crate::metadata::Metadata;
use crate::types::{Extraction, Kind, Region, Structured, Warning};

/// A page that has been read, before any budget applies.
pub(crate) struct Reading {
    pub blocks: Vec<Block>,
    pub metadata: Metadata,
    pub kind: Kind,
    pub confidence: f64,
    pub warnings: Vec<Warning>,
    pub survey: Survey,
    pub structured: Option<Box<Structured>>,
    /// The selector of each reference, sorted by its number.
    pub selectors: Vec<(u32, String)>,
}

/// What was noted while the page's tree was at hand.
#[derive(Default)]
pub(crate) struct Survey {
    pub outline: Vec<Region>,
    /// The fragment that leads to a heading or a term, by block.
    pub anchors: HashMap<usize, String>,
    /// By block.
    pub standings: Vec<Standing>,
    /// The first block and the address of each later page that has been joined to this one.
    pub sequels: Vec<(usize, Option<Url>)>,
    /// What is left of the bytes that the page's output may repeat.
    pub repeats_left: u64,
}

/// What the page's markup says of a block, beyond its kind.
#[derive(Clone, Copy, Default)]
pub(crate) struct Standing {
    pub role: Role,
    /// How many definitions it is inside.
    pub definitions: u8,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Text,
    Term,
    /// A caption or summary above what it names.
    Title,
    CaptionBelow,
}

impl Reading {
    /// The result for `content`, out of `total_chars` in all.
    pub fn extraction(&self, content: String, total_chars: usize, next_cursor: Option<String>) -> Extraction {
        let Metadata { url, title, author, published, site, language, description, modified, pointers, .. } =
            &self.metadata;
        let Structured { links, images, tables, posts, product, linked_data, detected_language } =
            self.structured.as_deref().cloned().unwrap_or_default();
        let mut refs = BTreeMap::new();
        for number in content.split('[').take_while(|_| !self.selectors.is_empty()).filter_map(first_reference) {
            let found = self.selectors.binary_search_by_key(&number, |(own, _)| *own);
            refs.extend(found.ok().map(|at| (format!("e{number}"), self.selectors[at].1.clone())));
        }
        Extraction {
            refs,
            chars: content.chars().count(),
            content,
            url: url.as_ref().map(Url::to_string),
            title: title.clone(),
            author: author.clone(),
            published: published.clone(),
            site: site.clone(),
            language: language.clone(),
            description: description.clone(),
            kind: self.kind,
            total_chars,
            truncated: next_cursor.is_some(),
            next_cursor,
            outline: self.survey.outline.clone(),
            confidence: self.confidence,
            warnings: self.warnings.clone(),
            modified: modified.clone(),
            tags: pointers.tags.clone(),
            image: pointers.image.clone(),
            canonical: pointers.canonical.clone(),
            next_page: pointers.next_page.clone(),
            detected_language,
            links,
            images,
            tables,
            posts,
            product,
            linked_data,
            blocks: None,
        }
    }
}
