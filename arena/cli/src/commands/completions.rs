use std::io::Write;

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

#[derive(Args)]
#[command(after_help = "For bash, add this to ~/.bashrc: eval \"$(arena completions bash)\"")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, arena: Command) -> Result<()> {
        // The generators would offer hidden commands too, and panic if the output is closed.
        let shown = arena.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
        let mut arena = Command::new("arena").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut arena, "arena", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
