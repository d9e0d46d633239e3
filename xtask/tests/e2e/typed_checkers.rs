//! Tests of typed checkers.
