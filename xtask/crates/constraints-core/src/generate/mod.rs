//! Makes inputs. Every choice goes through the recorded `Rng`, so the shrinker can replay them.
//!
//! [`build()`] fills the columns of a `PartialInput` a row at a time, while its `LiveRanges` keep
//! each later choice possible. The other modules each have one job on that input. The ranges do not
//! show every conflict. After one, the smallest part that may help is made again:
//!
//! | what failed | what is done | where |
//! |---|---|---|
//! | the lines rule out a value | the nearest one that they allow is taken | `live_ranges` |
//! | a distinct list has the value | the next unused one is taken | `rules::distinct` |
//! | a rule refuses a row | the row is drawn again, and then rows are tried in order | `redraw` |
//! | anything else | the caller asks again, with an easier [`Request`] | `request` |

mod arrange;
mod build;
mod edges;
mod exhaust;
mod lattice;
mod live_ranges;
mod palette;
mod partial;
mod pick;
mod placing;
mod plan;
mod recall;
mod redraw;
mod request;
mod rules;
mod shape;
mod sizes;
mod solver;
mod totals;
mod values;

pub use self::build::build;
pub use self::exhaust::all_inputs;
pub use self::lattice::MIN_LATTICE_VALUES;
pub use self::palette::Domain;
pub use self::plan::{EdgeList, End, Filling, Plan, ScopePlan, Sources, VarPlan, Vertex};
pub use self::request::{Failure, LARGEST_SIZE, MAX_BYTES, MAX_SMALL_SIZE, MIDDLE_SIZES, Request};
pub use self::shape::{Balance, Dag, Scalars, Shape, Values};
pub use self::solver::{Phase, Queue, Solver, Stuck};
