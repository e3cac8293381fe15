//! Words that hint at a kind of page, in its address, its markup's names or what it declares.
//!
//! Each is on too few labelled sites for the model to learn its weight, so the words for one kind count as one.

use crate::base::words::hash;
use crate::types::Kind;

macro_rules! words {
    ($($word:literal)*) => { &[$(hash($word)),*] };
}

pub(super) type Hints = &'static [(Kind, &'static [u32])];

/// In the subdomain, the folders of the path, a script's name and the query.
pub(super) const IN_ADDRESS: Hints = &[
    (
        Kind::Forum,
        words!("forum" "forums" "foro" "bbs" "board" "boards" "community" "discuss" "discussion" "discussions" "thread"
            "threads" "topic" "viewtopic" "viewthread" "showthread" "showtopic" "tid" "question" "questions" "comments"),
    ),
    (
        Kind::Documentation,
        words!("doc" "docs" "documentation" "manual" "reference" "api" "developer" "developers" "handbook" "tutorial"
            "wiki" "latest" "stable"),
    ),
    (Kind::Product, words!("product" "products" "produkt" "produit" "producto" "dp" "item" "itm" "sku" "goods" "pd")),
    (
        Kind::Collection,
        words!("collections" "collection" "category" "categories" "catalog" "shop" "browse" "kategorie"),
    ),
    (Kind::Article, words!("blog" "blogs" "news" "article" "articles" "artikel" "story" "stories" "posts" "magazine")),
    (Kind::Service, words!("service" "services" "solutions" "pricing" "features" "platform" "consulting" "industries")),
];

/// In the names of elements.
pub(super) const IN_NAMES: Hints = &[
    (
        Kind::Forum,
        words!("forum" "forums" "thread" "topic" "discussion" "bbp" "bbpress" "wpforo" "postbit" "postbody" "postprofile"
            "answer" "answers" "poster" "signature" "reputation" "upvote" "votes"),
    ),
    (
        Kind::Documentation,
        words!("doc" "docs" "documentation" "admonition" "sphinxsidebar" "toctree" "apidoc" "markdown" "param" "params"
            "sig" "method"),
    ),
];

/// Types of structured data, and the starts of generators' names.
pub(super) const THREADS: [&str; 9] = [
    "discussionforumposting",
    "qapage",
    "socialmediaposting",
    "generator:discourse",
    "generator:discuz",
    "generator:vbulletin",
    "generator:nodebb",
    "generator:flarum",
    "generator:phpwind",
];
