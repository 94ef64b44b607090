//! A match in the window, against a bot or a friend.
//!
//! | part | job |
//! |---|---|
//! | [`MatchLobby`] | Chooses the opponent and the length, and lists earlier matches. |
//! | [`MatchScene`] | Runs the rounds, from each countdown to its result. |
//! | [`Table`] | The match and its bot, shared by two seats. |
//! | [`Sides`] | The two seats, and which key, pad or finger is whose. |
//! | [`arena`] | Where the boards go, with their headings and meters. |
//! | [`MatchViewer`] | Plays a stored match. |

mod arena;
mod dialogs;
mod keys;
mod lobby;
mod names;
mod replay;
mod sides;
mod table;

use std::cell::RefCell;
use std::mem::discriminant;
use std::rc::Rc;

use egui::{Rect, Ui};
use serde_json::json;

use self::arena::Room;
use self::dialogs::Command;
pub(crate) use self::lobby::MatchLobby;
pub(crate) use self::replay::MatchViewer;
use self::sides::{Sides, presses};
pub(crate) use self::table::Outsider;
use self::table::{Side, Table};
use super::countdown::{self, Countdown};
use super::dialogs::choose_controls;
use super::wait::Wait;
use crate::document::Report;
use crate::store;
use crate::ui::app::App;
use crate::ui::input::bindings::Action;
use crate::ui::request::Request;
use crate::ui::scene::{Go, Scene};
use crate::ui::stage::icons::Icon;
use crate::ui::stage::layout::{self, Form, Strips};
use crate::ui::stage::{chrome, key_hints};
use crate::ui::{probe, widgets};
use crate::variant::rules::Look;
use crate::versus::{Match, MatchReplay, Terms, Verdict};

enum Phase {
    Countdown(Countdown),
    Playing,
    Paused,
    /// A touch player chooses between gestures and buttons.
    Choosing,
    /// The round is over, and its result shows after a wait.
    Decided(Verdict, Wait),
}

impl Phase {
    fn is_running(&self) -> bool {
        matches!(self, Phase::Countdown(_) | Phase::Playing)
    }
}

struct MatchScene {
    /// What a rematch is of.
    request: Request,
    table: Rc<RefCell<Table>>,
    sides: Sides,
    phase: Phase,
    pause_button: Rect,
}

impl MatchScene {
    fn start(
        request: &Request,
        terms: Terms,
        outsider: Option<Outsider>,
        app: &mut App,
    ) -> Result<MatchScene, Report> {
        let mut played = Match::new(&request.variant, terms)?;
        if request.recorded {
            app.profile.start_match(&mut played, app.host.local_time());
        }
        MatchScene::of(played, request, outsider, app)
    }

    /// Takes up a match that the profile has open, at its next round if the latest is over.
    fn of(
        mut played: Match,
        request: &Request,
        outsider: Option<Outsider>,
        app: &mut App,
    ) -> Result<MatchScene, Report> {
        if request.recorded {
            request.variant.name().clone_into(&mut app.profile.settings.last_played);
        }
        played.next_round();
        let are_friends = names::are_friends(&played.terms().players);
        let table = Table::new(played, outsider);
        let seated = table.borrow_mut().seat_opponent();
        seated.inspect_err(|_| app.profile.leave_match(&mut table.borrow_mut().played))?;
        Ok(MatchScene {
            request: request.clone(),
            sides: Sides::new(Side::both(&table), are_friends, app),
            table,
            phase: Phase::Countdown(Countdown::new(countdown::SLOW)),
            pause_button: Rect::ZERO,
        })
    }

    /// Stops the clock, releases the players' keys, and enters `phase`.
    fn halt(&mut self, phase: Phase, app: &App) {
        self.sides.people().iter_mut().for_each(|seat| seat.halt(app));
        self.phase = phase;
    }

