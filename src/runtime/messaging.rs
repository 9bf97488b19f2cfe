//! The runtime's hold on the protocol of messages, which every wait helps along.

use super::task::AnyTask;
use super::{Kind, Runtime, lock, try_lock};
use crate::error::{Error, Result};
use crate::messages::{Engine, Layout};
use isomem_core::Transport;
use isomem_core::process::notify;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

pub(crate) struct Messaging {
    engine: Mutex<Engine>,
    /// The engine's share of the runtime's epoch. It changes only under the lock, and so needs no atomic instruction.
    pub(super) epochs: AtomicU64,
    /// Whether the engine was [busy](Engine::is_busy) when it was last unlocked.
    is_busy: AtomicBool,
    /// Whether there is a [`Receiver`]. It changes only under the engine's lock.
    has_receiver: AtomicBool,
    pub(crate) eager_limit: usize,
}

impl Messaging {
    pub(super) fn new(layout: Layout, pe: usize) -> Self {
        Self {
            engine: Mutex::new(Engine::new(layout, pe)),
            epochs: 0.into(),
            is_busy: false.into(),
            has_receiver: false.into(),
            eager_limit: layout.eager_limit,
        }
    }
}

/// A task that lasts while any receive is posted. It keeps the progress thread polling the engine, and takes no
/// message out of it, so a receive that is dropped can still put its message back.
struct Receiver {
    runtime: Arc<Runtime>,
    is_stopped: AtomicBool,
}

impl AnyTask for Receiver {
    fn advance(&self) -> bool {
        let Messaging { engine, has_receiver, .. } = &self.runtime.messaging;
        self.is_stopped.load(Ordering::Relaxed)
            || try_lock(engine).is_some_and(|engine| {
                has_receiver.store(engine.has_receives(), Ordering::Relaxed);
                !engine.has_receives()
            })
    }

    fn fail(&self, _: &Error) -> bool {
        self.is_stopped.store(true, Ordering::Relaxed);
        true
    }

    fn kind(&self) -> Kind {
        Kind::Receive
    }
}

impl Runtime {
    /// Makes the receives that have been posted go on while their caller is outside the library.
    pub(crate) fn receive_in_background(self: &Arc<Self>) -> Result<()> {
        if !self.with_messages(|_, _| self.messaging.has_receiver.swap(true, Ordering::Relaxed)) {
            self.add_awaited(Arc::new(Receiver {
                runtime: self.clone(),
                is_stopped: false.into(),
            }));
        }
        self.start_progress_thread()
    }

    /// `work` runs none of the user's code. A forked child must not call this.
    #[inline]
    pub(crate) fn with_messages<R>(
        &self,
        work: impl FnOnce(&mut Engine, &dyn Transport) -> R,
    ) -> R {
        let mut engine = lock(&self.messaging.engine);
        let outcome = work(&mut engine, &*self.transport);
        self.note_message_work(&mut engine);
        outcome
    }

    #[inline]
    fn note_message_work(&self, engine: &mut Engine) -> bool {
        self.messaging.is_busy.store(engine.is_busy(), Ordering::Relaxed);
        let has_worked = engine.take_worked();
        if has_worked {
            let epochs = &self.messaging.epochs;
            epochs.store(epochs.load(Ordering::Relaxed) + 1, Ordering::Release);
        }
        has_worked
    }

    #[inline]
    pub(super) fn has_message_ops(&self) -> bool {
        self.messaging.is_busy.load(Ordering::Relaxed)
    }

    /// Polls the engine unless another thread has it, and returns whether there was any work.
    pub(super) fn drive_messages(&self) -> bool {
        try_lock(&self.messaging.engine).is_some_and(|mut engine| {
            engine.poll(&*self.transport);
            self.note_message_work(&mut engine)
        })
    }

    /// Says so if messages were never received. Every PE has completed its ops and left.
    pub(crate) fn report_unreceived(&self) {
        self.drive_messages();
        if let Some((count, from, tag)) =
            try_lock(&self.messaging.engine).and_then(|engine| engine.unreceived())
        {
            let (pe, plural) = (self.transport.pe(), if count == 1 { "" } else { "s" });
            notify(format_args!(
                "PE {pe} has left {count} message{plural} unreceived, such as one from PE {from} with tag {tag}"
            ));
        }
    }
}
