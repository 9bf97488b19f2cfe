//! Keeps the slow path of an inlined op from costing the fast one anything.

/// Runs `slow` in a function of its own.
///
/// A plain call would take the addresses of its large arguments and of its result, which then live on the
/// stack on the fast path too. The inner function gets only the addresses of copies that are made on the slow
/// path: the closure, and the tuple that wraps the result.
#[inline(always)]
pub(crate) fn out_of_line<R>(slow: impl FnOnce() -> R) -> R {
    #[cold]
    #[inline(never)]
    fn call<R>(slow: impl FnOnce() -> R) -> (R,) {
        (slow(),)
    }
    call(slow).0
}
