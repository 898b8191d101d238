use arena_rules::Game;
use arena_tables::{Opponent, TablePhase};
use serde_json::json;

use super::TableFixture;
use crate::refusal;

#[tokio::test]
async fn a_rematch_needs_a_bot_that_still_takes_games_and_meets_its_latest_version() {
    let site = TableFixture::open().await;
    let (store, ada) = (&site.fixture.store, &site.ada);
    let push = async |game: Game, module: &[u8]| site.fixture.upload("org/mine", module, game).await.0.id;
    let restore = "UPDATE bots SET is_open = true, is_retired = false, is_private = false;
        UPDATE users SET is_banned = false, is_deleted = false";
    let first = push(Game::Renju, b"one").await;
    site.fixture.execute(restore).await;
    let table = site.table(ada, false, Opponent::Bot(first)).await;
    site.arrive(table, ada).await;
    site.resign(table, ada).await;
    let latest = push(Game::Renju, b"two").await;
    push(Game::Othello, b"three").await;

    for (change, key) in [
        ("bots SET is_retired = true", "bot-is-retired"),
        ("bots SET is_open = false", "bot-is-closed"),
        ("bots SET is_private = true", "bot-is-closed"),
        ("users SET is_banned = true", "bot-is-closed"),
        ("users SET is_deleted = true", "bot-is-closed"),
    ] {
        site.fixture.execute(&format!("UPDATE {change} WHERE name IN ('mine', 'org')")).await;
        assert_eq!(refusal(site.act(table, ada, json!({"do": "ready"})).await), key, "{change}");
        site.fixture.execute(restore).await;
    }
    site.act(table, ada, json!({"do": "ready"})).await.unwrap();
    let game = store.table(table).await.unwrap().table.game().cloned().unwrap();
    assert_eq!((game.number(), game.players()[1].bot()), (2, Some(latest)));
}

#[tokio::test]
async fn a_block_withdraws_an_offer_of_a_rematch_and_stops_the_next() {
    let site = TableFixture::open().await;
    let (store, ada, bo) = (&site.fixture.store, &site.ada, &site.bo);
    let table = site.game(ada, bo).await;
    site.resign(table, bo).await;
    site.act(table, bo, json!({"do": "ready"})).await.unwrap();
    store.set_blocked(ada, bo, true).await.unwrap();
    assert_eq!(refusal(site.act(table, bo, json!({"do": "ready"})).await), "blocked");
    site.act(table, ada, json!({"do": "ready"})).await.unwrap();
    assert_eq!(store.table(table).await.unwrap().table.phase(), TablePhase::Waiting);
}
