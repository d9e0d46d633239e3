//! Tests of one process.
