use clap::Args;

use crate::config::ConfigFile;
use crate::flags::DataFolder;

#[derive(Args)]
pub struct AdminFlags {
    #[command(flatten)]
    pub data: DataFolder,
    #[command(flatten)]
    file: ConfigFile,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}
