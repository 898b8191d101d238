//! The account that Postgres runs as. It refuses to run as root, so root borrows another.

use std::fs::{DirBuilder, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::io::{FdFlags, fcntl_setfd};

use crate::ClusterError;
use crate::programs::output_of;

pub(crate) struct Account {
    /// The user and group to drop to.
    borrowed: Option<(u32, u32)>,
}

/// A folder under a name by which the account's processes can reach it.
pub(crate) struct Reachable {
    pub path: PathBuf,
    _held_open: Option<File>,
}

impl Account {
    /// The owner of the cluster if it exists, and else the account to own it.
    pub fn for_cluster(cluster: &Path) -> Result<Account, ClusterError> {
        let we = rustix::process::geteuid();
        match cluster.metadata().map(|folder| (folder.uid(), folder.gid())) {
            Ok((owner, _)) if owner == 0 || !(we.is_root() || we.as_raw() == owner) => {
                let new_owner = if we.is_root() { "postgres".into() } else { Account::own_name() };
                return Err(ClusterError::WrongOwner { cluster: cluster.to_owned(), new_owner });
            }
            Ok(owner) if we.is_root() => return Ok(Account { borrowed: Some(owner) }),
            _ if !we.is_root() => return Ok(Account { borrowed: None }),
            _ => {}
        }
        let id =
            |flag: &str, user: &str| output_of(Command::new("id").args([flag, user]))?.parse::<u32>().ok();
        let borrowed = ["postgres", "_postgres", "nobody"]
            .into_iter()
            .find_map(|user| id("-u", user).zip(id("-g", user)));
        borrowed.map(|ids| Account { borrowed: Some(ids) }).ok_or(ClusterError::NoAccount)
    }

    /// The name of the user who runs the arena.
    pub fn own_name() -> String {
        output_of(Command::new("id").arg("-un")).unwrap_or_else(|| "root".into())
    }

    /// In a process group of its own, so that Ctrl-C reaches the arena, which then stops things in order.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir("/").stdin(Stdio::null()).process_group(0).env("LC_ALL", "C");
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"PG")) {
            command.env_remove(name);
        }
        if let Some((user, group)) = self.borrowed {
            command.uid(user).gid(group);
        }
        command
    }

    /// Makes a new folder that only the account can enter.
    pub fn create_folder(&self, path: &Path) -> io::Result<()> {
        DirBuilder::new().mode(0o700).create(path)?;
        self.borrowed.map_or(Ok(()), |(user, group)| chown(path, Some(user), Some(group)))
    }

    /// A borrowed account may be shut out of the folder's parents, as it is out of root's home.
    /// On Linux it can inherit the open folder instead, and no parent has to be opened up.
    pub fn reach(&self, folder: &Path) -> io::Result<Reachable> {
        if self.borrowed.is_none() || !Path::new("/proc/self/fd").exists() {
            return Ok(Reachable { path: folder.to_owned(), _held_open: None });
        }
        let open = File::open(folder)?;
        fcntl_setfd(&open, FdFlags::empty())?;
        Ok(Reachable { path: format!("/proc/self/fd/{}", open.as_raw_fd()).into(), _held_open: Some(open) })
    }
}
