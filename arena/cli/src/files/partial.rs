//! A file that gets its name only when it is whole.
//!
//! Until then it has no name at all where the system allows that, so even a kill leaves nothing. Elsewhere it has a
//! hidden name and a lock, by which [`delete_abandoned`] tells a file in the making from one that was left.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD};
use tempfile::{Builder, TempPath};

const PREFIX: &str = ".arena-partial-";

pub struct PartialFile {
    pub file: File,
    folder: PathBuf,
    name: Option<TempPath>,
}

impl PartialFile {
    /// In the folder of `path`.
    pub fn beside(path: &Path, mode: u32) -> io::Result<PartialFile> {
        let folder = folder_of(path);
        let (file, name) = match unnamed(&folder, mode) {
            Some(file) => (file, None),
            None => {
                let hidden = Builder::new()
                    .prefix(PREFIX)
                    .permissions(Permissions::from_mode(mode))
                    .tempfile_in(&folder)?;
                let (file, name) = hidden.into_parts();
                (file, Some(name))
            }
        };
        // A disk without locks keeps its abandoned files.
        let _ = file.try_lock();
        Ok(PartialFile { file, folder, name })
    }

    /// Fails if there is a file already.
    pub fn keep_as_new(mut self, path: &Path) -> io::Result<()> {
        Ok(self.hidden_name()?.persist_noclobber(path)?)
    }

    pub fn replace(mut self, path: &Path) -> io::Result<()> {
        Ok(self.hidden_name()?.persist(path)?)
    }

    fn hidden_name(&mut self) -> io::Result<TempPath> {
        let link = |name: &Path| {
            Ok(rustix::fs::linkat(CWD, by_number(&self.file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
        };
        match self.name.take() {
            Some(name) => Ok(name),
            None => Ok(Builder::new().prefix(PREFIX).make_in(&self.folder, link)?.into_temp_path()),
        }
    }
}

/// Deletes the hidden files that killed commands have left in the folder of `path`.
pub fn delete_abandoned(path: &Path) {
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let random = [PREFIX, ".arena-backup-"].iter().find_map(|prefix| name.strip_prefix(prefix));
        let is_ours = random.is_some_and(|random| {
            random.len() == 6 && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
        });
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && File::options().write(true).open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path.parent().unwrap_or(path))
}

fn by_number(file: &File) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_raw_fd()).into()
}

#[cfg(target_os = "linux")]
fn unnamed(folder: &Path, mode: u32) -> Option<File> {
    use rustix::fs::{Mode, OFlags};
    let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(mode)).ok()?);
    by_number(&file).exists().then_some(file)
}

#[cfg(not(target_os = "linux"))]
fn unnamed(_: &Path, _: u32) -> Option<File> {
    None
}
