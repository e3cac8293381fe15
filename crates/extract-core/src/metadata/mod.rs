//! What a page says about itself. `docs/metadata.md` gives the sources of each field.

mod author;
mod clues;
mod date;
mod declared;
mod headline;
mod linked_data;
pub(crate) mod money;
mod names;
mod offers;
pub(crate) mod paging;
mod pointers;
mod product;
mod published;
mod site;
#[cfg(test)]
mod tests;
mod title;
mod words;

use url::Url;

use crate::base::address::Base;
use crate::base::json::Json;
use crate::base::limits::MAX_URL_BYTES;
use crate::parse::{Tag, Tree};
use crate::types::Kind;
use crate::view::{ItemId, Marks, View};
use author::Credit;
use clues::Vicinity;
use date::Order;
use declared::{Declared, PUBLISHER_NAME};
use linked_data::{Class, LinkedData, local_name};
pub(crate) use offers::offered;
use pointers::{Anchors, Pointers};
pub(crate) use product::Product;
pub(crate) use published::date_among;
use site::Site;
use title::Titles;
pub(crate) use words::shown_text;
use words::without_markup;

/// More kinds of thing than a page is about.
const MAX_DECLARED_TYPES: usize = 32;
/// A page may declare a feed for each of its tags, and the site's own come first.
const MAX_FEEDS: usize = 64;
const PUBLISHER_METAS: [&str; 4] = ["citation_journal_title", PUBLISHER_NAME, "dc.publisher", "dcterms.publisher"];
const DESCRIPTION_METAS: [&str; 3] = ["description", "og:description", "twitter:description"];
const ABSTRACT_METAS: [&str; 4] = ["dc.description", "dcterms.description", "dcterms.abstract", "citation_abstract"];
const LANGUAGE_METAS: [&str; 7] =
    ["content-language", "og:locale", "dc.language", "dcterms.language", "citation_language", "inLanguage", "language"];

#[derive(Debug, Default)]
pub(crate) struct Metadata {
    /// The caller's address for the page, else its canonical one.
    pub url: Option<Url>,
    pub base: Base,
    /// By the rules alone. Once the page's kind is known, the model may prefer one of the `wordings`.
    pub title: Option<String>,
    /// The headline, the best declared title and the last.
    pub wordings: [Option<String>; 3],
    /// The item of the view that shows the title as the page's headline.
    pub headline: Option<ItemId>,
    /// Until [`Metadata::settle_author`], this may be a name that such a page is not written by.
    pub author: Option<String>,
    pub credit: Credit,
    pub published: Option<String>,
    pub modified: Option<String>,
    pub pointers: Pointers,
    pub site: Option<String>,
    pub language: Option<String>,
    pub description: Option<String>,
    /// What the page declares itself to be, in lower case: JSON-LD and microdata types such as `newsarticle`, and
    /// `og:` or `generator:` followed by the first word of those `<meta>` values.
    pub declared_types: Vec<String>,
    /// The addresses of the RSS and Atom feeds that the page declares, resolved, in its order.
    pub feeds: Vec<String>,
    /// The one product that the page describes to machines.
    pub product: Option<Product>,
}

impl Metadata {
    /// Whether the page gives this as one of its types.
    pub fn declares(&self, name: &str) -> bool {
        self.declared_types.iter().any(|declared| declared == name)
    }

    /// The programs that the page says made it.
    pub fn generators(&self) -> impl Iterator<Item = &str> {
        self.declared_types.iter().filter_map(|declared| declared.strip_prefix("generator:"))
    }

    /// Drops a name that is too weak a claim for a page of this kind.
    pub fn settle_author(&mut self, kind: Kind) {
        self.author.take_if(|_| self.credit < Credit::needed(kind));
    }
}

/// The sources that the fields are read from.
struct Page<'p> {
    view: &'p View<'p>,
    declared: &'p Declared<'p>,
    data: LinkedData<'p>,
}

pub(crate) fn read(view: &View<'_>, url: Option<&Url>) -> Metadata {
    let declared = Declared::of(view.tree);
    let json = Json::read(&declared.scripts);
    let (is_given, (url, base)) = (url.is_some(), declared_address(&declared, url));
    let host = url.as_ref().and_then(Url::host_str).unwrap_or("");
    let page = Page { view, declared: &declared, data: LinkedData::new(&json, &view.tree.work) };

    let site = Site::of(&page, host);
    let titles = Titles::of(&page, &site);
    let headline = headline::find(view, &titles, &site);
    let language = language(&page);
    let near = Vicinity::of(view, headline);
    let order = Order::of(language.as_deref());
    let published = published::find(&page, &near, url.as_ref(), order);
    let title = titles.choose(view, headline, &site, published.is_some());
    let (author, credit) = author::find(&page, &near, &site, published.is_some()).unzip();
    let (declared_types, anchors) = types_and_anchors(&page);
    Metadata {
        modified: published::modified(&page, &near, order).map(|date| date.to_string()),
        pointers: pointers::find(&page, &anchors, &base, url.as_ref(), is_given),
        author,
        credit: credit.unwrap_or_default(),
        published: published.map(|date| date.to_string()),
        description: description(&page),
        product: product::find(&page.data, &declared, title.as_deref()),
        declared_types,
        feeds: declared.feeds.iter().take(MAX_FEEDS).filter_map(|href| base.resolve(href)).collect(),
        title,
        wordings: titles.wordings(view, headline, &site),
        headline,
        site: site.name.or(titles.site_name).or_else(|| declared.meta(&PUBLISHER_METAS)),
        language,
        url,
        base,
    }
}

