//! What stands in for the arena when a bot runs natively, in its tests.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use crate::Report;
use crate::wire::Request;

pub struct Host {
    deadline: Instant,
    pub log: RefCell<String>,
    pub report: RefCell<Report>,
}

impl Host {
    pub fn log_panics() {}

    pub fn new(request: &Request) -> Host {
        Host {
            deadline: Instant::now() + request.clocks.allowance,
            log: RefCell::default(),
            report: RefCell::default(),
        }
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub fn log(&self, text: &str) {
        self.log.borrow_mut().push_str(text);
    }

    pub fn report(&self, report: Report) {
        self.report.replace(report);
    }
}
