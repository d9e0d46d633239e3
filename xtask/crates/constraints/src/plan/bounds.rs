//! Works out what each variable can be in any input.

use xtask_constraints_core::range::{HUGE, Range};

use super::implied;
use super::narrowing::{narrow_all, solver_for};
use super::outer::OuterBounds;
use super::rules::implied_by;
use crate::error::{Error, ErrorKind, Lack, MissingBound};
use crate::messages::unsatisfiable;
use crate::model::{Kind, Model, Ranges, Relation, Role, Variable};
use crate::syntax::Path;

pub struct Bounds {
    /// The file's relations, and those that follow from them.
    pub relations: Vec<Relation>,
    pub ranges: Ranges,
}

/// Fails if a value has no bound, or if the lines clash.
pub fn bounds_of(model: &Model) -> Result<Bounds, Error> {
    let ranges = model.variables.values().map(widest).collect();
    let relations =
        model.relations.iter().map(|relation| implied::with_ordered_differences(model, relation));
    let mut bounds = Bounds { relations: relations.collect(), ranges };
    let mut more = Vec::new();
    for pin in &model.pins {
        more.extend(implied::of_pin(model, pin));
    }
    for relation in &model.relations {
        more.extend(implied::of_unequal_pins(model, relation));
    }
    more.extend(implied::of_indexes(model));
    bounds.add(model, &mut more)?;
    bounds.share_ranges(model);
    // Each round carries a bound through one more level of a nested sum.
    let levels = model.totals.iter().map(|total| model.chain(model.scope_of(total.item)).count());
    for _ in 0..levels.max().map_or(0, |levels| levels + 1) {
        for &total in &model.totals {
            more.extend(implied::of_total(model, total, &bounds.ranges));
        }
        bounds.add(model, &mut more)?;
    }
    for rule in model.rules.values() {
        more.extend(implied_by(rule, &OuterBounds { model, ranges: &bounds.ranges }));
    }
    for var in model.variables.ids() {
        more.extend(implied::of_calls(model, var));
    }
    bounds.add(model, &mut more)?;
    require_bounds(model, &bounds.ranges)?;
    for (var, variable) in model.variables.iter() {
        bounds.ranges[var] = bounds.ranges[var].intersect(variable.limits);
    }
    bounds.share_ranges(model);
    bounds.add(model, &mut more)?;
    Ok(bounds)
}

fn widest(variable: &Variable) -> Range {
    match (variable.role, &variable.kind) {
        (Role::Length | Role::Index | Role::Depth | Role::Count, _) => {
            variable.snapped(Range::NATURAL)
        }
        (_, Kind::Bool) => Range::new(0, 1),
        _ => variable.snapped(Range::ALL),
    }
}

impl Bounds {
    /// Moves `more` to the relations, and narrows the ranges by all of them.
    fn add(&mut self, model: &Model, more: &mut Vec<Relation>) -> Result<(), Error> {
        self.relations.append(more);
        if let Some((var, _)) = self.ranges.iter().find(|(_, range)| range.is_empty()) {
            return Err(unsatisfiable(model, model.line_about(var), &[]));
        }
        narrow_all(model, &solver_for(model, self.relations.clone()), &mut self.ranges)
    }

    /// Keeps each member of a list within the range of that list's values.
    fn share_ranges(&mut self, model: &Model) {
        for &(part, whole) in &model.subsets {
            self.ranges[part] =
                model.variables[part].snapped(self.ranges[part].intersect(self.ranges[whole]));
        }
    }
}

fn require_bounds(model: &Model, ranges: &Ranges) -> Result<(), Error> {
    let (mut first, mut missing) = (None, Vec::new());
    // Names come before lengths, so that the error asks for a bound on `N` and not on the length of
    // `A[N]`.
    let named =
        model.variables_where(&|variable| matches!(variable.role, Role::Value | Role::Introduced));
    let lengths = model.variables_where(&|variable| variable.role == Role::Length);
    for var in named.into_iter().chain(lengths) {
        let variable = &model.variables[var];
        let lack = match (ranges[var].lo < -HUGE, ranges[var].hi > HUGE) {
            _ if variable.kind == Kind::Char && variable.choices.is_none() => Lack::Alphabet,
            (true, true) => Lack::BothBounds,
            (true, false) => Lack::LowerBound,
            (false, true) => Lack::UpperBound,
            (false, false) => continue,
        };
        let bound = MissingBound { name: variable.name.clone(), lack };
        first.get_or_insert((model.line_about(var), bound.clone()));
        if !model.is_counted(var) && bound.name.parse::<Path>().is_ok() {
            missing.push(bound);
        }
    }
    let Some((line, bound)) = first else { return Ok(()) };
    let place =
        if line > 0 { format!("line {line}") } else { format!("after line {}", model.lines.len()) };
    let name = &bound.name;
    let (lack, example) = match bound.lack {
        Lack::Alphabet => ("no characters", format!("{name} in \"a-z\"")),
        Lack::BothBounds => ("no bounds", format!("1 <= {name} <= 100")),
        Lack::LowerBound => ("no lower bound", format!("1 <= {name}")),
        Lack::UpperBound => ("no upper bound", format!("{name} <= 100")),
    };
    let message = format!("{place}: `{name}` has {lack}; add a line such as `{example}`");
    Err(Error::new(line, ErrorKind::Unbounded(missing), message))
}
