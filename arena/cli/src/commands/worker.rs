use anyhow::Result;
use arena_store::Store;
use arena_worker::Worker;
use clap::Args;

use crate::flags::{Jobs, wrong_call};
use crate::{database, runtime};

#[derive(Args)]
pub struct Work {
    #[command(flatten)]
    jobs: Jobs,
}

impl Work {
    pub fn run(self) -> Result<()> {
        let unset = || {
            wrong_call(
                "set DATABASE_URL to the database that `arena serve` uses; a private cluster takes no other workers",
            )
        };
        let database = database::from_environment()?.ok_or_else(unset)?;
        runtime::block_on(async {
            let stop = runtime::stop_signal()?;
            let worker = Worker::new(Store::open(database).await?, self.jobs.count())?;
            eprintln!("Playing queued games, {} at a time", self.jobs.count());
            worker.run(stop).await;
            Ok(())
        })
    }
}
