//! Messages that never come, are never received, or meet a PE that has gone.

use crate::Arguments;
use crate::jobs::done;
use crate::stalls::tell;
use isomem::{ErrorKind, Result};
use isomem_collections::Mailbox;
use isomem_tests::refused;
use rustix::process::{Signal, getpid, kill_process};

/// Each PE sends more than can leave before its receive.
pub fn head_to_head(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    tell(&world, world.send(1 - world.pe(), 7, vec![0u8; world.eager_limit() + 1]));
    Ok(())
}

/// PE 0 leaves with a send detached, which PE 1 receives if `is_received`, and otherwise does the same.
fn detached_send(arguments: &Arguments, is_received: bool) -> Result<()> {
    let world = arguments.init()?;
    if world.pe() == 1 && is_received {
        std::thread::sleep(std::time::Duration::from_millis(50));
        assert!(world.receive(0, 0)?.bytes == vec![7; 1 << 20]);
    } else {
        world.nonblocking().send(1 - world.pe(), 0, vec![7u8; 1 << 20]).detach();
    }
    done(&world)
}

pub fn send_outlives_main(arguments: &Arguments) -> Result<()> {
    detached_send(arguments, true)
}

pub fn sends_to_nobody(arguments: &Arguments) -> Result<()> {
    detached_send(arguments, false)
}

/// PE 1 leaves at once, with what PE 0 has sent it unreceived.
pub fn early_leaver(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    world.send(1 - world.pe(), 9, [world.pe()])?;
    world.barrier()?;
    if world.pe() == 0 {
        refused(world.receive(1, 8), ErrorKind::PeerLeft, &["PE 1"]);
        assert_eq!(world.receive(1, 9)?.elements::<usize>()?, [1]);
        refused(world.send(1, 8, vec![0u8; 1 << 20]), ErrorKind::PeerLeft, &["PE 1"]);
    }
    done(&world)
}

/// PE 1 fails with a long message on offer, and a short one sent behind it.
pub fn failing_sender(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    if world.pe() == 1 {
        world.nonblocking().send(0, 0, vec![0u8; 1 << 20]).detach();
        world.send(0, 0, [1u8])?;
        world.receive(0, 0)?;
        panic!("on purpose");
    }
    world.probe(1, 0)?;
    world.send(1, 0, [0u8])?;
    refused(world.receive(1, 1), ErrorKind::PeerFailed, &["PE 1"]);
    // By then PE 1 has given its send up.
    std::thread::sleep(std::time::Duration::from_millis(200));
    refused(world.receive(1, 0), ErrorKind::PeerFailed, &["PE 1"]);
    done(&world)
}

/// PE 1 is killed inside a handler, while messages go round for ever.
pub fn killed_in_a_handler(arguments: &Arguments) -> Result<()> {
    let world = arguments.init()?;
    let (next, mut mailbox) = ((world.pe() + 1) % world.size(), Mailbox::plain(&world)?);
    let outcome = mailbox.run(
        |out| (0..).try_for_each(|nth| out.send(next, [nth; 64])),
        |_, _, [nth, ..]: [u64; 64]| {
            if world.pe() == 1 && nth == 2000 {
                kill_process(getpid(), Signal::KILL).map_err(std::io::Error::from)?;
            }
            Ok(())
        },
    );
    let error = refused(outcome, ErrorKind::PeerFailed, &["PE 1"]);
    refused(mailbox.run(|_| Ok(()), |_, _, _| Ok(())), ErrorKind::PeerFailed, &["PE 1"]);
    println!("survivor {}: {error}", world.pe());
    Err(error)
}
