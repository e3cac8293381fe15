//! What a crawler needs to know of a page.

use url::Url;

use crate::base::Error;
use crate::base::fingerprint::fingerprint;
use crate::lexicon::dates::{WEEKDAYS, month};
use crate::parse::{Node, Tag, bytes, parse};
use crate::types::Html;

/// Where a page leads, and what tells it from other pages. Menus that are folded away and `noscript` count too.
#[derive(Debug, Default)]
pub struct Signposts {
    /// Its links and frames in order, without those that it asks robots not to follow.
    pub links: Vec<Url>,
    /// The address that its canonical link gives.
    pub canonical: Option<Url>,
    /// The `llms.txt` that it is described by.
    pub described_by: Option<Url>,
    /// The same page as Markdown.
    pub markdown: Option<Url>,
    /// The `content` of each `<meta>` that speaks to all robots or to this one.
    pub robots: Vec<String>,
    /// A fingerprint of its text and its pictures' addresses.
    pub text: String,
    /// A fingerprint of its words, without numbers and the names of months and days.
    pub gist: String,
}

/// `url` is the page's address, and `robot` the crawler's name.
///
/// # Errors
/// If the page is too large or not HTML.
pub fn signposts(html: Html<'_>, url: &Url, robot: &str) -> Result<Signposts, Error> {
    let (source, _) = bytes::decode(html, html.encoding)?;
    let tree = parse(&source, false);
    tree.check_whole()?;
    let base = tree.apparatus_of(Tag::Base).find_map(|node| node.attribute("href"));
    let base = base.and_then(|href| url.join(&href).ok()).unwrap_or_else(|| url.clone());
    let (mut found, mut text, mut pictures) = (Signposts::default(), String::new(), String::new());
    // The node after the template that the walk is in.
    let mut resumes: Option<Option<Node<'_>>> = None;
    for node in tree.document().all_descendants() {
        resumes.take_if(|after| after.is_some_and(|after| after.id == node.id));
        if resumes.is_some() {
            continue;
        }
        let address = |name: &str| {
            let joined = base.join(&node.attribute(name)?).ok();
            joined.filter(|joined| tree.work.repeats.take(joined.as_str().len().saturating_sub(FREE_ADDRESS_BYTES)))
        };
        let rel = node.attribute("rel").unwrap_or_default();
        let has = |keyword: &str| rel.split_ascii_whitespace().any(|token| token.eq_ignore_ascii_case(keyword));
        match node.name() {
            "a" | "area" if !has("nofollow") => found.links.extend(address("href")),
            "img" => pictures.extend(node.attribute("src")),
            "frame" | "iframe" => found.links.extend(address("src")),
            "link" if has("next") || has("prev") => found.links.extend(address("href")),
            "link" if has("canonical") => found.canonical = found.canonical.or_else(|| address("href")),
            "link" if has("describedby") => found.described_by = address("href"),
            "link" if has("alternate") && node.attribute_is("type", "text/markdown") => {
                found.markdown = address("href")
            }
            "meta" if node.attribute_is("name", "robots") || node.attribute_is("name", robot) => {
                found.robots.extend(node.attribute("content").map(String::from));
            }
            "template" if !node.has_attribute("shadowrootmode") => {
                resumes = Some(std::iter::successors(Some(node), |up| up.parent()).find_map(Node::next_sibling));
            }
            _ => {}
        }
        if !node.parent().is_some_and(|parent| matches!(parent.tag(), Tag::Script | Tag::Style)) {
            node.as_text().unwrap_or("").split_whitespace().for_each(|word| text.extend([word, " "]));
        }
    }
    let words = text.split(|c: char| !c.is_alphabetic());
    let gist: String = words.filter(|word| month(word).is_none() && !WEEKDAYS.has(word)).collect();
    Ok(Signposts { text: fingerprint((text + &pictures).as_bytes()), gist: fingerprint(gist.as_bytes()), ..found })
}

/// A long `<base>` is repeated in every link, so longer addresses than this draw on the page's budget.
const FREE_ADDRESS_BYTES: usize = 256;
