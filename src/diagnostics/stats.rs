//! The table and the heat map that end a job whose ops were counted.

use super::Counts;
use crate::error::Result;
use crate::runtime::{Gather, Runtime};
use std::fmt;
use std::io::Write;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

/// In a larger job, neighbouring PEs share a row and a column.
const MOST_CELLS: usize = 32;
const SHADES: [&str; 4] = ["░░", "▒▒", "▓▓", "██"];
/// Each shade stands for this many times the bytes of the one before.
const SHADE_STEP: u64 = 4;

/// The figures of one PE, or the sums for several.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Row {
    ops: [u64; 3],
    batches: [u64; 3],
    /// Nanoseconds spent waiting, and in the job.
    times: [u64; 2],
    bytes: [u64; MOST_CELLS],
}

impl Row {
    fn of(counts: &Counts) -> Self {
        let ops = counts.ops.each_ref().map(|count| count.load(Relaxed));
        let times =
            [counts.waiting_nanoseconds.load(Relaxed), counts.start.elapsed().as_nanos() as u64];
        let mut row = Self { ops, batches: (counts.batches)(), times, bytes: [0; MOST_CELLS] };
        for (sum, pes) in row.bytes.iter_mut().zip(cells(counts.bytes.len())) {
            *sum = counts.bytes[pes].iter().map(|bytes| bytes.load(Relaxed)).sum();
        }
        row
    }

    fn plus(self, other: &Self) -> Self {
        fn add<const N: usize>(a: [u64; N], b: [u64; N]) -> [u64; N] {
            std::array::from_fn(|index| a[index] + b[index])
        }
        let (ops, batches) = (add(self.ops, other.ops), add(self.batches, other.batches));
        Self {
            ops,
            batches,
            times: add(self.times, other.times),
            bytes: add(self.bytes, other.bytes),
        }
    }
}

fn cells(pes: usize) -> impl Iterator<Item = Range<usize>> {
    let width = pes.div_ceil(MOST_CELLS);
    (0..pes).step_by(width).map(move |first| first..pes.min(first + width))
}

impl Counts {
    /// A collective on the world, after which PE 0 has printed all PEs' figures.
    pub(super) fn print(&self, runtime: &Runtime, gather: Gather<'_>) -> Result<()> {
        let is_root = runtime.transport.pe() == 0;
        let mut rows = vec![Row::new_zeroed(); if is_root { runtime.transport.size() } else { 0 }];
        gather(Row::of(self).as_bytes(), rows.as_mut_bytes())?;
        if is_root {
            let _ = std::io::stderr().write_all(Stats(&rows).to_string().as_bytes());
        }
        Ok(())
    }
}

struct Stats<'a>(&'a [Row]);

impl fmt::Display for Stats<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |pes: &Range<usize>| {
            if pes.len() == 1 {
                pes.start.to_string()
            } else {
                format!("{}-{}", pes.start, pes.end - 1)
            }
        };
        let sum = |pes: Range<usize>| {
            (label(&pes), self.0[pes].iter().fold(Row::new_zeroed(), Row::plus))
        };
        let rows: Vec<(String, Row)> = cells(self.0.len()).map(sum).collect();
        let width = rows.iter().map(|(label, _)| label.len()).fold(2, usize::max);

        writeln!(f, "isomem: what each PE did")?;
        let mut line = |label: &str, cells: [String; 7]| {
            write!(f, "  {label:>width$}")?;
            cells.iter().try_for_each(|cell| write!(f, " {cell:>10}"))?;
            writeln!(f)
        };
        let titles = ["puts", "gets", "atomics", "bytes", "batches", "batch fill", "waiting"];
        line("PE", titles.map(String::from))?;
        for (label, row) in &rows {
            let ([puts, gets, atomics], [filled, room, batches]) =
                (row.ops.map(|ops| ops.to_string()), row.batches);
            let fill = if batches == 0 {
                "-".to_owned()
            } else {
                format!("{:.1}%", 100.0 * filled as f64 / room as f64)
            };
            let waiting = format!("{:.3} s", row.times[0] as f64 / 1e9);
            line(
                label,
                [
                    puts,
                    gets,
                    atomics,
                    size(row.bytes.iter().sum()),
                    batches.to_string(),
                    fill,
                    waiting,
                ],
            )?;
        }
        let longest = self.0.iter().map(|row| row.times[1]).max().unwrap_or(0);
        writeln!(f, "  The job ran for {:.3} s.", longest as f64 / 1e9)?;
        heat_map(f, &rows, width)
    }
}

fn heat_map(f: &mut fmt::Formatter<'_>, rows: &[(String, Row)], width: usize) -> fmt::Result {
    let most = rows.iter().flat_map(|(_, row)| row.bytes).max().unwrap_or(0);
    let limits: [u64; SHADES.len()] =
        std::array::from_fn(|shade| most / SHADE_STEP.pow((SHADES.len() - 1 - shade) as u32));
    write!(
        f,
        "isomem: who talks to whom, in bytes of each row's ops at each column\n  {:width$} ",
        ""
    )?;
    let firsts: Vec<&str> = rows.iter().flat_map(|(label, _)| label.split('-').next()).collect();
    // A column is two characters wide.
    let stride = firsts.last().map_or(1, |longest| longest.len() / 2 + 1);
    let heading: String =
        firsts.iter().step_by(stride).map(|first| format!("{first:<0$}", 2 * stride)).collect();
    writeln!(f, "{}", heading.trim_end())?;
    for (label, row) in rows {
        let shade = |&bytes: &u64| {
            if bytes == 0 { "· " } else { SHADES[limits.partition_point(|&limit| limit < bytes)] }
        };
        writeln!(
            f,
            "  {label:>width$} {}",
            row.bytes[..rows.len()].iter().map(shade).collect::<String>().trim_end()
        )?;
    }
    write!(f, "  · none")?;
    SHADES
        .iter()
        .zip(limits)
        .try_for_each(|(shade, limit)| write!(f, "  {shade} to {}", size(limit)))?;
    writeln!(f)
}

fn size(bytes: u64) -> String {
    match bytes.max(1).ilog(1024) as usize {
        0 => format!("{bytes} B"),
        unit => {
            format!("{:.1} {}iB", bytes as f64 / 1024f64.powi(unit as i32), &" KMGTPE"[unit..=unit])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_job_is_summed_into_few_rows() {
        let row = |pe: usize| {
            let mut row = Row { ops: [1, 0, 2], ..Row::new_zeroed() };
            row.bytes[pe / 128] = if pe < 128 { 1024 } else { 1 };
            row
        };
        let text = Stats(&Vec::from_iter((0..4096).map(row))).to_string();
        let lines: Vec<String> = text
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        assert_eq!(lines.len(), 2 * MOST_CELLS + 6, "{text}");
        assert_eq!(lines[2], "0-127 128 0 256 128.0 KiB 0 - 0.000 s");
        assert!(
            lines[37].starts_with("0-127 ██· ·") && lines[38].starts_with("128-255 · ░░· ·"),
            "{text}"
        );
    }
}
