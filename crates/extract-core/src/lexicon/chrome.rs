//! What a site says around an author's text: pointers, labels, pleas and the words on its tools.

use super::Words;

/// How a pointer to another page starts. It needs a colon too, unless it is a [`CALL`].
pub(crate) const POINTERS: Words = words! {
    en: "click here to" "related" "read more" "read also" "also read" "read next" "see also" "more:" "recommended:"
        "don't miss" "don’t miss" "watch:" "read:" "more on this" "more stories" "you may also" "you might also"
        "up next";
    de: "lesen sie auch" "lies auch" "auch interessant" "mehr zum thema" "mehr dazu" "lesetipp";
    fr: "lire aussi" "à lire" "a lire" "voir aussi" "sur le même sujet";
    es: "lee también" "lea también" "lee más" "te puede interesar" "le puede interesar";
    pt: "leia também" "leia mais" "veja também"; it: "leggi anche"; nl: "lees ook";
    sv: "läs också" "läs mer"; da: "læs også"; no: "les også"; fi: "lue myös";
    pl: "czytaj też" "czytaj także" "czytaj również" "zobacz też" "zobacz także";
    ru: "читайте также"; uk: "читайте також"; id: "baca juga" "simak juga"; vi: "xem thêm"; ar: "اقرأ أيض";
    zh: "相关阅读" "相关文章" "相关新闻" "推荐阅读" "延伸阅读" "相關新聞" "相關文章" "延伸閱讀"; ja: "関連記事"; ko: "관련기사";
};
pub(crate) const CALL: Words = words! { en: "click here to" };

/// The label of a link to whatever comes next, and one that says that it is a page.
pub(crate) const NEXT: Words = words! {
    any: "»" "›" ">" "→"; en: "next" "older"; de: "weiter" "nächste"; fr: "suivant" "suivante" "page suivante";
    es: "siguiente" "página siguiente"; pt: "próxima" "seguinte"; it: "successiva" "avanti" "pagina successiva";
    nl: "volgende"; sv: "nästa"; pl: "następna"; ru: "далее" "следующая" "вперед" "вперёд";
    zh: "下一页" "下一頁" "下页" "下頁"; ja: "次へ" "次のページ"; ko: "다음";
};
pub(crate) const NEXT_PAGE: Words = words! {
    en: "next page" "go to next page"; de: "nächste seite"; fr: "page suivante"; es: "página siguiente";
    pt: "próxima página"; it: "pagina successiva"; nl: "volgende pagina"; sv: "nästa sida"; pl: "następna strona";
    ru: "следующая страница"; zh: "下一页" "下一頁" "下页" "下頁"; ja: "次のページ"; ko: "다음 페이지";
};

/// Whole labels that are left on their own when an advertisement or a row of buttons is gone.
pub(crate) const LABELS: Words = words! {
    en: "advertisement" "advertising" "skip advertisement" "share this" "share this article" "share this story"
        "share this post" "listen to this article" "was this page helpful" "was this article helpful" "was this helpful";
    de: "anzeige"; fr: "publicité"; es: "publicidad"; pt: "publicidade"; it: "pubblicità"; pl cs: "reklama";
    zh: "广告" "廣告" "分享到";
};
/// Parts that make any short text such a label.
pub(crate) const LABEL_PARTS: Words = words! {
    en: "continues below" "continues after" "continue reading below" "scroll to continue";
    zh: "上方蓝字" "扫码关注" "识别二维码";
};

pub(crate) const NEWSLETTER: Words = words! { en: "newsletter" "newsletters" };
/// Two words in a row.
pub(crate) const YOUR_INBOX: Words = words! { en: "your" "inbox" };
/// The first three invite a reader even at the start of a sentence that reads like the story's.
pub(crate) const SUBSCRIBE: Words = words! { en: "subscribe" "sign" "join" "get" "delivered"; de: "abonnieren" };
/// How a site speaks of itself and of what it sends.
pub(crate) const OURS: Words =
    words! { en: "our" "us" "my" "me" "we" "here" "inbox" "free"; de: "unser" "unseren" "uns" "jetzt" };
pub(crate) const FOLLOW: Words = words! { en: "follow" "join" };
pub(crate) const NETWORKS: Words =
    words!("twitter" "facebook" "instagram" "linkedin" "bluesky" "tiktok" "whatsapp" "telegram");
/// The whole alt text of an icon in a row of buttons for sharing.
pub(crate) const SHARE_ICONS: Words =
    words!("facebook" "twitter" "x" "instagram" "linkedin" "pinterest" "whatsapp" "email" "print" "share");

pub(crate) const COOKIES: Words = words! { en: "cookie" "cookies" };

/// The label of a button that copies code, without its spaces.
pub(crate) const COPY: Words =
    words! { en: "copy" "copied" "copied!" "copycode" "copytoclipboard"; zh: "复制" "复制代码" "已复制"; ja: "コピー" };
/// How themes start the words for screen readers in a heading's permalink, without their spaces.
pub(crate) const PERMALINK: Words =
    words! { en: "permalink" "permanentlink" "sectiontitled" "linktothis" "anchorlink" "directlinkto" };

/// For screen readers, without spaces: Expressive Code's name for a command's frame, and Medium's hint on a picture.
pub(crate) const FRAME_LABELS: Words = words! {
    "terminalwindow" "pressenterorclicktoviewimageinfullsize"
};
