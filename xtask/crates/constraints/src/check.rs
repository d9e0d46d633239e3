//! Holds an input's columns to every line.

use crate::{Error, ErrorKind};

use super::model::{
    Columns, GraphKind, Model, Relation, Role, Rule, RuleKind, ScopeId, TOP, Test, Total, Var,
};
use super::range::{Operator, Range};
use super::seen::{Seen, row_key};
use super::write::spelled;

/// What belongs to a scope, gathered once so that a row costs no search.
#[derive(Default)]
pub struct Contents {
    /// The variables that have a column.
    pub given: Vec<Var>,
    pub indexes: Vec<Var>,
    /// All the variables in it, at any depth.
    pub inner: Vec<Var>,
    pub children: Vec<(ScopeId, Var)>,
    pub totals: Vec<Total>,
    /// The rules that are about its rows, and those that start afresh with its runs.
    pub rules: Vec<usize>,
    pub rules_within: Vec<usize>,
    relations: Vec<usize>,
    /// Those that may give an introduced name its value.
    definitions: Vec<usize>,
}

impl Contents {
    pub fn of(model: &Model) -> Vec<Self> {
        let mut all: Vec<_> = (0..model.scopes.len()).map(|_| Self::default()).collect();
        for (var, variable) in model.variables.iter().enumerate() {
            match variable.role {
                Role::Value | Role::Length => all[variable.scope].given.push(var),
                Role::Index => all[variable.scope].indexes.push(var),
                Role::Introduced | Role::Total | Role::Depth => {}
            }
            model.chain(variable.scope).for_each(|scope| all[scope].inner.push(var));
        }
        for (index, relation) in model.relations.iter().enumerate() {
            let is_introduced = |var: &Var| model.variables[*var].role == Role::Introduced;
            if relation.test == Test::Equal && relation.variables.iter().any(is_introduced) {
                all[relation.scope].definitions.push(index);
            }
            all[relation.scope].relations.push(index);
        }
        for (index, rule) in model.rules.iter().enumerate() {
            all[rule.scope].rules.push(index);
            all[rule.within].rules_within.push(index);
        }
        model.totals.iter().for_each(|&total| all[model.scope_of(total.item)].totals.push(total));
        (0..all.len()).for_each(|scope| all[scope].children = model.children(scope));
        all
    }
}

/// A line that an input breaks.
pub struct Breach {
    pub line: usize,
    detail: String,
}

impl Breach {
    pub fn into_error(self, model: &Model) -> Error {
        let message = format!("{}, does not hold{}", model.quote(self.line), self.detail);
        Error::new(self.line, ErrorKind::Broken, message)
    }
}

struct Checker<'a> {
    model: &'a Model,
    contents: &'a [Contents],
    columns: &'a Columns,
    cursors: Vec<usize>,
    ranges: Vec<Range>,
    /// For each rule, the rows so far, and the cursors at the start of the last.
    seen: Vec<Seen>,
    previous: Vec<Vec<usize>>,
}

pub fn check(model: &Model, contents: &[Contents], columns: &Columns) -> Result<(), Breach> {
    let (width, rules) = (columns.len(), model.rules.len());
    let mut checker = Checker {
        model,
        contents,
        columns,
        cursors: vec![0; width],
        ranges: vec![Range::ALL; width],
        seen: vec![Seen::default(); rules],
        previous: vec![Vec::new(); rules],
    };
    checker.row(TOP)
}

