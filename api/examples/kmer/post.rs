//! Carries hashes to the PEs that own them, with one-sided ops.

use isomem::{Max, Result, Shared, World};

/// The hashes that an inbox holds. It is larger than a PE's usual share of a round.
const CAPACITY: usize = 1 << 20;

pub struct Post {
    /// What waits to go to each PE.
    outboxes: Vec<Vec<u64>>,
    /// Every PE has one, which all PEs write to.
    inbox: Shared<u64>,
    /// One word on every PE: how much of its inbox senders have asked for.
    claimed: Shared<usize>,
}

impl Post {
    /// A collective, as is every allocation of symmetric memory.
    pub fn new(world: &World) -> Result<Self> {
        let outboxes = vec![Vec::new(); world.size()];
        Ok(Self { outboxes, inbox: world.alloc(CAPACITY)?, claimed: world.alloc(1)? })
    }

    /// Queues `hash` for its owner. The low bits pick that, since the table uses the high ones.
    pub fn address(&mut self, hash: u64) {
        let owner = ((hash as usize & 0xff_ffff) * self.outboxes.len()) >> 24;
        self.outboxes[owner].push(hash);
    }

    /// Empties all PEs' outboxes, and passes what arrives here to `receive`. A collective.
    pub fn deliver(mut self, world: &World, mut receive: impl FnMut(&[u64])) -> Result<Self> {
        loop {
            self.send_what_fits()?;

            // `unshare` waits for every PE's puts. Until `share`, the inbox is a plain slice.
            let inbox = world.unshare(self.inbox)?;
            let claimed = self.claimed.mine().at(0).swap(0).wait()?;
            receive(&inbox[..claimed.min(CAPACITY)]);
            self.inbox = world.share(inbox)?;

            // An inbox overflows when many k-mers are the same. The rest then takes another turn.
            if world.allreduce([claimed], Max)?[0] <= CAPACITY {
                return Ok(self);
            }
        }
    }

    fn send_what_fits(&mut self) -> Result<()> {
        // Claim room in all inboxes before waiting for any: over a network that is one round trip.
        let claim =
            |(pe, outbox): (usize, &Vec<u64>)| self.claimed.at(pe, 0).fetch_add(outbox.len());
        let claims: Vec<_> = self.outboxes.iter().enumerate().map(claim).collect();

        for (pe, (claim, outbox)) in claims.into_iter().zip(&mut self.outboxes).enumerate() {
            let start = claim.wait()?.min(CAPACITY);
            let kept = outbox.len().saturating_sub(CAPACITY - start);
            self.inbox.on(pe).slice(start..).put(&outbox[kept..])?;
            outbox.truncate(kept);
        }
        Ok(())
    }
}
