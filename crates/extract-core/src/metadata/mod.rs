//! What a page says about itself. `docs/metadata.md` gives the sources of each field.

mod declared;
mod headline;
mod json;
mod linked_data;
mod title;
mod words;

use url::Url;

use crate::content::{Marks, View};
use crate::document::address::Base;
use declared::Declared;
use json::Json;
use linked_data::{Class, LinkedData, local_name};
use title::Titles;

/// More kinds of thing than a page is about.
const MAX_DECLARED_TYPES: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Metadata {
    /// The caller's address for the page, else its canonical one.
    pub url: Option<Url>,
    pub base: Base,
    pub title: Option<String>,
    /// The item of the view that shows the title as the page's headline.
    pub headline: Option<usize>,
    pub author: Option<String>,
    pub published: Option<String>,
    pub site: Option<String>,
    pub language: Option<String>,
    pub description: Option<String>,
    /// What the page declares itself to be, in lower case: JSON-LD and microdata types such as `newsarticle`, and
    /// `og:` or `generator:` followed by the first word of those `<meta>` values.
    pub declared_types: Vec<String>,
    /// The addresses of the RSS and Atom feeds that the page declares, resolved, in its order.
    pub feeds: Vec<String>,
}

/// The sources that the fields are read from.
struct Page<'p> {
    view: &'p View<'p>,
    declared: &'p Declared<'p>,
    data: LinkedData<'p>,
    /// Empty if the page's address is unknown.
    host: &'p str,
}

pub(crate) fn read(view: &View<'_>, url: Option<&Url>) -> Metadata {
    let declared = Declared::of(view.tree);
    let json = Json::read(&declared.scripts);
    let url = url.cloned().or_else(|| canonical(&declared));
    let base = Base::new(url.as_ref(), declared.base.as_deref());
    let host = url.as_ref().and_then(Url::host_str).unwrap_or("");
    let page = Page { view, declared: &declared, data: LinkedData::new(&json), host };

    let site = site(&page);
    let titles = Titles::of(&page, site.as_deref());
    let headline = headline::find(view, &titles);
    Metadata {
        title: headline.map(|index| view.line(index)).or_else(|| Some(titles.declared.first()?.text.clone())),
        headline,
        site,
        declared_types: declared_types(&page),
        feeds: declared.feeds.iter().filter_map(|href| base.resolve(href)).collect(),
        url,
        base,
        ..Metadata::default()
    }
}

/// The address that the page gives for itself, if it is a web address.
fn canonical(declared: &Declared<'_>) -> Option<Url> {
    let parse = |base: Option<&Url>, address: &str| {
        Url::options().base_url(base).parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
    };
    declared.canonical.as_deref().and_then(|href| parse(None, href)).or_else(|| {
        let shared = declared.meta(&["og:url"]).and_then(|address| parse(None, &address));
        let base = declared.base.as_deref().and_then(|href| parse(shared.as_ref(), href));
        declared.canonical.as_deref().and_then(|href| parse(base.as_ref().or(shared.as_ref()), href)).or(shared)
    })
}

fn site(page: &Page<'_>) -> Option<String> {
    let publisher = || page.data.of(Class::Work).find_map(|work| page.data.name(work.get("publisher")?));
    (page.declared.meta(&["og:site_name"]))
        .or_else(|| page.data.text(Class::Site, "name"))
        .or_else(publisher)
        .or_else(|| page.declared.meta(&["application-name"]))
}

fn declared_types(page: &Page<'_>) -> Vec<String> {
    let mut types = Vec::new();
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
    for item in page.view.items.iter().filter(|item| item.is(Marks::HAS_ROLE)) {
        if let Some(names) = page.view.tree.node(item.node).attribute("itemtype") {
            names.split_ascii_whitespace().map(local_name).for_each(&mut add);
        }
    }
    types
}
