//! `s is balanced`. The word is written from left to right, and always leaves room to close its
//! open brackets.

use crate::columns::Column;
use crate::generate::palette::Place;
use crate::generate::partial::{PartialInput, Presets};
use crate::generate::pick::pick_among;
use crate::generate::solver::Stuck;
use crate::model::{Brackets, Rule};

#[derive(Clone, Copy)]
enum Letter {
    Close,
    Other,
    Open,
}

pub fn preset(
    brackets: &Brackets,
    rule: &Rule,
    input: &mut PartialInput,
    rows: usize,
) -> Result<Presets, Stuck> {
    let (letters, mut word) = (rule.keys[0], Column::default());
    let (mut awaited, mut options) = (Vec::<u8>::new(), Vec::new());
    for row in 0..rows {
        let room = rows - row - awaited.len();
        options.clear();
        if !awaited.is_empty() {
            options.push(Letter::Close);
        }
        if room >= 1 && !brackets.others.is_empty() {
            options.push(Letter::Other);
        }
        if room >= 2 {
            options.push(Letter::Open);
        }
        if options.is_empty() {
            return Err(Stuck::on(rule));
        }
        let mut pick = |count| pick_among(input, letters, count, Place { row, rows, column: 0 });
        match options[pick(options.len())] {
            Letter::Close => word.push(awaited.remove(awaited.len() - 1).into()),
            Letter::Other => word.push(brackets.others[pick(brackets.others.len())]),
            Letter::Open => {
                let [open, close] = brackets.pairs[pick(brackets.pairs.len())];
                word.push(open);
                awaited.push(close as u8);
            }
        }
    }
    Ok(vec![(letters, word)])
}
