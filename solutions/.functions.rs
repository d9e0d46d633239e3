// Generated: xtask keeps a module here for each solution that has no `main`.

#[path = "leetcode_909.rs"]
mod leetcode_909;
