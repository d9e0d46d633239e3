static PICKED: std::sync::atomic::AtomicI32 = std::sync::atomic::AtomicI32::new(0);

/// # Safety
///
/// Any call is safe. The site declares the function `unsafe`.
#[inline(never)]
pub unsafe fn guess(num: i32) -> i32 {
    PICKED.load(std::sync::atomic::Ordering::Relaxed).cmp(&num) as i32
}

pub struct Adapter;

impl Adapter {
    pub fn guess_number(n: i32, pick: i32) -> i32 {
        PICKED.store(pick, std::sync::atomic::Ordering::Relaxed);
        unsafe { Solution::guessNumber(n) }
    }
}
