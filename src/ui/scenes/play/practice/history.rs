//! The positions that the room has been through, for undo, redo and restart.

use crate::game::falling::Checkpoint;

/// The most positions that are kept. The oldest go first, but never the one to restart from.
const MOST_STEPS: usize = 500;

struct Step {
    checkpoint: Checkpoint,
    /// Whether the player set it up, and so restarts from it.
    is_start: bool,
}

pub(super) struct History {
    steps: Vec<Step>,
    present: usize,
    /// Whether the present step is a stroke of paint that is still being made.
    is_wet: bool,
}

impl History {
    pub fn new(checkpoint: Checkpoint) -> History {
        History { steps: vec![Step { checkpoint, is_start: true }], present: 0, is_wet: false }
    }

    pub fn present(&self) -> &Checkpoint {
        &self.steps[self.present].checkpoint
    }

    /// Adds the position after a turn. What was undone is forgotten.
    pub fn push(&mut self, checkpoint: Checkpoint) {
        self.steps.truncate(self.present + 1);
        if self.steps.len() == MOST_STEPS {
            self.steps.remove(usize::from(self.start() == 0));
            self.steps[0].is_start = true;
        }
        self.steps.push(Step { checkpoint, is_start: false });
        self.go_to(self.steps.len() - 1);
    }

    /// Adds a position that the player has set up.
    pub fn set_up(&mut self, checkpoint: Checkpoint) {
        self.push(checkpoint);
        self.start_here();
    }

    /// The same, but all until [`Self::end_stroke`] are one step.
    pub fn paint(&mut self, checkpoint: Checkpoint) {
        if self.is_wet {
            self.steps[self.present].checkpoint = checkpoint;
        } else {
            self.set_up(checkpoint);
            self.is_wet = true;
        }
    }

    pub fn end_stroke(&mut self) {
        self.is_wet = false;
    }

    /// Makes the present position the one to restart from.
    pub fn start_here(&mut self) {
        self.steps[self.present].is_start = true;
    }

    pub fn can_undo(&self) -> bool {
        self.present > 0
    }

    pub fn can_redo(&self) -> bool {
        self.present + 1 < self.steps.len()
    }

    pub fn undo(&mut self) {
        self.go_to(self.present.saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.go_to(self.present + usize::from(self.can_redo()));
    }

    /// Undoes every turn since the latest start, so they can be redone.
    pub fn restart(&mut self) {
        self.go_to(self.start());
    }

    fn start(&self) -> usize {
        self.steps[..=self.present].iter().rposition(|step| step.is_start).unwrap_or(0)
    }

    fn go_to(&mut self, step: usize) {
        (self.present, self.is_wet) = (step, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Handling, Move};
    use crate::variant::Variant;

    #[test]
    fn a_long_run_forgets_its_oldest_turns_and_keeps_its_start() {
        let rules =
            r#"(mode: Falling, board: (width: 1, height: 4), shapes: [(name: "o", art: ["x"])])"#;
        let first = Game::new(&Variant::from_text(rules).unwrap(), 1);
        let mut history = History::new(Checkpoint::of(&first).unwrap());
        let game = |history: &History| history.present().play(false, Handling::default());
        for _ in 0..MOST_STEPS + 10 {
            let next = game(&history).after(&Move::parse_list("HD").unwrap()).unwrap();
            history.push(Checkpoint::of(&next).unwrap());
        }
        history.restart();
        assert_eq!(game(&history).turns(), 0);
        history.redo();
        assert_eq!(game(&history).turns(), 12);
    }
}
