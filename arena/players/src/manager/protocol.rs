use arena_rules::{Point, Position};
use arena_sdk::Report;
use arena_sdk::swap2::Answer;
use arena_sdk::wire::Request;

use super::conversation::Conversation;
use crate::NoAnswer;

pub(super) trait Protocol: Send {
    fn start(&mut self, engine: &mut Conversation, request: &Request, info: &Info) -> Result<(), NoAnswer>;

    /// Whether an engine that has been asked before can be asked this.
    fn can_follow(&self, request: &Request) -> bool;

    fn ask(
        &mut self,
        engine: &mut Conversation,
        request: &Request,
        position: &Position,
    ) -> Result<(Point, Report), NoAnswer>;

    fn swap2(
        &mut self,
        _engine: &mut Conversation,
        _request: &Request,
    ) -> Result<(Answer, Report), NoAnswer> {
        Ok((Answer::Default, Report::default()))
    }

    /// The move for this request, if the engine gave it with an earlier answer.
    fn take_promised(&mut self, _request: &Request) -> Option<(Point, Report)> {
        None
    }
}

/// The keys and values of [`crate::PlayerSetup::info`].
pub(super) type Info = [(String, String)];
