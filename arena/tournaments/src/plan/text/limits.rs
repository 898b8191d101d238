//! A parsed TOML file takes up to a hundred times the memory of its text. So its tokens are counted first, which
//! takes none.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::line_at;

const MOST_LINES: usize = 250_000;
/// Words, numbers and texts, with the signs between them: room for 100,000 openings beside 1,000 bots.
const MOST_TOKENS: usize = 300_000;
/// Keys, tables and lists, which cost the most: 25 for each of 1,000 bots.
const MOST_KEYS: usize = 25_000;
const LONGEST_VALUE: usize = 4096;

pub(super) fn check(text: &str) -> Result<(), String> {
    const CURE: &str = "a long list of openings belongs in a file of its own";
    let (mut lines, mut tokens, mut keys) = (0, 0, 0);
    for token in Source::new(text).lex() {
        let mut length = 0;
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment | TokenKind::Eof => {}
            TokenKind::Newline => lines += 1,
            TokenKind::Equals
            | TokenKind::Dot
            | TokenKind::LeftCurlyBracket
            | TokenKind::LeftSquareBracket => keys += 1,
            _ => (tokens, length) = (tokens + 1, token.span().len()),
        }
        let cause = match () {
            () if length > LONGEST_VALUE => {
                format!("a key or a value may have {LONGEST_VALUE} bytes; shorten it, or close its quotes")
            }
            () if keys > MOST_KEYS => format!("the file has more than {MOST_KEYS} keys, tables and lists"),
            () if lines > MOST_LINES => format!("the file has more than {MOST_LINES} lines; {CURE}"),
            () if tokens > MOST_TOKENS => {
                format!("the file has more than {MOST_TOKENS} values and commas; {CURE}")
            }
            () => continue,
        };
        return Err(format!("line {}: {cause}", line_at(text, token.span().start())));
    }
    Ok(())
}
