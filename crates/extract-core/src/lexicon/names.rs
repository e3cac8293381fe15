//! Words in the names of elements and in addresses, beside those that give a [purpose](super::purposes).

use super::Words;
use crate::types::Kind;

pub(crate) const HEADLINE: Words = words!("title" "headline");
/// Parts of classes: of what may be a headline, of a site's name, of text for screen readers, and of a breadcrumb trail.
pub(crate) const TITLE_PARTS: Words = words!("tit" "headline" "heading" "subject" "h1");
pub(crate) const TITLE_ID_PARTS: Words = words!("tit" "subject");
pub(crate) const LOGO: Words = words!("logo" "site-title" "site-name" "sitename" "blog-name" "site_title");
pub(crate) const UNSEEN: Words = words!("sr-only" "visually-hidden" "visuallyhidden" "screen-reader");
pub(crate) const TRAIL: Words = words!("crumb");
/// Part of the class of what stands in a byline and is nobody's name.
pub(crate) const NOT_NAME: Words = words!("_categor" "-categor" "-cta" "_cta");
/// A note, a quotation, a poem or an equation within a text.
pub(crate) const INSET: Words = words! {
    "admonition" "callout" "alert" "note" "tip" "hint" "warning" "caution" "danger" "toggle" "quote" "math" "equation"
    "epigraph" "poem" "verse" "stanza"
};
/// What an author adds under a text.
pub(crate) const END_NOTES: Words =
    words!("correction" "corrections" "update" "notes" "footnotes" "endnotes" "references" "bibliography");
pub(crate) const STANDFIRST: Words = words!("subtitle" "subhead" "subheadline" "standfirst" "dek" "deck");
pub(crate) const CONTENTS: Words = words!("toc" "toctree");
/// In a class, an id, or microdata's `recipeIngredient` and `recipeInstructions`.
pub(crate) const RECIPE_PART: Words =
    words! { en: "ingredient" "ingredients" "instructions" "directions"; de: "zutaten" };
/// What follows their number in the heading of comments.
pub(crate) const COUNTED_COMMENTS: Words = words! {
    en: "comment" "comments" "responses"; de: "kommentar" "kommentare"; fr: "commentaire" "commentaires";
    es: "comentario" "comentarios"; it: "commenti"; nl: "reacties";
};
/// What stands among comments and is none.
pub(crate) const NOT_COMMENT: Words = words!("respond" "submit" "extras" "pingback" "trackback");
pub(crate) const QUOTE: Words = words!("quote" "quotecontent" "quotemain" "quotetext");
pub(crate) const QUOTE_LABEL: Words = words!("quoteheader" "quotetitle" "quotetop");
pub(crate) const SIGNATURE: Words = words!("signature" "sig" "sign");
/// The element that holds a speaker's name.
pub(crate) const SPEAKER: Words = words!("username" "bigusername" "name" "nickname" "author" "creator" "poster");
/// As [`SPEAKER`], where the element is known to be in a comment.
pub(crate) const COMMENTER: Words = words!("fn" "user" "nick" "commenter");
/// An element that holds something else about them, or the name of something else.
pub(crate) const ABOUT_SPEAKER: Words = words! {
    "avatar" "rank" "status" "stats" "statistics" "location" "date" "time" "reactions" "likes" "quote" "edited"
    "class" "file" "product"
};

/// Part of the address of an author's page.
pub(crate) const AUTHOR_PATHS: Words = words! { en: "/author/" "/authors/" "/contributor"; de es pt: "/autor/" };
/// Part of the address of a member's page.
pub(crate) const MEMBER_PATHS: Words = words! {
    "/u/" "/user/" "/users/" "/member" "/profile/" "/people/" "user?id=" "space-uid" "member.php" "profile.php"
    "action=profile" "showuser="
};
/// Part of an address among those that is the reader's own account.
pub(crate) const ACCOUNT_PATHS: Words = words! {
    "register" "login" "logout" "signin" "sign-in" "sign_in" "signup" "sign-up" "sign_up" "membership" "subscri"
};
/// As [`MEMBER_PATHS`], for a link that is known to be in a post.
pub(crate) const PROFILE_PATHS: Words = words!("/u/" "user" "/member" "profile" "uid" "/people/" "/author/");

