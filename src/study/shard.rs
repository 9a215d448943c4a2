//! Splitting one job over many machines, and checking that the pieces belong together.
//!
//! A command stores its [`Job`] and its own counts in a shard. `merge` opens them all as [`Shards`], and hands
//! them back to the command that the job names.

use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::summary::VERSION;
use crate::report::{File, words};
use crate::rules::System;
use crate::scenario::{Change, Draft, Error, Origin, Problem, Scenario};

/// The latest shard format that this version reads. Format 1 counted no ammunition, and not how each fighter fared.
const FORMAT: u32 = 2;
pub const MOST_SHARDS: u32 = 100_000;
const MOST_BYTES: u64 = 1 << 30;

/// `3/16`: the third of sixteen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub number: u32,
    pub of: u32,
}

impl Part {
    /// Its share of `0..total`. The shares of all parts differ in size by one at most.
    pub fn share(self, total: u64) -> Range<u64> {
        let edge = |number: u32| (u128::from(total) * u128::from(number) / u128::from(self.of)) as u64;
        edge(self.number - 1)..edge(self.number)
    }

    pub fn file_name(self) -> String {
        format!("shard-{}-of-{}.json", self.number, self.of)
    }

    fn is_sound(self) -> bool {
        (1..=self.of).contains(&self.number) && self.of <= MOST_SHARDS
    }
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(number, of): (&str, &str)| {
            Some(Part { number: number.trim().parse().ok()?, of: of.trim().parse().ok()? })
        };
        (text.split_once('/').and_then(read).filter(|part| part.is_sound())).ok_or_else(|| {
            format!(
                "write it as 3/16, the third of sixteen. Shards count from 1, up to {}",
                words::count(MOST_SHARDS.into())
            )
        })
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "shard {} of {}", self.number, self.of)
    }
}

/// What all shards of one job have in common.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// Of the randori that played it.
    pub version: String,
    pub command: String,
    /// It only names the default folder, so shards may differ in it.
    pub stem: String,
    scenario: Json,
    /// Whatever else the command needs in order to write its report.
    pub options: Json,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u32,
    shard: Part,
    job: Job,
    counts: T,
}

impl Job {
    pub fn new(command: &str, scenario: &Scenario, options: Json) -> Self {
        let (stem, scenario) = (scenario.stem.clone(), scenario.draft.to_json());
        Job { version: VERSION.into(), command: command.into(), stem, scenario, options }
    }

    /// One part's file.
    pub fn shard(self, part: Part, counts: impl Serialize) -> File {
        let stored = Stored { format: FORMAT, shard: part, job: self, counts };
        File::new(part.file_name(), serde_json::to_string(&stored).expect("counts are plain data") + "\n")
    }

    /// What sets this job apart from another, if anything does.
    fn difference(&self, other: &Job) -> Option<String> {
        let value = |key: &str, noun: &str| {
            let shown = |job: &Job| job.scenario.get(key).map_or("the default".into(), Json::to_string);
            (shown(self) != shown(other))
                .then(|| format!("another {noun} ({}, not {})", shown(self), shown(other)))
        };
        let text = |noun: &str, own: &str, other: &str| {
            (own != other).then(|| format!("another {noun} ({own}, not {other})"))
        };
        // As text, since the order of the fighters matters.
        let same = |part: fn(&Job) -> &Json| {
            let [own, other] = [self, other].map(|job| part(job).to_string());
            own == other
        };
        (text("version of randori", &self.version, &other.version))
            .or_else(|| text("command", &self.command, &other.command))
            .or_else(|| value("seed", "seed"))
            .or_else(|| value("duels", "count of duels"))
            .or_else(|| {
                (!same(|job| &job.scenario)).then(|| "another scenario, or other --set values".into())
            })
            .or_else(|| (!same(|job| &job.options)).then(|| "a command with other flags".into()))
    }
}

/// Every shard of one job, once each. Their counts stay on disk until they are asked for.
pub struct Shards {
    pub job: Job,
    format: u32,
    /// In order.
    files: Vec<(Part, PathBuf)>,
}

impl Shards {
    /// There must be a path at least. A folder stands for the shards in it.
    pub fn open(paths: &[PathBuf]) -> Result<Shards, Error> {
        const SAME: &str = "Merge only shards that were made by one and the same command, but for --shard.";
        let paths = &paths.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
        let first: Stored<IgnoredAny> = read(&paths[0])?;
        let mut found: BTreeMap<u32, &PathBuf> = BTreeMap::new();
        for path in paths {
            let Stored { format, shard, job, .. } = read::<IgnoredAny>(path)?;
            let split = (shard.of != first.shard.of)
                .then(|| format!("a split into {}, not {}", shard.of, first.shard.of));
            let version = (format != first.format)
                .then(|| format!("another version of randori (format {format}, not {})", first.format));
            if let Some(other) = version.or_else(|| job.difference(&first.job)).or(split) {
                let message = format!("it does not go with {}: it is from {other}", paths[0].display());
                return Err(refusal(path, message, SAME));
            }
            if let Some(twin) = found.insert(shard.number, path) {
                return Err(refusal(
                    path,
                    format!("{shard} is repeated: {} is it too", twin.display()),
                    "Name each shard once.",
                ));
            }
        }
        let part = |number| Part { number, of: first.shard.of };
        let missing: Vec<Part> =
            (1..=first.shard.of).filter(|number| !found.contains_key(number)).map(part).collect();
        if !missing.is_empty() {
            return Err(lacking(&missing));
        }
        Ok(Shards {
            files: found.into_iter().map(|(number, path)| (part(number), path.clone())).collect(),
            format: first.format,
            job: first.job,
        })
    }

