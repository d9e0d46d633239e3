//! Gives one variable its value.

use super::builder::{InputBuilder, Row};
use super::failure::Failure;
use super::pick::{Domain, Palette, Place, by_shape};
use super::plan::{Filling, Vertex};
use super::shape::{Scalars, Shape, Values};
use super::solver::Stuck;
use crate::model::{Id, TOP, Var};
use crate::range::Range;

/// How many neighbours of a value are tried when the lines rule it out.
const NEIGHBOURS: usize = 32;

impl InputBuilder<'_> {
    #[inline]
    pub(super) fn choose(&mut self, var: Var, row: &Row) -> Result<i128, Failure> {
        let traits = &self.plan.traits[var];
        let is_free = traits.is_free || row.is_plain;
        if let Some(value) = self.preset_at(var, self.columns[var].len()) {
            if !is_free {
                self.restrict(var, Range::point(value))?;
            }
            if let Some(rule) = traits.unique {
                self.mark_used(rule, value);
            }
            return Ok(value);
        }
        if let Some(rule) = traits.unique {
            return Ok(self.unused(var, rule, row)?);
        }
        if let Some(sources) = &self.plan.sources[var]
            && let Some(wanted) = self.recalled(var, sources, row)
        {
            return Ok(if is_free { wanted } else { self.settle(var, wanted)? });
        }
        if traits.is_size || traits.counts_nodes && self.request.is_graph_shape() {
            return self.size(var, row);
        }
        let wanted = self.pick(var, row, false);
        Ok(if is_free { wanted } else { self.settle(var, wanted)? })
    }

    /// A value in the variable's range. With `afresh`, the usual choice has just failed.
    #[inline]
    pub fn pick(&mut self, var: Var, row: &Row, afresh: bool) -> i128 {
        let (range, variable) = (self.ranges[var], &self.model.variables[var]);
        if range.is_point() {
            return range.lo;
        }
        let domain = Domain::new(variable, range);
        if let Some(digit) = self.redrawing.next_digit(domain.last) {
            return domain.value(digit);
        }
        if afresh || row.attempt > 0 {
            return domain.value(Palette::Uniform.pick(self.rng, domain));
        }
        let Some(shape) = self.request.shape else { return self.pick_small(var, domain, row) };
        let is_odd_one = row.is_flawed && variable.scope != TOP;
        domain.value(match (self.is_high(var, shape), shape.values) {
            (Some(true), _) => domain.last,
            (Some(false), _) => 0,
            (None, Values::Lowest) if is_odd_one => domain.last,
            (None, Values::Highest) if is_odd_one => 0,
            (None, _) if shape.fills => return self.pick_to_fill(var, domain, row.place),
            (None, _) => {
                by_shape(shape, self.rng, domain, Place { column: var.index(), ..row.place })
            }
        })
    }

    /// The first half of the calls go to the filler, whose numbers count up so that they differ.
    fn pick_to_fill(&mut self, var: Var, domain: Domain, call: Place) -> i128 {
        match self.plan.traits[var].filling {
            Some(Filling::Selector { filler, .. }) if call.row < call.rows / 2 => filler,
            Some(Filling::Selector { filler, branches }) => {
                (filler + self.rng.int(1..=branches - 1)) % branches
            }
            Some(Filling::Argument) => domain.value(call.row as i128 % (domain.last + 1)),
            None => domain.value(Palette::Uniform.pick(self.rng, domain)),
        }
    }

    /// One of so many options, in the manner in which the variable's values are chosen.
    pub fn pick_among(&mut self, var: Var, options: usize, place: Place) -> usize {
        if options == 1 {
            return 0;
        }
        let domain = Domain::up_to(options as i128 - 1);
        let number = match (self.redrawing.next_digit(domain.last), self.request.shape) {
            (Some(digit), _) => digit,
            (None, Some(shape)) => by_shape(shape, self.rng, domain, place),
            (None, None) => self.palette(var).pick(self.rng, domain),
        };
        number as usize
    }

    /// Which bound the shape gives a value that stands beside the lists, if it gives it one.
    #[inline]
    fn is_high(&self, var: Var, shape: Shape) -> Option<bool> {
        let traits = &self.plan.traits[var];
        let rank = traits.scalar_rank?;
        // A search from a node to itself ends at once.
        let keeps_ends_apart = shape.dag.is_some() || shape.values != Values::Random;
        match (shape.scalars, traits.vertex) {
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

    fn palette(&mut self, var: Var) -> Palette {
        *self.palettes[var].get_or_insert_with(|| Palette::draw(self.rng, self.request.size))
    }

    fn pick_small(&mut self, var: Var, mut domain: Domain, row: &Row) -> i128 {
        if let Some(lattice) = self.lattice
            && self.plan.traits[var].is_wide
        {
            let value = self.on_lattice(lattice, var, row);
            if domain.contains(value) {
                return value;
            }
        }
        let palette = self.palette(var);
        match palette {
            Palette::Simplest(_) => domain = domain.coarse(&self.model.variables[var]),
            Palette::Echoes => {
                if let Some(value) = self.echo(var)
                    && domain.contains(value)
                {
                    return value;
                }
            }
            _ => {}
        }
        domain.value(palette.pick(self.rng, domain))
    }

    /// A value that the input already has or that the file names, or one beside it.
    fn echo(&mut self, var: Var) -> Option<i128> {
        const OFFSETS: [i128; 4] = [0, 0, 1, -1];
        let (plan, variables) = (self.plan, &self.model.variables);
        let is_source = |&&other: &&Var| {
            self.columns[other].len() > 0 && variables[other].kind == variables[var].kind
        };
        let sources = || plan.given.iter().filter(is_source);
        // The constants are as likely as all the variables together.
        let number = self.rng.int(0..=2 * sources().count());
        let value = match sources().nth(number) {
            Some(&source) => {
                self.columns[source].get(self.rng.int(0..=self.columns[source].len() - 1))
            }
            None if plan.constants.is_empty() => return None,
            None => *self.rng.pick(&plan.constants),
        };
        Some(value + self.rng.pick(&OFFSETS))
    }

    /// Fixes the variable at `wanted`, or at the nearest value that the lines allow.
    pub fn settle(&mut self, var: Var, wanted: i128) -> Result<i128, Stuck> {
        let Err(stuck) = self.attempt(var, Range::point(wanted)) else { return Ok(wanted) };
        // A size goes down first, so that it stays within what was asked for.
        let is_size = self.plan.traits[var].is_size;
        for is_downward in [is_size, !is_size] {
            if let Some(value) = self.settle_beyond(var, wanted, is_downward) {
                return Ok(value);
            }
        }
        let mut ends = [self.ranges[var].lo, self.ranges[var].hi].into_iter();
        ends.find(|&end| self.attempt(var, Range::point(end)).is_ok()).ok_or(stuck)
    }

    fn settle_beyond(&mut self, var: Var, mut value: i128, is_downward: bool) -> Option<i128> {
        for _ in 0..NEIGHBOURS {
            let beyond = if is_downward {
                Range { hi: value - 1, ..Range::ALL }
            } else {
                Range { lo: value + 1, ..Range::ALL }
            };
            let left = self.probe(&[(var, beyond)], |builder| builder.ranges[var])?;
            value = if is_downward { left.hi } else { left.lo };
            if self.attempt(var, Range::point(value)).is_ok() {
                return Some(value);
            }
        }
        None
    }
}
