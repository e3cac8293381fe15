//! The file that holds the rules, and `--remember`.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pagelens::Options;
use pagelens::internal::{check_options, given_url};
use url::Url;

use crate::failure::{Failure, Stop, tell};
use crate::flags::OptionFlags;
use crate::http::body::decode_document;
use crate::output::atomic;

/// Completes the help for `--rules`.
pub const WHERE: &str = " [default: $PAGELENS_RULES, else pagelens/rules.json in your configuration folder]";

pub struct RulesFile {
    /// `None` if the system has no configuration folder.
    path: Option<PathBuf>,
    is_named: bool,
}

impl RulesFile {
    pub fn new(named: Option<&Path>) -> Self {
        let from_environment = || std::env::var_os("PAGELENS_RULES").filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || Some(dirs::config_dir()?.join("pagelens").join("rules.json"));
        Self { path: named.map(Path::to_owned).or_else(from_environment).or_else(usual), is_named: named.is_some() }
    }

    /// Adds the file's rules to options that are otherwise known to be right. Only a named file must exist.
    pub fn apply(&self, options: Options) -> Result<Options, Stop> {
        let Some(path) = &self.path else { return Ok(options) };
        let options = match fs::read(path) {
            Ok(bytes) => options.rules(decode_document(&bytes, None)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && !self.is_named => return Ok(options),
            Err(cause) => return Err(Stop::WrongCall(format!("cannot read the rules in {}: {cause}", path.display()))),
        };
        let wrong = |error| Stop::WrongCall(format!("{}: {}", path.display(), Failure::from(error).message));
        check_options(&options).map_err(wrong)?;
        Ok(options)
    }
}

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
            // Through a symbolic link, the file is replaced and not the link.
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
        let mut lock = fd_lock::RwLock::new(File::create(self.path.with_extension("lock")).map_err(unwritable)?);
        let _held = lock.write().map_err(unwritable)?;
        let options = url.into_iter().fold(self.flags.resolve()?, Options::url);
        let rules = pagelens::remember(&options)?;
        let replace = || {
            let mut draft = atomic::draft(self.path.parent().unwrap_or(&self.path))?;
            draft.write_all(rules.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(&self.path).map(drop).map_err(io::Error::from)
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
