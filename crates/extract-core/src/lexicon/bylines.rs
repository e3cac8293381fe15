//! The words around an author's name, and what stands where a name or a title would.

use super::Words;

/// What introduces an author.
pub(crate) const BY: Words = words! {
    en: "by" "written by" "posted by" "published by" "words by" "story by" "text by" "article by" "post by"
        "authored by" "created by" "submitted by" "started by" "contributed by" "articles by" "all articles by"
        "view all posts by" "this post was written by" "this article was written by";
    de: "von" "geschrieben von"; fr: "par" "écrit par"; es pt: "por" "escrito por" "publicado por"; it: "scritto da";
    nl: "geschreven door"; no: "skrevet av"; da: "skrevet af"; id: "ditulis oleh"; ar: "بقلم";
};
/// "By" in languages where it starts much else. It counts only in an element that is known to be a byline.
pub(crate) const WEAK_BY: Words = words! { it: "di"; nl: "door"; sv no: "av"; da: "af"; id: "oleh" };
/// Where the author's part starts in a line such as "Posted on 1 May 2020 by Ann".
pub(crate) const INNER_BY: Words = words! { en: " by"; de: " von"; zh: "作者" };
/// These introduce an author only before a colon, or in an element of their own.
pub(crate) const AUTHOR: Words = words! {
    en: "author" "authors" "author(s)" "about the author" "contributors"; de es pt: "autor" "autorin" "autora";
    fr: "auteur"; it: "autore"; ru: "автор"; tr: "yazar"; id: "penulis"; hu: "szerző"; vi: "tác giả";
    zh: "作者" "本文作者" "文章作者" "撰文" "文" "执笔"; ja: "著者" "執筆"; ko: "글";
};
/// What stands between two names.
pub(crate) const AND: Words = words! { any: "," "&" "、"; en: "and"; de: "und"; fr: "et"; es: "y" };
/// What follows a name in a byline.
pub(crate) const AFTER_NAME: Words = words! {
    en: "on" "in" "at" "for" "published" "posted" "updated" "last" "reviewed" "medically" "edited" "follow" "share"
        "date" "is" "has" "was" "view" "read";
    de: "veröffentlicht" "aktualisiert"; fr: "publié"; es pt: "publicado"; it: "pubblicato";
};
/// The parts of a name that have no capital.
pub(crate) const PARTICLES: Words =
    words! { es fr it pt: "de" "del" "della" "la" "da" "das" "do" "dos" "di" "du"; de nl: "van" "von" "der" "den" };
/// The last word of a company's name.
pub(crate) const COMPANY: Words =
    words! { en: "inc" "ltd" "llc" "group" "company" "corporation" "association" "university"; de: "gmbh" "ag" };
/// Whole values that stand where a name would.
pub(crate) const NOBODY: Words = words! {
    en: "admin" "administrator" "webmaster" "author" "authors" "topic author" "unknown" "anonymous" "null" "undefined"
        "none" "user" "by" "name" "default" "guest" "about" "written" "posted" "community";
    zh: "佚名" "管理员";
};
/// The first words of a link that asks something of the reader, which sites set beside a byline.
pub(crate) const CALLS: Words = words! {
    en: "become" "join" "sign" "log" "login" "register" "subscribe" "subscription" "membership" "donate" "support us"
        "start" "get" "try" "download" "contact" "learn" "see all" "see more" "more from" "more by" "all posts";
    de: "anmelden" "abonnieren" "jetzt" "mitglied werden"; fr: "abonnez" "s'abonner" "devenez" "se connecter";
    es: "suscríbete" "hazte"; pt: "assine"; it: "abbonati"; zh: "登录" "注册" "订阅" "关注";
};
/// Titles that tools write when nobody has given one, without their spaces.
pub(crate) const UNTITLED: Words =
    words! { en: "home" "homepage" "untitled" "untitleddocument" "document"; zh: "首页" };

/// How a byline or a dateline starts.
#[allow(dead_code)]
pub(crate) const OPENINGS: Words = words! {
    en: "by " "written by" "story by" "author:" "posted " "published" "updated" "last updated" "last modified";
    de: "von "; fr: "par "; es pt: "por ";
    zh: "原标题" "作者" "来源" "發布" "发布" "发表于" "更新于" "记者" "编辑" "文/" "文｜";
};
/// How the time that a story takes to read ends.
#[allow(dead_code)]
pub(crate) const READING_TIME: Words = words! { en: "min read" "min. read" "minute read" };
/// How the credits after a story start.
#[allow(dead_code)]
pub(crate) const CREDITS: Words = words! {
    any: "©"; en: "reporting by" "additional reporting" "editing by" "edited by";
    zh: "责任编辑" "責任編輯" "编辑：" "原标题";
};
/// What follows the author's name in a note on them.
pub(crate) const BIO: Words = words! { en: " is " " writes " " covers " " ("; de: " ist "; fr: " est "; es: " es " };
