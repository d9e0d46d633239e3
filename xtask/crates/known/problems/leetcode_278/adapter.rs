static FIRST_BAD: std::sync::atomic::AtomicI32 = std::sync::atomic::AtomicI32::new(0);

impl Solution {
    #[allow(non_snake_case)]
    #[inline(never)]
    pub fn isBadVersion(&self, version: i32) -> bool {
        version >= FIRST_BAD.load(std::sync::atomic::Ordering::Relaxed)
    }
}

pub struct Adapter;

impl Adapter {
    pub fn first_bad_version(n: i32, bad: i32) -> i32 {
        FIRST_BAD.store(bad, std::sync::atomic::Ordering::Relaxed);
        Solution {}.first_bad_version(n)
    }
}
