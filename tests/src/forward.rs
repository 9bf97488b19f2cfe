//! The methods of a transport that a wrapper leaves as they are.

/// Defines the named methods of `Transport` as calls on `self.inner`. `membership` stands for all those of `Membership`.
#[macro_export]
macro_rules! forward_to_inner {
    ($($name:ident),*) => { $($crate::forward_to_inner!(@ $name);)* };
    (@ pe) => { $crate::forward_to_inner!(= pe() -> usize); };
    (@ size) => { $crate::forward_to_inner!(= size() -> usize); };
    (@ machine) => { $crate::forward_to_inner!(= machine(pe: usize) -> usize); };
    (@ progress) => { $crate::forward_to_inner!(= progress() -> bool); };
    (@ prepare_park) => { $crate::forward_to_inner!(= prepare_park() -> u32); };
    (@ park) => { $crate::forward_to_inner!(= park(ticket: u32, timeout: std::time::Duration) -> ()); };
    (@ wake) => { $crate::forward_to_inner!(= wake(pe: usize) -> ()); };
    (@ local) => { $crate::forward_to_inner!(= local(segment: Segment) -> Option<Window<'_>>); };
    (@ grow) => { $crate::forward_to_inner!(= grow(segment: Segment, len: u64) -> Result<()>); };
    (@ clear) => { $crate::forward_to_inner!(= clear(segment: Segment, range: std::ops::Range<u64>) -> Result<()>); };
    (@ membership) => {
        $crate::forward_to_inner!(= announce(state: isomem_core::PeState) -> ());
        $crate::forward_to_inner!(= state(pe: usize) -> isomem_core::PeState);
        $crate::forward_to_inner!(= alarm() -> Option<(usize, isomem_core::PeState)>);
        $crate::forward_to_inner!(= departures() -> isomem_core::Departures);
        $crate::forward_to_inner!(= clear_alarm() -> ());
        $crate::forward_to_inner!(= isolate(pe: usize, may_kill: bool) -> isomem_core::Isolation);
    };
    (= $name:ident($($argument:ident: $ty:ty),*) -> $output:ty) => {
        fn $name(&self, $($argument: $ty),*) -> $output {
            self.inner.$name($($argument),*)
        }
    };
}
