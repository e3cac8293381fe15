//! Turns the scorer's opinion of each segment into a choice that a reader would make.
//!
//! A threshold gives each segment its first verdict. The [rules](table::RULES) then run a tier at a time. All the rules
//! of a tier see the same verdicts, and each names the segments whose verdict it would reverse. So the order of the
//! rules within a tier does not matter, and a later tier has the last word.

mod articles;
mod blogs;
mod comments;
mod confidence;
mod diagnosis;
mod doubts;
mod forms;
mod frame;
mod holes;
mod intrusions;
mod items;
mod lead;
mod manuals;
mod neighbours;
mod pointers;
mod products;
mod reason;
mod recipes;
mod sections;
mod short_posts;
mod speakers;
mod stand_ins;
mod structure;
mod table;
mod talk;
mod threads;
mod threshold;
mod twins;
mod walls;

use std::cell::OnceCell;

pub(crate) use diagnosis::Diagnosis;
pub use reason::Reason;
pub(crate) use table::{RULES, Rule};
pub(crate) use talk::{Talk, Turn};

use crate::base::ids::{IdVec, Span};
use crate::lexicon::Words;
use crate::lexicon::purposes::Purpose;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::score::blogs::Special;
use crate::score::scale::probability;
use crate::score::{Families, KINDS, Model, Scoring};
use crate::segment::{Group, Layout, Segment, SegmentId, Sums};
use crate::types::{Kind, Options};
use crate::view::{ItemId, Marks};

/// Shorter than this, a paragraph may be a credit or a label.
const MIN_PARAGRAPH_LEN: u32 = 60;

/// How far into a page the first link to its own site is.
const MAX_BEFORE_LOGO: usize = 5;

/// The segments that a rule would keep, or would drop.
type Proposal = Vec<SegmentId>;

/// What the rules know of a page, with the verdict on each segment.
pub(crate) struct Choice<'p> {
    pub layout: &'p Layout<'p, 'p>,
    metadata: &'p Metadata,
    options: &'p Options,
    pub kind: Kind,
    /// How far each kind that the model knows is ahead of the rest.
    leads: [u8; KINDS],
    families: Families,
    special: Option<Special>,
    /// Out of 255.
    pub probabilities: IdVec<SegmentId, u8>,
    /// The rule that last reversed the verdict, or else the score.
    pub verdicts: IdVec<SegmentId, &'static Rule>,
    /// The length that is kept.
    pub kept: Sums,
    /// A bit for each of the [`RULES`] that reversed a verdict.
    pub applied: u64,
    /// What one rule finds and a later step needs.
    posts: OnceCell<threads::Posts>,
    short_post: OnceCell<Option<short_posts::ShortPost>>,
    speakers: OnceCell<Proposal>,
    controls: OnceCell<Vec<Span<ItemId>>>,
}

impl<'p> Choice<'p> {
    /// The layout must have a segment. `given` is a kind that the caller knows the page to be, and `off` has a bit for
    /// each rule to do without.
    pub fn of(
        layout: &'p Layout<'p, 'p>,
        metadata: &'p Metadata,
        options: &'p Options,
        model: &Model<'_>,
        given: Option<Kind>,
        off: u64,
    ) -> Self {
        let Scoring { families, kind, leads, special, scores, .. } = Scoring::of(layout, metadata, model, given);
        let mut choice = Self {
            layout,
            metadata,
            options,
            kind,
            leads,
            families,
            special,
            probabilities: scores.iter().map(|&score| probability(score)).collect(),
            verdicts: IdVec::default(),
            kept: Sums::of(std::iter::empty()),
            applied: 0,
            posts: OnceCell::new(),
            short_post: OnceCell::new(),
            speakers: OnceCell::new(),
            controls: OnceCell::new(),
        };
        let least = threshold::of(&choice);
        choice.verdicts = choice.probabilities.iter().map(|&own| &table::SCORE[usize::from(own >= least)]).collect();
        choice.kept = choice.measure();
        choice.resolve(off);
        choice
    }

