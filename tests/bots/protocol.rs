//! `gridlark tbp`, as a front end meets it.

use std::io::Write;
use std::process::{Output, Stdio};

use serde_json::{Value, json};

use crate::support::Folder;

/// Runs the bot until `input` is used up.
fn run(input: &[u8]) -> Output {
    let folder = Folder::with(&[]);
    let mut command = folder.command("tbp");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A bot that has met a fault reads no further.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

/// What the bot says after `info`.
fn replies(messages: &[Value]) -> Vec<Value> {
    let output = run(messages.iter().map(|it| format!("{it}\r\n")).collect::<String>().as_bytes());
    assert!(output.status.success(), "{output:?}");
    let lines = String::from_utf8(output.stdout).unwrap();
    let mut said: Vec<Value> = lines.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(said.remove(0)["type"], "info");
    said
}

/// A `start` with `rows` from the floor up.
fn start(rows: &[&str], queue: &[&str]) -> Value {
    let mut board = vec![vec![None; 10]; 40];
    for (row, art) in board.iter_mut().zip(rows) {
        *row = art.chars().map(|cell| (cell == '#').then_some("G")).collect();
    }
    json!({ "type": "start", "board": board, "queue": queue, "hold": null, "combo": 0, "back_to_back": false })
}

fn plain(kind: &str) -> Value {
    json!({ "type": kind })
}

#[test]
fn it_ignores_what_it_does_not_know_and_what_comes_while_it_is_stopped() {
    let said = replies(&[
        json!({ "type": "rules", "randomizer": "novel", "extra": 1 }),
        plain("stop"),
        json!({ "type": "novel", "board": 7 }),
        json!({ "type": "new_piece", "piece": "T" }),
        plain("suggest"),
        start(&[], &[]),
        json!({ "type": "new_piece", "piece": "O" }),
        plain("suggest"),
        plain("quit"),
        plain("suggest"),
    ]);
    assert_eq!(said.len(), 3, "{said:?}");
    assert_eq!((&said[0], &said[1]["moves"]), (&plain("ready"), &json!([])));
    assert_eq!(said[2]["moves"][0]["location"]["type"], "O");
}

#[test]
fn it_states_the_spin_that_it_makes() {
    let slot = start(&["##.#######", "#...######", "##........"], &["T"]);
    let location = json!({ "type": "T", "orientation": "south", "x": 2, "y": 1 });
    let said = replies(&[slot, plain("suggest")]);
    assert_eq!(said[0]["moves"], json!([{ "location": location, "spin": "full" }]));
}

#[test]
fn it_plays_beside_a_tower_of_40_rows_and_has_no_move_under_one() {
    for (row, moves) in [("#.........", 1), ("....#.....", 0), ("##########", 0)] {
        let said = replies(&[start(&[row; 40], &["T", "I"]), plain("suggest")]);
        assert_eq!(said[0]["moves"].as_array().unwrap().len(), moves, "{row}");
    }
}

#[test]
fn bad_input_is_an_error_that_names_the_line_and_the_cause() {
    let play = |piece, y| {
        let location = json!({ "type": piece, "orientation": "north", "x": 4, "y": y });
        json!({ "type": "play", "move": { "location": location, "spin": "none" } }).to_string()
    };
    for (line, cause) in [
        ("\u{1b}[2J{".to_owned(), "not JSON"),
        ("[]".to_owned(), "`type`"),
        (plain("start").to_string(), "`board`"),
        (start(&["###"], &[]).to_string(), "rows of 10 cells"),
        (start(&[], &["X"]).to_string(), "`queue` takes one of"),
        (play("I", 0), "neither in play nor on hold"),
        (play("T", -1), "does not fit"),
        (play("T", i64::MAX), "`y`"),
        ("x".repeat(2 << 20), "megabyte"),
    ] {
        let output = run(format!("\u{feff}{}\n\n{line}\n", start(&[], &["T", "O"])).as_bytes());
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(
            said.contains("line 3") && said.contains(cause) && !said.contains('\u{1b}'),
            "{said}"
        );
    }
    Folder::with(&[]).refuses("tbp pairs", 1, &["cannot express `pairs`"]);
}
