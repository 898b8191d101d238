//! What finished games may take in the database.

use arena_records::MoveNote;
use arena_rules::Game;
use arena_store::{Quota, Role};
use arena_tournaments::GameRecord;

use super::{LONG, crash, finish};
use crate::{fixture, plan};

#[tokio::test]
async fn past_its_owners_quota_a_log_says_why_it_is_missing_and_the_game_counts() {
    let fixture = fixture().await;
    let (store, owner) = (&fixture.store, &fixture.organizer);
    store.push_bot(owner, "noisy", &[Game::Gomoku.into()], b"noisy", None).await.unwrap();
    let quota = store.quota(Role::Organizer).await.unwrap();
    store.set_quota(Role::Organizer, Quota { log_mib: 1, ..quota }).await.unwrap();
    let access = fixture.create("bots = ['org/noisy', 'house/random']\ngames = 40").await;
    let assignment = store.assignment(access.id()).await.unwrap();

    // Each side logs 64 KiB in a move. Then the noisy bot crashes, and logs 1 KiB. Returns what is kept of the three.
    let play = async |games: usize| {
        let claim = store.claim(&assignment.tournament, games, LONG).await.unwrap().unwrap();
        let records = claim.games.iter().map(|game| {
            let (mut record, plies) = (crash(game), if game.entrants[0] == 0 { 2 } else { 3 });
            record.transcript.moves = arena_rules::parse_moves(&"a1b1c1"[..2 * plies]).unwrap();
            (record.transcript.opening, record.transcript.micros) = (0, vec![1; plies]);
            let note = |(back, kib): (usize, usize)| MoveNote {
                ply: (plies - back) as u16,
                log: vec![b'x'; kib << 10],
                ..MoveNote::default()
            };
            record.transcript.notes = [(2, 64), (1, 64), (0, 1)].map(note).into();
            record
        });
        let records: Vec<GameRecord> = records.collect();
        assert_eq!(store.finish(&assignment, &claim, &records).await.unwrap(), games);
        assert_eq!(store.finish(&assignment, &claim, &records).await.unwrap(), 0, "and it is charged once");
        let last = store.full_game(claim.games[games - 1].id, Some(owner)).await.unwrap().game;
        last.transcript.notes.into_iter().map(|note| String::from_utf8(note.log).unwrap()).collect::<Vec<_>>()
    };
    let sizes = |logs: &[String]| logs.iter().map(|log| log.len() >> 10).collect::<Vec<_>>();
    play(13).await;
    assert_eq!(sizes(&play(1).await), [64, 64, 1]);
    let cut = play(1).await;
    assert!(cut[0].contains("1 MiB for logs are used up"), "{}", cut[0]);
    assert_eq!(sizes(&cut), [0, 64, 1], "its opponent's log and its last words are kept");
    assert_eq!(store.quota_used(owner).await.unwrap().log_mib, 1);

    fixture.execute("UPDATE log_usage SET day = day - interval '32 days'").await;
    store.delete_expired().await.unwrap();
    assert_eq!(store.quota_used(owner).await.unwrap().log_mib, 0);
    assert_eq!(sizes(&play(1).await), [64, 64, 1]);
    store.set_quota(Role::Organizer, Quota { log_mib: 0, ..quota }).await.unwrap();
    assert_eq!(sizes(&play(1).await), [0, 64]);
}

#[tokio::test]
async fn only_the_demos_latest_tournaments_are_kept() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let settings = "name = 'Demo'\ngames = 2\nbots = ['house/windows', 'house/random']";
    let mut ids = vec![fixture.create(settings).await.id()];
    let mut games = Vec::new();
    for _ in 0..23 {
        let assignment = store.assignment(ids[ids.len() - 1]).await.unwrap();
        let claim = store.claim(&assignment.tournament, 2, LONG).await.unwrap().unwrap();
        finish(store, &assignment, &claim).await;
        games.push(claim.games[0].id);
        store.keep_house_tournament_running(&plan(settings)).await.unwrap();
        ids.extend(store.playable_tournaments().await.unwrap());
    }
    store.delete_expired().await.unwrap();
    let mut gone = Vec::new();
    for (index, &id) in ids.iter().enumerate() {
        let is_kept = store.access(id, None).await.is_ok();
        gone.extend((!is_kept).then_some(index));
        if let Some(&game) = games.get(index) {
            assert_eq!(store.game(game).await.is_ok(), is_kept);
        }
    }
    assert_eq!(gone, [1, 2]);
}
