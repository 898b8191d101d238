//! One run of a native engine.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use arena_players::{BotFailure, EngineConnection, EngineEvent, HostFault, NoAnswer, stalls};
use arena_referee::Fault;
use arena_sdk::wire::Clocks;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

use crate::process_group::ProcessGroup;

/// For leaving by itself, as the Gomocup protocol allows.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);
/// An engine's own children may hold its streams open after it has died.
const EXIT_POLL: Duration = Duration::from_millis(200);

pub(super) struct EngineProcess {
    engine: Child,
    /// Standard output, then standard error. Each is `None` once it has ended.
    streams: [Option<File>; 2],
    read_errors_last: bool,
    began: Instant,
    allowance: Duration,
    tolerance: Duration,
    used: Duration,
    answers_about: Arc<OnceLock<bool>>,
    group: ProcessGroup,
}

impl EngineProcess {
    pub fn start(
        command: &mut Command,
        answers_about: Arc<OnceLock<bool>>,
    ) -> Result<EngineProcess, HostFault> {
        let spawn = || {
            let group = ProcessGroup::start()?;
            command.process_group(group.id());
            let mut engine =
                command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
            // An engine that does not read must not hold the arena up.
            engine.stdin.as_ref().map(|input| ioctl_fionbio(input, true)).transpose()?;
            let streams = [engine.stdout.take().map(OwnedFd::from), engine.stderr.take().map(OwnedFd::from)];
            let (streams, zero) = (streams.map(|stream| stream.map(File::from)), Duration::ZERO);
            io::Result::Ok(EngineProcess {
                engine,
                streams,
                read_errors_last: false,
                began: Instant::now(),
                allowance: zero,
                tolerance: zero,
                used: zero,
                answers_about,
                group,
            })
        };
        spawn().map_err(|cause| {
            HostFault::Runtime(format!("cannot run {}: {cause}", command.get_program().display()))
        })
    }

    /// What either stream has within this time. Errors come first, since they lead up to an answer.
    fn read(&mut self, time: Duration) -> io::Result<Option<EngineEvent>> {
        let open: Vec<_> = [1, 0].into_iter().filter(|&index| self.streams[index].is_some()).collect();
        let mut watched: Vec<_> = open
            .iter()
            .filter_map(|&index| self.streams[index].as_ref())
            .map(|stream| PollFd::new(stream, PollFlags::IN))
            .collect();
        poll(&mut watched, Timespec::try_from(time).ok().as_ref())?;
        let mut ready = open
            .iter()
            .zip(&watched)
            .filter(|(_, watched)| !watched.revents().is_empty())
            .map(|(&index, _)| index);
        // By turns if both have something, so that a flood of errors cannot hide an answer.
        let (first, second) = (ready.next(), ready.next());
        let Some(index) = second.filter(|_| self.read_errors_last).or(first) else { return Ok(None) };
        self.read_errors_last = index == 1;
        let mut bytes = vec![0; 16 << 10];
        let length = self.streams[index].as_mut().map_or(Ok(0), |stream| stream.read(&mut bytes))?;
        bytes.truncate(length);
        self.streams[index].take_if(|_| length == 0);
        Ok(Some(if index == 0 { EngineEvent::Output(bytes) } else { EngineEvent::Errors(bytes) }))
    }

    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            match self.engine.try_wait() {
                Ok(None) if began.elapsed() < EXIT_TIMEOUT => {
                    std::thread::sleep(began.elapsed().clamp(EXIT_TIMEOUT / 5000, EXIT_TIMEOUT / 100))
                }
                status => return status.ok().flatten(),
            }
        }
    }

    fn exit_failure(&mut self) -> NoAnswer {
        let reason = match self.wait_for_exit().map(|status| (status.code(), status.signal())) {
            Some((Some(code), _)) => format!("exited with status {code}"),
            Some((_, Some(signal))) => format!("was killed by signal {signal}"),
            _ => "closed its standard output".into(),
        };
        BotFailure::new(Fault::Crash, reason).into()
    }
}

impl EngineConnection for EngineProcess {
    fn begin(&mut self, clocks: &Clocks, tolerance: Duration) {
        (self.began, self.allowance, self.tolerance) = (stalls::now(), clocks.allowance, tolerance);
    }

    /// An engine that cannot be told will not answer, and loses for that.
    fn send(&mut self, text: &str) {
        let _ = self.engine.stdin.as_mut().map(|input| input.write_all(text.as_bytes()));
    }

    fn receive(&mut self, timeout: Option<Duration>) -> Result<EngineEvent, NoAnswer> {
        let (asked, limit) = (Instant::now(), self.allowance + self.tolerance);
        // Giving up on one answer must not use up the time for all.
        let timeout = timeout.map(|timeout| timeout.min(limit.saturating_sub(self.began.elapsed()) / 2));
        loop {
            let has_ended =
                self.streams[0].is_none() || self.engine.try_wait().is_ok_and(|status| status.is_some());
            let wait = limit
                .saturating_sub(self.began.elapsed())
                .min(timeout.unwrap_or(Duration::MAX))
                .min(EXIT_POLL);
            let event = self.read(if has_ended { Duration::ZERO } else { wait });
            self.used = self.began.elapsed();
            match event {
                Ok(None) if has_ended => return Err(self.exit_failure()),
                _ if self.used > limit => return Err(stalls::lateness(self.began, self.allowance)),
                Ok(Some(event)) => return Ok(event),
                Ok(None) if timeout.is_some_and(|timeout| asked.elapsed() >= timeout) => {
                    return Ok(EngineEvent::WaitsForInput);
                }
                Err(cause) if cause.kind() != ErrorKind::Interrupted => {
                    return Err(HostFault::runtime(cause).into());
                }
                Ok(None) | Err(_) => {}
            }
        }
    }

    fn used(&self) -> Duration {
        self.used
    }

    fn memory(&self) -> u64 {
        0
    }

    fn answers_about(&self) -> &OnceLock<bool> {
        &self.answers_about
    }

    fn announced_time(&self, time: Duration) -> Duration {
        time
    }
}

impl Drop for EngineProcess {
    fn drop(&mut self) {
        drop(self.engine.stdin.take());
        self.wait_for_exit();
        self.group.kill();
        // It may have left the group.
        let _ = self.engine.kill().and_then(|()| self.engine.wait());
    }
}
