//! Tests of certainty.
