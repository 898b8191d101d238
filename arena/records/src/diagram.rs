use arena_rules::{Color, Point, Position};

/// The board in text: `X` is Black and `O` White.
pub fn diagram(position: &Position) -> String {
    let size = position.size();
    let letters: String = (0..size).flat_map(|column| [' ', char::from(b'a' + column)]).collect();
    let rows = (0..size).map(|row| {
        let cells = (0..size).map(|column| match position.stone(Point::new(column, row)) {
            Some(Color::Black) => " X",
            Some(Color::White) => " O",
            None => " .",
        });
        format!("\n{:4}{}", row + 1, cells.collect::<String>())
    });
    format!("    {letters}{}", rows.collect::<String>())
}
