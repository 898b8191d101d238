//! An engine that speaks on its standard input and output, as a [`Player`].

mod chatter;
mod conversation;
mod gomocup;
mod nboard;
mod swap2board;
mod thoughts;

use std::sync::OnceLock;
use std::time::Duration;

use arena_rules::{Game, Point, Position};
use arena_sdk::Report;
use arena_sdk::swap2::Answer;
use arena_sdk::wire::{Clocks, Request};

use crate::{HostFault, Player, Reply, Setup, Stop};
use conversation::Conversation;

/// A running engine's streams and clock.
pub trait Link: Send {
    /// Starts the clock anew.
    fn begin(&mut self, clocks: &Clocks, tolerance: Duration);

    fn send(&mut self, text: &str);

    /// What the engine does next. A link that cannot tell waiting from thinking gives up after `patience`, or
    /// after half of the time that is left.
    /// An engine that is out of time, or has ended, is an error.
    fn hear(&mut self, patience: Option<Duration>) -> Result<Heard, Stop>;

    /// The time since [`Link::begin`] at which the engine was last heard.
    fn used(&self) -> Duration;

    fn memory(&self) -> u64;

    /// Whether the engine answered `ABOUT` when it was first asked, in this game or an earlier one.
    fn answers_about(&self) -> &OnceLock<bool>;

    /// The time to tell an engine that has so much.
    fn told(&self, time: Duration) -> Duration;
}

pub enum Heard {
    Output(Vec<u8>),
    Errors(Vec<u8>),
    /// What the link has to add to the log, such as a backtrace.
    Remark(Vec<u8>),
    /// It waits for input.
    Nothing,
}

trait Protocol: Send {
    fn greet(&mut self, engine: &mut Conversation, request: &Request, info: &Info) -> Result<(), Stop>;

    /// Whether an engine that has been asked before can be asked this.
    fn can_follow(&self, request: &Request) -> bool;

    fn ask(
        &mut self,
        engine: &mut Conversation,
        request: &Request,
        position: &Position,
    ) -> Result<(Point, Report), Stop>;

    fn swap2(&mut self, _engine: &mut Conversation, _request: &Request) -> Result<(Answer, Report), Stop> {
        Ok((Answer::Default, Report::default()))
    }

    /// The move for this request, if the engine gave it with an earlier answer.
    fn take_promised(&mut self, _request: &Request) -> Option<(Point, Report)> {
        None
    }
}

type Info = [(String, String)];
type Launch = dyn Fn(&Request) -> Result<Box<dyn Link>, Stop> + Send;

/// Speaks NBoard for Othello, and Gomocup for the other games.
pub struct Engine {
    launch: Box<Launch>,
    setup: Setup,
    running: Option<(Conversation, Box<dyn Protocol>)>,
}

impl Engine {
    pub fn new(
        setup: Setup,
        launch: impl Fn(&Request) -> Result<Box<dyn Link>, Stop> + Send + 'static,
    ) -> Engine {
        Engine { launch: Box::new(launch), setup, running: None }
    }

    /// An engine that can be asked this, with its clock running.
    fn ready(&mut self, request: &Request) -> Result<&mut (Conversation, Box<dyn Protocol>), Stop> {
        self.running.take_if(|(_, protocol)| !protocol.can_follow(request));
        let running = match &mut self.running {
            Some(running) => running,
            none => {
                let (manners, protocol): (_, Box<dyn Protocol>) = match request.start.variant.game() {
                    Game::Othello => (nboard::MANNERS, Box::new(nboard::NBoard)),
                    _ => (gomocup::MANNERS, Box::<gomocup::Gomocup>::default()),
                };
                let conversation =
                    Conversation::new((self.launch)(request)?, manners, self.setup.transcript.take());
                let running = none.insert((conversation, protocol));
                running
                    .0
                    .begin(&Clocks { allowance: self.setup.startup, ..request.clocks }, Duration::ZERO)?;
                running.1.greet(&mut running.0, request, &self.setup.info).map_err(Stop::while_starting)?;
                running
            }
        };
        running.0.begin(&request.clocks, self.setup.tolerance)?;
        Ok(running)
    }

    fn reply<A>(&mut self, heard: Result<(A, Report), Stop>) -> Result<Reply<A>, HostFault> {
        let (answer, report) = match Stop::sort(heard)? {
            Ok((answer, report)) => (Ok(answer), report),
            Err(failure) => (Err(failure), Report::default()),
        };
        let Some((engine, _)) = &mut self.running else { return Ok(Reply::bare(answer, Duration::ZERO)) };
        let log = engine.take_log(answer.is_err());
        Ok(Reply { answer, used: engine.link().used(), memory: engine.link().memory(), report, log })
    }
}

impl Player for Engine {
    fn choose(&mut self, request: &Request, position: &Position) -> Result<Reply, HostFault> {
        if let Some((point, report)) =
            self.running.as_mut().and_then(|(_, protocol)| protocol.take_promised(request))
        {
            return Ok(Reply { report, ..Reply::bare(Ok(point), Duration::ZERO) });
        }
        let heard =
            self.ready(request).and_then(|(engine, protocol)| protocol.ask(engine, request, position));
        self.reply(heard)
    }

    fn swap2(&mut self, request: &Request, _: &Position) -> Result<Reply<Answer>, HostFault> {
        let heard = self.ready(request).and_then(|(engine, protocol)| protocol.swap2(engine, request));
        self.reply(heard)
    }
}
