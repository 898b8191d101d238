//! Running a program on chosen cores, and measuring it.

use std::fs;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

const MEMORY_LOOK: Duration = Duration::from_millis(50);

pub struct Cores(Vec<u32>);

impl Cores {
    /// Of those that this process may use. With fewer, it is all of them.
    pub fn first(count: usize) -> Result<Cores> {
        let list = status_field("self", "Cpus_allowed_list").context("cannot tell which cores there are")?;
        let mut cores = Vec::new();
        for range in list.split(',') {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            cores.extend(first.parse::<u32>()?..=last.parse()?);
        }
        cores.truncate(count);
        Ok(Cores(cores))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The program's children are pinned too.
    pub fn command(&self, program: &Path) -> Command {
        let (mut command, list) = (Command::new("taskset"), self.0.iter().map(u32::to_string));
        command.arg("--cpu-list").arg(list.collect::<Vec<_>>().join(",")).arg(program);
        command
    }
}

pub struct ResourceUsage {
    pub seconds: f64,
    pub peak_mib: f64,
}

/// Runs it to its end, with its output copied to `out`. It is an error if it fails.
pub fn measure(command: &mut Command, out: &mut impl io::Write) -> Result<ResourceUsage> {
    let (mut errors, began) = (tempfile::tempfile()?, Instant::now());
    let spawned = command.stdout(Stdio::piped()).stderr(errors.try_clone()?).spawn();
    let mut child = spawned.with_context(|| format!("cannot run {command:?}"))?;
    let (id, (is_running, has_ended)) = (child.id(), mpsc::channel::<()>());
    let watcher = std::thread::spawn(move || {
        let mut peak = f64::NAN;
        loop {
            peak = peak_mib(id).unwrap_or(peak);
            if has_ended.recv_timeout(MEMORY_LOOK) != Err(RecvTimeoutError::Timeout) {
                return peak;
            }
        }
    });
    io::copy(&mut child.stdout.take().context("it has no output")?, out)?;
    let (status, seconds) = (child.wait()?, began.elapsed().as_secs_f64());
    drop(is_running);
    let mut said = String::new();
    errors.rewind().and_then(|()| errors.read_to_string(&mut said))?;
    ensure!(status.success(), "{command:?} failed: {said}");
    Ok(ResourceUsage { seconds, peak_mib: watcher.join().unwrap_or(f64::NAN) })
}

/// What it prints, and the seconds that it takes.
pub fn output(command: &mut Command) -> Result<(String, f64)> {
    let mut out = Vec::new();
    let seconds = measure(command, &mut out)?.seconds;
    Ok((String::from_utf8_lossy(&out).trim().into(), seconds))
}

/// The most that a running process has had resident.
pub fn peak_mib(id: u32) -> Option<f64> {
    Some(status_field(&id.to_string(), "VmHWM")?.strip_suffix(" kB")?.parse::<f64>().ok()? / 1024.0)
}

fn status_field(process: &str, name: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim().into()))
}

pub fn allow_every_open_file() -> Result<()> {
    let limit = getrlimit(Resource::Nofile);
    Ok(setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit })?)
}
