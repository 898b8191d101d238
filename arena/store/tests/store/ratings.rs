//! The site's Elo tables: their fixed scale, which games count, and who is in them.

use arena_referee::GameResult;
use arena_rules::{Game, Variant};
use arena_sdk::Rng;
use arena_store::{Access, Control, RatingTable, Staleness, Status, Store, Version};
use arena_tournaments::{Conditions, Standing, house};
use serde_json::{Value, json};

use crate::queue::{LONG, crash};
use crate::{Fixture, fixture};

const CUP: &str = "bots = ['bo/weak', 'ada/steady', 'house/casual', 'house/novice']\ngames = 12";

fn pin(name: &str) -> f64 {
    let pins = house::pins(&Conditions::usual(Game::Gomoku.into(), false));
    pins.iter().find(|pin| pin.bot == name).map_or(4000.0, |pin| pin.elo)
}

fn strength(bot: &Version) -> f64 {
    match bot.name.as_str() {
        "steady" => pin("casual") + 50.0,
        "weak" => pin("novice"),
        "feeble" => 50.0,
        "hopeless" => f64::NEG_INFINITY,
        name => pin(name),
    }
}

/// Plays what is queued, with results drawn from the bots' strengths. Says whether there was anything.
async fn play(store: &Store, id: i64) -> bool {
    let assignment = store.assignment(id).await.unwrap();
    let Some(claim) = store.claim(&assignment.tournament, 1000, LONG).await.unwrap() else { return false };
    let records = claim.games.iter().map(|game| {
        let [black, white] = game.entrants.map(|entrant| strength(&assignment.entrants[entrant].bot));
        let mut record = crash(game);
        if Rng::new(game.number.into()).fraction() >= 1.0 / (1.0 + 10_f64.powf((white - black) / 400.0)) {
            record.verdict.result = GameResult::White;
        }
        record
    });
    store.finish(&assignment, &claim, &records.collect::<Vec<_>>()).await.unwrap();
    true
}

async fn climb(store: &Store, placement: i64) {
    while play(store, placement).await {
        store.advance_ladder().await.unwrap();
    }
}

fn row<'a>(table: &'a RatingTable, name: &str) -> &'a Standing {
    table.standings.standings.iter().find(|row| row.name == name).expect(name)
}

impl Fixture {
    async fn upload_and_rate(&self, bot: &str, module: u8, variant: Variant) {
        climb(&self.store, self.upload(bot, &[module], variant).await.1[0]).await;
        self.store.refit_tables().await.unwrap();
    }

    async fn elo_table(&self) -> RatingTable {
        self.elo_tables().await.remove(0)
    }

    async fn played(&self, settings: &str) -> Access {
        let access = self.create(settings).await;
        while play(&self.store, access.id()).await {}
        access
    }

    /// The table, and the results that a bot's page shows.
    async fn all_that_is_rated(&self) -> Value {
        let (table, version) = (self.elo_table().await, self.store.versions("ada", "steady").await.unwrap());
        let own = self.store.statistics(&version[0], table.id).await.unwrap();
        let endings: Vec<_> = own.endings.iter().map(|row| [row.wins, row.draws, row.losses]).collect();
        json!([table, own.opponents, endings])
    }
}

/// With the bots of [`CUP`], whose placements are not played.
async fn fixture_with_bots() -> Fixture {
    let fixture = fixture().await;
    for bot in ["ada/steady", "bo/weak"] {
        fixture.upload(bot, &[1], Game::Gomoku).await;
    }
    fixture
}

