//! What a generated driver links against: values in and out, the generator's `Rng`, and the
//! loop that serves cases. It is a crate of its own so that a solution's macros and lint
//! attributes cannot reach it, and it is compiled once rather than at every edit.

mod call;
mod decode;
mod encode;
pub mod frame;
mod generator;
mod links;
mod os;
mod rng;
mod serve;
#[cfg(feature = "sources")]
pub mod sources;

pub use call::{Method, call_design, call_reply, timed};
pub use decode::{Decode, Decoder};
pub use encode::Encode;
pub use generator::{Generated, GeneratorRequest, serve_generator};
pub use links::{Branch, List, Tree};
pub use os::MAX_RSS_UNIT;
pub use rng::{Draw, Integer, Rng};
pub use serve::{Reply, SERVE_FLAG, serve, serve_main};

#[cfg(test)]
mod nodes;
