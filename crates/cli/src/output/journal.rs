//! A file that grows at its end, and that several runs may add to at once.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

pub struct Journal {
    file: File,
    /// How much of it this run has read or written.
    known: u64,
}

impl Journal {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: File::options().read(true).append(true).create(true).open(path)?, known: 0 })
    }

    /// Waits for the other runs to finish what they are writing, and ends a last line that a killed one left open.
    pub fn hold(&mut self) -> io::Result<Held<'_>> {
        self.file.lock()?;
        let held = Held(self);
        let (mut file, mut last) = (&held.0.file, *b"\n");
        if file.metadata()?.len() > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        if last != *b"\n" {
            file.write_all(b"\n")?;
        }
        Ok(held)
    }
}

/// A journal that no other run can write to, until this is dropped.
pub struct Held<'j>(&'j mut Journal);

impl Held<'_> {
    /// Shows `each` the lines that other runs have added. Any of them may be cut off.
    pub fn catch_up(&mut self, mut each: impl FnMut(&[u8])) -> io::Result<()> {
        let Journal { file, known } = self.0;
        file.seek(SeekFrom::Start(*known))?;
        for line in BufReader::new(&*file).split(b'\n') {
            each(&line?);
        }
        *known = file.stream_position()?;
        Ok(())
    }

    pub fn append(&mut self, text: &str) -> io::Result<()> {
        let Journal { file, known } = self.0;
        if *known == file.metadata()?.len() {
            *known += text.len() as u64;
        }
        file.write_all(text.as_bytes())
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        // If this fails, closing the file unlocks it.
        let _ = self.0.file.unlock();
    }
}