impl Checker<'_> {
    fn row(&mut self, scope: ScopeId) -> Result<(), Breach> {
        let (model, own) = (self.model, &self.contents[scope]);
        for &var in &own.given {
            let value = self.columns[var][self.cursors[var]];
            self.cursors[var] += 1;
            self.ranges[var] = Range::point(value);
            if let Some((choices, line)) = &model.variables[var].choices
                && choices.binary_search(&value).is_err()
            {
                return Err(self.breach(*line, &[var]));
            }
        }
        // Twice, since one introduced name may be defined by another on a later line.
        for &index in own.definitions.iter().chain(own.definitions.iter().rev()) {
            self.hold(&model.relations[index])?;
        }
        // Lists that were merged into one scope must be as long as each other before it is read.
        let is_ready = |index: &&usize| model.relations[**index].test == Test::Equal;
        if !own.children.is_empty() {
            own.relations
                .iter()
                .filter(is_ready)
                .try_for_each(|&index| self.hold(&model.relations[index]))?;
        }
        own.children
            .iter()
            .try_for_each(|&(child, length)| self.run(child, self.ranges[length].lo))?;
        own.relations.iter().try_for_each(|&index| self.hold(&model.relations[index]))
    }

    fn hold(&mut self, relation: &Relation) -> Result<(), Breach> {
        if !relation.applies(&self.ranges) {
            return Ok(());
        }
        if !relation.may_hold(&self.ranges) {
            return Err(self.breach(relation.line, &relation.variables));
        }
        for &var in &relation.variables {
            if !self.ranges[var].is_point() && self.model.variables[var].role == Role::Introduced {
                self.ranges[var] = relation.narrowed(var, &mut self.ranges);
            }
        }
        Ok(())
    }

    fn breach(&self, line: usize, variables: &[Var]) -> Breach {
        let known = variables.iter().filter(|&&var| self.ranges[var].is_point()).map(|&var| {
            let variable = &self.model.variables[var];
            format!("{} is {}", variable.name, spelled(&variable.kind, self.ranges[var].lo))
        });
        let known: Vec<_> = known.collect();
        Breach {
            line,
            detail: if known.is_empty() {
                String::new()
            } else {
                format!(": {}", known.join(", "))
            },
        }
    }

    fn run(&mut self, scope: ScopeId, rows: i128) -> Result<(), Breach> {
        let (model, own) = (self.model, &self.contents[scope]);
        for &rule in &own.rules_within {
            self.seen[rule] = Seen::default();
            self.previous[rule].clear();
        }
        own.totals.iter().for_each(|it| self.ranges[it.total] = Range::point(0));
        let mut start = Vec::new();
        for row in 0..rows {
            own.inner.iter().for_each(|&var| self.ranges[var] = Range::ALL);
            own.indexes.iter().for_each(|&var| self.ranges[var] = Range::point(row));
            if !own.rules.is_empty() {
                start.clone_from(&self.cursors);
            }
            self.row(scope)?;
            for &Total { item, total, .. } in &own.totals {
                self.ranges[total] = self.ranges[total].apply(Operator::Add, self.ranges[item]);
            }
            if let Some(&rule) = own.rules.iter().find(|&&rule| !self.admits_row(rule, &start)) {
                return Err(Breach {
                    line: model.rules[rule].line,
                    detail: format!(" at index {row}"),
                });
            }
        }
        let broken = own
            .rules
            .iter()
            .map(|&rule| &model.rules[rule])
            .find(|it| !self.admits_run(it, rows as usize));
        broken.map_or(Ok(()), |rule| Err(Breach { line: rule.line, detail: String::new() }))
    }

    fn admits_row(&mut self, index: usize, start: &[usize]) -> bool {
        let (rule, columns, end) = (&self.model.rules[index], self.columns, &self.cursors);
        let between = |from: &[usize], to: &[usize], var: Var| &columns[var][from[var]..to[var]];
        match rule.kind {
            RuleKind::Distinct | RuleKind::Graph { .. } => {
                self.seen[index].insert(row_key(rule, |var| between(start, end, var)))
            }
            RuleKind::Sorted { descending } => {
                let previous = &mut self.previous[index];
                let compare =
                    |&var: &Var| between(previous, start, var).cmp(between(start, end, var));
                let order = rule
                    .keys
                    .iter()
                    .filter(|_| !previous.is_empty())
                    .map(compare)
                    .find(|it| it.is_ne());
                start.clone_into(previous);
                order.is_none_or(|order| order.is_gt() == descending)
            }
            RuleKind::PermutationOf(_) => true,
        }
    }

    fn admits_run(&self, rule: &Rule, rows: usize) -> bool {
        let latest = |var: Var| &self.columns[var][self.cursors[var] - rows..self.cursors[var]];
        match &rule.kind {
            RuleKind::PermutationOf(other) => {
                let [mut own, mut other] = [rule.keys[0], *other].map(|var| latest(var).to_vec());
                own.sort_unstable();
                other.sort_unstable();
                own == other
            }
            RuleKind::Graph { kind, .. } => {
                let (nodes, edges) =
                    super::graph::numbered(latest(rule.keys[0]), latest(rule.keys[1]));
                match kind {
                    GraphKind::Simple => true,
                    GraphKind::Dag => super::graph::is_acyclic(nodes, &edges),
                    GraphKind::Tree | GraphKind::Connected => {
                        let joined = super::graph::joins(nodes, &edges) as i128;
                        rule.node_range(&self.ranges).is_none_or(|all| joined == all.hi - all.lo)
                    }
                }
            }
            RuleKind::Distinct | RuleKind::Sorted { .. } => true,
        }
    }
}

impl Rule {
    /// What a graph's first and last node depend on.
    pub fn node_variables(&self) -> Vec<Var> {
        let RuleKind::Graph { nodes, .. } = &self.kind else { return Vec::new() };
        nodes.iter().flat_map(|end| end.variables()).collect()
    }

    /// A graph's first and last node, once they are known.
    pub fn node_range(&self, ranges: &[Range]) -> Option<Range> {
        let RuleKind::Graph { nodes, .. } = &self.kind else { return None };
        let [first, last] = [0, 1].map(|end| nodes[end].range(ranges));
        (first.is_point() && last.is_point()).then(|| Range::new(first.lo, last.lo))
    }
}
