//! One PE's part of the table, which grows as needed.
//!
//! One large table would miss the cache on every k-mer. So this one has 256 bins, picked by the top
//! byte of the hash, and hashes queue at their bin until it pays to bring that into the cache.

use std::collections::{BTreeMap, HashMap};
use std::hint::{black_box, select_unpredictable};

/// For each count, the number of k-mers that have it.
pub type Spectrum = BTreeMap<u64, u64>;

/// The bits of a slot that hold its count. The others hold its key: the hash without its top byte.
const COUNT: u64 = 0xff;

pub struct Table([Bin; 256]);

struct Bin {
    queue: Vec<u64>,
    /// A hash table with open addressing, whose length is a power of two. A free slot is 0.
    slots: Vec<u64>,
    used: usize,
    /// By key, the part of a count that outgrew its slot.
    carried: HashMap<u64, u64>,
}

impl Table {
    pub fn new() -> Self {
        let bin =
            |_| Bin { queue: Vec::new(), slots: vec![0; 256], used: 0, carried: HashMap::new() };
        Self(std::array::from_fn(bin))
    }

    #[inline]
    pub fn add(&mut self, hash: u64) {
        let bin = &mut self.0[(hash >> 56) as usize];
        bin.queue.push(hash << 8 | 1);
        if bin.queue.len() == bin.slots.len() / 4 {
            bin.count_queue();
        }
    }

    pub fn spectrum(self) -> Spectrum {
        let mut spectrum = Spectrum::new();
        let mut small = [0; COUNT as usize + 1];
        for mut bin in self.0 {
            bin.count_queue();
            bin.slots.iter().for_each(|slot| small[(slot & COUNT) as usize] += 1);
            for (&key, carried) in &bin.carried {
                let mut probes = (0..).map(|probe| bin.slots[place(key, probe, bin.slots.len())]);
                let rest = probes.find(|slot| slot & !COUNT == key).expect("it has a slot") & COUNT;
                small[rest as usize] -= 1;
                *spectrum.entry(carried + rest).or_default() += 1;
            }
        }
        spectrum.extend((0..).zip(small).filter(|&(count, number)| count > 0 && number > 0));
        spectrum
    }
}

impl Bin {
    #[inline(never)]
    fn count_queue(&mut self) {
        if self.used + self.queue.len() > self.slots.len() / 8 * 7 {
            self.grow();
        }
        // Reading the cache lines in order is far quicker than missing them one by one.
        black_box(self.slots.iter().step_by(8).fold(0, |all, slot| all | slot));
        self.used += insert(&mut self.queue, &mut self.slots, &mut self.carried);
    }

    fn grow(&mut self) {
        let mut entries = self.slots.clone();
        let mut kept = 0;
        for &slot in &self.slots {
            entries[kept] = slot;
            kept += usize::from(slot != 0);
        }
        entries.truncate(kept);
        let len = 2 * self.slots.len();
        self.slots.clear();
        self.slots.resize(len, 0);
        insert(&mut entries, &mut self.slots, &mut self.carried);
    }
}

/// Moves `entries` into `slots`, and returns how many free slots that took.
///
/// A loop that probes for one entry would mispredict its end. So each pass gives every entry one
/// probe, without a branch, and keeps those that met another key for the next pass.
fn insert(entries: &mut Vec<u64>, slots: &mut [u64], carried: &mut HashMap<u64, u64>) -> usize {
    let (mut probe, mut taken) = (0, 0);
    while !entries.is_empty() {
        let (pass, mut kept) = (&mut entries[..], 0);
        for next in 0..pass.len() {
            let entry = pass[next];
            let slot = &mut slots[place(entry, probe, slots.len())];
            let (is_free, is_same) = (*slot == 0, *slot ^ entry <= COUNT);
            if *slot == entry | COUNT {
                *carried.entry(entry & !COUNT).or_default() += COUNT;
                *slot &= !COUNT;
            }
            *slot = select_unpredictable(is_free | is_same, entry + (*slot & COUNT), *slot);
            pass[kept] = entry;
            kept += usize::from(!(is_free | is_same));
            taken += usize::from(is_free);
        }
        entries.truncate(kept);
        probe += 1;
    }
    taken
}

/// Where a key may be, among `len` slots. The probes lie ever further apart, and reach every slot.
fn place(key: u64, probe: usize, len: usize) -> usize {
    ((key >> (64 - len.trailing_zeros())) as usize + probe * (probe + 1) / 2) & (len - 1)
}
