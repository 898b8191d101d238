//! A move that goes on and on keeps nobody else waiting, and ends when it is no longer wanted.

use std::time::Duration;

use arena_playing::default_jobs;
use rustix::process::Signal;

use super::people::post;
use super::site::{Site, page};
use crate::support::socket::Socket;
use crate::support::until;
use crate::tournaments::server::assert_same_games;

const QUICK: &str = "game = 'gomoku'\nseed = 2\ngames = 6\nbots = ['house/windows', 'house/random']";
const ENDLESS: &str = "game = 'gomoku'\ngames = 2\nmove-time = '1h'\nbots = ['slow.wasm', 'house/random']";

/// They take some forty times the time that they are charged, however the arena was built.
fn square_roots() -> String {
    let roots = "f64.sqrt ".repeat(1000);
    format!("(f64.store (i32.const 6000) (f64.add (f64.load (i32.const 6000)) (f64.const 1e30)) {roots})")
}

impl Site {
    /// Submits it, and waits until a worker has so many of its first bot's games.
    fn begin(&self, file: &str, games: usize) -> i64 {
        let id = self.shell.submit(file);
        let own = format!("FROM queue WHERE tournament_id = {id} AND 0 IN (black, white)");
        self.db.until(&format!("SELECT count(lease) >= {games} {own}"), "t");
        id
    }

    fn wait_for(&self, id: i64) {
        self.db.until(&format!("SELECT status FROM tournaments WHERE id = {id}"), "finished");
    }
}

#[test]
fn endless_moves_on_either_clock_share_one_thread_with_games_that_stay_the_same() {
    let mut site = Site::new();
    let _server = site.serve();
    site.shell.write_bot("slow.wasm", "(loop (br 0)) i32.const 0");
    site.shell.submit(ENDLESS);
    site.shell.submit(&format!("clock = 'real'\nstartup-time = '1m'\n{ENDLESS}"));
    // Its one move outlasts a slice, and depends on exactly what it was charged.
    let count = "(local.set $n (i32.add (local.get $n) (i32.const 7)))";
    let watch =
        format!("(loop {} {count} (br_if 0 (i64.gt_u (call $time_left) (i64.const 200))))", square_roots());
    site.shell.write_bot("long.wasm", &format!("{watch} (call $legal (local.get $n))"));
    let long = "game = 'gomoku'\nseed = 2\ngames = 2\nopenings = 'none'\nmove-limit = 2\nmove-time = '10ms'";
    site.shell.write("cup.toml", format!("{long}\nbots = ['long.wasm', 'house/random']"));
    site.db.hold_new_games();
    let long = site.shell.json("tournament submit cup.toml --key long")["id"].as_i64().unwrap();

    let mut worker = site.spawn("worker --jobs 1 --memory-budget 8GiB");
    site.db.until("SELECT count(DISTINCT tournament_id) FROM queue WHERE lease IS NOT NULL", "2");
    let leases = "SELECT lease FROM queue WHERE lease IS NOT NULL ORDER BY id";
    let held = site.db.sql(leases);
    site.db.release_games("true");
    site.wait_for(long);
    assert_eq!(site.db.sql(leases), held, "the endless games were paused, and not begun again");
    worker.stop();
    assert_eq!(site.db.sql("SELECT count(lease), sum(lapses + failures) FROM queue"), "0|0");

    let played = site.shell.json("tournament submit cup.toml --key long --wait");
    assert_same_games(&played, &site.shell.json("tournament run cup.toml"));
}

