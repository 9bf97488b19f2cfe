//! Typed messages, which their receivers handle inside a collective run.

use crate::codec::{Codec, Plain, Serde};
use crate::exchange::{Exchange, Handler, Lane, Link};
use isomem::{Error, ErrorKind, Max, Message, Result, Team};
use std::any::type_name;
use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Carries `M`s between the members of a team, in batches, to handlers that borrow local state.
///
/// One member's messages to another are handled in the order that they were sent, each once. Memory is bounded however slow a
/// receiver is, unless handlers multiply the messages. All members make the same calls on it in the same order.
///
/// # Errors
/// If a closure fails or panics, or a message does not decode, the rest of the run's messages are discarded. Every member
/// then gets an error that names the first such member and the cause, or its own error or panic. The mailbox goes on.
/// After a member has died, it does not.
///
/// ```
/// # use isomem_collections::Mailbox;
/// # isomem::threads(3, |world| {
/// let mut names = Vec::new();
/// Mailbox::new(&world)?.run(
///     |out| out.send(0, format!("PE {}", world.pe())),
///     |_out, _from, name| Ok(names.push(name)),
/// )?;
/// assert_eq!(names.len(), if world.pe() == 0 { 3 } else { 0 });
/// # Ok(()) }).unwrap();
/// ```
pub struct Mailbox<M, C = Serde> {
    runner: Runner,
    message: PhantomData<fn(M, C) -> M>,
}

impl<M> Mailbox<M>
where
    Serde: Codec<M>,
{
    /// A mailbox for any serde type. It is collective, and fails if the members' types differ.
    #[track_caller]
    pub fn new(team: &Team) -> Result<Self> {
        Ok(Self { runner: Runner::new::<Self>(team)?, message: PhantomData })
    }
}

impl<M> Mailbox<M, Plain>
where
    Plain: Codec<M>,
{
    /// A mailbox for [elements](isomem::Element), which are sent as they are.
    #[track_caller]
    pub fn plain(team: &Team) -> Result<Self> {
        Ok(Self { runner: Runner::new::<Self>(team)?, message: PhantomData })
    }
}

impl<M, C: Codec<M>> Mailbox<M, C> {
    /// Calls `produce`, and `handle` for each message that comes, with its sender. Both may send. It is collective, and
    /// returns once every member's `produce` has, and no message is in flight anywhere.
    ///
    /// Handlers run on this thread: inside the sends of `produce`, and after it. So `produce` must not wait for other members,
    /// except through a send, and nor may a handler.
    #[track_caller]
    pub fn run<R>(
        &mut self,
        produce: impl FnOnce(&mut Outbox<'_, M, C>) -> Result<R>,
        handle: impl FnMut(&mut Outbox<'_, M, C>, usize, M) -> Result<()>,
    ) -> Result<R> {
        self.runner.run(produce, handle)
    }

    /// Sends each of `requests` to its member, where `answer` answers it, and returns the answers in the same order. It is
    /// collective, as [`run`](Self::run) is.
    ///
    /// ```
    /// # use isomem_collections::Mailbox;
    /// # isomem::threads(2, |world| {
    /// let table = [10 * world.pe(), 10 * world.pe() + 1];
    /// let found = Mailbox::<usize, _>::plain(&world)?.ask([(1, 0), (0, 1)], |_from, index| Ok(table[index]))?;
    /// assert_eq!(found, [10, 1]);
    /// # Ok(()) }).unwrap();
    /// ```
    #[track_caller]
    pub fn ask<A>(
        &mut self,
        requests: impl IntoIterator<Item = (usize, M)>,
        mut answer: impl FnMut(usize, M) -> Result<A>,
    ) -> Result<Vec<A>>
    where
        C: Codec<A>,
    {
        self.runner
            .ask::<M, A, C>(requests, |from, request, out| C::encode(&answer(from, request)?, out))
    }
}

/// Handles messages until the producer may go on.
type Pump<'a> = dyn FnMut(&mut Exchange) -> Result<()> + 'a;

/// Sends messages during a [run](Mailbox::run).
pub struct Outbox<'a, M, C = Serde> {
    exchange: &'a mut Exchange,
    /// Only a producer has it, since only a producer waits and handles messages meanwhile.
    pump: Option<&'a mut Pump<'a>>,
    message: PhantomData<fn(M, C)>,
}

impl<M, C: Codec<M>> Outbox<'_, M, C> {
    /// Sends `message` to member `pe`, which may be this one. In a producer it may wait, and run handlers.
    #[inline(always)]
    pub fn send(&mut self, pe: usize, message: M) -> Result<()> {
        if pe >= self.exchange.size() {
            return Err(no_such_member(pe, self.exchange.size()));
        }
        match self.exchange.push(pe, Lane::Requests, |out| C::encode(&message, out))? {
            0 => Ok(()),
            sent => self.after_batch(sent),
        }
    }

