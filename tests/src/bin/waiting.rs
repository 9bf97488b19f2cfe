//! How soon a waiting PE sees what it waits for. It times the cases of `benches/waiting.c`, for `cargo xtask bench`.

use isomem::{Compare, Result, Shared, Signal, World};
use rustix::time::{ClockId, clock_gettime};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

const TRIPS: usize = 1001;
const DATA_WORDS: usize = 1000;
const BARRIERS: u64 = 2000;
const WAKES: usize = 5;
const SLEEP: Duration = Duration::from_millis(200);

struct Bench {
    world: World,
    data: Shared<u64>,
    flag: Shared<u64>,
    turn: u64,
}

fn main() -> Result<()> {
    let world = isomem::init()?;
    let (me, data, flag) = (world.pe(), world.alloc(DATA_WORDS)?, world.alloc(1)?);
    let mut bench = Bench { world, data, flag, turn: 0 };
    for case in std::env::args().skip(1) {
        bench.world.barrier()?;
        let nanoseconds = match &*case {
            "poll_wait" => bench.round_trip(|b| b.flag.at(me, 0).until(Compare::Ge, b.turn).wait()),
            "poll_get" => bench.round_trip(|b| b.flag.at(me, 0).get().wait()),
            "poll_fetch" => bench.round_trip(|b| b.flag.at(me, 0).load().wait()),
            // SAFETY: the word lives as long as its region, and is only ever accessed atomically.
            "poll_load" => bench.round_trip(|b| unsafe {
                Ok(AtomicU64::from_ptr(b.flag.view().as_ptr()).load(Ordering::Acquire))
            }),
            "busy_barrier" => bench.barriers(&|| bench.world.barrier()),
            "busy_pthread" => bench.pthread_barriers(),
            "wake_barrier" => bench.wake(false),
            "wake_signal" => bench.wake(true),
            "busy_target" => bench.fetch_adds_at_a_busy_target(),
            other => panic!("there is no case {other:?}"),
        }?;
        if me == 0 {
            println!("{case} {nanoseconds}");
        }
    }
    Ok(())
}

/// Nanoseconds on a clock that the PEs of one machine share.
fn now() -> u64 {
    let time = clock_gettime(ClockId::Monotonic);
    (time.tv_sec * 1_000_000_000 + time.tv_nsec) as u64
}

fn median(mut times: Vec<u64>) -> u64 {
    times.sort_unstable();
    times[times.len() / 2]
}

impl Bench {
    /// Data, a fence and a flag, there and back.
    fn round_trip(&mut self, read_flag: impl Fn(&Self) -> Result<u64>) -> Result<u64> {
        let (me, mut source, mut times) = (self.world.pe(), [0; DATA_WORDS], Vec::new());
        let await_turn = |b: &Self| -> Result<()> {
            while read_flag(b)? < b.turn {}
            assert_eq!(b.data.at(me, DATA_WORDS - 1).get().wait()?, b.turn);
            Ok(())
        };
        for _ in 0..TRIPS {
            let start = now();
            self.turn += 1;
            source[DATA_WORDS - 1] = self.turn;
            if me == 1 {
                await_turn(self)?;
            }
            self.data.on(me ^ 1).put(&source)?;
            self.world.fence();
            self.flag.at(me ^ 1, 0).store(self.turn)?;
            if me == 0 {
                await_turn(self)?;
            }
            times.push(now() - start);
        }
        Ok(median(times))
    }

    fn barriers(&self, barrier: &dyn Fn() -> Result<()>) -> Result<u64> {
        self.world.barrier()?;
        let start = now();
        (0..BARRIERS).try_for_each(|_| barrier())?;
        Ok((now() - start) / BARRIERS)
    }

    fn pthread_barriers(&self) -> Result<u64> {
        let room = self.world.alloc::<u64>(size_of::<libc::pthread_barrier_t>())?;
        let shared = room.view().direct_ptr(0).expect("the PEs share a machine").cast();
        // SAFETY: each PE has room for a barrier, and PE 0's is used only once it has been made.
        unsafe {
            let mut attributes = std::mem::zeroed();
            libc::pthread_barrierattr_init(&mut attributes);
            libc::pthread_barrierattr_setpshared(&mut attributes, libc::PTHREAD_PROCESS_SHARED);
            let pes = self.world.size() as u32;
            libc::pthread_barrier_init(room.view().as_ptr().cast(), &attributes, pes);
            self.barriers(&|| {
                libc::pthread_barrier_wait(shared);
                Ok(())
            })
        }
    }

    /// A fetch-add now and then at PE 1, which computes. The pauses let its thread go to sleep.
    fn fetch_adds_at_a_busy_target(&mut self) -> Result<u64> {
        const ADDS: u64 = 101;
        let (first, mut times) = (self.turn, vec![0; ADDS as usize]);
        self.turn += ADDS;
        if self.world.pe() == 0 {
            for (nth, time) in (first..).zip(&mut times) {
                std::thread::sleep(Duration::from_micros(fastrand::u64(10_000..20_000)));
                let start = now();
                assert_eq!(self.flag.at(1, 0).fetch_add(1).wait()?, nth);
                *time = now() - start;
            }
        } else {
            // SAFETY: the word lives as long as its region, and is only ever accessed atomically.
            while unsafe { AtomicU64::from_ptr(self.flag.view().as_ptr()) }.load(Ordering::Acquire)
                < self.turn
            {}
        }
        Ok(median(times))
    }

    /// From PE 1's call, after a long sleep, to the end of PE 0's wait.
    fn wake(&mut self, by_signal: bool) -> Result<u64> {
        let (me, mut times) = (self.world.pe(), Vec::new());
        for _ in 0..WAKES {
            self.turn += 1;
            let (data, flag) = (self.data.on(0), self.flag.at(0, 0));
            if me == 1 {
                std::thread::sleep(SLEEP);
                match by_signal {
                    true => data.put_signal(&[now()], flag, Signal::Set(self.turn))?,
                    false => data.put(&[now()])?,
                };
            }
            if !by_signal {
                self.world.barrier()?;
            } else if me == 0 {
                flag.until(Compare::Ge, self.turn).wait()?;
            }
            times.push(now().saturating_sub(data.at(0).get().wait()?));
            self.world.barrier()?;
        }
        Ok(median(times))
    }
}
