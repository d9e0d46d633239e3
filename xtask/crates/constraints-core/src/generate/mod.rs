//! Makes inputs. Every choice goes through the recorded `Rng`, so the shrinker can replay them.
//!
//! [`build`] fills the columns of a `PartialInput` a row at a time, while its `LiveRanges` keep
//! each later choice possible. The other modules each have one job on that input. The ranges do not
//! show every conflict. After one, the smallest part that may help is made again:
//!
//! | what failed | what is done | where |
//! |---|---|---|
//! | the lines rule out a value | the nearest one that they allow is taken | `live_ranges` |
//! | a distinct list has the value | the next unused one is taken | `rules::distinct` |
//! | a rule refuses a row | the row is drawn again, and then rows are tried in order | `redraw` |
//! | anything else | the caller asks again, with an easier [`request::Request`] | `request` |

mod arrange;
pub mod build;
mod edges;
pub mod exhaust;
pub mod failure;
pub mod lattice;
mod live_ranges;
pub mod palette;
mod partial;
mod pick;
mod placing;
pub mod plan;
mod recall;
mod redraw;
pub mod request;
mod rules;
pub mod shape;
mod sizes;
pub mod solver;
mod totals;
mod values;
