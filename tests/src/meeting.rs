//! A job with no launcher, whose PEs find each other in a folder.

use crate::{Job, Outcome};
use isomem::{AllGather, Bootstrap};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, io, thread};

/// The arguments of such a PE.
#[derive(clap::Args)]
#[group(requires_all = ["folder", "rank", "size"])]
pub struct Meeting {
    /// Use no launcher, and meet the other PEs in this empty folder
    #[arg(long, required = false)]
    folder: PathBuf,
    /// This PE's number there
    #[arg(long, required = false)]
    rank: usize,
    /// The number of PEs there
    #[arg(long, required = false)]
    size: usize,
}

impl Meeting {
    /// Runs each of `pes` as one PE of a job that has no launcher, and so nobody to end it by force.
    pub fn run(scratch: &Path, pes: Vec<Job>) -> Vec<Outcome> {
        let name = format!("meeting-{}-{:?}", std::process::id(), thread::current().id());
        let (folder, size) = (scratch.join(name), pes.len());
        fs::create_dir_all(&folder).unwrap();
        let place = |(rank, pe): (usize, Job)| {
            pe.args([format!("--rank={rank}"), format!("--size={size}")])
                .args(["--folder"])
                .args([&folder])
        };
        let pes = Vec::from_iter(pes.into_iter().enumerate().map(place));
        let outcomes = match Job::mpiexec() {
            Some(launcher) => Self::run_as_ranks(launcher, &folder, &pes),
            None => {
                let running = Vec::from_iter(pes.into_iter().map(|pe| thread::spawn(|| pe.run())));
                running.into_iter().map(|pe| pe.join().unwrap()).collect()
            }
        };
        fs::remove_dir_all(folder).unwrap();
        outcomes
    }

    /// MPI needs its launcher, so a shell round each PE keeps the PE's end from it until all have ended.
    fn run_as_ranks(mut launcher: Job, folder: &Path, pes: &[Job]) -> Vec<Outcome> {
        const SHELL: &str = r#"own=$1 size=$2; shift 2; "$@" >"$own.out" 2>"$own.err"; echo $? >"$own.new"; mv "$own.new" "$own.status"
            until [ "$(ls "$(dirname "$own")" | grep -c status)" = "$size" ]; do sleep 0.05; done"#;
        let file = |rank: usize| folder.join(format!("pe{rank}"));
        for (rank, pe) in pes.iter().enumerate() {
            launcher =
                launcher.args((rank > 0).then_some(":")).args(["-n", "1", "sh", "-c", SHELL, "sh"]);
            launcher = launcher.args([file(rank)]).args([pes.len().to_string()]).args(pe.as_rank());
        }
        let launched = launcher.run();
        let outcome = |rank| {
            let read = |kind| fs::read_to_string(file(rank).with_extension(kind));
            let (stdout, stderr) = (read("out").unwrap(), read("err").unwrap());
            let status = read("status").unwrap_or_else(|_| {
                panic!("the launcher ended PE {rank}: {stdout}{stderr}\n{launched}")
            });
            Outcome { status: status.trim().parse().unwrap(), stdout, stderr }
        };
        (0..pes.len()).map(outcome).collect()
    }

    /// What this PE joins the job with.
    pub fn bootstrap(&self) -> impl Bootstrap {
        AllGather::new(self.rank, self.size, |mine, all| self.all_gather(mine, all))
    }

    fn all_gather(&self, mine: &[u8], all: &mut [u8]) -> io::Result<()> {
        static ROUNDS: AtomicUsize = AtomicUsize::new(0);
        let round = ROUNDS.fetch_add(1, Ordering::Relaxed);
        let file = |rank: usize| self.folder.join(format!("{round}-{rank}"));
        fs::write(file(self.rank), mine)?;
        for rank in 0..self.size {
            while !fs::metadata(file(rank)).is_ok_and(|file| file.len() == mine.len() as u64) {
                thread::sleep(Duration::from_millis(1));
            }
            all[rank * mine.len()..][..mine.len()].copy_from_slice(&fs::read(file(rank))?);
        }
        Ok(())
    }
}
