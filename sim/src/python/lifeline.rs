//! Cleans up after this process, even if it is killed.

use std::path::Path;
use std::process::{Child, Command, Stdio};

/// A shell that waits for its input to close, as it does when this is dropped or the process dies.
///
/// Where there is no shell, it does nothing.
#[derive(Debug)]
pub(super) struct Lifeline(Option<Child>);

impl Lifeline {
    /// Has `command` start in a process group of its own, which is killed at the end.
    ///
    /// So Ctrl-C reaches only this process, and an engine that a bot has started dies too.
    pub(super) fn holding(command: &mut Command) -> Self {
        let lifeline = Self::then("kill -s KILL 0", None);
        if let Some(shell) = &lifeline.0 {
            join_group(command, shell.id());
        }
        lifeline
    }

    /// Removes the temporary `folder` at the end.
    pub(super) fn removing(folder: &Path) -> Self {
        Self::then(r#"rm -rf -- "$1""#, Some(folder))
    }

    fn then(action: &str, argument: Option<&Path>) -> Self {
        let mut shell = Command::new("/bin/sh");
        // A scheduler signals every process of a job.
        let script = format!("trap '' HUP INT TERM; read -r _; {action}");
        shell.args(["-c", &script, "ludometer-lifeline"]).args(argument);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        join_group(&mut shell, 0);
        Self(cfg!(unix).then(|| shell.spawn().ok()).flatten())
    }
}

impl Drop for Lifeline {
    fn drop(&mut self) {
        // Waiting closes its input first.
        _ = self.0.as_mut().map(Child::wait);
    }
}

/// Group 0 is a new one.
#[cfg(unix)]
fn join_group(command: &mut Command, group: u32) {
    std::os::unix::process::CommandExt::process_group(command, group.cast_signed());
}

#[cfg(not(unix))]
fn join_group(_: &mut Command, _: u32) {}
