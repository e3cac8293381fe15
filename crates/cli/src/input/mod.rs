//! From the command's arguments to a lazy stream of pages.

mod file;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use pagelens::{Html, Options};

use crate::failure::Failure;

/// Where the pages come from. Flatten it into a subcommand's arguments.
#[derive(clap::Args)]
pub struct Inputs {
    /// HTML files (gzipped too), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<OsString>,
}

impl Inputs {
    /// The pages in order. Finding the next is cheap; the slow part is [`Item::load`].
    pub fn items(&self) -> impl Iterator<Item = Item> + '_ {
        self.inputs.iter().flat_map(|input| -> Box<dyn Iterator<Item = Item>> {
            let path = Path::new(input);
            if input == "-" {
                Box::new(std::iter::once(Item { source: "-".to_owned(), origin: Origin::Stdin }))
            } else if path.is_dir() {
                Box::new(file::walk(path))
            } else {
                Box::new(std::iter::once(Item::file(path.to_owned())))
            }
        })
    }
}

/// A page that has been found, but not yet read.
pub struct Item {
    /// What to call it in output and messages.
    pub source: String,
    origin: Origin,
}

enum Origin {
    File(PathBuf),
    Stdin,
    Failed(Failure),
}

impl Item {
    fn file(path: PathBuf) -> Self {
        Self { source: path.display().to_string(), origin: Origin::File(path) }
    }

    pub fn load(&self) -> Result<Page, Failure> {
        let bytes = match &self.origin {
            Origin::File(path) => file::read_page(std::fs::File::open(path).map_err(Failure::unreadable)?),
            Origin::Stdin => file::read_page(std::io::stdin()),
            Origin::Failed(failure) => Err(failure.clone()),
        };
        Ok(Page { bytes: bytes? })
    }
}

/// A page in memory.
pub struct Page {
    bytes: Vec<u8>,
}

impl Page {
    pub fn html(&self) -> Html<'_> {
        Html::from(&self.bytes)
    }

    /// The call's options, with what this page's origin says of it.
    pub fn options(&self, options: &Options) -> Options {
        options.clone()
    }
}
