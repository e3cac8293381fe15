//! Runs the core over pages for `train.py`, which never computes a feature itself.
//!
//! Each line of standard input is a job in JSON. Each answer is a line of JSON, followed for `features` by the bytes
//! of the columns.

use std::collections::HashMap;
use std::error::Error;
use std::io::{BufRead, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use pagelens::Options;
use pagelens::binding::{Spelling, set_option};
use pagelens::internal::training::{Model, examples, extract_with, features};
use serde_json::{Map, Value, json};

#[derive(serde::Deserialize)]
struct Job {
    task: Task,
    page: PathBuf,
    model: Option<PathBuf>,
    #[serde(default)]
    options: Map<String, Value>,
    #[serde(default)]
    without: Vec<usize>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Task {
    Examples,
    Features,
    Extract,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut models: HashMap<PathBuf, Vec<u8>> = HashMap::new();
    for line in std::io::stdin().lock().lines() {
        let job: Job = serde_json::from_str(&line?)?;
        if let Some(path) = job.model.as_ref().filter(|path| !models.contains_key(*path)) {
            models.insert(path.clone(), std::fs::read(path)?);
        }
        let model = job.model.as_ref().map_or_else(Model::embedded, |path| Model::read(&models[path]));
        run(&job, &model, &mut out).map_err(|cause| format!("{}: {cause}", job.page.display()))?;
    }
    Ok(out.flush()?)
}

fn run(job: &Job, model: &Model<'_>, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let html = read(&job.page)?;
    match job.task {
        Task::Examples => {
            let rows: Vec<_> =
                examples(&html)?.into_iter().map(|row| (row.text, row.is_headline, row.names, row.words)).collect();
            writeln!(out, "{}", serde_json::to_string(&rows)?)?;
        }
        Task::Features => {
            let found = features(&html, model, &job.without)?;
            writeln!(
                out,
                "{}",
                json!({"tokens": found.page_tokens, "titles": found.titles, "names": found.names, "bytes": found.columns.len()})
            )?;
            out.write_all(&found.columns)?;
        }
        Task::Extract => {
            let mut options = Options::default();
            for (name, value) in &job.options {
                set_option(&mut options, name, value, Spelling::Snake)?;
            }
            writeln!(out, "{}", serde_json::to_string(&extract_with(&html, &options, model)?)?)?;
        }
    }
    Ok(())
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let bytes = std::fs::read(path)?;
    if path.extension().is_none_or(|extension| extension != "gz") {
        return Ok(bytes);
    }
    let mut page = Vec::new();
    flate2::read::GzDecoder::new(bytes.as_slice()).read_to_end(&mut page)?;
    Ok(page)
}
