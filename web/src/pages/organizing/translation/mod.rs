//! From the form's fields to the keys of a tournament file, and so to the same plan.

use arena_tournaments::BotRef;
use arena_tournaments::plan::{Draft, MAX_BOTS, Plan, TimeOfDay};
use serde_json::{Value, json};

use super::mistakes::Mistakes;
use super::typed::{OPENINGS_FILE, ROSTER_FILE, Typed};

/// Fields that are a key as they stand, whatever else is chosen.
const PLAIN_KEYS: [&str; 15] = [
    "name",
    "game",
    "format",
    "games",
    "move-time",
    "time",
    "clock",
    "move-limit",
    "secret",
    "seed",
    "memory",
    "startup-time",
    "pace",
    "anchor",
    "anchor-elo",
];

/// `None` if there are mistakes. Fields that the page hides for what is chosen are not read.
pub fn plan(typed: &Typed, mistakes: &mut Mistakes) -> Option<Plan> {
    let mut translation = Translation { typed, mistakes, draft: Draft::default() };
    translation.copy(&PLAIN_KEYS);
    translation.board();
    translation.format_and_bots();
    translation.hosting();
    let Translation { draft, .. } = translation;
    if !mistakes.is_empty() {
        return None;
    }
    let read = |field: &str| typed.file(field).map(<[u8]>::to_vec).ok_or_else(|| "choose a file".to_owned());
    draft.plan(read).inspect_err(|error| mistakes.add_plan_error(error)).ok()
}

struct Translation<'a> {
    typed: &'a Typed,
    mistakes: &'a mut Mistakes,
    draft: Draft,
}

impl Translation<'_> {
    fn set(&mut self, key: &str, text: &str) {
        if let Err(cause) = self.draft.set(key, text) {
            self.mistakes.add(key, &cause);
        }
    }

    fn copy(&mut self, keys: &[&str]) {
        let typed = self.typed;
        for key in keys.iter().filter(|key| !typed.text(key).is_empty()) {
            self.set(key, typed.text(key));
        }
    }

    /// The file's path is the name of its field.
    fn set_file(&mut self, key: &str, field: &str) {
        match self.typed.file(field) {
            Some(_) => self.set(key, field),
            None => self.mistakes.say(field, "plan-no-file", Value::Null),
        }
    }

    fn board(&mut self) {
        if self.draft.game.is_some_and(|game| game.sizes().len() > 1) {
            self.copy(&["size"]);
        }
        match self.typed.text("openings") {
            "file" => self.set_file("openings", OPENINGS_FILE),
            _ => self.copy(&["openings"]),
        }
    }

    fn format_and_bots(&mut self) {
        let typed = self.typed;
        let ticked = typed.ticked_bots.iter().map(String::as_str);
        let mut bots: Vec<_> = ticked.chain(names(typed.text("more-bots"))).collect();
        match typed.text("format") {
            "swiss" => self.copy(&["rounds"]),
            "knockout" => self.copy(&["tie-break-games"]),
            "gauntlet" => {
                let challengers: Vec<_> = names(typed.text("challengers")).take(MAX_BOTS).collect();
                match challengers.len() {
                    0 => self.mistakes.say("challengers", "plan-no-challenger", Value::Null),
                    count => self.set("challengers", &count.to_string()),
                }
                bots.retain(|bot| !challengers.iter().any(|first| first.eq_ignore_ascii_case(bot)));
                bots.splice(..0, challengers);
            }
            "sprt" => {
                self.copy(&["elo0", "elo1", "alpha", "beta", "sprt-model"]);
                bots = names(typed.text("tested")).chain(names(typed.text("baseline"))).collect();
                if bots.len() != 2 {
                    self.mistakes.say("bots", "plan-sprt-needs-two", Value::Null);
                }
            }
            _ => {}
        }
        if bots.len() > MAX_BOTS {
            return self.mistakes.say("bots", "plan-too-many-bots", json!({"most": MAX_BOTS}));
        }
        for name in bots {
            match name.parse() {
                Ok(bot @ BotRef::Named { .. }) => self.draft.bots.push(bot.into()),
                _ => self.mistakes.say("bots", "plan-not-a-bot", json!({"name": name})),
            }
        }
    }

    fn hosting(&mut self) {
        let typed = self.typed;
        if typed.text("registration") == "open" && typed.text("format") != "sprt" {
            self.copy(&["registration", "bots-per-owner"]);
            if !typed.text("deadline").is_empty() {
                self.set_time("deadline", "", typed.text("deadline"));
            }
        } else {
            self.set("registration", "closed");
        }
        match typed.text("start") {
            // As in a file that does not say: now, or when registration closes.
            "soon" => {}
            "at" => self.set_time("start", "", typed.text("start-at")),
            "nightly" => self.set_time("start", "nightly", typed.text("nightly-at")),
            _ => self.copy(&["start"]),
        }
        match typed.text("visibility") {
            "roster" => self.set_file("roster", ROSTER_FILE),
            _ => self.copy(&["visibility"]),
        }
    }

    fn set_time(&mut self, key: &str, prefix: &str, time: &str) {
        let zone = self.typed.text("zone");
        match format!("00:00 {zone}").parse::<TimeOfDay>() {
            _ if time.is_empty() => self.mistakes.say(key, "plan-no-time", Value::Null),
            Err(cause) => self.mistakes.add("zone", &cause),
            Ok(_) => self.set(key, &format!("{prefix} {time} {zone}")),
        }
    }
}

/// Bots as people list them, or paste them from a file.
fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;，；、\"[]".contains(c)).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests;