    /// Takes a frame's input and lets its time pass.
    fn update(&mut self, ui: &mut Ui, form: Form, rooms: &[Room; 2], app: &mut App) {
        let inputs = self.sides.read_input(!self.phase.is_running(), app);
        let first = &mut self.sides.seats[0];
        let is_away = first.is_interrupted(form, app) || first.has_stalled(app);
        let asks_pause = presses(&inputs, Action::Pause);
        match self.phase {
            Phase::Paused if asks_pause => {
                self.phase = Phase::Countdown(Countdown::new(countdown::QUICK))
            }
            Phase::Paused | Phase::Choosing | Phase::Decided(..) => {}
            _ if is_away || asks_pause || app.went_back() => self.halt(Phase::Paused, app),
            _ if first.must_choose_controls(app) => self.halt(Phase::Choosing, app),
            _ => {}
        }
        let state = (self.phase.is_running(), matches!(self.phase, Phase::Playing));
        self.sides.steer(ui, rooms, &inputs, state, app);
        if self.phase.is_running() {
            self.pass_time(app);
        }
    }

    fn pass_time(&mut self, app: &mut App) {
        app.egui.request_repaint();
        self.table.borrow_mut().think(app);
        if let Phase::Countdown(countdown) = &mut self.phase {
            if !countdown.tick(app) {
                return;
            }
            self.phase = Phase::Playing;
            self.sides.people().iter_mut().for_each(|seat| seat.start(app));
        }
        self.sides.people().iter_mut().for_each(|seat| seat.advance(app));
        self.sides.catch_up(app);
        app.profile.save_match(&mut self.table.borrow_mut().played);
        let Some(verdict) = self.table.borrow().played.verdict() else { return };
        self.sides.greet(verdict, app);
        let wait = Wait::after(&self.sides.seats.each_ref().map(|it| it.live().stage()), app);
        self.halt(Phase::Decided(verdict, wait), app);
    }

    fn title_bar(&mut self, ui: &mut Ui, strips: &Strips, app: &App) {
        let (title, line) = {
            let played = &self.table.borrow().played;
            let round = played.rounds().len() + usize::from(played.verdict().is_none());
            let line = app
                .tr_with("match.round", &[("round", &round), ("count", &played.terms().first_to)]);
            (app.text.title(played.game(0).variant()), line)
        };
        let buttons = [(app.tr("action.pause"), Some(Icon::Pause))];
        let (rect, is_pressed) = chrome::bar(ui, strips, (&title, &line), &buttons, app)[0];
        self.pause_button = rect;
        if is_pressed && self.phase.is_running() && !self.sides.seats[0].is_dragged_by_finger() {
            self.halt(Phase::Paused, app);
        }
    }

    fn paint(&mut self, ui: &Ui, footer: Rect, rooms: &[Room; 2], app: &App) {
        let (painter, played) = (ui.painter(), &self.table.borrow().played);
        let is_covered = matches!(self.phase, Phase::Paused | Phase::Choosing);
        let are_friends = self.sides.are_friends();
        for (side, room) in rooms.iter().enumerate() {
            let layout = self.sides.paint(painter, side, room, is_covered, app);
            let game = played.game(side);
            room.paint_marks(painter, played, side, layout, app);
            let Some(seat) = self.sides.people().get(side) else { continue };
            if let Phase::Countdown(countdown) = &self.phase {
                countdown.paint(painter, layout.board.center(), app);
            }
            let mut hints = key_hints::of_moves(game.variant(), seat.keymap(), false, app);
            let pause =
                || key_hints::of_actions(seat.keymap(), &[Action::Pause], "action.pause", app);
            hints.extend((!are_friends).then(pause));
            if footer.height() > 0.0 {
                widgets::hints(
                    painter,
                    if are_friends { room.strips.footer } else { footer },
                    &hints,
                );
            }
        }
    }

    fn dialog(&mut self, ui: &Ui, app: &mut App) -> Option<Command> {
        let played = &self.table.borrow().played;
        match &mut self.phase {
            Phase::Countdown(_) | Phase::Playing => None,
            Phase::Paused => dialogs::pause(ui, played, &self.sides, app),
            Phase::Choosing => {
                choose_controls(ui, played.game(0).variant(), app).map(|_| Command::Resume)
            }
            Phase::Decided(verdict, wait) => {
                wait.poll(ui, &self.sides.seats.each_ref().map(|it| it.keymap()), app)?;
                dialogs::result(ui, played, *verdict, app)
            }
        }
    }

