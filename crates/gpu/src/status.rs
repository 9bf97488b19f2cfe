//! The words through which a channel's kernels and the host tell each other of failures.

use crate::layout::{
    ALARM_WORD, FAILURE_PE_WORD, FAILURE_WORD, LEFT_WORDS, LOOPS_CUT, NO_PE, POISONED_WORD,
    TIMED_OUT,
};
use crate::{Device, Error, Result};
use isomem_core::ring::Status as Code;
use isomem_core::{ErrorKind, PeState, Transport};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use zerocopy::TryFromBytes;

pub struct Status<D: Device> {
    memory: D::Memory,
    words: *const AtomicU32,
    /// Each member's number in the world.
    members: Arc<[u32]>,
    failures: isomem_core::FailureWatch,
}

// SAFETY: `words` is the host's mapping of `memory`, and is used only as atomics.
unsafe impl<D: Device> Send for Status<D> {}
// SAFETY: as above.
unsafe impl<D: Device> Sync for Status<D> {}

impl<D: Device> Status<D> {
    pub(crate) fn new(device: &D, members: Arc<[u32]>) -> Result<Self> {
        let (memory, words) = device.allocate_host(4 * (LEFT_WORDS + members.len()) as u64)?;
        Ok(Self { memory, words: words.cast(), members, failures: Default::default() })
    }

    pub(crate) fn address(&self) -> u64 {
        D::address(&self.memory)
    }

    pub(crate) fn words(&self) -> &[AtomicU32] {
        // SAFETY: `new` allocated that many, and they live as long as `memory`.
        unsafe { std::slice::from_raw_parts(self.words, LEFT_WORDS + self.members.len()) }
    }

    /// Tells the kernels which members have died or left.
    pub(crate) fn update_peer_states(&self, transport: &dyn Transport) {
        if let Some((pe, _)) =
            self.failures.find(transport, self.members.iter().map(|&pe| pe as usize))
        {
            self.words()[ALARM_WORD].store(pe as u32 + 1, Ordering::Release);
        }
        for (&pe, word) in self.members.iter().zip(&self.words()[LEFT_WORDS..]) {
            if matches!(transport.state(pe as usize), PeState::Leaving | PeState::Left) {
                word.store(1, Ordering::Release);
            }
        }
    }

    pub(crate) fn is_poisoned(&self) -> bool {
        self.words()[POISONED_WORD].load(Ordering::Acquire) != 0
    }

    /// Records a failure that concerns `member`, as a kernel would. No kernel may be running.
    #[cfg(feature = "vulkan")]
    pub(crate) fn fail(&self, code: Code, member: usize) {
        let words = self.words();
        if words[FAILURE_WORD].load(Ordering::Acquire) == 0 {
            words[FAILURE_PE_WORD].store(self.members[member], Ordering::Relaxed);
            words[FAILURE_WORD].store(code as u32, Ordering::Release);
        }
    }

    /// The kernels' first failure, which stays in place.
    pub(crate) fn peek(&self) -> Result<()> {
        let code = self.words()[FAILURE_WORD].load(Ordering::Acquire);
        let pe = Some(self.words()[FAILURE_PE_WORD].load(Ordering::Relaxed));
        if code == 0 { Ok(()) } else { Err(self.explain(code, pe.filter(|&pe| pe != NO_PE))) }
    }

    /// Takes the kernels' first failure. No kernel may be running.
    pub(crate) fn take(&self) -> Result<()> {
        self.peek().inspect_err(|_| self.words()[FAILURE_WORD].store(0, Ordering::Relaxed))
    }

    fn explain(&self, code: u32, pe: Option<u32>) -> Error {
        let who = pe.map_or("a PE".to_owned(), |pe| format!("PE {pe}"));
        let (kind, message) = match Code::try_read_from_bytes(&code.to_ne_bytes()) {
            Ok(Code::BadPe) => {
                let (pe, pes) = (pe.unwrap_or(NO_PE) as i32, self.members.len());
                let message = format_args!("a kernel named PE {pe}, out of bounds for {pes} PEs");
                return Error::new(ErrorKind::OutOfBounds, message);
            }
            Ok(Code::BadRange) => {
                (ErrorKind::OutOfBounds, format!("a kernel's range on {who} is out of bounds"))
            }
            Ok(Code::Misaligned) => {
                (ErrorKind::Misaligned, format!("a kernel's atomic on {who} is not aligned"))
            }
            Ok(Code::UnknownOpcode | Code::BadTeam | Code::BadArgument) => {
                (ErrorKind::InvalidArgument, "a kernel passed an invalid argument".to_owned())
            }
            Ok(Code::PeerFailed) => {
                (ErrorKind::PeerFailed, format!("{who} died or failed while a kernel waited"))
            }
            Ok(Code::PeerLeft) => {
                (ErrorKind::PeerLeft, format!("{who} has left the job, and a kernel needs it"))
            }
            Ok(Code::Mismatch) => {
                (ErrorKind::Mismatch, format!("{who} made another collective call on the channel"))
            }
            Ok(Code::Poisoned) => return poisoned(),
            Ok(Code::Closed | Code::ProxyGone) => {
                (ErrorKind::Unsupported, format!("a kernel needs the proxy for {who}; none runs"))
            }
            _ if code == TIMED_OUT => {
                let awaited = if pe.is_some() { &who } else { "a signal" };
                (ErrorKind::Timeout, format!("a kernel timed out waiting for {awaited}"))
            }
            _ if code == LOOPS_CUT => {
                let message = "the driver cut a shader's loops short; spread them over rounds";
                (ErrorKind::Unsupported, message.to_owned())
            }
            _ => (ErrorKind::System, format!("a kernel's command failed with status {code}")),
        };
        pe.into_iter().fold(Error::new(kind, message), |error, pe| error.about(pe as usize))
    }
}

pub(crate) fn poisoned() -> Error {
    Error::new(ErrorKind::Poisoned, "an earlier collective on the channel failed half way")
}
