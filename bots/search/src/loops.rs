//! The searches' inner loops.

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub fn each(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// [`Iterator::for_each`], eight items to a pass. At the head of every pass the sandbox reads its meter, and for that
/// moves the loop's vectors to the stack. `visit` should be `#[inline(always)]`.
#[inline(always)]
pub fn unrolled<T>(mut items: impl Iterator<Item = T>, mut visit: impl FnMut(T)) {
    macro_rules! step {
        () => {
            let Some(item) = items.next() else { return };
            visit(item);
        };
    }
    loop {
        step!();
        step!();
        step!();
        step!();
        step!();
        step!();
        step!();
        step!();
    }
}
