//! The practice room: a falling game in which any position can be set up, tried and taken back.
//!
//! The room is a [`History`] of checkpoints, one for each turn or change, and a [`Seat`] that plays on
//! from the present one. Nothing here reaches the store.
//!
//! | part | job |
//! |---|---|
//! | [`Tool`] | What a key, a button or the menu asks of the room. [`buttons`] shows them. |
//! | [`Easel`] | Paints the board. |
//! | [`QueueForm`] | Chooses the pieces. |
//! | [`clipboard`] | Turns a position into text, and back. |
//! | [`Trainer`] | Judges each piece's finesse. |

mod buttons;
mod chips;
mod clipboard;
mod easel;
mod history;
mod queue;
mod tools;
mod trainer;

use std::mem::discriminant;

use egui::{Painter, Rect, Ui};

use self::easel::Easel;
use self::history::History;
use self::queue::QueueForm;
use self::tools::Tool;
use self::trainer::Trainer;
use super::dialogs;
use super::seat::Seat;
use crate::game::falling::{Checkpoint, Queue};
use crate::game::{Event, Game};
use crate::replay::Session;
use crate::store::TouchControls;
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::scene::{Go, Scene};
use crate::ui::sound::Cue;
use crate::ui::stage::layout;
use crate::ui::stage::{Arrangement, chrome, key_hints};
use crate::ui::{probe, widgets};
use crate::variant::Piece;
use crate::variant::rules::Look;

/// The scene of the practice room.
pub(crate) struct Practice {
    history: History,
    seat: Seat,
    phase: Phase,
    has_gravity: bool,
    trainer: Option<Trainer>,
    easel: Easel,
    /// The pieces that the player last chose.
    queue: Queue,
    /// Whether the host has been asked for the clipboard, which it hands over as a link.
    awaits_paste: bool,
}

/// What has the player's input.
enum Phase {
    Playing,
    Menu,
    Painting,
    Queueing(QueueForm),
    /// A touch player chooses between gestures and buttons.
    Choosing,
}

impl Practice {
    /// The room at the start of the game that `request` asks for, which must be a falling one.
    pub fn new(request: &Request, app: &App) -> Practice {
        let setup = request.setup(app);
        let room = Practice::of_game(&request.game(&setup), app);
        Practice { queue: Queue { held: None, pieces: setup.queue }, ..room }
    }

    /// The same, with the finesse trainer on.
    pub fn training(request: &Request, app: &App) -> Practice {
        Practice { trainer: Some(Trainer::default()), ..Practice::new(request, app) }
    }

    /// The room at the position of a falling `game`, with its piece back at the top.
    pub fn of_game(game: &Game, app: &App) -> Practice {
        let start = checkpoint(game);
        let session = Session::of_game(start.play(false, app.settings().handling));
        Practice {
            seat: Seat::new(session, None, app),
            history: History::new(start),
            phase: Phase::Playing,
            has_gravity: false,
            trainer: None,
            easel: Easel::new(game.variant()),
            queue: Queue::default(),
            awaits_paste: false,
        }
    }

    fn present_game(&self, app: &App) -> Game {
        self.history.present().play(self.has_gravity, app.settings().handling)
    }

    /// Gives the seat the present position, with its piece at the top.
    fn deal_again(&mut self, app: &App) {
        let session = self.seat.session().moved_to(self.present_game(app));
        self.seat.replace_game(session, None, app);
    }

    /// Whether pieces are steered by gestures, in which every column is a press of its own.
    fn has_gestures(&self, app: &App) -> bool {
        self.seat.touch_controls(app) == Some(TouchControls::Gestures)
    }

    /// Takes a frame's input and lets its time pass. Fingers steer within `area`.
    fn play(&mut self, view: &Arrangement, area: Rect, app: &mut App) {
        let is_playing = matches!(self.phase, Phase::Playing);
        let inputs = self.seat.read_input(!is_playing, app);
        let area = if is_playing { area } else { Rect::NOTHING };
        self.seat.steer_by_touch(view, area, is_playing, app);
        if !is_playing {
            return;
        }
        for input in inputs {
            self.follow_game(app);
            self.seat.play(input, view, app);
        }
        self.seat.advance(app);
        self.follow_game(app);
    }

    /// Keeps the position after a turn, unless the trainer refuses the turn.
    fn follow_game(&mut self, app: &mut App) {
        let events = self.seat.take_events(app);
        let Some(turn) = events.into_iter().find_map(Event::into_turn) else { return };
        let is_judged = self.trainer.is_some() && !self.has_gestures(app);
        let judged = is_judged.then(|| self.present_game(app)).zip(self.trainer.as_mut());
        if judged.is_none_or(|(before, trainer)| trainer.accepts(&before, &turn)) {
            self.history.push(checkpoint(self.seat.game()));
        } else {
            app.play(Cue::Refuse);
            self.deal_again(app);
        }
    }

    /// Stops the clock, releases the player's keys, and enters `phase`.
    fn halt(&mut self, phase: Phase, app: &App) {
        self.seat.halt(app);
        self.phase = phase;
    }

