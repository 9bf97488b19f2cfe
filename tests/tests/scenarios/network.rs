//! The network is a guest in its process, and names the real cause of a failure.
//!
//! These need `ISOMEM_TRANSPORT` to name a network. `cargo xtask test` runs `connections` on those over TCP, and
//! `process` on all.

mod connections {
    use crate::{completes, scenario, unlaunched};

    #[test]
    #[ignore = "the steps tcp and scenarios-fabric run it"]
    fn a_pe_that_is_out_of_descriptors_is_named_by_all() {
        for (name, pe) in [("cannot-dial", 1), ("cannot-accept", 4)] {
            for outcome in unlaunched([(); 6].map(|()| scenario(1, name))) {
                outcome.exits_with(1).prints(1, &format!("PE {pe} ran out of file descriptors"));
            }
        }
    }

    #[test]
    #[ignore = "the steps tcp and scenarios-fabric run it"]
    fn a_brief_lack_of_descriptors_only_delays() {
        completes(6, scenario(6, "briefly-out-of-descriptors"));
    }

    /// The timeout is too long to be what reports the death. The survivor has the default action for SIGPIPE.
    #[test]
    #[ignore = "the steps tcp and scenarios-fabric run it"]
    fn children_do_not_hide_a_death() {
        let pe = || scenario(1, "killed-with-children").env("ISOMEM_PEER_TIMEOUT", "3600");
        let [survivor, victim] = unlaunched([pe(), pe()]);
        victim.exits_with(137);
        survivor.exits_with(1).prints(1, "PE 1 died");
    }

    #[test]
    #[ignore = "the steps tcp and scenarios-fabric run it"]
    fn a_long_signal_handler_is_no_death() {
        completes(6, scenario(6, "long-signal-handler").env("ISOMEM_PEER_TIMEOUT", "4"));
    }
}

mod process {
    use crate::{completes, scenario};

    #[test]
    #[ignore = "the steps tcp and scenarios-fabric run it"]
    fn a_forked_child_has_only_the_programs_descriptors() {
        completes(2, scenario(2, "forked-child"));
    }

    #[test]
    #[ignore = "the steps tcp and scenarios-fabric run it"]
    fn it_stays_as_it_was() {
        completes(6, scenario(6, "process-stays-as-it-was"));
    }
}
