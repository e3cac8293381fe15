//! An explanation as one HTML file, with no script and nothing to fetch.

use std::fmt::{self, Display, Write};

use super::{Explanation, Segment};
use crate::choose::RULES;

const STYLE: &str = include_str!("report.css");
const LEGEND: &str = "<p>Green text is kept, and grey text is dropped. A row gives the model's score out of 100, the element, \
    the text, and what decided: <code>score</code>, a rule, a site rule's selector, or what hides it. A dropped part starts with a \
    selector for it.</p>";
/// A run of dropped segments longer than this, such as a menu, starts folded.
const MAX_UNFOLDED: usize = 6;

impl Explanation {
    /// A self-contained page that shows what was kept and dropped. The page's own text is only ever text in it.
    pub fn to_html(&self) -> String {
        Report(self).to_string()
    }
}

struct Report<'a>(&'a Explanation);

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Explanation { url, title, kind, selector, segments, warnings } = self.0;
        let title = Escaped(title.as_deref().unwrap_or("Untitled page"));
        let kept = || segments.iter().filter(|segment| segment.kept);
        writeln!(f, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(
            f,
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        )?;
        writeln!(f, "<meta name=\"viewport\" content=\"width=device-width\">")?;
        writeln!(f, "<title>pagelens: {title}</title>\n<style>\n{STYLE}</style>\n<header>\n<h1>{title}</h1>")?;
        writeln!(f, "<p>{}</p>", Escaped(url.as_deref().unwrap_or("")))?;
        writeln!(
            f,
            "<dl><dt>Kind<dd>{kind}<dt>Selector<dd><code>{}</code>",
            Escaped(selector.as_deref().unwrap_or("none"))
        )?;
        writeln!(
            f,
            "<dt>Kept<dd>{} of {} segments, {} of {} characters</dl>",
            kept().count(),
            segments.len(),
            chars(kept()),
            chars(segments)
        )?;
        for warning in warnings {
            writeln!(f, "<p role=\"note\"><code>{}</code> {}</p>", warning.code, Escaped(&warning.message))?;
        }
        writeln!(f, "<details><summary>Legend</summary>{LEGEND}<ul>")?;
        for rule in RULES.iter().filter(|rule| segments.iter().any(|segment| segment.rule == rule.id)) {
            let verb = if rule.reason.is_kept() { "keeps" } else { "drops" };
            writeln!(f, "<li><code>{}</code> {verb}: {}", rule.id, Escaped(rule.about))?;
        }
        writeln!(f, "</ul></details>")?;

        let runs = || segments.chunk_by(|a, b| a.kept == b.kept).enumerate();
        writeln!(f, "<nav aria-label=\"The page from top to bottom\">")?;
        for (number, run) in runs() {
            let (class, size) = (class(&run[0]), chars(run));
            writeln!(
                f,
                "<a href=\"#run-{number}\" class=\"{class}\" style=\"flex-grow:{size}\" title=\"{size} characters {class}\"></a>"
            )?;
        }
        writeln!(f, "</nav>\n</header>\n<main>")?;
        for (number, run) in runs() {
            let is_folded = !run[0].kept && run.len() > MAX_UNFOLDED;
            writeln!(f, "<section id=\"run-{number}\" class=\"{}\">", class(&run[0]))?;
            if is_folded {
                let start: String =
                    run.iter().flat_map(|segment| segment.text.chars().chain(" · ".chars())).take(160).collect();
                writeln!(
                    f,
                    "<details><summary>{} segments dropped <span>{}</span></summary>",
                    run.len(),
                    Escaped(&start)
                )?;
            }
            run.iter().try_for_each(|segment| row(segment, f))?;
            writeln!(f, "{}</section>", if is_folded { "</details>" } else { "" })?;
        }
        writeln!(f, "</main>\n</html>")
    }
}

fn row(segment: &Segment, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (score, tag, text) = (segment.score, Escaped(&segment.tag), Escaped(&segment.text));
    let rule = Escaped(&segment.rule);
    if let Some(selector) = &segment.selector {
        writeln!(f, "<small><code>{}</code></small>", Escaped(selector))?;
    }
    writeln!(
        f,
        "<div data-tag=\"{tag}\"><b style=\"--score:{score}%\">{score}</b><code>{tag}</code><p dir=\"auto\">{text}</p><i>{rule}</i></div>"
    )
}

fn class(segment: &Segment) -> &'static str {
    if segment.kept { "kept" } else { "dropped" }
}

fn chars<'a>(segments: impl IntoIterator<Item = &'a Segment>) -> usize {
    segments.into_iter().map(|segment| segment.text.chars().count()).sum()
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            _ => f.write_char(c),
        })
    }
}
