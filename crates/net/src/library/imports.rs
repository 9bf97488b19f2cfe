//! Changes entries in the table through which a loaded library calls other libraries' functions (`elf(5)`).

use super::wrappers;
use libc::{Elf64_Phdr, Elf64_Sym, dl_phdr_info};
use rustix::mm::{MprotectFlags, mprotect};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::zeroed;
use std::ptr::{with_exposed_provenance, with_exposed_provenance_mut};
use std::slice;
use std::sync::atomic::{AtomicUsize, Ordering};

// The tags of the dynamic section.
const DT_NULL: usize = 0;
const DT_PLTRELSZ: usize = 2;
const DT_STRTAB: usize = 5;
const DT_SYMTAB: usize = 6;
const DT_RELA: usize = 7;
const DT_RELASZ: usize = 8;
const DT_JMPREL: usize = 23;

/// `Elf64_Rela`.
#[repr(C)]
struct Relocation {
    offset: usize,
    kind: u32,
    symbol: u32,
    addend: isize,
}

/// Which imports to change: those of the files whose names contain one of `names`, to the address that `replacement` gives for a name.
pub(super) struct Redirection<'a> {
    pub names: &'a [&'a str],
    pub replacement: &'a dyn Fn(&CStr) -> Option<usize>,
}

/// Redirects the imports of the loaded libraries whose file names contain one of `names`.
pub fn redirect(names: &[&str]) -> Result<(), &'static str> {
    // SAFETY: each wrapper has the signature of its C function.
    unsafe { apply(Redirection { names, replacement: &wrappers::for_symbol }) }
}

/// Makes the loaded libraries whose file names contain `part` call the function at `address` in place of the import `name`. An empty
/// `part` stands for all of them, and for the program.
///
/// # Safety
/// That function has the same signature, and is as safe to call.
pub unsafe fn intercept(part: &str, name: &CStr, address: usize) -> Result<(), &'static str> {
    let replacement = &|import: &CStr| (import == name).then_some(address);
    // SAFETY: the caller's promise.
    unsafe { apply(Redirection { names: &[part], replacement }) }
}

/// # Safety
/// Each replacement can stand in for its import.
pub(super) unsafe fn apply(mut redirection: Redirection<'_>) -> Result<(), &'static str> {
    extern "C" fn visit(object: *mut dl_phdr_info, _: usize, redirection: *mut c_void) -> c_int {
        // SAFETY: the loader describes an object that stays loaded meanwhile, and passes on the argument below.
        unsafe {
            let Redirection { names, replacement } = *redirection.cast();
            let path = CStr::from_ptr((*object).dlpi_name).to_string_lossy();
            let file = path.rsplit('/').next().unwrap_or_default();
            let is_wanted = names.iter().any(|part| file.contains(part));
            (is_wanted && redirect_in(&*object, replacement).is_err()).into()
        }
    }
    stay_loaded();
    // SAFETY: `visit` takes its argument for a `Redirection`.
    match unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut redirection).cast()) } {
        0 => Ok(()),
        _ => Err("the kernel does not let the library's table of imports be changed"),
    }
}

/// The library is never unloaded, so neither may the code be that it now calls.
fn stay_loaded() {
    // SAFETY: `dladdr` fills in the structure, and `RTLD_NOLOAD` runs no initialiser.
    unsafe {
        let mut own: libc::Dl_info = zeroed();
        if libc::dladdr(stay_loaded as *const c_void, &mut own) != 0 {
            libc::dlopen(own.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE);
        }
    }
}

/// # Safety
/// `object` is loaded, and each replacement can stand in for its import.
unsafe fn redirect_in(
    object: &dl_phdr_info,
    replacement: &dyn Fn(&CStr) -> Option<usize>,
) -> rustix::io::Result<()> {
    let base = object.dlpi_addr as usize;
    // SAFETY: the loader gives this many headers.
    let headers = unsafe { slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) };
    let range_of = |kind| {
        let Elf64_Phdr { p_vaddr, p_memsz, .. } = headers.iter().find(|it| it.p_type == kind)?;
        Some(base + *p_vaddr as usize..base + (p_vaddr + p_memsz) as usize)
    };
    let Some(dynamic) = range_of(libc::PT_DYNAMIC) else { return Ok(()) };
    // SAFETY: the dynamic section is pairs of a tag and a value.
    let entries: &[[usize; 2]] = unsafe {
        slice::from_raw_parts(with_exposed_provenance(dynamic.start), dynamic.len() / 16)
    };
    let value = |tag| {
        let mut entries = entries.iter().take_while(|entry| entry[0] != DT_NULL);
        entries.find(|entry| entry[0] == tag).map_or(0, |entry| entry[1])
    };
    // glibc adds the base to these where the section is writable.
    let address = |tag| if value(tag) < base { base + value(tag) } else { value(tag) };
    let symbols: *const Elf64_Sym = with_exposed_provenance(address(DT_SYMTAB));
    let names: *const c_char = with_exposed_provenance(address(DT_STRTAB));

    // The loader has made the whole pages of this range read-only.
    let page_of = |address: usize| address - address % rustix::param::page_size();
    let sealed = range_of(libc::PT_GNU_RELRO).map_or(0..0, |it| page_of(it.start)..page_of(it.end));
    for (table, size) in [(DT_JMPREL, DT_PLTRELSZ), (DT_RELA, DT_RELASZ)] {
        let count = value(size) / size_of::<Relocation>();
        // SAFETY: the section describes the object's tables, whose indices the loader has followed too. A relocation
        // with no addend against an undefined function is an aligned word that holds the function's address.
        unsafe {
            let relocations: &[Relocation] =
                slice::from_raw_parts(with_exposed_provenance(address(table)), count);
            for relocation in relocations.iter().filter(|it| it.symbol != 0 && it.addend == 0) {
                let symbol = &*symbols.add(relocation.symbol as usize);
                let name = CStr::from_ptr(names.add(symbol.st_name as usize));
                if let (0, Some(function)) = (symbol.st_shndx, replacement(name)) {
                    let word = base + relocation.offset;
                    store(word, function, sealed.contains(&word).then(|| page_of(word)))?;
                }
            }
        }
    }
    Ok(())
}

/// # Safety
/// `word` is an entry of a table of imports, in a page that is writable or else is `sealed_page`.
unsafe fn store(
    word: usize,
    function: usize,
    sealed_page: Option<usize>,
) -> rustix::io::Result<()> {
    // SAFETY: the caller's promise. The page stays readable, and the word changes at once, for other threads' calls.
    unsafe {
        let protect = |access| {
            sealed_page
                .map_or(Ok(()), |page| mprotect(with_exposed_provenance_mut(page), 1, access))
        };
        protect(MprotectFlags::READ | MprotectFlags::WRITE)?;
        AtomicUsize::from_ptr(with_exposed_provenance_mut(word)).store(function, Ordering::Release);
        protect(MprotectFlags::READ)
    }
}
