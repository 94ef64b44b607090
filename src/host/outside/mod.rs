//! An outside bot: a program that speaks the bot protocol, and runs only while it is its turn.
//!
//! Only `cli` makes one, from the player's own arguments. Every fault of the program comes back as
//! words that are safe to print, and that follow its name: "found no move".

mod group;
mod mind;
mod process;

use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use mind::OutsideMind;
use process::Process;
use serde_json::{Value, json};

use crate::game::{Game, Move};
use crate::tbp::{Dialect, FromBot, FrontEnd, Lock};
use crate::text::{printable, quoted};

/// The most messages that may come before the one that was asked for.
const MOST_UNASKED: usize = 1000;
/// A bot that has had no time to find a move suggests none, so for this long it is asked again.
const SECOND_CHANCES: Duration = Duration::from_millis(250);
const PAUSE: Duration = Duration::from_millis(5);
const LONGEST_NAME: usize = 32;

/// How to run an outside bot.
#[derive(Clone)]
pub(crate) struct Launch {
    pub program: String,
    pub arguments: Vec<String>,
    pub dialect: Dialect,
    /// How long it thinks about each piece before it is asked for a move.
    pub think: Duration,
    /// How long it may take over any answer.
    pub patience: Duration,
}

pub(crate) struct OutsideBot {
    launch: Launch,
    /// What it calls itself.
    pub name: String,
    /// `None` after a fault, until it is next needed.
    running: Option<Running>,
    /// How long it has been let run in its turns.
    pub time_used: Duration,
}

struct Running {
    process: Process,
    front_end: FrontEnd,
    patience: Duration,
}

impl OutsideBot {
    /// Starts the program, and agrees on the rules with it.
    pub fn start(launch: Launch) -> Result<Self, String> {
        let (running, name) = Running::start(&launch)?;
        let name = if name.trim().is_empty() { &launch.program } else { name.trim() };
        let name = printable(&name.chars().take(LONGEST_NAME).collect::<String>());
        Ok(Self { launch, name, running: Some(running), time_used: Duration::ZERO })
    }

    /// The moves that lock the next piece of `game`, which is not over. After a fault the program is
    /// gone, and another call starts it again.
    pub fn moves(&mut self, game: &Game) -> Result<Vec<Move>, String> {
        let (waits, game) = crate::bot::falling::await_piece(game);
        if game.is_over() {
            return Ok(waits);
        }
        let mut running = match self.running.take() {
            Some(running) => running,
            None => Running::start(&self.launch)?.0,
        };
        let (messages, began) = (running.front_end.show(&game), Instant::now());
        let suggested = running.turn(&messages, self.launch.think);
        self.time_used += began.elapsed();
        let moves = running.front_end.choose(&game, &suggested?)?;
        self.running = Some(running);
        Ok([waits, moves].concat())
    }

    /// Asks the program to quit, and sees that it has.
    pub fn quit(&mut self) {
        if let Some(Running { process, .. }) = self.running.take() {
            process.set_running(true);
            process.send(&json!({ "type": "quit" }));
            process.wait_briefly();
        }
    }
}

impl Drop for OutsideBot {
    fn drop(&mut self) {
        self.quit();
    }
}

impl Running {
    /// The program, ready and suspended, and the name that it gave.
    fn start(launch: &Launch) -> Result<(Self, String), String> {
        let process = Process::start(&launch.program, &launch.arguments)
            .map_err(|error| format!("cannot be started: {error}"))?;
        let front_end = FrontEnd::new(launch.dialect.clone());
        let mut running = Self { process, front_end, patience: launch.patience };
        let FromBot::Info { name } = running.receive("info")? else {
            return Err("did not begin with `info`".to_owned());
        };
        running.send(&running.front_end.rules())?;
        let FromBot::Ready = running.receive("ready")? else {
            return Err("did not answer `rules` with `ready`".to_owned());
        };
        running.process.set_running(false);
        Ok((running, name))
    }

    /// Lets the bot hear `messages` and `think`, and gives the moves that it then suggests.
    fn turn(&mut self, messages: &[Value], think: Duration) -> Result<Vec<Lock>, String> {
        self.process.set_running(true);
        messages.iter().try_for_each(|message| self.send(message))?;
        let mut suggested = self.ask_after(think)?;
        let late = Instant::now() + SECOND_CHANCES;
        while suggested.is_empty() && Instant::now() < late {
            suggested = self.ask_after(PAUSE)?;
        }
        // Where it cannot be suspended, it is told to stop, and starts each turn afresh.
        if !self.process.set_running(false)
            && let Some(stop) = self.front_end.stop()
        {
            self.send(&stop)?;
        }
        Ok(suggested)
    }

    fn ask_after(&mut self, pause: Duration) -> Result<Vec<Lock>, String> {
        thread::sleep(pause);
        self.send(&json!({ "type": "suggest" }))?;
        match self.receive("suggestion")? {
            FromBot::Suggestion(suggested) => Ok(suggested),
            _ => Err("did not answer `suggest` with `suggestion`".to_owned()),
        }
    }

    fn send(&self, message: &Value) -> Result<(), String> {
        self.process.send(message).then_some(()).ok_or_else(|| "does not read its input".to_owned())
    }

    /// The next message of a known type, where one of the type `awaited` is due.
    fn receive(&mut self, awaited: &str) -> Result<FromBot, String> {
        let deadline = Instant::now() + self.patience;
        for _ in 0..MOST_UNASKED {
            let left = deadline.saturating_duration_since(Instant::now());
            let line = self.process.output.recv_timeout(left).map_err(|error| match error {
                RecvTimeoutError::Timeout => {
                    format!("sent no `{awaited}` in {} ms", self.patience.as_millis())
                }
                RecvTimeoutError::Disconnected => format!("ended with {}", self.process.ending()),
            })?;
            match line.and_then(|line| FromBot::read(&line)) {
                Err(fault) => return Err(format!("sent a bad message: {fault}")),
                Ok(FromBot::Error { reason }) => {
                    return Err(format!("refused: {}", quoted(&reason)));
                }
                Ok(FromBot::Unknown) => {}
                Ok(message) => return Ok(message),
            }
        }
        Err(format!("flooded its output: {MOST_UNASKED} lines came in place of `{awaited}`"))
    }
}
