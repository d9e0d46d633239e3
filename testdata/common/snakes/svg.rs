//! The board as a picture for a blog post.

use std::f64::consts::PI;

use super::{Board, Game};

const CELL: f64 = 64.0;
const MARGIN: f64 = 28.0;
const BOARD_TOP: f64 = 72.0;
const LIST_WIDTH: f64 = 250.0;
const LIST_ROW: f64 = 26.0;

const INK: &str = "#26303d";
const ROUTE: &str = "#2159c9";
const ROUTE_CELL: &str = "#d5e4ff";
const LADDER: &str = "#b7791f";
const SNAKE: &str = "#2a9160";

/// With more jumps than this, those that the route does not take are only hinted at.
const CROWDED: usize = 30;

/// On a longer route the arrows and jumps would bury the board, and the badges give the order.
const LONG_ROUTE: usize = 70;

type Point = (f64, f64);

pub fn draw(board: &Board, game: &Game) -> String {
    let side = board.side as f64 * CELL;
    let (notes, notes_height) = notes(game, MARGIN + side + MARGIN, side);
    let width = 3.0 * MARGIN + side + LIST_WIDTH;
    let height = BOARD_TOP + side.max(notes_height) + MARGIN;
    let headline = game.headline(board);
    let squares = || 1..=board.goal();

    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" fill="{INK}" stroke-linecap="round" role="img">"#
        ),
        format!("<title>{headline}</title>"),
        format!(
            r#"<marker id="tip" viewBox="0 0 8 8" refX="6" refY="4" markerWidth="4" markerHeight="4" orient="auto"><path d="M0 0L8 4L0 8z" fill="{ROUTE}"/></marker>"#
        ),
        format!(r#"<rect width="{width}" height="{height}" rx="12" fill="white"/>"#),
        format!(r#"<text x="{MARGIN}" y="48" font-size="24" font-weight="bold">{headline}</text>"#),
    ];
    parts.extend(squares().map(|square| cell(board, game, square)));
    parts.push(format!(
        r#"<rect x="{MARGIN}" y="{BOARD_TOP}" width="{side}" height="{side}" fill="none" stroke="{INK}" stroke-width="1.5"/>"#
    ));
    parts.extend(jumps(board, game));
    for roll in game.route().iter().filter(|_| game.route().len() <= LONG_ROUTE) {
        parts.push(arrow(centre(board, roll.from), centre(board, roll.landing)));
    }
    for (turn, roll) in (1..).zip(game.route()) {
        parts.push(badge(centre(board, roll.landing), turn));
    }
    parts.extend(squares().map(|square| label(board, square)));
    parts.extend(notes);
    parts.join("\n") + "\n</svg>\n"
}

fn corner(board: &Board, square: usize) -> Point {
    let (row, column) = board.cell_of(square);
    (MARGIN + column as f64 * CELL, BOARD_TOP + row as f64 * CELL)
}

/// A little below the middle, to leave room for the square's number.
fn centre(board: &Board, square: usize) -> Point {
    let (x, y) = corner(board, square);
    (x + CELL / 2.0, y + CELL / 2.0 + 5.0)
}

/// The point `along` the way from `a` to `b` and `aside` from it, both in pixels.
fn between(a: Point, b: Point, along: f64, aside: f64) -> Point {
    let length = distance(a, b);
    let (dx, dy) = ((b.0 - a.0) / length, (b.1 - a.1) / length);
    (a.0 + dx * along - dy * aside, a.1 + dy * along + dx * aside)
}

fn distance(a: Point, b: Point) -> f64 {
    (b.0 - a.0).hypot(b.1 - a.1)
}

fn spell((x, y): Point) -> String {
    format!("{x:.1} {y:.1}")
}

fn cell(board: &Board, game: &Game, square: usize) -> String {
    let (x, y) = corner(board, square);
    let plain = ["#f1ede2", "#fcfaf4"][square % 2];
    let fill = if game.stands_on(square) { ROUTE_CELL } else { plain };
    format!(
        r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}" stroke="white"/>"#
    )
}

