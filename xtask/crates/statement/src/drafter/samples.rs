//! The samples that a draft is tried on.

use super::sections::MAX_SECTION;

/// Every line is tried on every sample, so only this many are used.
const MAX_SAMPLES: usize = 10;

pub struct Samples {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

impl Samples {
    pub fn of(inputs: Vec<&String>, outputs: Vec<&String>) -> Self {
        let [inputs, outputs] = [inputs, outputs].map(|texts| {
            let short = texts.into_iter().filter(|text| text.len() < MAX_SECTION);
            short.take(MAX_SAMPLES).cloned().collect()
        });
        Self { inputs, outputs }
    }
}
