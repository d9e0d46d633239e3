//! Inputs from a testlib validator that is run backwards.
//!
//! A validator that is built against our own header writes a value wherever it would read one. So
//! it prints an input. That input is legal only if none of the validator's checks has failed, and
//! the work here is to choose values for which none does.
//!
//! | word | meaning |
//! |---|---|
//! | pass | one execution of the validator, which writes one input and reports on it |
//! | place | one call in the validator's source that reads, such as `inf.readInt(1, n, "u")` |
//! | check | one line of that source that tests values, such as `ensuref(u != v, ...)` |
//! | blame | A check that fails blames the latest reads, since it most likely tested those. |
//! | rule, plan | how one place chooses its values; a rule for each place |
//! | redraw | to repeat a pass with new values for the blamed reads only |
//! | run | the values of one place that belong to one count, such as the edges of one test |
//! | symbol | a letter, a word, or a number from a short range |
//! | theme | the kind of a largest input, such as "highest values" |
//!
//! Each module uses only those above it:
//!
//! | module | its job |
//! |---|---|
//! | `plan`, `pass` | what the validator is given, and what it reports |
//! | `literals` | the numbers and words in the validator's source |
//! | `runner` | making passes within a budget, and redrawing |
//! | `layout`, `survey` | which places there are, and which of them are sizes |
//! | `changes`, `repair` | changing rules until an input of medium size is legal |
//! | `study` | the themes, and a legal plan of medium size for each |
//! | `fit`, `largest`, `small` | from such a plan to larger and smaller inputs |
//! | `source` | those inputs as a source for the search |

mod changes;
mod fit;
mod largest;
mod layout;
mod literals;
mod pass;
mod plan;
mod repair;
mod runner;
mod small;
pub mod source;
mod study;
mod survey;
