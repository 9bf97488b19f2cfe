//! Bad settings give every PE the same error, which names the cause.

use crate::job::{connect, job_with, options};
use isomem_core::{ErrorKind, Transport};
use isomem_fabric::{Options, Survey};
use std::time::Duration;

/// The error of a job whose second PE has other options.
fn error_with(change: impl FnOnce(&mut Options)) -> String {
    let mut all = [options(), options()];
    change(&mut all[1]);
    let errors: Vec<_> =
        connect(&all).into_iter().map(|pe| pe.err().expect("it must fail")).collect();
    assert_eq!(errors[0].to_string(), errors[1].to_string());
    assert_eq!([errors[0].kind(), errors[1].kind()], [ErrorKind::Setting; 2]);
    errors[0].to_string()
}

#[track_caller]
fn assert_names(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn an_unknown_interface_or_provider_is_named_beside_the_known_ones() {
    let message = error_with(|options| options.interface = Some("eth99".into()));
    assert_names(&message, &["PE 1", "ISOMEM_INTERFACE=eth99", "lo"]);
    let message = error_with(|options| options.provider = Some("pigeon".into()));
    assert_names(&message, &["PE 1", "ISOMEM_PROVIDER=pigeon", "tcp;ofi_rxm"]);
}

#[test]
fn settings_that_differ_are_named() {
    let message = error_with(|options| options.peer_timeout = Duration::from_secs(5));
    assert_names(&message, &["ISOMEM_PEER_TIMEOUT", "20s on PE 0", "5s on PE 1"]);
    let other = if options().provider.as_deref() == Some("shm") { "tcp" } else { "shm" };
    let message = error_with(|options| options.provider = Some(other.into()));
    assert_names(&message, &["different providers", "shm"]);
}

#[test]
fn shm_is_used_only_when_named() {
    let mut options = Options::default();
    let survey = Survey::take(&options).unwrap();
    assert!(
        survey.passed_over.contains(&("shm".into(), "reaches only this machine")),
        "{survey:?}"
    );
    options.provider = Some("SHM".into());
    assert_eq!(Survey::take(&options).unwrap().usable[0].provider, "shm");
}

/// rxm hangs if a sender dies between two segments of a message. `test-rdma` meets that only now and then.
#[test]
fn a_packet_fits_one_segment_of_rxm() {
    let mut options = Options::default();
    options.provider = Some("tcp;ofi_rxm".into());
    let [pe, _other] = job_with(options);
    assert_eq!(pe.inject_limit(), 8 << 10);
}
