//! Tests of toolchains.
