//! A board as a picture that stands alone: it has no style sheet, and no text but letters and numbers.

use arena_rules::Color;

use crate::shared::game::board::{BoardView, StoneView};

const PIXELS: u32 = 900;
const MARK: &str = "#e5482b";

pub fn svg(board: &BoardView, with_numbers: bool) -> String {
    let is_felt = board.skin == "felt";
    let (ground, line, label) =
        if is_felt { ("#23814f", "#0b3a22", "#d5ebdd") } else { ("#e2b573", "#5d3f17", "#5d3f17") };
    let (label_size, dot, radius) = if is_felt { (2.5, 0.65, 4.15) } else { (3.4, 0.9, 4.5) };
    let side = 10 * u32::from(board.size) + 8;
    let labels = board.letters.iter().zip(0..).map(|(letter, index)| {
        let at = 10 * index;
        format!(r#"<text x="{at}" y="-7.8" dy=".35em">{letter}</text><text x="-7.8" y="{at}" dy=".35em">{}</text>"#, index + 1)
    });
    let dots =
        board.dots.iter().map(|[x, y]| format!(r#"<circle cx="{x}" cy="{y}" r="{dot}" fill="{line}"/>"#));
    let stones = board.stones.iter().map(|view| stone(view, radius, with_numbers));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{PIXELS}" height="{PIXELS}" viewBox="-11 -11 {side} {side}" font-family="sans-serif" text-anchor="middle">
<rect x="-11" y="-11" width="{side}" height="{side}" fill="{ground}"/>
<g fill="{label}" font-size="{label_size}">{}</g>
<path d="{}" fill="none" stroke="{line}" stroke-width=".3" stroke-linecap="square"/>
{}
</svg>
"#,
        labels.collect::<String>(),
        board.grid,
        dots.chain(stones).collect::<String>(),
    )
}

fn stone(
    &StoneView { color, x, y, is_last, is_winning, number, .. }: &StoneView,
    radius: f64,
    with_number: bool,
) -> String {
    let (fill, ink) = if color == Color::Black { ("#17181b", "#fff") } else { ("#f7f5f0", "#17181b") };
    let (rim, width) = if is_winning { (MARK, 0.9) } else { ("#17181b", 0.2) };
    let mark = match number.filter(|_| with_number) {
        Some(number) => {
            let ink = if is_last { MARK } else { ink };
            format!(
                r#"<text x="{x}" y="{y}" dy=".35em" font-size="3.9" font-weight="bold" fill="{ink}">{number}</text>"#
            )
        }
        None if is_last => format!(r#"<circle cx="{x}" cy="{y}" r="1.2" fill="{MARK}"/>"#),
        None => String::new(),
    };
    format!(
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{rim}" stroke-width="{width}"/>{mark}"#
    )
}