    /// The only place where a verdict changes.
    fn resolve(&mut self, off: u64) {
        let mut reversals = Vec::new();
        for (place, rule) in RULES.iter().enumerate() {
            if off >> place & 1 == 0 && rule.applies_to(self.kind) {
                for segment in (rule.propose)(self) {
                    if self.is_kept(segment) != rule.reason.is_kept() {
                        reversals.push((segment, rule));
                        self.applied |= 1 << place;
                    }
                }
            }
            if !reversals.is_empty() && RULES.get(place + 1).is_none_or(|next| next.tier != rule.tier) {
                reversals.drain(..).for_each(|(segment, rule)| self.verdicts[segment] = rule);
                self.kept = self.measure();
            }
        }
    }

    fn measure(&self) -> Sums {
        Sums::of(self.layout.ids().map(|index| i64::from(self.len(index)) * i64::from(self.is_kept(index))))
    }

    pub fn is_kept(&self, segment: SegmentId) -> bool {
        self.verdicts[segment].reason.is_kept()
    }

    /// Whether it is dropped by its score, and no rule has found a reason to drop it.
    fn is_doubted(&self, segment: SegmentId) -> bool {
        self.verdicts[segment].reason == Reason::Boilerplate
    }

    fn all_kept(&self) -> impl DoubleEndedIterator<Item = SegmentId> {
        self.layout.ids().filter(|&index| self.is_kept(index))
    }

    fn kept_where(&self, test: impl Fn(SegmentId) -> bool) -> Proposal {
        self.all_kept().filter(|&index| test(index)).collect()
    }

    fn doubted_where(&self, test: impl Fn(SegmentId) -> bool) -> Proposal {
        self.layout.ids().filter(|&index| self.is_doubted(index) && test(index)).collect()
    }

    fn segment(&self, segment: SegmentId) -> &'p Segment {
        &self.layout.segments[segment]
    }

    fn len(&self, segment: SegmentId) -> u32 {
        self.segment(segment).weighted_len
    }

    fn tag(&self, segment: SegmentId) -> Tag {
        self.layout.tag(self.segment(segment))
    }

    /// The innermost group around a segment.
    fn group(&self, segment: SegmentId) -> &'p Group {
        &self.layout.groups[self.segment(segment).group]
    }

    /// The nearest group around a segment that is one of many.
    fn card(&self, segment: SegmentId) -> Option<&'p Group> {
        self.families.repeated[segment].map(|card| &self.layout.groups[card])
    }

    fn words(&self, segment: SegmentId) -> &'p [u32] {
        &self.layout.words[self.segment(segment).words()]
    }

    /// Whether one of the segment's leading words is among these.
    fn says(&self, segment: SegmentId, words: &Words) -> bool {
        self.words(segment).iter().any(|&word| words.has_hash(word))
    }

    /// Whether most of it is the text of links.
    fn is_link(&self, segment: SegmentId) -> bool {
        self.segment(segment).linked_len * 2 > self.len(segment)
    }

    fn is_code(&self, segment: SegmentId) -> bool {
        self.layout.view.items[self.segment(segment).block].is(Marks::CODE_BLOCK)
    }

    /// Whether it is in a part of the site with one of these purposes, which is smaller than the group.
    fn is_apart(&self, segment: SegmentId, purposes: &[Purpose], from: &Group) -> bool {
        self.layout.scope_of(segment).is_within_any(purposes, self.layout.scopes[from.inner].share)
    }

    /// Whether its last link leads to another site than the page's own, or else than its first link does.
    fn leads_off_site(&self, segment: SegmentId) -> bool {
        let host = |segment: &Segment| {
            let url = url::Url::parse(&self.layout.view.node(segment.link?).attribute("href")?).ok()?;
            url.host_str().map(str::to_owned)
        };
        let own = (self.metadata.url.as_ref().and_then(|url| url.host_str().map(str::to_owned)))
            .or_else(|| host(self.layout.segments.iter().take(MAX_BEFORE_LOGO).find(|first| first.links > 0)?));
        let is_on = |host: &str, site: &str| {
            host.strip_suffix(site.trim_start_matches("www.")).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
        };
        host(self.segment(segment)).is_some_and(|host| own.is_none_or(|own| !is_on(&host, &own) && !is_on(&own, &host)))
    }
}
