//! Keeps a number of objects live, for `cargo xtask test` to count the instructions of each. It prints that number.

use isomem::{Result, Sum, World};
use std::sync::Barrier;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().collect();
    let count: usize = args[2].parse().expect("a number of objects");
    let alone = |case: &dyn Fn(&World) -> Result<usize>| case(&isomem::init()?);
    let checked = match &*args[1] {
        "regions" => alone(&|world| {
            let live = (0..count).map(|_| world.alloc::<u8>(70_000)).collect::<Result<Vec<_>>>()?;
            Ok(live.into_iter().filter_map(|region| world.free(region).ok()).count())
        }),
        "drops" => alone(&|world| {
            let live = (0..count).map(|_| world.alloc::<u8>(1)).collect::<Result<Vec<_>>>()?;
            Ok(live.into_iter().map(drop).filter_map(|()| world.barrier().ok()).count())
        }),
        "collectives" => collectives(count),
        other => panic!("there is no case {other:?}"),
    }?;
    println!("{checked}");
    Ok(())
}

/// PE 0 starts all of its collectives, and tests each, while PE 1 lags. Then PE 1 gives the team up.
fn collectives(count: usize) -> Result<usize> {
    let all_started = Barrier::new(2);
    let pending = isomem::threads(2, |world| {
        let team = world.split(Some(0), 0)?.expect("it has a colour");
        let start = |_| team.nonblocking().allreduce([1], Sum);
        let mut sums = Vec::from_iter((0..if world.pe() == 0 { count } else { 0 }).map(start));
        let pending = sums.iter_mut().map(|sum| sum.is_done()).filter(|is_done| !is_done).count();
        all_started.wait();
        if world.pe() == 0 {
            assert!(sums.into_iter().all(|sum| sum.wait().is_err()));
        }
        Ok(pending)
    })?;
    Ok(pending[0])
}
