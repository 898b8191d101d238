use std::collections::HashMap;

use arena_rules::Game;
use arena_store::{Store, TournamentFilter, User};

use crate::{fixture, plan};

#[tokio::test]
async fn a_changed_module_is_a_new_version() {
    let fixture = fixture().await;
    let push = async |game, module: &[u8]| {
        let pushed = fixture.store.push_bot(&fixture.organizer, "Mine", &[game], module).await.unwrap();
        (pushed.version.number, pushed.is_new, pushed.version.games.join(" "))
    };
    assert_eq!(push(Game::Renju, b"one").await, (1, true, "renju".into()));
    assert_eq!(push(Game::Gomoku, b"one").await, (1, false, "gomoku renju".into()));
    let at_once = tokio::join!(push(Game::Othello, b"two"), push(Game::Othello, b"three"));
    assert_eq!(at_once.0.0 + at_once.1.0, 2 + 3);

    let entered = plan("bots = ['ORG/mine', 'org/mine@1', 'house/random']");
    let id = fixture.store.create_tournament(&fixture.organizer, &entered, &HashMap::new()).await.unwrap();
    let entrants = fixture.store.entrants(id).await.unwrap();
    let entrants: Vec<_> =
        entrants.iter().map(|entrant| (entrant.name.as_str(), entrant.bot.number)).collect();
    assert_eq!(entrants, [("org/Mine", 1), ("org/Mine@1", 1), ("house/random", 1)]);
}

#[tokio::test]
async fn a_changed_house_module_is_a_new_version_at_the_next_start() {
    let fixture = fixture().await;
    let installed = fixture.store.versions("house", "random").await.unwrap().remove(0);
    let house = User { id: installed.owner_id, name: installed.owner, ..fixture.organizer.clone() };
    fixture.store.push_bot(&house, "random", &Game::ALL, b"what another build had").await.unwrap();

    let reopened = Store::open(fixture.cluster.database()).await.unwrap();
    let latest = reopened.versions("house", "random").await.unwrap().remove(0);
    assert_eq!((latest.number, latest.sha256), (3, installed.sha256));
    assert_eq!(reopened.versions("house", "edges").await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_refused_tournament_stores_nothing() {
    let fixture = fixture().await;
    let store = &fixture.store;
    store.push_bot(&fixture.organizer, "flip", &[Game::Othello], b"flip").await.unwrap();
    let modules = HashMap::from([("./new.wasm".to_owned(), b"new".to_vec())]);
    for (bot, words) in [
        ("org/absent", "there is no bot org/absent"),
        ("org/flip", "plays othello, not gomoku"),
        ("org/flip@9", "its latest is @1"),
        ("house/edges", "use house/random or house/windows"),
    ] {
        let refused = store
            .create_tournament(
                &fixture.organizer,
                &plan(&format!("bots = ['./new.wasm', '{bot}']")),
                &modules,
            )
            .await;
        assert!(refused.unwrap_err().to_string().contains(words), "{bot}");
    }
    assert!(store.versions("org", "new").await.is_err());
    assert!(store.tournaments(TournamentFilter::default(), 10).await.unwrap().is_empty());
}

#[tokio::test]
async fn submissions_of_the_same_files_in_any_order_all_succeed() {
    let fixture = fixture().await;
    let mut paths: Vec<_> = (0..20).map(|number| format!("{number}.wasm")).collect();
    let modules = paths.iter().map(|path| (path.clone(), path.clone().into_bytes())).collect();
    let forwards = plan(&format!("games = 2\nbots = {paths:?}"));
    paths.reverse();
    let backwards = plan(&format!("games = 2\nbots = {paths:?}"));
    let submit = |plan| fixture.store.create_tournament(&fixture.organizer, plan, &modules);
    let (first, second) = tokio::try_join!(submit(&forwards), submit(&backwards)).unwrap();
    assert_ne!(first, second);
}
