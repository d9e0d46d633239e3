//! Inputs from a testlib validator that is run backwards.
//!
//! Built against our own header, a validator writes a value wherever it would read one. One run of
//! it is a *pass*. Each spot in its source that reads is a *place*, and a *plan* gives each place a
//! rule for choosing its values. The work here is to find plans under which no check fails.
//!
//! Each module uses only those above it:
//!
//! | module | its job |
//! |---|---|
//! | `plan`, `pass` | what the program is given, and what it reports |
//! | `literals` | the numbers and words in the validator's source |
//! | `runner` | passes within a budget, and drawing again the reads that a check blamed |
//! | `layout`, `survey` | which places there are, and which of them are sizes |
//! | `moves`, `climb` | changing rules until an input of middle size is legal |
//! | `study` | the manners of the largest inputs, and a plan for each |
//! | `fit`, `largest`, `small` | from such a plan to inputs |
//! | `source` | those inputs as a source for the search |

mod climb;
mod fit;
mod largest;
mod layout;
mod literals;
mod moves;
mod pass;
mod plan;
mod runner;
mod small;
pub mod source;
mod study;
mod survey;
