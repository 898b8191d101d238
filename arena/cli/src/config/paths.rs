//! Where this user's settings and cache are.

use std::path::PathBuf;

const FILE: &str = "arena.toml";
const SYSTEM_FOLDER: &str = "/etc/arena";

/// One that may be there but cannot be read is an error, since doing without it could mean another database.
pub fn usual_file() -> Option<PathBuf> {
    let system = chosen_folder().is_none().then(|| PathBuf::from(SYSTEM_FOLDER).join(FILE));
    let own = config_folder().map(|folder| folder.join(FILE)).filter(|path| path.exists());
    own.or(system.filter(|path| path.try_exists().unwrap_or(true)))
}

/// The user's own, which also holds what `arena login` saves.
pub fn config_folder() -> Option<PathBuf> {
    chosen_folder().or_else(|| Some(directories::BaseDirs::new()?.config_dir().join("arena")))
}

fn chosen_folder() -> Option<PathBuf> {
    std::env::var_os("ARENA_CONFIG").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// For what can be made again.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("ARENA_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(directories::BaseDirs::new()?.cache_dir().join("arena")))
}
