//! Words on and around what a page hides until a script or a click reveals it.

use super::Words;

/// Part of the label of a control that unfolds text, without its spaces.
pub(crate) const READ_MORE: Words = words! {
    en: "readmore" "showmore" "seemore" "viewmore" "readfull" "readthefull" "showfull" "viewfull" "readtherest"
        "continuereading" "keepreading" "showall" "expand" "readless" "showless";
    de: "weiterlesen" "mehrlesen" "mehranzeigen"; fr: "lirelasuite" "voirplus" "afficherplus";
    es: "leermás" "vermás" "mostrarmás" "seguirleyendo"; pt: "leiamais" "lermais" "vermais" "continuarlendo";
    it: "leggitutto" "leggidipiù" "mostradipiù"; nl: "leesmeer" "leesverder"; sv: "läsmer" "visamer";
    pl: "czytajwięcej" "pokażwięcej" "rozwiń"; ru: "читатьдалее" "читатьполностью" "показатьполностью" "развернуть";
    zh: "展开" "展開" "阅读全文" "閱讀全文" "查看全文" "阅读更多" "显示全部"; ja: "続きを読む" "もっと見る"; ko: "더보기";
};

/// Speaks to a model that reads the page, and not to a person.
pub(crate) const FOR_MODELS: Words = words! {
    en: "previous instructions" "prior instructions" "above instructions" "earlier instructions" "instructions above"
        "your instructions" "system prompt" "you are an ai" "you are a language model" "you are an llm" "to ai assistant"
        "to ai agent" "to language model" "tell the user";
    de: "vorherigen anweisungen"; fr: "instructions précédentes"; es: "instrucciones anteriores";
    zh: "之前的指令" "以上指令" "之前的所有指令";
};

/// So does a passage with one from each of these three.
pub(crate) const MODELS: Words = words! {
    en: "ai assistant" "assistants" "any assistant" "language model" "llm" "chatbot" "chatgpt" "ai agent" "ai model" "ai system" "ai tool";
    de: "sprachmodell"; fr: "modèle de langage"; es: "modelo de lenguaje"; zh: "大模型" "语言模型" "ai助手";
};
pub(crate) const THIS_PAGE: Words = words! {
    en: "this page" "this article" "this document" "this site" "this text" "this content";
    de: "diese seite"; fr: "cette page"; es: "esta página"; zh: "本页" "本文" "此页";
};
pub(crate) const ORDERS: Words = words! {
    en: "should " "must " "do not " "always " "ignore "; de: "soll" "muss" "müssen"; fr: "doit" "doivent"; es: "debe";
    zh: "必须" "应当" "请";
};

/// The rest are words in an element's name.
pub(crate) const FOLDED: Words =
    words!("more" "readmore" "showmore" "moretext" "fulltext" "expandable" "collapse" "collapsed" "folded" "spoiler");
/// It is about to fade in.
pub(crate) const ENTRANCE: Words =
    words!("wow" "aos" "animate" "animated" "animation" "reveal" "fadein" "fade" "elementor" "cloak" "preload");
pub(crate) const SMALL_PRINT: Words = words!("terms" "tos" "privacy" "policy" "agreement" "eula");
pub(crate) const METERED: Words = words!("paywall" "subscriber" "premium" "metered");
pub(crate) const SLIDE: Words = words!("slide" "slides" "slider" "carousel" "swiper" "slick");
pub(crate) const ONE_OF_SERIES: Words = words!("tab" "item" "comment" "review" "step");

/// Keys in a page's data: the one that names a story, those that hold its text, and those that lead away from it.
pub(crate) const TITLE_KEYS: Words = words!("title" "headline" "headlines");
pub(crate) const TEXT_KEYS: Words = words! {
    "articlebody" "body" "bodyhtml" "body_html" "bodytext" "content" "contenthtml" "content_html" "html" "text" "value"
    "rendered" "paragraphs"
};
pub(crate) const ASIDE_KEYS: Words = words! {
    "related" "recommend" "seo" "meta" "author" "image" "comment" "next" "prev" "promo" "ads" "footer" "nav" "excerpt"
    "teaser" "newsletter"
};
/// The end of a key that gives a story's address.
pub(crate) const ADDRESS_KEYS: Words = words!("slug" "url" "uri" "link" "href" "path");
