//! Fixed positions, such as `nums[0]` and `grid[-1][-1]`.
//!
//! `nums[0] > 0` is a relation that holds where the index is 0. `nums[0] < nums[-1]` is about two
//! rows, so each element gets a [`Pin`]: a variable outside the list that equals it.

use anyhow::Result;

use super::compiler::{Compiler, Index};
use super::paths::resolve;
use crate::model::{Condition, Expr, Model, Pin, Role, RuleKind, Test, Var};
use crate::syntax::{Path, Step};

/// The value that an index is fixed at. `None` if the index is a free letter.
fn place_of(model: &Model, index: &Index) -> Option<Expr> {
    match index.step {
        Step::At(at @ 0..) => Some(Expr::Number(at as i128)),
        Step::At(from_end) => {
            let length = model.length(model.scope_of(index.var));
            Some(Expr::Var(length).plus(from_end as i128))
        }
        _ => index.same_as.map(Expr::Var),
    }
}

/// The conditions that pick out the rows that these indexes mean.
pub fn position_of(model: &Model, indexes: &[Index]) -> Vec<Condition> {
    let condition = |index: &Index| {
        Some(Condition::new(Expr::Var(index.var), Test::Equal, place_of(model, index)?))
    };
    indexes.iter().filter_map(condition).collect()
}

/// Whether the paths are in different rows, and one of them has a fixed position.
pub fn needs_pins(compiler: &mut Compiler, paths: &[&Path]) -> Result<bool> {
    let mut routes = Vec::new();
    for path in paths {
        if compiler.is_known(&path.name) {
            routes.push(resolve(compiler, path)?.remove(0).indexes);
        }
    }
    let has_position = |route: &&Vec<Index>| route.iter().any(|index| !index.step.is_letter());
    let differ = |a: &Vec<Index>, b: &Vec<Index>| a.iter().zip(b).any(|(a, b)| a != b);
    Ok(routes.iter().filter(has_position).any(|a| routes.iter().any(|b| differ(a, b))))
}

/// The variable that stands for an element in a comparison. If that variable is a pin, the fixed
/// indexes are removed from `indexes`.
pub fn element_variable(
    compiler: &mut Compiler,
    path: &Path,
    item: Var,
    indexes: &mut Vec<Index>,
) -> Var {
    let letters = indexes.iter().take_while(|index| index.step.is_letter()).count();
    let fixed = &indexes[letters..];
    if fixed.is_empty() || fixed.iter().any(|index| index.step.is_letter()) {
        return item;
    }
    if let [index] = fixed
        && !compiler.fixed_elements.contains(&(item, index.clone()))
    {
        compiler.fixed_elements.push((item, index.clone()));
    }
    if !compiler.uses_pins {
        return item;
    }
    pin_for(compiler, path.to_string(), item, &indexes.split_off(letters))
}

fn pin_for(compiler: &mut Compiler, name: String, item: Var, indexes: &[Index]) -> Var {
    let position: Vec<_> = indexes
        .iter()
        .filter_map(|index| Some((index.var, place_of(&compiler.model, index)?)))
        .collect();
    if let Some(known) =
        compiler.model.pins.iter().find(|pin| pin.item == item && pin.position == position)
    {
        return known.var;
    }
    let scope = compiler.model.parent(compiler.model.scope_of(indexes[0].var));
    let var =
        compiler.variable(name, scope, compiler.model.variables[item].kind.clone(), Role::Pin);
    let equality = Condition::new(Expr::Var(item), Test::Equal, Expr::Var(var));
    compiler.relate_where(0, equality, position_of(&compiler.model, indexes));
    compiler.model.subsets.push((var, item));
    compiler.model.pins.push(Pin { var, item, position });
    var
}

/// Relates each fixed position of an ordered list to the other elements. In a sorted list that
/// starts with 7, no element is less than 7, and the generator has to know that.
pub fn relate_to_positions(compiler: &mut Compiler) {
    let elements = std::mem::take(&mut compiler.fixed_elements);
    for id in compiler.model.rules.ids() {
        for (item, index) in &elements {
            let rule = &compiler.model.rules[id];
            let (test, is_reversed) = match rule.kind {
                RuleKind::Distinct => (Test::Unequal, false),
                RuleKind::Sorted { descending } => (Test::AtMost, descending),
                _ => continue,
            };
            let list = compiler.model.scope_of(index.var);
            if rule.keys == [*item] && rule.within == list && rule.scope == list {
                compiler.line = rule.line;
                relate_to_position(compiler, test, is_reversed, *item, index);
            }
        }
    }
}

/// `test` compares the list's earlier elements with its later ones, or the reverse.
fn relate_to_position(
    compiler: &mut Compiler,
    test: Test,
    is_reversed: bool,
    item: Var,
    index: &Index,
) {
    let (Step::At(at), Some(place)) = (index.step.clone(), place_of(&compiler.model, index)) else {
        return;
    };
    let name = Path::named(compiler.model.variables[item].name.trim_end_matches("[i]")).at(at);
    let pin = Expr::Var(pin_for(compiler, name.to_string(), item, std::slice::from_ref(index)));
    let (item, row) = (Expr::Var(item), Expr::Var(index.var));
    // There is one case for the elements before the position, and one for those after it. A case
    // has the two values in list order, and their two rows in list order. Then come the position
    // that has no element on that side, and the position that has all the others there.
    let before = ([&item, &pin], [&row, &place], 0, -1);
    let after = ([&pin, &item], [&place, &row], -1, 0);
    for (mut values, rows, is_empty_at, is_all_at) in [before, after] {
        if at == is_empty_at {
            continue;
        }
        if is_reversed {
            values.reverse();
        }
        let claim = Condition::new(values[0].clone(), test, values[1].clone());
        let mut when = vec![Condition::new(rows[0].clone(), Test::Less, rows[1].clone())];
        // The claim then holds for the element itself too. Without a condition, the claim also
        // limits how many distinct rows there can be.
        if at == is_all_at && test == Test::AtMost {
            when.clear();
        }
        compiler.relate_where(compiler.line, claim, when);
    }
}
