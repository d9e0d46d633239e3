//! The samples that a draft is tried on.

use super::sections::MAX_SECTION;

/// Every line is tried on every example, so only this many are used.
const MAX_EXAMPLES: usize = 10;

pub struct Examples {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

impl Examples {
    pub fn of<'a>(
        inputs: impl Iterator<Item = &'a String>,
        outputs: impl Iterator<Item = &'a String>,
    ) -> Self {
        let is_short = |text: &&String| text.len() < MAX_SECTION;
        Self {
            inputs: inputs.filter(is_short).take(MAX_EXAMPLES).cloned().collect(),
            outputs: outputs.filter(is_short).take(MAX_EXAMPLES).cloned().collect(),
        }
    }
}
