//! Finding the installed Postgres programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::ClusterError;

/// Folders whose children with this prefix are installations: Debian's, Red Hat's and Homebrew's.
const INSTALLATIONS: [(&str, &str); 4] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
];

#[derive(Clone, Debug)]
pub(crate) struct Programs {
    pub folder: PathBuf,
    pub major: u32,
}

impl Programs {
    /// The programs that can open this cluster: of its major version if it exists, else the first found.
    pub fn for_cluster(cluster: &Path) -> Result<Programs, ClusterError> {
        let mut installed = program_folders().into_iter().filter_map(Programs::at).peekable();
        let first = installed
            .peek()
            .cloned()
            .ok_or_else(|| chosen().map_or(ClusterError::NotInstalled, ClusterError::WrongProgramFolder))?;
        let Ok(written) = std::fs::read_to_string(cluster.join("PG_VERSION")) else {
            return Ok(first);
        };
        let written = written.trim();
        installed.find(|programs| programs.major.to_string() == written).ok_or_else(|| {
            ClusterError::OtherVersion {
                cluster: cluster.to_owned(),
                written: written.to_owned(),
                installed: first.major,
            }
        })
    }

    fn at(folder: PathBuf) -> Option<Programs> {
        let major = major_version(&folder.join("postgres")).filter(|_| folder.join("initdb").exists())?;
        Some(Programs { folder, major })
    }
}

/// Of one of Postgres's programs, if it runs.
pub fn major_version(program: &Path) -> Option<u32> {
    let banner = output_of(Command::new(program).arg("--version"))?;
    banner.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

fn chosen() -> Option<PathBuf> {
    std::path::absolute(std::env::var_os("ARENA_PG_BIN")?).ok()
}

/// The folders that may hold Postgres's programs, the likeliest first.
pub fn program_folders() -> Vec<PathBuf> {
    if let Some(folder) = chosen() {
        return vec![folder];
    }
    let mut folders: Vec<_> =
        output_of(Command::new("pg_config").arg("--bindir")).into_iter().map(PathBuf::from).collect();
    folders.extend(
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
            .filter(|folder| folder.is_absolute()),
    );
    for (parent, prefix) in INSTALLATIONS {
        let children = std::fs::read_dir(parent).into_iter().flatten().flatten();
        let matching = children.filter(|child| child.file_name().to_string_lossy().starts_with(prefix));
        let mut newest_first: Vec<_> = matching.map(|child| child.path().join("bin")).collect();
        newest_first.sort_by(|a, b| b.cmp(a));
        folders.extend(newest_first);
    }
    folders
}

pub(crate) fn output_of(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
