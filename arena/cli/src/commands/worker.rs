use anyhow::Result;
use arena_sandbox::MemoryBudget;
use arena_store::Store;
use arena_worker::{Programs, Worker};
use clap::Args;

use crate::flags::{Jobs, wrong_call};
use crate::sandbox_flags::SandboxFlags;
use crate::{database, runtime};

#[derive(Args)]
pub struct Work {
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    sandbox: SandboxFlags,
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
            let (store, jobs) = (Store::open(database).await?, self.jobs.count());
            let programs = Programs::new(store.clone(), self.sandbox.sandbox(2 * jobs)?);
            let worker = Worker::new(store, programs, jobs, MemoryBudget::new(self.sandbox.memory_bytes()))?;
            eprintln!("Playing queued games, {jobs} at a time");
            worker.run(stop).await;
            Ok(())
        })
    }
}
