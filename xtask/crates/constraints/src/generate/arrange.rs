//! What is decided for a whole run: a tree's edges before it, and the order of its rows after.

use super::maker::Maker;
use super::shape::{Topology, Values};
use super::solver::Stuck;
use crate::model::{GraphKind, Role, Rule, RuleKind, ScopeId, Test, Var};

/// Values for the first rows of a run, `width` to a row.
#[derive(Default)]
pub struct Presets {
    values: Vec<(Var, i128)>,
    width: usize,
}

impl Presets {
    pub fn of_row(&mut self, row: usize) -> &mut [(Var, i128)] {
        self.values.get_mut(row * self.width..(row + 1) * self.width).unwrap_or_default()
    }
}

impl Maker<'_> {
    fn is_random(&self) -> bool {
        self.aim.shape.is_none_or(|shape| shape.values == Values::Random)
    }

    fn topology(&mut self) -> Topology {
        const SMALL: [Topology; 6] = {
            use Topology::{Balanced, Path, Random, Star};
            [Random, Random, Random, Path, Star, Balanced]
        };
        self.aim.shape.map_or_else(|| *self.rng.pick(&SMALL), |shape| shape.topology)
    }

    pub(super) fn presets(&mut self, scope: ScopeId, count: usize) -> Result<Presets, Stuck> {
        let plan = self.plan;
        for rule in plan.contents[scope].rules.iter().map(|&rule| &plan.model.rules[rule]) {
            match rule.kind {
                RuleKind::PermutationOf(other) => {
                    let column = &self.columns[other];
                    let latest = column.len().checked_sub(count).ok_or(Stuck(rule.line))?;
                    let mut values: Vec<_> =
                        column[latest..].iter().map(|&it| (rule.keys[0], it)).collect();
                    self.rng.shuffle(&mut values);
                    return Ok(Presets { values, width: 1 });
                }
                RuleKind::Graph { kind: GraphKind::Tree | GraphKind::Connected, .. } => {
                    return self.spanning_tree(rule);
                }
                _ => {}
            }
        }
        Ok(Presets::default())
    }

    fn spanning_tree(&mut self, rule: &Rule) -> Result<Presets, Stuck> {
        let nodes = rule.node_range(&self.ranges).ok_or(Stuck(rule.line))?;
        let (topology, mut labels) = (self.topology(), Vec::from_iter(nodes.lo..=nodes.hi));
        if self.is_random() {
            self.rng.shuffle(&mut labels);
        }
        let mut values = Vec::new();
        for node in 1..labels.len() {
            let parent = match topology {
                Topology::Random => self.rng.int(0..=node - 1),
                Topology::Path => node - 1,
                Topology::Star => 0,
                Topology::Balanced => (node - 1) / 2,
            };
            let is_flipped = self.is_random() && self.rng.chance(0.5);
            let ends = if is_flipped { [node, parent] } else { [parent, node] };
            values.extend([(rule.keys[0], labels[ends[0]]), (rule.keys[1], labels[ends[1]])]);
        }
        Ok(Presets { values, width: 2 })
    }

    /// A DAG's edges all go one way in a hidden order of its nodes. If a line orders an edge's
    /// ends, that is order enough.
    pub(super) fn would_close_a_cycle(&self, rule: &Rule) -> bool {
        let RuleKind::Graph { kind: GraphKind::Dag, .. } = rule.kind else { return false };
        let is_ordered = self.plan.model.relations.iter().any(|relation| {
            relation.test != Test::Unequal
                && rule.keys.iter().all(|key| relation.variables.contains(key))
        });
        // The number of edges differs from input to input, and so then does the order.
        let edges =
            self.plan.model.scopes[rule.scope].map_or(0, |(_, length)| self.ranges[length].lo);
        let rank = |key: Var| {
            let node = self.columns[key].last().map_or(0, |&node| node as u64);
            node.wrapping_add(edges as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        !is_ordered && rank(rule.keys[0]) > rank(rule.keys[1])
    }

    /// Whether a row may go anywhere in its run.
    fn rows_are_loose(&self, scope: ScopeId) -> bool {
        let own = &self.plan.contents[scope];
        let is_tree = own.inner.iter().any(|&var| {
            let variable = &self.plan.model.variables[var];
            variable.role == Role::Depth && variable.scope == scope
        });
        !is_tree && own.indexes.iter().all(|&index| self.plan.solver.watchers[index].is_empty())
    }

    /// Whether [`Self::arrange`] will need to know where each row starts.
    pub(super) fn moves_rows(&self, scope: ScopeId) -> bool {
        let own = &self.plan.contents[scope];
        !own.rules_within.is_empty()
            || own.inner.iter().any(|&var| self.plan.model.variables[var].role == Role::Depth)
    }

    /// `marks` has, for each row and then the end, how long each inner column was.
    pub(super) fn arrange(&mut self, scope: ScopeId, count: usize, marks: &[usize]) {
        if count == 0 || !self.moves_rows(scope) {
            return;
        }
        let (plan, own) = (self.plan, &self.plan.contents[scope]);
        let rules = own.rules_within.iter().map(|&rule| &plan.model.rules[rule]);
        let mut sorts = rules.filter_map(|rule| match rule.kind {
            RuleKind::Sorted { descending } => Some((rule, descending)),
            _ => None,
        });
        let at = |var: Var| own.inner.iter().position(|&inner| inner == var).unwrap_or(0);
        let span = |row: usize, at: usize| {
            marks[row * own.inner.len() + at]..marks[(row + 1) * own.inner.len() + at]
        };

        // The first order moves whole rows. Any other sorts its own column.
        let is_one_column = plan.order[scope].len() == 1 && own.children.is_empty();
        let first = sorts.clone().next().filter(|(rule, _)| rule.scope == scope && !is_one_column);
        let is_dealt = sorts.clone().next().is_none()
            && self.is_random()
            && (self.aim.shape.is_some()
                || count > 1
                    && own
                        .rules
                        .iter()
                        .any(|&rule| plan.model.rules[rule].node_range(&self.ranges).is_some()));
        if self.rows_are_loose(scope) && (first.is_some() || is_dealt) {
            let mut rows: Vec<_> = (0..count).collect();
            if let Some((rule, descending)) = first {
                let keys: Vec<_> =
                    rule.keys.iter().map(|&key| (&self.columns[key], at(key))).collect();
                let key = |row: usize| keys.iter().map(move |&(column, at)| &column[span(row, at)]);
                rows.sort_by(
                    |&a, &b| if descending { key(b).cmp(key(a)) } else { key(a).cmp(key(b)) },
                );
                sorts.next();
            } else {
                self.rng.shuffle(&mut rows);
            }
            for (at, &var) in own.inner.iter().enumerate() {
                let column = &mut self.columns[var];
                let moved: Vec<_> =
                    rows.iter().flat_map(|&row| &column[span(row, at)]).copied().collect();
                column[marks[at]..].copy_from_slice(&moved);
            }
        }
        for (rule, descending) in sorts {
            let column = &mut self.columns[rule.keys[0]][marks[at(rule.keys[0])]..];
            column.sort_unstable_by(|a, b| if descending { b.cmp(a) } else { a.cmp(b) });
        }
        for &var in &own.inner {
            let variable = &plan.model.variables[var];
            if variable.role == Role::Depth && variable.scope == scope {
                self.shape_tree(var, count);
            }
        }
    }

    fn shape_tree(&mut self, depths: Var, count: usize) {
        let topology = self.topology();
        let leans_left =
            self.aim.shape.map_or_else(|| self.rng.chance(0.5), |it| it.values == Values::Highest);
        for node in 0..count {
            let depth = match topology {
                Topology::Random => self.rng.int(0..=count),
                Topology::Path if leans_left => count - node,
                Topology::Path => node,
                Topology::Star => (2 * node).min(2 * (count - 1 - node) + 1),
                Topology::Balanced => (usize::BITS - (node + 1).trailing_zeros()) as usize,
            };
            self.columns[depths].push(depth as i128);
        }
    }
}
