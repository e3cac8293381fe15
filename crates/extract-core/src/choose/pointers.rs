//! What sends an article's reader elsewhere: "Read more: …" in one line, or such a label over a run of links.

use super::{Choice, Reason};
use crate::segment::SegmentId;

/// The one opening that needs no colon.
const CALL: &str = "click here to";
/// How pointers start, in lower case.
#[rustfmt::skip]
const OPENINGS: [&str; 65] = [
    CALL, "related", "read more", "read also", "also read", "read next", "see also", "more:", "recommended:", "don't miss",
    "don’t miss", "watch:", "read:", "more on this", "more stories", "you may also", "you might also", "up next",
    "lesen sie auch", "lies auch", "auch interessant", "mehr zum thema", "mehr dazu", "lesetipp", "lire aussi", "à lire",
    "a lire", "voir aussi", "sur le même sujet", "lee también", "lea también", "lee más", "te puede interesar",
    "le puede interesar", "leia também", "leia mais", "veja também", "leggi anche", "lees ook", "läs också", "läs mer",
    "læs også", "les også", "lue myös", "czytaj też", "czytaj także", "czytaj również", "zobacz też", "zobacz także",
    "читайте также", "читайте також", "baca juga", "simak juga", "xem thêm", "اقرأ أيض", "相关阅读", "相关文章", "相关新闻",
    "推荐阅读", "延伸阅读", "相關新聞", "相關文章", "延伸閱讀", "関連記事", "관련기사",
];
/// How far into a pointer the colon after its opening words may be, in bytes.
const MAX_OPENING: usize = 28;
const MAX_LABEL_LEN: u32 = 24;
const MAX_POINTER_LEN: u32 = 260;

impl Choice<'_, '_, '_> {
    pub(super) fn drop_pointers(&mut self) {
        let layout = self.layout;
        let is_link =
            |index: SegmentId| layout.segments.get(index).is_some_and(|next| next.linked_len * 2 > next.weighted_len);
        // A sentence that cites its sources is the author's, even under such a label.
        let is_title = |index: SegmentId| {
            layout.segments.get(index).is_some_and(|next| next.linked_len * 10 > next.weighted_len * 9)
        };
        let mut under_label = false;
        for index in layout.ids() {
            let is_label = || {
                layout.segments[index].weighted_len <= MAX_LABEL_LEN
                    && (self.is_kept(index) || self.is_kept(index + 1))
                    && self.opening_of_pointer(index).is_some()
            };
            under_label = if is_title(index) { under_label } else { is_title(index + 1) && is_label() };
            if self.is_kept(index) && (under_label || (is_link(index) && self.is_pointer(index))) {
                self.reasons[index] = Reason::Intrusion;
            }
        }
    }

    fn is_pointer(&self, index: SegmentId) -> bool {
        let has_colon = |text: &str| text.find([':', '：', '|']).is_some_and(|colon| colon <= MAX_OPENING);
        self.layout.segments[index].weighted_len <= MAX_POINTER_LEN
            && self.opening_of_pointer(index).is_some_and(|text| text.starts_with(CALL) || has_colon(&text))
    }

    /// The segment's text in lower case, if it starts as a pointer does.
    fn opening_of_pointer(&self, index: SegmentId) -> Option<String> {
        let text = self.layout.text(index).to_lowercase();
        (!self.is_code(index) && OPENINGS.iter().any(|opening| text.starts_with(opening))).then_some(text)
    }
}
