//! Deleting accounts, and what is deleted with age.

use arena_referee::{Ending, GameResult};
use arena_rules::Game;
use arena_store::{ChatRoom, DeletionBlocker, GameFilter, Role, SignUpRoute};

use crate::fixture;
use crate::tables::TableFixture;

#[tokio::test]
async fn whoever_leaves_loses_their_game_and_takes_only_what_is_their_own() {
    let site = TableFixture::open().await;
    let (fixture, store) = (&site.fixture, &site.fixture.store);
    let ada = store.register("ada", "correct horse", SignUpRoute::Direct, Some(&site.ada)).await.unwrap();
    site.establish_all().await;
    let bo = fixture.player("bo").await;
    site.play(site.game(&ada, &bo).await, &[&ada, &bo], "h8 h9").await;
    for author in [&ada, &bo] {
        store.say(author.id, ChatRoom::Lobby, "hello").await.unwrap();
    }
    store.write_to(bo.id, ada.id, "hello").await.unwrap();
    store.set_blocked(&fixture.organizer, &ada, true).await.unwrap();
    fixture.execute("CREATE TABLE later (owner bigint REFERENCES users ON DELETE SET NULL); INSERT INTO later SELECT id FROM users").await;
    let data = store.personal_data(&ada).await.unwrap();
    let said: Vec<_> =
        data["messages"].as_array().unwrap().iter().map(|one| [&one["room"], &one["from"]]).collect();
    assert_eq!(said, [["lobby", "ada"], ["private", "bo"]]);

    assert_eq!(store.delete_account(&ada).await.unwrap(), None);
    let game = store.finished_games(GameFilter::Person(&bo), None, 9).await.unwrap().remove(0);
    let verdict = game.verdict.unwrap();
    assert_eq!(game.names, [format!("deleted~{}", ada.id), "bo".into()]);
    assert_eq!((verdict.result, verdict.ending), (GameResult::White, Ending::Abandoned));
    let ranking = store.ranking(Game::Renju, 0, 9).await.unwrap();
    assert_eq!(
        ranking.iter().map(|(user, record)| (user.id, record.elo)).collect::<Vec<_>>(),
        [(bo.id, 1520)]
    );
    assert_eq!(store.personal_data(&bo).await.unwrap()["ratings"][0]["history"][0]["elo"], 1520);
    assert_eq!(store.messages(ChatRoom::Lobby, 9).await.unwrap().len(), 1);
    assert_eq!(store.private_messages(bo.id, ada.id, None, 9).await.unwrap(), []);
    assert_eq!(store.blocked(fixture.organizer.id).await.unwrap(), []);
    fixture.execute("DO $$ BEGIN ASSERT (SELECT count(*) FROM later WHERE owner IS NULL) = 1; END $$").await;
    assert_ne!(store.register("Ada", "other horse", SignUpRoute::Direct, None).await.unwrap().id, ada.id);
}

#[tokio::test]
async fn of_two_admins_who_leave_at_once_one_stays() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let admin = async |name| {
        store.register(name, "correct horse", SignUpRoute::Direct, None).await.unwrap();
        store.set_role(name, Role::Admin).await.unwrap()
    };
    let (ada, bo) = (admin("ada").await, admin("bo").await);
    let (first, second) = tokio::join!(store.delete_account(&ada), store.delete_account(&bo));
    assert_eq!(
        [first, second].into_iter().filter_map(Result::unwrap).collect::<Vec<_>>(),
        [DeletionBlocker::LastAdmin]
    );
}

#[tokio::test]
async fn only_what_is_past_its_time_is_forgotten_however_much_there_is() {
    let site = TableFixture::open().await;
    let (fixture, store) = (&site.fixture, &site.fixture.store);
    let guest = |name| fixture.guest(name);
    let (played, idle, recent) = (guest("played").await, guest("idle").await, guest("recent").await);
    site.play(site.game(&played, &recent).await, &[&played, &recent], "h8 h9").await;
    store.create_session(&idle, "").await.unwrap();
    store.create_session(&fixture.organizer, "").await.unwrap();
    store.create_token(&fixture.organizer, "").await.unwrap();
    store.set_retention(10, 30).await.unwrap();
    let ageing = "UPDATE users SET created_at = now() - interval '1 day' * CASE name WHEN 'recent' THEN 89 ELSE 91 END;
        UPDATE credentials SET expires_at = expires_at - interval '91 days';
        INSERT INTO messages (room, author_id, text, created_at)
        SELECT 'lobby', id, '', now() - interval '9 days' - n * interval '11 hours' FROM users, generate_series(1, 2500) AS n
        WHERE name = 'org';
        INSERT INTO events (kind, details, created_at) SELECT 'aged', '{}', created_at FROM messages";
    fixture.execute(ageing).await;

    let (first, second) = tokio::join!(store.delete_expired(), store.delete_expired());
    first.and(second).unwrap();
    assert_eq!(store.messages(ChatRoom::Lobby, 9).await.unwrap().len(), 2);
    assert_eq!(store.events(None, 9).await.unwrap().iter().filter(|event| event.kind == "aged").count(), 2);
    let names = [
        "played",
        "idle",
        "recent",
        "org",
        &format!("deleted~{}", played.id),
        &format!("deleted~{}", idle.id),
    ];
    let found = futures_util::future::join_all(names.map(async |name| store.user(name).await.is_ok())).await;
    assert_eq!(found, [false, false, true, true, true, false]);
    assert_eq!(store.finished_games(GameFilter::Person(&recent), None, 9).await.unwrap().len(), 1);
    fixture.execute("DO $$ BEGIN ASSERT (SELECT array_agg(kind) FROM credentials) = '{token}'; END $$").await;
}
