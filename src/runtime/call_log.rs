//! Notes each PE's last call in memory that its peers can read, for the report on a job that stalls.
//!
//! Every collective writes here, so a call costs one word. Its text goes into a small table the first time.

use super::{Call, SharedTransport, TeamKey, lock};
use isomem_core::{Bytes, Location, Window, racy};
use std::mem::offset_of;
use std::ops::Range;
use std::sync::Mutex;
use zerocopy::{FromBytes, Immutable, IntoBytes};

const TABLE_LEN: usize = 256;

/// A text that ends at its first zero. Of one that is too long, the middle is left out.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub(crate) struct Text<const N: usize>([u8; N]);

impl<const N: usize> Text<N> {
    pub(crate) fn new(text: &str) -> Self {
        let parts = match text.len() <= N {
            true => [text, "", ""],
            false => [
                &text[..text.floor_char_boundary(N / 2 - 3)],
                "...",
                &text[text.ceil_char_boundary(text.len() - N / 2)..],
            ],
        };
        let mut bytes = parts.into_iter().flat_map(str::bytes);
        Self(std::array::from_fn(|_| bytes.next().unwrap_or(0)))
    }

    pub(crate) fn get(&self) -> String {
        String::from_utf8_lossy(self.0.split(|&byte| byte == 0).next().unwrap_or_default()).into()
    }
}

/// A call's name and its site, with a newline between.
pub(crate) type CallText = Text<128>;

/// The log's memory.
#[repr(C)]
pub(crate) struct CallLogLayout {
    /// A [`LastCall`].
    last: u64,
    /// Which call each of the texts describes.
    keys: [u64; TABLE_LEN],
    texts: [CallText; TABLE_LEN],
}

/// The last call of a PE, in one word: the index of its text, the low bits of its team's key, and its number on the team.
#[derive(Clone, Copy)]
pub(crate) struct LastCall(pub(crate) u64);

impl LastCall {
    /// Where in the log its text is.
    pub(crate) fn text_range(self) -> Range<usize> {
        let start = offset_of!(CallLogLayout, texts) + self.index() * size_of::<CallText>();
        start..start + size_of::<CallText>()
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0 as u8)
    }

    pub(crate) fn is_on(self, team: TeamKey) -> bool {
        (self.0 >> 8) as u16 == team.0 as u16
    }

    /// 0 for a call that is no collective.
    pub(crate) fn number(self) -> u64 {
        self.0 >> 24
    }
}

pub(crate) struct CallLog {
    layout: *mut CallLogLayout,
    /// The sites of a C program's calls would be those of the library.
    shows_sites: bool,
    writing_text: Mutex<()>,
    _memory: SharedTransport,
}

// SAFETY: `layout` lies in a mapping of the whole process, which is accessed only through `racy`.
unsafe impl Send for CallLog {}
// SAFETY: as above.
unsafe impl Sync for CallLog {}

impl CallLog {
    /// Panics unless `at` has room for a [`CallLogLayout`], and is aligned for one.
    pub(crate) fn new(transport: &SharedTransport, at: Location, shows_sites: bool) -> Self {
        let segment = transport.local(at.segment).unwrap_or(Window::EMPTY);
        let memory = segment.part(at.offset, size_of::<CallLogLayout>() as u64);
        let layout: *mut CallLogLayout = memory.expect("the log lies in a segment").as_ptr().cast();
        assert!(layout.is_aligned());
        Self { layout, shows_sites, writing_text: Mutex::new(()), _memory: transport.clone() }
    }

    /// Notes that this PE makes `call` now.
    #[inline(always)]
    pub(crate) fn note(&self, call: Call, team: TeamKey, number: u64) {
        // Calls that one macro makes share a site.
        let key = call.site.address().wrapping_add(call.name.as_ptr().addr()) as u64;
        let last =
            LastCall(u64::from((key >> 3) as u8) | u64::from(team.0 as u16) << 8 | number << 24);
        // SAFETY: `new` checked the layout's memory, and `self` keeps that mapped.
        unsafe {
            let known = &raw mut (*self.layout).keys[last.index()];
            if racy::Word::load(known) != key {
                self.write_text(call, last);
                racy::Word::store(known, key);
            }
            racy::Word::store(&raw mut (*self.layout).last, last.0);
        }
    }

    #[cold]
    #[inline(never)]
    fn write_text(&self, call: Call, last: LastCall) {
        let text = CallText::new(&format!("{}\n{}", call.name, call.site.filter(self.shows_sites)));
        // SAFETY: as in `note`.
        let all = unsafe { Window::from_raw(self.layout.cast(), size_of::<CallLogLayout>()) };
        let _alone = lock(&self.writing_text);
        all.slice(last.text_range()).write(Bytes::of(text.as_bytes()));
    }
}

#[cfg(test)]
mod tests {
    use super::Text;

    #[test]
    fn a_long_text_keeps_both_ends() {
        assert_eq!(Text::<16>::new("sixteen letters!").get(), "sixteen letters!");
        assert_eq!(Text::<16>::new("größe/ü/ü/ü/ü/main.rs").get(), "grö.../main.rs");
    }
}
