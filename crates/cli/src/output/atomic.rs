//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

/// A file's next content. Until it is complete it has no name, so a run that is killed leaves nothing behind.
pub struct Replacement {
    pub file: File,
    path: PathBuf,
}

impl Replacement {
    pub fn of(path: &Path) -> io::Result<Self> {
        // Through a symbolic link, as the shell would write.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        Ok(Self { file: tempfile::tempfile_in(path.parent().unwrap_or(&path))?, path })
    }

    pub fn commit(mut self) -> io::Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        // Created as any file is, since tempfile's own would be readable by its owner alone.
        let mut draft = tempfile::Builder::new()
            .prefix(".pagelens-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = self.path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        self.file.rewind()?;
        io::copy(&mut self.file, draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        draft.persist(&self.path).map(drop).map_err(io::Error::from)
    }
}
