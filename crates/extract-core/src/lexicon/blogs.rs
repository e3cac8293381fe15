//! What blogs call their special pages.

use super::Words;
use crate::types::Kind;

pub(crate) struct Names {
    pub kind: Kind,
    /// Whole words of the title, or the last part of the address.
    pub words: Words,
    /// The whole address, and too common in a title to count there.
    pub slugs: Words,
    /// Found within the title.
    pub phrases: Words,
    pub classes: Words,
}

pub(crate) const NAMES: [Names; 4] = [
    Names {
        kind: Kind::Guestbook,
        words: words! {
            en: "guestbook" "guest-book" "messageboard" "message-board" "message" "messages"; zh: "liuyan" "liuyanban";
        },
        slugs: words!("comment" "comments" "guest" "gbook"),
        phrases: words! {
            en: "guestbook" "guest book" "message board" "leave a message"; de: "gästebuch"; fr: "livre d'or";
            zh: "留言"; ja: "掲示板";
        },
        classes: words!("guestbook" "messageboard"),
    },
    Names {
        kind: Kind::Links,
        words: words! {
            en: "links" "link" "friends" "friend" "blogroll" "flink" "friendlinks" "friend-links" "neighbors" "neighbours";
        },
        slugs: words!("youlian" "pengyou"),
        phrases: words! { zh: "友链" "友鏈" "友情链接" "友情連結" "链接" "朋友" "友人" "邻居" "伙伴"; ja: "リンク" },
        classes: words!("flink" "friends" "friend" "blogroll" "xoxo" "linkcat"),
    },
    Names {
        kind: Kind::Archive,
        words: words! { en: "archive" "archives" "timeline" "all-posts" },
        slugs: words!("guidang"),
        phrases: words! {
            en: "all posts"; zh: "归档" "歸檔" "存档" "时间轴" "时间线" "时光轴" "所有文章" "全部文章"; ja: "アーカイブ";
        },
        classes: words!("archives" "archive"),
    },
    Names {
        kind: Kind::Feed,
        words: words! {
            en: "memos" "moments" "notes" "microblog" "micro" "status" "statuses" "talk" "talks" "essay" "whisper"
                "whispers" "murmurs" "thoughts" "stream" "says" "shorts" "asides";
            zh: "shuoshuo" "bb" "bbtalk";
        },
        slugs: words!("essays" "brevity" "artitalk" "microposts"),
        phrases: words! {
            zh: "说说" "說說" "碎碎念" "碎语" "瞬间" "动态" "微语" "即刻" "哔哔" "闲言" "随想" "朋友圈" "时光机" "唠叨";
            ja: "つぶやき";
        },
        classes: words!("shuoshuo" "memos" "memo" "moments" "bber" "artitalk" "microblog"),
    },
];

/// Words of a title that say nothing of the page.
pub(crate) const FILLERS: Words = words! { en: "my" "our" "the" "and" "&" "short" "random" "quick" "daily" };
/// A folder whose pages are posts.
pub(crate) const POST_FOLDERS: Words = words!("post" "posts" "p" "article" "articles" "archives");
/// A folder of posts that may also be a whole blog, with its other pages.
pub(crate) const BLOG_FOLDERS: Words = words!("blog" "weblog");
/// A folder whose pages list the posts that are filed under something.
pub(crate) const TOPIC_FOLDERS: Words = words!("tag" "tags" "category" "categories");
/// How the page about a blog's owner is named.
pub(crate) const ABOUT: Words = words! {
    en: "about" "contact"; de: "über" "ueber" "kontakt"; fr: "à propos" "a-propos"; zh: "关于" "關於" "联系"; ja: "自己紹介";
};

/// The `generator` of a static blog, or of one that is nothing else.
pub(crate) const ENGINES: Words =
    words!("hexo" "hugo" "astro" "jekyll" "typecho" "halo" "eleventy" "zola" "pelican" "gridea" "vitepress" "valaxy");
