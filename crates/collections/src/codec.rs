//! How a mailbox turns its messages into bytes and back.

use isomem::{Element, Error, ErrorKind, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::type_name;
use zerocopy::Immutable;

/// It follows each serialized message, so that one of no bytes still counts, and one that decodes to another length shows.
const END: u8 = 0xa5;

/// An encoding of `M`s: [`Serde`] or [`Plain`].
pub trait Codec<M> {
    /// Appends `message` to `out`.
    fn encode(message: &M, out: &mut Vec<u8>) -> Result<()>;

    /// Takes one message off the start of `bytes`.
    fn decode(bytes: &mut &[u8]) -> Result<M>;
}

/// Any type that serde can serialize and deserialize, in postcard's format.
pub struct Serde;

/// An element of symmetric memory, as its own bytes.
pub struct Plain;

#[cold]
fn malformed<M>(verb: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Malformed,
        format_args!("a `{}` does not {verb}: {cause}", type_name::<M>()),
    )
}

struct Appender<'a>(&'a mut Vec<u8>);

impl Extend<u8> for Appender<'_> {
    #[inline]
    fn extend<I: IntoIterator<Item = u8>>(&mut self, bytes: I) {
        self.0.extend(bytes);
    }
}

impl Serde {
    /// Encodes a message that may only borrow what it decodes to.
    #[inline]
    pub(crate) fn write<M: Serialize>(message: &M, out: &mut Vec<u8>) -> Result<()> {
        postcard::to_extend(message, Appender(out))
            .map_err(|cause| malformed::<M>("encode", cause))?;
        out.push(END);
        Ok(())
    }
}

impl<M: Serialize + DeserializeOwned> Codec<M> for Serde {
    #[inline]
    fn encode(message: &M, out: &mut Vec<u8>) -> Result<()> {
        Self::write(message, out)
    }

    #[inline]
    fn decode(bytes: &mut &[u8]) -> Result<M> {
        let (message, rest) =
            postcard::take_from_bytes(bytes).map_err(|cause| malformed::<M>("decode", cause))?;
        let [END, rest @ ..] = rest else {
            return Err(malformed::<M>(
                "decode",
                "it reads another number of bytes than it writes",
            ));
        };
        *bytes = rest;
        Ok(message)
    }
}

impl<M: Element + Immutable> Codec<M> for Plain {
    #[inline(always)]
    fn encode(message: &M, out: &mut Vec<u8>) -> Result<()> {
        const { assert!(size_of::<M>() != 0, "an element must not be zero-sized") };
        out.extend_from_slice(message.as_bytes());
        Ok(())
    }

    #[inline(always)]
    fn decode(bytes: &mut &[u8]) -> Result<M> {
        let message;
        (message, *bytes) =
            M::read_from_prefix(bytes).map_err(|_| malformed::<M>("decode", "it is cut short"))?;
        Ok(message)
    }
}
