//! Getting a solution to the judge, and text from it.

pub mod check;
pub mod clipboard;
mod outside;
