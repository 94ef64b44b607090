//! Reads what another program writes, a line at a time and in bounded memory.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

const LONGEST_LINE: usize = 1 << 20;
/// With this many lines unread, the writer is made to wait.
const BACKLOG: usize = 16;

/// The lines of `source`, read by a thread of their own. A fault is the last of them.
pub(crate) fn lines(source: impl Read + Send + 'static) -> Receiver<Result<String, String>> {
    let (sender, receiver) = mpsc::sync_channel(BACKLOG);
    thread::spawn(move || {
        let mut source = BufReader::new(source);
        loop {
            let mut bytes = Vec::new();
            let line = match source.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)
            {
                Ok(0) => return,
                Ok(LONGEST_LINE) => Err("the line is over a megabyte long".to_owned()),
                Ok(_) => String::from_utf8(bytes).map_err(|_| "the line is not UTF-8".to_owned()),
                Err(error) => Err(error.to_string()),
            };
            let is_last = line.is_err();
            if sender.send(line).is_err() || is_last {
                return;
            }
        }
    });
    receiver
}
