//! The release's modules play as they did, and its projects still build.

use std::fs;

use super::{assert_holds, copy, frozen, path};
use crate::bots::sdks;
use crate::support::{Shell, of_games};

const LANGUAGES: [&str; 3] = ["rust", "c", "assemblyscript"];

fn against_itself(shell: &Shell, language: &str) -> serde_json::Value {
    shell.json(&format!("match ./{language}.wasm ./{language}.wasm --game othello --games 2 --seed 1"))
}

#[test]
fn each_module_plays_the_same_moves_in_the_same_metered_time() {
    let shell = Shell::new();
    for language in LANGUAGES {
        let module = format!("{language}.wasm");
        shell.write(&module, fs::read(path(&format!("bots/{module}"))).unwrap());
        assert_holds(&against_itself(&shell, language), &frozen(&format!("bots/{language}.json")), language);
        shell.text(&format!("bot check {module} --game othello"));
    }
}

#[test]
fn each_project_builds_on_the_present_sdk_and_plays_the_same_moves() {
    let shell = sdks::shell();
    for language in LANGUAGES {
        shell.text(&format!("bot new new-{language} --lang {language} --game othello"));
        copy(&format!("bots/{language}"), &shell, language);
        fs::rename(shell.path(&format!("new-{language}/sdk")), shell.path(&format!("{language}/sdk")))
            .unwrap();
        let built = shell.text(&format!("bot build {language}"));
        fs::rename(shell.path(&built), shell.path(&format!("{language}.wasm"))).unwrap();
        let played = frozen(&format!("bots/{language}.json"));
        assert_eq!(
            of_games(&against_itself(&shell, language), "moves"),
            of_games(&played, "moves"),
            "{language}"
        );
    }
}
