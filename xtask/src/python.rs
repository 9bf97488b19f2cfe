//! The step that tests the Python package, and the Python with its wheel that `cluster` and `bench` use too.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, TempDir, cmd};

use crate::{conda, cuda, debian, network};

const PACKAGE: &str = "crates/python";
const TESTS: &str = "crates/python/tests";
const CUDA_TESTS: &str = "crates/python/tests/test_cuda.py";
pub const DDP_EXAMPLE: &str = "crates/python/examples/ddp.py";
pub const GENERATE_EXAMPLE: &str = "crates/python/examples/generate.py";

const ENVIRONMENT: &str = "pytorch";
const FROM_CONDA: &[&str] = &["python=3.13", "pytorch-cpu=2.14.1", "numpy", "pip"];
/// The versions are exact, since a new linter would fail code that has not changed.
const FROM_PYPI: &[&str] =
    &["maturin==1.17.3", "mypy==2.5.0", "pytest==9.2.0", "ruff==0.17.8", "transformers==5.27.1"];

/// The default model of [`GENERATE_EXAMPLE`].
const MODEL: &str = "distilbert/distilgpt2";
const MODEL_FILES: &str = "config.json generation_config.json model.safetensors tokenizer.json \
                           tokenizer_config.json vocab.json merges.txt";

/// The folder of the programs of the environment that has PyTorch and the tools, but not our wheel.
pub fn tools() -> PathBuf {
    conda::prefix(ENVIRONMENT).join("bin")
}

fn wheel_dir() -> PathBuf {
    crate::target_dir().join("python-wheel")
}

fn model_cache() -> PathBuf {
    crate::target_dir().join("huggingface/hub")
}

/// Installs what [`build_wheel`] and [`Python`] need.
pub fn install_pytorch(sh: &Shell) -> Result<()> {
    conda::install(sh, ENVIRONMENT, FROM_CONDA)?;
    let python = tools().join("python");
    Ok(cmd!(sh, "{python} -m pip install --quiet --root-user-action ignore {FROM_PYPI...}")
        .run()?)
}

/// Installs what [`test()`] needs. The examples run with no network, so their model comes now.
pub fn install(sh: &Shell) -> Result<()> {
    network::install(sh)?;
    // `torch.compile` runs a C++ compiler, and the package's tests run under both MPI launchers.
    debian::install(sh, &["g++", "mpich", "openmpi-bin", "libpmix2"])?;
    cuda::nvrtc::install(sh)?;
    install_pytorch(sh)?;
    let (hf, cache) = (tools().join("hf"), model_cache());
    let files = MODEL_FILES.split_whitespace();
    Ok(cmd!(sh, "{hf} download --quiet --cache-dir {cache} {MODEL} {files...}").run()?)
}

