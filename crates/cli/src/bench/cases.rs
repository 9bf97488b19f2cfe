//! The cases on the safe Rust API. `benches/cases.h` does the same work in C.

use std::time::Duration;

use anyhow::{Result, ensure};
use isomem::{Compare, Sum};

use super::clock::{nanoseconds_per_op, timed};
use super::fixture::{Bench, MIB_WORDS, PAIR_WORDS, TABLE_WORDS, holds, write};
use super::messages;

const BATCH: Duration = Duration::from_millis(16);
pub const GATHER_WINDOW: usize = 65_536;

pub struct Case {
    pub name: &'static str,
    pub work: &'static str,
    run: fn(&Bench, u64) -> Outcome,
}

/// Whether the results were right, and how long the ops took.
pub type Outcome = isomem::Result<(bool, Duration)>;

pub const CROWDED_BARRIER: &str = "crowded_barrier";

pub const CASES: &[Case] = &[
    case("put8", put8, "8-byte put, then quiet"),
    case("get8", get8, "8-byte blocking get"),
    case("fetch_add", fetch_add, "blocking 64-bit fetch-and-add"),
    case("pingpong", pingpong, "put and wait, round trip"),
    case("put1m", put1m, "1 MiB put, then quiet"),
    case("barrier", barrier, "barrier, with quiet"),
    case("allreduce8", allreduce8, "sum of 2 f32"),
    case("allreduce1m", allreduce1m, "sum of 1 MiB of f32"),
    case("alltoall64k", alltoall64k, "all-to-all of 64 KiB per pair"),
    case("broadcast8", broadcast8, "8-byte broadcast, rotating root"),
    case("broadcast1m", broadcast1m, "1 MiB broadcast, rotating root"),
    case("histogram", histogram, "atomic add at a random place, 8 MiB per PE"),
    case("gather", gather, "non-blocking 8-byte get from a random place"),
    case("message_pingpong", messages::pingpong, "8-byte send and its answer"),
    case("message1m", messages::mebibyte, "1 MiB send into private memory"),
    case("message_histogram", messages::histogram, "histogram by 16-byte messages to the owner"),
    case("message_gather", messages::gather, "gather by request and answer"),
    case("slow_receiver", messages::slow_receiver, "16-byte message, passed on to a slow handler"),
    case(CROWDED_BARRIER, barrier, "barrier of 8 PEs on 2 CPUs"),
];

const fn case(name: &'static str, run: fn(&Bench, u64) -> Outcome, work: &'static str) -> Case {
    Case { name, work, run }
}

impl Case {
    /// Times `ops` ops, and checks their results.
    pub fn batch(&self, bench: &mut Bench, ops: u64) -> Result<Duration> {
        bench.salt += 1;
        let (right, elapsed) = (self.run)(bench, ops)?;
        ensure!(right, "{} gave a wrong result on PE {}", self.name, bench.world.pe());
        bench.world.barrier()?;
        Ok(elapsed)
    }

    pub fn nanoseconds_per_op(&self, bench: &mut Bench) -> Result<f64> {
        nanoseconds_per_op(BATCH, |ops| self.batch(bench, ops))
    }
}

fn put8(b: &Bench, ops: u64) -> Outcome {
    let pe = b.next_pe();
    b.set_word(0)?;
    let ((), elapsed) = timed(&b.world, || {
        for i in 0..b.ops_of(0, ops) {
            b.word.at(pe, 0).put(i + 1)?;
            b.world.quiet()?;
        }
        Ok(())
    })?;
    Ok((b.word_is(b.ops_of(1, ops))?, elapsed))
}

fn get8(b: &Bench, ops: u64) -> Outcome {
    let (pe, ops) = (b.next_pe(), b.ops_of(0, ops));
    b.set_word(b.salt + b.world.pe() as u64)?;
    timed(&b.world, || {
        let mut sum = 0;
        for _ in 0..ops {
            sum += b.word.at(pe, 0).get().wait()?;
        }
        Ok(sum == ops * (b.salt + pe as u64))
    })
}

fn fetch_add(b: &Bench, ops: u64) -> Outcome {
    let pe = b.next_pe();
    b.set_word(0)?;
    let (wrong, elapsed) = timed(&b.world, || {
        let mut wrong = 0;
        for i in 0..b.ops_of(0, ops) {
            wrong |= b.word.at(pe, 0).fetch_add(1).wait()? ^ i;
        }
        Ok(wrong)
    })?;
    Ok((wrong == 0 && b.word_is(b.ops_of(1, ops))?, elapsed))
}

fn pingpong(b: &Bench, ops: u64) -> Outcome {
    let me = b.world.pe();
    let ops = b.ops_of(0, ops) + b.ops_of(1, ops);
    b.set_word(0)?;
    let ((), elapsed) = timed(&b.world, || {
        for i in 1..ops + 1 {
            if me == 0 {
                b.word.at(me ^ 1, 0).put(i)?;
            }
            b.word.at(me, 0).until(Compare::Eq, i).wait()?;
            if me == 1 {
                b.word.at(me ^ 1, 0).put(i)?;
            }
        }
        Ok(())
    })?;
    Ok((b.word_is(ops)?, elapsed))
}

