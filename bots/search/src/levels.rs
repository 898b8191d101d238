//! The levels, weakest first. All but the last are held by a count of nodes, so more time makes them no stronger.

use crate::Style;

pub struct Level {
    pub name: &'static str,
    pub five: Style,
    pub othello: Style,
}

const PLAIN: Style = Style { sees_threes: false, has_book: false, ..Style::FULL };
const HASTY: Style = Style { depth: 1, sees_fours: false, nodes: 1000, ..PLAIN };

pub const LEVELS: &[Level] = &[
    Level { name: "beginner", five: Style { width: 12, blur: 900, oversight: 0.4, ..HASTY }, othello: Style { blur: 700, greed: 250, ..HASTY } },
    Level { name: "search", five: Style::FULL, othello: Style::FULL },
];

/// The arena makes each level's module from the same file, by writing the level's name over the one here.
static LABEL: [u8; 32] = *b"house level: search             ";

/// The level that this module's label names.
pub fn labelled() -> &'static Level {
    // Or else the compiler would read the label for us, once and for all.
    let label = std::hint::black_box(&LABEL).trim_ascii_end();
    let level = LEVELS.iter().find(|level| label.ends_with(level.name.as_bytes()));
    level.expect("the label names a level")
}
