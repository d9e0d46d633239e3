//! Where inputs come from. Each kind of source is behind [`source::InputSource`].

pub mod backwards;
pub mod drawn;
pub mod hints;
pub mod input;
pub mod listed;
mod near;
pub mod parents;
pub mod programs;
mod redigit;
pub mod slow;
pub mod source;
