//! Words that are left on their own when an advertisement or a row of buttons is gone.

use std::sync::LazyLock;

use super::{Choice, Reason};
use crate::base::words::split_text;
use crate::parse::Tag;

/// Whole labels, and parts that make any short text one, in lower case.
#[rustfmt::skip]
const LABELS: [&str; 19] = [
    "advertisement", "skip advertisement", "anzeige", "publicité", "publicidad", "publicidade", "pubblicità",
    "reklama", "广告", "廣告", "share this", "share this article", "share this story", "share this post",
    "分享到", "listen to this article", "was this page helpful", "was this article helpful", "was this helpful",
];
const LABEL_PARTS: [&str; 7] = [
    "continues below",
    "continues after",
    "continue reading below",
    "scroll to continue",
    "上方蓝字",
    "扫码关注",
    "识别二维码",
];
const MAX_LABEL_LEN: u32 = 45;

/// The hash of each one's last word, which spares most segments the making of their text.
static LAST_WORDS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let last_word = |label: &&str| {
        let mut words = Vec::new();
        split_text(label, &mut words, usize::MAX);
        words.pop()
    };
    LABELS.iter().chain(&LABEL_PARTS).filter_map(last_word).collect()
});

impl Choice<'_, '_, '_> {
    pub(super) fn drop_labels(&mut self) {
        let layout = self.layout;
        for (index, segment) in layout.segments.entries() {
            let is_label = || {
                let text = layout.text(index).to_lowercase();
                LABELS.contains(&text.trim_matches(|c: char| !c.is_alphabetic()))
                    || LABEL_PARTS.iter().any(|part| text.contains(part))
            };
            let may_be_label = self.is_kept(index)
                && segment.weighted_len <= MAX_LABEL_LEN
                && matches!(self.tag(index), Tag::P | Tag::Div | Tag::Aside | Tag::Section)
                && layout.words[segment.words()].iter().any(|word| LAST_WORDS.contains(word));
            if may_be_label && layout.len() > 1 && is_label() {
                self.reasons[index] = Reason::Intrusion;
            }
        }
    }
}
