//! Private conversations, and what stays a person's own when names change hands.

use arena_store::{ChatRoom, Error, SignUpRoute, Store, StoreRefusal, User};
use serde_json::json;

use crate::fixture;

/// Oldest first.
async fn read(store: &Store, reader: &User, other: &User) -> Vec<String> {
    let messages = store.private_messages(reader.id, other.id, None, 99).await.unwrap();
    messages.into_iter().rev().map(|message| message.text).collect()
}

async fn unread(store: &Store, user: &User) -> Vec<String> {
    store.unread(user.id, 99).await.unwrap().into_iter().map(|row| row.other_name).collect()
}

async fn last_id(store: &Store, user: &User) -> i64 {
    store.inbox(user.id, None, 1).await.unwrap()[0].last.id
}

async fn refusal(store: &Store, author: &User, recipient: &User) -> StoreRefusal {
    match store.write_to(author.id, recipient.id, "refused").await {
        Err(Error::Refused(refusal)) => refusal,
        other => panic!("{other:?}"),
    }
}

/// Oldest first, with what each field says.
async fn log(store: &Store) -> Vec<String> {
    let events = store.events(None, 99).await.unwrap();
    let said = events.iter().rev().map(|event| {
        let fields = ["old", "name", "version"].map(|field| event.details[field].as_str());
        fields.into_iter().flatten().collect::<Vec<_>>().join(" ")
    });
    said.collect()
}

#[tokio::test]
async fn a_conversation_is_its_two_peoples_alone() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let ada = &store.register("ada", "correct horse", SignUpRoute::Direct, None).await.unwrap();
    let (bo, cy) = (&fixture.guest("bo").await, &fixture.guest("cy").await);
    for (author, text) in [(bo, "one"), (cy, "two")] {
        store.write_to(author.id, ada.id, text).await.unwrap();
    }
    assert_eq!([unread(store, ada).await, unread(store, bo).await], [vec!["cy", "bo"], vec![]]);
    assert_eq!([read(store, ada, bo).await, read(store, cy, bo).await], [vec!["one"], vec![]]);
    assert_eq!(store.messages(ChatRoom::Lobby, 9).await.unwrap(), []);

    // Neither reading nor deleting reaches a message that the page did not show.
    let shown = last_id(store, ada).await;
    store.write_to(cy.id, ada.id, "three").await.unwrap();
    store.mark_read(ada.id, bo.id, shown).await.unwrap();
    store.mark_read(ada.id, cy.id, shown).await.unwrap();
    store.delete_conversation(ada.id, cy.id, shown).await.unwrap();
    assert_eq!(unread(store, ada).await, ["cy"]);
    assert_eq!(
        [read(store, ada, cy).await, read(store, cy, ada).await],
        [vec!["three"], vec!["two", "three"]]
    );

    store.set_blocked(ada, cy, true).await.unwrap();
    assert_eq!(
        [refusal(store, cy, ada).await, refusal(store, ada, cy).await],
        [StoreRefusal::Blocked, StoreRefusal::RecipientBlocked]
    );
    assert!(unread(store, ada).await.is_empty() && read(store, ada, cy).await.is_empty());
    store.set_blocked(ada, cy, false).await.unwrap();
    store.set_banned(cy, true).await.unwrap();
    assert_eq!(refusal(store, ada, cy).await, StoreRefusal::RecipientBanned);
    assert!(unread(store, ada).await.is_empty() && read(store, ada, cy).await.is_empty());
    store.set_banned(cy, false).await.unwrap();
    store.set_muted(cy, true).await.unwrap();
    assert_eq!(
        (refusal(store, cy, ada).await, read(store, ada, cy).await),
        (StoreRefusal::Muted, vec!["three".into()])
    );

    let crossing = (0..20).map(|turn| [(ada.id, bo.id), (bo.id, ada.id)][turn % 2]);
    futures_util::future::try_join_all(crossing.map(|(from, to)| store.write_to(from, to, "at once")))
        .await
        .unwrap();
    assert_eq!(
        last_id(store, ada).await,
        store.private_messages(bo.id, ada.id, None, 1).await.unwrap()[0].id
    );

    // An admin can make a password link for anyone, and use it.
    store.change_password(ada, "correct horse", "other horse").await.unwrap();
    assert_eq!(read(store, ada, bo).await.len(), 21);
    store.set_password(&store.create_password_secret(ada).await.unwrap(), "stolen horse").await.unwrap();
    store.write_to(ada.id, bo.id, "later").await.unwrap();
    assert_eq!(read(store, ada, bo).await, ["later"]);
    assert_eq!(store.personal_data(ada).await.unwrap()["messages"].as_array().unwrap().len(), 1);
    assert_eq!(read(store, bo, ada).await.len(), 22);

    fixture
        .execute("UPDATE messages SET created_at = now() - interval '31 days' WHERE text <> 'later'")
        .await;
    store.delete_expired().await.unwrap();
    assert_eq!(
        (read(store, bo, ada).await, store.inbox(cy.id, None, 9).await.unwrap()),
        (vec!["later".into()], vec![])
    );
    store.delete_account(bo).await.unwrap();
    assert_eq!(
        (refusal(store, ada, bo).await, store.inbox(ada.id, None, 9).await.unwrap()),
        (StoreRefusal::AccountGone, vec![])
    );
}