#[tokio::test]
async fn uploads_move_neither_the_house_nor_a_placed_bot_and_a_history_does_not_drift() {
    let (fixture, gomoku) = (fixture().await, Variant::from(Game::Gomoku));
    fixture.upload_and_rate("ada/steady", 1, gomoku).await;
    let before = row(&fixture.elo_table().await, "ada/steady@1").clone();
    assert!((before.low..before.high).contains(&(pin("casual") + 50.0)), "{before:?}");
    for module in 1..=8 {
        fixture.upload_and_rate("bo/feeble", module, gomoku).await;
    }
    for module in 1..=5 {
        fixture.upload_and_rate("cy/hopeless", module, gomoku).await;
    }
    let table = fixture.elo_table().await;
    assert!(table.has_league && table.pinned.contains(&"house/windows@1".into()));
    assert_eq!(
        ["house/windows@1", "house/random@1"].map(|name| row(&table, name).elo),
        [pin("windows"), 0.0]
    );
    let after = row(&table, "ada/steady@1");
    assert!(after.games == before.games && (after.elo - before.elo).abs() <= 1.0, "{before:?} {after:?}");

    let versions = fixture.store.versions("cy", "hopeless").await.unwrap();
    let history = fixture.store.past_ratings(&versions, table.id, 60).await.unwrap();
    let is_flat = history.iter().all(|past| past.is_on_scale && (past.elo - history[0].elo).abs() <= 5);
    assert!(history.len() == 5 && is_flat && history[0].elo < 0, "{history:?}");
}

#[tokio::test]
async fn a_table_without_a_league_pins_random_alone() {
    let (fixture, large) = (fixture().await, Variant::new(Game::Gomoku, 19).unwrap());
    fixture.upload_and_rate("ada/steady", 1, large).await;
    let before = fixture.elo_table().await;
    for module in 1..=5 {
        fixture.upload_and_rate("cy/hopeless", module, large).await;
    }
    let table = fixture.elo_table().await;
    assert!(
        !table.has_league && table.pinned == ["house/random@1"] && row(&table, "house/random@1").elo == 0.0
    );
    for name in ["house/windows@1", "ada/steady@1"] {
        let [before, after] = [&before, &table].map(|table| row(table, name));
        // The losers also meet the weakest of its opponents, and that tells a little: under half a standard error.
        assert!((after.elo - before.elo).abs() < (before.high - before.elo) / 4.0, "{before:?} {after:?}");
    }
}

#[tokio::test]
async fn only_the_tables_own_openings_count_and_no_disqualified_bots_games() {
    let fixture = fixture_with_bots().await;
    let control = async |access, control| fixture.store.control(access, &control).await.unwrap();
    fixture.played("bots = ['ada/steady', 'house/amateur']").await;
    let without = fixture.all_that_is_rated().await;
    for openings in ["['h8a1i8a3j8a5k8']", "'none'", "'random'"] {
        fixture.played(&format!("{CUP}\nopenings = {openings}")).await;
    }
    assert_eq!(fixture.all_that_is_rated().await, without);

    let cup = fixture.played(CUP).await;
    let with = fixture.all_that_is_rated().await;
    assert_eq!(with[0]["rated_games"], 20 + 6 * 12);
    let bots = ["bo/weak", "house/casual", "ada/steady"];
    for bot in bots.iter().chain(&bots) {
        control(cup, Control::Disqualify(bot.to_string())).await;
    }
    assert_eq!(fixture.all_that_is_rated().await, without);
    for bot in bots {
        control(cup, Control::Reinstate(bot.into())).await;
    }
    assert_eq!(fixture.all_that_is_rated().await, with);

    // The same games again are evidence once the first are struck, whether they came before that or after.
    let copy = fixture.played(CUP).await;
    for struck in [cup, copy] {
        for bot in bots {
            control(struck, Control::Disqualify(bot.into())).await;
        }
        if struck.id() == copy.id() {
            fixture.played(CUP).await;
        }
        assert_eq!(fixture.all_that_is_rated().await, with);
    }

    fixture.played("bots = ['ada/steady', 'bo/weak']\nopenings = 'swap2'").await;
    let tables = fixture.elo_tables().await;
    assert!(tables[1].conditions.swap2 && tables[1].pinned.is_empty() && tables[1].rated_games == 20);
}