    /// Goes to the position that `step` leads to, and closes any dialog to show it.
    fn travel(&mut self, step: impl FnOnce(&mut History), app: &App) {
        step(&mut self.history);
        self.trainer.iter_mut().for_each(Trainer::forget_lesson);
        if !matches!(self.phase, Phase::Painting) {
            self.phase = Phase::Playing;
        }
        self.deal_again(app);
    }

    /// Starts from `checkpoint` with the chosen pieces, and new ones after them.
    fn deal_queue(&mut self, mut checkpoint: Checkpoint, app: &App) {
        checkpoint.set_queue(&self.queue, app.host.fresh_seed());
        self.travel(|history| history.set_up(checkpoint), app);
    }

    fn figures(&self, app: &App) -> Vec<(String, String)> {
        let own = (app.tr("figure.pieces"), self.seat.game().turns().to_string());
        [own].into_iter().chain(self.trainer.iter().flat_map(|it| it.figures(app))).collect()
    }

    /// Plays and draws the game, and returns the tool of a button that was pressed.
    fn show_game(&mut self, ui: &mut Ui, app: &mut App) -> Option<Tool> {
        let mut strips = layout::strips(ui.max_rect(), app.screen().keys);
        let row = buttons::take_row(&mut strips, app);
        let view = self.seat.arrange(&strips, &self.figures(app), app);
        self.play(&view, buttons::steering_area(ui.max_rect(), &strips, row), app);

        let pressed = self.show_bars(ui, (&strips, row), app);
        let view = self.seat.paint(ui.painter(), &strips, &self.figures(app), false, app);
        if let Some(trainer) = &self.trainer {
            trainer.paint(ui.painter(), &view, self.seat.keymap(), app);
        }
        self.paint_footer(ui.painter(), &view, strips.footer, app);
        pressed
    }

    /// Says why nothing is happening, or else lists the game's keys.
    fn paint_footer(&self, painter: &Painter, view: &Arrangement, footer: Rect, app: &App) {
        let game = self.seat.game();
        let notice = if let Some(ending) = game.ending() {
            app.tr_with("practice.over", &[("why", &app.text.ending(ending)[1])])
        } else if self.trainer.is_some() && self.has_gestures(app) {
            app.tr("practice.needs_buttons")
        } else {
            let hints = key_hints::of_moves(game.variant(), self.seat.keymap(), false, app);
            return widgets::hints(painter, footer, &hints);
        };
        chrome::banner(painter, view, &notice, app);
    }

    /// Shows the phase's dialog, if it has one, and returns the player's answer.
    fn show_dialog(&mut self, ui: &Ui, app: &mut App) -> Option<Tool> {
        let variant = self.history.present().variant();
        match &mut self.phase {
            Phase::Menu => self.show_menu(ui, app),
            Phase::Choosing => dialogs::choose_controls(ui, variant, app).map(|_| Tool::Resume),
            Phase::Queueing(form) => {
                if form.show(ui, variant, app)? {
                    self.queue = form.queue();
                    self.deal_queue(self.history.present().clone(), app);
                }
                Some(Tool::Resume)
            }
            Phase::Playing | Phase::Painting => None,
        }
    }
}

fn checkpoint(game: &Game) -> Checkpoint {
    Checkpoint::of(game).expect("only falling games are offered the room")
}

impl Scene for Practice {
    fn name(&self) -> &'static str {
        "practice"
    }

    fn look(&self) -> Look {
        self.seat.game().variant().rules().look
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        self.take_paste(ui, app);
        let pressed = if matches!(self.phase, Phase::Painting) {
            self.seat.read_input(true, app);
            self.show_easel(ui, app)
        } else {
            self.show_game(ui, app)
        };
        // A dialog waits a frame, so that the key which opened it cannot also answer it.
        let phase_before = discriminant(&self.phase);
        let go = pressed.or(self.keyed_tool(ui, app)).map_or(Go::Stay, |it| self.run(it, ui, app));
        if phase_before == discriminant(&self.phase)
            && let Some(tool) = self.show_dialog(ui, app)
        {
            return self.run(tool, ui, app);
        }
        go
    }

    fn cover(&mut self, app: &mut App) {
        self.seat.halt(app);
        if self.has_gravity && matches!(self.phase, Phase::Playing) {
            self.phase = Phase::Menu;
        }
    }

    fn resume(&mut self, app: &mut App) {
        self.seat.regain_input(app);
        // The player's handling may have changed.
        self.deal_again(app);
    }

    fn takes_pad(&self) -> bool {
        matches!(self.phase, Phase::Playing)
    }

    fn facts(&self) -> serde_json::Value {
        let (mut facts, game) = (self.seat.facts(), self.seat.game());
        let name = |piece: Piece| piece.text(game.variant().shapes());
        facts["phase"] = match self.phase {
            Phase::Playing => "playing",
            Phase::Menu => "menu",
            Phase::Painting => "painting",
            Phase::Queueing(_) => "queueing",
            Phase::Choosing => "choosing",
        }
        .into();
        facts["queue"] = game.dealt().into_iter().chain(game.previews()).map(name).collect();
        facts["held"] = game.held().map(name).into();
        facts["canvas_rect"] = probe::rect(self.easel.canvas);
        facts
    }
}
