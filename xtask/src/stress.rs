//! `cargo xtask stress`: random programs on every transport, with faults.

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::{debian, fabric, network};

/// Other providers tell of a death only after the peer timeout.
const WITH_KILLS: [&str; 3] = ["net", "tcp;ofi_rxm", "tcp of libfabric 2"];
const LOSS: &str = r#"PATH=$PATH:/usr/sbin:/sbin
nft 'table ip loss { chain input { type filter hook input priority 0; numgen random mod 100 < 1 drop; }; }' && exec "$@""#;

#[derive(clap::Args)]
pub struct Args {
    /// For how long to run. A third of it goes to shared memory, and a third to TCP.
    #[arg(long, default_value_t = 300)]
    seconds: u64,
    /// Run only on this transport, as a failure names it.
    #[arg(long, value_name = "TRANSPORT")]
    on: Option<String>,
    /// First install libfabric and nftables (on Debian, as root or through sudo).
    #[arg(long)]
    install: bool,
    /// Options of the program itself: --seed N, --jobs N, and --faults from none, kill and stop.
    #[arg(last = true)]
    options: Vec<String>,
}

pub fn install(sh: &Shell) -> Result<()> {
    debian::install(sh, &["nftables"])?;
    fabric::install(sh)
}

/// The step of `cargo xtask test`.
pub fn test(sh: &Shell) -> Result<()> {
    let options = ["--seed", "0"].map(String::from).into();
    run(sh, &Args { seconds: 30, on: None, install: false, options })
}

/// Each with the command that runs a program on it, and whether PEs are killed there.
fn transports(sh: &Shell) -> Result<Vec<(String, Cmd<'_>, bool)>> {
    let providers = fabric::providers(sh)?;
    let mut all = vec![
        ("shared memory".to_owned(), network::isolated(sh), true),
        ("tcp".to_owned(), network::over_tcp(sh), true),
        (
            "tcp with packet loss".to_owned(),
            network::over_tcp(sh).args(["sh", "-c", LOSS, "lossy"]),
            true,
        ),
    ];
    all.extend(
        providers
            .iter()
            .map(|it| (it.name.clone(), it.isolated(sh), WITH_KILLS.contains(&&*it.name))),
    );
    let lossy = providers[0].isolated(sh).args(["sh", "-c", LOSS, "lossy"]);
    all.push((format!("{} with packet loss", providers[0].name), lossy, true));
    Ok(all)
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    if args.install {
        install(sh)?;
    }
    cmd!(sh, "cargo build --quiet --release --package isomem-tests --bin stress").run()?;
    let mut transports = transports(sh)?;
    let known: Vec<String> = transports.iter().map(|(name, ..)| name.clone()).collect();
    transports.retain(|(name, ..)| {
        args.on.as_ref().is_none_or(|only| only.trim().eq_ignore_ascii_case(name))
    });
    ensure!(!transports.is_empty(), "--on takes one of {known:?}");
    for (index, (name, command, has_kills)) in transports.into_iter().enumerate() {
        let share = match (&args.on, index) {
            (Some(_), _) => 1,
            (None, 0) => 3,
            (None, 1 | 2) => 6,
            (None, _) => 3 * (known.len() as u64 - 3),
        };
        let faults = (!has_kills
            && !args.options.iter().any(|option| option.starts_with("--faults")))
        .then_some("--faults=none,stop");
        let command = command
            .arg(crate::target_dir().join("release/stress"))
            .args(faults)
            .args(&args.options);
        let command = command.arg(format!("--seconds={}", args.seconds.div_ceil(share)));
        let said = command.ignore_status().output()?;
        // In the error, the cause also shows in the summary of `cargo xtask test`.
        ensure!(
            said.status.success(),
            "{}Give those options to `cargo xtask stress --on {name:?} --`",
            String::from_utf8_lossy(&said.stderr)
        );
        print!("{name}: {}", String::from_utf8_lossy(&said.stdout));
    }
    Ok(())
}
