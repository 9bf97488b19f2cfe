//! NVIDIA's run-time compiler, from its wheel. It needs no GPU.

use std::ffi::{CString, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};

use anyhow::{Context, Result, ensure};
use libloading::Library;
use xshell::Shell;

use crate::pypi;

/// Exact, since the shipped PTX is compared byte for byte. The second has `cuda.h`, for the test driver.
const WHEELS: [&str; 2] = ["nvidia-cuda-nvrtc==13.0.88", "nvidia-cuda-runtime==13.0.96"];

fn wheels() -> PathBuf {
    crate::target_dir().join("wheels")
}

/// It has `include` and `lib`.
pub fn toolkit() -> PathBuf {
    wheels().join("nvidia/cu13")
}

pub fn is_installed(sh: &Shell) -> bool {
    pypi::is_installed(sh, &wheels(), &WHEELS)
}

pub fn install(sh: &Shell) -> Result<()> {
    pypi::install(sh, &wheels(), &WHEELS)
}

/// What the compiler makes of one source.
pub struct Compiled {
    pub ptx: String,
    /// Only assembling shows that inline PTX is valid.
    pub cubin: Vec<u8>,
}

pub struct Nvrtc {
    library: Library,
    /// NVRTC loads it by its bare name, which finds it once it is loaded.
    _builtins: Library,
}

type Program = *mut c_void;
type Texts = *const *const c_char;

impl Nvrtc {
    pub fn load() -> Result<Self> {
        // SAFETY: these are NVIDIA's libraries.
        let load = |name| unsafe { Library::new(toolkit().join("lib").join(name)) };
        let _builtins = load("libnvrtc-builtins.so.13.0")
            .context("NVRTC is missing; run `cargo xtask test --install --only codegen`")?;
        Ok(Self { library: load("libnvrtc.so.13")?, _builtins })
    }

    /// Compiles `source` for `architecture`, as in 90 for sm_90. A warning is an error.
    pub fn ptx(&self, source: &Path, include: &Path, architecture: u32) -> Result<String> {
        Ok(self.compile(source, include, &format!("compute_{architecture}"))?.ptx)
    }

    /// Like [`ptx`](Self::ptx), and then assembles that.
    pub fn assemble(&self, source: &Path, include: &Path, architecture: u32) -> Result<Compiled> {
        self.compile(source, include, &format!("sm_{architecture}"))
    }

    fn compile(&self, source: &Path, include: &Path, target: &str) -> Result<Compiled> {
        let folders = [include].into_iter().chain(source.parent());
        let options = folders
            .map(|folder| format!("--include-path={}", folder.display()))
            .chain([format!("--gpu-architecture={target}"), "--std=c++17".to_owned()])
            .map(CString::new)
            .collect::<Result<Vec<_>, _>>()?;
        let options: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();
        let text = CString::new(std::fs::read(source)?)?;
        let name = CString::new(source.file_name().unwrap_or_default().as_encoded_bytes())?;
        // SAFETY: the types are those of nvrtc.h, and each output gets the room that NVRTC asks for.
        unsafe {
            type Create = unsafe extern "C" fn(
                &mut Program,
                *const c_char,
                *const c_char,
                c_int,
                Texts,
                Texts,
            ) -> c_int;
            let create = self.library.get::<Create>("nvrtcCreateProgram")?;
            let compile: libloading::Symbol<unsafe extern "C" fn(Program, c_int, Texts) -> c_int> =
                self.library.get("nvrtcCompileProgram")?;
            let destroy: libloading::Symbol<unsafe extern "C" fn(&mut Program) -> c_int> =
                self.library.get("nvrtcDestroyProgram")?;

            let mut program = null_mut();
            let created = create(&mut program, text.as_ptr(), name.as_ptr(), 0, null(), null());
            ensure!(created == 0, "nvrtcCreateProgram failed with {created}");
            let status = compile(program, options.len() as c_int, options.as_ptr());
            let [log, ptx, cubin] =
                ["ProgramLog", "PTX", "CUBIN"].map(|what| self.output(program, what));
            destroy(&mut program);

            let as_text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).replace('\0', "");
            let log = as_text(log?);
            let source = source.display();
            ensure!(status == 0 && log.trim().is_empty(), "{source} for {target}:\n{log}");
            Ok(Compiled { ptx: as_text(ptx?), cubin: cubin? })
        }
    }

    unsafe fn output(&self, program: Program, what: &str) -> Result<Vec<u8>> {
        type Get<T> = unsafe extern "C" fn(Program, *mut T) -> c_int;
        // SAFETY: as in `compile`.
        unsafe {
            let mut len = 0;
            let measured =
                self.library.get::<Get<usize>>(format!("nvrtcGet{what}Size"))?(program, &mut len);
            let mut bytes = vec![0; len];
            let got = self.library.get::<Get<u8>>(format!("nvrtcGet{what}"))?(
                program,
                bytes.as_mut_ptr(),
            );
            ensure!(measured == 0 && got == 0, "NVRTC gives no {what}");
            Ok(bytes)
        }
    }
}