    fn run(&mut self, command: Command, app: &mut App) -> Result<Go, Report> {
        match command {
            Command::Go(go) => return Ok(go),
            Command::Resume => self.phase = Phase::Countdown(Countdown::new(countdown::QUICK)),
            Command::ChooseControls => self.phase = Phase::Choosing,
            Command::SwapPads => {
                self.sides.swap_pads(app);
                app.toast(app.tr("match.pads_swapped"));
            }
            Command::NextRound => {
                self.table.borrow_mut().played.next_round();
                self.table.borrow_mut().seat_opponent()?;
                self.sides.replace_games(Side::both(&self.table), app);
                self.phase = Phase::Countdown(Countdown::new(countdown::SLOW));
            }
            Command::Rematch(level) => {
                let table = self.table.borrow();
                let mut terms =
                    Terms { seed: self.request.setup(app).seed, ..table.played.terms().clone() };
                terms.players[1].level = level;
                let people = terms.players.iter_mut().filter(|it| names::is_person(it));
                people.for_each(|person| person.handling = app.settings().handling);
                let mut scene =
                    MatchScene::start(&self.request, terms, table.outsider.clone(), app)?;
                scene.sides.keep_pads_of(&self.sides);
                return Ok(Go::replace(scene));
            }
            Command::Watch => {
                let text = self.table.borrow().played.to_text();
                let replay = MatchReplay::parse("the match", text.as_bytes())?;
                return Ok(Go::push(MatchViewer::new(replay, app)));
            }
        }
        Ok(Go::Stay)
    }
}

impl Scene for MatchScene {
    fn name(&self) -> &'static str {
        "match"
    }

    fn look(&self) -> Look {
        self.request.variant.rules().look
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        if self.request.returns_to_editor(app) {
            return Go::Back;
        }
        let mut strips = layout::strips(ui.max_rect(), app.screen().keys);
        if self.sides.are_friends() && strips.form == Form::Roomy {
            // Each player's keys take two rows.
            (strips.stage, strips.footer) = strips
                .stage
                .union(strips.footer)
                .split_top_bottom_at_y(strips.footer.bottom() - 58.0);
        }
        let stage = self.sides.seats[0].live().stage();
        let rooms = arena::rooms(&strips, &self.table.borrow().played, stage, app);
        let phase_before = discriminant(&self.phase);
        self.update(ui, strips.form, &rooms, app);
        self.title_bar(ui, &strips, app);
        self.paint(ui, strips.footer, &rooms, app);

        // A dialog waits a frame, so that the key which opened it cannot also answer it.
        let command = (phase_before == discriminant(&self.phase)).then(|| self.dialog(ui, app));
        let go = command.flatten().map_or(Ok(Go::Stay), |command| self.run(command, app));
        if phase_before != discriminant(&self.phase) {
            ui.ctx().request_repaint();
        }
        go.unwrap_or_else(|report| {
            app.warn(store::first_line(&report));
            Go::Back
        })
    }

    fn resume(&mut self, app: &mut App) {
        self.sides.people().iter_mut().for_each(|seat| seat.regain_input(app));
    }

    fn cover(&mut self, app: &mut App) {
        if self.phase.is_running() {
            self.halt(Phase::Paused, app);
        }
    }

    fn close(&mut self, app: &mut App) {
        app.profile.leave_match(&mut self.table.borrow_mut().played);
    }

    fn takes_pad(&self) -> bool {
        self.phase.is_running()
    }

    fn facts(&self) -> serde_json::Value {
        let played = &self.table.borrow().played;
        let side = |side: usize| {
            let mut facts = self.sides.seats[side].facts();
            facts["owed"] = played.game(side).owed().into();
            facts
        };
        let phase = match self.phase {
            Phase::Countdown(_) => "countdown",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
            Phase::Choosing => "choosing",
            Phase::Decided(..) if played.standing().verdict.is_some() => "over",
            Phase::Decided(..) => "decided",
        };
        let (wins, pause) = (played.standing().wins, probe::rect(self.pause_button));
        json!({ "phase": phase, "wins": wins, "sides": [side(0), side(1)], "pause": pause })
    }
}
