//! Tests of known.
