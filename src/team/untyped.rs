//! The collectives that the proxy runs for a device. They are futures that the proxy polls, so it never blocks in one.

use super::Team;
use super::barrier::BARRIER;
use crate::error::{ErrorKind, Result};
use crate::memory::Operand;
use isomem_core::collective::{Call, ElementType, Exchange, Keep, Name, Reducer};
use isomem_core::{Bytes, Window};

type Source<'a> = Operand<'a, Bytes<'a>>;
type Target<'a> = Operand<'a, Window<'a>>;

pub(crate) enum Untyped<'a> {
    Barrier,
    Sync,
    Broadcast {
        element: ElementType,
        buffer: Target<'a>,
        root: usize,
    },
    Exchange {
        kind: Exchange<'a>,
        element: ElementType,
        source: Source<'a>,
        target: Target<'a>,
    },
    Allreduce {
        reducer: Reducer<'static>,
        source: Source<'a>,
        target: Target<'a>,
    },
    /// A call that cannot be made, of which the other members must hear.
    Refused,
}

impl Team {
    pub(crate) async fn run_untyped(&self, collective: Untyped<'_>) -> Result<()> {
        let name = match collective {
            Untyped::Barrier => "a ring's barrier",
            Untyped::Sync => "a ring's sync",
            Untyped::Broadcast { .. } => "a ring's broadcast",
            Untyped::Exchange { kind: Exchange::AllGather, .. } => "a ring's all_gather",
            Untyped::Exchange { .. } => "a ring's all_to_all",
            Untyped::Allreduce { .. } => "a ring's allreduce",
            Untyped::Refused => "a ring's collective",
        };
        self.in_turn(name, async |context| match collective {
            Untyped::Barrier => context.barrier(&BARRIER).await,
            Untyped::Sync => context.core.sync().await,
            Untyped::Broadcast { element, buffer, root } => {
                context.broadcast_bytes(element, buffer, root).await
            }
            Untyped::Exchange { kind, element, source, target } => {
                context.exchange_bytes(kind, element, source, target).await
            }
            Untyped::Allreduce { reducer, source, target } => {
                context.reduce_bytes(&reducer, source, target, Keep::All).await
            }
            Untyped::Refused => {
                let call = const { Call::new(Name::new("a device's collective")) };
                context.refuse(&call, ErrorKind::InvalidArgument, "an argument is not valid").await
            }
        })
        .await
    }
}
