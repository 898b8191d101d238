//! The names of users and bots. They take any script, and appear in addresses and in `OWNER/NAME@VERSION`.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use crate::StoreRefusal;

pub(crate) const MAX_CHARS: usize = 32;

fn is_allowed(c: char) -> bool {
    // Unicode lets these into identifiers, but they draw nothing, so two names could look alike.
    let is_invisible = matches!(c,
        '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}'
        | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{e0100}'..='\u{e01ef}');
    c == '-' || (unicode_ident::is_xid_continue(c) && !is_invisible)
}

fn may_begin(c: char) -> bool {
    c.is_numeric() || unicode_ident::is_xid_start(c)
}

/// These alphabets share so many shapes that one letter swapped in a word cannot be seen.
fn mixes_look_alikes(word: &str) -> bool {
    let is_used = |script: &&Script| word.chars().any(|c| c.script() == **script);
    [Script::Latin, Script::Greek, Script::Cyrillic].iter().filter(is_used).count() > 1
}

/// The name in its plain form (NFKC) and without the spaces around it, if it may be used.
pub fn checked(name: &str) -> Result<String, StoreRefusal> {
    let name: String = name.trim().nfkc().take(MAX_CHARS + 1).collect();
    let is_fit =
        name.chars().count() <= MAX_CHARS && name.starts_with(may_begin) && name.chars().all(is_allowed);
    if !is_fit {
        return Err(StoreRefusal::BadName { most: MAX_CHARS });
    }
    if name.split(['-', '_']).any(mixes_look_alikes) { Err(StoreRefusal::MixedAlphabets) } else { Ok(name) }
}

/// The name as it is compared: the same for any case and Unicode form. Any text has a key, so a
/// look-up need not check it first.
pub fn key(name: &str) -> String {
    name.trim().nfkd().default_case_fold().nfkc().map(|c| if c == '\0' { '\u{fffd}' } else { c }).collect()
}

/// The parts of any text that can be in a name, each of which could begin one.
pub(crate) fn words(text: &str) -> Vec<String> {
    let text: String = text.nfkc().collect();
    let words =
        text.split(|c| c == '-' || !is_allowed(c)).map(|word| word.trim_start_matches(|c| !may_begin(c)));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_case_or_form_are_one_name() {
        for (first, second) in [
            ("Ada", "ａＤＡ"),
            ("José", "JOSE\u{301}"),
            ("Straße", "STRASSE"),
            ("οδος", "ΟΔΟΣ"),
            ("한", "\u{1112}\u{1161}\u{11ab}"),
        ] {
            assert_eq!(key(&checked(first).unwrap()), key(&checked(second).unwrap()));
            assert_eq!(key(first), key(second));
        }
        assert_ne!(key("José"), key("Jose"));
    }

    #[test]
    fn any_script_is_taken_but_nothing_that_hides_or_breaks_an_address() {
        for name in [
            "小明",
            "ユキ_2",
            "हिन्दी",
            "سارة",
            "น้ำ",
            "7up",
            "бот-v2",
            "Ada小明",
            "阿依·古丽",
            &"棋".repeat(32),
        ] {
            assert!(checked(name).is_ok(), "{name}");
        }
        for name in [
            "",
            "a/b",
            "a／b",
            "a@1",
            "a#2",
            "h\u{43e}use",
            "..",
            "-x",
            "a b",
            "<b>",
            "a\u{200d}",
            "a\u{202e}",
            "\u{3164}",
            "\u{301}",
            &"a".repeat(33),
        ] {
            assert!(checked(name).is_err(), "{name:?}");
        }
    }
}