/// Builds the wheel as `pip install` does, but with the maturin that is already installed.
pub fn build_wheel(sh: &Shell) -> Result<()> {
    ensure!(
        tools().join("maturin").exists(),
        "PyTorch or maturin is missing; pass --install, with micromamba on the PATH"
    );
    let (python, wheels) = (tools().join("python"), wheel_dir());
    sh.remove_path(&wheels)?;
    // The tools come last, so that conda's linker does not replace the system's.
    let path = env::join_paths(search_path().into_iter().chain([tools()]))?;
    cmd!(sh, "{python} -m pip wheel --quiet --no-deps --no-build-isolation --wheel-dir {wheels}")
        .arg(crate::root().join(PACKAGE))
        .env("PATH", path)
        .env("CARGO_TARGET_DIR", crate::target_dir())
        .run()?;
    Ok(())
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

/// A temporary virtual environment outside the checkout, with PyTorch and our wheel.
pub struct Python {
    folder: TempDir,
    /// The `PATH` of an activated environment, on which the wheel's launcher comes first.
    path: OsString,
}

impl Python {
    /// Installs the wheel that [`build_wheel`] built last. It needs no network.
    pub fn with_wheel(sh: &Shell) -> Result<Self> {
        let wheels = sh.read_dir(wheel_dir()).context("the wheel is not built")?;
        let folder = sh.create_temp_dir()?;
        let (base, prefix) = (tools().join("python"), folder.path());
        cmd!(sh, "{base} -m venv --without-pip --system-site-packages {prefix}").quiet().run()?;
        let path = env::join_paths([prefix.join("bin")].into_iter().chain(search_path()))?;
        let python = Self { folder, path };
        let install = "-m pip install --quiet --no-index --no-deps --ignore-installed".split(' ');
        sh.cmd(python.program()).args(install).args(wheels).quiet().run()?;
        Ok(python)
    }

    pub fn program(&self) -> PathBuf {
        self.folder.path().join("bin/python")
    }

    /// Makes `wrapper`, a command such as `env` that runs its arguments, run this Python.
    fn under<'a>(&self, wrapper: Cmd<'a>) -> Cmd<'a> {
        wrapper
            .arg(self.program())
            .env("PATH", &self.path)
            .env("PYTHONDONTWRITEBYTECODE", "1")
            .env("HF_HUB_CACHE", model_cache())
            .env("HF_HUB_OFFLINE", "1")
    }

    /// Makes `wrapper` run torchrun. The script of that name would start the Python that lacks our wheel.
    pub fn torchrun(&self, wrapper: Cmd<'_>) -> Command {
        self.under(wrapper).args(["-m", "torch.distributed.run"]).into()
    }

    /// Makes `wrapper` run a script, which the caller adds, on two ranks that meet on loopback.
    pub fn two_ranks(&self, wrapper: Cmd<'_>) -> Command {
        let mut torchrun = self.torchrun(wrapper);
        torchrun.args(["--master-addr", "127.0.0.1", "--nproc-per-node", "2"]);
        torchrun
    }
}

/// Runs the linters, the package's tests and the examples.
pub fn test(sh: &Shell) -> Result<()> {
    build_wheel(sh)?;
    let python = Python::with_wheel(sh)?;
    let within = |seconds| network::isolated(sh).args(["timeout", "--kill-after=20", seconds]);
    let pytest =
        || python.under(within("900")).args("-m pytest -ra -p no:cacheprovider".split(' '));

    // These tests spend much of their time waiting for timeouts, so the lints and the driver's build run meanwhile.
    let mut tests = Command::from(pytest().args([TESTS, "--ignore", CUDA_TESTS])).spawn()?;
    let (linted, built) = (lint(sh), build_test_driver(sh));
    let status = tests.wait()?;
    ensure!(status.success(), "pytest ended with {status}");
    built?;
    pytest().arg(CUDA_TESTS).env("TEST_CUDA_DRIVER", cuda::folder()).run()?;
    for example in [[DDP_EXAMPLE, "--steps=20"], [GENERATE_EXAMPLE, "--tokens=16"]] {
        let status = python.two_ranks(within("180")).args(example).status()?;
        ensure!(status.success(), "{} ended with {status}", example[0]);
    }
    // This comes last, so that a lint does not hide a failing test.
    linted
}

/// Builds CUDA's test driver, unless an earlier step has built it from these sources.
fn build_test_driver(sh: &Shell) -> Result<()> {
    let driver = cuda::folder().join("libcuda.so");
    let is_fresh = driver.exists()
        && cmd!(sh, "find tests/gpu/cuda crates/gpu -type f -newer {driver}").read()?.is_empty();
    if is_fresh { Ok(()) } else { cuda::driver::build(sh) }
}

fn lint(sh: &Shell) -> Result<()> {
    let (ruff, mypy) = (tools().join("ruff"), tools().join("mypy"));
    cmd!(sh, "{ruff} check").run()?;
    cmd!(sh, "{ruff} format --check").run()?;
    let (_package, cache) = (sh.push_dir(PACKAGE), crate::target_dir().join("mypy"));
    Ok(cmd!(sh, "{mypy} --strict --cache-dir {cache} python/isomem").run()?)
}
