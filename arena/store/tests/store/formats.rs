//! A tournament from its first claim to its last table, and what its organizer can do in between.

use std::sync::Arc;

use arena_referee::GameResult;
use arena_rules::{Game, Move, Point};
use arena_sdk::Rng;
use arena_store::{Access, ClaimedGame, Control, LEASE, Role, Status, Store};
use arena_tournaments::{GameRecord, RunResults, ladder};

use crate::queue::crash;
use crate::{Fixture, assert_refused, fixture, plan};

const FIVE: &str =
    "bots = ['house/windows', 'house/random', 'house/windows', 'house/random', 'house/random']";

/// The earlier entrant wins two games in three. From the start position, some games repeat.
pub fn made_up(number: u32, entrants: [usize; 2], opening: &[Move]) -> GameRecord {
    let mut rng = Rng::new(number.into());
    let mut record = crash(&ClaimedGame { id: 0, number, entrants, opening: opening.to_vec(), shown: 0 });
    record.transcript.moves.push(Point::new(0, (rng.next_u64() % 4) as u8).into());
    (record.transcript.notes, record.reason) = (Vec::new(), None);
    record.transcript.micros.push(0);
    if (entrants[0] < entrants[1]) == rng.next_u64().is_multiple_of(3) {
        record.verdict.result = GameResult::White;
    }
    record
}

/// Claims up to three batches, and finishes them last first and twice. Says whether there were any.
async fn play_some(store: &Store, id: i64) -> bool {
    play_batches(store, id, &[5, 2, 9]).await
}

pub async fn play_batches(store: &Store, id: i64, sizes: &[usize]) -> bool {
    let (assignment, mut claims) = (store.assignment(id).await.unwrap(), Vec::new());
    for &size in sizes {
        claims.extend(store.claim(&assignment.tournament, size, 100 * LEASE).await.unwrap());
    }
    for claim in claims.iter().rev().chain(&claims) {
        let records: Vec<_> =
            claim.games.iter().map(|game| made_up(game.number, game.entrants, &game.opening)).collect();
        store.finish(&assignment, claim, &records).await.unwrap();
    }
    !claims.is_empty()
}

pub async fn play_out(store: &Store, id: i64) {
    while play_some(store, id).await {}
}

impl Fixture {
    async fn progress(&self, access: Access) -> (Status, i32, i32) {
        let tournament = self.store.tournament(access).await.unwrap();
        (tournament.status, tournament.played, tournament.game_count)
    }
}

#[tokio::test]
async fn each_format_gives_the_table_of_a_local_run_however_its_results_arrive() {
    let fixture = fixture().await;
    for settings in [
        format!("{FIVE}\ngames = 13\nopenings = 'none'"),
        format!("{FIVE}\ngames = 6\nformat = 'gauntlet'\nchallengers = 2\nanchor = 'house/random'"),
        format!("{FIVE}\ngames = 3\nformat = 'swiss'\nopenings = ['h8', 'a1']"),
        format!("{FIVE}\ngames = 2\nformat = 'knockout'"),
        "bots = ['house/windows', 'house/random']\nelo1 = 40".into(),
    ] {
        let (access, local) = (fixture.create(&settings).await, Arc::new(plan(&settings)));
        play_out(&fixture.store, access.id()).await;
        let (mut run, openings) = (RunResults::new(local.clone()), local.draw_openings(500));
        while let Some(&number) = run.unplayed().first() {
            let game = run.schedule().game(number);
            run.add(number, made_up(number, game.entrants, openings.get(game.opening)));
        }
        let (table, [played, _]) = (fixture.scoreboard(access).await, run.progress());
        assert_eq!(
            (table.tally.as_ref(), &table.standings),
            (Some(run.tally()), &run.standings()),
            "{settings}"
        );
        assert_eq!(fixture.progress(access).await, (Status::Finished, played as i32, played as i32));
        let games = fixture.store.tournament_games(access, 0, 9999).await.unwrap();
        assert!(games.iter().map(|game| game.number).eq(1..=played));
        assert_eq!(
            fixture.store.results_by_opening(access, 0, 9999).await.unwrap(),
            run.results_by_opening()
        );
    }
    assert!(fixture.store.playable_tournaments().await.unwrap().is_empty());
}