/// What stands before a page's number, or that of its first entry, in an address.
pub(crate) const PAGE_NUMBERS: Words = words! {
    en: "page" "paged" "pg" "pn" "pageno" "pagenum" "start" "offset"; de: "seite"; es pt it nl: "pagina"; pl: "strona";
};

/// Words that hint at a kind of page. Each is on too few labelled sites for the model to learn its weight, so the words
/// for one kind count as one.
pub(crate) type Hints = [(Kind, Words)];

/// In the subdomain, the folders of the path, a script's name and the query.
#[rustfmt::skip]
pub(crate) const KINDS_IN_ADDRESS: &Hints = &[
    (Kind::Forum, words!("forum" "forums" "foro" "bbs" "board" "boards" "community" "discuss" "discussion" "discussions"
        "thread" "threads" "topic" "viewtopic" "viewthread" "showthread" "showtopic" "tid" "question" "questions"
        "comments")),
    (Kind::Documentation, words!("doc" "docs" "documentation" "manual" "reference" "api" "developer" "developers"
        "handbook" "tutorial" "wiki" "latest" "stable")),
    (Kind::Product, words!("product" "products" "produkt" "produit" "producto" "dp" "item" "itm" "sku" "goods" "pd")),
    (Kind::Collection, words!("collections" "collection" "category" "categories" "catalog" "shop" "browse" "kategorie")),
    (Kind::Article, words!("blog" "blogs" "news" "article" "articles" "artikel" "story" "stories" "posts" "magazine")),
    (Kind::Service, words!("service" "services" "solutions" "pricing" "features" "platform" "consulting" "industries")),
];
#[rustfmt::skip]
pub(crate) const KINDS_IN_NAMES: &Hints = &[
    (Kind::Forum, words!("forum" "forums" "thread" "topic" "discussion" "bbp" "bbpress" "wpforo" "postbit" "postbody"
        "postprofile" "answer" "answers" "poster" "signature" "reputation" "upvote" "votes")),
    (Kind::Documentation, words!("doc" "docs" "documentation" "admonition" "sphinxsidebar" "toctree" "apidoc" "markdown"
        "param" "params" "sig" "method")),
];

/// In the class of an icon that says yes, and of one that says no.
pub(crate) const TICK_ICONS: Words = words!("check" "checkmark" "tick" "yes");
pub(crate) const CROSS_ICONS: Words = words!("times" "xmark" "cross" "close" "unchecked");
/// The kinds of callout, as classes name them.
pub(crate) const CALLOUT_KINDS: Words =
    words!("warning" "danger" "caution" "important" "tip" "note" "info" "attention" "hint");
/// Part of the address or title of a frame that shows something, and of one that advertises, counts or asks.
pub(crate) const PLAYERS: Words = words!("embed" "player" "video" "youtube" "vimeo");
pub(crate) const NOT_EMBEDS: Words = words! {
    "doubleclick" "googletag" "googlesyndication" "advert" "ad content" "/ads/" "captcha" "/plugins/like" "share"
    "comment" "consent" "tracking" "analytics" "newsletter" "subscribe" "button" "chat"
};

/// The name of a picture's file that only holds its place.
pub(crate) const PLACEHOLDERS: Words = words! {
    "blank" "spacer" "pixel" "1x1" "transparent" "placeholder" "loading" "lazy" "clear"
};

/// What stands in a class where the language of some code would.
pub(crate) const NOT_LANGUAGES: Words = words! {
    "generic" "box" "block" "content" "none" "plain" "plaintext" "text" "txt" "default" "nohighlight" "undefined"
    "fallback" "auto" "en" "zh" "code" "notranslate" "highlight" "hljs" "wrap" "wrapper" "container" "line"
    "nogutter" "chroma"
};

/// How the `generator` of a manual starts. Too few labelled pages have each for the model to learn it.
pub(crate) const MANUAL_GENERATORS: Words = words! {
    "antora" "bookdown" "docbook" "docfx" "docusaurus" "docutils" "doxygen" "exdoc" "javadoc" "makeinfo" "mkdocs"
    "pdoc" "publican" "rustdoc" "sphinx" "starlight" "texi2" "zensical"
};

/// The ids and names of the elements that frameworks draw into.
pub(crate) const MOUNTS: Words = words! {
    "root" "app" "__next" "__nuxt" "___gatsby" "q-app" "app-root" "react-root" "svelte"
};
