//! The game in play: what players and bots ask, put to the referee.

use arena_referee::{Action, Fault, Offer, Seat};
use arena_rules::Point;

use super::{Context, Table};
use crate::{Errand, Hint, Millis, Play, Refusal, Round};

impl Table {
    /// Says why asking for this would be refused.
    pub fn check_offer(&self, seat: Seat, offer: Offer) -> Result<(), Refusal> {
        let referee = self.round_in_play().ok_or(arena_referee::Refusal::GameOver)?.referee();
        Ok(match self.request(seat, offer)? {
            (seat, Action::Grant(_)) => referee.check_grant(seat, offer),
            _ => referee.check_offer(seat, offer),
        }?)
    }

    /// From when this seat may claim the win, if the opponent stays away. A pause excuses absence.
    pub fn claim_opens_at(&self, seat: Seat, grace: Millis) -> Option<Millis> {
        self.running_round().filter(|_| !self.is_solo())?;
        Some(self.chairs[(!seat).index()]?.away_since? + grace)
    }

    /// The user who must move now, if they are away from the table.
    pub fn awaited(&self) -> Option<i64> {
        let chair = self.chairs[self.running_round()?.referee().seat_to_move().index()]?;
        chair.occupant.person().filter(|_| chair.away_since.is_some())
    }

    /// Says why asking for a hint would be refused.
    pub fn check_hint(&self, seat: Seat) -> Result<(), Refusal> {
        let referee = self.round_in_play().ok_or(arena_referee::Refusal::GameOver)?.referee();
        match referee.seat_to_move() {
            _ if self.bot().is_none() => Err(Refusal::HintsNeedABot),
            _ if referee.paused_at().is_some() => Err(arena_referee::Refusal::Paused.into()),
            mover if mover != seat => Err(arena_referee::Refusal::NotYourTurn.into()),
            _ => Ok(()),
        }
    }

    /// What a bot must think about now.
    pub fn errand(&self) -> Option<Errand> {
        let round = self.running_round()?;
        let mover = round.players()[round.referee().seat_to_move().index()];
        mover.bot().map(Errand::Move).or((round.hint() == Some(Hint::Awaited)).then_some(Errand::Hint))
    }

    /// The move for the errand in this game at this step, or else the bot's fault and what it did.
    pub fn answer_as_bot(
        &mut self,
        (game, step): (u32, usize),
        answer: Result<Point, (Fault, String)>,
        now: Millis,
    ) -> Result<(), Refusal> {
        let errand = self.errand().ok_or(Refusal::NotNow)?;
        let round = self.game(game)?;
        round.check_step(step, None)?;
        if errand == Errand::Hint {
            round.set_hint(answer.map_or(Hint::Failed, Hint::Given));
            return Ok(());
        }
        let seat = round.referee().seat_to_move();
        match answer {
            Ok(point) => round.take_turn(seat, Action::Move(point), None, now),
            Err((fault, deed)) => {
                round.act(seat, Action::Forfeit(fault), now).map(|()| round.set_reason(deed))
            }
        }
    }

    /// Takes a user from their seat, or declines their challenge for them. A game in play is lost, or aborted.
    pub fn expel(&mut self, user: i64, context: &Context) -> Result<(), Refusal> {
        match self.seat_of(user) {
            Some(seat) => self.abandon(seat, context.now),
            None if self.invited == Some(user) => self.turn_down(user),
            None => Ok(()),
        }
    }

    pub(super) fn abandon(&mut self, seat: Seat, now: Millis) -> Result<(), Refusal> {
        // A look at the board is no game to keep, unless another person was waiting for it.
        let is_solo = self.is_solo();
        self.round.take_if(|round| is_solo && !round.is_over() && round.own_moves() < 2);
        if let Some(round) = self.round.as_mut().filter(|round| !round.is_over()) {
            round.act(seat, Action::Forfeit(Fault::Abandoned), now)?;
        }
        self.leave(seat, now);
        Ok(())
    }

    pub(super) fn play(
        &mut self,
        seat: Seat,
        game: u32,
        play: Play,
        context: &Context,
    ) -> Result<(), Refusal> {
        let now = context.now;
        if let (Play::Move { step, point, .. }, Some(round)) =
            (play, self.round().filter(|round| round.number() == game))
        {
            // First, so that a winning move which is sent twice is known as such.
            round.check_step(step, Some(point))?;
        }
        let may_claim = self.claim_opens_at(seat, context.grace).is_some_and(|opens| opens <= now);
        let round = self.game(game)?;
        match play {
            Play::Move { point, thought_ms, .. } => {
                round.take_turn(seat, Action::Move(point), thought_ms, now)
            }
            Play::Choose { step, choice } => {
                round.check_step(step, None)?;
                round.take_turn(seat, Action::Choose(choice), None, now)
            }
            Play::Offer { offer } => {
                let (seat, action) = self.request(seat, offer)?;
                self.game(game)?.act(seat, action, now)
            }
            Play::Accept { offer } => round.act(seat, Action::Accept(offer), now),
            Play::Decline { offer } => round.act(seat, Action::Decline(offer), now),
            Play::Hint { step } => {
                round.check_step(step, None)?;
                self.check_hint(seat)?;
                let round = self.game(game)?;
                if round.hint().is_none_or(|hint| hint == Hint::Failed) {
                    round.set_hint(Hint::Awaited);
                }
                Ok(())
            }
            Play::Resign => round.act(seat, Action::Resign, now),
            Play::Abandon => self.abandon(seat, now),
            Play::Claim if may_claim => self.abandon(!seat, now),
            Play::Claim => Err(Refusal::TooEarlyToClaim),
        }
    }

    fn game(&mut self, number: u32) -> Result<&mut Round, Refusal> {
        let round = self.round.as_mut().filter(|round| round.number() == number && !round.is_over());
        round.ok_or(arena_referee::Refusal::GameOver.into())
    }

    /// What the referee is told when a seat asks for something, and in which seat's name.
    fn request(&self, seat: Seat, offer: Offer) -> Result<(Seat, Action), Refusal> {
        let has_bot = self.bot().is_some();
        match (offer, self.round()) {
            _ if !self.is_solo() => Ok((seat, Action::Offer(offer))),
            (Offer::Draw, _) if has_bot => Err(Refusal::BotsPlayOn),
            // At one screen, the last stone goes, whoever placed it.
            (Offer::Undo, Some(round)) if !has_bot => {
                let last_mover =
                    Seat::BOTH.into_iter().max_by_key(|&seat| round.referee().last_move_of(seat));
                Ok((last_mover.unwrap_or(seat), Action::Grant(offer)))
            }
            _ => Ok((seat, Action::Grant(offer))),
        }
    }
}
