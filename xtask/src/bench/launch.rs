//! Runs one launch of one contender, with a deadline.

use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process};

use super::contenders::{Contender, Layout};
use super::network::Network;
use super::targets::{CROWDED_BARRIER, START};

const DEADLINE: Duration = Duration::from_secs(60);

/// The cases that one launch covers. Launching a peer takes longer than running all its cases.
pub enum Launch<'a> {
    Cases(Layout, Vec<&'a str>),
    Start,
}

/// The fewest launches that cover `cases`.
pub fn plan<'a>(cases: &[&'a str], network: Option<Network>) -> Vec<Launch<'a>> {
    let layout = network.map_or(Layout::Pair, Layout::Network);
    let together = cases.iter().copied().filter(|case| ![CROWDED_BARRIER, START].contains(case));
    let together: Vec<_> = together.collect();
    let launches = [
        (!together.is_empty(), Launch::Cases(layout, together)),
        (cases.contains(&CROWDED_BARRIER), Launch::Cases(Layout::Crowded, vec![CROWDED_BARRIER])),
        (cases.contains(&START), Launch::Start),
    ];
    launches.into_iter().filter_map(|(wanted, launch)| wanted.then_some(launch)).collect()
}

impl Launch<'_> {
    /// Nanoseconds per op, by case.
    pub fn measure(&self, contender: &Contender) -> Result<Vec<(String, f64)>> {
        match self {
            Self::Start if !contender.enters(START) => Ok(Vec::new()),
            Self::Start => {
                let start = Instant::now();
                run(contender.command(Layout::Pair, &[]))?;
                Ok(vec![(START.to_owned(), start.elapsed().as_nanos() as f64)])
            }
            Self::Cases(layout, cases) => {
                let cases: Vec<_> = cases.iter().copied().filter(|c| contender.enters(c)).collect();
                if cases.is_empty() {
                    return Ok(Vec::new());
                }
                let printed = run(contender.command(*layout, &cases))?;
                cases.iter().map(|&case| Ok((case.to_owned(), figure(&printed, case)?))).collect()
            }
        }
    }
}

/// Finds the line `CASE NANOSECONDS`, among whatever warnings a library prints.
pub fn figure(printed: &str, case: &str) -> Result<f64> {
    let mut figures = printed.lines().filter_map(|line| line.strip_prefix(case)?.strip_prefix(' '));
    let figure = figures.next().with_context(|| format!("it printed no figure for {case}"))?;
    figure.trim().parse().with_context(|| format!("it printed {figure:?} for {case}"))
}

pub fn run(mut command: Command) -> Result<String> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
    let pid = Pid::from_child(&child);
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait_with_output()));
    let Ok(output) = receiver.recv_timeout(DEADLINE) else {
        // Every launcher ends its PEs on this signal.
        kill_process(pid, Signal::TERM)?;
        bail!("{command:?} did not end within {DEADLINE:?}");
    };
    let Output { status, stdout, stderr } = output?;
    let stderr = String::from_utf8_lossy(&stderr);
    ensure!(status.success(), "{command:?} ended with {status}\n{}", stderr.trim_end());
    Ok(String::from_utf8_lossy(&stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::figure;

    #[test]
    fn a_figure_is_found_by_its_whole_name() {
        let printed = "UCX WARN\nfetch_add_global 370.5\nfetch_add 23.25\n";
        assert_eq!(figure(printed, "fetch_add").unwrap(), 23.25);
        assert!(figure(printed, "put8").is_err());
    }
}
