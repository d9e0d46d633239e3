//! The board in plain text. A cell is five columns wide, so 20 of them fit in 100.

use super::{Board, Game};

pub fn draw(board: &Board, game: &Game) -> String {
    let mut lines = vec![game.headline(board), String::new()];
    for row in 0..board.side {
        let squares = || (0..board.side).map(|column| board.square_at(row, column));
        lines.push(squares().map(|square| number(game, square)).collect());
        lines.push(squares().map(|square| jump(board, square)).collect());
    }
    lines.push(String::new());
    match game {
        Game::Won(route) => {
            lines.push("[n] route   (n) jump taken   ^n ladder to n   vn snake to n".into());
            lines.push(String::new());
            lines.extend((1..).zip(route).map(|(turn, roll)| format!("{turn:>3}. {roll}")));
        }
        Game::Stuck(reachable) => {
            lines.push("[n] reachable   ^n ladder to n   vn snake to n".into());
            lines.push(String::new());
            lines.push("Reachable squares:".into());
            lines.extend(ranges(reachable).chunks(10).map(|some| format!("  {}", some.join(", "))));
        }
    }
    lines.iter().fold(String::new(), |text, line| text + line.trim_end() + "\n")
}

fn number(game: &Game, square: usize) -> String {
    let (open, close) = if game.stands_on(square) {
        ('[', ']')
    } else if game.jumps_from(square) {
        ('(', ')')
    } else {
        (' ', ' ')
    };
    format!("{:>5}", format!("{open}{square}{close}"))
}

fn jump(board: &Board, square: usize) -> String {
    let mark = match board.jumps[square] {
        Some(end) if end > square => format!("^{end}"),
        Some(end) if end < square => format!("v{end}"),
        _ => String::new(),
    };
    format!("{mark:>4} ")
}

/// `1-4`, `9`.
fn ranges(squares: &[usize]) -> Vec<String> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for &square in squares {
        match runs.last_mut() {
            Some((_, last)) if *last + 1 == square => *last = square,
            _ => runs.push((square, square)),
        }
    }
    let spell =
        |(first, last)| if first == last { format!("{first}") } else { format!("{first}-{last}") };
    runs.into_iter().map(spell).collect()
}
