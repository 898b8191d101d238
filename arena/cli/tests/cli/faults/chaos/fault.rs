use arena_sdk::Rng;

use crate::faults::site::SERVE;

pub const WORK: &str = "worker --jobs 1";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    KillWorker,
    KillServer,
    /// SIGSTOP, until its games have been taken from it.
    FreezeWorker,
    FreezeServer,
    /// SIGTERM.
    EndWorker,
    RestartPostgres,
    KillPostgres,
    CutConnections,
    SilenceConnections,
}

impl Fault {
    pub const ALL: [Fault; 9] = [
        Fault::KillWorker,
        Fault::KillServer,
        Fault::FreezeWorker,
        Fault::FreezeServer,
        Fault::EndWorker,
        Fault::RestartPostgres,
        Fault::KillPostgres,
        Fault::CutConnections,
        Fault::SilenceConnections,
    ];

    /// The command of the processes of which it hits one.
    pub fn victim(self) -> Option<&'static str> {
        match self {
            Fault::KillWorker | Fault::FreezeWorker | Fault::EndWorker => Some(WORK),
            Fault::KillServer | Fault::FreezeServer => Some(SERVE),
            _ => None,
        }
    }
}

/// Every kind comes once before any comes again. Each has a random number, which picks its victim and how long it lasts.
pub fn plan(rng: &mut Rng, faults: usize) -> Vec<(Fault, u64)> {
    let rounds = std::iter::repeat_with(|| {
        let mut round = Fault::ALL.map(|fault| (rng.next_u64(), fault, rng.next_u64()));
        round.sort();
        round.map(|(_, fault, random)| (fault, random))
    });
    rounds.flatten().take(faults).collect()
}
