//! The collectives on data, each defined once for blocking calls and for handles.

use super::Team;
use super::barrier::{BARRIER, fence_after_ticket};
use super::shortcut;
use crate::error::Result;
use crate::memory::TableStatus;
use crate::memory::buffer::{InOut, Source, Target};
use crate::runtime::{Call, Handle};
use isomem_core::collective::{Exchange, Keep, Reduce, Scan};

/// A team's collectives and messages as handles, from [`Team::nonblocking`].
///
/// Each starts at once and goes on while the caller does other things. Several may be in flight; they run in
/// the order of their calls, as do blocking ones. The buffers are taken by value, and the handle gives them back.
/// They fail as [the blocking calls](Team#errors-of-collectives) do, and the buffers are then dropped.
#[derive(Clone, Copy, Debug)]
pub struct Nonblocking<'a>(pub(super) &'a Team);

impl Team {
    /// The same collectives, as handles.
    ///
    /// ```
    /// # isomem::threads(3, |world| {
    /// let sum = world.nonblocking().allreduce(vec![1.0f32; 1000], isomem::Sum);
    /// // ... other work ...
    /// assert_eq!(sum.wait()?, [3.0; 1000]);
    /// # Ok(()) }).unwrap();
    /// ```
    pub fn nonblocking(&self) -> Nonblocking<'_> {
        Nonblocking(self)
    }

    /// Returns once every member has called it, and their earlier transfers and atomics have taken effect.
    ///
    /// A member whose detached op has failed instead gets that op's error.
    #[track_caller]
    pub fn barrier(&self) -> Result<()> {
        let call = Call::here("barrier");
        let shortcut = self.take_turn(call).try_shortcut(self, call, |core| {
            fence_after_ticket();
            let has_nothing_to_do = |all| !TableStatus::from_bits_retain(all).needs_reclaiming();
            (self.runtime.quiet_is_a_fence() || self.runtime.try_quiet())
                && core.agree(&BARRIER, self.inner.allocations.status().bits(), has_nothing_to_do)
        });
        let Err((turn, activity)) = shortcut else { return Ok(()) };
        self.block_in(turn, activity, call, async |context| context.barrier(&BARRIER).await)
    }
}

impl Nonblocking<'_> {
    /// See [`Team::barrier`].
    #[must_use = "a handle tells when the collective has ended"]
    #[track_caller]
    #[inline]
    pub fn barrier(self) -> Handle<()> {
        self.0.spawn("barrier", async |context| context.barrier(&BARRIER).await)
    }
}

/// After `unless` comes an attempt at core's shortcut, and what a blocking call then returns.
macro_rules! collectives {
    ($(
        $(#[$doc:meta])*
        fn $name:ident<$($generic:ident: [$($bound:tt)*]),*>($context:ident $(, $argument:ident: $ty:ty)*) -> $output:ty $body:block
        $(unless |$core:ident $(, $team:ident)?| $attempt:block => $result:tt)?
    )*) => {
        impl Team {$(
            $(#[$doc])*
            #[inline]
            #[track_caller]
            #[allow(unused_mut)]
            pub fn $name<$($generic: $($bound)*),*>(&self, $(mut $argument: $ty),*) -> Result<$output> {
                let call = Call::here(stringify!($name));
                #[allow(unused_variables)]
                let (turn, activity) = (self.take_turn(call), None::<crate::runtime::Activity>);
                $(
                    $(let $team = &*self.inner;)?
                    let Err((turn, activity)) = turn.try_shortcut(self, call, |$core| $attempt) else { return Ok($result) };
                )?
                self.block_in(turn, activity, call, async move |$context| $body)
            }
        )*}

        impl Nonblocking<'_> {$(
            #[doc = concat!("See [`Team::", stringify!($name), "`].")]
            #[must_use = "a handle holds the buffers"]
            #[track_caller]
            #[allow(unused_mut)]
            pub fn $name<$($generic: $($bound)* + Send + 'static),*>(self, $(mut $argument: $ty),*) -> Handle<$output> {
                self.0.spawn(stringify!($name), async move |$context| $body)
            }
        )*}
    };
}
pub(super) use collectives;

