//! Where the executable lies in memory, by its program headers.

use libc::{PF_R, PF_W, PT_GNU_RELRO, PT_LOAD, PT_NOTE, dl_phdr_info};
use std::ffi::{c_int, c_void};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::OnceLock;
use zerocopy::FromBytes;

/// The pages of the executable, without its shared libraries.
#[derive(Debug, Default)]
pub struct Image {
    /// In the order of their addresses, each with whether it stays writable after relocation.
    parts: Vec<(Range<usize>, bool)>,
    /// What tells its build from another: the linker's build ID, or without one all its code and constants.
    identity: Vec<&'static [u8]>,
}

impl Image {
    /// This process's.
    pub fn get() -> &'static Self {
        unsafe extern "C" fn read(info: *mut dl_phdr_info, _: usize, image: *mut c_void) -> c_int {
            // SAFETY: the loader describes an object, and `image` is the argument given below.
            unsafe { *image.cast::<Image>() = Image::of(&*info) };
            // The first object is the executable.
            1
        }
        static IMAGE: OnceLock<Image> = OnceLock::new();
        IMAGE.get_or_init(|| {
            let mut image = Self::default();
            // SAFETY: `read` takes its argument for an `Image`.
            unsafe { libc::dl_iterate_phdr(Some(read), (&raw mut image).cast()) };
            image
        })
    }

    /// # Safety
    /// `info` comes from the loader.
    unsafe fn of(info: &dl_phdr_info) -> Self {
        // SAFETY: the loader's headers stay mapped.
        let headers = unsafe { std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into()) };
        let page = rustix::param::page_size();
        let of_kind = |kind| {
            headers.iter().filter(move |header| header.p_type == kind).map(|header| {
                let start = (info.dlpi_addr + header.p_vaddr) as usize;
                (start / page * page..start + header.p_memsz as usize, header.p_flags & PF_W != 0)
            })
        };
        // The loader protects only the whole pages of this range.
        let protected = of_kind(PT_GNU_RELRO).next().map_or(0..0, |(range, _)| range);
        let mut parts = Vec::new();
        for (range, writable) in of_kind(PT_LOAD) {
            let end = range.end.next_multiple_of(page);
            let cuts = [protected.start, protected.end / page * page];
            let [low, high] = cuts.map(|cut| cut.clamp(range.start, end));
            parts.extend([(range.start..low, writable), (low..high, false), (high..end, writable)]);
        }
        parts.retain(|(range, _)| !range.is_empty());

        // SAFETY: the executable's segments stay mapped, and nobody writes those that are read-only.
        let bytes = |header: &libc::Elf64_Phdr| unsafe {
            let start = (info.dlpi_addr + header.p_vaddr) as *const u8;
            std::slice::from_raw_parts(start, header.p_filesz as usize)
        };
        let read_only = |kind| {
            headers.iter().filter(move |it| it.p_type == kind && it.p_flags & (PF_R | PF_W) == PF_R)
        };
        let id =
            read_only(PT_NOTE).find_map(|notes| build_id(bytes(notes), notes.p_align as usize));
        let identity = id.map_or_else(|| read_only(PT_LOAD).map(bytes).collect(), |id| vec![id]);
        Self { parts, identity }
    }

    /// From the first writable page to the last: the addresses of [`Segment::GLOBALS`](isomem_core::Segment).
    pub fn data(&self) -> Range<usize> {
        let writable = || self.parts.iter().filter(|part| part.1).map(|part| &part.0);
        let start = writable().next().map_or(0, |first| first.start);
        start..writable().next_back().map_or(start, |last| last.end)
    }

    /// Whether all of `addresses` is read-only, and so the same in every process that runs the executable.
    pub fn is_constant(&self, addresses: Range<usize>) -> bool {
        self.parts.iter().any(|(part, writable)| {
            !writable && part.start <= addresses.start && addresses.end <= part.end
        })
    }

    /// The mapped parts of the data: all, or only the writable ones.
    pub(crate) fn data_parts(&self, only_writable: bool) -> impl Iterator<Item = Range<usize>> {
        let data = self.data();
        self.parts
            .iter()
            .filter(move |(part, writable)| {
                data.contains(&part.start) && (*writable || !only_writable)
            })
            .map(|(part, _)| part.clone())
    }

    /// A hash that is equal for processes of one build, whose globals therefore lie at the same offsets.
    pub(crate) fn build(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.identity, self.data().len()).hash(&mut hasher);
        hasher.finish()
    }
}

/// The description of the `NT_GNU_BUILD_ID` among `notes`, whose parts are padded to `align` (`elf(5)`).
fn build_id(mut notes: &[u8], align: usize) -> Option<&[u8]> {
    const NT_GNU_BUILD_ID: u32 = 3;
    loop {
        let ([name_len, len, kind], rest) = <[u32; 3]>::read_from_prefix(notes).ok()?;
        let start = (size_of::<[u32; 3]>() + name_len as usize).next_multiple_of(align.max(4));
        let description = notes.get(start..start + len as usize)?;
        if kind == NT_GNU_BUILD_ID && rest.get(..name_len as usize)? == b"GNU\0" {
            return Some(description);
        }
        notes = notes.get((start + len as usize).next_multiple_of(align.max(4))..)?;
    }
}
