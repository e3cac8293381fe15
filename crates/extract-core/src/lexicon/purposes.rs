//! What the names that authors give to elements say about them. Whole words only: `shadow` is no `ad`.

use super::Words;
use crate::parse::Tag;

/// What a part of the page is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// `article`, `main`, `.entry-content` and their like.
    Content,
    Navigation,
    Header,
    Footer,
    Sidebar,
    Comments,
    Related,
    Share,
    Promotion,
    Byline,
    Caption,
    Overlay,
    Reviews,
    Form,
    Post,
    Profile,
    Details,
    Offscreen,
}

impl Purpose {
    pub const ALL: [Self; 18] = {
        use Purpose::*;
        [
            Content, Navigation, Header, Footer, Sidebar, Comments, Related, Share, Promotion, Byline, Caption,
            Overlay, Reviews, Form, Post, Profile, Details, Offscreen,
        ]
    };

    /// The purposes that speak against being the main content.
    pub const CHROME: [Self; 8] = {
        use Purpose::*;
        [Navigation, Footer, Sidebar, Comments, Related, Share, Promotion, Overlay]
    };

    pub const fn bit(self) -> Purposes {
        Purposes::from_bits_retain(1 << self as u32)
    }

    fn of_tag(tag: Tag) -> Option<Self> {
        Some(match tag {
            Tag::Article | Tag::Main => Self::Content,
            Tag::Nav | Tag::Menu => Self::Navigation,
            Tag::Header => Self::Header,
            Tag::Footer => Self::Footer,
            Tag::Aside => Self::Sidebar,
            Tag::Figcaption => Self::Caption,
            Tag::Time | Tag::Address => Self::Byline,
            Tag::Form | Tag::Label | Tag::Fieldset => Self::Form,
            Tag::Dialog => Self::Overlay,
            _ => return None,
        })
    }
}

bitflags::bitflags! {
    /// Each [`Purpose::bit`].
    #[derive(Clone, Copy, Default)]
    pub(crate) struct Purposes: u32 {
        const _ = (1 << Purpose::ALL.len()) - 1;
    }
}

impl Purposes {
    pub fn has(self, purpose: Purpose) -> bool {
        self.contains(purpose.bit())
    }

    pub fn of_tag(tag: Tag) -> Self {
        Purpose::of_tag(tag).map_or(Self::empty(), Purpose::bit)
    }
}

#[rustfmt::skip]
const WORDS: [(Purpose, Words); 17] = [
    (Purpose::Navigation, words!("nav" "navbar" "navigation" "menu" "menus" "submenu" "megamenu" "breadcrumb"
        "breadcrumbs" "crumbs" "crumb" "pagination" "pager" "paging" "toc" "dropdown" "toolbar" "skip" "navi"
        "navbox" "pagenav" "docnav" "navheader" "navfooter")),
    (Purpose::Header, words!("header" "masthead" "topbar" "head")),
    (Purpose::Footer, words!("footer" "foot" "contentinfo" "copyright" "colophon" "printfooter" "catlinks" "legal" "disclaimer" "disclosure")),
    (Purpose::Sidebar, words!("sidebar" "aside" "side" "rail" "complementary" "widgets" "secondary" "sidenav")),
    (Purpose::Comments, words!("comment" "comments" "commentlist" "disqus" "respond" "replies" "kommentare"
        "kommentar" "commentaires" "comentarios" "twikoo" "waline" "valine" "artalk" "giscus" "gitalk" "utterances"
        "wpdiscuz" "pinglun")),
    (Purpose::Related, words!("related" "recommended" "recommend" "recommendations" "recommendation" "popular"
        "trending" "recent" "latest" "similar" "upsell" "upsells" "prev" "previous" "next" "outbrain" "taboola"
        "teaser" "teasers" "recirc" "recirculation" "relatedposts" "yarpp" "suggested" "hot" "also" "readmore")),
    (Purpose::Share, words!("share" "sharing" "shares" "social" "sharedaddy" "addtoany" "follow" "like" "likes"
        "reactions" "vote" "reward" "actions" "print" "shariff" "tags" "tag" "tagcloud")),
    (Purpose::Promotion, words!("ad" "ads" "advert" "advertisement" "advertising" "sponsor" "sponsored" "promo"
        "promotion" "newsletter" "subscribe" "subscription" "signup" "cta" "donate" "paywall" "optin" "mailchimp"
        "announcement")),
    (Purpose::Byline, words!("byline" "dateline" "meta" "metadata" "date" "time" "timestamp" "published" "posted"
        "updated" "postmeta" "pubdate" "author" "authors")),
    (Purpose::Caption, words!("caption" "credit" "credits" "figcaption" "gallery" "slideshow")),
    (Purpose::Overlay, words!("cookie" "cookies" "consent" "gdpr" "modal" "popup" "dialog" "overlay" "drawer"
        "offcanvas" "tooltip" "onetrust" "lightbox" "minicart" "toast" "alertdialog" "cmplz")),
    (Purpose::Reviews, words!("review" "reviews" "testimonial" "testimonials" "rating" "ratings" "yotpo" "jdgm")),
    (Purpose::Form, words!("form" "search" "login" "filter" "filters" "facet" "facets" "sort" "btn" "button")),
    (Purpose::Post, words!("message" "postbody" "reply" "answer" "cooked" "postcontent" "usertext" "commtext"
        "question")),
    (Purpose::Profile, words!("bio" "profile" "signature" "avatar" "user" "userinfo" "postprofile" "vcard" "member")),
    (Purpose::Details, words!("description" "specs" "specification" "specifications" "faq" "faqs" "accordion"
        "features")),
    (Purpose::Offscreen, words!("sr" "visually" "visuallyhidden" "screenreader" "reader" "offscreen" "hide" "mobile")),
];

/// Names for a body of text are two words, such as `entry-content`: either word alone is on every other wrapper.
const BODY_OWNERS: Words = words!("post" "entry" "article" "story" "blog" "markdown" "news" "rich");
const BODY_WORDS: Words = words!("content" "body" "text");

const SLOTS: usize = 1024;

/// From a word's hash to its purposes, by open addressing.
const TABLE: [(u32, Purposes); SLOTS] = {
    let mut table = [(0, Purposes::empty()); SLOTS];
    let mut entry = 0;
    while entry < WORDS.len() {
        let (purpose, words) = (WORDS[entry].0, WORDS[entry].1.hashes);
        let mut index = 0;
        while index < words.len() {
            let hash = words[index];
            let mut slot = hash as usize % SLOTS;
            while !table[slot].1.is_empty() {
                slot = (slot + 1) % SLOTS;
            }
            table[slot] = (hash, purpose.bit());
            index += 1;
        }
        entry += 1;
    }
    table
};

/// The purposes that a name's words give.
pub(crate) fn purposes(words: &[u32]) -> Purposes {
    static KNOWN: [(u32, Purposes); SLOTS] = TABLE;
    let (mut bits, mut previous) = (Purposes::empty(), 0);
    for &word in words {
        let mut slot = word as usize % SLOTS;
        while !KNOWN[slot].1.is_empty() && KNOWN[slot].0 != word {
            slot = (slot + 1) % SLOTS;
        }
        bits |= KNOWN[slot].1;
        if BODY_WORDS.hashes.contains(&word) && BODY_OWNERS.hashes.contains(&previous) {
            bits |= Purpose::Content.bit();
        }
        previous = word;
    }
    bits
}
