//! Each PE learns the process ids of all, with nothing but a launcher.
//!
//! ```sh
//! ISOMEM_PES=4 cargo run -p isomem-launch --example all_gather
//! ```
//!
//! It also runs under `isomem run`, `mpiexec`, `mpirun` and `srun`.

use std::error::Error;

/// Prints a line on each PE.
pub fn main() -> Result<(), Box<dyn Error>> {
    let Some(mut launcher) = isomem_launch::connect()? else {
        println!("alone: set ISOMEM_PES, or use a launcher");
        return Ok(());
    };
    let mine = std::process::id().to_le_bytes();
    let mut all = vec![0; mine.len() * launcher.size()];
    launcher.all_gather(&mine, &mut all)?;

    let ids: Vec<u32> = all.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    println!("PE {} of {}: the processes are {ids:?}", launcher.rank(), launcher.size());
    launcher.disconnect();
    Ok(())
}
