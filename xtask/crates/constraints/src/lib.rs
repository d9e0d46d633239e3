//! `constraints.txt`: what a legal input is. One file gives a validator and a generator.
//!
//! [`Constraints`] is a file that has been read, and checks inputs. A [`Generator`] makes them,
//! once every value has its bounds. [`syntax`] has the lines as values, for building a file. All
//! of them fail with an [`Error`], which has the line to blame and an [`ErrorKind`].
//!
//! ```
//! use xtask_constraints::{Constraints, Generator, LARGEST_SIZE};
//! use xtask_runtime::Rng;
//!
//! let file = "\
//! input:
//!   N
//!   A[N]
//! 1 <= N <= 1000
//! 1 <= A[i] <= 10^9
//! A is sorted
//! ";
//! let constraints = Constraints::parse(file, None)?;
//! assert!(constraints.check("3\n1 5 5\n").is_ok());
//! let error = constraints.check("3\n1 5 4\n").unwrap_err();
//! assert_eq!(error.to_string(), "line 6, `A is sorted`, does not hold at index 2");
//!
//! let generator = Generator::new(constraints)?;
//! let largest = generator.input(&mut Rng::from_seed(7), LARGEST_SIZE)?;
//! assert!(largest.text.starts_with("1000\n"));
//! # Ok::<(), xtask_constraints::Error>(())
//! ```
//!
//! Inside, a file goes one way: `syntax` reads its lines, `compile` turns them into a model, and
//! `plan` prepares the model for generating. The model, and all that runs once for each input,
//! are in the crate `xtask-constraints-core`.

mod compile;
mod constraints;
mod error;
mod generator;
mod messages;
mod model;
mod plan;
pub mod syntax;

pub use xtask_constraints_core::generate::{LARGEST_SIZE, MAX_SMALL_SIZE};
pub use xtask_constraints_core::generate::{Shape, Values};
pub use xtask_constraints_core::text::Misfit;

pub use self::constraints::{Constraints, named_methods, unmodelled};
pub use self::error::{Error, ErrorKind, Lack, MissingBound};
pub use self::generator::{Generated, Generator, Shortfall};

#[cfg(test)]
mod tests;
