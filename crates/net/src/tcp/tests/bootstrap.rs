//! The start-up tree, among threads with a launcher that counts its requests.

use crate::tcp::TreeBootstrap;
use isomem_core::{Bootstrap, SparseGather};
use std::sync::{Barrier, Mutex};
use std::{io, thread};
use zerocopy::IntoBytes;

struct Launcher<'a> {
    rank: usize,
    records: &'a Mutex<Vec<Vec<u8>>>,
    barrier: &'a Barrier,
    gets: usize,
    /// Whether it gives out an address that leads nowhere.
    misleads: bool,
}

impl Bootstrap for Launcher<'_> {
    type Error = io::Error;

    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.records.lock().unwrap().len()
    }

    fn all_gather(&mut self, _: &[u8], _: &mut [u8]) -> io::Result<()> {
        panic!("the tree asked for every record");
    }
}

impl SparseGather for Launcher<'_> {
    fn gather_from(&mut self, mine: &[u8], ranks: &[usize], records: &mut [u8]) -> io::Result<()> {
        self.records.lock().unwrap()[self.rank] = mine.into();
        self.barrier.wait();
        for (&rank, record) in ranks.iter().zip(records.chunks_mut(mine.len())) {
            record.copy_from_slice(&self.records.lock().unwrap()[rank]);
            if self.misleads && mine.len() == size_of::<super::Address>() {
                record.fill(0);
            }
        }
        self.gets += ranks.len();
        self.barrier.wait();
        Ok(())
    }
}

fn on_tree<R: Send>(
    pes: usize,
    misled: Option<usize>,
    body: impl Fn(Option<TreeBootstrap>, usize) -> R + Sync,
) -> Vec<R> {
    let (records, barrier, body) = (&Mutex::new(vec![Vec::new(); pes]), &Barrier::new(pes), &body);
    thread::scope(|scope| {
        let pe = |rank| {
            let mut launcher =
                Launcher { rank, records, barrier, gets: 0, misleads: misled == Some(rank) };
            scope.spawn(move || {
                body(TreeBootstrap::connect(&mut launcher, Some("lo")).unwrap(), launcher.gets)
            })
        };
        Vec::from_iter((0..pes).map(pe)).into_iter().map(|pe| pe.join().unwrap()).collect()
    })
}

#[test]
fn every_pe_gets_every_record_and_the_same_secret_for_logarithmic_requests() {
    for pes in [2, 3, 7, 16, 100] {
        let secrets = on_tree(pes, None, |tree, gets| {
            assert!(
                gets <= 4 + pes.next_power_of_two().ilog2() as usize,
                "{gets} gets at {pes} PEs"
            );
            let mut tree = tree.unwrap();
            for len in [1, 0, 5000] {
                let (mine, mut all) = (vec![tree.rank() as u16; len], vec![0u16; len * pes]);
                tree.all_gather(mine.as_bytes(), all.as_mut_bytes()).unwrap();
                assert!(all.into_iter().eq((0..pes as u16).flat_map(|pe| vec![pe; len])));
            }
            tree.secret()
        });
        assert!(secrets[0] != 0 && secrets == vec![secrets[0]; pes]);
    }
}

#[test]
fn a_pe_that_goes_fails_the_step_on_all() {
    let outcomes = on_tree(9, None, |tree, _| {
        tree.filter(|it| it.rank() != 6).map(|mut tree| tree.all_gather(&[1], &mut [0; 9]).is_err())
    });
    assert_eq!(outcomes, Vec::from_iter((0..9).map(|pe| (pe != 6).then_some(true))));
}

#[test]
fn if_one_pe_cannot_connect_all_fall_back() {
    assert_eq!(on_tree(5, Some(3), |tree, _| tree.is_none()), [true; 5]);
}
