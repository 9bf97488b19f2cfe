//! How both ends of a new connection prove that they have the job's secret, without sending it.
//!
//! 1. The acceptor sends a random challenge.
//! 2. The dialler sends a [`Hello`], which ends with its proof.
//! 3. The acceptor sends its own proof, or closes the connection.
//!
//! A proof is the SipHash-2-4, keyed with the secret, of all that was said and of who gives it to whom. So it is of no
//! use on another connection, to another PE, or in the other direction.

use siphasher::sip128::SipHasher24;
use zerocopy::little_endian::{U32, U128};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// A challenge or a proof.
pub type Block = U128;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C)]
pub struct Hello {
    /// The index that the connection is to have among the acceptor's links. It tells who is dialling.
    pub link: U32,
    /// The dialler's own challenge.
    nonce: Block,
    proof: Block,
}

#[derive(Clone, Copy)]
enum Prover {
    Dialler,
    Acceptor,
}

/// What both ends know of a connection once the challenge has arrived.
#[derive(Clone, Copy)]
pub struct Session {
    pub secret: u128,
    pub acceptor: usize,
    pub challenge: Block,
}

impl Session {
    /// What the dialler sends, and the answer that it must get.
    pub fn hello(self, link: u32, nonce: Block) -> (Hello, Block) {
        let hello = Hello { link: link.into(), nonce, proof: Block::ZERO };
        let proof = self.proof(Prover::Dialler, &hello);
        (Hello { proof, ..hello }, self.proof(Prover::Acceptor, &hello))
    }

    /// The acceptor's answer, if `hello` proves the secret. A challenge gets one guess, so the time that this takes tells nothing.
    pub fn answer(self, hello: &Hello) -> Option<Block> {
        (hello.proof == self.proof(Prover::Dialler, hello))
            .then(|| self.proof(Prover::Acceptor, hello))
    }

    fn proof(self, prover: Prover, hello: &Hello) -> Block {
        let who =
            (prover as u128) << 96 | u128::from(hello.link.get()) << 64 | self.acceptor as u128;
        keyed_hash(self.secret, [who.into(), self.challenge, hello.nonce].as_bytes()).into()
    }
}

/// A number that only those who have `key` can work out from `text`.
pub fn keyed_hash(key: u128, text: &[u8]) -> u128 {
    SipHasher24::new_with_key(&key.to_le_bytes()).hash(text).as_u128()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_holds_only_for_its_secret_challenge_acceptor_and_link() {
        let session = Session { secret: 7, acceptor: 3, challenge: 11.into() };
        let (hello, answer) = session.hello(2, 5.into());
        assert_eq!(session.answer(&hello), Some(answer));
        for other in [
            Session { secret: 8, ..session },
            Session { acceptor: 4, ..session },
            Session { challenge: 12.into(), ..session },
        ] {
            assert_eq!(other.answer(&hello), None);
        }
        assert_eq!(session.answer(&Hello { link: 4.into(), ..hello }), None);
        assert_eq!(session.answer(&Hello { proof: answer, ..hello }), None);
    }
}
