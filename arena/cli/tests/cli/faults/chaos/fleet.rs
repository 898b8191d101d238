//! Servers and workers, the faults that hit them, and a service manager that brings them back.

use std::time::{Duration, Instant};

use arena_store::LEASE;
use rustix::process::Signal;

use super::fault::{Fault, WORK};
use crate::faults::people::Addresses;
use crate::faults::process::Process;
use crate::faults::site::{SERVE, Site};
use crate::support::Shell;
use crate::support::psql::{Lock, WAITING_FOR_LOCKS};

pub const WORKERS: usize = 3;
const LONGEST_ABSENCE_MS: u64 = 2000;

enum State {
    Starting,
    Up,
    Down {
        until: Instant,
    },
    /// With the tokens of the leases that were held at the time.
    Frozen {
        until: Instant,
        leases: String,
    },
}

struct Member {
    words: &'static str,
    process: Process,
    state: State,
}

pub struct Fleet<'a> {
    members: Vec<Member>,
    pub site: Site,
    addresses: &'a Addresses,
    /// All that its processes have printed, once they have ended.
    said: String,
    pub slowest_stop: Duration,
}

impl Fleet<'_> {
    /// All at once, on an empty database.
    pub fn start(addresses: &Addresses) -> Fleet<'_> {
        let site = Site::without_tables();
        let commands = [SERVE; 2].into_iter().chain([WORK; WORKERS]);
        let spawned: Vec<_> = commands.map(|words| (words, site.spawn(words))).collect();
        let members = spawned.into_iter().map(|(words, new)| Member {
            words,
            process: new.once_ready(),
            state: State::Up,
        });
        let mut fleet = Fleet {
            members: members.collect(),
            site,
            addresses,
            said: String::new(),
            slowest_stop: Duration::ZERO,
        };
        fleet.publish_addresses();
        fleet.organizer();
        fleet
    }

    pub fn address(&self) -> String {
        self.members[0].process.address().unwrap()
    }

    pub fn organizer(&mut self) -> &Shell {
        self.site.talk_to(&self.members[0].process);
        &self.site.shell
    }

    pub fn is_whole(&self) -> bool {
        self.members.iter().all(|member| matches!(member.state, State::Up))
    }

    pub fn has_a_victim(&self, fault: Fault) -> bool {
        fault.victim().is_none_or(|words| !self.those_up(words).is_empty())
    }

    pub fn those_up(&self, words: &str) -> Vec<usize> {
        let is_fit = |member: &Member| member.words == words && matches!(member.state, State::Up);
        (0..self.members.len()).filter(|&index| is_fit(&self.members[index])).collect()
    }

    /// `lock` is what the workers wait for, if the fault is staged. Nothing then stays away longer than it must.
    pub fn inject(&mut self, fault: Fault, random: u64, lock: Option<Lock>) {
        let absence = Duration::from_millis(if lock.is_some() { 0 } else { random % LONGEST_ABSENCE_MS });
        let (victims, Site { postgres, proxy, .. }) =
            (fault.victim().map(|words| self.those_up(words)), &mut self.site);
        match (fault, victims) {
            (_, Some(victims)) => self.hit(victims[random as usize % victims.len()], fault, absence, lock),
            (Fault::CutConnections, _) => proxy.cut(),
            (Fault::SilenceConnections, _) => proxy.silence(),
            _ => {
                postgres.stop(if fault == Fault::KillPostgres { Signal::KILL } else { Signal::INT });
                drop(lock);
                std::thread::sleep(absence);
                postgres.start();
            }
        }
    }

    fn hit(&mut self, index: usize, fault: Fault, absence: Duration, lock: Option<Lock>) {
        self.members[index].state = State::Down { until: Instant::now() + absence };
        // Before its port is free for anybody to take.
        self.publish_addresses();
        let (Member { process, state, .. }, db) = (&mut self.members[index], &self.site.db);
        match fault {
            Fault::FreezeWorker | Fault::FreezeServer => {
                process.running.signal(Signal::STOP);
                let leases = db.sql(
                    "SELECT coalesce(array_agg(DISTINCT lease), '{}') FROM queue WHERE lease IS NOT NULL",
                );
                let mut until = Instant::now() + LEASE + Duration::from_secs(1);
                if lock.is_some() && fault == Fault::FreezeWorker {
                    // Or it would get the lock, and keep it until Postgres ended its session ten seconds later.
                    db.sql(&format!("SELECT pg_terminate_backend(pid) {WAITING_FOR_LOCKS}"));
                    until = Instant::now();
                }
                *state = State::Frozen { until, leases };
            }
            Fault::EndWorker => {
                let began = Instant::now();
                process.running.signal(Signal::TERM);
                drop(lock);
                process.exits_in_time();
                self.slowest_stop = self.slowest_stop.max(began.elapsed());
            }
            _ => process.running.signal(Signal::KILL),
        }
    }

    pub fn supervise(&mut self) {
        for Member { words, process, state } in &mut self.members {
            let is_due = |moment: &Instant| *moment < Instant::now();
            let have_ended = |leases| {
                *words == SERVE
                    || self.site.db.sql(&format!("SELECT count(*) FROM queue WHERE lease = ANY ('{leases}')"))
                        == "0"
            };
            let exit_status = process.exit_status();
            *state = match (&*state, exit_status) {
                (State::Starting, None) if process.is_ready() => State::Up,
                // It met one of the faults before it had the database.
                (State::Starting, Some(status)) if status.code() == Some(1) && !process.is_ready() => {
                    State::Down { until: Instant::now() }
                }
                (State::Down { until }, Some(_)) if is_due(until) => {
                    self.said += &std::mem::replace(process, self.site.spawn(words)).said();
                    State::Starting
                }
                (State::Starting | State::Up | State::Frozen { .. }, Some(status)) => {
                    panic!("`{words}` ended by itself, with {status}:\n{}", process.said())
                }
                (State::Frozen { until, leases }, None) if is_due(until) && have_ended(leases) => {
                    process.running.signal(Signal::CONT);
                    State::Up
                }
                _ => continue,
            };
        }
        self.publish_addresses();
    }

    fn publish_addresses(&self) {
        let servers = self.members.iter().filter(|member| member.words == SERVE);
        let address =
            |member: &Member| member.process.address().filter(|_| matches!(member.state, State::Up));
        *self.addresses.lock().unwrap() = servers.map(address).collect();
    }

    /// Ends them all, and reads their logs. Returns how many games were taken back after a lapse.
    pub fn stop(&mut self) -> usize {
        for Member { process, .. } in &mut self.members {
            let began = Instant::now();
            process.stop();
            self.slowest_stop = self.slowest_stop.max(began.elapsed());
            self.said += &process.said();
        }
        let is_unclear = |line: &&str| line.contains("panicked") || line.contains("a query failed");
        assert_eq!(self.said.lines().find(is_unclear), None, "a fault was taken for the arena's own");
        let counts = self.said.lines().filter_map(|line| line.split_once(" games are taken back"));
        counts.map(|(before, _)| before.rsplit([' ', '"']).next().unwrap().parse::<usize>().unwrap()).sum()
    }
}