fn put1m(b: &Bench, ops: u64) -> Outcome {
    let (pe, source) = (b.next_pe(), b.source.slice(..MIB_WORDS)?);
    b.fill(&b.source, MIB_WORDS)?;
    let ((), elapsed) = timed(&b.world, || {
        for _ in 0..b.ops_of(0, ops) {
            b.target.on(pe).put(source)?;
            b.world.quiet()?;
        }
        Ok(())
    })?;
    Ok((b.world.pe() != 1 || holds(b.target.view(), MIB_WORDS, |i| b.pattern(0, i))?, elapsed))
}

fn barrier(b: &Bench, ops: u64) -> Outcome {
    let ((), elapsed) = timed(&b.world, || (0..ops).try_for_each(|_| b.world.barrier()))?;
    b.word.at(b.next_pe(), 0).put(b.salt)?;
    b.world.barrier()?;
    Ok((b.word_is(b.salt)?, elapsed))
}

fn allreduce8(b: &Bench, ops: u64) -> Outcome {
    let me = b.world.pe();
    timed(&b.world, || {
        let mut right = true;
        for i in 0..ops {
            let sums = b.world.allreduce([b.addend(me, i), b.addend(me, i + 1)], Sum)?;
            right &= sums == [b.total(i), b.total(i + 1)];
        }
        Ok(right)
    })
}

fn allreduce1m(b: &Bench, ops: u64) -> Outcome {
    let source = b.source.slice(..MIB_WORDS)?.cast::<f32>()?;
    let target = b.target.slice(..MIB_WORDS)?.cast::<f32>()?;
    write(source, source.len(), |i| b.addend(b.world.pe(), i as u64))?;
    let ((), elapsed) = timed(&b.world, || {
        (0..ops).try_for_each(|_| b.world.allreduce((source, target), Sum).map(drop))
    })?;
    Ok((holds(target, target.len(), |i| b.total(i as u64))?, elapsed))
}

fn alltoall64k(b: &Bench, ops: u64) -> Outcome {
    let (me, len) = (b.world.pe(), b.world.size() * PAIR_WORDS);
    let (source, target) = (b.source.slice(..len)?, b.target.slice(..len)?);
    b.fill(&b.source, len)?;
    let ((), elapsed) = timed(&b.world, || {
        (0..ops).try_for_each(|_| b.world.all_to_all(source, target).map(drop))
    })?;
    let expected = |i| b.pattern(i / PAIR_WORDS, me * PAIR_WORDS + i % PAIR_WORDS);
    Ok((holds(target, len, expected)?, elapsed))
}

/// The root rotates, since a fixed one could run ahead. Each root counts in the last word.
#[inline]
fn broadcasts(b: &Bench, ops: u64, len: usize) -> Outcome {
    let (me, buffer) = (b.world.pe(), b.target.slice(..len)?);
    b.fill(&b.target, len)?;
    let ((), elapsed) = timed(&b.world, || {
        for root in (0..b.world.size()).cycle().take(ops as usize) {
            if root == me {
                let count = buffer.at(me, len - 1);
                count.put(count.get().wait()? + 1)?.wait()?;
            }
            b.world.broadcast(buffer, root)?;
        }
        Ok(())
    })?;
    let expected = |i| b.pattern(0, i) + if i == len - 1 { ops } else { 0 };
    Ok((holds(buffer, len, expected)?, elapsed))
}

fn broadcast8(b: &Bench, ops: u64) -> Outcome {
    broadcasts(b, ops, 1)
}

fn broadcast1m(b: &Bench, ops: u64) -> Outcome {
    broadcasts(b, ops, MIB_WORDS)
}

fn histogram(b: &Bench, ops: u64) -> Outcome {
    let me = b.world.pe();
    write(b.table.view(), TABLE_WORDS, |_| 0)?;
    let ((), elapsed) = timed(&b.world, || {
        let mut draw = b.places(me);
        for _ in 0..ops {
            let (pe, index) = draw();
            b.table.at(pe, index).add(1)?;
        }
        b.world.barrier()
    })?;
    // Replay every PE's draws: an add that is lost, doubled or misplaced changes the weight.
    let (mut weight, mut expected, mine) = (0, 0, b.table.mine());
    for index in 0..TABLE_WORDS {
        weight += mine.at(index).get().wait()? * (index as u64 + 1);
    }
    for mut draw in (0..b.world.size()).map(|pe| b.places(pe)) {
        let weight_of = |(pe, index)| u64::from(pe == me) * (index as u64 + 1);
        expected += (0..ops).map(|_| weight_of(draw())).sum::<u64>();
    }
    Ok((weight == expected, elapsed))
}

fn gather(b: &Bench, ops: u64) -> Outcome {
    let mut window = vec![1; GATHER_WINDOW];
    b.fill(&b.table, TABLE_WORDS)?;
    let (sum, elapsed) = timed(&b.world, || {
        let (mut draw, mut sum) = (b.places(b.world.pe()), 0);
        for done in (0..ops as usize).step_by(GATHER_WINDOW) {
            let values = &mut window[..GATHER_WINDOW.min(ops as usize - done)];
            b.world.scope(|scope| {
                values.iter_mut().try_for_each(|value| {
                    let (pe, index) = draw();
                    scope.get(b.table.at(pe, index), value)
                })
            })?;
            sum = values.iter().copied().fold(sum, u64::wrapping_add);
        }
        Ok(sum)
    })?;
    let mut draw = b.places(b.world.pe());
    let expected = (0..ops).map(|_| draw()).map(|(pe, index)| b.pattern(pe, index));
    Ok((sum == expected.fold(0, u64::wrapping_add), elapsed))
}
