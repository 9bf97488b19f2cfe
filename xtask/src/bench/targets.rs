//! The cases, what each must reach, and the rule that judges it.

/// How far from the limit a case may be, and still pass without its margin over the peers.
const NEAR_LIMIT: f64 = 1.3;
const NEAR_NETWORK_LIMIT: f64 = 1.15;
/// Such a case must also be level with the best peer.
const LEVEL_WITH_PEER: f64 = 0.95;

pub const CROWDED_BARRIER: &str = "crowded_barrier";
pub const START: &str = "start";

pub const ONE_MACHINE: &[Target] = &[
    local("put8", 4.0, Aim::OfLimit(1.2)),
    local("get8", 5.0, Aim::OfLimit(1.2)),
    local("fetch_add", 4.0, Aim::OfLimit(1.2)),
    local("fetch_add_global", 30.0, Aim::OfLimit(1.2)),
    local("pingpong", 1.0, Aim::OfLimit(1.05)),
    local("put1m", 0.95, Aim::OfLimit(1.0)),
    local("barrier", 2.0, Aim::OfLimit(1.2)),
    local("allreduce8", 2.5, Aim::OfLimit(1.2)),
    local("allreduce1m", 3.0, Aim::OfLimit(1.1)),
    local("alltoall64k", 1.0, Aim::OfLimit(1.0)),
    local("broadcast8", 1.0, Aim::OfLimit(1.2)),
    local("broadcast1m", 1.0, Aim::OfLimit(1.2)),
    local("histogram", 5.0, Aim::OfLimit(1.0)),
    local("gather", 4.0, Aim::OfLimit(1.0)),
    strict(CROWDED_BARRIER, 1.5, Aim::OfLimit(1.0)),
    strict(START, 5.0, Aim::Nanoseconds(3e6)),
];

/// Only lamellar has such messages, so it is timed only beside that.
pub const MESSAGE_HISTOGRAM: Target = strict("message_histogram", 10.0, Aim::OverPeer(50.0));

pub const TCP: &[Target] = &[
    strict("histogram", 120.0, Aim::OverPeer(300.0)),
    strict("gather", 80.0, Aim::OverPeer(200.0)),
    remote("put8", 1.05, Aim::OfLimit(1.05)),
    remote("get8", 1.05, Aim::OfLimit(1.05)),
    remote("fetch_add", 1.05, Aim::OfLimit(1.05)),
    remote("pingpong", 2.0, Aim::OfLimit(1.1)),
    remote("barrier", 1.4, Aim::OfLimit(1.1)),
    remote("allreduce8", 1.4, Aim::OfLimit(1.1)),
    remote("put1m", 1.0, Aim::OfLimit(1.0)),
    remote("allreduce1m", 1.1, Aim::OfLimit(1.0)),
    remote("alltoall64k", 1.4, Aim::OfLimit(1.1)),
];

pub const FABRIC: &[Target] = &[
    strict("histogram", 100.0, Aim::OverPeer(300.0)),
    strict("gather", 50.0, Aim::OverPeer(150.0)),
    remote("put8", 0.7, Aim::OverPeer(1.1)),
    remote("get8", 0.7, Aim::OverPeer(1.1)),
    remote("fetch_add", 0.7, Aim::OverPeer(1.1)),
    remote("barrier", 0.8, Aim::OverPeer(1.3)),
    remote("allreduce8", 0.8, Aim::OverPeer(1.3)),
    remote("put1m", 0.8, Aim::OverPeer(1.1)),
    remote("allreduce1m", 0.8, Aim::OverPeer(1.3)),
];

pub const UCX_AND_MPI: &[Target] = &[
    strict("histogram", 50.0, Aim::OverPeer(300.0)),
    strict("gather", 50.0, Aim::OverPeer(150.0)),
    remote("put8", 0.7, Aim::OverPeer(1.0)),
    remote("get8", 0.7, Aim::OverPeer(1.0)),
    remote("fetch_add", 0.7, Aim::OverPeer(1.0)),
    remote("barrier", 0.7, Aim::OverPeer(1.0)),
    remote("allreduce8", 0.7, Aim::OverPeer(1.0)),
    remote("put1m", 0.7, Aim::OverPeer(1.0)),
    remote("allreduce1m", 0.7, Aim::OverPeer(1.0)),
];

pub struct Target {
    pub case: &'static str,
    /// How many times faster than the best peer we must be.
    pub must: f64,
    /// The other way to pass, for CPUs that leave little room between the peers and the limit.
    near_limit: Option<f64>,
    aim: Aim,
}

enum Aim {
    OfLimit(f64),
    OverPeer(f64),
    Nanoseconds(f64),
}

const fn strict(case: &'static str, must: f64, aim: Aim) -> Target {
    Target { case, must, near_limit: None, aim }
}

const fn local(case: &'static str, must: f64, aim: Aim) -> Target {
    Target { case, must, near_limit: Some(NEAR_LIMIT), aim }
}

const fn remote(case: &'static str, must: f64, aim: Aim) -> Target {
    Target { case, must, near_limit: Some(NEAR_NETWORK_LIMIT), aim }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Holds,
    HoldsNearLimit,
    Missed,
    NoPeer,
}

impl Target {
    /// Whether the Must holds, given nanoseconds per op.
    pub fn judge(&self, ours: f64, peer: Option<f64>, limit: Option<f64>) -> Verdict {
        let Some(over_peer) = peer.map(|peer| peer / ours) else { return Verdict::NoPeer };
        match (self.near_limit, limit) {
            _ if over_peer >= self.must => Verdict::Holds,
            (Some(near), Some(limit)) if ours <= near * limit && over_peer >= LEVEL_WITH_PEER => {
                Verdict::HoldsNearLimit
            }
            _ => Verdict::Missed,
        }
    }

    pub fn reaches_aim(&self, ours: f64, peer: Option<f64>, limit: Option<f64>) -> bool {
        match self.aim {
            Aim::OfLimit(factor) => limit.is_some_and(|limit| ours <= factor * limit),
            Aim::OverPeer(factor) => peer.is_some_and(|peer| peer >= factor * ours),
            Aim::Nanoseconds(most) => ours <= most,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_must_holds_by_its_margin_or_near_the_limit() {
        let put = local("put8", 4.0, Aim::OfLimit(1.2));
        assert_eq!(put.judge(10.0, Some(40.0), Some(1.0)), Verdict::Holds);
        assert_eq!(put.judge(10.0, Some(20.0), Some(8.0)), Verdict::HoldsNearLimit);
        assert_eq!(put.judge(10.0, Some(20.0), Some(7.0)), Verdict::Missed);
        assert_eq!(put.judge(10.0, Some(9.0), Some(8.0)), Verdict::Missed);
        assert_eq!(put.judge(10.0, Some(20.0), None), Verdict::Missed);
        assert_eq!(put.judge(10.0, None, Some(10.0)), Verdict::NoPeer);
    }

    #[test]
    fn the_limit_excuses_only_the_cases_that_allow_it() {
        let crowded = strict(CROWDED_BARRIER, 1.5, Aim::OfLimit(1.0));
        assert_eq!(crowded.judge(10.0, Some(12.0), Some(10.0)), Verdict::Missed);
        let get = remote("get8", 1.05, Aim::OfLimit(1.05));
        assert_eq!(get.judge(20.0, Some(20.0), Some(18.0)), Verdict::HoldsNearLimit);
        assert_eq!(get.judge(20.0, Some(20.0), Some(17.0)), Verdict::Missed);
    }
}
