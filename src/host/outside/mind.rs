//! An outside bot as the opponent in the window, which cannot wait for it.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use super::OutsideBot;
use crate::bot::opponent::Mind;
use crate::game::{Game, Move};

/// Asks a bot on another thread. Each round has one of its own, and all share the program.
pub(crate) struct OutsideMind {
    bot: Arc<Mutex<OutsideBot>>,
    answer: Option<Receiver<Result<Vec<Move>, String>>>,
}

impl OutsideMind {
    pub fn new(bot: OutsideBot) -> Self {
        Self { bot: Arc::new(bot.into()), answer: None }
    }

    /// A mind for another round, which has been asked nothing.
    pub fn another(&self) -> Self {
        Self { bot: self.bot.clone(), answer: None }
    }

    /// Ends the program, once it has given any answer that it owes.
    pub fn quit(&self) {
        self.bot.lock().unwrap_or_else(PoisonError::into_inner).quit();
    }
}

impl Mind for OutsideMind {
    fn ask(&mut self, game: &Game) {
        let (sender, answer) = mpsc::channel();
        let (bot, game) = (self.bot.clone(), game.clone());
        thread::spawn(move || {
            let moves = bot.lock().unwrap_or_else(PoisonError::into_inner).moves(&game);
            sender.send(moves.map_err(|why| format!("it {why}")))
        });
        self.answer = Some(answer);
    }

    fn poll(&mut self) -> Option<Result<Vec<Move>, String>> {
        let answer = match self.answer.as_ref()?.try_recv() {
            Ok(answer) => answer,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err("it gave no answer".into()),
        };
        self.answer = None;
        Some(answer)
    }
}