    /// The job's scenario, not yet checked.
    pub fn draft(&self) -> Result<Draft, Error> {
        let name = self.files[0].1.display().to_string();
        let draft = Draft::from_text(&name, &self.job.scenario.to_string())?;
        // Its report must describe the duels that were played, in which no pistol ran dry.
        let names_a_pistol = [&self.job.scenario, &self.job.options]
            .iter()
            .any(|part| part.to_string().to_lowercase().contains("pistol"));
        if self.format == 1 && names_a_pistol && draft.system() != Some(System::Aif) {
            return draft.with([&Change::new(&name, "rules.ammunition", "false")]);
        }
        Ok(draft)
    }

    /// Hands each part's counts to `add`, in order. It answers `None` to counts that cannot be that part's.
    pub fn each<T: DeserializeOwned>(&self, mut add: impl FnMut(Part, T) -> Option<()>) -> Result<(), Error> {
        (self.files.iter())
            .try_for_each(|(part, path)| add(*part, read(path)?.counts).ok_or_else(|| damaged(path)))
    }

    /// The error for a job whose options make no sense to its command.
    pub fn damaged(&self) -> Error {
        damaged(&self.files[0].1)
    }
}

const AGAIN: &str = "Run that shard again.";
const NAMES: &str = "Shards are the files named like shard-3-of-16.json that --shard writes.";

fn files_at(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_shard = |file: &PathBuf| {
        let part = || file.file_name()?.to_str()?.strip_prefix("shard-")?.strip_suffix(".json");
        part().is_some_and(|part| part.replace("-of-", "/").parse::<Part>().is_ok())
    };
    let listed = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        listed.map_err(|cause| refusal(path, format!("cannot read it: {cause}"), NAMES))?;
    files.retain(is_shard);
    files.sort();
    if files.is_empty() { Err(refusal(path, "this folder has no shards".into(), NAMES)) } else { Ok(files) }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<Stored<T>, Error> {
    #[derive(Deserialize)]
    struct Head {
        format: u64,
        #[serde(rename = "shard")]
        _shard: IgnoredAny,
    }
    let mut bytes = Vec::new();
    (crate::scenario::inputs::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)))
        .map_err(|cause| refusal(path, format!("cannot read it: {cause}"), NAMES))?;
    match serde_json::from_slice::<Head>(&bytes) {
        Err(error) if error.is_eof() => Err(refusal(path, "it is cut short".into(), AGAIN)),
        Err(_) => Err(refusal(path, "it is not a shard, or it is damaged".into(), NAMES)),
        Ok(Head { format, .. }) if format > FORMAT.into() => Err(refusal(
            path,
            format!("it has the later format {format}"),
            "Merge it with the randori that wrote it.",
        )),
        Ok(_) => (serde_json::from_slice::<Stored<T>>(&bytes).ok())
            .filter(|stored| stored.shard.is_sound())
            .ok_or_else(|| damaged(path)),
    }
}

fn lacking(missing: &[Part]) -> Error {
    const MOST_NAMED: usize = 20;
    let mut names: Vec<String> = missing.iter().take(MOST_NAMED).map(|part| part.file_name()).collect();
    names.extend((missing.len() > MOST_NAMED).then(|| format!("{} more", missing.len() - MOST_NAMED)));
    let message = format!("{} {} missing", words::list(names), if missing.len() == 1 { "is" } else { "are" });
    let help =
        format!("Name every shard. `--shard {}/{}` makes that one again.", missing[0].number, missing[0].of);
    Problem::new(&Origin::BuiltIn, message).help(help).into()
}

fn damaged(path: &Path) -> Error {
    refusal(path, "it is damaged: its counts do not fit its scenario".into(), AGAIN)
}

fn refusal(path: &Path, message: String, help: &str) -> Error {
    Problem::new(&Origin::place(&path.display().to_string()), message).help(help).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_cover_every_duel_once() {
        for (total, of) in [(10, 3), (2, 5), (1_000_000_000_000, MOST_SHARDS)] {
            let shares: Vec<Range<u64>> = (1..=of).map(|number| Part { number, of }.share(total)).collect();
            assert_eq!((shares[0].start, shares[shares.len() - 1].end), (0, total));
            assert!(shares.windows(2).all(|pair| pair[0].end == pair[1].start));
        }
    }

    #[test]
    fn parts_count_from_one() {
        assert_eq!("3/16".parse(), Ok(Part { number: 3, of: 16 }));
        assert!(
            ["0/16", "17/16", "3", "1/0", "a/b", "1/100001"].iter().all(|text| text.parse::<Part>().is_err())
        );
    }
}
