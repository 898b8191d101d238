//! Playing on from a position of a game, against a bot or at one screen.

use actix_web::web::{Form, Query};
use arena_records::Record;
use arena_referee::Refusal;
use arena_rules::Color;
use arena_tables::{Colors, Settings};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::position::branch;
use super::subject::Subject;
use crate::error::Result;
use crate::page::Page;
use crate::pages::new_table::{self, bots_on_offer};
use crate::views::board::BoardView;
use crate::views::replay::Moment;
use crate::views::{conditions, game};

#[derive(Serialize, Deserialize)]
pub struct Choices {
    /// Empty for one screen.
    #[serde(default)]
    bot: String,
    /// The person's, against a bot.
    color: Option<Color>,
    #[serde(default)]
    keeps_clock: bool,
}

pub async fn form(page: Page, moment: Query<Moment>) -> Result {
    let (subject, saved) = position(&page, &moment).await?;
    let (bots, names) = (bots_on_offer(&page, saved.variant.game()).await?, subject.record.names());
    let to_move = saved.position().to_move();
    // A game that was saved against a bot goes on as it was.
    let former =
        [!to_move, to_move].into_iter().find(|color| bots.iter().any(|bot| bot == names[color.index()]));
    let bot = match former {
        _ if saved.transcript.is_in_swap2() => "",
        Some(color) => names[color.index()],
        None if names[0] == names[1] && !names[0].is_empty() => "",
        None => bots.first().map_or("", String::as_str),
    };
    let is_interrupted =
        subject.record.result.is_none() && saved.transcript.moves == subject.record.transcript.moves;
    let chosen = Choices {
        bot: bot.into(),
        color: Some(former.map_or(to_move, |color| !color)),
        keeps_clock: is_interrupted,
    };
    page.render("play-on.html", values(&page, &subject, &saved, &chosen).await?)
}

pub async fn begin(mut page: Page, moment: Query<Moment>, chosen: Form<Choices>) -> Result {
    let (subject, saved) = position(&page, &moment).await?;
    let bot = Some(chosen.bot.as_str()).filter(|bot| !bot.is_empty());
    let settings = Settings {
        variant: saved.variant,
        time: Settings::clock_of(&saved).filter(|_| chosen.keeps_clock),
        is_rated: false,
        is_public: false,
        colors: if bot.is_some() && chosen.color == Some(Color::White) {
            Colors::White
        } else {
            Colors::Black
        },
        swap2: saved.transcript.is_in_swap2(),
    };
    match new_table::Choices::solo(bot).open(&mut page, settings, Some(saved.clone())).await {
        Err(error) => {
            page.render_refused("play-on.html", values(&page, &subject, &saved, &chosen).await?, error)
        }
        done => done,
    }
}

async fn position(page: &Page, moment: &Moment) -> Result<(Subject, Record)> {
    let subject = Subject::of(page).await?;
    let saved = branch(&subject.record, moment.ply.unwrap_or(usize::MAX), &moment.line)?;
    match saved.position().outcome() {
        Some(_) => Err(arena_tables::Refusal::Referee(Refusal::GameOver).into()),
        None => Ok((subject, saved)),
    }
}

async fn values(page: &Page, subject: &Subject, saved: &Record, chosen: &Choices) -> Result<Value> {
    let (position, moves) = (saved.position(), &saved.transcript.moves);
    let clock = Settings::clock_of(saved).map(|bank| {
        let [black, white] =
            Color::BOTH.map(|color| saved.time_left(color).unwrap_or(bank.initial).0.as_secs());
        let [black, white] = [black, white].map(|seconds| format!("{}:{:02}", seconds / 60, seconds % 60));
        page.language.say(
            "saved-clock",
            json!({"black": black, "white": white, "increment": bank.increment.0.as_secs()}),
        )
    });
    let bots = if saved.transcript.is_in_swap2() {
        Vec::new()
    } else {
        bots_on_offer(page, saved.variant.game()).await?
    };
    Ok(json!({
        "link": subject.place.link,
        "names": game::names(&subject.record, page.language),
        "variant": conditions::variant(saved.variant, page.language),
        "is_assumed": !subject.record.assumed.is_empty(),
        "board": BoardView::new(&position, moves),
        "moves": moves.len(),
        "to_move": position.to_move(),
        "bots": bots,
        "clock": clock,
        "chosen": chosen,
    }))
}
