//! Every rule that may overrule a score. `docs/rules.md` gives what each one earns.

use super::Reason::{self, *};
use super::{
    Choice, Proposal, articles, blogs, comments, doubts, forms, frame, holes, intrusions, items, lead, manuals,
    neighbours, pointers, products, recipes, sections, short_posts, speakers, structure, threads, twins,
};
use crate::types::Kind::{self, *};

pub(crate) struct Rule {
    /// Stable, since `explain` reports it.
    pub id: &'static str,
    pub tier: Tier,
    /// Empty for every kind.
    pub kinds: &'static [Kind],
    /// This also says whether it keeps or drops.
    pub reason: Reason,
    /// What it keeps or drops.
    pub about: &'static str,
    pub(super) propose: fn(&Choice<'_>) -> Proposal,
}

impl Rule {
    pub(super) fn applies_to(&self, kind: Kind) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    /// Where the text ends.
    Bounds,
    /// Its paragraphs, then what stands between them, then its lists and tables.
    Text,
    Holes,
    Blocks,
    /// What a kind of page needs.
    Needs,
    /// What the site has set among all that.
    Noise,
    /// Parts that go with what is left, then its headings.
    Parts,
    Headings,
    /// Pages to which the scores do not apply.
    Page,
    /// What the options ask for.
    Caller,
}

macro_rules! rules {
    ($($tier:ident { $($id:literal [$($kind:ident)*] $reason:ident $propose:expr, $about:literal;)* })*) => {
        [$($(Rule {
            id: $id,
            tier: Tier::$tier,
            kinds: &[$($kind),*],
            reason: $reason,
            about: $about,
            propose: $propose,
        },)*)*]
    };
}

/// The first verdicts: to drop, and to keep.
pub(super) static SCORE: [Rule; 2] = rules! {
    Bounds {
        "score" [] Boilerplate |_| Vec::new(), "The model's score alone";
        "score" [] Content |_| Vec::new(), "The model's score alone";
    }
};

pub(crate) static RULES: &[Rule] = &rules! {
    Bounds {
        "page.fragment" [] Content frame::fragment, "All of a piece of HTML that has no menu, header or footer";
        "post.short" [Article Forum Listing] RestOfText short_posts::text, "A post of a few lines that its markup or its comments set off";
        "post.after" [Article] OtherStory short_posts::after, "What follows such a post";
        "story.next" [Article] OtherStory neighbours::next_story, "A story that an endless page appends";
        "story.teaser" [Article] OtherStory neighbours::teasers, "Cards that lead to other stories";
        "page.after" [] Boilerplate frame::after_footer, "Small print after the site's footer";
        "comments.unwanted" [Article] UnwantedComment comments::unwanted, "Readers' comments";
    }
    Text {
        "text.tail" [Article Documentation] RestOfText sections::tail, "Short sections that end the text";
        "text.closing" [] RestOfBlock holes::closing_blocks, "A table, listing or note that ends the text";
        "text.edge" [Article Documentation] RestOfText holes::edges, "What opens and closes the text, in its own container";
        "text.note" [Article] RestOfText sections::notes, "Corrections, notes and references under the text";
    }
    Holes {
        "text.hole" [] FillsHole holes::holes, "Prose, code, tables and notes between kept paragraphs";
    }
    Blocks {
        "block.whole" [] RestOfBlock structure::rest_of_blocks, "The rest of a list or table that is largely kept";
        "block.stray" [] RestOfDroppedBlock structure::strays, "A few short items of a list or table that is not";
        "block.source" [] RestOfBlock structure::sources, "The source of a quotation, and the file name above a listing";
        "card.part" [] RestOfBlock structure::card_parts, "A part of each card, if it is kept in half of them";
    }
    Needs {
        "text.doubt" [] RestOfText doubts::cheap_passages, "A doubtful passage that is small beside the content";
        "thread.reply" [Forum] NeededByKind threads::replies, "Comments under the posts";
        "thread.post" [Forum] NeededByKind threads::posts, "Every post, whole";
        "product.name" [Product] NeededByKind products::name, "The name";
        "product.specification" [Product] NeededByKind products::specification, "The table of specifications";
        "manual.whole" [Documentation] NeededByKind manuals::whole, "Signatures, labels and notes within the text";
    }
    Noise {
        "story.before" [Article] BeforeHeadline articles::before_headline, "What stands before the headline";
        "manual.before" [Documentation] BeforeHeadline manuals::banner, "A line or two above the manual's container";
        "thread.signature" [Forum] Signature threads::signatures, "The signature under a post";
        "page.last" [Article] Boilerplate frame::last_line, "The last cell of a page that is laid out as a table";
        "product.others" [Product] InBox products::others, "Cards of other products, with their prices";
        "story.aside" [Article] InBox neighbours::asides, "An `aside` or `nav` after the story's `article` or `main`";
        "noise.consent" [] Intrusion intrusions::consent_notices, "A notice about cookies";
        "noise.label" [] Intrusion intrusions::labels, "A lone label, such as \"Advertisement\"";
        "noise.menu" [] InBox intrusions::menus, "A menu, however large";
        "noise.box" [Article] InBox intrusions::boxes, "A small box that is named as a share bar, a promotion or the like";
        "noise.pointer" [Article] Intrusion pointers::pointers, "\"Read more:\" and its links";
        "noise.plea" [Article] Intrusion intrusions::pleas, "A plea to subscribe or follow";
        "noise.sign_up" [Article] Intrusion intrusions::sign_up_boxes, "A small box that asks for an e-mail address";
        "noise.twin" [Article Product Collection Listing Service] Twin twins::twins,
            "A second copy for another size of screen, or in a carousel";
    }
    Parts {
        "product.price" [Product Article Collection Listing Service] NeededByKind products::price,
            "The price that a buyer pays";
        "thread.speaker" [Forum] NeededByKind speakers::speakers, "Who wrote each post";
        "thread.quoted" [Forum] HeadsContent threads::kept_labels, "The \"X said:\" of a quotation that is kept";
        "thread.quote" [Forum] HeadsNothing threads::lone_labels, "The \"X said:\" of a quotation that is dropped";
        "text.section" [] RestOfText sections::siblings, "A section among kept sections, whatever its subject";
        "story.facts" [] Standfirst lead::facts, "Key points and facts between the headline and the text";
        "story.time" [Article Listing Service] NeededByKind articles::entry_times, "The time of each entry of a live blog";
        "picture.caption" [] RestOfBlock items::captions, "The caption of each picture that is written";
        "comments.wanted" [] Comment comments::wanted, "Readers' comments and their authors, with `comments`";
        "recipe.parts" [] NeededByKind recipes::parts, "A recipe's ingredients and steps";
        "manual.contents" [] NeededByKind manuals::contents, "A chapter's list of its pages";
        "text.index" [] NeededByKind sections::index, "The list of pages that a short text introduces";
        "note.referred" [] Footnote structure::notes, "The footnotes that kept text refers to";
    }
    Headings {
        "thread.turn" [Forum] NeededByKind threads::silent_turns, "The likeliest line of a speaker who is left with none";
        "heading.leads" [] HeadsContent structure::leading_headings, "The heading of a kept section";
        "heading.empty" [] HeadsNothing structure::empty_headings, "A heading over nothing that is kept";
        "heading.label" [Article] HeadsNothing structure::last_label, "A last label over links that are dropped";
        "story.standfirst" [Article Documentation Service Collection] Standfirst lead::standfirst, "The introduction under the headline";
    }
    Page {
        "blog.entry" [Links Archive Guestbook Feed Listing] NeededByKind blogs::entries, "Every entry";
        "blog.frame" [Links Archive Guestbook Feed Listing] InBox blogs::frame, "Menus, forms and comments around the entries";
        "page.scant" [] LastResort doubts::scant, "All the prose, where almost none of it would be kept";
        "page.bare" [] Boilerplate frame::bare, "All of a page that shows little but a footer";
    }
    Caller {
        "controls.form" [] NeededByKind forms::forms, "The forms that a page is for, with `controls`";
        "title.headline" [] Headline articles::headline, "The headline";
        "title.repeat" [] RepeatsHeadline articles::repeats, "A second copy of the headline";
        "title.off" [] NotBody articles::not_body, "The headline, byline, dateline and credits, without `title`";
    }
};

#[cfg(test)]
mod tests {
    use super::RULES;

    #[test]
    fn rules_have_their_own_ids_and_bits_and_stand_in_the_order_of_their_tiers() {
        let ids: std::collections::HashSet<_> = RULES.iter().map(|rule| rule.id).collect();
        assert!(ids.len() == RULES.len() && RULES.len() <= u64::BITS as usize);
        assert!(RULES.is_sorted_by_key(|rule| rule.tier));
    }
}
