//! What a generated driver links against: values in and out, the generator's `Rng`, and the
//! loop that serves cases. It is a crate of its own so that a solution's macros and lint
//! attributes cannot reach it, and it is compiled once rather than at every edit.
//!
//! A driver hands [`serve`] a function from a request to a [`Reply`]. That function reads the
//! arguments with a [`Decoder`], calls the solution inside [`timed`], and writes the result through
//! [`Encode`]. A generator draws from an [`Rng`], and a checker may take any [`Value`].
//!
//! ```
//! use xtask_runtime::{Decoder, call_reply, timed};
//!
//! let mut input = Decoder::new("[3,1,2]\n".into());
//! let nums: Vec<i32> = input.value();
//! let (sum, cpu) = timed(|| nums.iter().sum::<i32>());
//! assert_eq!(call_reply(cpu, &[&sum]).answer, b"6\n");
//! ```

mod call;
mod checker;
mod decode;
mod encode;
pub mod frame;
mod generator;
mod links;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod os;
mod rng;
mod serve;
#[cfg(feature = "sources")]
pub mod sources;
mod value;

pub use call::{Method, call_design, call_reply, timed};
pub use checker::CheckResult;
pub use decode::{Decode, Decoder};
pub use encode::Encode;
pub use generator::{Generated, GeneratorRequest, LargestRequest, serve_generator};
pub use links::{Branch, List, Tree};
#[cfg(unix)]
pub use os::MAX_RSS_UNIT;
pub use rng::{Draw, Integer, Rng};
pub use serve::{Reply, SERVE_FLAG, serve, serve_main};
pub use value::Value;

#[cfg(test)]
mod nodes;
