//! Work that the command line spreads over all cores. Other builds have one thread.

#[cfg(feature = "cli")]
use rayon::prelude::*;

/// What `work` gives for each item, in order.
pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "cli")]
    if items.len() > 1 {
        return items.into_par_iter().with_max_len(1).map(work).collect();
    }
    items.into_iter().map(work).collect()
}

/// Does `aside` while this thread does `own`.
pub fn beside<A: Send, B>(aside: impl FnOnce() -> A + Send, own: impl FnOnce() -> B) -> (A, B) {
    #[cfg(feature = "cli")]
    {
        let mut done = None;
        let own = rayon::in_place_scope(|scope| {
            scope.spawn(|_| done = Some(aside()));
            own()
        });
        (done.expect("the scope has waited for it"), own)
    }
    #[cfg(not(feature = "cli"))]
    {
        let own = own();
        (aside(), own)
    }
}