#[tokio::test]
async fn a_pause_keeps_the_games_in_play_and_a_cancellation_drops_them() {
    let fixture = fixture().await;
    let (store, access) = (&fixture.store, fixture.create(&format!("{FIVE}\ngames = 2")).await);
    let assignment = store.assignment(access.id()).await.unwrap();
    for (control, stored, expected) in
        [(Control::Pause, 3, Status::Paused), (Control::Cancel, 0, Status::Cancelled)]
    {
        store.control(access, &Control::Resume).await.unwrap();
        let claim = store.claim(&assignment.tournament, 3, 100 * LEASE).await.unwrap().unwrap();
        for _ in 0..2 {
            store.control(access, &control).await.unwrap();
        }
        assert_eq!(crate::queue::finish(store, &assignment, &claim).await, stored);
        assert!(
            !play_some(store, access.id()).await && store.playable_tournaments().await.unwrap().is_empty()
        );
        assert_eq!(fixture.progress(access).await, (expected, 3, 20));
    }
    assert_eq!(fixture.elo_tables().await.len(), 1);
    assert_eq!(store.quota_used(&fixture.organizer).await.unwrap().queued_games, 0);
    assert_refused(store.control(access, &Control::Resume).await, "is cancelled");
    let other = store.ensure_user("eve", Role::Organizer).await.unwrap();
    let as_other = fixture.access(access.id(), Some(&other)).await;
    assert_refused(store.control(as_other, &Control::Cancel).await, "only its organizer");
}

#[tokio::test]
async fn a_disqualified_bot_plays_no_more_and_reinstating_it_gives_the_undisturbed_table() {
    let fixture = fixture().await;
    let (store, settings) = (&fixture.store, format!("{FIVE}\ngames = 4"));
    let (undisturbed, access) = (fixture.create(&settings).await, fixture.create(&settings).await);
    play_out(store, undisturbed.id()).await;
    // This ends between the two games of a pair of that bot's.
    play_batches(store, access.id(), &[3]).await;
    store.control(access, &Control::Disqualify("House/Windows#2".into())).await.unwrap();
    play_out(store, access.id()).await;
    let (table, (status, played, _)) =
        (fixture.scoreboard(access).await.standings, fixture.progress(access).await);
    assert_eq!(table.standings.iter().map(|row| row.games).collect::<Vec<_>>(), [12, 12, 12, 12, 0]);
    assert!(table.standings[4].is_disqualified && status == Status::Finished && played < 40);

    store.control(access, &Control::Reinstate("house/windows#2".into())).await.unwrap();
    play_out(store, access.id()).await;
    assert_eq!(fixture.scoreboard(access).await.standings, fixture.scoreboard(undisturbed).await.standings);
    assert!(store.tournament_games(access, 0, 99).await.unwrap().iter().map(|game| game.number).eq(1..=40));
}

#[tokio::test]
async fn a_knockout_goes_on_when_a_disqualification_ends_its_round() {
    let fixture = fixture().await;
    let (store, access) =
        (&fixture.store, fixture.create(&format!("{FIVE}\nformat = 'knockout'\ngames = 2")).await);
    store.control(access, &Control::Disqualify("house/random#2".into())).await.unwrap();
    assert_eq!(fixture.progress(access).await, (Status::Running, 0, 6));
    let refused = store.control(access, &Control::Reinstate("house/random#2".into())).await;
    assert_refused(refused, "paired without it");
    play_out(store, access.id()).await;
    assert!(fixture.scoreboard(access).await.standings.rounds[2].matches[0].winner.is_some());
}

