//! What a case works with.

use std::fmt::Debug;

use isomem::gpu::{Channel, Device, Gpu, Options, Region};
use isomem::{AllGather, Bootstrap, Element, ErrorKind, Result, Team, World};

pub struct Rig<D: Device> {
    pub world: World,
    pub gpu: Gpu<D>,
    pub options: Options,
}

impl<D: Device> Rig<D> {
    /// This PE's number, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        (self.world.pe(), self.world.size())
    }

    pub fn right(&self) -> usize {
        (self.world.pe() + 1) % self.world.size()
    }

    pub fn left(&self) -> usize {
        (self.world.pe() + self.world.size() - 1) % self.world.size()
    }

    pub fn channel(&self) -> Result<Channel<D>> {
        self.channel_on(&self.world)
    }

    pub fn channel_on(&self, team: &Team) -> Result<Channel<D>> {
        self.gpu.channel(team, self.gpu.device().queue())
    }

    pub fn alloc<T: Element>(&self, len: usize) -> Result<Region<T, D>> {
        self.gpu.alloc(&self.world, len)
    }

    /// A region that starts out as each PE's `values`, which are equally long.
    pub fn holding<T: Element>(&self, values: &[T]) -> Result<Region<T, D>> {
        let region = self.alloc(values.len())?;
        write(&region, values)?;
        self.world.barrier().map(|()| region)
    }
}

/// `team`, for the calls of `isomem-gpu` itself. `observe` gets the length of this PE's part of each all-gather.
pub fn group(team: &Team, observe: impl Fn(usize)) -> impl Bootstrap {
    AllGather::new(team.pe(), team.size(), move |mine: &[u8], all: &mut [u8]| {
        observe(mine.len());
        team.all_gather(mine, all).map(drop)
    })
}

pub fn write<T: Element, D: Device>(region: &Region<T, D>, values: &[T]) -> Result<()> {
    region.mine().put(values)?.wait()
}

pub fn read<T: Element, D: Device>(region: &Region<T, D>) -> Result<Vec<T>> {
    region.mine().get().wait()
}

/// Asserts that this PE's part of `region` starts with `due`.
#[track_caller]
pub fn expect<T: Element + PartialEq + Debug, D: Device>(
    region: &Region<T, D>,
    due: &[T],
    what: impl Debug,
) -> Result<()> {
    let found = region.mine().slice(..due.len()).get().wait()?;
    if found != due {
        let index = (0..due.len()).find(|&index| found[index] != due[index]).unwrap_or(0);
        let (len, found, due) = (due.len(), found[index], due[index]);
        panic!("{what:?}: element {index} of {len} is {found:?}, not {due:?}");
    }
    Ok(())
}

/// Asserts that `outcome` is an error of `kind` whose message has each of `words`.
#[track_caller]
pub fn refused<T>(
    outcome: Result<T, impl Into<isomem::Error>>,
    kind: ErrorKind,
    words: &[&str],
) -> isomem::Error {
    isomem_tests::refused(outcome.map_err(Into::into), kind, words)
}

/// Bytes that differ from place to place and from PE to PE.
pub fn noise(pe: usize, len: usize) -> Vec<u8> {
    // A prime period, so that no misplaced block of a round length goes unseen.
    let byte = |index: usize| ((index * 31 + pe * 7919).pow(2) % 65_521 % 251) as u8;
    let mut bytes = (0..len.min(4099)).map(byte).collect::<Vec<_>>().repeat(len.div_ceil(4099));
    bytes.truncate(len);
    bytes
}

/// `values` after `offset` elements of `guard`, and with some more behind, so that a stray write shows.
pub fn framed<T: Copy>(offset: usize, values: &[T], guard: T) -> Vec<T> {
    [&vec![guard; offset], values, &[guard; MARGIN]].concat()
}

/// How many guards follow the values.
pub const MARGIN: usize = 19;
