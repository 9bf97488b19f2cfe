//! The loops that combine vectors, compiled for each vector extension.

use super::{ElementType, Name, Reduce};
use crate::{Bytes, Element, Window, racy};
use core::convert::identity;
use core::marker::PhantomData;
use core::mem::transmute;

/// Elements per step: a few registers' worth, for any built-in type.
const LANES: usize = 64;
const FEW_LANES: usize = 8;

/// The vector instructions that a [`Reducer`] may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vectors(Level);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Level {
    #[default]
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// What every CPU of the target has: SSE2 on x86-64, NEON on AArch64.
    pub const BASELINE: Self = Self(Level::Baseline);

    /// Up to AVX2.
    ///
    /// # Safety
    /// The CPU has AVX2.
    #[cfg(target_arch = "x86_64")]
    pub const unsafe fn avx2() -> Self {
        Self(Level::Avx2)
    }

    /// Up to AVX-512.
    ///
    /// # Safety
    /// The CPU has AVX-512 F, BW, DQ and VL.
    #[cfg(target_arch = "x86_64")]
    pub const unsafe fn avx512() -> Self {
        Self(Level::Avx512)
    }
}

/// Whether a vector holds elements, or partial results, which are wider for half types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Element,
    Partial,
}

/// Some vectors to combine in order, and the places that each get the result.
pub(super) struct Fold<'a> {
    pub(super) sources: &'a [Bytes<'a>],
    pub(super) from: Form,
    pub(super) targets: &'a [Window<'a>],
    pub(super) to: Form,
    pub(super) count: usize,
}

/// An operator on one type of element, ready to run on this CPU.
///
/// The types are erased, so that the algorithms are compiled once.
#[derive(Clone, Copy)]
pub struct Reducer<'a> {
    kernel: &'a dyn AnyKernel,
    vectors: Vectors,
}

