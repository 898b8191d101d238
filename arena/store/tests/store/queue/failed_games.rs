//! Leases that lapse, games that fail, and what a new meter leaves behind.

use arena_rules::Game;
use arena_store::{Control, LEASE, MOST_FAILURES, Status, TournamentFilter};

use crate::fixture;
use crate::queue::{LONG, finish, lapse, submit};

const END_PAUSES: &str = "UPDATE queue SET leased_until = now() WHERE lease IS NULL AND NOT is_set_aside";

#[tokio::test]
async fn a_game_that_kills_its_workers_is_singled_out_and_set_aside() {
    let fixture = fixture().await;
    let (store, assignment) = (&fixture.store, submit(&fixture, "games = 6").await);
    let access = fixture.access(assignment.tournament.id, Some(&fixture.organizer)).await;
    let mut fatal = Vec::new();
    while let Some(claim) = store.claim(&assignment.tournament, 4, LONG).await.unwrap() {
        if claim.games.iter().all(|game| game.number != 2) {
            finish(store, &assignment, &claim).await;
            continue;
        }
        if claim.must_play_alone {
            store.begin_alone(&claim).await.unwrap();
        }
        fatal.push((lapse(&fixture).await, claim.must_play_alone));
        assert!(fatal.len() < 9, "it is retried for ever");
    }
    assert_eq!(fatal, [(4, false), (1, false), (1, true), (1, true), (1, true)]);
    let table = fixture.scoreboard(access).await;
    let aside = &table.set_aside;
    assert_eq!(
        (table.tournament.played, aside.count, aside.is_holding_up, aside.games[0].number),
        (5, 1, true, 2)
    );
    assert!(store.playable_tournaments().await.unwrap().is_empty());
    let for_visitor = fixture.scoreboard(fixture.access(access.id(), None).await).await.set_aside;
    assert_eq!((for_visitor.count, for_visitor.games.len()), (1, 0));

    store.control(access, &Control::Retry).await.unwrap();
    finish(store, &assignment, &store.claim(&assignment.tournament, 4, LONG).await.unwrap().unwrap()).await;
    assert_eq!(store.tournament(access).await.unwrap().status, Status::Finished);
}

#[tokio::test]
async fn only_a_lapse_alone_counts_against_a_game() {
    let fixture = fixture().await;
    let (store, assignment) = (&fixture.store, submit(&fixture, "games = 2").await);
    for _ in 0..3 * MOST_FAILURES {
        let claim = async || store.claim(&assignment.tournament, 1, LONG).await.unwrap().unwrap();
        let stopped = claim().await;
        store.begin_alone(&stopped).await.unwrap();
        store.release_claim(&stopped).await.unwrap();
        assert_eq!(claim().await.games[0].number, 1);
        lapse(&fixture).await;
    }
    assert_eq!(store.site_counts().await.unwrap().set_aside_games, 0);
}

#[tokio::test]
async fn leases_do_not_run_while_the_database_is_away() {
    let fixture = fixture().await;
    let (store, assignment) = (&fixture.store, submit(&fixture, "games = 2").await);
    let claim = store.claim(&assignment.tournament, 2, 100 * LEASE).await.unwrap().unwrap();
    let an_hour_passes = "UPDATE queue SET leased_until = leased_until - interval '1 h'";
    fixture
        .execute(&format!("{an_hour_passes}; UPDATE queue_clock SET looked_at = now() - interval '1 h'"))
        .await;
    assert_eq!(store.take_back_lapsed_games().await.unwrap(), 0);
    assert_eq!(store.extend(&claim, LEASE).await.unwrap().len(), claim.games.len());
    fixture.execute(an_hour_passes).await;
    assert_eq!(store.take_back_lapsed_games().await.unwrap(), 2);
}

#[tokio::test]
async fn a_paced_tournament_goes_on_past_a_game_that_is_set_aside() {
    let fixture = fixture().await;
    let (store, assignment) = (&fixture.store, submit(&fixture, "pace = '1s'").await);
    let access = fixture.access(assignment.tournament.id, Some(&fixture.organizer)).await;
    let claim = async || store.claim(&assignment.tournament, 5, LONG).await.unwrap().unwrap();
    for _ in 0..MOST_FAILURES {
        let failing = claim().await;
        store.fail(&failing, &failing.ids(), "out of\0 order").await.unwrap();
        fixture.execute(END_PAUSES).await;
    }
    assert_eq!(claim().await.games[0].number, 2);
    let aside = fixture.scoreboard(access).await.set_aside;
    assert_eq!((aside.games[0].cause.as_str(), aside.is_holding_up), ("out of order", false));
    assert_eq!(store.events(None, 1).await.unwrap()[0].kind, "set-aside");
}

#[tokio::test]
async fn a_new_meter_strands_nothing_in_silence() {
    let fixture = fixture().await;
    let (store, bots) = (&fixture.store, "bots = ['house/windows', 'house/random']");
    let running = fixture.create(bots).await;
    let manual = fixture.create(&format!("{bots}\nstart = 'manual'")).await;
    let nightly = fixture.create(&format!("{bots}\nstart = 'nightly 02:00 UTC'")).await;
    store.control(nightly, &Control::Start).await.unwrap();
    let (pushed, placements) =
        store.push_bot(&fixture.organizer, "mine", &[Game::Gomoku.into()], b"module", None).await.unwrap();
    fixture.execute("UPDATE pools SET meter_version = meter_version - 1").await;
    assert!(store.playable_tournaments().await.unwrap().is_empty());

    let started =
        [store.control(manual, &Control::Start).await, store.control(nightly, &Control::Start).await];
    store.restart_on_current_meter().await.unwrap();
    let entered_by = Some(std::slice::from_ref(&pushed.version));
    let placed = store.tournaments(TournamentFilter { entered_by, ..Default::default() }, 9).await.unwrap();
    assert_eq!((placed.len(), placed[1].id, placed[1].status), (2, placements[0], Status::Cancelled));
    let [manual, night] = started.map(Result::unwrap);
    assert_eq!(store.playable_tournaments().await.unwrap(), [manual, night, placed[0].id]);
    let warnings = fixture.scoreboard(running).await.standings.warnings;
    assert!(warnings.iter().any(|warning| warning.contains("only older workers play its games")));
}
