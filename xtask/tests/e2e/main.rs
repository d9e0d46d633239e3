//! The real binary and the real rustc, on roots made for each test.

mod blame;
mod cases;
mod constraints;
mod copy;
mod drafts;
mod foreign_calls;
mod foreign_helpers;
mod import;
mod interactive;
mod languages;
mod listen;
mod log;
mod passes;
mod processes;
mod repositories;
mod review;
mod signatures;
mod snakes;
mod stress;
mod support;
mod verdicts;
