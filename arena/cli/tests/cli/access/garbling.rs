//! Each request of the table, from someone who may make it, with one value at a time that Postgres or arithmetic
//! might choke on. `scripts/fuzz-api` goes deeper, but only into the API.

use super::table::{PEOPLE, rows};
use super::world::World;

const AWKWARD: [&str; 4] = ["%00", "4294967295", "9223372036854775807", "-9223372036854775808"];
/// A page ignores those that it does not know.
const QUERIES: [&str; 4] = [
    "after=%00&find=%00&anchor=%00&opponent=%00&next=/%00",
    "after=2147483647&skip=4294967295&version=2147483647&openings=4294967295",
    "before=-9223372036854775808&series=9223372036854775807&after=-2147483648",
    "page=18446744073709551615&round=18446744073709551615&matches=18446744073709551615",
];

/// The text with each awkward value in place of each `<name>`, and of each value in a query or a form.
fn garbled(text: &str) -> Vec<String> {
    let starts = text.match_indices(['<', '=']).map(|(at, mark)| at + usize::from(mark == "="));
    let mut starts: Vec<_> = starts.filter(|&at| !text[..at].ends_with("do=")).collect();
    starts.dedup();
    let with_each = |start: usize| {
        let end = text[start..].find(['/', '&', '?', '"']).map_or(text.len(), |length| start + length);
        AWKWARD.map(|value| format!("{}{value}{}", &text[..start], &text[end..]))
    };
    starts.into_iter().flat_map(with_each).collect()
}

#[test]
fn no_nul_or_huge_number_makes_the_server_fail() {
    let (mut world, mut failed) = (World::new(), Vec::new());
    let is_repeat = |path: &str| path.contains("<private") || path.contains("<secret-game");
    for row in rows().into_iter().filter(|row| row.verb == row.method() && !is_repeat(row.path)) {
        let who = PEOPLE[row.expected.iter().rposition(|outcome| *outcome == "yes").unwrap_or(0)];
        let person = if row.takes_a_double { world.double(who) } else { world.person(who) };
        let queries = QUERIES.iter().filter(|_| row.verb == "GET" && !row.path.contains("/events"));
        let joint = if row.path.contains('?') { '&' } else { '?' };
        let paths =
            garbled(row.path).into_iter().chain(queries.map(|query| format!("{}{joint}{query}", row.path)));
        let nul = if row.body.starts_with("files:") {
            "\0"
        } else if row.body.starts_with('{') {
            "\\u0000"
        } else {
            "%00"
        };
        let bodies =
            garbled(row.body).into_iter().map(|body| (row.path.to_owned(), body.replace("%00", nul)));
        for (path, body) in paths.map(|path| (path, row.body.to_owned())).chain(bodies) {
            let [path, body] = [path, body].map(|text| world.fill(&text, &person));
            if world.site.ask(&person, row.verb, &path, &body).status >= 500 {
                failed.push(format!("{} {path} {body:?}", row.verb));
            }
        }
    }
    assert_eq!(failed, [""; 0]);
}