/// The typed half of the methods of [`Reducer`].
trait AnyKernel {
    fn describe(&self) -> (ElementType, Name);
    fn size(&self, form: Form) -> usize;
    fn fold(&self, fold: &Fold<'_>, vectors: Vectors);
    fn fill_identity(&self, target: Window<'_>);
}

impl<'a> Reducer<'a> {
    /// Applies `operator` to elements of type `T`, with the instructions that `vectors` allows.
    #[inline]
    pub fn new<T: Element, O: Reduce<T>>(operator: &'a O, vectors: Vectors) -> Self {
        // SAFETY: a kernel is a transparent wrapper of its operator.
        Self { kernel: unsafe { &*core::ptr::from_ref(operator).cast::<Kernel<T, O>>() }, vectors }
    }

    /// The element type and the operator's name.
    #[inline]
    pub(super) fn describe(&self) -> (ElementType, Name) {
        self.kernel.describe()
    }

    /// The bytes of one value.
    #[inline]
    pub(super) fn size(&self, form: Form) -> usize {
        self.kernel.size(form)
    }

    /// A target may be one of the sources.
    #[inline]
    pub(super) fn fold(&self, fold: &Fold<'_>) {
        self.kernel.fold(fold, self.vectors);
    }

    /// Fills `target` with the operator's identity, if it has one.
    #[inline]
    pub(super) fn fill_identity(&self, target: Window<'_>) {
        self.kernel.fill_identity(target);
    }

    /// Combines `sources`, which hold as many values as `target`.
    #[inline]
    pub(super) fn fold_into(
        &self,
        sources: &[Bytes<'_>],
        from: Form,
        target: Window<'_>,
        to: Form,
    ) {
        self.fold(&Fold {
            sources,
            from,
            targets: &[target],
            to,
            count: target.len() / self.size(to),
        });
    }

    /// Combines two vectors of partial results.
    #[inline]
    pub(super) fn merge(&self, left: Bytes<'_>, right: Bytes<'_>, target: Window<'_>) {
        self.fold_into(&[left, right], Form::Partial, target, Form::Partial);
    }
}

/// The loops of an operator for elements of type `T`.
#[repr(transparent)]
struct Kernel<T, O> {
    operator: O,
    element: PhantomData<fn(T) -> T>,
}

impl<T: Element, O: Reduce<T>> Kernel<T, O> {
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    unsafe fn run_avx2(&self, fold: &Fold<'_>) {
        // SAFETY: the caller's promise.
        unsafe { self.run(fold) }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
    unsafe fn run_avx512(&self, fold: &Fold<'_>) {
        // SAFETY: the caller's promise.
        unsafe { self.run(fold) }
    }

    /// # Safety
    /// There is a source, and every source and target holds `count` values of its form.
    #[inline(always)]
    unsafe fn run(&self, fold: &Fold<'_>) {
        // SAFETY: the caller's promise, with the types that the forms stand for.
        unsafe {
            if const { size_of::<O::Partial>() == size_of::<T>() } {
                return self.sweep(fold, O::lift, O::lower);
            }
            match (fold.from, fold.to) {
                (Form::Element, Form::Element) => self.sweep(fold, O::lift, O::lower),
                (Form::Element, Form::Partial) => self.sweep(fold, O::lift, identity),
                (Form::Partial, Form::Element) => self.sweep(fold, identity, O::lower),
                (Form::Partial, Form::Partial) => self.sweep(fold, identity, identity),
            }
        }
    }

    #[inline(always)]
    unsafe fn sweep<A: Element, B: Element>(
        &self,
        fold: &Fold<'_>,
        lift: impl Fn(A) -> O::Partial,
        lower: impl Fn(O::Partial) -> B,
    ) {
        let mut index = 0;
        // SAFETY: each step stays below `count`.
        unsafe {
            if const { size_of::<T>() <= 16 } {
                while fold.count - index >= LANES {
                    self.step::<A, B, LANES>(fold, index, &lift, &lower);
                    index += LANES;
                }
                // Without this, a vector just short of `LANES` takes longer than a whole one.
                while fold.count - index >= FEW_LANES {
                    self.step::<A, B, FEW_LANES>(fold, index, &lift, &lower);
                    index += FEW_LANES;
                }
            }
            for index in index..fold.count {
                self.step::<A, B, 1>(fold, index, &lift, &lower);
            }
        }
    }

    /// Reads `N` values of every source before it writes any target.
    #[inline(always)]
    unsafe fn step<A: Element, B: Element, const N: usize>(
        &self,
        fold: &Fold<'_>,
        index: usize,
        lift: &impl Fn(A) -> O::Partial,
        lower: &impl Fn(O::Partial) -> B,
    ) {
        // SAFETY: the caller promises `N` values at `index`. A built-in operator runs behind
        // `racy::opaque` and meets its terms; a closure sees only private copies.
        unsafe {
            let mut partials: [O::Partial; N] = zerocopy::FromZeros::new_zeroed();
            let first =
                Self::load::<[A; N]>(fold.sources[0].as_ptr().cast::<A>().add(index).cast());
            for lane in 0..N {
                partials[lane] = lift(first[lane]);
            }
            for source in &fold.sources[1..] {
                let values = Self::load::<[A; N]>(source.as_ptr().cast::<A>().add(index).cast());
                for lane in 0..N {
                    partials[lane] = self.operator.combine(partials[lane], lift(values[lane]));
                }
            }
            let mut results: [B; N] = zerocopy::FromZeros::new_zeroed();
            for lane in 0..N {
                results[lane] = lower(partials[lane]);
            }
            for target in fold.targets {
                let at = target.as_ptr().cast::<B>().add(index).cast::<[B; N]>();
                if O::BUILT_IN { at.write_unaligned(results) } else { racy::write(at, results) }
            }
        }
    }

    #[inline(always)]
    unsafe fn load<V: Element>(at: *const V) -> V {
        // SAFETY: see `step`.
        unsafe { if O::BUILT_IN { at.read_unaligned() } else { racy::read(at) } }
    }
}

impl<T: Element, O: Reduce<T>> AnyKernel for Kernel<T, O> {
    fn describe(&self) -> (ElementType, Name) {
        (ElementType::of::<T>(), O::NAME)
    }

    fn size(&self, form: Form) -> usize {
        if form == Form::Element { size_of::<T>() } else { size_of::<O::Partial>() }
    }

    fn fold(&self, fold: &Fold<'_>, vectors: Vectors) {
        let (read, written) = (fold.count * self.size(fold.from), fold.count * self.size(fold.to));
        assert!(!fold.sources.is_empty() && fold.sources.iter().all(|source| source.len() >= read));
        assert!(fold.targets.iter().all(|target| target.len() >= written));
        let run: unsafe fn(&Self, &Fold<'_>) = match vectors.0 {
            Level::Baseline => Self::run,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => Self::run_avx2,
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => Self::run_avx512,
        };
        // SAFETY: the lengths were just checked, the maker of `Vectors` vouched for the CPU, and
        // `opaque` returns the function that it was given.
        unsafe {
            transmute::<*const (), unsafe fn(&Self, &Fold<'_>)>(racy::opaque(run as *const ()))(
                self, fold,
            )
        }
    }

    fn fill_identity(&self, target: Window<'_>) {
        let Some(value) = O::identity() else { return };
        for element in super::transfer::pieces(target.len(), size_of::<T>()) {
            target.slice(element).write(Bytes::of(&[value]));
        }
    }
}
