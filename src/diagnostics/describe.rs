//! Puts what a wait is for into words, for reports, logs and timelines.

use super::pe_sets::{Pes, sorted};
use crate::runtime::{Awaited, TeamKey, WaitTarget, location_name};

/// As in `barrier 41 on team world (src/main.rs:88)`.
pub(super) fn text(WaitTarget { call, awaited }: &WaitTarget, shows_sites: bool) -> String {
    let detail = match awaited {
        Awaited::Members(_, TeamKey::WORLD, number) => format!(" {number} on team world"),
        Awaited::Members(members, _, number) => {
            format!(" {number} on the team of {}", Pes(&sorted(members.to_vec())))
        }
        Awaited::Meeting(members, _) => format!(" of {}", Pes(&sorted(members.to_vec()))),
        &Awaited::Words { first, region: (start, site), len, size, condition } => {
            let index = (first.offset - start) as usize / size;
            let words = match (site.filter(shows_sites).0.map(|at| (at.file(), at.line())), len) {
                (Some((file, line)), 1) => format!("word {index} of the region from {file}:{line}"),
                (Some((file, line)), _) => {
                    format!("words {index}..{} of the region from {file}:{line}", index + len)
                }
                (None, 1) => format!("the word at {}", location_name(first)),
                (None, _) => format!("{len} words at {}", location_name(first)),
            };
            format!(" for {words}{}", condition.map(|it| it.to_string()).unwrap_or_default())
        }
        Awaited::Ops(pe) => pe.map(|pe| format!(" of ops on PE {pe}")).unwrap_or_default(),
        Awaited::Other(detail, _) => format!(" {detail}"),
    };
    format!("{}{detail}{}", call.name, call.site.filter(shows_sites))
}
