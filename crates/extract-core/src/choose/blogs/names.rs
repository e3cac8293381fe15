//! What blogs call their special pages, in titles, addresses and class names.

use crate::base::words::hash;
use crate::metadata::Metadata;
use crate::segment::Layout;
use crate::types::Kind;

/// A longer title is that of an article about the thing, such as "How I built my guestbook".
const MAX_TITLE_WORDS: usize = 3;
const MAX_TITLE_CHARS: usize = 24;
const MAX_CJK_TITLE_CHARS: usize = 8;
/// Room around a Chinese name for words such as "my" and "little", but not for a subject.
const MAX_CJK_AROUND: usize = 4;
/// A class name only speaks for the page if its element holds this much of it, out of 255.
const MIN_SHARE: u8 = 50;

struct Names {
    kind: Kind,
    /// Whole words of the title, or the last part of the address.
    words: &'static [&'static str],
    /// Found within the title.
    phrases: &'static [&'static str],
    classes: &'static [u32],
}

const NAMES: [Names; 4] = [
    Names {
        kind: Kind::Guestbook,
        words: &[
            "guestbook",
            "guest-book",
            "messageboard",
            "message-board",
            "message",
            "messages",
            "liuyan",
            "liuyanban",
        ],
        phrases: &[
            "guest book",
            "visitors' book",
            "message board",
            "leave a message",
            "gästebuch",
            "livre d'or",
            "留言",
            "掲示板",
        ],
        classes: &[hash("guestbook"), hash("messageboard")],
    },
    Names {
        kind: Kind::Links,
        words: &[
            "links",
            "link",
            "friends",
            "friend",
            "blogroll",
            "flink",
            "friendlinks",
            "friend-links",
            "neighbors",
            "neighbours",
        ],
        phrases: &["友链", "友鏈", "友情链接", "友情連結", "链接", "朋友", "友人", "邻居", "伙伴", "リンク"],
        classes: &[hash("flink"), hash("friends"), hash("friend"), hash("blogroll"), hash("xoxo"), hash("linkcat")],
    },
    Names {
        kind: Kind::Archive,
        words: &["archive", "archives", "timeline", "all-posts"],
        phrases: &[
            "all posts",
            "归档",
            "歸檔",
            "存档",
            "时间轴",
            "时间线",
            "时光轴",
            "所有文章",
            "全部文章",
            "アーカイブ",
        ],
        classes: &[hash("archives"), hash("archive")],
    },
    Names {
        kind: Kind::Feed,
        words: &[
            "shuoshuo",
            "memos",
            "moments",
            "notes",
            "microblog",
            "micro",
            "status",
            "statuses",
            "talk",
            "talks",
            "essay",
            "whisper",
            "whispers",
            "murmurs",
            "thoughts",
            "stream",
            "bb",
            "bbtalk",
            "says",
            "shorts",
            "asides",
        ],
        phrases: &[
            "说说",
            "說說",
            "碎碎念",
            "碎语",
            "瞬间",
            "动态",
            "微语",
            "即刻",
            "哔哔",
            "闲言",
            "随想",
            "朋友圈",
            "时光机",
            "唠叨",
            "つぶやき",
        ],
        classes: &[
            hash("shuoshuo"),
            hash("memos"),
            hash("memo"),
            hash("moments"),
            hash("bber"),
            hash("artitalk"),
            hash("microblog"),
        ],
    },
];

/// The kinds that the page is named for. A name is a hint: the page must have the kind's shape too.
pub(super) fn named_kinds(layout: &Layout<'_, '_>, metadata: &Metadata) -> Vec<Kind> {
    let is_short = |title: &&str| {
        let limit = if title.contains(crate::base::text::is_cjk) { MAX_CJK_TITLE_CHARS } else { MAX_TITLE_CHARS };
        title.chars().count() <= limit && title.split(' ').count() <= MAX_TITLE_WORDS
    };
    let title = metadata.title.as_deref().filter(is_short).unwrap_or("").to_lowercase();
    let is_page =
        |part: &&str| !part.is_empty() && !part.starts_with("index.") && *part != "page" && part.parse::<u8>().is_err();
    let path = metadata.url.as_ref().and_then(|url| url.path().rsplit('/').find(is_page)).unwrap_or("");
    let path = path.trim_end_matches(".html").to_ascii_lowercase();
    // A long title is a post's, and its theme's `archive` class is on the list beside it.
    let may_be_special = !title.is_empty() || metadata.title.is_none();
    let large =
        || layout.scopes.iter().filter(|scope| scope.share >= MIN_SHARE).flat_map(|scope| &layout.names[scope.names()]);
    let is_named = |names: &&Names| {
        title.split(' ').chain([&*path]).any(|word| names.words.contains(&word))
            || (!title.is_empty() && names.phrases.iter().any(|phrase| is_mostly(&title, phrase)))
            || (may_be_special && large().any(|name| names.classes.contains(name)))
    };
    NAMES.iter().filter(is_named).map(|names| names.kind).collect()
}

fn is_mostly(title: &str, phrase: &str) -> bool {
    title.contains(phrase)
        && (!phrase.contains(crate::base::text::is_cjk)
            || title.chars().count() <= phrase.chars().count() + MAX_CJK_AROUND)
}
