//! A scratch folder to run the program in, and readers for what it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A small scenario with written tactics, in which `mei` is the stronger.
pub const DUEL: &str = r#"
system = "red"
duels = 2000

[fighters.mei]
dex = 8
body = 6
will = 7
skills = { aikido = 6, evasion = 6 }
tactics = ["strike + strike"]

[fighters.guard]
dex = 6
body = 7
will = 5
skills = { brawling = 6, evasion = 5 }
tactics = ["punch + punch"]
"#;

/// It has DV moves, holds and more than one ending.
pub const HEADLINE: &str = "scenarios/aikido-vs-karate.toml";

/// How a restraint can end, as the columns of `holds.csv`.
pub const ENDS: [&str; 4] = ["escaped", "released", "finished", "cut_off"];

/// A file of the project, such as `scenarios/aikido-vs-karate.toml`.
pub fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// The `.toml` files in a folder of the project, in order.
pub fn scenarios_in(dir: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(project(dir)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = paths.filter(|path| path.extension() == Some("toml".as_ref())).collect();
    paths.sort();
    paths
}

/// An empty folder, removed afterwards. Every path below is relative to it.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Scratch(TempDir::new().unwrap())
    }

    /// With one file in it.
    pub fn with(name: &str, text: &str) -> Self {
        let scratch = Scratch::new();
        scratch.write(name, text);
        scratch
    }

    /// With a copy of one of the project's scenarios as `duel.toml`.
    pub fn with_copy_of(path: &str) -> Self {
        Scratch::with("duel.toml", &fs::read_to_string(project(path)).expect(path))
    }

    /// Both folders have the same files, byte for byte.
    #[track_caller]
    pub fn assert_same_files(&self, first: &str, second: &str) {
        let (first, second) = (self.files(first), self.files(second));
        assert!(!first.is_empty());
        assert_eq!(first.keys().collect::<Vec<_>>(), second.keys().collect::<Vec<_>>());
        first.iter().for_each(|(name, bytes)| assert!(*bytes == second[name], "{name} differs"));
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    #[track_caller]
    pub fn json(&self, path: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    #[track_caller]
    pub fn csv(&self, path: &str) -> Csv {
        Csv::parse(&self.read(path))
    }

    /// The files of a folder by name, but for hidden ones.
    pub fn files(&self, dir: &str) -> BTreeMap<String, Vec<u8>> {
        let paths = fs::read_dir(self.path(dir)).expect(dir).map(|entry| entry.unwrap().path());
        (paths.filter(|path| path.is_file()))
            .map(|path| (path.file_name().unwrap().to_string_lossy().into_owned(), fs::read(&path).unwrap()))
            .filter(|(name, _)| !name.starts_with('.'))
            .collect()
    }

    /// The program with these arguments, ready to start here.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_randori"));
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    /// Runs the program on arguments that are separated by spaces.
    pub fn run(&self, args: &str) -> Ran {
        self.run_args(&args.split_whitespace().collect::<Vec<_>>())
    }

    /// Runs a line of `sh`, in which `randori` is the program.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        let folder = Path::new(env!("CARGO_BIN_EXE_randori")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", line]).env("PATH", path).current_dir(self.0.path()).stdin(Stdio::null());
        command.output().unwrap().into()
    }

    pub fn run_args(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }
}

#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    /// Standard output has this text, wherever its lines are broken.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(unwrapped(&self.stdout).contains(&unwrapped(text)), "no {text:?} in:\n{}", self.stdout);
        self
    }

    /// Standard error has this text.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(unwrapped(&self.stderr).contains(&unwrapped(text)), "no {text:?} in:\n{}", self.stderr);
        self
    }
}

pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[derive(Debug)]
pub struct Csv {
    /// The column names, with commas between.
    pub header: String,
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub struct Row(BTreeMap<String, String>);

impl Csv {
    pub fn parse(text: &str) -> Self {
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let header = reader.headers().unwrap().iter().collect::<Vec<_>>().join(",");
        Csv { header, rows: reader.deserialize().map(|row| Row(row.unwrap())).collect() }
    }

    /// The rows that have these values in these columns.
    pub fn matching(&self, cells: &[(&str, &str)]) -> Vec<&Row> {
        self.rows.iter().filter(|row| cells.iter().all(|(column, text)| row.text(column) == *text)).collect()
    }

    /// The sum of a column over such rows.
    pub fn sum(&self, column: &str, cells: &[(&str, &str)]) -> f64 {
        self.matching(cells).iter().map(|row| row.number(column)).sum()
    }

    /// The only such row.
    #[track_caller]
    pub fn row(&self, cells: &[(&str, &str)]) -> &Row {
        let rows = self.matching(cells);
        assert_eq!(rows.len(), 1, "rows with {cells:?} in {:#?}", self.rows);
        rows[0]
    }
}

impl Row {
    #[track_caller]
    pub fn text(&self, column: &str) -> &str {
        self.0.get(column).expect(column)
    }

    #[track_caller]
    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().expect(column)
    }
}
