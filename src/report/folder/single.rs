//! Writing one of the user's own files.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::WriteError;

/// Writes a new file whole or not at all, and never over one that exists.
pub fn create_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let failed = |cause: io::Error| match cause.kind() {
        ErrorKind::AlreadyExists => WriteError::Exists(path.into()),
        _ => WriteError::New { path: path.into(), cause },
    };
    let mut file = fs::File::create_new(path).map_err(failed)?;
    file.write_all(bytes).and_then(|()| file.sync_all()).map_err(|cause| {
        let _ = fs::remove_file(path);
        failed(cause)
    })
}

/// Replaces an existing file whole or not at all. It keeps its permissions, and a link to it stays a link.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    replace_with(path, |file| file.write_all(bytes))
}

pub(super) fn replace_with(
    path: &Path,
    write: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> Result<(), WriteError> {
    let attempt = || -> io::Result<()> {
        let target = fs::canonicalize(path)?;
        let metadata = target.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        // A rename would get round the protection.
        if metadata.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        let beside = target.parent().unwrap_or(Path::new("."));
        let mut staged = tempfile::Builder::new().prefix(".randori-").tempfile_in(beside)?;
        write(staged.as_file_mut())?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else's edit makes it theirs, as in most editors.
            let _ = fchown(staged.as_file(), Some(metadata.uid()), Some(metadata.gid()));
        }
        staged.as_file().set_permissions(metadata.permissions())?;
        staged.as_file().sync_all()?;
        staged.persist(&target)?;
        Ok(())
    };
    attempt().map_err(|cause| WriteError::File { path: path.into(), cause })
}
