//! The replies of a PMI-1 server.

#[path = "../../../crates/launch/src/cluster/pmi_reply.rs"]
mod pmi_reply;

use pmi_reply::{Reply, from_hex, to_hex};

pub fn check(input: &[u8]) -> bool {
    let Ok(reply) = Reply::parse(input, "get_result") else { return false };
    let _ = reply.field::<usize>("vallen_max");
    let Ok(value) = reply.field::<String>("value") else { return false };
    assert!(
        !value.contains([' ', '\n'])
            && String::from_utf8_lossy(input).contains(&format!("value={value}"))
    );
    from_hex(&value).inspect(|bytes| assert_eq!(to_hex(bytes), value.to_lowercase())).is_some()
}

pub fn sample() -> Vec<u8> {
    b"cmd=get_result rc=0 msg=success vallen_max=1024 value=00ff10\n".into()
}
