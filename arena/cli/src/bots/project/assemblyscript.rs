use std::path::Path;

use anyhow::Result;

use super::build_tool::{BuildTool, command};

const NPM: BuildTool = BuildTool {
    name: "Node.js 20 or later",
    apt: "sudo apt install nodejs npm",
    brew: "brew install node",
    otherwise: "see https://nodejs.org",
};

pub(super) fn build(folder: &Path) -> Result<()> {
    if !folder.join("node_modules/.bin/asc").exists() {
        eprintln!("Installing AssemblyScript in {}", folder.join("node_modules").display());
        NPM.run(&mut command("npm", &["install", "--include=dev", "--no-audit", "--no-fund"], folder))?;
    }
    NPM.run(&mut command("npm", &["run", "--silent", "build"], folder))
}
