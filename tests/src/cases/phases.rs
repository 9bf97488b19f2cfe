//! Borrowing a region's own part, and what is left after a change of phase has failed.

use super::collectives::twin;
use super::{left, right};
use crate::refused;
use isomem::ErrorKind::{InvalidArgument, Mismatch, Poisoned};
use isomem::{Result, Sum, World};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

cases![
    with_local_orders_the_ops_round_it,
    a_refused_with_local_leaves_the_region_open,
    a_panic_in_with_local_closes_the_region,
    a_timeout_closes_the_region_and_keeps_its_data,
    a_failed_share_gives_the_data_back,
];

fn with_local_orders_the_ops_round_it(world: &World) -> Result<()> {
    let mut region = world.alloc::<usize>(2)?;
    for round in 1..=5 {
        region.at(right(world), 0).put(round + world.pe())?;
        let total = world.with_local(&mut region, |mine| {
            assert_eq!(mine[0], round + left(world));
            mine[1] = round;
            world.allreduce(round, Sum)
        })??;
        assert_eq!(total, round * world.size());
        assert_eq!(region.at(right(world), 1).get().wait()?, round);
    }
    Ok(())
}

fn a_refused_with_local_leaves_the_region_open(world: &World) -> Result<()> {
    let mut region = world.alloc::<u32>(1)?;
    refused(
        twin(world)?.with_local(&mut region, |_| unreachable!()),
        InvalidArgument,
        &["another team"],
    );
    region.at(right(world), 0).put(7)?;
    assert_eq!(*world.unshare(region)?, [7]);
    Ok(())
}

/// PE 0 panics and goes on, while the others still have their slices.
fn a_panic_in_with_local_closes_the_region(world: &World) -> Result<()> {
    let mut region = world.alloc::<u32>(2)?;
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        world.with_local(&mut region, |mine| {
            mine.fill(7);
            if world.pe() == 0 {
                resume_unwind(Box::new(()));
            }
        })
    }));
    refused(region.at(right(world), 0).put(1), Poisoned, &["closed", "with_local"]);
    match outcome {
        Ok(outcome) => drop(refused(outcome, Mismatch, &["the end of with_local", "barrier"])),
        Err(_) => assert_eq!(world.barrier().is_err(), world.size() > 1),
    }
    refused(region.on(right(world)).add([1]), Poisoned, &["closed"]);
    refused(region.at_all(0).get().wait(), Poisoned, &["closed"]);
    refused(twin(world)?.with_local(&mut region, |_| ()), InvalidArgument, &[]);
    assert_eq!((region.len(), region.to_vec()?), (0, vec![7, 7]));

    world.with_local(&mut region, |mine| mine[0] += 1)?;
    assert_eq!(region.on(right(world)).get().wait()?, [8, 7]);
    Ok(())
}

fn a_timeout_closes_the_region_and_keeps_its_data(world: &World) -> Result<()> {
    let team = twin(world)?;
    let mut region = team.alloc::<u32>(2)?;
    region.mine().put([4, 5])?.wait()?;
    if world.pe() != 0 {
        assert!(
            team.with_timeout(Duration::from_millis(5)).with_local(&mut region, |_| ()).is_err()
        );
        refused(region.at(0, 0).put(1), Poisoned, &["closed"]);
        assert_eq!(region.to_vec()?, [4, 5]);
        assert_eq!(team.unshare(region).unwrap_err().data::<u32>(), Some(vec![4, 5]));
    }
    world.barrier()
}

fn a_failed_share_gives_the_data_back(world: &World) -> Result<()> {
    let mut local = world.unshare(world.alloc::<usize>(3)?)?;
    local.fill(world.pe());
    let error = refused(twin(world)?.share(local), InvalidArgument, &["another team"]);
    // A region that had been dropped would be freed and zeroed here.
    world.barrier()?;
    assert_eq!((error.data(), error.data::<u8>()), (Some(vec![world.pe(); 3]), None));
    Ok(())
}
