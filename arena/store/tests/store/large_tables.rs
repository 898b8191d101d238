//! Tables of more than 100 bots, which are stored and not fitted for each reader.

use std::sync::Arc;

use arena_store::{Access, Control, Scoreboard, Staleness, Store};
use arena_tournaments::{RunResults, Standings, score_between};

use crate::formats::{made_up, play_batches};
use crate::{Fixture, fixture, plan};

const BOTS: usize = 101;
const GAMES: u64 = 2 * (BOTS as u64 - 1);

fn gauntlet() -> String {
    let bots: Vec<_> = (0..BOTS).map(|bot| format!("./bot-{bot}.wasm")).collect();
    format!("format = 'gauntlet'\ngames = 2\nanchor = './bot-3.wasm'\nbots = {bots:?}")
}

async fn large_tournament(fixture: &Fixture) -> Access {
    let modules = (0..BOTS).map(|bot| (format!("./bot-{bot}.wasm"), vec![bot as u8]));
    fixture.try_create(&gauntlet(), &modules.collect()).await.unwrap()
}

fn games_in(table: &Standings) -> u64 {
    table.results_by_color.iter().sum()
}

async fn played_and_fitted(store: &Store, access: Access) -> (i32, u64) {
    let Scoreboard { tournament, standings, .. } = store.scoreboard(access).await.unwrap();
    (tournament.played, games_in(&standings))
}

#[tokio::test]
async fn large_standings_lag_only_while_the_games_go_on_and_the_scheduler_has_not_been() {
    let fixture = fixture().await;
    let (store, access) = (&fixture.store, large_tournament(&fixture).await);
    play_batches(store, access.id(), &[10]).await;
    assert_eq!(played_and_fitted(store, access).await, (10, 10));
    play_batches(store, access.id(), &[10]).await;
    assert_eq!(played_and_fitted(store, access).await, (20, 10));
    store.refit_tables().await.unwrap();
    assert_eq!(played_and_fitted(store, access).await, (20, 20));

    store.control(access, &Control::Disqualify("org/bot-1".into())).await.unwrap();
    assert_eq!(played_and_fitted(store, access).await, (20, 18));
    store.control(access, &Control::Reinstate("org/bot-1".into())).await.unwrap();
    assert_eq!(played_and_fitted(store, access).await, (20, 20));

    play_batches(store, access.id(), &[10]).await;
    store.control(access, &Control::Pause).await.unwrap();
    assert_eq!(played_and_fitted(store, access).await, (30, 30));
    store.control(access, &Control::Resume).await.unwrap();
    play_batches(store, access.id(), &[1000]).await;
    assert_eq!(played_and_fitted(store, access).await, (GAMES as i32, GAMES));
}

#[tokio::test]
async fn stored_standings_are_those_of_a_local_run_and_keep_no_name() {
    let fixture = fixture().await;
    let (store, access) = (&fixture.store, large_tournament(&fixture).await);
    play_batches(store, access.id(), &[1000]).await;
    store.record_ratings().await.unwrap();
    let mut run = RunResults::new(Arc::new(plan(&gauntlet())));
    let openings = plan(&gauntlet()).draw_openings(1);
    for number in run.unplayed() {
        run.add(number, made_up(number, run.schedule().game(number).entrants, openings.get(0)));
    }

    let part = store.tally_among(access, &[0, 7, 9]).await.unwrap();
    assert!(part.keys().eq(&[[0, 7], [0, 9], [7, 0], [9, 0]]));
    assert_eq!(score_between(&part, 9, 0), score_between(run.tally(), 9, 0));

    // Without its totals, the table can only be the one that was stored when it ended.
    fixture.execute("DELETE FROM tournament_totals; UPDATE entrants SET name = 'renamed/' || position").await;
    let mut expected = run.standings();
    expected.standings.iter_mut().for_each(|row| row.name = format!("renamed/{}", row.entrant));
    expected.anchor = Some("renamed/3".into());
    assert_eq!(fixture.scoreboard(access).await.standings, expected);
    fixture.execute("ALTER TABLE tournament_fits ADD CHECK (standings NOT LIKE '%bot-%')").await;
}

#[tokio::test]
async fn a_page_takes_a_large_elo_table_as_it_is_and_a_script_gets_every_game() {
    let fixture = fixture().await;
    let (store, access) = (&fixture.store, large_tournament(&fixture).await);
    let rated = async |staleness| store.rating_tables(None, staleness).await.unwrap()[0].rated_games as u64;
    play_batches(store, access.id(), &[10]).await;
    assert_eq!(rated(Staleness::Accept).await, 10);
    play_batches(store, access.id(), &[1000]).await;
    assert_eq!(rated(Staleness::Accept).await, GAMES, "it was still small");

    store.control(access, &Control::AddRounds(1)).await.unwrap();
    play_batches(store, access.id(), &[10]).await;
    assert_eq!(rated(Staleness::Accept).await, GAMES);
    assert_eq!(rated(Staleness::Refit).await, GAMES + 10);
    play_batches(store, access.id(), &[10]).await;
    store.refit_tables().await.unwrap();
    assert_eq!(rated(Staleness::Accept).await, GAMES + 20);
}
