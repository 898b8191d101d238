use super::*;
use crate::language::Language;

type Fields<'a> = &'a [(&'static str, &'a str)];

const TWO_BOTS: Fields = &[("bots", "a/x"), ("bots", "b/y")];
const ROSTER: &str = "id,name\n1,Ada\n";

fn translate(fields: Fields) -> Result<Plan, Value> {
    let mut mistakes = Mistakes::new(Language::English);
    plan(&Typed::with(fields), &mut mistakes).ok_or_else(|| mistakes.values())
}

#[test]
fn the_form_and_the_file_make_the_same_plan() {
    let cases: [(Fields, &str); 6] = [
        (&[], r#"bots = ["a/x", "b/y"]"#),
        (
            &[("rounds", "no"), ("deadline", "no"), ("zone", "no"), ("tested", "no"), (OPENINGS_FILE, "no")],
            r#"bots = ["a/x", "b/y"]"#,
        ),
        (
            &[("format", "gauntlet"), ("challengers", "b/y，c/z@2"), ("more-bots", "\"d/w\",\r\ne/v")],
            r#"format = "gauntlet"; challengers = 2; bots = ["b/y", "c/z@2", "a/x", "d/w", "e/v"]"#,
        ),
        (
            &[("format", "sprt"), ("tested", "c/z@2"), ("baseline", "c/z@1"), ("elo1", "5"), ("size", "20")],
            r#"elo1 = 5; size = 20; bots = ["c/z@2", "c/z@1"]"#,
        ),
        (
            &[("start", "nightly"), ("nightly-at", "02:00"), ("openings", "swap2"), ("time", "3m+2s")],
            r#"start = "nightly 02:00 UTC"; openings = "swap2"; time = "3m+2s"; bots = ["a/x", "b/y"]"#,
        ),
        (
            &[
                ("registration", "open"),
                ("deadline", "2099-01-15T18:00"),
                ("zone", "Asia/Shanghai"),
                ("bots-per-owner", "2"),
                ("visibility", "roster"),
                (ROSTER_FILE, ROSTER),
                ("secret", "true"),
            ],
            r#"deadline = "2099-01-15 10:00 UTC"; bots-per-owner = 2; roster = "r"; secret = true; bots = ["a/x", "b/y"]"#,
        ),
    ];
    for (fields, lines) in cases {
        let file = format!("game = \"gomoku\"; seed = 7; {lines}").replace("; ", "\n");
        let from_file = Draft::from_file(file.as_bytes()).unwrap().plan(|_| Ok(ROSTER.into())).unwrap();
        let from_form = translate(&[TWO_BOTS, &[("seed", "7")], fields].concat()).unwrap();
        assert_eq!(format!("{from_form:?}"), format!("{from_file:?}"));
    }
}

#[test]
fn a_mistake_is_put_at_its_field_in_the_words_of_the_form() {
    let open = ("registration", "open");
    let late = [open, ("deadline", "2099-01-02T10:00"), ("start", "at"), ("start-at", "2099-01-01T10:00")];
    let sprt = [("format", "sprt"), ("tested", "a/x")];
    let cases: [(Fields, &str, &str); 11] = [
        (&[("games", "many")], "games", "`many` is not a whole number"),
        (&[("more-bots", "./mine.wasm")], "bots", "`./mine.wasm` is not"),
        (&[("game", "othello"), ("size", "20"), ("openings", "swap2")], "openings", "Othello has no Swap2"),
        (&[("openings", "file")], OPENINGS_FILE, "Choose a file"),
        (&[("openings", "file"), (OPENINGS_FILE, "h8i9\nh8h8")], OPENINGS_FILE, "Line 2"),
        (&[("start", "at")], "start", "Give the time"),
        (&[open, ("deadline", "2099-01-02T10:00"), ("zone", "Mars")], "zone", "That zone is not known"),
        (&late, "deadline", "The deadline is after"),
        (&sprt, "bots", "An SPRT is between"),
        (&[("format", "gauntlet"), ("challengers", "a/x b/y")], "bots", "Choose the bots that"),
        (&[("visibility", "roster"), (ROSTER_FILE, ROSTER)], ROSTER_FILE, "A roster says who"),
    ];
    for (fields, field, words) in cases {
        let mistakes = translate(&[TWO_BOTS, fields].concat()).unwrap_err();
        assert!(mistakes[field].as_str().is_some_and(|said| said.starts_with(words)), "{mistakes}");
    }
    assert!(translate(&[]).unwrap_err()["bots"].as_str().unwrap().starts_with("Choose two bots"));
}
