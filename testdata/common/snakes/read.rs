//! The two judges' notations. Each reader refuses a board that its statement rules out.

use std::ops::RangeInclusive;

use super::Board;

fn number(word: &str, range: RangeInclusive<usize>, what: &str) -> Result<usize, String> {
    let value = word.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("{what} must be in {range:?}, not {word:?}"))
}

/// LeetCode's `[[-1,-1],[-1,3]]`, with or without `board =` and white space.
pub fn grid(input: &str) -> Result<Board, String> {
    let compact: String = input.chars().filter_map(plain_form).collect();
    let value = compact.rsplit('=').next().unwrap_or_default().trim_end_matches(',');
    let value = value.replace(",]", "]");
    let rows = value.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]"));
    let rows: Vec<_> = rows.ok_or("the board must be a list of lists")?.split("],[").collect();
    if !(2..=20).contains(&rows.len()) {
        return Err(format!("the board must have 2 to 20 rows, not {}", rows.len()));
    }

    let mut board = Board::empty(rows.len());
    let goal = board.goal();
    for (row, text) in rows.iter().enumerate() {
        let cells: Vec<_> = text.split(',').collect();
        if cells.len() != board.side {
            return Err(format!("row {row} must have {} cells, not {}", board.side, cells.len()));
        }
        for (column, cell) in cells.into_iter().enumerate().filter(|(_, cell)| *cell != "-1") {
            let square = board.square_at(row, column);
            if square == 1 || square == goal {
                return Err(format!("square {square} must not start a jump"));
            }
            board.jumps[square] = Some(number(cell, 1..=goal, "a cell other than -1")?);
        }
    }
    Ok(board)
}

/// Undoes what copying from a web page does to punctuation, and drops spaces.
fn plain_form(character: char) -> Option<char> {
    match character {
        '!'..='~' => Some(character),
        '！'..='～' => char::from_u32(character as u32 - '！' as u32 + '!' as u32),
        '−' | '–' => Some('-'),
        '\u{200b}' | '\u{feff}' => None,
        _ => Some(character).filter(|other| !other.is_whitespace()),
    }
}

/// Baekjoon's `N M`, then N ladders and M snakes.
pub fn pairs(input: &str) -> Result<Board, String> {
    let mut words = input.split_whitespace();
    let mut next = |range, what| number(words.next().unwrap_or_default(), range, what);
    let ladders = next(1..=15, "the count of ladders")?;
    let snakes = next(1..=15, "the count of snakes")?;

    let mut board = Board::empty(10);
    for index in 0..ladders + snakes {
        let start = next(2..=99, "the start of a jump")?;
        let end = if index < ladders {
            next(start + 1..=99, "the top of a ladder")?
        } else {
            next(2..=start - 1, "the tail of a snake")?
        };
        if board.jumps[start].replace(end).is_some() {
            return Err(format!("two jumps start on square {start}"));
        }
    }
    words.next().map_or(Ok(board), |extra| Err(format!("{extra:?} follows the last snake")))
}
