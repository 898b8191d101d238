//! Who gets a bot's module, its logs and its page.

use std::collections::HashMap;

use arena_rules::{Game, Variant};
use arena_store::{Access, Control, Role, TournamentFilter, User};

use crate::formats::play_out;
use crate::{Fixture, assert_refused, fixture, plan};

const CLASS: &str = "visibility = 'private'\nregistration = 'open'\ngames = 2";
const SHARE: &str = r#"{"is_shared": true}"#;
const PUBLISH: &str = r#"{"is_private": false}"#;

impl Fixture {
    async fn join(&self, access: Access, name: &str) -> User {
        let user = self.player(name).await;
        let code = self.store.invite_code(access).await.unwrap().unwrap();
        self.store.join(access.id(), &user, &code, None).await.unwrap();
        user
    }

    async fn change(&self, owner: &User, name: &str, change: &str) -> arena_store::Result<()> {
        let bot = self.store.versions(&owner.name, name).await.unwrap().remove(0);
        self.store.change_bot(owner, &bot, &serde_json::from_str(change).unwrap()).await.map(drop)
    }

    async fn knows(&self, reader: Option<&User>, bot: &str) -> bool {
        let (owner, name) = bot.split_once('/').unwrap();
        self.store.visible_versions(owner, name, reader).await.is_ok()
    }
}

#[tokio::test]
async fn an_organizer_gets_the_module_and_the_logs_only_if_the_owner_chose_so() {
    let fixture = fixture().await;
    let (store, org) = (&fixture.store, &fixture.organizer);
    let [ada, bo, _, di] = [
        fixture.push("ada/one", "a").await,
        fixture.push("bo/one", "b").await,
        fixture.push("cy/one", "c").await,
        fixture.push("di/one", "d").await,
    ];
    let access = fixture.create("registration = 'open'\ngames = 2\nbots = ['ada/one', 'di/one']").await;
    fixture.enter(access, &bo, "bo/one").await.unwrap();
    // The organizer's repeat leaves the owner's entry alone, and an owner's other version is no consent to this one.
    for (user, bot) in [(org, "bo/one"), (org, "cy/one"), (&ada, "ada/one@1")] {
        fixture.enter(access, user, bot).await.unwrap();
    }
    fixture.change(&di, "one", SHARE).await.unwrap();
    store.control(access, &Control::Start).await.unwrap();
    let assignment = store.assignment(access.id()).await.unwrap();
    let claim = store.claim(&assignment.tournament, 99, arena_store::LEASE).await.unwrap().unwrap();
    crate::queue::finish(store, &assignment, &claim).await;

    let gets = async |reader: &User| {
        let mut games = store.tournament_games(access, 0, 99).await.unwrap();
        store.add_logs(&assignment, Some(reader), &mut games).await.unwrap();
        let mut gets = Vec::new();
        for owner in ["ada", "bo", "cy", "di"] {
            let mut logged = games.iter().filter(|game| logger(game).starts_with(owner)).peekable();
            assert!(logged.peek().is_some());
            let has_log = logged.any(|game| game.transcript.notes.iter().any(|note| !note.log.is_empty()));
            gets.push([store.download(owner, "one", 1, Some(reader)).await.is_ok(), has_log]);
        }
        gets
    };
    assert_eq!(gets(org).await, [[false; 2], [true; 2], [false; 2], [true; 2]]);

    let demoted = store.set_role("org", Role::Player).await.unwrap();
    assert_eq!(gets(&demoted).await, [[false; 2], [false; 2], [false; 2], [true, false]]);
    assert!(!fixture.access(access.id(), Some(&demoted)).await.is_manager());
}

/// The bot that was to move after the opening.
fn logger(game: &arena_store::StoredGame) -> &str {
    &game.names[game.transcript.player_at(game.transcript.opening.into()).index()]
}