#[tokio::test]
async fn added_rounds_reopen_a_tournament_and_give_the_table_of_a_longer_one() {
    let fixture = fixture().await;
    let store = &fixture.store;
    for (short, long) in
        [("games = 2", "games = 4"), ("format = 'swiss'\nrounds = 2", "format = 'swiss'\nrounds = 3")]
    {
        let grown = fixture.create(&format!("{FIVE}\n{short}")).await;
        let whole = fixture.create(&format!("{FIVE}\n{long}")).await;
        play_out(store, grown.id()).await;
        store.control(grown, &Control::AddRounds(1)).await.unwrap();
        assert_eq!(fixture.progress(grown).await.0, Status::Running);
        tokio::join!(play_out(store, grown.id()), play_out(store, whole.id()));
        assert_eq!(fixture.progress(grown).await, fixture.progress(whole).await);
        assert_eq!(fixture.scoreboard(grown).await.standings, fixture.scoreboard(whole).await.standings);
    }
}

#[tokio::test]
async fn a_pushed_version_plays_other_owners_bots_until_it_is_placed_and_gets_no_right_over_them() {
    let fixture = fixture().await;
    let (store, mut last) = (&fixture.store, None);
    for (owner, module) in [("ada", b"1"), ("bo", b"2")] {
        let owner = fixture.player(owner).await;
        let id = store.push_bot(&owner, "mine", &[Game::Gomoku.into()], module, None).await.unwrap().1[0];
        while play_some(store, id).await {
            let (first, second) = tokio::join!(store.advance_ladder(), store.advance_ladder());
            first.and(second).unwrap();
        }
        last = Some((fixture.access(id, Some(&owner)).await, owner));
    }
    let (access, bo) = last.unwrap();
    let table = fixture.scoreboard(access).await;
    assert!(
        table.tournament.status == Status::Finished && table.tournament.played < ladder::MOST_GAMES as i32
    );
    assert!(table.entrants.iter().any(|entrant| entrant.name == "ada/mine@1"));
    let ratings = fixture.elo_tables().await.remove(0).standings.standings;
    let row = ratings.iter().find(|row| row.name == "bo/mine@1").unwrap();
    assert!(row.high - row.low <= 2.0 * ladder::NARROW_MARGIN, "{row:?}");
    assert!(!access.is_manager() && store.download("ada", "mine", 1, Some(&bo)).await.is_err());
}

#[tokio::test]
async fn a_version_climbs_the_levels_until_it_meets_one_that_it_does_not_beat() {
    let fixture = fixture().await;
    let (store, owner) = (&fixture.store, &fixture.organizer);
    let id = store.push_bot(owner, "mine", &[Game::Gomoku.into()], b"1", None).await.unwrap().1[0];
    // The version is entrant 0, and beats the first four that it meets.
    let record = |game: &ClaimedGame| {
        let (mut record, [black, white]) = (crash(game), game.entrants);
        let black_wins = (black == 0) == (black + white <= 4);
        record.verdict.result = if black_wins { GameResult::Black } else { GameResult::White };
        record
    };
    loop {
        let assignment = store.assignment(id).await.unwrap();
        let Some(claim) = store.claim(&assignment.tournament, 100, LEASE).await.unwrap() else { break };
        store.finish(&assignment, &claim, &claim.games.iter().map(record).collect::<Vec<_>>()).await.unwrap();
        store.advance_ladder().await.unwrap();
    }
    let table = fixture.scoreboard(fixture.access(id, Some(owner)).await).await;
    let met: Vec<_> = table.entrants[1..].iter().map(|entrant| entrant.bot.name.as_str()).collect();
    // It climbs no further than casual. Amateur is then among its nearest opponents, and club is not.
    assert_eq!(
        (met, table.tournament.status),
        (vec!["random", "windows", "beginner", "novice", "casual", "amateur"], Status::Finished)
    );
}
