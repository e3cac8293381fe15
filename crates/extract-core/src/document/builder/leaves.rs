//! Elements that are written whole: images, formulas, rules and code blocks.

use super::Builder;
use crate::base::text;
use crate::document::image::Image;
use crate::document::line::{Gap, Look};
use crate::document::{BlockKind, RunKind, Style, callout, code, embed};
use crate::parse::Tag;
use crate::types::{Format, Images};
use crate::view::{Convention, Formula, ItemId};

impl Builder<'_, '_> {
    pub(super) fn image(&mut self, index: ItemId) {
        let element = self.view.node(index);
        let read = || {
            if self.view.follows(Convention::IMAGES) {
                Image::read(element, self.base())
            } else {
                Image::literal(element, self.base())
            }
        };
        match (self.options.images, self.options.format) {
            (Images::Link, Format::Markdown | Format::Html) => {
                if let Some(Image { address, alt }) = read() {
                    let Some(address) = self.address(address).or_else(|| (!alt.is_empty()).then(Default::default))
                    else {
                        return;
                    };
                    if self.line.is_empty() {
                        self.start = element.id;
                    }
                    let look = Look { style: self.look.style - Style::CODE, link: self.look.link.clone() };
                    self.line.piece(&alt, RunKind::Image(address), &look);
                }
            }
            (Images::Caption, _) => {
                if let Some(image) = read().filter(|image| !image.alt.is_empty()) {
                    let caption = self.options.image_caption.replacen("{}", &image.alt, 1);
                    let space = if caption.starts_with(text::is_cjk) { Gap::None } else { Gap::Space };
                    self.line.ask(space);
                    self.text(index, &caption, true);
                    self.line.ask(space);
                }
            }
            _ => {}
        }
    }

    pub(super) fn embed(&mut self, index: ItemId) {
        let element = self.view.node(index);
        if self.writes_links()
            && self.look.link.is_none()
            && !self.line.is_heading
            && let Some((address, name)) = embed::read(element, self.base())
            && let Some(address) = self.address(address)
        {
            if self.line.is_empty() {
                self.start = element.id;
            }
            self.line.piece(&name, RunKind::Embed(address), &Look { style: self.look.style - Style::CODE, link: None });
        }
    }

    /// Opens the quotation that a note or warning is written as.
    pub(super) fn callout(&mut self, index: ItemId) {
        let Some(callout) = callout::read(self.view, index) else { return };
        let mut around = self.view.ancestors(index).take(2);
        if around.any(|outer| Some(outer) == self.callout.map(|(open, _)| open))
            || !self.view.follows(Convention::CALLOUTS)
        {
            return;
        }
        if self.view.items[index].tag != Tag::Blockquote {
            self.nesting.open_quote();
        }
        self.callout = Some((index, callout.title));
        if let Some(kind) = callout.kind {
            self.begin(index);
            self.line.piece(&kind, RunKind::Text, &Look { style: Style::STRONG, link: None });
            self.block_break();
        }
    }

    pub(super) fn formula(&mut self, index: ItemId, formula: &Formula) {
        if formula.display && !self.single_line {
            self.pieces += 1;
            self.push(BlockKind::Math(formula.tex.clone()), self.view.items[index].node);
        } else {
            self.line.part_formulas(self.look.style);
            self.piece(index, &formula.tex, RunKind::Math);
        }
    }

    pub(super) fn rule(&mut self, index: ItemId) {
        let follows_content = self.blocks.last().is_some_and(|last| !matches!(last.kind, BlockKind::Rule));
        if self.options.format != Format::Text
            && follows_content
            && !self.single_line
            && self.nesting.container().is_none()
        {
            self.push(BlockKind::Rule, self.view.items[index].node);
        }
    }

    pub(super) fn code_block(&mut self, index: ItemId) {
        let (code, is_diff) = code::read(self.view, index);
        if code.is_empty() {
            return;
        }
        self.pieces += 1;
        if self.single_line {
            let look = Look { style: self.look.style | Style::CODE, link: self.look.link.clone() };
            for line in code.lines() {
                self.line.text(line, &look);
                self.line.ask(if self.may_split_text() { Gap::LineFeed } else { Gap::Space });
            }
        } else {
            let language = self
                .languages
                .of(self.view.node(index))
                .or_else(|| is_diff.then(|| "diff".to_owned()))
                .filter(|_| self.options.format != Format::Text);
            self.push(BlockKind::Code { language, code }, self.view.items[index].node);
        }
    }
}
