//! Standings and games as files.

use serde_json::Value;

use crate::support::contract::{Api, items};
use crate::support::{RANDOM, Shell, of_games};

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[test]
fn each_format_holds_the_same_games_and_rates_as_the_table_does() {
    let mut shell = Shell::new();
    let server = shell.serve();
    shell.write("棋手.wasm", RANDOM);
    shell.write(
        "cup.toml",
        "name = '\"杯\" [Result '\ngame = 'othello'\ngames = 1004\nbots = ['棋手.wasm', 'house/random']",
    );
    let cup = shell.json("tournament submit cup.toml --wait");
    shell.text("tournament export 1 --what games --out games.csv");
    shell.text("tournament export 1 --out games.PGN");
    assert_eq!(shell.json("tournament export 1 --what games")["games"], cup["games"]);

    let (csv, pgn) = (shell.read("games.csv"), shell.read("games.PGN"));
    let (mut rows, mut records) = (csv.split_terminator("\r\n"), pgn.split("[Event ").skip(1));
    assert_eq!(rows.next(), Some("\u{feff}number,black,white,result,ending,moves,opening,game,size,clock"));
    for game in items(&cup["games"]) {
        let [number, black, white, result, ending, opening] =
            ["number", "black", "white", "result", "ending", "opening"].map(|field| text(&game[field]));
        let moves: Vec<_> = items(&game["moves"]).map(text).collect();
        let row =
            format!("{number},{black},{white},{result},{ending},{},{opening},othello,8,", moves.concat());
        assert_eq!(rows.next().unwrap(), row + "\"100ms a move, metered\"");
        let score = match &*result {
            "black" => "1-0",
            "white" => "0-1",
            _ => "1/2-1/2",
        };
        let record = records.next().unwrap();
        let players =
            format!("[White \"{black}\"]\n[Black \"{white}\"]\n[Result \"{score}\"]\n[FirstMover \"White\"]");
        assert!(record.starts_with("\"'杯' (Result\"]\n") && record.contains(&players), "{record}");
        assert!(record.ends_with(&format!("[Moves \"{}\"]\n\n{score}\n\n", moves.join(" "))), "{record}");
    }
    assert_eq!((rows.next(), records.next()), (None, None));

    shell.text("tournament export 1 --what games --out games.json");
    for file in ["games.csv", "games.PGN", "games.json"] {
        let opened = shell.json(&format!("record show {file}"));
        for field in ["number", "black", "white", "moves", "opening", "result", "ending"] {
            assert!(of_games(&opened, field) == of_games(&cup, field), "{file}: {field}");
        }
    }

    let figures = |table: &Value| {
        let rows = items(&table["standings"])
            .map(|row| ["name", "elo", "low", "high", "points"].map(|field| text(&row[field])));
        rows.collect::<std::collections::BTreeSet<_>>()
    };
    for command in ["rate games.csv", "rate games.PGN", "tournament export 1"] {
        assert_eq!(figures(&shell.json(command)), figures(&cup), "{command}");
    }
    let leader = &cup["standings"][0];
    let row = format!("\r\n1,{},{},", text(&leader["name"]), leader["elo"].as_f64().unwrap());
    assert!(shell.text("tournament export 1").contains(&row));

    let api = Api::of(&server);
    let table = api.get("", "ratings?game=othello")["tables"][0]["id"].take();
    let anchored =
        api.ask("", &format!("GET ratings/{table}?format=csv&anchor=house/random")).gives(200).text;
    assert!(
        anchored.starts_with("\u{feff}rank,name,elo,")
            && anchored.contains(",house/random@1,1500,1500,1500,")
    );
    shell.refuses("tournament export 1 --what standings --out games.PGN", 2, "PGN holds only games");
    shell.refuses("tournament export 9 --out games.PGN", 1, "there is no tournament 9");
    assert_eq!(shell.read("games.PGN"), pgn);
}
