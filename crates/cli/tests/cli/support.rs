//! A scratch folder, and the binary run in it.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `pagelens` with these space-separated arguments, its streams piped, and no proxy or colours.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("NO_COLOR", "1");
        // Never the rules, the endpoint, the key or the proxy of whoever runs the tests.
        let is_theirs = |name: &str| name.starts_with("PAGELENS_") || name.ends_with("_PROXY");
        for (name, _) in std::env::vars_os().filter(|(name, _)| is_theirs(&name.to_string_lossy().to_uppercase())) {
            command.env_remove(name);
        }
        command.env("PAGELENS_RULES", self.path("config/rules.json"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref().to_vec());
        std::thread::spawn(move || pipe.write_all(&stdin));
        child.wait_with_output().unwrap().into()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(&self) -> &str {
        assert_eq!(self.code, 0, "{}", self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub fn fails(&self, code: i32, message: &str) {
        assert!(self.code == code && self.stderr.contains(message), "{self:?}");
    }

    pub fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// A text field of each JSON line.
    pub fn column(&self, name: &str) -> Vec<String> {
        self.rows().iter().map(|row| row[name].as_str().unwrap_or("null").to_owned()).collect()
    }

    /// Each JSON line's content, or its error's code after a `!`.
    pub fn outcomes(&self) -> Vec<String> {
        let outcome = |row: &Value| match row["error"]["code"].as_str() {
            Some(code) => format!("!{code}"),
            None => row["content"].as_str().unwrap().to_owned(),
        };
        self.rows().iter().map(outcome).collect()
    }
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// A small gzip file that holds more than the largest page.
pub fn gzip_bomb() -> Vec<u8> {
    gzip(vec![b' '; 1 << 20]).repeat((pagelens::MAX_PAGE_BYTES >> 20) + 1)
}
