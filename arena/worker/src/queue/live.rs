//! Showing games to spectators before they are finished.

use std::convert::Infallible;
use std::time::Duration;

use arena_records::{MoveNote, Transcript};
use arena_store::{Claim, Store};
use parking_lot::Mutex;

const LOOK_INTERVAL: Duration = Duration::from_millis(200);
/// A paced game rests on its opening for so many steps, while spectators take in the last result.
const OPENING_STEPS: u32 = 6;

/// The game that a game thread is playing, where the runtime can see it.
#[derive(Default)]
pub(super) struct Progress(Mutex<(i64, Transcript)>);

impl Progress {
    /// Called before every move, so it copies only what is new.
    pub fn update(&self, game_id: i64, game: &Transcript) {
        let (id, copy) = &mut *self.0.lock();
        if *id != game_id {
            (*id, *copy) = (game_id, Transcript::default());
        }
        extend(copy, game, game.moves.len());
    }

    /// `None` before the first game.
    pub fn game_id(&self) -> Option<i64> {
        Some(self.0.lock().0).filter(|&id| id != 0)
    }

    /// Publishes each game that lasts from one look to the next. Quicker games are seen as replays.
    pub async fn publish_slow_games(&self, store: &Store, claim: &Claim) -> Infallible {
        let (mut seen_id, mut published) = (None, None);
        loop {
            tokio::time::sleep(LOOK_INTERVAL).await;
            let (id, transcript) = self.0.lock().clone();
            let state = Some((id, transcript.moves.len(), transcript.swap2_turns().count()));
            if seen_id.replace(id) == Some(id)
                && published != state
                && store.publish(claim, id, &transcript).await.is_ok()
            {
                published = state;
            }
        }
    }
}

/// Gives out the claim's one game, already played, a move each step. It needs no game thread.
pub(super) async fn publish_at_pace(store: &Store, claim: &Claim, game: &Transcript, step: Duration) {
    let (claimed, mut shown) = (&claim.games[0], Transcript::default());
    for length in claimed.shown..game.moves.len() {
        extend(&mut shown, game, length);
        // Spectators see a move that is lost here with the next.
        let _ = store.publish(claim, claimed.id, &shown).await;
        tokio::time::sleep(if length == claimed.opening.len() { OPENING_STEPS * step } else { step }).await;
    }
}

/// Brings a copy up to the game's first `length` moves, without the logs.
fn extend(copy: &mut Transcript, game: &Transcript, length: usize) {
    let new = copy.moves.len()..length;
    (copy.opening, copy.swap2) = (game.opening, game.swap2_within(length));
    copy.moves.extend_from_slice(&game.moves[new.clone()]);
    copy.micros.extend_from_slice(&game.micros[new]);
    let notes = game.notes[copy.notes.len()..].iter().take_while(|note| usize::from(note.ply) < length);
    copy.notes.extend(notes.map(|note| MoveNote { log: Vec::new(), line: note.line.clone(), ..*note }));
}