/// The square's number and where its jump ends, each on a halo that lifts it off the drawings.
fn label(board: &Board, square: usize) -> String {
    let (x, y) = corner(board, square);
    let haloed = |attributes: String, words: String| {
        format!(
            r#"<text {attributes} stroke="white" stroke-width="3" stroke-linejoin="round" opacity="0.8">{words}</text><text {attributes}>{words}</text>"#
        )
    };
    let number =
        haloed(format!(r#"x="{}" y="{}" font-size="13""#, x + 5.0, y + 16.0), square.to_string());
    let Some(end) = board.jumps[square].filter(|&end| end != square) else { return number };
    let (sign, colour) = if end > square { ('↑', LADDER) } else { ('↓', SNAKE) };
    let place = format!(r#"x="{}" y="{}" text-anchor="end""#, x + CELL - 3.0, y + CELL - 4.0);
    number
        + &haloed(
            format!(r#"{place} font-size="11" font-weight="bold" fill="{colour}""#),
            format!("{sign}{end}"),
        )
}

fn jumps(board: &Board, game: &Game) -> Vec<String> {
    let mut all: Vec<_> = board.each_jump().filter(|(start, end)| start != end).collect();
    // Those that the route takes go on top.
    all.sort_by_key(|&(start, _)| game.jumps_from(start));
    let faded = match game {
        _ if all.len() > CROWDED => 0.1,
        Game::Won(_) => 0.35,
        Game::Stuck(_) => 0.85,
    };
    let drawn = all.iter().map(|&(start, end)| {
        let shape = if end > start { ladder } else { snake };
        let stands_out = game.jumps_from(start) && game.route().len() <= LONG_ROUTE;
        let opacity = if stands_out { 1.0 } else { faded };
        format!(r#"<g opacity="{opacity}">{}</g>"#, shape(centre(board, start), centre(board, end)))
    });
    drawn.collect()
}

fn ladder(foot: Point, top: Point) -> String {
    let length = distance(foot, top);
    let stroke = |from: Point, to: Point| {
        let [from, to] = [from, to].map(|(along, aside)| spell(between(foot, top, along, aside)));
        format!("M{from}L{to}")
    };
    let rails = [-7.0, 7.0].map(|aside| stroke((0.0, aside), (length, aside)));
    let rungs = (length / 14.0) as usize;
    let rungs = (0..rungs).map(|rung| (rung as f64 + 0.5) * length / rungs as f64);
    let path: String =
        rails.into_iter().chain(rungs.map(|along| stroke((along, -7.0), (along, 7.0)))).collect();
    format!(r#"<path d="{path}" fill="none" stroke="{LADDER}" stroke-width="3"/>"#)
}

fn snake(head: Point, tail: Point) -> String {
    let length = distance(head, tail);
    let bends = (length / 60.0).round().max(2.0);
    let steps = bends as usize * 10;
    let edge = |step: usize, side: f64| {
        let part = step as f64 / steps as f64;
        let sway = 9.0 * (part * bends * PI).sin() * (part * 6.0).min(1.0);
        let girth = 0.6 + 5.0 * (1.0 - part.powi(3));
        spell(between(head, tail, part * length, sway + side * girth))
    };
    let outline = (0..=steps)
        .map(|step| edge(step, 1.0))
        .chain((0..=steps).rev().map(|step| edge(step, -1.0)));
    let disc = |(x, y): Point, radius: f64, fill: &str| {
        format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}"/>"#)
    };
    let eyes =
        [-4.0, 4.0].map(|aside| disc(between(head, tail, -2.0, aside), 2.0, "white")).concat();
    let body = outline.collect::<Vec<_>>().join("L");
    format!(r#"<path d="M{body}z" fill="{SNAKE}"/>{}{eyes}"#, disc(head, 9.5, SNAKE))
}

fn arrow(from: Point, to: Point) -> String {
    let length = distance(from, to);
    let [start, bend, end] = [(8.0, -3.0), (length / 2.0, -length / 8.0), (length - 16.0, -4.0)]
        .map(|(along, aside)| spell(between(from, to, along, aside)));
    format!(
        r#"<path d="M{start}Q{bend} {end}" fill="none" stroke="{ROUTE}" stroke-width="3" marker-end="url(#tip)"/>"#
    )
}

fn badge((x, y): Point, turn: usize) -> String {
    let size = if turn < 100 { 12 } else { 9 };
    format!(
        r#"<circle cx="{x}" cy="{y}" r="11" fill="{ROUTE}" stroke="white" stroke-width="1.5"/><text x="{x}" y="{}" font-size="{size}" font-weight="bold" text-anchor="middle" fill="white">{turn}</text>"#,
        y + 4.0
    )
}

/// The column beside the board, and its height: the rolls that fit, then a key.
fn notes(game: &Game, left: f64, board_height: f64) -> (Vec<String>, f64) {
    let middle = |row: usize| BOARD_TOP + (row as f64 + 0.5) * LIST_ROW;
    let words = |row: usize, indent: f64, text: &str| {
        format!(
            r#"<text x="{}" y="{}" font-size="15">{text}</text>"#,
            left + indent,
            middle(row) + 5.0
        )
    };
    let route = game.route();
    let room = ((board_height / LIST_ROW) as usize).saturating_sub(5).max(8);
    let mut rows: Vec<_> = (route.iter().take(room).enumerate())
        .map(|(row, roll)| {
            badge((left + 11.0, middle(row)), row + 1)
                + &words(row, 32.0, &roll.to_string().replace("->", "→"))
        })
        .collect();
    if route.len() > room {
        rows.push(words(room, 32.0, &format!("and {} more", route.len() - room)));
    }

    let key = rows.len() + usize::from(!rows.is_empty());
    let ends = |row| ((left + 6.0, middle(row)), (left + 56.0, middle(row)));
    let shaded = if route.is_empty() { "reachable square" } else { "square on the route" };
    let swatch = format!(
        r#"<rect x="{left}" y="{}" width="58" height="18" fill="{ROUTE_CELL}"/>"#,
        middle(key + 2) - 9.0
    );
    rows.push(ladder(ends(key).0, ends(key).1) + &words(key, 70.0, "ladder"));
    rows.push(snake(ends(key + 1).0, ends(key + 1).1) + &words(key + 1, 70.0, "snake"));
    rows.push(swatch + &words(key + 2, 70.0, shaded));
    (rows, (key + 3) as f64 * LIST_ROW)
}
