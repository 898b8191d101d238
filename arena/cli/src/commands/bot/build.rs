use std::path::PathBuf;

use anyhow::Result;
use arena_tournaments::sha256;
use clap::Args;
use serde_json::json;

use crate::bots::Project;
use crate::flags::ModuleLimit;
use crate::output;

#[derive(Args)]
pub struct Build {
    /// The project
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limit: ModuleLimit,
}

impl Build {
    pub fn run(self) -> Result<()> {
        let path = Project::open(&self.folder)?.build(self.limit.bytes())?;
        if !self.json {
            return output::line(path.display());
        }
        let module = std::fs::read(&path)?;
        output::json(
            &json!({"module": path.display().to_string(), "size": module.len(), "sha256": sha256(&module)}),
        )
    }
}
