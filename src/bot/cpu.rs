//! Runs hot loops with the best instructions that this processor has.
//!
//! Plain x86-64 has no instruction for counting bits, which is most of what evaluation does. The
//! same source is compiled twice, so both versions give the same answers.

/// Runs `work`, which must be an `#[inline(always)]` closure to gain anything.
#[inline(always)]
pub(super) fn fastest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_modern() {
        // SAFETY: `is_modern` has just confirmed every feature that `modern` is compiled with.
        #[allow(
            unsafe_code,
            reason = "choosing instructions at run time needs it; docs/performance.md has the gain"
        )]
        return unsafe { modern(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
fn is_modern() -> bool {
    static MODERN: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        std::env::var_os("GRIDLARK_PORTABLE").is_none()
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });
    *MODERN
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn modern<T>(work: impl FnOnce() -> T) -> T {
    work()
}
