//! Writers take turns in a folder.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

/// Removed only with its folder: a writer that waits on a removed file would hold a lock that nobody else can see.
pub const NAME: &str = ".randori-lock";
/// Stands in for the lock where there is none. Making a folder is atomic on network file systems too.
const BUSY: &str = ".randori-busy";
/// A writer that has had its turn for this long is taken to have been killed.
const LONGEST_TURN: Duration = Duration::from_secs(20);

pub enum Lock {
    File {
        _held: fs::File,
    },
    /// The file system cannot lock, as on some NFS and Lustre mounts. The shards of a job must still not clash there.
    Marker {
        path: PathBuf,
        cause: io::Error,
    },
}

impl Lock {
    /// Waits for its turn.
    pub fn new(dir: &Path) -> io::Result<Lock> {
        Lock::by(dir, fs::File::lock, LONGEST_TURN)
    }

    pub(super) fn by(
        dir: &Path,
        lock: fn(&fs::File) -> io::Result<()>,
        patience: Duration,
    ) -> io::Result<Lock> {
        // Windows cannot lock a file that is open only for appending, nor NFS one that is open only for reading.
        let file =
            fs::File::options().create(true).truncate(false).read(true).write(true).open(dir.join(NAME))?;
        let Err(cause) = lock(&file) else { return Ok(Lock::File { _held: file }) };
        let path = dir.join(BUSY);
        let (mut holder, mut since) = (None, Instant::now());
        loop {
            match fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.map(|()| Lock::Marker { path, cause }),
            }
            // The clocks of two machines may differ, so its time serves only to tell one writer from the next.
            let made = path.symlink_metadata().and_then(|it| it.modified()).ok();
            if made != holder {
                (holder, since) = (made, Instant::now());
            } else if since.elapsed() > patience {
                fs::remove_dir(&path).or_else(|error| if path.exists() { Err(error) } else { Ok(()) })?;
            }
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Why the folder could not be locked, if it could not.
    pub fn failure(&self) -> Option<String> {
        if let Lock::Marker { cause, .. } = self { Some(cause.to_string()) } else { None }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Lock::Marker { path, .. } = self {
            // If it stays, the next writer outwaits it.
            let _ = fs::remove_dir(path);
        }
    }
}
