//! Runs the core over pages for `train.py`, which never computes a feature itself.
//!
//! Each line of standard input is a job in JSON. Each answer is a line of JSON. For `features` there is one for each
//! model, followed by the bytes of the columns.

use std::collections::HashMap;
use std::error::Error;
use std::io::{BufRead, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use pagelens::Options;
use pagelens::binding::{Spelling, set_option};
use pagelens::internal::training::{Model, checksum, examples, features, rules, trial};
use serde_json::{Map, Value};

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Job {
    task: Task,
    page: PathBuf,
    models: Vec<PathBuf>,
    options: Map<String, Value>,
    /// The segments to leave out of the page, and of the rest, those whose columns are wanted.
    without: Vec<usize>,
    rows: Vec<usize>,
    /// The id of a rule to do without.
    off: String,
}

#[derive(Default, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Task {
    Examples,
    Features,
    Extract,
    Checksum,
    #[default]
    Rules,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut files: HashMap<PathBuf, Vec<u8>> = HashMap::new();
    for line in std::io::stdin().lock().lines() {
        let job: Job = serde_json::from_str(&line?)?;
        for path in &job.models {
            if !files.contains_key(path) {
                files.insert(path.clone(), std::fs::read(path)?);
            }
        }
        let models: Vec<_> = job.models.iter().map(|path| Model::read(&files[path])).collect();
        run(&job, &models, &mut out).map_err(|cause| format!("{}: {cause}", job.page.display()))?;
    }
    Ok(out.flush()?)
}

fn run(job: &Job, models: &[Model<'_>], out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    match job.task {
        Task::Examples => {
            let examples = examples(&read(&job.page)?)?.into_iter();
            let rows: Vec<_> = examples.map(|row| (row.text, row.is_headline, row.tokens)).collect();
            writeln!(out, "{}", serde_json::to_string(&rows)?)?;
        }
        Task::Features => {
            for found in features(&read(&job.page)?, models, &job.without)? {
                let width = found.columns.len().checked_div(found.segments).unwrap_or(1);
                let rows: Vec<_> = found.columns.chunks(width).collect();
                let wanted: Vec<u8> =
                    job.rows.iter().filter_map(|&row| rows.get(row).copied()).flatten().copied().collect();
                let head = (&found.page_tokens, &found.titles, width, rows.len(), wanted.len());
                writeln!(out, "{}", serde_json::to_string(&head)?)?;
                out.write_all(&wanted)?;
            }
        }
        Task::Extract => {
            let mut options = Options::default();
            for (name, value) in &job.options {
                set_option(&mut options, name, value, Spelling::Snake)?;
            }
            let model = models.first().copied().unwrap_or_else(Model::embedded);
            writeln!(out, "{}", serde_json::to_string(&trial(&read(&job.page)?, &options, &model, &job.off)?)?)?;
        }
        Task::Checksum => writeln!(out, "{}", checksum(models.first().ok_or("no model")?)?)?,
        Task::Rules => writeln!(out, "{}", serde_json::to_string(&rules())?)?,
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
