//! Real large tournament files are read, and those that would cost far more than their size are refused unparsed.

use arena_tournaments::plan::{OpeningSource, PlanDraft};

const HEAD: &str = "game = 'gomoku'\nbots = ['house/random', 'house/windows']\n";

#[test]
fn a_thousand_bots_with_settings_and_a_hundred_thousand_openings_are_read() {
    let bot =
        "  { bot = 'exec:./engine', name = 'Mine', time = '1m+1s', info = { depth = 6, hash = 1.5 } },\n";
    let (bots, openings) = (bot.repeat(1000), "  'h8i9j8', # balanced\n".repeat(100_000));
    let draft =
        PlanDraft::from_file(format!("bots = [\n{bots}]\nopenings = [\n{openings}]").as_bytes()).unwrap();
    assert_eq!(draft.bots.len(), 1000);
    assert!(draft.openings == OpeningSource::List(vec!["h8i9j8".into(); 100_000]));
}

#[test]
fn a_file_past_a_limit_is_refused_in_a_few_words() {
    let info: String = (0..101).map(|key| format!("key{key} = 1\n")).collect();
    for (text, words) in [
        (format!("openings = [{}]", "0,".repeat(200_000)), "line 3: the file has more than 300000 values"),
        (format!("openings = [{}]", "{},".repeat(30_000)), "more than 25000 keys, tables and lists"),
        ("\n".repeat(300_000), "more than 250000 lines"),
        (format!("anchor = '{}'", "a".repeat(70_000)), "line 3: a key or a value may have 4096 bytes"),
        (format!("{} = 1", "a".repeat(70_000)), "a key or a value may have 4096 bytes"),
        (format!("[each.info]\n{info}"), "`each`: `info` may have 100 keys"),
    ] {
        let said = PlanDraft::from_file(format!("{HEAD}{text}").as_bytes()).unwrap_err().0;
        assert!(said.contains(words) && said.len() < 200, "{said:.300}");
    }
    let said = PlanDraft::from_file(format!("bots = ['./{}']", "a".repeat(999)).as_bytes()).unwrap_err().0;
    assert!(said.contains("write it in 1000 characters"), "{said}");
}

#[test]
fn a_file_of_openings_has_limits_too() {
    let draft = PlanDraft::from_file(format!("{HEAD}openings = 'mine.txt'").as_bytes()).unwrap();
    for (text, words) in [
        ("h8\n".repeat(1_000_001), "mine.txt: it has more than 1000000 openings"),
        (format!("h8\n{}", "h8".repeat(3000)), "mine.txt: line 2: an opening may have 4096 bytes"),
    ] {
        let said = draft.plan(|_| Ok(text.clone().into())).map(drop).unwrap_err().0;
        assert!(said.starts_with(words), "{said}");
    }
}
