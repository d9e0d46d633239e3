//! Tests of testcase ac.
