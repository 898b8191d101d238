//! What `scripts/faults` runs: a tournament on three workers and people's games on two servers, under faults that a
//! seed chooses. The seed fixes the faults and the games, but not the instant at which each fault strikes.

mod fault;
mod fleet;

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};

use arena_sdk::Rng;

use super::people::{Addresses, Person};
use crate::server::assert_same_games;
use fault::{Fault, plan};
use fleet::Fleet;

const BOTS: &str = "['house/random', 'house/windows', 'house/beginner', 'house/novice', 'house/casual']";
const PAIRS: usize = 10;
/// The faults are spread over this share of the games, so that the last still finds some in play.
const STORMY_SHARE: f64 = 0.7;
/// With no game stored for this long, the site has not come back.
const PATIENCE: Duration = Duration::from_secs(120);

#[test]
fn short() {
    storm(1, 1000, Fault::ALL.len());
}

#[test]
#[ignore = "scripts/faults runs it"]
fn full() {
    let setting = |name: &str| std::env::var(format!("ARENA_FAULTS_{name}")).unwrap().parse::<u64>().unwrap();
    storm(setting("SEED"), setting("GAMES") as usize, setting("COUNT") as usize);
}

fn storm(seed: u64, games: usize, faults: usize) {
    let (mut rng, games, addresses) =
        (Rng::new(seed), games.next_multiple_of(2 * PAIRS), Addresses::default());
    let mut fleet = Fleet::start(&addresses);
    let mut people = Person::seat_five(&fleet.address(), &mut rng);
    let file = format!(
        "game = 'gomoku'\nseed = {seed}\ngames = {}\nmove-time = '2ms'\nbots = {BOTS}",
        games / PAIRS
    );
    fleet.site.shell.write("cup.toml", file);
    fleet.site.shell.text("tournament submit cup.toml --key storm");

    let (began, plan) = (Instant::now(), plan(&mut rng, faults));
    Person::play_during(&mut people, &addresses, || {
        for (index, &(fault, lot)) in plan.iter().enumerate() {
            let mut due = (STORMY_SHARE * (games * (index + 1)) as f64 / faults as f64) as usize;
            if !fleet.can_strike(fault) {
                due = due.max(wait_for_a_victim(&mut fleet, fault) + 1);
            }
            let played = wait(&mut fleet, |_, played| played >= due.min(games));
            fleet.strike(fault, lot);
            assert!(played < games, "the tournament ended before fault {}; give it more games", index + 1);
            println!("{:4} s {played:6} games: {fault:?}", began.elapsed().as_secs());
        }
        wait(&mut fleet, |fleet, played| played >= games && fleet.is_whole());
    });
    let took = began.elapsed();

    let (address, postgres) = (fleet.address(), &fleet.site.postgres);
    let at_tables: HashSet<_> =
        people.iter_mut().flat_map(|person| person.check(&address, postgres)).collect();
    assert!(people.iter().all(|person| !person.acknowledged.is_empty()), "somebody never moved");
    let counts = postgres.sql(
        "SELECT (SELECT count(*) FROM games WHERE tournament_id = 1), played, rated_games, (SELECT count(*) FROM queue), status
         FROM tournaments JOIN pools ON pools.id = pool_id",
    );
    assert_eq!(counts, format!("{games}|{games}|{games}|0|finished"), "a game is lost, or counted twice");
    let disturbed = fleet.organizer().json("tournament submit cup.toml --key storm --wait");
    let taken_back = fleet.stop();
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

/// The tournament is paused meanwhile, or a quick machine would end it before the faults.
fn wait_for_a_victim(fleet: &mut Fleet, fault: Fault) -> usize {
    let change = |from, to| format!("UPDATE tournaments SET status = '{to}' WHERE status = '{from}'");
    fleet.site.postgres.sql(&change("running", "paused"));
    let played = wait(fleet, |fleet, _| fleet.can_strike(fault));
    fleet.site.postgres.sql(&change("paused", "running"));
    played
}

/// Looks after the fleet until `is_done`, and returns how many games were played by then.
fn wait(fleet: &mut Fleet, mut is_done: impl FnMut(&mut Fleet, usize) -> bool) -> usize {
    let mut last = (0, Instant::now());
    loop {
        let state = fleet
            .site
            .postgres
            .sql("SELECT played, (SELECT count(*) FROM queue WHERE is_set_aside) FROM tournaments");
        let played = state.strip_suffix("|0").expect("no game is set aside").parse().unwrap();
        fleet.tend();
        if is_done(fleet, played) {
            return played;
        }
        last = if played == last.0 { last } else { (played, Instant::now()) };
        assert!(last.1.elapsed() < PATIENCE, "the tournament stands still at {played} games");
        std::thread::sleep(Duration::from_millis(200));
    }
}
