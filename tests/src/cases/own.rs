//! What one PE allocates alone, and references to it.

use super::{left, right};
use crate::refused;
use isomem::{Compare, ErrorKind, Reference, Result, Signal, World};

cases![is_reached_through_a_reference, is_zeroed_when_reused, made_up_references_are_refused];

fn is_reached_through_a_reference(world: &World) -> Result<()> {
    // Each PE's allocation has its own place and length.
    let _spacer = world.alloc_own::<u8>(world.pe() * 100_000)?;
    let own = world.alloc_own::<u64>(200 + world.pe())?;
    let mailbox = world.alloc::<Reference<u64>>(1)?;
    mailbox.at(left(world), 0).put(own.reference())?;
    let reference = world.unshare(mailbox)?[0];
    assert_eq!((reference.pe(), reference.len()), (right(world), 200 + right(world)));

    let theirs = world.resolve(reference)?;
    assert_eq!(theirs.get().wait()?, vec![0; reference.len()]);
    assert_eq!(theirs.at(1).fetch_add(5).wait()?, 0);
    theirs.slice(2..).put_signal([9; 150], theirs.at(0), Signal::Set(1))?;
    own.span().at(0).until(Compare::Eq, 1).wait()?;
    assert_eq!(own.span().slice(..153).get().wait()?, [&[1, 5][..], &[9; 150], &[0]].concat());
    let beyond = format!("index {}", reference.len());
    refused(theirs.at(reference.len()).put(1), ErrorKind::OutOfBounds, &[&beyond]);
    world.barrier()
}

fn is_zeroed_when_reused(world: &World) -> Result<()> {
    for len in [10, 100_000] {
        let old = world.alloc_own::<u8>(len)?;
        let stale = world.resolve(old.reference())?;
        stale.put(vec![1; len])?.wait()?;
        drop(old);
        stale.at(0).put(2)?.wait()?;
        let new = world.alloc_own::<u8>(len)?;
        assert!(new.span().get().wait()? == vec![0; len]);
        new.span().at(1).put(3)?.wait()?;
        assert_eq!(stale.at(1).get().wait()?, 3, "the memory was not reused");
    }
    Ok(())
}

fn made_up_references_are_refused(world: &World) -> Result<()> {
    let resolve = |words: [usize; 3]| world.resolve::<u64>(zerocopy::transmute!(words));
    assert!(resolve([0; 3])?.is_empty());
    refused(resolve([7777, 0, 1]), ErrorKind::OutOfBounds, &["resolve", "PE 7777"]);
    refused(resolve([0, 3, 1]), ErrorKind::Misaligned, &["byte 3"]);
    for [offset, len] in [[0, usize::MAX], [0, 1 << 61], [usize::MAX - 7, 2], [1 << 60, 0]] {
        refused(resolve([0, offset, len]), ErrorKind::OutOfBounds, &[&offset.to_string()]);
    }
    Ok(())
}
