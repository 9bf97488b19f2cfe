//! The text of PMI-1: replies, and the encoding of values.

use std::borrow::Cow;
use std::io;

/// One line of `key=value` words, which may come in any order and with any spacing.
#[derive(Debug)]
pub struct Reply<'a>(Cow<'a, str>);

impl<'a> Reply<'a> {
    /// Accepts `line` if it is the successful reply `command`. Success may leave `rc` out.
    pub fn parse(line: &'a [u8], command: &str) -> io::Result<Self> {
        let reply = Self(String::from_utf8_lossy(line.trim_ascii()));
        if reply.find("cmd") == Some(command) && reply.find("rc").is_none_or(|code| code == "0") {
            Ok(reply)
        } else {
            Err(reply.lacks(&format!("a successful {command}")))
        }
    }

    pub fn field<T: std::str::FromStr>(&self, key: &str) -> io::Result<T> {
        self.find(key).and_then(|value| value.parse().ok()).ok_or_else(|| self.lacks(key))
    }

    fn find(&self, key: &str) -> Option<&str> {
        self.0.split_ascii_whitespace().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    fn lacks(&self, what: &str) -> io::Error {
        io::Error::other(format!(
            "expected {what} from the launcher's PMI server, but got {:?}",
            self.0
        ))
    }
}

/// Values may not hold spaces or `=`.
pub fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn from_hex(text: &str) -> Option<Vec<u8>> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    text.as_bytes()
        .chunks(2)
        .map(|pair| Some((digit(&pair[0])? * 16 + digit(pair.get(1)?)?) as u8))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The words of a reply in any order, among words with keys that only resemble theirs.
    fn line(rc: &'static str) -> impl Strategy<Value = (String, String)> {
        (
            "[!-<>-~]{1,80}",
            prop::collection::vec("(cmd|rc|value)[a-z_]{1,3}=[!-~]{0,9}", 0..4),
            "[ \t]{1,3}",
        )
            .prop_flat_map(move |(value, mut words, gap)| {
                words.extend(["cmd=get_result".into(), format!("value={value}"), rc.into()]);
                Just(words)
                    .prop_shuffle()
                    .prop_map(move |words| (words.join(&gap) + "\n", value.clone()))
            })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn order_spacing_and_extra_keys_change_nothing((line, value) in prop_oneof![line("rc=0"), line("")]) {
            let reply = Reply::parse(line.as_bytes(), "get_result").unwrap();
            prop_assert_eq!(reply.field::<String>("value").unwrap(), value);
            prop_assert!(reply.field::<String>("val").is_err());
            prop_assert!(Reply::parse(line.as_bytes(), "put_result").is_err());
        }

        #[test]
        fn a_failure_is_quoted((line, _) in line("rc=-1")) {
            prop_assert!(Reply::parse(line.as_bytes(), "get_result").unwrap_err().to_string().contains("rc=-1"));
        }

        #[test]
        fn noise_is_an_error(noise: Vec<u8>) {
            prop_assert!(Reply::parse(&noise, "get_result").is_err());
        }

        #[test]
        fn hex_round_trips_and_rejects_damage(bytes: Vec<u8>, damage in "[0-9a-f]|[^0-9a-fA-F][0-9a-f]") {
            prop_assert_eq!(from_hex(&(to_hex(&bytes) + &damage)), None);
            prop_assert_eq!(from_hex(&to_hex(&bytes)), Some(bytes));
        }
    }
}
