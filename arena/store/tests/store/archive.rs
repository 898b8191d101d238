//! Searching games, the queue of reviews, and opened files.

use arena_records::review::PositionAnalysis;
use arena_records::{ReadOptions, Record, Transcript, read};
use arena_referee::{Ending, GameResult, Verdict};
use arena_rules::Game;
use arena_store::{GameSearch, LEASE, ReviewRequestOutcome, ReviewStatus, SearchOutcome, StoredGame};
use arena_tournaments::GameRecord;
use chrono::{DateTime, Utc};
use serde_json::json;

use crate::fixture;

/// Black wins, and each `variation` is another game.
fn finished_game(variation: u8) -> Record {
    let moves = format!("h8a1i8a3j8a5k8o{}l8", variation + 1);
    read(moves.as_bytes(), &ReadOptions::default()).unwrap().games.remove(0).record
}

#[tokio::test]
async fn every_search_finds_what_a_walk_through_all_games_finds() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let access = fixture.create("games = 24\nbots = ['house/random', 'house/windows', 'house/search']").await;
    let assignment = store.assignment(access.id()).await.unwrap();
    let claim = store.claim(&assignment.tournament, 72, LEASE).await.unwrap().unwrap();
    let record = |number: usize| GameRecord {
        transcript: Transcript::default(),
        verdict: Verdict { result: GameResult::ALL[number % 7 % 3], ending: Ending::ALL[number % 5 * 2] },
        reason: None,
        fault_micros: None,
        memory_kib: [0; 2],
    };
    store.finish(&assignment, &claim, &(0..72).map(record).collect::<Vec<_>>()).await.unwrap();
    // Out of the order of ids, and several at one moment.
    fixture
        .execute(
            "UPDATE games SET finished_at = timestamptz '2026-01-01 00:00Z' + id * 7 % 11 * interval '1 day'",
        )
        .await;
    let mut all = store.tournament_games(access, 0, 99).await.unwrap();
    all.sort_by_key(|game| std::cmp::Reverse((game.finished_at, game.id)));

    let day = |day: u32| format!("2026-01-{day:02}T00:00:00Z").parse::<DateTime<Utc>>().ok();
    let windows = store.versions("house", "windows").await.unwrap().pop();
    let outcomes = [
        None,
        Some(SearchOutcome::Is(GameResult::Draw)),
        Some(SearchOutcome::Won),
        Some(SearchOutcome::Lost),
    ];
    let mut found_in_all = 0;
    for (bot, outcomes) in [(None, &outcomes[..2]), (windows, &outcomes[..])] {
        for (&outcome, case) in outcomes.iter().flat_map(|outcome| (0..4).map(move |case| (outcome, case))) {
            let (ending, (from, until)) = (
                (case % 2 == 1).then_some(Ending::Time),
                if case < 2 { (None, None) } else { (day(3), day(9)) },
            );
            let search =
                GameSearch { bot: bot.clone(), outcome, ending, from, until, ..GameSearch::default() };
            let fits = |game: &&StoredGame| {
                let (verdict, side) =
                    (game.verdict.unwrap(), game.names.iter().position(|name| name == "house/windows"));
                let winner = verdict.result.winner().map(|color| color.index());
                let has_outcome = outcome.is_none_or(|outcome| match outcome {
                    SearchOutcome::Is(result) => verdict.result == result,
                    SearchOutcome::Won => winner == side,
                    SearchOutcome::Lost => winner.is_some() && winner != side,
                });
                let is_in_time = from.is_none() || (from..until).contains(&game.finished_at);
                (bot.is_none() || side.is_some())
                    && has_outcome
                    && is_in_time
                    && ending.is_none_or(|ending| verdict.ending == ending)
            };
            let mut found: Vec<i64> = Vec::new();
            while let page @ [_, ..] =
                &store.search_games(&search, found.last().copied(), 5).await.unwrap()[..]
            {
                found.extend(page.iter().map(|game| game.id));
            }
            assert_eq!(found, all.iter().filter(fits).map(|game| game.id).collect::<Vec<_>>(), "{search:?}");
            found_in_all += found.len();
        }
    }
    let others = GameSearch { games: vec![Game::Renju, Game::Othello], ..GameSearch::default() };
    assert!(found_in_all > 250 && store.search_games(&others, None, 5).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_review_goes_on_from_where_a_lost_worker_left_it_and_fails_if_it_gets_nowhere() {
    let fixture = fixture().await;
    let (store, game) = (&fixture.store, finished_game(0));
    let expire = async || fixture.execute("UPDATE reviews SET leased_until = now()").await;
    let appraisal = |evaluation| PositionAnalysis { evaluation, line: Vec::new() };
    assert_eq!(store.request_review(&game, &fixture.organizer).await.unwrap(), ReviewRequestOutcome::Taken);
    let mut stalled = store.claim_review().await.unwrap().unwrap();
    stalled.appraisals.push(appraisal(1));
    assert!(store.advance_review(&stalled).await.unwrap() && store.claim_review().await.unwrap().is_none());

    let mut claims = 0;
    while store.review_of(&game).await.unwrap().unwrap().status == ReviewStatus::Queued {
        expire().await;
        if let Some(claim) = store.claim_review().await.unwrap() {
            assert_eq!(claim.appraisals, [appraisal(1)]);
            claims += 1;
        }
    }
    stalled.appraisals.push(appraisal(2));
    assert_eq!((claims, store.advance_review(&stalled).await.unwrap()), (4, false));

    let renamed = Record { black: "Another".into(), ..game.clone() };
    store.request_review(&renamed, &fixture.organizer).await.unwrap();
    expire().await;
    let mut claim = store.claim_review().await.unwrap().unwrap();
    claim.appraisals.resize(10, appraisal(3));
    assert!(!store.advance_review(&claim).await.unwrap());
    let review = store.review_of(&game).await.unwrap().unwrap();
    assert_eq!(
        (review.status, &review.appraisals[..2]),
        (ReviewStatus::Finished, &[appraisal(1), appraisal(3)][..])
    );
}

#[tokio::test]
async fn one_user_cannot_fill_the_queue_of_reviews() {
    let fixture = fixture().await;
    let (store, mut answers) = (&fixture.store, Vec::new());
    for game in (0..6).chain([0]).map(finished_game).chain([Record { result: None, ..finished_game(7) }]) {
        answers.push(store.request_review(&game, &fixture.organizer).await.unwrap());
    }
    use ReviewRequestOutcome::{Taken, TooManyOfOwn, Unfinished};
    assert_eq!(answers, [Taken, Taken, Taken, Taken, Taken, TooManyOfOwn, Taken, Unfinished]);
    let other = fixture.player("other").await;
    assert_eq!(store.request_review(&finished_game(5), &other).await.unwrap(), Taken);
}

#[tokio::test]
async fn opened_files_go_when_they_are_old_or_too_many() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let kept = async || {
        let mut kept = String::new();
        for code in ["a", "b", "c", "d"] {
            kept.extend(store.opened_parts(code, &[1]).await.unwrap().iter().map(|_| code));
        }
        kept
    };
    for code in ["a", "b", "c", "a"] {
        store.keep_opened(code, &json!(code), &[b"one", b"two"]).await.unwrap();
    }
    fixture.execute("UPDATE opened_files SET size = 400 << 20").await;
    store.keep_opened("d", &json!("d"), &[b"", b""]).await.unwrap();
    assert_eq!(kept().await, "acd");
    fixture.execute("UPDATE opened_files SET opened_at = now() - interval '7 days' WHERE code = 'c'").await;
    assert_eq!(
        (store.opened_summary("c").await.unwrap(), store.opened_summary("d").await.unwrap()),
        (None, Some(json!("d")))
    );
    store.delete_expired().await.unwrap();
    assert_eq!(kept().await, "ad");
}
