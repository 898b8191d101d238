/// A warning for each module that was entered as more than one bot. Each entry is a name, what the bot is
/// known as, and its module's hash.
pub fn identical_modules<'a>(entries: impl Iterator<Item = (&'a str, String, &'a str)>) -> Vec<String> {
    const MOST_NAMED: usize = 30;
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|&(_, _, hash)| hash);
    let copies =
        entries.chunk_by(|a, b| a.2 == b.2).filter(|same| same.iter().any(|entry| entry.1 != same[0].1));
    let warning = |same: &[(&str, String, &str)]| {
        let (named, rest) = same.split_at(same.len().min(MOST_NAMED));
        let names: Vec<_> = named.iter().map(|entry| entry.0).collect();
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        format!("These bots are the same module, byte for byte: {}{more}.", names.join(", "))
    };
    copies.map(warning).collect()
}

#[test]
fn a_warning_names_only_the_first_of_very_many_copies() {
    let names: Vec<_> = (1..=1000).map(|number| format!("bot-{number}")).collect();
    let warnings = identical_modules(names.iter().map(|name| (name.as_str(), name.clone(), "same")));
    assert!(warnings[0].ends_with(", bot-29, bot-30 and 970 more."), "{warnings:?}");
}
