use arena_rules::Game;
use arena_tables::{Opponent, Phase};
use serde_json::json;

use super::{Hall, refusal};

#[tokio::test]
async fn a_rematch_needs_a_bot_that_still_takes_games_and_meets_its_latest_version() {
    let hall = Hall::open().await;
    let (store, ada) = (&hall.fixture.store, &hall.ada);
    let push = async |game: Game, module: &[u8]| {
        store
            .push_bot(&hall.fixture.organizer, "mine", &[game.into()], module, None)
            .await
            .unwrap()
            .0
            .version
            .id
    };
    let restore = "UPDATE bots SET is_open = true, is_retired = false, is_unlisted = false;
        UPDATE users SET is_banned = false, is_deleted = false";
    let first = push(Game::Renju, b"one").await;
    hall.fixture.execute(restore).await;
    let table = hall.table(ada, false, Opponent::Bot(first)).await;
    hall.arrive(table, ada).await;
    hall.resign(table, ada).await;
    let latest = push(Game::Renju, b"two").await;
    push(Game::Othello, b"three").await;

    for (change, key) in [
        ("bots SET is_retired = true", "bot-is-retired"),
        ("bots SET is_open = false", "bot-is-closed"),
        ("bots SET is_unlisted = true", "bot-is-closed"),
        ("users SET is_banned = true", "bot-is-closed"),
        ("users SET is_deleted = true", "bot-is-closed"),
    ] {
        hall.fixture.execute(&format!("UPDATE {change} WHERE name IN ('mine', 'org')")).await;
        assert_eq!(refusal(hall.act(table, ada, json!({"do": "ready"})).await), key, "{change}");
        hall.fixture.execute(restore).await;
    }
    hall.act(table, ada, json!({"do": "ready"})).await.unwrap();
    let round = store.table(table).await.unwrap().table.round().cloned().unwrap();
    assert_eq!((round.number(), round.players()[1].bot()), (2, Some(latest)));
}

#[tokio::test]
async fn a_block_withdraws_an_offer_of_a_rematch_and_stops_the_next() {
    let hall = Hall::open().await;
    let (store, ada, bo) = (&hall.fixture.store, &hall.ada, &hall.bo);
    let table = hall.game(ada, bo).await;
    hall.resign(table, bo).await;
    hall.act(table, bo, json!({"do": "ready"})).await.unwrap();
    store.set_blocked(ada, bo, true).await.unwrap();
    assert_eq!(refusal(hall.act(table, bo, json!({"do": "ready"})).await), "blocked");
    hall.act(table, ada, json!({"do": "ready"})).await.unwrap();
    assert_eq!(store.table(table).await.unwrap().table.phase(), Phase::Waiting);
}