    #[inline(never)]
    fn after_batch(&mut self, bytes: usize) -> Result<()> {
        let Some(pump) = &mut self.pump else { return Ok(()) };
        self.exchange.note_produced(bytes);
        pump(self.exchange)
    }
}

#[cold]
fn no_such_member(pe: usize, size: usize) -> Error {
    Error::new(ErrorKind::OutOfBounds, format_args!("PE {pe} is out of bounds for {size} PEs"))
        .during("send")
}

impl Link for Team {
    fn try_send(&self, pe: usize, tag: u64, bytes: &[u8]) -> Result<bool> {
        Team::try_send(self, pe, tag, bytes)
    }

    fn try_receive(&self) -> Result<Option<Message>> {
        Team::try_receive(self, None, None)
    }
}

/// A mailbox whose type may change from run to run.
pub(crate) struct Runner {
    /// Its own, so that no other message or collective meets its own.
    pub team: Team,
    /// Why messages of an earlier run may still be about.
    broken: Option<Error>,
}

impl Runner {
    #[track_caller]
    pub fn new<T>(team: &Team) -> Result<Self> {
        let team = team.split_strided(0, 1, team.size())?.expect("every member is in it");
        let runner = Self { team, broken: None };
        runner.agree::<T>().map(|()| runner)
    }

    /// Fails unless all members have the same `T`. It also shows that all have ended the last run.
    #[track_caller]
    fn agree<T>(&self) -> Result<()> {
        self.broken.clone().map_or(Ok(()), Err)?;
        let name = format!("`{}`", type_name::<T>());
        // Keys find their owners by this hasher, so it too must agree.
        let mark = foldhash::quality::FixedState::default().hash_one(&name);
        let [highest, not_lowest] = self.team.allreduce([mark, !mark], Max)?;
        if highest == !not_lowest {
            return Ok(());
        }
        let (_, marks) = self.team.all_gather([mark], vec![0; self.team.size()])?;
        let other = marks.iter().position(|&mark| mark != marks[0]).unwrap_or(0);
        let (first, second) = (self.text_of(0, &name)?, self.text_of(other, &name)?);
        Err(Error::new(
            ErrorKind::Mismatch,
            format_args!("the types differ: PE 0 has {first}, and PE {other} has {second}"),
        ))
    }

