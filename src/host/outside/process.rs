//! Another program, with a pipe each way. Nothing that it does can block us, and it does not outlive us.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

use super::group::Group;
use crate::host::lines::lines;
use crate::text::printable;

/// The most lines that wait for the program to read them.
const BACKLOG: usize = 64;
/// How much of the end of its standard error is kept, in bytes.
const LAST_WORDS: usize = 300;
/// How long it is given to finish by itself.
const GRACE: Duration = Duration::from_millis(200);

pub(super) struct Process {
    child: Child,
    /// `None` once it has been killed.
    group: Option<Group>,
    input: SyncSender<String>,
    pub output: Receiver<Result<String, String>>,
    /// Comes when its standard error closes.
    last_words: Receiver<Vec<u8>>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, group) = Group::spawn(&mut command)?;
        let (Some(mut stdin), Some(stdout), Some(mut stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were piped");
        };

        let (input, to_write) = mpsc::sync_channel::<String>(BACKLOG);
        thread::spawn(move || to_write.iter().try_for_each(|it| stdin.write_all(it.as_bytes())));
        let (teller, last_words) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let (mut kept, mut chunk) = (Vec::new(), [0; 4096]);
            while let Ok(length @ 1..) = stderr.read(&mut chunk) {
                kept.extend(&chunk[..length]);
                kept.drain(..kept.len().saturating_sub(LAST_WORDS));
            }
            teller.send(kept)
        });
        Ok(Self { child, group: Some(group), input, output: lines(stdout), last_words })
    }

    /// Queues a line, and says whether there was room. That the program has gone shows in its output.
    pub fn send(&self, line: &dyn std::fmt::Display) -> bool {
        !matches!(self.input.try_send(format!("{line}\n")), Err(TrySendError::Full(_)))
    }

    /// Suspends it or lets it go on, and says whether this platform can.
    pub fn set_running(&self, is_running: bool) -> bool {
        self.group.as_ref().is_some_and(|group| group.set_running(is_running))
    }

    /// Gives it a moment to end by itself.
    pub fn wait_briefly(&self) {
        let _ = self.last_words.recv_timeout(GRACE);
    }

    /// How it ended, with the last that it wrote to standard error. If it still runs, it is killed.
    pub fn ending(&mut self) -> String {
        let status = self.kill().map_or_else(|error| error.to_string(), |it| it.to_string());
        let bytes = self.last_words.recv_timeout(GRACE).unwrap_or_default();
        let words = String::from_utf8_lossy(&bytes);
        match printable(&words.split_whitespace().collect::<Vec<_>>().join(" ")) {
            words if words.is_empty() => status,
            words => format!("{status}, after writing `{words}`"),
        }
    }

    fn kill(&mut self) -> io::Result<std::process::ExitStatus> {
        // The group goes first, while the child's number cannot yet be another's.
        self.group = None;
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}