#[tokio::test]
async fn a_file_is_as_private_as_its_tournament() {
    let fixture = fixture().await;
    let (store, org) = (&fixture.store, &fixture.organizer);
    fixture.push("org/reference", "public").await;
    fixture.change(org, "reference", SHARE).await.unwrap();
    let submit = async |settings: &str, module: u8| {
        let cup = format!("{settings}\nstart = 'manual'\nbots = ['./reference.wasm', 'ada.wasm']");
        let modules = HashMap::from(["./reference.wasm", "ada.wasm"].map(|path| (path.into(), vec![module])));
        let access = fixture.try_create(&cup, &modules).await.unwrap();
        (access, fixture.field(access).await)
    };
    let (first, field) = submit("visibility = 'private'\nsecret = true", 1).await;
    assert_eq!(field, ["org/ada@1", "org/reference-private@1"]);
    assert_eq!(submit("visibility = 'private'", 2).await.1, ["org/ada@2", "org/reference-private@2"]);
    assert_eq!(submit("secret = true", 3).await.1, ["org/ada-secret@1", "org/reference-secret@1"]);
    assert_eq!(store.versions("org", "reference").await.unwrap().len(), 1);

    let member = fixture.join(first, "bo").await;
    assert!(!fixture.knows(None, "org/ada").await && !fixture.knows(None, "org/reference-private").await);
    let known = store.visible_versions("org", "ada", Some(&member)).await.unwrap();
    assert_eq!(known.iter().map(|version| (version.number, &*version.sha256)).collect::<Vec<_>>(), [(1, "")]);
    assert!(store.download("org", "ada", 1, Some(&member)).await.is_err());
    let files = async |access| {
        let entrants = fixture.scoreboard(access).await.entrants;
        entrants.into_iter().filter_map(|one| one.file).collect::<Vec<_>>()
    };
    assert_eq!(files(first).await, ["./reference.wasm", "ada.wasm"]);
    assert!(files(fixture.access(first.id(), Some(&member)).await).await.is_empty());
}

#[tokio::test]
async fn a_bot_for_a_private_contest_is_private_until_its_owner_publishes_it() {
    let fixture = fixture().await;
    let store = &fixture.store;
    fixture.push("cy/old", "c").await;
    let class = fixture.create(CLASS).await;
    // Ada joins first. Bo pushes first, so his bot has played in public when he enters it.
    let ada = fixture.join(class, "ada").await;
    let (version, placements) = fixture.upload("ada/one", b"same", Game::Gomoku).await;
    assert!(version.is_private && placements.is_empty());
    let bo = fixture.player("bo").await;
    let placement = store.push_bot(&bo, "one", &[Game::Gomoku.into()], b"same", None).await.unwrap().1[0];
    let assignment = store.assignment(placement).await.unwrap();
    let claim = async || store.claim(&assignment.tournament, 2, arena_store::LEASE).await.unwrap().unwrap();
    let (early, in_play) = (claim().await, claim().await);
    crate::queue::finish(store, &assignment, &early).await;
    let archive = async || store.search_games(&Default::default(), None, 99).await.unwrap().len();
    assert_eq!(archive().await, 2);
    let cy = fixture.join(class, "cy").await;
    for (user, bot) in [(&ada, "ada/one"), (&fixture.join(class, "bo").await, "bo/one"), (&cy, "cy/old")] {
        fixture.enter(class, user, bot).await.unwrap();
    }
    crate::queue::finish(store, &assignment, &in_play).await;

    let stranger = store.ensure_user("eve", Role::Organizer).await.unwrap();
    for (reader, knows) in [(None, false), (Some(&stranger), false), (Some(&cy), true)] {
        assert_eq!(
            [fixture.knows(reader, "ada/one").await, fixture.knows(reader, "bo/one").await],
            [knows; 2]
        );
        assert!(store.access(placement, reader).await.is_err());
        assert!(store.full_game(early.games[0].id, reader).await.is_err());
    }
    assert!(fixture.knows(None, "cy/old").await, "it is older than the contest");
    assert_eq!(archive().await, 0);
    assert!(store.bots(None, "", 99).await.unwrap().iter().all(|bot| bot.name != "one"));
    let listing = async |organizer, settings: &str| {
        let cup = plan(&format!("{settings}\nbots = ['ada/one', 'house/random']"));
        store.check_tournament(organizer, &cup, &HashMap::new()).await.unwrap_err().to_string()
    };
    assert!(listing(&stranger, "visibility = 'private'").await.starts_with("there is no bot ada/one"));
    assert!(listing(&fixture.organizer, "").await.starts_with("ada/one is private"));
    let classmate = store.set_role("cy", Role::Organizer).await.unwrap();
    fixture.push("ada/one", "never entered").await;
    let spying = plan("visibility = 'private'\nstart = 'manual'\nbots = ['ada/one', 'house/random']");
    let id = store.create_tournament(&classmate, &spying, &HashMap::new(), None).await.unwrap().id;
    assert_eq!(fixture.field(fixture.access(id, Some(&classmate)).await).await[0], "ada/one@1");
    let spying = plan("visibility = 'private'\nbots = ['ada/one@2', 'house/random']");
    assert!(store.check_tournament(&classmate, &spying, &HashMap::new()).await.is_err());
    fixture.enter(class, &ada, "ada/one@1").await.unwrap();
    assert_refused(fixture.change(&ada, "one", SHARE).await, "is private");

    // Only the organizer learns that the two are the same, or a seed from which to work out the openings.
    for (reader, learns) in [(&fixture.organizer, true), (&cy, false)] {
        let table = fixture.scoreboard(fixture.access(class.id(), Some(reader)).await).await;
        let told = [
            table.standings.warnings.iter().any(|warning| warning.contains("the same module")),
            !table.entrants[0].bot.sha256.is_empty(),
            table.tournament.shown_seed.is_some(),
        ];
        assert_eq!(told, [learns; 3]);
    }

    for owner in [&ada, &bo] {
        fixture.change(owner, "one", PUBLISH).await.unwrap();
    }
    fixture.enter(class, &bo, "bo/one@1").await.unwrap();
    assert!(fixture.knows(None, "bo/one").await && archive().await == 4);
    let own = TournamentFilter {
        entered_by: Some(&store.versions("ada", "one").await.unwrap()),
        ..Default::default()
    };
    assert!(store.tournaments(own, 9).await.unwrap()[0].is_placement);
    store.control(class, &Control::Start).await.unwrap();
    play_out(store, class.id()).await;
    assert_eq!(archive().await, 4);
}