#[tokio::test]
async fn an_upgrade_counts_the_games_again_and_keeps_the_old_history_apart() {
    let fixture = fixture_with_bots().await;
    let (store, cup) = (&fixture.store, fixture.played(CUP).await);
    store.control(cup, &Control::Disqualify("house/novice".into())).await.unwrap();
    let expected = fixture.all_that_is_rated().await;
    store.control(cup, &Control::Reinstate("house/novice".into())).await.unwrap();
    let endgames = fixture.played("bots = ['ada/steady', 'bo/weak', 'house/club']").await;
    fixture.execute(include_str!("../../../../migrations/2026-12-31-400000_fixed_scale/down.sql")).await;
    let as_it_was_stored = format!(
        "UPDATE setups SET opening_source = 'listed' WHERE tournament_id = {};
         UPDATE setups SET schedule = schedule || '{{\"disqualified\": {{\"3\": 1}}}}' WHERE tournament_id = {};
         INSERT INTO version_ratings SELECT id, 1, 24, 1700, 1600, 1800 FROM named_versions WHERE name = 'steady'",
        endgames.id(),
        cup.id()
    );
    fixture.execute(&as_it_was_stored).await;
    fixture.execute(include_str!("../../../../migrations/2026-12-31-400000_fixed_scale/up.sql")).await;
    assert_eq!(fixture.all_that_is_rated().await, expected);

    store.record_ratings().await.unwrap();
    let history = store.past_ratings(&store.versions("ada", "steady").await.unwrap(), 1, 60).await.unwrap();
    let now = row(&fixture.elo_table().await, "ada/steady@1").elo;
    assert!(history.iter().map(|past| (past.is_on_scale, past.games)).eq([(false, 24), (true, 24)]));
    assert!(history[0].elo == 1700 && (f64::from(history[1].elo) - now).abs() <= 0.5, "{history:?}");
}

#[tokio::test]
async fn a_slow_bot_is_nobodys_opponent_on_the_ladder() {
    let (fixture, gomoku) = (fixture().await, Variant::from(Game::Gomoku));
    let store = &fixture.store;
    fixture.upload_and_rate("ada/steady", 1, gomoku).await;
    fixture.upload_and_rate("bo/steady", 1, gomoku).await;
    store.note_slow(&store.versions("ada", "steady").await.unwrap()[0]).await.unwrap();
    let placement = fixture.upload("cy/steady", &[1], gomoku).await.1[0];
    climb(store, placement).await;
    let met = store.assignment(placement).await.unwrap().entrants;
    assert_eq!(["ada", "bo"].map(|owner| met.iter().any(|met| met.bot.owner == owner)), [false, true]);
}

#[tokio::test]
async fn a_private_bot_is_in_no_table_and_leaves_the_ladder_until_it_is_published() {
    let (fixture, gomoku) = (fixture().await, Variant::from(Game::Gomoku));
    let store = &fixture.store;
    let set_private = async |is_private: bool, owner: &str| {
        let own = format!("owner_id = (SELECT id FROM users WHERE name = '{owner}')");
        fixture.execute(&format!("UPDATE bots SET is_private = {is_private} WHERE {own}")).await;
    };
    let entrants = async |id| store.assignment(id).await.unwrap().entrants;
    fixture.upload_and_rate("ada/steady", 1, gomoku).await;
    let rival = fixture.upload("bo/steady", &[1], gomoku).await.1[0];
    while entrants(rival).await.iter().all(|entrant| entrant.bot.owner != "ada") {
        assert!(play(store, rival).await, "its placement ends without meeting its equal");
        store.advance_ladder().await.unwrap();
    }
    let shown = fixture.elo_table().await;

    set_private(true, "ada").await;
    let hidden = store.rating_table(shown.id, None, Staleness::Accept).await.unwrap();
    assert!(!json!([&hidden, &fixture.elo_table().await]).to_string().contains("ada"));
    assert!(hidden.standings.standings.iter().map(|row| row.rank).eq(1..shown.standings.standings.len()));
    assert_eq!(row(&hidden, "bo/steady@1").elo, row(&shown, "bo/steady@1").elo);
    assert!(store.rating_table(shown.id, Some("ada/steady"), Staleness::Refit).await.is_err());
    assert!(store.ratings_of("ada/steady@1").await.unwrap().is_empty());
    store.advance_ladder().await.unwrap();
    climb(store, rival).await;
    set_private(false, "ada").await;
    assert_eq!(row(&fixture.elo_table().await, "ada/steady@1").games, row(&shown, "ada/steady@1").games);

    for _ in 0..3 {
        let placement = fixture.upload("cy/weak", &[1], gomoku).await.1[0];
        set_private(true, "cy").await;
        store.advance_ladder().await.unwrap();
        assert!(!play(store, placement).await);
        assert_eq!(store.assignment(placement).await.unwrap().tournament.status, Status::Cancelled);
        set_private(false, "cy").await;
    }
    assert!(fixture.upload("cy/weak", &[1], gomoku).await.1.is_empty(), "it is not placed again without end");
}

