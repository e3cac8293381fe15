//! Gathers, in one pass over the tree, the elements in which a page describes itself.

use std::borrow::Cow;

use super::words::{names_any, plain};
use crate::parse::entities::decode_attribute;
use crate::parse::{Node, Tag, Tree};

/// The names under which microdata's `<meta itemprop="name">` is listed, by what it names.
pub(super) const AUTHOR_NAME: &str = "author name";
pub(super) const PUBLISHER_NAME: &str = "publisher name";
/// From a name up to its person, and on to the work.
const MAX_SCOPE_DEPTH: usize = 12;
/// Each name reads its ancestors' attributes. Room for a breadcrumb trail before the work's own.
const MAX_MICRODATA_NAMES: usize = 24;

#[derive(Default)]
pub(super) struct Declared<'t> {
    /// The name and `content` of each `<meta>`, as written.
    metas: Vec<(&'t str, &'t str)>,
    microdata_names: usize,
    pub title: Option<Node<'t>>,
    pub base: Option<Cow<'t, str>>,
    pub canonical: Option<Cow<'t, str>>,
    pub feeds: Vec<Cow<'t, str>>,
    pub next: Option<Node<'t>>,
    pub described_by: Option<Cow<'t, str>>,
    /// The text of each JSON-LD script.
    pub scripts: Vec<&'t str>,
}

impl<'t> Declared<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        let mut declared = Self::default();
        for element in tree.apparatus() {
            match element.tag() {
                Tag::Meta => declared.add_meta(element),
                Tag::Link => declared.add_link(element),
                Tag::Script if element.attribute("type").is_some_and(|kind| is_type(&kind, "application/ld+json")) => {
                    declared.scripts.extend(element.texts().next());
                }
                Tag::Title if declared.title.is_none() => declared.title = Some(element),
                Tag::Base if declared.base.is_none() => declared.base = element.attribute("href"),
                _ => {}
            }
        }
        declared
    }

    /// The values of the `<meta>` elements with this name, in the page's order.
    pub fn metas(&self, name: &str) -> impl Iterator<Item = String> {
        self.metas_where(move |found| found.eq_ignore_ascii_case(name))
    }

    /// The values of the `<meta>` elements whose names pass the test.
    pub fn metas_where(&self, test: impl Fn(&str) -> bool) -> impl Iterator<Item = String> {
        let named = self.metas.iter().filter(move |(name, _)| test(name));
        named.filter_map(|(_, content)| plain(&decode_attribute(content)))
    }

    /// The value for the first of these names that has one.
    pub fn meta(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| self.metas(name).next())
    }

    /// The first value with this name, decoded only once, since an address may well have `&copy=` in it.
    pub fn address(&self, name: &str) -> Option<Cow<'t, str>> {
        self.metas.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| decode_attribute(value))
    }

    fn add_meta(&mut self, meta: Node<'t>) {
        let attribute = |wanted: &'static str| {
            let mut attributes = meta.written_attributes();
            attributes
                .find(|(name, _)| name.eq_ignore_ascii_case(wanted.as_bytes()))
                .map(|(_, value)| value.as_written())
        };
        let Some(content) = attribute("content") else { return };
        let names = ["name", "property", "itemprop", "http-equiv"].into_iter().filter_map(attribute);
        self.metas.extend(names.map(|name| (name.trim_ascii(), content)));
        if attribute("itemprop") == Some("name") && self.microdata_names < MAX_MICRODATA_NAMES {
            self.microdata_names += 1;
            self.metas.extend(named_role(meta).map(|role| (role, content)));
        }
    }

    fn add_link(&mut self, link: Node<'t>) {
        let Some(rel) = link.attribute("rel") else { return };
        let has = |keyword: &str| rel.split_ascii_whitespace().any(|token| token.eq_ignore_ascii_case(keyword));
        let is_feed =
            |kind: Cow<'_, str>| is_type(&kind, "application/rss+xml") || is_type(&kind, "application/atom+xml");
        if has("canonical") && self.canonical.is_none() {
            self.canonical = link.attribute("href").filter(|href| !href.trim().is_empty());
        } else if has("alternate") && link.attribute("type").is_some_and(is_feed) {
            self.feeds.extend(link.attribute("href"));
        } else if has("next") {
            self.next.get_or_insert(link);
        } else if has("describedby") {
            self.described_by = link.attribute("href");
        }
    }
}

/// What a microdata `name` names, if that is the author or publisher of anything but a review or comment.
fn named_role(name: Node<'_>) -> Option<&'static str> {
    let mut scopes = name.ancestors().take(MAX_SCOPE_DEPTH).filter(|outer| outer.has_attribute("itemscope"));
    let role = match &*scopes.next()?.attribute("itemprop")? {
        "author" => AUTHOR_NAME,
        "publisher" => PUBLISHER_NAME,
        _ => return None,
    };
    let is_reaction = |kind: Cow<'_, str>| names_any(&kind, &["review", "comment", "answer"]);
    (!scopes.next().and_then(|work| work.attribute("itemtype")).is_some_and(is_reaction)).then_some(role)
}

fn is_type(written: &str, media_type: &str) -> bool {
    written.trim_ascii_start().get(..media_type.len()).is_some_and(|start| start.eq_ignore_ascii_case(media_type))
}
