//! What each problem promises beyond its `constraints.txt`, checked without its generator's help.
//! A function takes an input's arguments as a tuple, and says whether they keep the promise.

mod arrays;
mod calls;
mod counts;
mod expressions;
mod graphs;

pub use arrays::*;
pub use calls::*;
pub use counts::*;
pub use expressions::*;
pub use graphs::*;

type Numbers = Vec<i64>;

fn fits(number: i64) -> bool {
    i32::try_from(number).is_ok()
}
