//! What is worked out once, before any input is made.

use super::End;
use super::edges::EdgeList;
use super::lattice;
use super::pick::Domain;
use super::recall::{Sources, filler};
use super::settle::{Settled, settle};
use super::shape::Features;
use super::solver::{Queue, Solver};
use crate::Error;
use crate::model::{
    Kind, Model, Ranges, Relation, RelationId, Role, RuleId, Scope, TOP, Table, Test, Var,
};
use crate::range::Range;
use crate::rules::{RowOrder, distinct};

pub struct Plan {
    pub solver: Solver,
    /// What each variable can be in any input.
    pub ranges: Ranges,
    pub traits: Table<Var, Traits>,
    pub scopes: Table<Scope, ScopePlan>,
    pub sources: Table<Var, Option<Sources>>,
    pub has_wide_numbers: bool,
    /// The numbers that the file names, each once.
    pub constants: Vec<i128>,
    /// The variables whose values another may repeat.
    pub given: Vec<Var>,
    /// About how large an input is at its smallest, and at its largest.
    pub least_bytes: u128,
    pub most_bytes: u128,
}

#[derive(Clone, Copy)]
pub struct Traits {
    /// It decides how large the input is, so it is chosen first and by the input's size.
    pub is_size: bool,
    /// Any value in its range will do, and nothing depends on which.
    pub is_free: bool,
    /// The rule that makes its values distinct.
    pub unique: Option<RuleId>,
    /// About how many bytes one value takes.
    pub width: u128,
    /// Its place among the values that stand beside lists, not in them.
    pub scalar_rank: Option<usize>,
    /// It bounds the ends of edges.
    pub counts_nodes: bool,
    pub vertex: Option<Vertex>,
    /// It has enough values for a lattice.
    pub is_wide: bool,
    pub filling: Option<Filling>,
}

/// A variable's part in the shape that fills a structure. The *filler* is the branch that adds.
#[derive(Clone, Copy)]
pub enum Filling {
    Selector { filler: i128, branches: i128 },
    Argument,
}

/// A value that names one node of a graph.
#[derive(Clone, Copy, PartialEq)]
pub enum Vertex {
    Only,
    Source,
    Destination,
}

pub struct ScopePlan {
    /// Its variables in the order in which they are chosen.
    pub order: Vec<Var>,
    /// The indexes that some relation uses.
    pub indexes: Vec<Var>,
    /// The rules that must admit each row.
    pub row_tests: Vec<RuleId>,
    /// No line depends on where a row is in its run.
    pub rows_can_move: bool,
    pub row_order: RowOrder,
    /// Its values are free of each other and of all else, in a run that none of these relations is
    /// about. So `grid[0][0] == 0` slows down only the first row. `None` if they never are.
    pub plain_unless: Option<Vec<RelationId>>,
    /// If its rows are a binary tree's nodes.
    pub depth: Option<Var>,
    pub edges: Option<EdgeList>,
    /// Its one row is a call's arguments.
    pub is_branch: bool,
}

impl Plan {
    pub fn new(model: &Model) -> Result<Self, Error> {
        let Settled { mut relations, ranges } = settle(model)?;
        relations.retain(|relation| !relation.claim.must_hold(&ranges));
        let solver = Solver::new(model, relations);
        let sizes = sizes(model);
        let traits_of = |var| Traits {
            is_size: sizes.contains(&var),
            is_free: is_free(model, &solver, var),
            unique: distinct::rule_for(model, &[var]),
            width: width(model, &ranges, var),
            scalar_rank: None,
            counts_nodes: false,
            vertex: None,
            is_wide: model.role_of(var) == Role::Value
                && Domain::new(&model.variables[var], ranges[var]).last >= lattice::LEAST_VALUES,
            filling: filling(model, var),
        };
        let traits: Table<_, _> = model.variables.ids().map(traits_of).collect();
        let has_wide_numbers = traits.values().any(|own| own.is_wide && !own.is_size);
        let mut constants = model.constants.clone();
        constants.sort_unstable();
        constants.dedup();
        let mut given =
            model.variables_where(|variable| matches!(variable.role, Role::Value | Role::Length));
        given.retain(|&var| !model.is_selector(var) && !model.is_branch(var));
        let scopes = Table::default();
        let mut plan = Self {
            solver,
            ranges,
            traits,
            scopes,
            sources: Table::default(),
            has_wide_numbers,
            constants,
            given,
            least_bytes: 0,
            most_bytes: 0,
        };
        for scope in model.scopes.ids() {
            plan.rank_scalars(model, scope);
            let own = plan.scope_plan(model, scope);
            if let Some(edges) = &own.edges {
                edges.mark(&mut plan.traits);
            }
            plan.scopes.push(own);
        }
        plan.sources = model.variables.ids().map(|var| Sources::find(model, &plan, var)).collect();
        plan.least_bytes = plan.weight(model, TOP, &plan.ranges, End::Low);
        plan.most_bytes = plan.weight(model, TOP, &plan.ranges, End::High);
        Ok(plan)
    }

