//! The file that holds the rules.

use std::path::{Path, PathBuf};
use std::{fs, io};

use pagelens::Options;
use pagelens::binding::check_options;

use crate::failure::{Failure, Stop};
use crate::http::body::decode_document;

/// Completes the help for `--rules`.
pub const WHERE: &str = " [default: $PAGELENS_RULES, else pagelens/rules.json in your configuration folder]";

pub struct RulesFile {
    /// `None` if the system has no configuration folder.
    pub path: Option<PathBuf>,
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
