//! The question before a command that would lose something for good.

use egui::Ui;

use crate::daily::Help;
use crate::replay::Session;
use crate::ui::app::App;
use crate::ui::input::bindings::{Action, Keymap};
use crate::ui::request::Request;
use crate::ui::scenes::play::command::Command;
use crate::ui::scenes::play::recorder::is_ranked;
use crate::ui::widgets::{self, Button};

/// The command that waits for a yes.
#[derive(Clone, Copy)]
pub(in crate::ui::scenes::play) enum Confirm {
    /// It gives up a game with moves in it.
    Retry,
    /// It makes the game assisted, and so costs its record and perhaps today's check mark.
    Hint {
        costs_check_mark: bool,
    },
    /// It shows part of a puzzle's solution, and so costs every game of today its check mark.
    HintInPuzzle,
    /// It makes the game assisted.
    Undo,
    /// These leave a win one star.
    HintInLevel,
    UndoInLevel,
}

impl Confirm {
    /// The question to ask before `command`, if it needs one.
    pub fn before(
        command: &Command,
        request: &Request,
        session: &Session,
        app: &mut App,
    ) -> Option<Confirm> {
        let is_level = session.head.level.is_some();
        let has_stars = !request.variant.rules().goal.stars.is_empty();
        match command {
            // A race or a level restarts at once, since its players do that all the time.
            Command::Retry if request.variant.traits().time_counts() || is_level => None,
            // Help in a level costs only its further stars, so it is asked about only if it has some.
            Command::Hint | Command::Undo if is_level && !has_stars => None,
            Command::Hint if is_level && is_ranked(request, session) => Some(Confirm::HintInLevel),
            Command::Undo if is_level && is_ranked(request, session) && session.can_undo() => {
                Some(Confirm::UndoInLevel)
            }
            Command::Retry if request.recorded && session.game().turns() > 0 => {
                Some(Confirm::Retry)
            }
            Command::Hint
                if Help::of_hint(&request.variant) == Help::Solution
                    && is_ranked(request, session)
                    && app.profile.risks_check_mark(session, Help::Solution) =>
            {
                Some(Confirm::HintInPuzzle)
            }
            Command::Hint if is_ranked(request, session) => {
                let costs_check_mark = app.profile.risks_check_mark(session, Help::Hint);
                Some(Confirm::Hint { costs_check_mark })
            }
            Command::Undo if is_ranked(request, session) && session.can_undo() => {
                Some(Confirm::Undo)
            }
            _ => None,
        }
    }

    /// The command that waits, and the action that asked for it.
    fn command(self) -> (Command, Action) {
        match self {
            Confirm::Retry => (Command::Retry, Action::Retry),
            Confirm::Hint { .. } | Confirm::HintInPuzzle | Confirm::HintInLevel => {
                (Command::Hint, Action::Hint)
            }
            Confirm::Undo | Confirm::UndoInLevel => (Command::Undo, Action::Undo),
        }
    }

    /// The command that waits, if `action` asks for it a second time.
    pub fn answer(self, action: Action) -> Option<Command> {
        let (command, own) = self.command();
        (action == own).then_some(command)
    }

    pub fn show(self, ui: &Ui, keymap: &Keymap, app: &App) -> Option<Command> {
        let words = match self {
            Confirm::Retry => ["ask.retry", "ask.retry_cost", "action.retry"],
            Confirm::Hint { costs_check_mark: true } => {
                ["ask.hint", "ask.hint_cost", "action.hint"]
            }
            Confirm::Hint { .. } => ["ask.hint", "ask.record_cost", "action.hint"],
            Confirm::HintInPuzzle => ["ask.hint", "ask.spoiler_cost", "action.hint"],
            Confirm::Undo => ["ask.undo", "ask.record_cost", "action.undo"],
            Confirm::HintInLevel => ["ask.hint", "ask.star_cost", "action.hint"],
            Confirm::UndoInLevel => ["ask.undo", "ask.star_cost", "action.undo"],
        };
        let (command, action) = self.command();
        let [title, cost, verb] = words.map(|key| app.tr(key));
        let buttons = [(app.tr("ask.keep"), Action::Pause), (verb, action)]
            .map(|(label, action)| Button::new(label).key(keymap.label(action)));
        let agreed = widgets::question(ui, [&title, &cost], buttons)?;
        Some(if agreed { command } else { Command::Resume })
    }
}
