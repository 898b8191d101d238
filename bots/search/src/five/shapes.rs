//! What a stone would make along one line, for every pattern.

use std::ops::BitOr;

use arena_sdk::{Color, Game};

use super::lines;

/// A set of the things that a stone can make. Along one line it makes at most one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(pub u8);

impl Shapes {
    pub const NONE: Shapes = Shapes(0);
    /// One more stone would make an open four.
    pub const THREE: Shapes = Shapes(1);
    /// One way to five.
    pub const FOUR: Shapes = Shapes(2);
    /// Two ways to five.
    pub const OPEN_FOUR: Shapes = Shapes(4);
    pub const FIVE: Shapes = Shapes(8);
    pub const ANY_FOUR: Shapes = Shapes(2 | 4);

    #[inline]
    pub const fn has(self, any_of: Shapes) -> bool {
        self.0 & any_of.0 != 0
    }

    /// A byte holds the shapes of both colours, with Black's in its low half.
    #[inline]
    pub const fn unpack(both: u8, color: Color) -> Shapes {
        Shapes(both >> (4 * color.index()) & 15)
    }

    #[inline]
    pub const fn pack(self, color: Color) -> u8 {
        self.0 << (4 * color.index())
    }

    /// Along one line.
    #[inline]
    pub const fn ways_to_five(self) -> u8 {
        self.0 >> 1 & 3
    }
}

impl BitOr for Shapes {
    type Output = Shapes;

    #[inline]
    fn bitor(self, other: Shapes) -> Shapes {
        Shapes(self.0 | other.0)
    }
}

/// What one pattern means.
#[derive(Clone, Copy, Default)]
pub struct Meaning {
    /// Packed, for both colours.
    pub shapes: u8,
    /// Bit `color.index()` says that the stone would be at least the third in a row of five that is still free.
    pub builds: u8,
}

/// A fifth point to each side shows whether a five would be too long.
pub const fn reach(game: Game) -> usize {
    if game.needs_exactly_five(Color::Black) { 5 } else { 4 }
}

/// By pattern.
pub fn meanings(game: Game) -> Vec<Meaning> {
    let mut meanings = vec![Meaning::default(); lines::side_count(reach(game)).pow(2)];
    for color in Color::BOTH {
        let views: Vec<usize> = lines::sides(reach(game)).map(|side| view(&side, color)).collect();
        let view_count = 2 << reach(game);
        for (before, meanings) in views.iter().zip(meanings.chunks_mut(views.len())) {
            let mut known = vec![None; view_count];
            for (&after, meaning) in views.iter().zip(meanings) {
                let (shapes, builds) = *known[after].get_or_insert_with(|| {
                    let line = Line::between(*before, after, game.needs_exactly_five(color));
                    (line.shapes(), line.builds())
                });
                meaning.shapes |= shapes.pack(color);
                meaning.builds |= u8::from(builds) << color.index();
            }
        }
    }
    meanings
}

/// A side as one colour can use it: a bit for each point that is its own, and a last bit where the way is blocked.
pub fn view(side: &[Option<Color>], color: Color) -> usize {
    let open = side.iter().take_while(|&&stone| stone != Some(!color)).count();
    side[..open].iter().rev().fold(1, |bits, stone| bits << 1 | usize::from(stone.is_some()))
}

/// One colour's line, with the stone in question at [`Line::MIDDLE`].
#[derive(Clone, Copy)]
struct Line {
    own: u32,
    empty: u32,
    exactly_five: bool,
}

impl Line {
    const MIDDLE: u32 = 8;

    fn between(before: usize, after: usize, exactly_five: bool) -> Line {
        let spread = |before: u32, after: u32| {
            after << (Line::MIDDLE + 1) | before.reverse_bits() >> (32 - Line::MIDDLE)
        };
        let [before, after] = [before as u32, after as u32];
        let [open_before, open_after] = [before, after].map(|view| (1 << view.ilog2()) - 1);
        let own = spread(before & open_before, after & open_after);
        Line { own: own | 1 << Line::MIDDLE, empty: spread(open_before, open_after) & !own, exactly_five }
    }

    fn shapes(self) -> Shapes {
        match self.ways_to_five() {
            _ if self.is_five() => Shapes::FIVE,
            2 => Shapes::OPEN_FOUR,
            1 => Shapes::FOUR,
            _ if self.extensions().any(|line| line.ways_to_five() == 2) => Shapes::THREE,
            _ => Shapes::NONE,
        }
    }

    fn builds(self) -> bool {
        let mut rows = (Line::MIDDLE - 4..=Line::MIDDLE).map(|first| 0b11111 << first);
        rows.any(|row| (self.own | self.empty) & row == row && (self.own & row).count_ones() >= 3)
    }

    /// The bits just beyond the unbroken run through the middle.
    fn ends(self) -> [u32; 2] {
        let before = (self.own << (31 - Line::MIDDLE)).leading_ones();
        [Line::MIDDLE - before, Line::MIDDLE + (self.own >> Line::MIDDLE).trailing_ones()]
    }

    fn is_five(self) -> bool {
        let [before, after] = self.ends();
        after - before == 6 || (after - before > 6 && !self.exactly_five)
    }

    fn extensions(self) -> impl Iterator<Item = Line> {
        let ends = self.ends().into_iter().map(|bit| 1 << bit).filter(move |end| self.empty & end != 0);
        ends.map(move |end| Line { own: self.own | end, empty: self.empty ^ end, ..self })
    }

    fn ways_to_five(self) -> usize {
        self.extensions().filter(|line| line.is_five()).count()
    }
}
