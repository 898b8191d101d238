use anyhow::Result;
use arena_store::cluster::Cluster;
use arena_store::{Role, Store};
use clap::Args;

use crate::database::DataFolder;
use crate::{output, runtime};

#[derive(Args)]
pub struct Token {
    /// The user
    name: String,
    /// Raise the user to this role: player, organizer or admin
    #[arg(long, default_value = "player")]
    role: Role,
    #[command(flatten)]
    data: DataFolder,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Token {
    pub fn run(self) -> Result<()> {
        let (database, cluster) = self.data.database(Cluster::join_or_start)?;
        if cluster.as_ref().is_some_and(Cluster::is_new) {
            eprintln!(
                "There was no arena in {}, so this made one. For another, give --data.",
                self.data.path()?.display()
            );
        }
        let (user, token) = runtime::block_on(async {
            let store = Store::open(database).await?;
            let user = store.ensure_user(&self.name, self.role).await?;
            let token = store.create_token(&user, "arena admin token").await?;
            Ok((user, token))
        })?;
        if self.json {
            return Ok(output::json(
                &serde_json::json!({"name": user.name, "role": user.role, "token": token}),
            )?);
        }
        Ok(output::line(token)?)
    }
}