    pub fn features(&self, model: &Model, max_bytes: u128) -> Features {
        let edges = || self.scopes.values().filter_map(|scope| scope.edges.as_ref());
        let scalars = || self.traits.values().filter(|own| own.scalar_rank.is_some());
        let has_edges = edges().next().is_some();
        let has_trees = self.scopes.values().any(|scope| scope.depth.is_some());
        let is_crowded = self.most_bytes > max_bytes || !model.totals.is_empty();
        Features {
            has_lists: !model.contents[TOP].children.is_empty(),
            scalars: scalars().filter_map(|own| own.scalar_rank).max().map_or(0, |rank| rank + 1),
            settings: scalars().filter(|own| own.vertex.is_none() && !own.counts_nodes).count(),
            has_structure: has_edges || has_trees || is_crowded || self.do_sizes_compete(model),
            has_edges,
            edges_may_repeat: edges().any(|edges| edges.may_repeat),
            has_calls: model.branches.values().next().is_some(),
        }
    }

    /// Whether the sizes cannot all be at their greatest at once.
    fn do_sizes_compete(&self, model: &Model) -> bool {
        let (mut ranges, mut queue) = (self.ranges.clone(), Queue::new());
        let mut sizes = model.variables.ids();
        sizes.any(|var| {
            let greatest = (var, Range::point(self.ranges[var].hi));
            self.traits[var].is_size
                && !model.is_branch(var)
                && self.solver.restrict(model, &mut ranges, &mut queue, greatest).is_err()
        })
    }

    /// The bytes in one row of a scope, if each list has its least or its greatest length.
    pub fn weight(&self, model: &Model, scope: Scope, ranges: &Ranges, end: End) -> u128 {
        let own = self.scopes[scope].order.iter().map(|&var| self.traits[var].width).sum::<u128>();
        let lists = model.contents[scope].children.iter().map(|&(child, length)| {
            let rows = if end == End::Low { ranges[length].lo } else { ranges[length].hi };
            (rows as u128).saturating_mul(self.weight(model, child, ranges, end))
        });
        lists.fold(own.max(1), u128::saturating_add)
    }

    fn rank_scalars(&mut self, model: &Model, scope: Scope) {
        let own = &model.contents[scope];
        if scope != TOP && own.children.iter().all(|&(_, length)| model.is_branch(length)) {
            return;
        }
        let mut scalars = own.given.clone();
        scalars.retain(|&var| {
            let is_number = matches!(model.variables[var].kind, Kind::Integer | Kind::Real { .. });
            let is_open = !self.traits[var].is_size && !self.ranges[var].is_point();
            is_number && is_open && !model.is_a_count(var) && !model.is_selector(var)
        });
        for (rank, var) in scalars.into_iter().enumerate() {
            self.traits[var].scalar_rank = Some(rank);
        }
    }

    fn scope_plan(&self, model: &Model, scope: Scope) -> ScopePlan {
        let own = &model.contents[scope];
        let order = self.order(model, scope);
        let mut indexes = own.indexes.clone();
        indexes.retain(|&index| !self.solver.watchers[index].is_empty());
        let mut row_tests = own.rules.clone();
        row_tests.retain(|&id| model.rules[id].kind.tests_rows(&model.rules[id]));
        let rows_can_move = indexes.is_empty() && own.running_totals.is_empty();
        let row_orders = own.rules_within.iter().map(|&id| model.rules[id].kind.row_order());
        let can_be_plain = own.children.is_empty() && own.totals.is_empty() && row_tests.is_empty();
        let plain_unless =
            if can_be_plain { self.positional_relations(model, scope, &order) } else { None };
        ScopePlan {
            order,
            indexes,
            row_tests,
            rows_can_move,
            row_order: row_orders.max().unwrap_or(RowOrder::Any),
            plain_unless,
            depth: model
                .variables_where(|variable| variable.role == Role::Depth && variable.scope == scope)
                .pop(),
            edges: EdgeList::find(model, &self.ranges, scope),
            is_branch: model.scopes[scope].is_some_and(|link| model.is_branch(link.length)),
        }
    }

