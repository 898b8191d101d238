//! Finding, downloading and reviewing games through the API.

use serde_json::{Value, json};

use crate::support::contract::{Api, items};
use crate::support::{Shell, until};

#[test]
fn a_search_is_paged_and_a_download_is_the_game() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let api = Api::of(&server);
    shell.write(
        "cup.toml",
        "game = 'renju'\ngames = 12\nseed = 2\ntime = '1s+10ms'\nbots = ['house/windows', 'house/random']",
    );
    let played = shell.json("tournament submit cup.toml --wait")["games"].take();
    let (mut found, mut next) = (Vec::new(), json!("/api/v1/games?bot=house/windows&result=black&limit=2"));
    while let Some(path) = next.as_str() {
        let mut page = api.get("", path);
        found.extend(items(&page["games"]).map(|game| game["id"].as_i64()));
        next = page["next"].take();
    }
    found.sort_unstable();
    let won_by_black = items(&played).filter(|game| game["result"] == "black");
    assert_eq!(found, won_by_black.map(|game| game["id"].as_i64()).collect::<Vec<_>>());
    assert!(found.len() > 2);

    for format in ["json", "psq", "sgf", "pos"] {
        shell.write(
            "saved",
            api.ask("", &format!("GET games/{}/record?format={format}", played[0]["id"])).gives(200).text,
        );
        let opened = &shell.json("record show saved --game renju")["games"][0];
        assert_eq!(
            [&opened["moves"], &opened["result"]],
            [&played[0]["moves"], &played[0]["result"]],
            "{format}"
        );
        assert_eq!(
            opened["clocks"][0]["time"] == "1s+10ms" && opened["micros"] == played[0]["micros"],
            format == "json"
        );
    }
    for (path, status, cause) in [
        ("games?result=won", 400, "name the person or the bot"),
        ("games?from=1/2/2026", 400, "write a day such as"),
        ("games?ending=mate", 400, "`ending=mate`"),
        ("games?bot=house/nobody", 404, "no bot house/nobody"),
        ("games/1/record?format=ggf", 400, "renju"),
        ("games/1/review", 404, "ask for one"),
    ] {
        let said = api.ask("", &format!("GET {path}")).gives(status).text;
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_bot_is_found_as_lists_print_it_and_a_typo_gets_only_public_names() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let api = Api::of(&server);
    let play = |shell: &Shell, settings: &str| {
        shell.write("cup.toml", format!("game = 'gomoku'\ngames = 2\n{settings}"));
        shell.text("tournament submit cup.toml --wait");
    };
    for body in ["(call $legal (i32.const 0))", "unreachable"] {
        shell.write_bot("deep.wasm", body);
        play(&shell, "bots = ['deep.wasm', 'house/random']");
    }
    shell.write_bot("keep.wasm", "nop unreachable");
    play(&shell, "visibility = 'private'\nbots = ['keep.wasm', 'house/random']");

    let found = |query: &str| {
        let page = api.get("", &format!("games?{query}"));
        let mut ids: Vec<_> = items(&page["games"]).map(|game| game["id"].as_i64().unwrap()).collect();
        ids.sort_unstable();
        ids
    };
    assert_eq!(found("bot=org/deep"), [1, 2, 3, 4]);
    assert_eq!(found("bot=org/deep@1"), [1, 2]);
    assert_eq!(found("bot=ORG/deep@2%232&result=lost"), [3, 4]);
    assert_eq!(found("person=house/random@1"), [1, 2, 3, 4]);
    for (bot, meant) in [
        ("house/windwos@1", "house/windows"),
        ("huose/windows", "house/windows"),
        ("deep", "org/deep"),
        ("org/deep@3", "org/deep"),
        ("org/keep", "org/deep"),
        ("org/keeep@1", "org/deep"),
    ] {
        let error = api.ask("", &format!("GET games?bot={bot}")).gives(404).json["error"].take();
        let cure = format!("in the archive; did you mean bot={meant}?");
        assert!(
            error["reason"] == "no-such-bot" && error["message"].as_str().unwrap().ends_with(&cure),
            "{error}"
        );
    }
}

#[test]
fn a_private_or_secret_game_is_not_found_downloaded_or_reviewed() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let (api, other) = (Api::of(&server), shell.token_of("other"));
    shell.write(
        "cup.toml",
        "game = 'othello'\ngames = 2\nvisibility = 'private'\nbots = ['house/edges', 'house/random']",
    );
    shell.text("tournament submit cup.toml --wait");
    assert_eq!(api.get(&other, "games")["games"], json!([]));
    for line in ["GET games/1/record", "GET games/1/review", "POST games/1/review"] {
        assert_eq!(api.ask(&other, line).gives(404).json["error"]["reason"], "no-such-game");
    }
    for path in ["/games/1/record", "/games/1/play?move=1", "/games/download?tournament=1"] {
        assert_eq!(api.ask("", &format!("GET {path}")).unchecked().status(), 404, "{path}");
    }
    api.get(&shell.token(), "games/1/record");
}

#[test]
fn a_review_ends_on_the_exact_score_and_keeps_each_sides_view_across_passes() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let api = Api::of(&server);
    let opening = "e6f6f5d6e7f4c4b4b3d7f3f7g8f2f1g3d8g7g6e8h3e3g4c5a4c8f8g1c6g5h5h4h1h7c3e2g2h8d1e1d2h2c7a2a3b2a1b5d3h6";
    shell.write("cup.toml", format!("game = 'othello'\ngames = 1\nseed = 1\nopenings = ['{opening}']\nbots = ['house/random', 'house/random']"));
    let game = shell.json("tournament submit cup.toml --wait")["games"][0].take();
    api.ask(&shell.token(), "POST games/1/review").gives(200);
    until(|| api.get("", "games/1/review")["status"] == "finished");
    let review = api.get("", "games/1/review");

    let (moves, values): (Vec<_>, Vec<_>) = (
        items(&game["moves"]).collect(),
        items(&review["evaluations"]).map(|value| value.as_i64().unwrap()).collect(),
    );
    shell.write("game.json", game.to_string());
    let score = shell.json("record show game.json --game othello")["games"][0]["score"].take();
    let lead = score[0].as_i64().unwrap() - score[1].as_i64().unwrap();
    assert_eq!((values.len(), values.last()), (moves.len() + 1, Some(&(100 * lead))));
    // The moves after the opening are solved, so none can gain its side anything, and each loss of six discs is marked.
    let marked: Vec<&Value> = items(&review["mistakes"]).map(|mistake| &mistake["ply"]).collect();
    for ply in game["opening"].as_u64().unwrap() as usize..moves.len() {
        let lost = (values[ply] - values[ply + 1]) * if ply % 2 == 0 { 1 } else { -1 };
        assert!(lost >= 0 && (lost < 600 || marked.contains(&&json!(ply))), "{ply}: {review}");
    }
    for mistake in items(&review["mistakes"]) {
        let ply = mistake["ply"].as_u64().unwrap() as usize;
        assert!(
            mistake["color"] == ["black", "white"][ply % 2]
                && *moves[ply] != "pass"
                && mistake["better"][0] != *moves[ply]
        );
    }
    assert!(!marked.is_empty() && moves.contains(&&json!("pass")));
}
