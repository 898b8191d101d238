use std::path::PathBuf;

use anyhow::Result;
use arena_rules::Game;
use clap::Args;

use crate::client::Client;
use crate::multipart::Multipart;
use crate::{files, output};

#[derive(Args)]
pub struct Push {
    /// The .wasm file
    file: PathBuf,
    /// The bot's name; one that you have used before gets a new version
    #[arg(long)]
    name: String,
    /// The game that it plays; repeat the flag for more
    #[arg(long, required = true, value_delimiter = ',')]
    game: Vec<Game>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Push {
    pub fn run(self) -> Result<()> {
        let mut form = Multipart::new()?;
        form.add("name", self.name.as_bytes());
        self.game.iter().for_each(|game| form.add("game", game.name().as_bytes()));
        form.add("module", &files::module(&self.file)?);
        let client = Client::connect()?;
        let pushed = client.post("bots", form)?;
        if self.json {
            return Ok(output::json(&pushed)?);
        }
        let deed =
            if pushed["new"] == true { "Uploaded" } else { "This module is the latest version already" };
        eprintln!("{deed}: {}", output::without_escapes(&client.page_of(&pushed)));
        Ok(output::line(format_args!(
            "{}@{}",
            pushed["bot"].as_str().unwrap_or_default(),
            pushed["version"]
        ))?)
    }
}
