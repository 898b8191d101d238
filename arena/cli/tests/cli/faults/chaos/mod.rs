//! What `scripts/faults` runs: a tournament on three workers and people's games on two servers, under faults that a
//! seed chooses. The seed fixes the faults and the games, but not the instant at which each fault comes.

mod fault;
mod fleet;

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use arena_sdk::Rng;

use super::people::{Addresses, Person};
use crate::support::psql::{HELD, WAITING_FOR_LOCKS};
use crate::tournaments::server::assert_same_games;
use fault::{Fault, WORK, plan};
use fleet::{Fleet, WORKERS};

/// With no game stored for this long, the site has not come back. It only ends a test that hangs.
const PATIENCE: Duration = Duration::from_secs(180);

/// When a fault comes. Either way games are held back for the later faults, so no machine is too quick.
#[derive(Clone, Copy, PartialEq)]
enum Timing {
    /// At any instant of a stream of games. Leases take their real time to lapse.
    Free,
    /// When every worker has played a game and waits to store it. That takes few games.
    Staged,
}

#[test]
fn short() {
    run(1, &["house/random", "house/windows"], 60, Fault::ALL.len(), Timing::Staged);
}

#[test]
#[ignore = "scripts/faults runs it"]
fn full() {
    let setting = |name: &str| std::env::var(format!("ARENA_FAULTS_{name}")).unwrap().parse::<u64>().unwrap();
    let bots = ["house/random", "house/windows", "house/beginner", "house/novice", "house/casual"];
    run(setting("SEED"), &bots, setting("GAMES") as usize, setting("COUNT") as usize, Timing::Free);
}

fn run(seed: u64, bots: &[&str], games: usize, faults: usize, timing: Timing) {
    let pairs = bots.len() * (bots.len() - 1) / 2;
    let (mut rng, games, addresses) =
        (Rng::new(seed), games.next_multiple_of(2 * pairs), Addresses::default());
    let mut fleet = Fleet::start(&addresses);
    let mut people = Person::seat_five(&fleet.address(), &mut rng);
    let file = format!(
        "game = 'gomoku'\nseed = {seed}\ngames = {}\nmove-time = '2ms'\nbots = {bots:?}",
        games / pairs
    );
    fleet.site.shell.write("cup.toml", file);
    fleet.site.db.hold_new_games();
    fleet.site.shell.text("tournament submit cup.toml --key cup");

    let (began, plan) = (Instant::now(), plan(&mut rng, faults));
    Person::play_during(&mut people, &addresses, |move_counts| {
        let until_everyone_moves = |fleet: &mut Fleet| {
            let before: Vec<_> = move_counts.iter().map(|count| count.load(Ordering::Relaxed)).collect();
            let mut counts = move_counts.iter().zip(before).peekable();
            wait(fleet, |_, _| {
                while counts.next_if(|(count, before)| count.load(Ordering::Relaxed) > *before).is_some() {}
                counts.peek().is_none()
            });
        };
        until_everyone_moves(&mut fleet);
        for (index, &(fault, random)) in plan.iter().enumerate() {
            let played = match timing {
                Timing::Free => {
                    let [due, next] = [1, 2].map(|ahead| games * (index + ahead) / (faults + 2));
                    inject_in_play(&mut fleet, fault, random, [due, next])
                }
                Timing::Staged => inject_staged(&mut fleet, fault, random),
            };
            println!("{:4} s {played:6} games: {fault:?}", began.elapsed().as_secs());
        }
        fleet.site.db.release_games("true");
        wait(&mut fleet, |fleet, played| played >= games && fleet.is_whole());
        until_everyone_moves(&mut fleet);
    });
    let took = began.elapsed();

    let (address, db) = (fleet.address(), &fleet.site.db);
    let at_tables: HashSet<_> = people.iter_mut().flat_map(|person| person.check(&address, db)).collect();
    let counts = db.sql(
        "SELECT (SELECT count(*) FROM games WHERE tournament_id = 1), played, rated_games, (SELECT count(*) FROM queue), status
         FROM tournaments JOIN pools ON pools.id = pool_id",
    );
    assert_eq!(counts, format!("{games}|{games}|{games}|0|finished"), "a game is lost, or counted twice");
    let disturbed = fleet.organizer().json("tournament submit cup.toml --key cup --wait");
    let taken_back = fleet.stop();
    assert!(taken_back > 0 || timing == Timing::Free, "no lease has lapsed");
    println!("Playing the same tournament undisturbed");
    assert_same_games(&disturbed, &fleet.site.shell.json("tournament run cup.toml"));

    let mut kinds = BTreeMap::<_, usize>::new();
    plan.iter().for_each(|&(fault, _)| *kinds.entry(fault).or_default() += 1);
    let moves: usize = people.iter().map(|person| person.acknowledged.len()).sum();
    println!("Seed {seed}: {faults} faults in {} s: {kinds:?}", took.as_secs());
    println!("{games} games, each stored once, with the moves and standings of the undisturbed run");
    println!("{taken_back} were taken back from dead or stopped workers, and none was set aside");
    println!(
        "People made {moves} acknowledged moves and finished {} games: none lost or forfeited",
        at_tables.len()
    );
    println!("The slowest exit after SIGTERM took {:.1} s", fleet.slowest_stop.as_secs_f64());
}

