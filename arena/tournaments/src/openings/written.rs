//! Organizers' openings, one to a line: a move list (`h8i9`), or Gomocup's offsets from the centre (`0,0, 1,1`).

use arena_rules::{Move, Point, Position, Variant, parse_moves};

/// Skips blank lines and `#` comments. An error begins with its line number.
pub(crate) fn parse_lines(text: &str, variant: Variant) -> Result<Vec<Vec<Move>>, String> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim()).zip(1..);
    let openings = lines
        .filter(|(line, _)| line.contains(|c: char| !c.is_whitespace() && !matches!(c, ',' | ';')))
        .map(|(line, number)| parse_line(line, variant).map_err(|cause| format!("line {number}: {cause}")));
    match openings.collect::<Result<Vec<_>, _>>()? {
        openings if openings.is_empty() => {
            Err("there is no opening in it; write one on each line, such as h8i9j8".into())
        }
        openings => Ok(openings),
    }
}

pub(crate) fn parse_line(line: &str, variant: Variant) -> Result<Vec<Move>, String> {
    let line = line.replace('"', " ");
    let moves = if line.contains(char::is_alphabetic) {
        parse_moves(&line).map_err(|error| error.to_string())?
    } else {
        parse_offsets(&line, variant.size())?
    };
    let mut position = Position::new(variant);
    let moves = position.play_all(&moves).map_err(|error| format!("in {variant}, {error}"))?;
    if position.outcome().is_some() {
        Err("this opening ends the game; shorten it".into())
    } else {
        Ok(moves)
    }
}

fn parse_offsets(line: &str, size: u8) -> Result<Vec<Move>, String> {
    let words =
        line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')).filter(|word| !word.is_empty());
    let numbers: Result<Vec<i8>, _> = words.map(|word| word.replace('−', "-").parse()).collect();
    let Some((pairs, [])) = numbers.as_deref().ok().map(<[_]>::as_chunks) else {
        return Err(
            "write a move list such as h8i9, or pairs of offsets from the centre such as 0,0, 1,-1".into()
        );
    };
    let point = |&[columns, rows]: &[i8; 2]| {
        let point = Point::new(size / 2, size / 2).offset(columns, rows, size);
        point
            .map(Move::from)
            .ok_or_else(|| format!("the offset {columns},{rows} is off a {size}×{size} board; set the `size` that these openings are for"))
    };
    pairs.iter().map(point).collect()
}

#[cfg(test)]
mod tests {
    use arena_rules::Game;

    use super::*;

    #[test]
    fn both_notations_give_the_same_opening() {
        let openings =
            parse_lines("# mine\n\nH8 i7 # diagonal\n0,0, 1,-1\n,,\n\"h8\",\"i7\"\n", Game::Gomoku.into());
        assert_eq!(openings, Ok(vec![parse_moves("h8i7").unwrap(); 3]));
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (text, words) in [
            ("h8\n\nh8h8", "line 3: in Gomoku 15×15, move 2 (h8) is illegal"),
            ("0,0, 1", "line 1: write a move list"),
            ("8,0", "line 1: the offset 8,0 is off a 15×15 board"),
            ("a1a2b1b2c1c2d1d2e1", "line 1: this opening ends the game"),
            ("# nothing", "there is no opening"),
        ] {
            let message = parse_lines(text, Game::Gomoku.into()).unwrap_err();
            assert!(message.starts_with(words), "{message}");
        }
    }
}
