//! Saving samples and other cases.

use std::path::Path;

use anyhow::Result;
use xtask_model::text;
use xtask_statement::Sample;
use xtask_workspace::cases::{Case, CaseText};
use xtask_workspace::index::CaseIndex;

use super::{Change, Scaffold, Supplier};

/// What to call a new case.
pub enum CaseName<'a> {
    Given(&'a str),
    /// The first free `prefix-N`. A case that is there already is not saved again.
    Numbered {
        prefix: &'a str,
    },
}

impl Scaffold<'_> {
    pub fn add_case(&mut self, case: &CaseText, name: CaseName) -> Result<()> {
        let mut index = CaseIndex::of(self.problem)?;
        self.save(&mut index, (&case.input, case.expected.as_deref()), name, Supplier::Page)
    }

    pub(super) fn add_samples(&mut self, samples: &[Sample], origin: Supplier) -> Result<()> {
        let mut index = CaseIndex::of(self.problem)?;
        for sample in samples {
            let was_just_replaced = |twin: &Case| {
                self.changes.iter().any(
                    |change| matches!(change, Change::SetAside { case, .. } if *case == twin.name),
                )
            };
            if index.with_input(&sample.input).is_some_and(was_just_replaced) {
                continue;
            }
            self.save_sample(&mut index, sample, origin)?;
        }
        Ok(())
    }

    /// Adds those of a clone's fixed inputs that have an output, and that the problem lacks.
    pub(super) fn add_fixed_samples(&mut self) -> Result<()> {
        let mut index = CaseIndex::of(self.problem)?;
        for fixed in self.problem.fixed_inputs() {
            let Some(expected) = &fixed.expected else { continue };
            match read_sample(&fixed.input, expected) {
                Ok(sample) if index.with_input(&sample.input).is_none_or(Case::is_unchecked) => {
                    self.save_sample(&mut index, &sample, Supplier::Borrowed)?;
                }
                Ok(_) => {}
                Err(error) => self.changes.push(Change::Unreadable(error)),
            }
        }
        Ok(())
    }

    fn save_sample(
        &mut self,
        index: &mut CaseIndex,
        sample: &Sample,
        origin: Supplier,
    ) -> Result<()> {
        let name = CaseName::Numbered { prefix: "sample" };
        self.save(index, (&sample.input, Some(&sample.expected)), name, origin)
    }

    fn save(
        &mut self,
        index: &mut CaseIndex,
        (input, expected): (&str, Option<&str>),
        name: CaseName,
        origin: Supplier,
    ) -> Result<()> {
        let case = match name {
            CaseName::Given(name) => name.to_owned(),
            CaseName::Numbered { prefix } => {
                if let Some(change) = compare_with_twin(index, input, expected) {
                    self.changes.push(change);
                    return Ok(());
                }
                index.free_name(prefix)
            }
        };
        index.save(&case, input, expected)?;
        self.changes.push(Change::Added { case, origin });
        Ok(())
    }
}

fn read_sample(input: &Path, expected: &Path) -> Result<Sample> {
    Ok(Sample { input: text::read(input)?, expected: text::read(expected)? })
}

/// Why a case is not to be saved, if one with the same input is there.
fn compare_with_twin(index: &CaseIndex, input: &str, expected: Option<&str>) -> Option<Change> {
    let twin = index.with_input(input)?;
    let case = twin.name.clone();
    match expected {
        // The new case has an expected output and the old one has none, so the new one is saved.
        Some(_) if twin.is_unchecked() => None,
        Some(expected) if !index.expects(twin, expected) => Some(Change::Conflicts { case }),
        _ => Some(Change::AlreadyThere { case }),
    }
}
