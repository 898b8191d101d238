//! What [`crate::export_bot!`] puts behind the exported functions.

use crate::host::Host;
use crate::swap2::Answer;
use crate::wire::{BUFFER_BYTES, Decision, Request, Start, write_answer};
use crate::{Bot, Move, Point, Position, Rng, Turn};

pub struct Guest<B> {
    buffer: Vec<u8>,
    session: Option<Session<B>>,
}

impl<B> Default for Guest<B> {
    fn default() -> Self {
        Host::log_panics();
        Guest { buffer: vec![0; BUFFER_BYTES], session: None }
    }
}

impl<B: Bot> Guest<B> {
    pub fn buffer(&mut self) -> *mut u8 {
        self.buffer.as_mut_ptr()
    }

    pub fn start(&mut self, length: usize) {
        let request = read(&self.buffer[..length]);
        self.session = Some(Session::start(&request, &Host::new(&request)));
    }

    pub fn choose(&mut self, length: usize) -> u32 {
        let request = read(&self.buffer[..length]);
        let session = self.session.as_mut().expect("the arena calls start first");
        let point = session.choose(&request, &Host::new(&request));
        u16::from_le_bytes(Move::from(point).to_bytes()).into()
    }

    pub fn swap2(&mut self, length: usize) -> u64 {
        let request = read(&self.buffer[..length]);
        let session = self.session.as_mut().expect("the arena calls start first");
        write_answer(&session.swap2(&request, &Host::new(&request)))
    }
}

fn read(bytes: &[u8]) -> Request<'_> {
    Request::read(bytes).expect("the arena sends whole requests")
}

/// A bot and the game as it last saw it, so that a request costs only its new moves.
pub(crate) struct Session<B> {
    bot: B,
    rng: Rng,
    start: Start,
    moves: Vec<u8>,
    position: Position,
}

impl<B: Bot> Session<B> {
    pub fn start(request: &Request, host: &Host) -> Session<B> {
        let (mut bot, mut rng) = (B::default(), Rng::new(request.seed));
        bot.start(request.start.variant, &mut Turn { request, rng: &mut rng, host });
        Session {
            bot,
            rng,
            start: request.start.clone(),
            moves: Vec::new(),
            position: start_position(request),
        }
    }

    pub fn choose(&mut self, request: &Request, host: &Host) -> Point {
        self.catch_up(request);
        // So that it is not inlined, and a backtrace has its name.
        let choose: fn(&mut B, &Position, &mut Turn) -> Point = std::hint::black_box(B::choose);
        choose(&mut self.bot, &self.position, &mut Turn { request, rng: &mut self.rng, host })
    }

    pub fn swap2(&mut self, request: &Request, host: &Host) -> Answer {
        let Decision::Swap2(question) = request.decision else { return Answer::Default };
        self.catch_up(request);
        self.bot.swap2(question, &self.position, &mut Turn { request, rng: &mut self.rng, host })
    }

    fn catch_up(&mut self, request: &Request) {
        if self.start != request.start || !request.moves.starts_with(&self.moves) {
            self.start = request.start.clone();
            self.position = start_position(request);
            self.moves.clear();
        }
        let unseen = &request.moves[self.moves.len()..];
        for point in unseen.as_chunks().0.iter().filter_map(|&bytes| Move::from_bytes(bytes).point()) {
            self.position.play(point).expect("the arena sends legal moves");
        }
        self.moves.extend_from_slice(unseen);
    }
}

fn start_position(request: &Request) -> Position {
    request.start.position().expect("the arena sends a sound start position")
}