    /// The `text` of member `pe`. It is collective.
    #[track_caller]
    fn text_of(&self, pe: usize, text: &str) -> Result<String> {
        let mine = if self.team.pe() == pe { text } else { "" };
        let (_, bytes, _) = self.team.all_gather_varying(mine.as_bytes(), Vec::new())?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    #[track_caller]
    pub fn run<M, C: Codec<M>, R>(
        &mut self,
        produce: impl FnOnce(&mut Outbox<'_, M, C>) -> Result<R>,
        mut handle: impl FnMut(&mut Outbox<'_, M, C>, usize, M) -> Result<()>,
    ) -> Result<R> {
        self.agree::<Outbox<'_, M, C>>()?;
        self.exchange(produce, &mut |exchange, from, _, mut batch| {
            let mut out = Outbox { exchange, pump: None, message: PhantomData };
            while !batch.is_empty() {
                handle(&mut out, from, C::decode(&mut batch)?)?;
            }
            Ok(())
        })
    }

    /// `answer` appends the encoding of an `A`.
    #[track_caller]
    pub fn ask<M, A, C: Codec<M> + Codec<A>>(
        &mut self,
        requests: impl IntoIterator<Item = (usize, M)>,
        mut answer: impl FnMut(usize, M, &mut Vec<u8>) -> Result<()>,
    ) -> Result<Vec<A>> {
        self.agree::<fn(Outbox<'_, M, C>) -> A>()?;
        // Each member answers in order, so an answer needs no number.
        let mut answers = Vec::from_iter((0..self.team.size()).map(|_| VecDeque::new()));
        let requests = requests.into_iter();
        let mut asked = Vec::with_capacity(requests.size_hint().0.min(1 << 24));
        let produce = |out: &mut Outbox<'_, M, C>| {
            for (pe, request) in requests {
                out.send(pe, request)?;
                asked.push(pe as u32);
            }
            Ok(())
        };
        self.exchange(produce, &mut |exchange, from, lane, mut batch| {
            while !batch.is_empty() {
                match lane {
                    Lane::Answers => answers[from].push_back(C::decode(&mut batch)?),
                    Lane::Requests => {
                        let request = C::decode(&mut batch)?;
                        exchange.push(from, Lane::Answers, |out| answer(from, request, out))?;
                    }
                }
            }
            Ok(())
        })?;
        Ok(asked
            .into_iter()
            .map(|pe| answers[pe as usize].pop_front().expect("each request has its answer"))
            .collect())
    }

    #[track_caller]
    fn exchange<M, C, R>(
        &mut self,
        produce: impl FnOnce(&mut Outbox<'_, M, C>) -> Result<R>,
        handler: &mut Handler<'_>,
    ) -> Result<R> {
        let (team, mut value) = (&self.team, None);
        let mut exchange = Exchange::new(team.pe(), team.size(), team.eager_limit());
        let (mut handler_panic, mut link_failure) = (None, None::<Error>);
        let handler: &mut Handler<'_> = &mut |exchange, from, lane, batch| {
            catching(&mut handler_panic, "a handler", || handler(exchange, from, lane, batch))
        };
        let mut pump = |exchange: &mut Exchange| {
            link_failure.clone().map_or(Ok(()), Err)?;
            let may_return =
                |exchange: &Exchange| exchange.has_room() || exchange.failed().is_some();
            drive(team, exchange, handler, may_return)
                .inspect_err(|error| link_failure = Some(error.clone()))?;
            // The run's own error takes the place of this one.
            let stop = |pe| {
                Err(Error::new(ErrorKind::Poisoned, format_args!("the run has failed on PE {pe}")))
            };
            exchange.failed().map_or(Ok(()), stop)
        };

        let mut producer_panic = None;
        let mut out =
            Outbox { exchange: &mut exchange, pump: Some(&mut pump), message: PhantomData };
        let produced = catching(&mut producer_panic, "the producer", || {
            produce(&mut out).map(|it| value = Some(it))
        });
        if exchange.failed().is_none() {
            exchange.failure = produced.err();
        }
        exchange.is_producing = false;
        let ended = link_failure
            .map_or_else(|| drive(team, &mut exchange, handler, Exchange::is_over), Err);
        self.broken = ended.clone().err();

        let outcome = ended
            .and_then(|()| self.share_failure(exchange))
            .map_err(|error| error.during("mailbox"));
        if let Some(payload) = handler_panic.or(producer_panic) {
            resume_unwind(payload);
        }
        outcome.map(|()| value.expect("no member has failed"))
    }

    /// Tells all members why the first one failed, if any did.
    #[track_caller]
    fn share_failure(&self, exchange: Exchange) -> Result<()> {
        let Some(pe) = exchange.failed() else { return Ok(()) };
        let cause =
            self.text_of(pe, &exchange.failure.as_ref().map(Error::to_string).unwrap_or_default())?;
        Err(exchange.failure.unwrap_or_else(|| {
            Error::new(
                ErrorKind::PeerFailed,
                format_args!("the run has failed on PE {pe}: {cause}"),
            )
        }))
    }
}

/// Polls at least once, and then until `is_done`.
#[track_caller]
fn drive(
    team: &Team,
    exchange: &mut Exchange,
    handler: &mut Handler<'_>,
    is_done: impl Fn(&Exchange) -> bool,
) -> Result<()> {
    loop {
        let has_worked = exchange.poll(team, handler)?;
        if is_done(exchange) {
            return Ok(());
        }
        if !has_worked {
            team.await_message_or_room(&exchange.waiting)?;
        }
    }
}

/// Turns a panic of `what` into an error, and keeps it in `panic`. The run must first end on all members.
fn catching(
    panic: &mut Option<Box<dyn std::any::Any + Send>>,
    what: &str,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        let error = Error::new(
            ErrorKind::Poisoned,
            format_args!("{what} panicked: {}", text.unwrap_or("with no message")),
        );
        *panic = Some(payload);
        Err(error)
    })
}