#[test]
fn endless_moves_give_up_their_memory_and_end_when_their_games_are_called_off() {
    let mut site = Site::new();
    let server = site.serve();
    site.shell.write_bot("slow.wasm", "(loop (br 0)) i32.const 0");
    // There is room for two usual games.
    let worker = site.spawn("worker --jobs 2 --memory-budget 1500MiB --metrics 127.0.0.1:0").once_ready();
    let said = worker.said();
    let metrics = said.split_once("The metrics are at http://").unwrap().1.split_once('/').unwrap().0;
    // Several times, since a thread is free for a moment between two slices.
    let is_idle = || (0..5).all(|_| page(metrics, "/metrics").contains("arena_busy_game_threads 0"));
    // A game keeps its memory for ten seconds. Stopped, it grows as old and burns no core. Leases stand still.
    let age_the_games = || {
        until(|| !is_idle());
        [&server, &worker].iter().for_each(|process| process.running.signal(Signal::STOP));
        std::thread::sleep(Duration::from_secs(10));
        [&worker, &server].iter().for_each(|process| process.running.signal(Signal::CONT));
    };

    let two = site.begin(ENDLESS, 2);
    age_the_games();
    site.wait_for(site.shell.submit(QUICK));
    site.shell.text(&format!("tournament cancel {two}"));
    until(is_idle);

    // One game of these takes all the memory.
    let one = site.begin(&ENDLESS.replace("]", ", 'house/windows']\nmemory = '700MiB'"), 1);
    age_the_games();
    site.wait_for(site.shell.submit(QUICK));
    until(|| !is_idle());
    site.shell.text(&format!("tournament disqualify {one} org/slow"));
    site.wait_for(one);
    until(is_idle);
    assert_eq!(site.db.sql("SELECT count(*) FROM games WHERE reason IS NOT NULL"), "0");
}

/// A server that is started meanwhile has one thread for quick moves, if the system lets us choose.
fn on_one_core<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pinned = || {
        #[cfg(target_os = "linux")]
        {
            let mut core = rustix::thread::CpuSet::new();
            core.set(rustix::thread::sched_getcpu());
            rustix::thread::sched_setaffinity(None, &core).unwrap();
        }
        work()
    };
    std::thread::scope(|scope| scope.spawn(pinned).join().unwrap())
}

#[test]
fn slow_moves_against_people_keep_their_turns_and_no_thread_from_quick_ones() {
    let mut site = Site::new();
    let (server, quick_threads) = on_one_core(|| (site.serve(), default_jobs()));
    let address = &server.address().unwrap();
    // On the small board it takes square roots for all its metered second, which is most of a real minute.
    let think = format!("(loop {} (br 0))", square_roots());
    let body = format!(
        "(if (i32.eq (i32.load8_u (i32.const 4)) (i32.const 9)) (then {think})) (call $legal (i32.const 0))"
    );
    site.shell.write_bot("slow.wasm", &body);
    site.shell.submit(ENDLESS);
    site.db.sql("UPDATE bots SET is_open = true; UPDATE settings SET grace_seconds = 3600");

    let sit = |opponent: &str, size: u8| {
        let cookie = post(address, "/guest", "", "", "set-cookie").split(';').next().unwrap().to_owned();
        let form = format!("with=bot&opponent={opponent}&size={size}&colors=white&clock=none");
        let table = post(address, "/tables/new", &cookie, &form, "location");
        let page = Socket::open(address, &format!("/live{table}?tab=1"), &cookie).unwrap();
        (table, cookie, page)
    };
    let answers = "SELECT count(*) FROM bot_notes";
    let slow: Vec<_> = (0..=quick_threads.min(4)).map(|_| sit("org/slow", 9)).collect();
    let _quick = sit("house/random", 15);
    // A lease that is handed out again after it lapsed moves on by ten seconds or more, and a renewed one by less.
    let due = "SELECT coalesce(min(extract(epoch FROM bot_due_at)), 'NaN') FROM tables WHERE id = 1 AND bot_due_at > now()";
    let mut last = f64::NAN;
    until(|| {
        std::thread::sleep(Duration::from_millis(150));
        let due = site.db.sql(due).parse().unwrap();
        (0.001..10.0).contains(&(due - std::mem::replace(&mut last, due)))
    });

    site.db.until(answers, "1");
    assert_eq!(site.db.sql("SELECT count(*) FROM games"), "0");

    // Its owner's slow moves take turns, so this one is answered once those have been dropped.
    for (table, cookie, _) in &slow {
        post(address, table, cookie, "do=leave", "location");
    }
    let _next = sit("org/slow", 15);
    site.db.until(answers, "2");
}
