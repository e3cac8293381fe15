//! Detects the language of the content, where the `language` feature has brought a detector.

use crate::base::Error;
use crate::document::Block;
use crate::types::{Include, Options};

/// Refuses `include=language` in a build that cannot honour it.
pub(crate) fn check_detector(options: &Options) -> Result<(), Error> {
    if cfg!(feature = "language") || !options.include.contains(&Include::Language) {
        return Ok(());
    }
    Err(Error::invalid_option(
        "this build has no language detector; take language out of `include`, or use the Node or Python package, or \
         build the Rust crate with its language feature",
    ))
}

#[cfg(not(feature = "language"))]
pub(super) fn detect(_: &[Block]) -> Option<String> {
    None
}

/// A BCP 47 tag, unless the prose is too short or too mixed to tell.
#[cfg(feature = "language")]
pub(super) fn detect(blocks: &[Block]) -> Option<String> {
    use crate::document::{BlockKind, Inline, RunKind, Style};

    /// More text would not change the answer.
    const SAMPLE_BYTES: usize = 16 << 10;
    /// The detector's ISO 639-3 codes, each followed by the tag for its language.
    const TAGS: &str = "afr af aka ak amh am ara ar aze az bel be ben bn bul bg cat ca ces cs cmn zh cym cy dan da \
        deu de ell el eng en epo eo est et fin fi fra fr guj gu heb he hin hi hrv hr hun hu hye hy ind id ita it \
        jav jv jpn ja kan kn kat ka khm km kor ko lat la lav lv lit lt mal ml mar mr mkd mk mya my nep ne nld nl \
        nob nb ori or pan pa pes fa pol pl por pt ron ro rus ru sin si slk sk slv sl sna sn spa es srp sr swe sv \
        tam ta tel te tgl tl tha th tuk tk tur tr ukr uk urd ur uzb uz vie vi yid yi zul zu";

    let mut sample = String::new();
    let mut add = |inline: &Inline| {
        for (range, run) in inline.spans() {
            let is_prose = run.kind == RunKind::Text && !run.style.intersects(Style::CODE);
            let text = if is_prose { &inline.text[range] } else { " " };
            sample.push_str(&text[..text.floor_char_boundary(SAMPLE_BYTES.saturating_sub(sample.len()))]);
        }
        sample.extend((sample.len() < SAMPLE_BYTES).then_some(' '));
    };
    for block in blocks {
        match &block.kind {
            BlockKind::Paragraph(inline) | BlockKind::Heading(_, inline) => add(inline),
            BlockKind::Table(table) => table.header.iter().chain(&table.rows).flatten().for_each(&mut add),
            _ => {}
        }
    }
    // The detector goes by the script with the most characters, and one Chinese character says as much as a few letters.
    let wide = sample.chars().filter(|&c| crate::base::text::is_cjk(c) || ('가'..='힣').contains(&c)).count();
    if 3 * wide > sample.bytes().filter(u8::is_ascii_alphabetic).count() {
        sample.retain(|c| !c.is_ascii_alphabetic());
    }
    let code = whatlang::detect(&sample).filter(whatlang::Info::is_reliable)?.lang().code();
    Some(TAGS.split(' ').skip_while(|known| *known != code).nth(1).unwrap_or(code).to_owned())
}