#[tokio::test]
async fn a_huge_table_rates_every_latest_version_and_an_upload_does_not_fit_it() {
    let (fixture, gomoku) = (fixture().await, Variant::from(Game::Gomoku));
    let store = &fixture.store;
    fixture.upload_and_rate("ada/steady", 1, gomoku).await;
    let before = row(&fixture.elo_table().await, "ada/steady@1").elo;
    // Each of 1,600 bots has a first version that met house/club, and a second that met only the first.
    let crowd = "
        INSERT INTO bots (owner_id, name, name_key)
        SELECT id, 'bot-' || n, 'bot-' || n FROM users, generate_series(1, 1600) AS n WHERE name = 'org';
        INSERT INTO versions (bot_id, number, sha256, size, games)
        SELECT id, n, (SELECT min(sha256) FROM modules), 1, '{gomoku}' FROM bots, generate_series(1, 2) AS n
        WHERE name LIKE 'bot-%';
        INSERT INTO pool_totals
        SELECT 1, own.id, coalesce(earlier.id, (SELECT id FROM named_versions WHERE name = 'club')), 1, 0, 1, 1, 0, 1
        FROM versions AS own JOIN bots ON bots.id = own.bot_id AND name LIKE 'bot-%'
        LEFT JOIN versions AS earlier ON (earlier.bot_id, earlier.number) = (own.bot_id, own.number - 1);
        UPDATE pools SET rated_games = rated_games + 6400";
    fixture.execute(crowd).await;
    let table = fixture.elo_table().await;
    let listed = |end| {
        let rows = table.standings.standings.iter();
        rows.filter(move |row| row.name.starts_with("org/") && row.name.ends_with(end))
    };
    assert_eq!((listed("@2").count(), listed("@1").count()), (1600, 0));
    assert!(
        listed("@2")
            .all(|row| row.games == 2 && table.is_on_scale(row) && (row.elo - pin("club")).abs() < 50.0)
    );
    assert!((row(&table, "ada/steady@1").elo - before).abs() < 5.0);

    let placement = fixture.upload("bo/weak", &[1], gomoku).await.1[0];
    climb(store, placement).await;
    store.record_ratings().await.unwrap();
    let own = store.ratings_of("bo/weak@1").await.unwrap().remove(0).standings.standings.remove(0);
    let stored = store.rating_table(table.id, None, Staleness::Accept).await.unwrap();
    assert_eq!(stored.rated_games, table.rated_games, "nothing has fitted the table again");
    let fitted = row(&fixture.elo_table().await, "bo/weak@1").clone();
    assert!(own.games == fitted.games && (own.elo - fitted.elo).abs() < 15.0, "{own:?} {fitted:?}");
}
