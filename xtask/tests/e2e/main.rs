//! The real binary and the real rustc, on roots made for each test.

mod blame;
mod cases;
mod copy;
mod import;
mod listen;
mod log;
mod passes;
mod processes;
mod signatures;
mod snakes;
mod stress;
mod support;
mod verdicts;
