//! The `pagelens-verify` command.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use pagelens_verify::check::Mode;
use pagelens_verify::chromium::Chromium;
use pagelens_verify::jsdom::Jsdom;
use pagelens_verify::reference::{Reading, Selector};
use pagelens_verify::{budgets, check, conventions, html5lib, pages, round_trip, work};

/// Checks pagelens against an independent reference, character by character: the parse tree, and the page's literal
/// text, whole, under several selectors and with captions.
///
/// Exits with 0 if every page passes, 1 if one does not, and 2 if the check could not be run.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Pages, gzipped or not, and folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Compare this shell command with pagelens's ordinary page text. It gets a page on its standard input, and prints
    /// the text
    #[arg(long, value_name = "COMMAND", groups = ["mode", "either_text"])]
    against: Option<String>,
    /// List the words in which ordinary page text differs from Chromium's innerText. Set CHROMIUM to the browser's path
    #[arg(long, groups = ["mode", "either_text"], conflicts_with_all = ["selector", "exclude"])]
    chromium: bool,
    /// Compare the command, or Chromium, with literal text in place of ordinary text
    #[arg(long, requires = "either_text")]
    literal: bool,
    /// Check that named conventions account for all that differs between ordinary and literal text
    #[arg(long, group = "mode", conflicts_with = "selector")]
    conventions: bool,
    /// Use the jsdom reference. Run `npm ci` in crates/verify/jsdom first
    #[arg(long, group = "mode")]
    jsdom: bool,
    /// Check that pagelens's Markdown, read back by pulldown-cmark, has the same text and blocks
    #[arg(long, group = "mode", conflicts_with_all = ["selector", "exclude"])]
    round_trip: bool,
    /// Check truncation, cursors and chunks at budgets from 500 to 12000 characters, as pulldown-cmark reads them
    #[arg(long, group = "mode", conflicts_with_all = ["selector", "exclude"])]
    budgets: bool,
    /// Check that no page uses more than a quarter of any part of its work budget
    #[arg(long, group = "mode", conflicts_with_all = ["selector", "exclude"])]
    work: bool,
    /// Run the html5lib tests in the folder PATH
    #[arg(long, group = "mode", conflicts_with_all = ["selector", "exclude", "every"])]
    html5lib: bool,
    /// Read each page with this selector, in place of the standard ones
    #[arg(long, value_name = "CSS")]
    selector: Option<Selector>,
    /// Read each page without these elements, in place of the standard selectors
    #[arg(long, value_name = "CSS")]
    exclude: Option<Selector>,
    /// Check a fixed sample: every Nth page, in the order of their names
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("pagelens-verify: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: Arguments) -> Result<bool> {
    let out = &mut io::stdout();
    if arguments.html5lib {
        ensure!(
            arguments.paths.len() == 1,
            "--html5lib takes one folder, which holds tokenizer/ and tree-construction/"
        );
        return html5lib::run(&arguments.paths[0], html5lib::EXCEPTIONS, out);
    }
    let found: Vec<_> = pages::find(&arguments.paths)?.into_iter().step_by(arguments.every.get()).collect();
    ensure!(!found.is_empty(), "found no pages; a folder is searched for .html, .htm and .xhtml files, gzipped or not");
    let readings = &match (arguments.selector, arguments.exclude) {
        (None, None) => check::standard_readings(),
        (selector, exclude) => vec![Reading { selector, exclude, image_caption: None }],
    };
    let mode = if arguments.literal { Mode::Literal } else { Mode::Ordinary };
    if let Some(command) = &arguments.against {
        pages::run(&found, || Ok(|page: &[u8]| check::command(command, page, &readings[0], mode)), out)
    } else if arguments.chromium {
        pages::run(&found, || Chromium::start().map(|mut browser| move |page: &[u8]| browser.check(page, mode)), out)
    } else if arguments.conventions {
        pages::run(&found, || Ok(|page: &[u8]| conventions::check(page, &readings[0])), out)
    } else if arguments.round_trip {
        pages::run(&found, || Ok(|page: &[u8]| Ok(round_trip::check(page)?.into())), out)
    } else if arguments.budgets {
        pages::run(&found, || Ok(|page: &[u8]| Ok(budgets::judge(page))), out)
    } else if arguments.work {
        pages::run(&found, || Ok(work::judge), out)
    } else if arguments.jsdom {
        pages::run(&found, || Jsdom::start().map(|mut jsdom| move |page: &[u8]| jsdom.check(page, readings)), out)
    } else {
        pages::run(&found, || Ok(|page: &[u8]| Ok(check::core(page, readings).into())), out)
    }
}
