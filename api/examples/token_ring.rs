//! Passes a token round a ring of PEs, using only `isomem-core` and `isomem-shmem`.
//!
//! `cargo run -p isomem-shmem --example token_ring`

use isomem_core::{Admission, Bytes, ContextId, Location, Op, Result, Segment, Signal, Transport};
use isomem_shmem::SharedMemory;
use std::thread;

const PES: usize = 4;
const LAPS: u64 = 100;
const TOKEN: Location = Location { segment: Segment::WORLD, offset: 0 };
const ARRIVALS: Location = TOKEN.plus(8);

fn pass(transport: &impl Transport, token: u64) -> Result<()> {
    let right = (transport.pe() + 1) % transport.size();
    let token = [token];
    let op = Op::PutSignal {
        to: TOKEN,
        data: Bytes::of(&token),
        word: ARRIVALS,
        signal: Signal::Add(1),
    };
    while transport.inject(ContextId::DEFAULT, right, &op)? == Admission::Busy {
        transport.progress();
    }
    Ok(())
}

/// Adds one to the token on each lap, and returns the last token seen.
fn relay(transport: &impl Transport) -> Result<u64> {
    transport.grow(Segment::WORLD, 16)?;
    let memory = transport.local(Segment::WORLD).expect("the host can address the world heap");
    if transport.pe() == 0 {
        pass(transport, 1)?;
    }
    for lap in 1..=LAPS {
        while memory.load(ARRIVALS.offset)? < lap {
            if let Some((pe, state)) = transport.alarm() {
                return Err(state.error(pe));
            }
            transport.progress();
            thread::yield_now();
        }
        if transport.pe() != 0 || lap < LAPS {
            pass(transport, memory.load(TOKEN.offset)? + 1)?;
        }
    }
    memory.load(TOKEN.offset)
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let pes: Vec<_> = SharedMemory::threads(PES)?
        .into_iter()
        .map(|pe| thread::spawn(move || relay(&pe)))
        .collect();
    let tokens = pes
        .into_iter()
        .map(|pe| pe.join().expect("a PE panicked"))
        .collect::<Result<Vec<u64>>>()?;
    assert_eq!(tokens[0], PES as u64 * LAPS);
    println!("the token made {} hops among {PES} PEs", tokens[0]);
    Ok(())
}
