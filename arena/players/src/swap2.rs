//! A question in Swap2, put to any player, whether or not it knows the rule.

use arena_referee::Fault;
use arena_rules::Position;
use arena_sdk::Rng;
use arena_sdk::swap2::{Answer, Question, default_answer};
use arena_sdk::wire::{Decision, Request};

use crate::{BotFailure, HostFault, Player, Reply};

pub struct Swap2Reply {
    /// Its answer is legal, and is not [`Answer::Default`].
    pub reply: Reply<Answer>,
    /// The arena answered for the player.
    pub by_default: bool,
}

pub fn ask_swap2(
    player: &mut dyn Player,
    question: Question,
    request: &Request,
    position: &Position,
) -> Result<Swap2Reply, HostFault> {
    let mut reply =
        player.swap2(&Request { decision: Decision::Swap2(question), ..request.clone() }, position)?;
    let by_default = reply.answer == Ok(Answer::Default);
    if by_default {
        reply.answer = Ok(default_answer(question, position, &mut Rng::new(request.seed)));
    }
    if let Ok(Err(reason)) = reply.answer.as_ref().map(|answer| answer.check(question, position)) {
        reply.answer = Err(BotFailure::new(Fault::IllegalMove, reason));
    }
    Ok(Swap2Reply { reply, by_default })
}
