use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::PossibleValuesParser;

use super::argument::TournamentArgument;
use crate::files::save;
use crate::output;
use crate::usage::usage_error;

const FORMATS: [&str; 3] = ["csv", "json", "pgn"];

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    argument: TournamentArgument,
    /// [default: standings; for PGN, games]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["standings", "games", "roster"]))]
    what: Option<String>,
    /// [default: as the name of --out ends, or else csv]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(FORMATS), conflicts_with = "json")]
    format: Option<String>,
    /// Write this file, whole or not at all [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let ending = self.out.as_ref().and_then(|path| path.extension()?.to_str());
        let mut named =
            [self.format.as_deref(), self.argument.json.then_some("json"), ending].into_iter().flatten();
        let format = named
            .find_map(|name| FORMATS.into_iter().find(|known| known.eq_ignore_ascii_case(name)))
            .unwrap_or("csv");
        let usual = if format == "pgn" { "games" } else { "standings" };
        let what = self.what.as_deref().unwrap_or(usual).to_lowercase();
        if format == "pgn" && what != "games" {
            return Err(usage_error("PGN holds only games; use --format csv or json"));
        }
        let path = self.argument.path(&format!("/export?what={what}&format={format}"));
        let mut file = self.argument.reader()?.open(&path)?;
        match &self.out {
            Some(path) => save(&mut file, path),
            None => io::copy(&mut file, &mut output::file()).map(drop).context("the export broke off"),
        }
    }
}
