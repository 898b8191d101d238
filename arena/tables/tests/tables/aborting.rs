//! A game that is given up before both sides have moved.

use arena_rules::Game;
use arena_tables::{Opponent, TablePhase, TableSettings};
use serde_json::json;

use crate::{ADA, BO, MINUTE, Scene, settings};

/// Whether it is aborted, was stored, and has a result in its record.
fn fate(scene: &Scene) -> [bool; 3] {
    let game = scene.table.game().unwrap();
    assert!(game.is_over());
    [game.is_aborted(), game.stored_result().is_some(), game.record().result.is_some()]
}

#[test]
fn however_it_ends_a_game_counts_only_once_both_sides_have_moved() {
    for moves in 0..=2 {
        for way in ["resign", "abandon", "flag", "late move", "draw", "claim", "ban"] {
            let mut scene =
                Scene::pair(TableSettings { is_rated: true, ..settings(Game::Gomoku, Some("10m")) });
            [(ADA, "h8"), (BO, "h9")][..moves]
                .iter()
                .for_each(|&(user, point)| scene.place(user, point).unwrap());
            match way {
                "flag" => scene.wait(11 * MINUTE),
                "late move" => {
                    scene.wait(10 * MINUTE + 1);
                    scene.place([ADA, BO][moves % 2], "a1").unwrap_err();
                }
                "draw" => [ADA, BO].into_iter().for_each(|user| scene.offer(user, "draw").unwrap()),
                "claim" => {
                    scene.present = vec![ADA];
                    [0, 2 * MINUTE].into_iter().for_each(|millis| scene.wait(millis));
                    scene.ask(ADA, "claim").unwrap();
                }
                "ban" => {
                    scene.table.expel(BO, &scene.context).unwrap();
                    scene.wait(0);
                }
                command => scene.ask(BO, command).unwrap(),
            }
            assert_eq!(fate(&scene), [moves < 2, moves == 2, moves == 2], "{way} after {moves} moves");
        }
    }
}

#[test]
fn the_three_stones_of_swap2_are_one_sides_and_another_game_can_follow() {
    let mut scene = Scene::pair(TableSettings { swap2: true, ..settings(Game::Gomoku, None) });
    ["h8", "h9", "a1"].into_iter().for_each(|point| scene.place(ADA, point).unwrap());
    scene.ask(BO, "resign").unwrap();
    assert_eq!(fate(&scene), [true, false, false]);

    [ADA, BO].into_iter().for_each(|user| scene.ask(user, "ready").unwrap());
    assert_eq!(scene.table.phase(), TablePhase::Playing);
    ["h8", "h9", "a1"].into_iter().for_each(|point| scene.place(BO, point).unwrap());
    scene.send(ADA, json!({"do": "choose", "choice": "black"})).unwrap();
    scene.ask(BO, "resign").unwrap();
    assert_eq!(fate(&scene), [false, true, true]);
}

#[test]
fn a_bots_fault_on_its_first_move_is_kept() {
    let mut scene = Scene::open(settings(Game::Gomoku, None), Opponent::Bot(9)).unwrap();
    scene.place(ADA, "h8").unwrap();
    let fault = Err((arena_referee::Fault::Time, "was late".into()));
    scene.table.answer_as_bot((1, 1), fault, scene.context.now).unwrap();
    scene.wait(0);
    assert_eq!(fate(&scene), [false, true, true]);
}
