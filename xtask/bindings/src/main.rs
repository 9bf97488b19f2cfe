//! Prints the bindings for the library that its argument names.

mod libfabric;
mod mpi;
mod ucx;

fn main() -> anyhow::Result<()> {
    let bindings = match std::env::args().nth(1).as_deref() {
        Some("libfabric") => libfabric::generate(),
        Some("ucx") => ucx::generate(),
        Some("mpich") => mpi::generate_mpich(),
        Some("open-mpi") => mpi::generate_open_mpi(),
        _ => anyhow::bail!("name libfabric, ucx, mpich or open-mpi"),
    };
    print!("{}", bindings?);
    Ok(())
}

/// The options that all libraries share, for a `header` that includes `whose` headers.
fn builder(whose: &str, header: &str) -> bindgen::Builder {
    bindgen::builder()
        .header_contents("wrapper.h", header)
        .disable_header_comment()
        .raw_line(format!("// Made by `cargo xtask codegen` from {whose} headers. Do not edit."))
        .use_core()
        .prepend_enum_name(false)
        .layout_tests(false)
        .generate_comments(false)
        .derive_debug(false)
}
