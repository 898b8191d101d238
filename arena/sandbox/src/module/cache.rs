//! Compiled code on disk. Whoever can write it can run code as the arena, so only the arena's user may.

use std::fs::{self, DirBuilder, File, Metadata};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

const ROOM: u64 = 2 << 30;
const EXTENSION: &str = "compiled";

pub struct CompileCache {
    folder: PathBuf,
    room: u64,
}

impl CompileCache {
    pub fn open(folder: &Path) -> io::Result<CompileCache> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        if !is_ours_alone(&fs::metadata(folder)?) {
            return Err(io::Error::other("it belongs to another user, or others can write to it"));
        }
        Ok(CompileCache { folder: folder.to_owned(), room: ROOM })
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(key).with_extension(EXTENSION)
    }

    /// What [`CompileCache::put`] stored under this key, if it is whole and nobody else could have changed it.
    pub(crate) fn get(&self, key: &str) -> Option<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(self.path(key)).ok()?, Vec::new());
        is_ours_alone(&file.metadata().ok()?).then_some(())?;
        file.read_to_end(&mut bytes).ok()?;
        let stored_checksum = bytes.split_off(bytes.len().checked_sub(32)?);
        let _ = file.set_modified(SystemTime::now());
        (stored_checksum == checksum(key, &bytes)).then_some(bytes)
    }

    pub(crate) fn put(&self, key: &str, artifact: &[u8]) -> io::Result<()> {
        let mut file = tempfile::Builder::new().suffix(&format!(".{EXTENSION}")).tempfile_in(&self.folder)?;
        file.write_all(artifact)?;
        file.write_all(&checksum(key, artifact))?;
        file.persist(self.path(key))?;
        self.forget_the_least_used()
    }

    fn forget_the_least_used(&self) -> io::Result<()> {
        let paths = fs::read_dir(&self.folder)?.flatten().map(|entry| entry.path());
        let ours = paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        let mut entries: Vec<_> = ours.filter_map(|path| Some((path.metadata().ok()?, path))).collect();
        entries.sort_by_key(|(metadata, _)| metadata.modified().ok());
        let mut total = 0;
        for (metadata, path) in entries.iter().rev() {
            total += metadata.len();
            if total > self.room {
                // Another process may have been quicker.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

fn is_ours_alone(metadata: &Metadata) -> bool {
    metadata.uid() == rustix::process::geteuid().as_raw() && metadata.mode() & 0o022 == 0
}

fn checksum(key: &str, artifact: &[u8]) -> [u8; 32] {
    Sha256::new().chain_update(key).chain_update(artifact).finalize().into()
}

#[cfg(test)]
mod tests {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn only_what_the_arena_wrote_comes_back() {
        let folder = tempfile::TempDir::new().unwrap();
        let cache = CompileCache::open(&folder.path().join("new")).unwrap();
        type Tampering = fn(&Path, &Path);
        let tamperings: [Tampering; 3] = [
            |path, _| fs::set_permissions(path, Permissions::from_mode(0o666)).unwrap(),
            |path, _| File::options().write(true).open(path).unwrap().write_all(b"x").unwrap(),
            |path, other| fs::rename(other, path).unwrap(),
        ];
        cache.put("other", b"other code").unwrap();
        for tamper in tamperings {
            cache.put("key", b"code").unwrap();
            assert_eq!(cache.get("key").unwrap(), b"code");
            tamper(&cache.path("key"), &cache.path("other"));
            assert_eq!(cache.get("key"), None);
        }
        fs::set_permissions(&cache.folder, Permissions::from_mode(0o777)).unwrap();
        assert!(CompileCache::open(&cache.folder).is_err());
    }

    #[test]
    fn the_least_used_goes_first_and_other_files_stay() {
        let folder = tempfile::TempDir::new().unwrap();
        let cache = CompileCache { folder: folder.path().into(), room: 2 * (100 + 32) };
        fs::write(folder.path().join("notes.txt"), [0; 1000]).unwrap();
        for key in ["a", "b"] {
            cache.put(key, &[0; 100]).unwrap();
            File::open(cache.path(key)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        cache.get("a").unwrap();
        cache.put("c", &[0; 100]).unwrap();
        assert_eq!(["a", "b", "c"].map(|key| cache.get(key).is_some()), [true, false, true]);
        assert!(folder.path().join("notes.txt").exists());
    }
}
