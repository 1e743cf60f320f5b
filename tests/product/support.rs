//! Runs the program in a home folder of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_anydoku");

/// An empty folder that serves as the home and the working folder.
pub struct Home(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn environment(&self) -> [(&'static str, PathBuf); 4] {
        [("HOME", ""), ("XDG_CONFIG_HOME", "config"), ("XDG_DATA_HOME", "data"), ("APPDATA", "config")]
            .map(|(name, folder)| (name, self.path().join(folder)))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).current_dir(self.path()).envs(self.environment());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may end without reading it all.
        let writer = std::thread::spawn(move || pipe.write_all(&input).is_ok());
        let done = child.wait_with_output().unwrap();
        writer.join().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: done.status.code().unwrap(), output: text(done.stdout), errors: text(done.stderr) }
    }
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    Home::new().run(arguments, input)
}

/// A file of the project.
pub fn project_file(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The project's files with this extension, anywhere under a folder.
pub fn files_under(folder: &str, extension: &str) -> Vec<PathBuf> {
    let (mut pending, mut files) = (vec![PathBuf::from(project_file(folder))], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Every solution of a plain 4×4 line, in order, by trying each symbol in each square.
pub fn small_solutions(line: &str) -> Vec<String> {
    let sees = |one: usize, other: usize| {
        one / 4 == other / 4 || one % 4 == other % 4 || (one / 8, one % 4 / 2) == (other / 8, other % 4 / 2)
    };
    line.chars().fold(vec![String::new()], |starts, given| {
        let fits = |start: &str, symbol| {
            (given == '.' || given == symbol) && !start.match_indices(symbol).any(|(index, _)| sees(index, start.len()))
        };
        let longer = starts.iter().flat_map(|start| {
            ('1'..='4').filter(|&symbol| fits(start, symbol)).map(move |symbol| format!("{start}{symbol}"))
        });
        longer.collect()
    })
}
