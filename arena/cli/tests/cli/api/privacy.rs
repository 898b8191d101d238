//! Nothing in the API gives away a private tournament, or a secret seed or opening.

use serde_json::json;

use crate::api::conventions::register;
use crate::support::contract::{Api, items};
use crate::support::{Shell, until};
use crate::tournaments::hosted::{PACED, played};

/// Every address that can be read, with 1 for each id. Streams are left out.
fn addresses(api: &Api) -> Vec<String> {
    let readable =
        api.operations().filter(|(method, path, _)| *method == "get" && !path.ends_with("/events"));
    let filled = readable.map(|(_, path, _)| {
        let values = [("{id}", "1"), ("{owner}", "house"), ("{name}", "random"), ("{version}", "1")];
        values.into_iter().fold(path.clone(), |path, (name, value)| path.replace(name, value))
    });
    let exports =
        ["games", "standings", "roster"].map(|what| format!("tournaments/1/export?format=json&what={what}"));
    let lists =
        ["bot=house/random", "organizer=org", "series=1"].map(|filter| format!("tournaments?{filter}"));
    filled.chain(exports).chain(lists).collect()
}

#[test]
fn to_others_a_private_tournament_is_one_that_does_not_exist() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let (api, org, eve) = (Api::of(&server), shell.token(), shell.token_of("eve"));
    let changes =
        api.operations().filter(|(method, path, _)| *method != "get" && path.contains("tournaments/{id}"));
    let changes: Vec<_> =
        changes.map(|(method, path, _)| (method.to_uppercase(), path.replace("{id}", "1"))).collect();
    let seen = || {
        let own =
            addresses(&api).into_iter().filter(|path| path.contains("tournaments") || path.contains("games"));
        let mut answers = Vec::new();
        for path in own.chain(["tournaments/1/events".into()]) {
            answers.extend(
                ["", &eve].map(|token| (path.clone(), api.ask(token, &format!("GET {path}")).send().text)),
            );
        }
        for (method, path) in &changes {
            let body = match path.rsplit('/').next().unwrap() {
                "join" => json!({"code": "guess"}),
                "entries" => json!({"bot": "eve/bot"}),
                "links" | "1" => json!({}),
                "rounds" => json!({"rounds": 1}),
                _ => json!({"name": "house/random"}),
            };
            let line = format!("{method} {}", path.replace(['{', '}'], ""));
            answers.push((line.clone(), api.ask(&eve, &line).json(body).gives(404).text));
        }
        answers
    };
    let before = seen();
    shell.submit("name = 'Hush'\ngame = 'othello'\ngames = 2\nvisibility = 'private'\nbots = ['house/random', 'house/random']");
    shell.text("tournament status 1 --wait");
    assert_eq!(seen(), before);
    assert!(
        addresses(&api).iter().all(|path| !api.ask("", &format!("GET {path}")).send().text.contains("Hush"))
    );

    let code = api.get(&org, "tournaments/1")["invite_code"].take();
    api.ask(&eve, "POST tournaments/1/join").json(json!({"code": code})).gives(200);
    assert_eq!(api.get(&eve, "tournaments/1")["invite_code"], json!(null));
    api.ask(&eve, "GET tournaments/1/export?what=roster").fails(403, "not-the-organizer");

    let cookie = register(&api, "ada");
    let download = || api.ask("", "GET tournaments/1/export").header("Cookie", &cookie);
    download().gives(404);
    api.ask(&org, "PUT tournaments/1/roster").body("text/csv", "id,user\n1,ada").gives(200);
    download().gives(200);
}

#[test]
fn a_secret_seed_and_its_openings_come_out_only_at_the_end() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let (api, org, eve) = (Api::of(&server), shell.token(), shell.token_of("eve"));
    let id = shell.submit(&format!("{}\nsecret = true", PACED.replace("seed = 3", "seed = 987654321")));
    until(|| played(&shell, id) > 1);
    shell.text("tournament pause 1");
    let first = api.get(&org, "games/1");
    let opening: Vec<_> = items(&first["moves"]).take(first["opening"].as_u64().unwrap() as usize).collect();
    let secrets = ["987654321".to_owned(), json!(opening).to_string().replace(']', "")];
    let found = |token: &str| {
        let answers: String =
            addresses(&api).iter().map(|path| api.ask(token, &format!("GET {path}")).send().text).collect();
        secrets.each_ref().map(|secret| answers.contains(secret))
    };
    assert_eq!([found(""), found(&eve), found(&org)], [[false; 2], [false; 2], [true; 2]]);
    for format in ["csv", "pgn"] {
        api.ask("", &format!("GET tournaments/1/export?what=games&format={format}"))
            .fails(403, "games-are-secret");
    }

    let mut events = crate::tournaments::events::Events::open(api.ask("", "GET tournaments/1/events"));
    let before: Vec<_> = events.by_ref().take(3).collect();
    assert!(before.iter().map(|event| &event.name).eq(["status", "progress", "standings"]));
    assert_eq!(before[0].data["seed"], json!(null));
    let kept = shell.json("tournament cancel 1")["played"].take();
    assert_eq!(events.filter(|event| event.name == "game").count(), kept);
    assert_eq!(found(""), [true; 2]);
}
