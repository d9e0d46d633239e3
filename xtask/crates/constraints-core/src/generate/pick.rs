//! Which value to try: by the variable's palette in a small input, and by the shape in a large one.

use super::palette::{Domain, Palette, Place, by_shape};
use super::partial::{PartialInput, Row};
use super::plan::{Filling, Vertex};
use super::shape::{Scalars, Shape, Values};
use crate::model::{Id, TOP, Var};

/// A value in the variable's range. `is_retry` says that the usual choice has just failed, so the
/// draw is uniform.
#[inline]
pub fn pick_value(input: &mut PartialInput, var: Var, row: &Row, is_retry: bool) -> i128 {
    let (range, variable) = (input.ranges[var], &input.model.variables[var]);
    if range.is_point() {
        return range.lo;
    }
    let domain = Domain::new(variable, range);
    if let Some(digit) = input.redrawing.next_digit(domain.last) {
        return domain.value(digit);
    }
    if is_retry || row.attempt > 0 {
        return domain.value(Palette::Uniform.pick(input.rng, domain));
    }
    let Some(shape) = input.request.shape else { return pick_small(input, var, domain, row) };
    let is_odd_one = row.is_flawed && variable.scope != TOP;
    domain.value(match (is_high(input, var, shape), shape.values) {
        (Some(true), _) => domain.last,
        (Some(false), _) => 0,
        (None, Values::Lowest) if is_odd_one => domain.last,
        (None, Values::Highest) if is_odd_one => 0,
        (None, _) if shape.fills => return pick_to_fill(input, var, domain, row.place),
        (None, _) => by_shape(shape, input.rng, domain, Place { column: var.index(), ..row.place }),
    })
}

/// The first half of the calls go to the method that adds items. Its arguments count up, so that
/// the items differ.
fn pick_to_fill(input: &mut PartialInput, var: Var, domain: Domain, call: Place) -> i128 {
    match input.plan.variables[var].filling {
        Some(Filling::Selector { filler, .. }) if call.row < call.rows / 2 => filler,
        Some(Filling::Selector { filler, branches }) => {
            (filler + input.rng.int(1..=branches - 1)) % branches
        }
        Some(Filling::Argument) => domain.value(call.row as i128 % (domain.last + 1)),
        None => domain.value(Palette::Uniform.pick(input.rng, domain)),
    }
}

/// The number of one of the `options`, chosen by the variable's palette or by the shape.
pub fn pick_among(input: &mut PartialInput, var: Var, options: usize, place: Place) -> usize {
    if options == 1 {
        return 0;
    }
    let domain = Domain::up_to(options as i128 - 1);
    let number = match (input.redrawing.next_digit(domain.last), input.request.shape) {
        (Some(digit), _) => digit,
        (None, Some(shape)) => by_shape(shape, input.rng, domain, place),
        (None, None) => palette_of(input, var).pick(input.rng, domain),
    };
    number as usize
}

/// Whether the shape puts a scalar at its upper bound or at its lower one. `None` if it does
/// neither.
#[inline]
fn is_high(input: &PartialInput, var: Var, shape: Shape) -> Option<bool> {
    let own = &input.plan.variables[var];
    let rank = own.scalar_rank?;
    // The source and the destination should differ, since a search from a node to itself ends at
    // once.
    let keeps_ends_apart = shape.dag.is_some() || shape.values != Values::Random;
    match (shape.scalars, own.vertex) {
        (Some(Scalars::Apart { stride, first_is_high }), _) => {
            Some((rank / stride).is_multiple_of(2) == first_is_high)
        }
        (_, Some(Vertex::Only)) if shape.dag.is_some() => Some(false),
        (_, Some(Vertex::Source)) if keeps_ends_apart => Some(false),
        (_, Some(Vertex::Destination)) if keeps_ends_apart => Some(true),
        (Some(Scalars::Alike { are_high }), _) => Some(are_high),
        (None, _) => None,
    }
}

fn palette_of(input: &mut PartialInput, var: Var) -> Palette {
    *input.variables[var]
        .palette
        .get_or_insert_with(|| Palette::draw(input.rng, input.request.size))
}

fn pick_small(input: &mut PartialInput, var: Var, mut domain: Domain, row: &Row) -> i128 {
    if let Some(lattice) = input.lattice
        && input.plan.variables[var].fits_lattice
    {
        let (point, axis) = point_and_axis(input, var, row);
        let whole = Domain::new(&input.model.variables[var], input.plan.ranges[var]);
        let value = lattice.value(input.rng, whole, point, axis);
        if domain.contains(value) {
            return value;
        }
    }
    let palette = palette_of(input, var);
    match palette {
        Palette::Simplest(_) => domain = domain.coarse(&input.model.variables[var]),
        Palette::Echoes => {
            if let Some(value) = echo(input, var)
                && domain.contains(value)
            {
                return value;
            }
        }
        _ => {}
    }
    domain.value(palette.pick(input.rng, domain))
}

/// A value that the input already has or that the file names, or a neighbour of one.
fn echo(input: &mut PartialInput, var: Var) -> Option<i128> {
    const OFFSETS: [i128; 4] = [0, 0, 1, -1];
    let (plan, variables) = (input.plan, &input.model.variables);
    let is_source = |&&other: &&Var| {
        !input.columns[other].is_empty() && variables[other].kind == variables[var].kind
    };
    let sources = || plan.echo_sources.iter().filter(is_source);
    // The constants are as likely as all the variables together.
    let number = input.rng.int(0..=2 * sources().count());
    let value = match sources().nth(number) {
        Some(&source) => {
            input.columns[source].get(input.rng.int(0..=input.columns[source].len() - 1))
        }
        None if plan.constants.is_empty() => return None,
        None => *input.rng.pick(&plan.constants),
    };
    Some(value + input.rng.pick(&OFFSETS))
}

/// Which point of a lattice a value belongs to, and which coordinate it is. Scalars come in pairs,
/// as in `x1 y1 x2 y2`, and an inner list of a fixed length is one point.
fn point_and_axis(input: &PartialInput, var: Var, row: &Row) -> (usize, usize) {
    let (scope, position) = (input.model.scope_of(var), input.columns[var].len());
    if let Some(rank) = input.plan.variables[var].scalar_rank {
        return (rank / 2, rank);
    }
    let is_inner = input.model.parent(scope) != TOP;
    if is_inner && input.plan.ranges[input.model.length(scope)].is_point() {
        return (position / row.count, row.number);
    }
    (position, var.index())
}
