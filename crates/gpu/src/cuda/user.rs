//! The caller's own work, on a channel's stream.

use super::Cuda;
use super::driver::invalid;
use crate::guest::ParentOnly;
use crate::{Channel, Result, View};
use cudarc::driver::{CudaSlice, CudaStream, CudaView, CudaViewMut};
use isomem_core::Element;
use std::marker::PhantomData;
use std::sync::Arc;

impl Channel<Cuda> {
    /// The stream on which to launch the kernels that take this channel, and to capture its calls in a graph.
    ///
    /// A graph may be replayed on this stream for as long as the channel lives. The channel keeps the regions that
    /// its captured calls use.
    ///
    /// This call wakes the proxy for the kernel that may follow, so make it for each launch or replay.
    pub fn stream(&self) -> &Arc<CudaStream> {
        self.expect_kernel();
        &self.runner.stream
    }

    /// Gives later built-in kernels at most that many `blocks`, to leave the rest of the GPU to other work.
    ///
    /// Every member sets the same. Otherwise their next collective fails with a mismatch.
    pub fn set_max_blocks(&mut self, blocks: u32) -> Result<()> {
        self.runner.check_not_forked()?;
        if blocks == 0 {
            return invalid("a kernel needs at least one block, not 0");
        }
        self.runner.max_blocks = blocks;
        Ok(())
    }

    /// This PE's part of `view`, for cudarc's calls. The region is kept until the next [`finish`](Self::finish).
    pub fn view<'a, T: Element>(
        &mut self,
        view: impl Into<View<'a, T, Cuda>>,
    ) -> Result<LocalView<'a, T>> {
        let view = view.into();
        self.retain(view)?;
        self.note_new_work();
        // SAFETY: the elements are there, any bits are one, and `LocalView` never frees them.
        let elements = unsafe { self.stream().upgrade_device_ptr(view.address(), view.len()) };
        Ok(LocalView { elements: ParentOnly::new(Borrowed(Some(elements))), region: PhantomData })
    }
}

/// Elements of a region on this PE, from [`Channel::view`].
#[derive(Debug)]
pub struct LocalView<'a, T> {
    elements: ParentOnly<Borrowed<T>>,
    region: PhantomData<&'a T>,
}

impl<T> LocalView<'_, T> {
    /// For reading.
    pub fn as_view(&self) -> CudaView<'_, T> {
        self.elements.0.as_ref().expect("only the drop takes them").as_view()
    }

    /// For writing.
    pub fn as_view_mut(&mut self) -> CudaViewMut<'_, T> {
        self.elements.0.as_mut().expect("only the drop takes them").as_view_mut()
    }
}

/// A slice of a region's memory. It is leaked in the end, since dropping it would free that memory.
#[derive(Debug)]
struct Borrowed<T>(Option<CudaSlice<T>>);

impl<T> Drop for Borrowed<T> {
    fn drop(&mut self) {
        self.0.take().map(CudaSlice::leak);
    }
}