#[tokio::test]
async fn a_leaked_link_is_revoked_and_whoever_used_it_is_removed() {
    let fixture = fixture().await;
    let (store, class) = (&fixture.store, fixture.create(CLASS).await);
    let leaked = store.invite_code(class).await.unwrap().unwrap();
    let outsider = fixture.push("zed/strong", "z").await;
    let with_a_benchmark = fixture.create(&format!("{CLASS}\nbots = ['zed/strong']")).await;
    assert!(store.access(with_a_benchmark.id(), Some(&outsider)).await.is_err());
    let (ada, eve) = (fixture.join(class, "ada").await, fixture.join(class, "eve").await);
    fixture.push("eve/one", "e").await;
    fixture.enter(class, &eve, "eve/one").await.unwrap();
    store.renew_links(class, None).await.unwrap();
    store.remove_member(class, "EVE").await.unwrap();
    assert!(store.join(class.id(), &eve, &leaked, None).await.is_err());
    assert!(store.access(class.id(), Some(&eve)).await.is_err() && fixture.field(class).await.is_empty());
    assert_eq!(store.members(class).await.unwrap(), ["ada"]);
    let as_member = fixture.access(class.id(), Some(&ada)).await;
    assert!(
        store.renew_links(as_member, None).await.is_err()
            && store.remove_member(as_member, "ada").await.is_err()
    );
}

#[tokio::test]
async fn a_bot_that_is_published_is_rated_on_the_board_that_it_was_uploaded_for() {
    let fixture = fixture().await;
    let (store, org, wide) = (&fixture.store, &fixture.organizer, Variant::new(Game::Gomoku, 20).unwrap());
    let version = store.push_bot(org, "wide", &[wide], b"w", Some(true)).await.unwrap().0.version;
    fixture.change(org, "wide", PUBLISH).await.unwrap();
    let own = TournamentFilter { entered_by: Some(&[version]), ..Default::default() };
    assert_eq!(store.tournaments(own, 9).await.unwrap()[0].conditions.variant, wide);
    let refusal = store.push_bot(org, "wide", &[wide], b"x", Some(true)).await.unwrap_err();
    assert!(
        refusal.to_string().contains("is public") && store.versions("org", "wide").await.unwrap().len() == 1
    );
}
