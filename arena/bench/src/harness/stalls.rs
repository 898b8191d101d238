//! When the host of a virtual machine stood one of its cores still. No program on it can answer meanwhile.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::bench::Bench;
use super::figures::{Target, median, percentile, show};

const LOOK_INTERVAL: Duration = Duration::from_millis(20);
/// The unit of `/proc/stat`.
const TICK: Duration = Duration::from_millis(10);
const SHORTEST: Duration = Duration::from_millis(30);

pub type TimeRange = Range<Instant>;

pub struct Stalls {
    spans: Vec<TimeRange>,
}

impl Stalls {
    /// Those while `work` runs, by the time that Linux counts as stolen.
    pub fn during<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, Stalls)> {
        let (working, is_over) = mpsc::channel::<()>();
        let watcher = std::thread::spawn(move || {
            let (mut spans, mut before) = (Vec::new(), stolen()?);
            while is_over.recv_timeout(LOOK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let (after, now) = (stolen()?, Instant::now());
                let longest =
                    after.iter().zip(&before).map(|(after, before)| after.saturating_sub(*before)).max();
                // It is counted when the core runs again, which was since the last look.
                spans.extend(
                    longest
                        .filter(|&length| length >= SHORTEST)
                        .map(|length| now - length - LOOK_INTERVAL..now),
                );
                before = after;
            }
            anyhow::Ok(Stalls { spans })
        });
        let done = work()?;
        drop(working);
        Ok((done, watcher.join().map_err(|_| anyhow!("the watch for stalls panicked"))??))
    }

    /// The target is judged on all the spans. The figure without the stalled ones tells the program from the machine.
    pub fn judge(&self, bench: &Bench, what: &str, spans: &[TimeRange], percent: usize, most_millis: f64) {
        let (all, clear) = (millis(spans.iter()), millis(spans.iter().filter(|span| !self.overlap(span))));
        show(&format!("{what}: median"), median(all.clone()), "ms");
        let tail = format!("{what}: {percent}th percentile");
        bench.judge(&tail, percentile(all, percent), "ms", Target::AtMost(most_millis));
        if clear.len() < spans.len() {
            let share = 100.0 * (spans.len() - clear.len()) as f64 / spans.len() as f64;
            show(
                &format!("  without the {share:.1}% in which the host stalled"),
                percentile(clear, percent),
                "ms",
            );
        }
    }

    fn overlap(&self, span: &TimeRange) -> bool {
        self.spans.iter().any(|stall| stall.start < span.end && span.start < stall.end)
    }
}

pub fn millis<'a>(spans: impl Iterator<Item = &'a TimeRange>) -> Vec<f64> {
    spans.map(|span| 1e3 * (span.end - span.start).as_secs_f64()).collect()
}

fn stolen() -> Result<Vec<Duration>> {
    stolen_from_each_core(&std::fs::read_to_string("/proc/stat")?).context("/proc/stat has no stolen time")
}

fn stolen_from_each_core(stat: &str) -> Option<Vec<Duration>> {
    let cores = stat.lines().skip(1).take_while(|line| line.starts_with("cpu"));
    cores.map(|line| Some(TICK * line.split(' ').nth(8)?.parse::<u32>().ok()?)).collect()
}

#[test]
fn stolen_time_is_a_cores_eighth_figure() {
    let stat =
        "cpu  2 4 6 8 10 12 14 307 0 0\ncpu0 1 2 3 4 5 6 7 7 0 0\ncpu1 1 2 3 4 5 6 7 300 0 0\nintr 5 0\n";
    assert_eq!(stolen_from_each_core(stat).unwrap(), [Duration::from_millis(70), Duration::from_secs(3)]);
}

#[test]
fn only_a_span_that_meets_a_stall_is_set_apart() {
    let (start, second) = (Instant::now(), Duration::from_secs(1));
    let span = |from: u32, to: u32| start + second * from..start + second * to;
    let stalls = Stalls { spans: vec![span(3, 5)] };
    let met = [span(1, 2), span(2, 4), span(4, 6), span(1, 9), span(6, 7)].map(|span| stalls.overlap(&span));
    assert_eq!(met, [false, true, true, true, false]);
}