/// [`Metadata::url`] and [`Metadata::base`] alone.
pub(crate) fn address(tree: &Tree<'_>, given: Option<&Url>) -> (Option<Url>, Base) {
    declared_address(&Declared::of(tree), given)
}

fn declared_address(declared: &Declared<'_>, given: Option<&Url>) -> (Option<Url>, Base) {
    let url = given.cloned().or_else(|| canonical(declared));
    let base = Base::new(url.as_ref(), declared.base.as_deref());
    (url, base)
}

/// The text of each JSON-LD script.
pub(crate) fn linked_scripts<'t>(tree: &'t Tree<'t>) -> Vec<&'t str> {
    Declared::of(tree).scripts
}

/// The address that the page gives for itself, if it is a web address.
fn canonical(declared: &Declared<'_>) -> Option<Url> {
    let parse = |base: Option<&Url>, address: &str| {
        let url = Url::options().base_url(base).parse(address).ok();
        url.filter(|url| matches!(url.scheme(), "http" | "https") && url.as_str().len() <= MAX_URL_BYTES)
    };
    declared.canonical.as_deref().and_then(|href| parse(None, href)).or_else(|| {
        let shared = declared.meta(&["og:url"]).and_then(|address| parse(None, &address));
        let base = declared.base.as_deref().and_then(|href| parse(shared.as_ref(), href));
        declared.canonical.as_deref().and_then(|href| parse(base.as_ref().or(shared.as_ref()), href)).or(shared)
    })
}

fn description(page: &Page<'_>) -> Option<String> {
    // What a template writes when it has no value, or was not filled in.
    let is_filled = |text: &String| !matches!(&**text, "null" | "undefined" | "None") && !text.starts_with("{{");
    let meta = |names: &[&str]| names.iter().find_map(|name| page.declared.metas(name).find(is_filled));
    let linked = |class| page.data.text(class, "description").filter(is_filled);
    let written = meta(&DESCRIPTION_METAS)
        .or_else(|| [Class::Work, Class::Page].into_iter().find_map(linked))
        .or_else(|| meta(&ABSTRACT_METAS));
    without_markup(&written?)
}

fn language(page: &Page<'_>) -> Option<String> {
    let root = page.view.tree.document().child_elements().next()?;
    (["lang", "xml:lang"].into_iter().find_map(|name| language_tag(&root.attribute(name)?)))
        .or_else(|| LANGUAGE_METAS.iter().find_map(|name| language_tag(&page.declared.meta(&[name])?)))
        .or_else(|| language_tag(&root.child_elements().last()?.attribute("lang")?))
        .or_else(|| {
            [Class::Work, Class::Page].into_iter().find_map(|class| language_tag(&page.data.text(class, "inLanguage")?))
        })
}

/// A BCP 47 tag in its usual letter case: `zh_hans_cn` gives `zh-Hans-CN`.
fn language_tag(written: &str) -> Option<String> {
    let mut subtags = written.split(',').next()?.trim().split(['-', '_']);
    let is_language = |code: &&str| matches!(code.len(), 2 | 3) && code.bytes().all(|byte| byte.is_ascii_alphabetic());
    let mut tag = subtags.next().filter(is_language)?.to_ascii_lowercase();
    for subtag in
        subtags.take_while(|part| matches!(part.len(), 2..=8) && part.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    {
        let capitals = match subtag.len() {
            2 => 2,
            4 => 1,
            _ => 0,
        };
        tag.extend(["-", &subtag[..capitals].to_ascii_uppercase(), &subtag[capitals..].to_ascii_lowercase()]);
    }
    (tag != "und").then_some(tag)
}

/// [`Metadata::declared_types`], and the links of note, which are found in the same pass.
fn types_and_anchors(page: &Page<'_>) -> (Vec<String>, Anchors) {
    let (mut types, mut anchors) = (Vec::new(), Anchors::default());
    let mut add = |name: &str| {
        let is_new = !name.is_empty() && !types.iter().any(|known: &String| known.eq_ignore_ascii_case(name));
        if is_new && types.len() < MAX_DECLARED_TYPES {
            types.push(name.to_ascii_lowercase());
        }
    };
    for (prefix, name) in [("og:", "og:type"), ("generator:", "generator")] {
        for value in page.declared.metas(name) {
            add(&[prefix, value.split(' ').next().unwrap_or("")].concat());
        }
    }
    page.data.types().for_each(&mut add);
    for (index, item) in page.view.items.entries() {
        if item.tag == Tag::A {
            anchors.see(page.view, index);
        }
        if item.is(Marks::HAS_ROLE)
            && let Some(names) = page.view.tree.node(item.node).attribute("itemtype")
        {
            names.split_ascii_whitespace().map(local_name).for_each(&mut add);
        }
    }
    (types, anchors)
}
