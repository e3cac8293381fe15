//! What a page says about itself.

use url::Url;

use crate::content::View;
use crate::document::address::Base;
use crate::html::Tag;
use crate::text::collapse;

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
}

pub(crate) fn read(view: &View<'_>, url: Option<&Url>) -> Metadata {
    let elements = |tag: Tag| view.tree.elements().filter(move |element| element.tag() == tag);
    let canonical = elements(Tag::Link).find(|link| link.attribute_is("rel", "canonical"));
    let url = url.cloned().or_else(|| Url::parse(&canonical?.attribute("href")?).ok());
    let base = Base::new(url.as_ref(), elements(Tag::Base).find_map(|base| base.attribute("href")).as_deref());
    let headline = (0..view.len()).find(|&index| view.items[index].tag == Tag::H1 && view.size(index) > 0);
    let title = elements(Tag::Title).next().map(|title| collapse(&title.texts().collect::<String>()));
    Metadata { url, base, title: headline.map(|index| view.line(index)).or(title), headline, ..Metadata::default() }
}
