//! Files that appear whole or not at all.

use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

/// A hidden file in `folder`, to be renamed once it is complete. Dropping it deletes it.
pub fn draft(folder: &Path) -> io::Result<NamedTempFile> {
    // Created as any file is, since tempfile's own would be readable by its owner alone.
    tempfile::Builder::new().prefix(".pagelens-").suffix(".tmp").make_in(folder, |path| std::fs::File::create_new(path))
}
