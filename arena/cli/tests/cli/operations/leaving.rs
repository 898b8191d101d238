//! What becomes of bots, their logs and tournaments as time passes, and when an account is deleted.

use serde_json::{Value, json};

use super::backups::{everything_in, sql};
use crate::api::conventions::register;
use crate::support::contract::Api;
use crate::support::{RANDOM, Server, Shell, until};

fn delete(api: &Api, cookie: &str) -> u16 {
    let asking = api.ask("", "POST /account/delete").header("Cookie", cookie);
    asking.body("application/x-www-form-urlencoded", "proof=correct+horse").unchecked().status().as_u16()
}

#[test]
fn a_deleted_owner_leaves_no_name_and_changes_no_result() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let api = Api::of(&server);
    let [cookie, reader] = ["Quillon", "reader"].map(|name| register(&api, name));
    let token = shell.text("admin token Quillon --role organizer --data data");
    shell.write("entered.wasm", RANDOM);
    shell.write_bot("own.wasm", "(call $legal (i32.const 0))");
    for name in ["entered", "own"] {
        shell.text_as(&token, &format!("bot push {name}.wasm --name {name} --game othello"));
    }
    shell.write("class.csv", "id,user\n7,quillon");
    let cup = shell.submit(
        "game = 'othello'\ngames = 4\nroster = 'class.csv'\nbots = ['quillon/entered', 'house/edges']",
    );
    shell.text(&format!("tournament start {cup}"));
    let report = shell.json(&format!("tournament status {cup} --wait"));
    shell.write("nightly.toml", "game = 'othello'\nregistration = 'open'\nstart = 'nightly 02:00 UTC'");
    let nightly: Value =
        serde_json::from_str(&shell.text_as(&token, "tournament submit nightly.toml --json")).unwrap();
    assert_eq!(delete(&api, &cookie), 409);
    shell.text_as(&token, &format!("tournament cancel {}", nightly["id"]));
    let tables = || api.get("", "ratings?game=othello").to_string();
    until(|| tables().contains("Quillon/own"));

    let name = format!("deleted~{}", api.get(&token, "me")["id"]);
    assert_eq!(delete(&api, &cookie), 303);
    api.ask(&token, "GET me").gives(401);
    let profile = |name: &str| {
        let asking = api.ask("", &format!("GET /people/{name}")).header("Cookie", &reader);
        let page = asking.unchecked().body_mut().read_to_string().unwrap();
        ["with=person", "/inbox/", "deleted account"].map(|offer| page.contains(offer))
    };
    assert_eq!([profile("org"), profile(&name)], [[true, true, false], [false, false, true]]);
    let after = shell.json(&format!("tournament status {cup}"));
    for field in ["standings", "cross_table"] {
        assert_eq!(after[field].to_string(), report[field].to_string().replace("Quillon", &name));
    }
    assert_eq!(after["entrants"][0]["name"], format!("{name}/entered"));
    assert!(tables().contains(&format!("{name}/own")) && !api.get("", "bots").to_string().contains(&name));
    let kept = everything_in(&shell, "data").to_lowercase();
    let naming: Vec<_> = kept.lines().filter(|row| row.contains("quillon")).collect();
    assert_eq!(naming, [""; 0]);
    shell.refuses(&format!("admin password {name} --data data"), 1, "is a guest");
    let admin = shell.text("admin token root --role admin --data data");
    api.ask(&admin, &format!("PATCH bots/{name}/own")).json(json!({"is_retired": false})).gives(403);
    let namesake = register(&api, "quillon");
    api.ask("", &format!("GET tournaments/{cup}")).header("Cookie", &namesake).gives(404);

    drop(server);
    sql(&shell, "data", "UPDATE modules SET disowned_at = disowned_at - interval '25 hours'");
    let _server = shell.serve();
    let erased = || {
        sql(
            &shell,
            "data",
            "SELECT DISTINCT name FROM named_versions JOIN modules USING (sha256) WHERE bytes = ''",
        )
    };
    until(|| erased() == "own");
    shell.text("bot push own.wasm --name same --game othello");
    assert_eq!(erased(), "", "whoever uploads the same module has it whole");
}

#[test]
fn old_logs_go_and_their_games_stay() {
    let mut shell = Shell::new();
    let server = shell.serve();
    shell.write_bot("trap.wasm", "(call $log (i32.const 8000) (i32.const 6)) unreachable");
    shell.submit("game = 'gomoku'\ngames = 4\nbots = ['trap.wasm', 'house/random']");
    let before = shell.json("tournament status 1 --wait");
    let address = server.address.clone();
    drop(server);
    let ages = "UPDATE settings SET bot_log_days = 7; UPDATE games SET finished_at = now() - (4.5 + number) * interval '1 day'";
    sql(&shell, "data", ages);

    let server = Server::start(shell.command(&format!("serve --data data --listen {address}")));
    let api = Api::of(&server);
    let has_log = |id| api.get(&shell.token(), &format!("games/{id}")).to_string().contains("oops");
    until(|| [1, 2, 3, 4].map(has_log) == [true, true, false, false]);
    assert_eq!(shell.json("tournament status 1 --wait")["standings"], before["standings"]);
    shell.text("game verify 4");
}