/// Once more than `due` games are played, of the first `released`. Returns how many were.
fn inject_in_play(fleet: &mut Fleet, fault: Fault, random: u64, [due, released]: [usize; 2]) -> usize {
    wait(fleet, |fleet, _| fleet.has_a_victim(fault));
    fleet.site.db.release_games(&format!("number <= {released}"));
    let played = wait(fleet, |_, played| played >= released.min(due + 1));
    fleet.inject(fault, random, None);
    played
}

/// Returns how many games were played before it.
fn inject_staged(fleet: &mut Fleet, fault: Fault, random: u64) -> usize {
    wait(fleet, |fleet, _| fleet.has_a_victim(fault) && fleet.those_up(WORK).len() == WORKERS);
    let lock = fleet.site.db.lock_tournaments();
    // One at a time, so that no worker claims another's.
    let next = format!(
        "number = (SELECT min(number) FROM queue WHERE {HELD})
         AND NOT EXISTS (SELECT FROM queue WHERE lease IS NULL AND NOT ({HELD}))"
    );
    let played = wait(fleet, |fleet, _| {
        fleet.site.db.release_games(&next);
        fleet.site.db.sql(&format!("SELECT count(*) >= {WORKERS} {WAITING_FOR_LOCKS}")) == "t"
    });
    fleet.inject(fault, random, Some(lock));
    if matches!(fault, Fault::KillWorker | Fault::FreezeWorker) {
        wait(fleet, |fleet, _| fleet.site.db.sql("SELECT count(lease) <= 1 FROM queue") == "t");
        fleet.site.db.expire_leases();
    }
    wait(fleet, |fleet, _| {
        fleet.site.db.sql(&format!("SELECT count(*) FROM queue WHERE NOT ({HELD})")) == "0"
    });
    played
}

/// Looks after the fleet until `is_done`, and returns how many games were played by then.
fn wait(fleet: &mut Fleet, mut is_done: impl FnMut(&mut Fleet, usize) -> bool) -> usize {
    let mut last = (0, Instant::now());
    loop {
        let state = fleet
            .site
            .db
            .sql("SELECT played, (SELECT count(*) FROM queue WHERE is_set_aside) FROM tournaments");
        let played = state.strip_suffix("|0").expect("no game is set aside").parse().unwrap();
        fleet.supervise();
        if is_done(fleet, played) {
            return played;
        }
        last = if played == last.0 { last } else { (played, Instant::now()) };
        assert!(last.1.elapsed() < PATIENCE, "the tournament stands still at {played} games");
        std::thread::sleep(Duration::from_millis(200));
    }
}
