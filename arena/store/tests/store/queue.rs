mod costs;
mod failed_games;

use std::time::Duration;

use arena_records::{MoveNote, Transcript};
use arena_referee::{Ending, GameResult, Verdict};
use arena_store::{Assignment, Claim, ClaimedGame, Role, Store};
use arena_tournaments::GameRecord;

use crate::{Fixture, fixture};

pub const LONG: Duration = Duration::from_secs(3600);

pub async fn submit(fixture: &Fixture, settings: &str) -> Assignment {
    let access = fixture.create(&format!("bots = ['house/windows', 'house/random']\n{settings}")).await;
    fixture.store.assignment(access.id()).await.unwrap()
}

/// White crashes at its first move, with a log that is not text.
pub fn crash(game: &ClaimedGame) -> GameRecord {
    let (moves, ply) = (game.opening.clone(), game.opening.len() as u16);
    let notes = vec![MoveNote { ply, log: vec![0, 0xff], ..MoveNote::default() }];
    let transcript = Transcript { opening: ply, micros: vec![0; moves.len()], moves, notes, swap2: None };
    GameRecord {
        fault_micros: None,
        memory_kib: [100, 200],
        transcript,
        verdict: Verdict { result: GameResult::Black, ending: Ending::Crash },
        reason: Some("crashed".into()),
    }
}

pub async fn finish(store: &Store, assignment: &Assignment, claim: &Claim) -> usize {
    store.finish(assignment, claim, &claim.games.iter().map(crash).collect::<Vec<_>>()).await.unwrap()
}

/// Lets every lease lapse, and returns the number of games taken back.
pub async fn lapse(fixture: &Fixture) -> usize {
    fixture.execute("UPDATE queue SET leased_until = 'epoch' WHERE lease IS NOT NULL").await;
    fixture.store.take_back_lapsed_games().await.unwrap()
}

#[tokio::test]
async fn a_worker_that_lost_its_lease_changes_nothing() {
    let fixture = fixture().await;
    let (store, assignment) = (&fixture.store, submit(&fixture, "games = 2").await);
    let claim = async |lease| store.claim(&assignment.tournament, 5, lease).await.unwrap();
    let stalled = claim(LONG).await.unwrap();
    assert_eq!(lapse(&fixture).await, 2);
    let (fresh, second) = (claim(LONG).await.unwrap(), claim(LONG).await.unwrap());
    assert!(store.extend(&stalled, LONG).await.unwrap().is_empty());
    store.release_claim(&stalled).await.unwrap();
    store.fail(&stalled, &stalled.ids(), "late").await.unwrap();
    assert!(claim(LONG).await.is_none());

    let game = &fresh.games[0];
    store.publish(&stalled, game.id, &crash(game).transcript).await.unwrap();
    assert!(store.games_in_play(None, 5).await.unwrap().is_empty());
    store.publish(&fresh, game.id, &crash(game).transcript).await.unwrap();
    assert_eq!(store.games_in_play(None, 5).await.unwrap()[0].id, game.id);

    assert_eq!(finish(store, &assignment, &stalled).await, 0);
    assert_eq!(finish(store, &assignment, &fresh).await + finish(store, &assignment, &second).await, 2);
    assert_eq!(finish(store, &assignment, &fresh).await, 0);
    let mut games = vec![store.game(game.id).await.unwrap()];
    store.add_logs(&assignment, Some(&fixture.organizer), &mut games).await.unwrap();
    let (stored, table) =
        (games.remove(0), fixture.scoreboard(fixture.access(assignment.tournament.id, None).await).await);
    assert_eq!((stored.transcript, stored.verdict), (crash(game).transcript, Some(crash(game).verdict)));
    assert_eq!(
        (table.tournament.played, table.tournament.finished_at.is_some(), table.standings.results_by_color),
        (2, true, [2, 0, 0])
    );
}

#[tokio::test]
async fn workers_at_once_store_each_game_once() {
    let fixture = fixture().await;
    let (store, assignment) = (&fixture.store, submit(&fixture, "games = 200").await);
    let work = async || {
        let mut stored = 0;
        while let Some(claim) = store.claim(&assignment.tournament, 7, LONG).await.unwrap() {
            stored += finish(store, &assignment, &claim).await;
        }
        stored
    };
    let stored = tokio::join!(work(), work(), work(), work());
    assert_eq!(stored.0 + stored.1 + stored.2 + stored.3, 200);
    let games =
        store.tournament_games(fixture.access(assignment.tournament.id, None).await, 0, 1000).await.unwrap();
    assert!(games.iter().map(|game| game.number).eq(1..=200));
    assert_eq!(fixture.elo_tables().await[0].rated_games, 200);
}

#[tokio::test]
async fn a_repeated_game_is_no_new_evidence_and_clocks_are_not_mixed() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let play = async |settings| {
        let assignment = submit(&fixture, settings).await;
        finish(store, &assignment, &store.claim(&assignment.tournament, 99, LONG).await.unwrap().unwrap())
            .await;
        (
            fixture.scoreboard(fixture.access(assignment.tournament.id, None).await).await.standings,
            fixture.elo_tables().await,
        )
    };
    let (_, first) = play("games = 4").await;
    let (again, second) = play("games = 4").await;
    assert!(again.warnings.is_empty(), "within its own tournament, each game is new");
    assert_eq!(
        (second[0].rated_games, second[0].standings.standings[0].high),
        (8, first[0].standings.standings[0].high)
    );

    let (copies, _) = play("games = 6\nopenings = 'none'\nmove-time = '1s'").await;
    assert!(copies.warnings[0].starts_with("4 of the games repeated"));
    let (_, third) = play("games = 6\nmove-time = '1s'").await;
    assert_eq!(third.iter().map(|table| table.rated_games).collect::<Vec<_>>(), [8, 6]);
}

#[tokio::test]
async fn a_paced_tournament_gives_out_one_game_at_a_time() {
    let fixture = fixture().await;
    let (store, assignment) = (&fixture.store, submit(&fixture, "pace = '1s'").await);
    let claim = async || store.claim(&assignment.tournament, 5, LONG).await.unwrap();
    let first = claim().await.unwrap();
    assert!(first.games.len() == 1 && claim().await.is_none());
    finish(store, &assignment, &first).await;
    assert_eq!(claim().await.unwrap().games[0].number, 2);
}

#[tokio::test]
async fn long_logs_shorten_a_page_only_for_those_who_read_them() {
    let fixture = fixture().await;
    let (store, assignment) = (&fixture.store, submit(&fixture, "games = 100").await);
    let claim = store.claim(&assignment.tournament, 100, LONG).await.unwrap().unwrap();
    let mut records: Vec<_> = claim.games.iter().map(crash).collect();
    records.iter_mut().for_each(|record| record.transcript.notes[0].log = vec![0; 128 << 10]);
    store.finish(&assignment, &claim, &records).await.unwrap();

    let stranger = store.ensure_user("eve", Role::Admin).await.unwrap();
    for (reader, expected) in
        [(None, (100, 0)), (Some(&stranger), (100, 0)), (Some(&fixture.organizer), (32, 32))]
    {
        let mut games = store
            .tournament_games(fixture.access(assignment.tournament.id, None).await, 0, 1000)
            .await
            .unwrap();
        store.add_logs(&assignment, reader, &mut games).await.unwrap();
        assert_eq!((games.len(), games.iter().flat_map(|game| &game.transcript.notes).count()), expected);
    }
}
