use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// A process group that is killed whole when its leader's input ends. That happens however the arena ends,
/// and reaches programs that ignore signals and the end of their own input, and whatever they have started.
pub struct ProcessGroup(Child);

impl ProcessGroup {
    pub fn start() -> io::Result<ProcessGroup> {
        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).process_group(0);
        leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(ProcessGroup)
    }

    /// For [`CommandExt::process_group`].
    pub fn id(&self) -> i32 {
        self.0.id().cast_signed()
    }

    /// Waiting closes the leader's input first.
    pub fn kill(&mut self) {
        let _ = self.0.wait();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}