collectives! {
    /// Returns once every member has called it. Unlike a barrier, it completes no earlier ops.
    fn sync<>(context) -> () {
        context.core.sync().await
    }

    /// Copies the root's `buffer` into every other member's, which is as long.
    ///
    /// Like every collective, it gives its buffers back, for callers who passed them by value.
    fn broadcast<B: [Target]>(context, buffer: B, root: usize) -> B {
        context.broadcast(&mut buffer, root).await.map(|()| buffer)
    } unless |core| {
        core.broadcast::<B::Item>(buffer.write().memory, root)
    } => buffer

    /// Combines the members' elements with `operator`, and gives every member the result.
    ///
    /// `buffers` is one buffer, to work in place, or a pair `(source, target)`. Values are combined in the order
    /// of the PEs. Every member gets the same bits, and so does a rerun. Half types accumulate in `f32`.
    ///
    /// ```
    /// # use isomem::{Max, Sum};
    /// # isomem::threads(3, |world| {
    /// let [highest] = world.allreduce([world.pe()], Max)?;
    /// let mut sums = [0.0; 2];
    /// world.allreduce((&[1.0, 0.5], &mut sums), Sum)?;
    /// assert_eq!((highest, sums), (2, [3.0, 1.5]));
    /// # Ok(()) }).unwrap();
    /// ```
    fn allreduce<B: [InOut], O: [Reduce<B::Item>]>(context, buffers: B, operator: O) -> B {
        context.reduce(&mut buffers, operator, Keep::All).await.map(|()| buffers)
    } unless |core| {
        let (input, output) = buffers.split();
        core.allreduce(&operator, input.memory, output.memory)
    } => buffers

    /// Like [`allreduce`](Self::allreduce), but only `root` gets the result. The others' targets are not touched.
    fn reduce<B: [InOut], O: [Reduce<B::Item>]>(context, buffers: B, operator: O, root: usize) -> B {
        context.reduce(&mut buffers, operator, Keep::Root(root)).await.map(|()| buffers)
    }

    /// Like [`allreduce`](Self::allreduce), but the result is cut into one equal block per member. Member `i`
    /// gets block `i` at the start of its target.
    fn reduce_scatter<B: [InOut], O: [Reduce<B::Item>]>(context, buffers: B, operator: O) -> B {
        context.reduce(&mut buffers, operator, Keep::Blocks).await.map(|()| buffers)
    }

    /// Gives each member the combination of its own elements and those of the members before it.
    fn inclusive_scan<B: [InOut], O: [Reduce<B::Item>]>(context, buffers: B, operator: O) -> B {
        context.scan(&mut buffers, operator, Scan::Inclusive).await.map(|()| buffers)
    }

    /// Gives each member the combination of the elements of the members before it.
    ///
    /// PE 0 gets the operator's identity, such as 0 for a sum. With a closure its target is not touched.
    fn exclusive_scan<B: [InOut], O: [Reduce<B::Item>]>(context, buffers: B, operator: O) -> B {
        context.scan(&mut buffers, operator, Scan::Exclusive).await.map(|()| buffers)
    }

    /// Lays the members' sources, which are equally long, end to end in every member's target.
    fn all_gather<S: [Source], D: [Target<Item = S::Item>]>(context, source: S, target: D) -> (S, D) {
        context.exchange(Exchange::AllGather, &source, &mut target).await.map(|()| (source, target))
    }

    /// Like [`all_gather`](Self::all_gather) for sources of any lengths, which it also returns.
    ///
    /// A `Vec` as the target is resized to fit.
    fn all_gather_varying<S: [Source], D: [Target<Item = S::Item>]>(context, source: S, target: D) -> (S, D, Vec<usize>) {
        context.all_gather_varying(&source, &mut target).await.map(|counts| (source, target, counts))
    }

    /// Like [`all_gather`](Self::all_gather), but only the target of `root` is written.
    fn gather<S: [Source], D: [Target<Item = S::Item>]>(context, source: S, target: D, root: usize) -> (S, D) {
        context.exchange(Exchange::Gather { root }, &source, &mut target).await.map(|()| (source, target))
    }

    /// Fills member `i`'s target with block `i` of the source of `root`. The targets are equally long.
    fn scatter<S: [Source], D: [Target<Item = S::Item>]>(context, source: S, target: D, root: usize) -> (S, D) {
        context.exchange(Exchange::Scatter { root }, &source, &mut target).await.map(|()| (source, target))
    }

    /// Cuts each source into one equal block per member. Block `j` of member `i` becomes block `i` of member `j`.
    fn all_to_all<S: [Source], D: [Target<Item = S::Item>]>(context, source: S, target: D) -> (S, D) {
        context.exchange(Exchange::AllToAll, &source, &mut target).await.map(|()| (source, target))
    } unless |core, team| {
        shortcut::all_to_all::<S::Item>(core, team, source.read().memory, target.write())
    } => (source, target)

    /// Like [`all_to_all`](Self::all_to_all) with blocks of `block` elements, which lie a stride apart in
    /// each buffer. The elements between are not touched.
    fn all_to_all_strided<S: [Source], D: [Target<Item = S::Item>]>(
        context, source: S, source_stride: usize, target: D, target_stride: usize, block: usize
    ) -> (S, D) {
        context.all_to_all_strided((&source, source_stride), (&mut target, target_stride), block).await.map(|()| (source, target))
    }

    /// Sends member `j` the next `counts[j]` elements of the source, and lays what arrives end to end in the
    /// target. It also returns how many came from each member.
    ///
    /// A `Vec` as the target is resized to fit.
    fn all_to_all_varying<S: [Source], C: [AsRef<[usize]>], D: [Target<Item = S::Item>]>(
        context, source: S, counts: C, target: D
    ) -> (S, D, Vec<usize>) {
        context.all_to_all_varying(&source, counts.as_ref(), &mut target).await.map(|counts| (source, target, counts))
    }
}
