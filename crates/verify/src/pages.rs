//! Finds pages, and runs a check over them on all cores.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow};
use flate2::read::MultiGzDecoder;
use walkdir::WalkDir;

use crate::difference::Difference;

/// The reference recurses once for each level of a page. Stack that is not used costs nothing.
const STACK_BYTES: usize = 1 << 30;
/// How many pages are named for each known cause.
const EXAMPLES: usize = 3;

/// What a check says of one page.
#[derive(Debug)]
pub enum Verdict {
    /// Both sides agree.
    Identical,
    /// They differ, only for these known causes.
    Explained(Vec<String>),
    /// They differ.
    Different(Difference),
    /// A promise does not hold, for this reason.
    Broken(String),
}

impl From<Result<(), Difference>> for Verdict {
    fn from(result: Result<(), Difference>) -> Self {
        result.map_or_else(Self::Different, |()| Self::Identical)
    }
}

/// The given files, and the `.html`, `.htm` and `.xhtml` files (gzipped or not) under the given folders, by name.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut pages = Vec::new();
    for entry in paths.iter().flat_map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name()) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_html = [".html", ".htm", ".xhtml"].iter().any(|end| name.trim_end_matches(".gz").ends_with(end));
        if !entry.file_type().is_dir() && (is_html || entry.depth() == 0) {
            pages.push(entry.into_path());
        }
    }
    Ok(pages)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path)?;
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes);
    }
    let mut page = Vec::new();
    MultiGzDecoder::new(&bytes[..]).read_to_end(&mut page).context("cannot decompress it")?;
    Ok(page)
}

/// Checks every page, and writes a report. Each thread makes its own check with `start`. Returns whether all passed.
pub fn run<C>(pages: &[PathBuf], start: impl Fn() -> Result<C> + Sync, out: &mut impl Write) -> Result<bool>
where
    C: FnMut(&[u8]) -> Result<Verdict>,
{
    let queue = Mutex::new(pages.iter());
    let work = || {
        let mut check = start()?;
        let verdicts = std::iter::from_fn(|| queue.lock().ok()?.next()).map(|path| {
            let verdict = catch_unwind(AssertUnwindSafe(|| check(&read(path)?)));
            (path, verdict.unwrap_or_else(|_| Err(anyhow!("it caused a panic"))))
        });
        anyhow::Ok(verdicts.collect::<Vec<_>>())
    };
    let mut verdicts = Vec::new();
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let threads = (0..thread::available_parallelism()?.get().min(pages.len())).map(spawn);
        for thread in threads.collect::<Result<Vec<_>, _>>()? {
            verdicts.extend(thread.join().map_err(|_| anyhow!("a thread panicked"))??);
        }
        anyhow::Ok(())
    })?;
    verdicts.sort_by_key(|&(path, _)| path);
    report(verdicts, out)
}

fn report(verdicts: Vec<(&PathBuf, Result<Verdict>)>, out: &mut impl Write) -> Result<bool> {
    let (total, mut identical, mut explained) = (verdicts.len(), 0, 0);
    let mut by_cause: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (path, verdict) in verdicts {
        match verdict {
            Ok(Verdict::Identical) => identical += 1,
            Ok(Verdict::Explained(causes)) => {
                explained += 1;
                causes.into_iter().for_each(|cause| by_cause.entry(cause).or_default().push(path));
            }
            Ok(Verdict::Different(difference)) => writeln!(out, "{}: {difference}", path.display())?,
            Ok(Verdict::Broken(reason)) => writeln!(out, "{}: {reason}", path.display())?,
            Err(error) => writeln!(out, "{}: not checked: {error:#}", path.display())?,
        }
    }
    for (cause, paths) in by_cause {
        writeln!(out, "known cause, on {} of {total} pages: {cause}", paths.len())?;
        paths.iter().take(EXAMPLES).try_for_each(|path| writeln!(out, "  {}", path.display()))?;
    }
    let known = if explained > 0 { format!(", and {explained} differ only for known causes") } else { String::new() };
    writeln!(out, "{identical} of {total} pages identical{known}")?;
    Ok(total > 0 && identical + explained == total)
}
