//! The site's name, and the other ways in which it may be written in a title.

use super::Page;
use super::linked_data::Class;
use super::words::key;
use crate::parse::Tag;
use crate::view::{ItemId, View};

/// The logo is among a page's first links.
const MAX_LINKS_BEFORE_LOGO: usize = 6;
/// No site's name is longer.
const MAX_NAME_SIZE: u32 = 60;
/// A shorter name may be part of any word.
const MIN_DISTINCT_BYTES: usize = 4;
/// What a title may add to a name and still mean the site, as in "Acme Blog" or "Acme Official Site".
const MAX_ADDED_BYTES: usize = 14;

pub(super) struct Site {
    /// As declared.
    pub name: Option<String>,
    /// Of the declared names, the logo's text and the host.
    keys: Vec<String>,
}

impl Site {
    pub fn of(page: &Page<'_>, host: &str) -> Self {
        let publisher = page.data.of(Class::Work).find_map(|work| page.data.name(work.get("publisher")?));
        let declared = [
            page.declared.meta(&["og:site_name"]),
            page.data.text(Class::Site, "name"),
            publisher,
            page.declared.meta(&["application-name"]),
        ];
        let host = host.trim_start_matches("www.");
        let domain = host
            .rsplit('.')
            .skip(1)
            .find(|label| !matches!(*label, "co" | "com" | "org" | "ac" | "gov" | "edu" | "net"));
        let logo = logo_text(page.view);
        let names = declared.iter().chain([&logo]).flatten().map(String::as_str).chain([host]).chain(domain);
        let keys = names.map(key).filter(|key| !key.is_empty()).collect();
        Self { name: declared.into_iter().flatten().find(|name| !name.contains("://")), keys }
    }

    pub fn is(&self, key: &str) -> bool {
        self.keys.iter().any(|site| site == key)
    }

    /// Whether the key is a name of the site with a word more or less.
    pub fn resembles(&self, key: &str) -> bool {
        let extends = |long: &str, short: &str| {
            short.len() >= MIN_DISTINCT_BYTES && long.len() <= short.len() + MAX_ADDED_BYTES && long.contains(short)
        };
        self.is(key) || self.keys.iter().any(|site| extends(key, site) || (site.starts_with(key) && extends(site, key)))
    }
}

fn logo_text(view: &View<'_>) -> Option<String> {
    let mut links = view.ids().filter(|&index| view.items[index].tag == Tag::A).take(MAX_LINKS_BEFORE_LOGO);
    let logo = links.find(|&link| (1..=MAX_NAME_SIZE).contains(&view.size(link)) && leads_home(view, link))?;
    Some(view.line(logo))
}

pub(super) fn leads_home(view: &View<'_>, link: ItemId) -> bool {
    view.node(link).attribute("href").is_some_and(|href| {
        let path = href.split_once("//").map_or(&*href, |(_, rest)| rest.find('/').map_or("/", |at| &rest[at..]));
        matches!(path, "/" | "/index.html" | "/index.php")
    })
}
