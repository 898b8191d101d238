//! Reviews of finished games. A worker does one at a time, on a thread that it takes in turn with the tournaments.

use std::convert::Infallible;
use std::time::Duration;

use arena_players::HostFault;
use arena_records::Record;
use arena_records::review::{Appraisal, appraise_next};
use arena_referee::{Span, TimeControl};
use arena_rules::Move;
use arena_sandbox::MemoryBudget;
use arena_store::{Complaints, Wakeup};
use arena_tournaments::{Conditions, Contestant, Game};

use crate::{Worker, WorkerError, on_a_game_thread};

/// Metered, so that a review is the same on every machine.
const TIME_FOR_A_POSITION: Span = Span::from_millis(300);
const MEMORY_MIB: u32 = 64;
const POLL: Duration = Duration::from_secs(2);

impl Worker {
    pub(crate) async fn review_games(&self) -> Infallible {
        let (mut wakeups, mut complaints) =
            (self.store.wakeups(Wakeup::Review), Complaints::about("review games"));
        loop {
            if complaints.note(self.review_next().await) != Some(true) {
                wakeups.wait(POLL).await;
            }
        }
    }

    /// Says whether there was one.
    async fn review_next(&self) -> Result<bool, WorkerError> {
        if !self.store.has_review_to_claim().await? {
            return Ok(false);
        }
        let _thread = self.free_threads.acquire().await.map_err(WorkerError::thread)?;
        let Some(mut claim) = self.store.claim_review().await? else { return Ok(false) };
        let bot = self.programs.get(&claim.sha256).await?;
        loop {
            let (asked, bot, memory) = (claim.clone(), bot.clone(), self.host.memory.clone());
            let more = move || appraise(&asked.game, &asked.appraisals, &bot, &memory);
            claim.appraisals.extend(on_a_game_thread(&self.threads, more).await??);
            if !self.store.advance_review(&claim).await? {
                return Ok(true);
            }
        }
    }
}

fn appraise(
    record: &Record,
    done: &[Appraisal],
    bot: &Contestant,
    memory: &MemoryBudget,
) -> Result<Option<Appraisal>, HostFault> {
    let time = TimeControl { move_time: Some(TIME_FOR_A_POSITION), bank: None };
    let conditions = Conditions { time, memory_mib: MEMORY_MIB, ..Conditions::usual(record.variant, false) };
    let _reservation = memory.reserve(bot.most_memory(&conditions))?;
    appraise_next(record, done, |moves: &[Move]| {
        let sides = [0, 0].map(|seed| bot.side_against_person(&conditions, seed));
        let mut game =
            Game::new(conditions, record.start_position(), moves, sides).map_err(HostFault::runtime)?;
        let ply = game.transcript().moves.len();
        let point = game
            .turn()?
            .answer
            .map_err(|failure| HostFault::Runtime(format!("the reviewer {}", failure.deed)))?;
        Ok((point, game.transcript().note_at(ply).cloned().unwrap_or_default()))
    })
}
