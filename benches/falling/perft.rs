//! Nodes a second, through the command line.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::timed;

const QUEUE: &str = "I,O,L,J,S,Z,T";
const NODES: u64 = 2_647_076_135;

/// Runs a command, and gives the count that it prints after `Nodes:` and its processor seconds.
fn count(command: &mut Command) -> (u64, f64) {
    let (output, seconds) = timed(|| command.output().expect("the command starts"));
    let text = String::from_utf8_lossy(&output.stdout);
    let nodes = text.split_whitespace().skip_while(|&word| word != "Nodes:").nth(1);
    let nodes = nodes.and_then(|nodes| nodes.parse().ok());
    (nodes.unwrap_or_else(|| panic!("{command:?} printed no count: {output:?}")), seconds)
}

/// `perft` on `classic` with some fields changed.
fn ours(fields: &str, queue: &str, portable: bool) -> (u64, f64) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("game.ron");
    fs::write(&file, format!("Variant(extends: \"classic\", {fields})")).expect("a temporary file");
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridlark"));
    command.arg("perft").arg(file).args(["--queue", queue]).env("GRIDLARK_HOME", folder.path());
    count(command.envs(portable.then_some(("GRIDLARK_PORTABLE", "1"))))
}

/// The two take turns, so that a change in the machine's pace falls on both.
pub fn beside_peer(peer: Option<&Path>, rounds: u64) {
    let rate = |(nodes, seconds): (u64, f64)| {
        assert_eq!(nodes, NODES);
        nodes as f64 / seconds / 1e6
    };
    for _ in 0..rounds {
        let ours = rate(ours("", QUEUE, false));
        match peer.map(|peer| rate(count(Command::new(peer).arg(QUEUE.replace(',', ""))))) {
            Some(theirs) => println!(
                "perft: {ours:.0} million nodes a second, the peer {theirs:.0}: {:.2}x",
                ours / theirs
            ),
            None => println!("perft: {ours:.0} million nodes a second"),
        }
    }
}

pub fn sizes() {
    let pentominoes = "board: (width: 12, height: 12), shapes: \"pentominoes\"";
    let large = "board: (width: 64, height: 64)";
    let large_pentominoes = format!("{large}, shapes: \"pentominoes\"");
    for (name, fields, queue, portable) in [
        ("classic", "", "I,O,L,J,S,T", false),
        ("classic, portable", "", "I,O,L,J,S,T", true),
        ("12 x 12, pentominoes", pentominoes, "F,L,P,W,T", false),
        ("64 x 64", large, "I,O,L,T", false),
        ("64 x 64, pentominoes", &large_pentominoes, "I,X,F,T", false),
        ("instant gravity", "timing: (gravity: 0)", "I,O,L,J,S,T", false),
        ("cascades", "collapse: Cascade", "I,O,L,J,T", false),
    ] {
        let (nodes, seconds) = ours(fields, queue, portable);
        let rate = nodes as f64 / seconds / 1e6;
        println!("sizes: {name}, {queue}: {nodes} nodes, {rate:.0} million a second");
    }
}
