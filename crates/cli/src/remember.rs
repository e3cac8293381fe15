//! `--remember`.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use pagelens::Options;
use pagelens::binding::given_url;
use url::Url;

use crate::failure::{Stop, tell};
use crate::flags::OptionFlags;
use crate::output::atomic::Replacement;

/// Stores the call's selectors for each site that they have worked on.
pub struct Memory {
    path: PathBuf,
    flags: OptionFlags,
    hosts: HashSet<String>,
}

impl Memory {
    /// Makes the file if it is missing, so that `--rules` can name a new one.
    pub fn new(flags: &OptionFlags) -> Result<Self, Stop> {
        if flags.given("selector").or(flags.given("exclude")).is_none() {
            return Err(Stop::WrongCall("`--remember` needs a `--selector` or an `--exclude` to store".to_owned()));
        }
        let homeless = || Stop::WrongCall("there is no configuration folder; name a file with `--rules`".to_owned());
        let path = flags.rules_file().path.ok_or_else(homeless)?;
        let create = || {
            path.parent().map(fs::create_dir_all).transpose()?;
            File::options().create(true).append(true).open(&path)?;
            // So that all names for the file share one lock.
            path.canonicalize()
        };
        let path = create().map_err(|cause| Stop::writing(path.display(), &cause))?;
        Ok(Self { path, flags: flags.clone(), hosts: HashSet::new() })
    }

    /// `url` is the page's own address, which comes before `--url`.
    pub fn store(&mut self, url: Option<&str>) -> Result<(), Stop> {
        let host = |url: &str| Some(Url::parse(url).ok()?.host_str()?.to_owned());
        if !self.hosts.insert(url.and_then(host).unwrap_or_default()) {
            return Ok(());
        }
        let unwritable = |cause: io::Error| Stop::writing(self.path.display(), &cause);
        // Held from reading the rules to replacing them, so that two runs at once lose neither's rule.
        let lock = File::create(self.path.with_extension("lock")).map_err(unwritable)?;
        lock.lock().map_err(unwritable)?;
        let options = url.into_iter().fold(self.flags.resolve()?, Options::url);
        let rules = pagelens::remember(&options)?;
        let replace = || {
            let mut draft = Replacement::of(&self.path)?;
            draft.file.write_all(rules.as_bytes())?;
            draft.commit()
        };
        replace().map_err(unwritable)?;
        tell(format_args!(
            "remembered for {} in {}",
            given_url(&options).and_then(host).unwrap_or_default(),
            self.path.display()
        ));
        Ok(())
    }
}
