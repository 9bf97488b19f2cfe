//! Which members of a channel share a machine, for the backends' collectives between machines.

use std::collections::BTreeMap;

/// The members of each machine, in order. `machine_of` is that of a [`ChannelInfo`](crate::backend::ChannelInfo).
pub(crate) fn members_by_machine(machine_of: &[u32]) -> Vec<Vec<u32>> {
    let mut machines = BTreeMap::<u32, Vec<u32>>::new();
    for (member, &machine) in (0..).zip(machine_of) {
        machines.entry(machine).or_default().push(member);
    }
    machines.into_values().collect()
}