    /// The scope's relations that are about fixed positions, if all its others are mere bounds.
    fn positional_relations(
        &self,
        model: &Model,
        scope: Scope,
        order: &[Var],
    ) -> Option<Vec<RelationId>> {
        let is_simple = |&var: &Var| {
            let traits = self.traits[var];
            traits.is_free || model.role_of(var) == Role::Value && traits.unique.is_none()
        };
        if !order.iter().all(is_simple) {
            return None;
        }
        let mut positional = Vec::new();
        for (id, relation) in
            self.solver.relations.iter().filter(|(_, relation)| relation.scope == scope)
        {
            let is_about_values = relation.variables.iter().any(|var| order.contains(var));
            if !relation.when.is_empty() {
                positional.push(id);
            } else if is_about_values && !order.iter().any(|&var| only_bounds(model, relation, var))
            {
                return None;
            }
        }
        Some(positional)
    }

    fn order(&self, model: &Model, scope: Scope) -> Vec<Var> {
        let is_chosen =
            |role| matches!(role, Role::Value | Role::Length | Role::Introduced | Role::Pin);
        let mut order =
            model.variables_where(|variable| variable.scope == scope && is_chosen(variable.role));
        order.sort_by_key(|&var| match model.role_of(var) {
            _ if model.is_selector(var) => 0,
            Role::Length => 1,
            _ if self.traits[var].is_size => 2,
            Role::Value => 3,
            _ => 4,
        });
        order
    }
}

fn width(model: &Model, ranges: &Ranges, var: Var) -> u128 {
    let digits = |number: i128| number.to_string().len() as u128;
    match &model.variables[var].kind {
        _ if model.role_of(var) != Role::Value => 0,
        Kind::Char => 1,
        Kind::Word(words) => 1 + words.iter().map(String::len).max().unwrap_or(0) as u128,
        _ => 1 + digits(ranges[var].lo).max(digits(ranges[var].hi)),
    }
}

fn filling(model: &Model, var: Var) -> Option<Filling> {
    if let Some(filler) = filler(model, var) {
        let branches = model.branches_of(var).count() as i128;
        return Some(Filling::Selector { filler: filler as i128, branches });
    }
    let branch = model.branch_around(var)?;
    let filler = model.branches_of(branch.selector).nth(filler(model, branch.selector)?)?;
    if model.arguments_of(filler).contains(&var) { Some(Filling::Argument) } else { None }
}

/// Lengths, the numbers that they equal, and the numbers of a graph's nodes.
fn sizes(model: &Model) -> Vec<Var> {
    let lengths = model.variables_where(|variable| variable.role == Role::Length);
    let mut sizes = lengths.clone();
    for relation in model.relations.iter().filter(|relation| relation.claim.test == Test::Equal) {
        let variables = relation.claim.variables();
        if variables.iter().any(|var| lengths.contains(var)) {
            sizes.extend(variables.iter().filter(|&&var| model.scope_of(var) != relation.scope));
        }
    }
    let ends = model.rules.values().filter_map(|rule| rule.kind.nodes()).flatten();
    sizes.extend(ends.flat_map(|end| end.variables()));
    sizes
}

fn is_free(model: &Model, solver: &Solver, var: Var) -> bool {
    model.role_of(var) == Role::Value
        && model.contents[model.scope_of(var)].children.is_empty()
        && model.totals.iter().all(|total| total.item != var)
        && solver.watching(var).all(|relation| only_bounds(model, relation, var))
}

/// Whether it gives the variable a bound that is known before its list begins.
fn only_bounds(model: &Model, relation: &Relation, var: Var) -> bool {
    let (scope, claim) = (model.scope_of(var), &relation.claim);
    let Some(side) = claim.side_of(var) else { return false };
    let is_outside = |&other: &Var| model.scope_of(other) != scope;
    matches!(claim.test, Test::Less | Test::AtMost)
        && relation.scope == scope
        && relation.when.is_empty()
        && claim.sides[1 - side].variables().iter().all(is_outside)
}
