//! What a page points to: its picture, its own address, its next page and its tags.

use url::Url;

use super::Page;
use super::linked_data::Class;
use super::paging;
use super::words::plain;
use crate::base::address::Base;
use crate::base::limits::MAX_URL_BYTES;
use crate::base::text::mentions;
use crate::lexicon::chrome::NEXT;
use crate::parse::Tag;
use crate::view::{ItemId, Marks, View};

const IMAGE_METAS: [&str; 5] =
    ["og:image", "og:image:secure_url", "og:image:url", "twitter:image", "twitter:image:src"];
const KEYWORD_METAS: [&str; 3] = ["news_keywords", "keywords", "citation_keywords"];
/// More are a cloud of the whole site's tags, or written for search engines.
const MAX_TAGS: usize = 32;
/// A longer text is a sentence.
const MAX_TAG_BYTES: usize = 120;
/// A link with more text than this is neither a tag nor a button for paging.
const MAX_LABEL_SIZE: u32 = 40;
/// A page has its buttons for paging twice at most, and a few other things that are called next.
const MAX_ONWARD: usize = 8;
/// A link's words come after a wrapper and an icon at most.
const MAX_ITEMS_BEFORE_LABEL: usize = 4;
/// How far above a tag the sidebar or menu that it is in may be.
const MAX_TAG_DEPTH: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct Pointers {
    pub tags: Vec<String>,
    pub image: Option<String>,
    pub canonical: Option<String>,
    pub next_page: Option<String>,
    /// The `llms.txt` that the page says it is described by.
    pub llms_txt: Option<String>,
}

/// The shown links that may be a tag or lead to the next page.
#[derive(Default)]
pub(super) struct Anchors {
    tags: Vec<ItemId>,
    /// Those that are called next.
    pub onward: Vec<ItemId>,
    /// Those whose text is a number.
    pub numbered: Vec<ItemId>,
}

impl Anchors {
    #[inline]
    pub fn see(&mut self, view: &View<'_>, link: ItemId) {
        let size = view.size(link);
        if size > MAX_LABEL_SIZE {
            return;
        }
        let rel = view.node(link).written("rel").map_or("", |rel| rel.as_written());
        let mut texts = view.items[view.descendants(link)].iter().take(MAX_ITEMS_BEFORE_LABEL);
        let label =
            texts.find_map(|item| Some(item.text.trim_ascii()).filter(|it| item.is(Marks::TEXT) && !it.is_empty()));
        let is_next_icon = || {
            let names = view.node(link).attribute("aria-label");
            mentions(view.items[link].text, "next") || names.is_some_and(|name| NEXT.opens(&name))
        };
        let (list, most) = match label {
            _ if has_keyword(rel, "tag") => (&mut self.tags, MAX_TAGS),
            _ if has_keyword(rel, "next") => (&mut self.onward, MAX_ONWARD),
            Some(label) if NEXT.opens(label) => (&mut self.onward, MAX_ONWARD),
            Some(label) if size <= 3 && label.bytes().all(|byte| byte.is_ascii_digit()) => {
                (&mut self.numbered, 2 * MAX_ONWARD)
            }
            _ if size <= 1 && is_next_icon() => (&mut self.onward, MAX_ONWARD),
            _ => return,
        };
        if list.len() < most {
            list.push(link);
        }
    }
}

#[inline]
pub(super) fn has_keyword(rel: &str, keyword: &str) -> bool {
    rel.len() >= keyword.len() && rel.split_ascii_whitespace().any(|token| token.eq_ignore_ascii_case(keyword))
}

/// `url` is the page's address, and `is_given` says that the caller gave it.
pub(super) fn find(page: &Page<'_>, anchors: &Anchors, base: &Base, url: Option<&Url>, is_given: bool) -> Pointers {
    let declared = page.declared;
    let web_address = |written: &str| {
        let url = Url::parse(&base.resolve(written)?).ok();
        url.filter(|url| matches!(url.scheme(), "http" | "https") && url.as_str().len() <= MAX_URL_BYTES)
    };
    let canonical = match is_given {
        true => declared.canonical.iter().cloned().chain(declared.address("og:url")).find_map(|it| web_address(&it)),
        false => url.cloned(),
    };
    Pointers {
        tags: tags(page, anchors),
        image: image(page, base),
        canonical: canonical.map(String::from),
        next_page: paging::next(page, anchors, base, url),
        llms_txt: declared.described_by.as_deref().and_then(|href| base.resolve(href)),
    }
}

fn image(page: &Page<'_>, base: &Base) -> Option<String> {
    let linked = |class: Class| {
        let image = page.data.of(class).find_map(|thing| thing.get("image").or(thing.get("primaryImageOfPage")))?;
        let image = page.data.resolve(image);
        base.resolve(&image.get("url").or(image.get("contentUrl")).unwrap_or(image).unescaped())
    };
    (IMAGE_METAS.iter().find_map(|name| base.resolve(&page.declared.address(name)?)))
        .or_else(|| [Class::Work, Class::Product, Class::Page].into_iter().find_map(linked))
}

fn tags(page: &Page<'_>, anchors: &Anchors) -> Vec<String> {
    let (view, mut tags) = (page.view, Vec::new());
    page.declared.metas("article:tag").take(MAX_TAGS).for_each(|list| add_tags(&list, &mut tags));
    if tags.is_empty() {
        let keywords = page.data.of(Class::Work).flat_map(|work| work.all("keywords")).take(MAX_TAGS);
        keywords.filter_map(|keyword| plain(&keyword.unescaped())).for_each(|list| add_tags(&list, &mut tags));
    }
    if tags.is_empty() {
        let is_aside = |up: ItemId| matches!(view.items[up].tag, Tag::Aside | Tag::Nav);
        let own = anchors.tags.iter().filter(|&&link| !view.ancestors(link).take(MAX_TAG_DEPTH).any(is_aside));
        own.for_each(|&link| add_tags(&view.line(link), &mut tags));
    }
    if tags.is_empty() {
        page.declared.meta(&KEYWORD_METAS).into_iter().for_each(|list| add_tags(&list, &mut tags));
    }
    tags
}

fn add_tags(list: &str, tags: &mut Vec<String>) {
    for tag in list.split([',', ';', '，', '、']).take(MAX_TAGS).map(|tag| tag.trim().trim_start_matches('#')) {
        let is_new = !tags.iter().any(|known| known.eq_ignore_ascii_case(tag));
        if (1..=MAX_TAG_BYTES).contains(&tag.len()) && is_new && tags.len() < MAX_TAGS {
            tags.push(tag.to_owned());
        }
    }
}
