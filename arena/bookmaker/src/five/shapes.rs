//! What a stone would make along one line, judged by the four points on either side of it.

/// An open shape can become an open four; a wide one, in more ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    Three,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
}

use Shape::*;

impl Shape {
    pub const ALL: [Shape; 12] =
        [Dead, One, OpenOne, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four, OpenFour, Five];
}

/// The steps along a line to the neighbours that bits 0 to 7 stand for.
pub const NEIGHBOURS: [isize; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];

/// Black's and White's shape for every line. An index has Black's neighbours in its low byte and
/// White's in its high byte. A point off the board is in both.
pub fn table() -> Vec<[Shape; 2]> {
    let mut shapes = vec![[Dead; 256]; 256];
    for (blocked, shapes) in (0..=u8::MAX).zip(&mut shapes) {
        for own in (0..=u8::MAX).rev().filter(|own| own & blocked == 0) {
            let free = (0..8).map(|bit| 1 << bit).filter(|bit| (own | blocked) & bit == 0);
            let next: Vec<Shape> = free.map(|bit| shapes[usize::from(own | bit)]).collect();
            let run = 1 + (own << 4).leading_ones() + (own >> 4).trailing_ones();
            shapes[usize::from(own)] = if run >= 5 { Five } else { one_stone_short_of(&next) };
        }
    }
    let shape = |own: u8, blocked: u8| shapes[usize::from(blocked)][usize::from(own & !blocked)];
    (0..=u16::MAX)
        .map(u16::to_le_bytes)
        .map(|[black, white]| [shape(black, white), shape(white, black)])
        .collect()
}

fn one_stone_short_of(next: &[Shape]) -> Shape {
    let ways_to = |least| next.iter().filter(|&&shape| shape >= least).count();
    match next.iter().max().unwrap_or(&Dead) {
        Five if ways_to(Five) >= 2 => OpenFour,
        Five => Four,
        OpenFour if ways_to(OpenFour) >= 2 => WideThree,
        OpenFour => OpenThree,
        Four => Three,
        OpenThree | WideThree if ways_to(OpenThree) >= 4 => WideTwo,
        OpenThree | WideThree => OpenTwo,
        Three => Two,
        OpenTwo | WideTwo => OpenOne,
        Two => One,
        Dead | One | OpenOne => Dead,
    }
}
