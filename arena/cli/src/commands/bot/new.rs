use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use arena_rules::Game;
use arena_starters::{Language, Starter};
use clap::Args;
use serde_json::json;

use crate::output;
use crate::usage::usage_error;

#[derive(Args)]
pub struct New {
    /// The new folder, which the bot is named after
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// rust, c (for C++ too) or assemblyscript
    #[arg(long, value_name = "LANGUAGE", default_value = "rust")]
    lang: Language,
    /// gomoku, gomoku-standard, renju or othello
    #[arg(long, default_value = "gomoku")]
    game: Game,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl New {
    pub fn run(self) -> Result<()> {
        let (whole, shown) =
            (std::path::absolute(&self.folder).map_err(usage_error)?, self.folder.display().to_string());
        let name = arena_store::checked_name(&whole.file_name().unwrap_or_default().to_string_lossy())
            .map_err(usage_error)?;
        let is_free = !whole.exists() || whole.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        ensure!(is_free, "{shown} exists already, and is not an empty folder; choose another name");
        for (path, text) in (Starter { name: &name, language: self.lang, game: self.game }).files() {
            let path = self.folder.join(path);
            let written =
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        if self.json {
            return output::json(
                &json!({"name": name, "folder": shown, "lang": self.lang, "game": self.game}),
            );
        }
        let folder = shlex::try_quote(&shown)?;
        output::line(format_args!(
            "Wrote {name}, which plays {}. Its README has the rest. Next:\n    cd {folder}\n    arena bot check",
            self.game.title()
        ))
    }
}
