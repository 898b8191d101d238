use arena_rules::Game;
use arena_store::User;
use serde_json::json;

use super::TableFixture;

#[tokio::test]
async fn neither_aborted_games_nor_guests_nor_new_accounts_lift_anybody() {
    let site = TableFixture::open().await;
    let (store, ada, bo) = (&site.fixture.store, &site.ada, &site.bo);
    site.establish_all().await;
    let (guest, newcomer) = (site.fixture.guest("guest").await, site.fixture.player("new").await);
    site.fixture
        .execute("UPDATE users SET created_at = now() - interval '30 days' WHERE name = 'guest'")
        .await;
    let beat = async |loser: &User, moves| {
        let table = site.game(ada, loser).await;
        site.play(table, &[ada, loser], moves).await;
        site.resign(table, loser).await;
        site.act(table, ada, json!({"do": "leave"})).await.unwrap();
        let record = store.person("ada").await.unwrap().record(Game::Renju);
        let ranking = store.ranking(Game::Renju, 0, 9).await.unwrap();
        (
            record.elo,
            record.score,
            ranking.into_iter().map(|(user, _)| user.name).collect::<Vec<_>>().join(" "),
        )
    };
    assert_eq!(beat(bo, "h8").await, (1500, 0, "".into()));
    assert!(store.search_games(&Default::default(), None, 9).await.unwrap().is_empty());
    assert_eq!(beat(&guest, "h8 h9").await, (1520, 2, "".into()));
    assert_eq!(beat(&newcomer, "h8 h9").await, (1539, 4, "".into()));
    // As if she had never met those two.
    assert_eq!(beat(bo, "h8 h9").await, (1520, 6, "ada bo".into()));
    assert_eq!(beat(&guest, "h8 h9").await, (1520, 8, "ada bo".into()));
    assert_eq!(beat(&newcomer, "h8 h9").await, (1520, 10, "ada bo".into()));
}