#[tokio::test]
async fn a_name_that_changes_hands_takes_nothing_with_it() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let (heir, bo) = (fixture.guest("heir").await, fixture.guest("Bo").await);
    let robert = store.rename_guest(&bo, "Robert").await.unwrap();
    store.log_event("renamed", json!({"old": bo, "name": robert})).await;
    let heir = store.rename_guest(&heir, "Bo").await.unwrap();
    store.log_event("guest", json!({"name": heir})).await;
    store.register("Rob", "correct horse", SignUpRoute::Direct, Some(&robert)).await.unwrap();
    let shown = async |name, id| store.user_shown_as(name, id).await.ok().map(|user| user.name);
    for name in ["bo", "Robert", "Rob"] {
        assert_eq!(shown(name, Some(bo.id)).await.unwrap(), "Rob");
    }
    assert_eq!([shown("bo", None).await, shown("guess", Some(bo.id)).await], [Some("Bo".into()), None]);
    let kinds = store.personal_data(&heir).await.unwrap()["events"].as_array().unwrap().clone();
    assert!(kinds.iter().map(|event| &event["kind"]).eq(["guest"]));
    assert_eq!(log(store).await, ["Bo Robert", "Bo"]);

    let rob = store.user("Rob").await.unwrap();
    store.delete_account(&rob).await.unwrap();
    store.log_event("account-deleted", json!({"name": rob})).await;
    let blank = format!("deleted~{}", bo.id);
    assert_eq!(log(store).await, [&format!("{blank} {blank}"), "Bo", &blank]);
    assert_eq!(shown("Bo", Some(bo.id)).await, None);
}

#[tokio::test]
async fn messages_and_events_from_before_the_inbox_move_into_it() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let (ada, bo) = (&fixture.guest("ada").await, &fixture.guest("bo").await);
    fixture.execute(include_str!("../../../../../migrations/2026-12-31-300000_inbox/down.sql")).await;
    let (a, b) = (ada.id, bo.id);
    let earlier = format!(
        r#"INSERT INTO messages (room, author_id, recipient_id, text) VALUES
            ('person {b}', {a}, {b}, 'psst'), ('person {a}', {a}, {b}, 'psst'), ('lobby', {a}, NULL, 'all'),
            ('person {a}', {b}, {a}, 'what?'), ('person {b}', {b}, {a}, 'what?'), ('person {b}', {b}, {b}, 'note');
        INSERT INTO events (kind, details) VALUES
            ('bot-uploaded', '{{"version": "bo/old@1"}}'), ('account-deleted', '{{"name": "bo"}}'),
            ('guest', '{{"name": "Fox1"}}'), ('renamed', '{{"old": "Fox1", "name": "ada"}}'),
            ('renamed', '{{"old": "ada", "name": "bo"}}'), ('guest', '{{"name": "ada"}}')"#
    );
    fixture.execute(&earlier).await;
    fixture.execute(include_str!("../../../../../migrations/2026-12-31-300000_inbox/up.sql")).await;

    assert_eq!([read(store, ada, bo).await, read(store, bo, ada).await], [["psst", "what?"]; 2]);
    assert_eq!(read(store, bo, bo).await, ["note"]);
    assert_eq!([unread(store, ada).await, unread(store, bo).await], [vec!["bo"], vec![]]);
    assert_eq!(store.messages(ChatRoom::Lobby, 9).await.unwrap().len(), 1);
    assert_eq!(log(store).await, ["deleted~/old@1", "deleted~", "Fox1", "Fox1 ada", "ada bo", "ada"]);
    store.delete_account(bo).await.unwrap();
    let (one, two) = (format!("deleted~{b}"), format!("deleted~{b} deleted~{b}"));
    assert_eq!(log(store).await[2..], [&one, &two, &two, "ada"]);
}
