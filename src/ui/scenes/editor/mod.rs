//! The editor's scene. Its tabs read a [`Project`] and ask for edits; they keep none of the game.

mod analysis;
mod bar;
mod board;
mod brush;
mod chooser;
mod color;
mod commands;
mod fields;
mod files;
mod focus;
mod form;
mod formulas;
mod kinds;
mod levels;
mod pack_form;
mod palette;
mod panes;
mod questions;
mod queue;
mod rules;
mod shape_form;
mod shapes;
mod source;
mod supply;
mod survey;
mod thumbnails;

use std::path::PathBuf;

use egui::{Id, Popup, Rect, Ui, UiBuilder, Vec2, vec2};
use serde_json::{Value, json};
use web_time::Instant;

use self::commands::{Command, Next};
use self::files::Question;
use self::form::Form;
use self::panes::{GAP, cut_bottom};
use crate::document::{Report, Severity};
use crate::editor::{Edit, Project, Recovery, Template};
use crate::grid::Tiling;
use crate::ui::app::App;
use crate::ui::input::Input;
use crate::ui::probe;
use crate::ui::scene::{Go, Scene};
use crate::ui::screen::Screen;
use crate::ui::task::Task;
use crate::ui::watch::Watcher;
use crate::ui::widgets::{self, Button};
use crate::variant::rules::{Look, look_of};

/// The least room for the panels under a mouse, and under fingers, which need a tablet.
const ROOM: Vec2 = vec2(640.0, 480.0);
const ROOM_FOR_FINGERS: Vec2 = vec2(768.0, 560.0);
const ANALYSIS: f32 = 66.0;
const STATUS: f32 = 28.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Tab {
    Levels,
    Shapes,
    Board,
    Rules,
    Text,
}

pub(crate) struct Editor {
    project: Project,
    tab: Tab,
    shapes: shapes::ShapesTab,
    board: board::BoardTab,
    levels: levels::LevelsTab,
    analysis: analysis::Analysis,
    survey: survey::Survey,
    /// The field that has the keyboard, and what it holds.
    typing: Option<(Id, String)>,
    /// Whether a widget was taking the keys as the last frame ended.
    busy: bool,
    question: Option<Question>,
    /// The code of a pack, while it is being made.
    code: Option<Task<Result<String, Report>>>,
    /// Where to go once the save that is under way has succeeded.
    after_save: Option<Next>,
    recovery: Option<Recovery>,
    /// The revision that the recovery copy has, and when a newer one is due.
    kept: (u64, Option<Instant>),
    watcher: Option<(Vec<PathBuf>, Watcher)>,
    has_started: bool,
}

impl Editor {
    /// An editor on `project`, or else on a new game.
    pub fn new(app: &App, project: Option<Project>) -> Editor {
        let project = project.unwrap_or_else(|| Project::start(&app.library, Template::Placement));
        Editor {
            kept: (project.revision(), None),
            tab: if project.is_pack() { Tab::Levels } else { Tab::Shapes },
            project,
            shapes: Default::default(),
            board: Default::default(),
            levels: Default::default(),
            analysis: Default::default(),
            survey: Default::default(),
            typing: None,
            busy: false,
            question: None,
            code: None,
            after_save: None,
            recovery: Recovery::of(app.host.home()),
            watcher: None,
            has_started: false,
        }
    }

    /// The faults of the game. If it has no errors, those of another level of its pack come first.
    fn report(&self) -> &Report {
        let others = self.survey.errors(&self.project).filter(|_| self.project.variant().is_some());
        others.unwrap_or(self.project.report())
    }

    /// Shows the bar, the tab in use and the strips under it, and returns a command if one has any.
    fn panels(&mut self, ui: &mut Ui, app: &mut App) -> Option<Command> {
        let (room, screen) = (ui.max_rect().shrink2(vec2(GAP, 0.0)), app.screen());
        let (top, rest) = room.split_top_bottom_at_y(room.top() + screen.target(30.0) + 2.0 * GAP);
        // In a pack it has the buttons that step through the levels.
        let status = screen.target(STATUS) + if self.project.is_pack() { 12.0 } else { 0.0 };
        let (rest, status) = rest.split_top_bottom_at_y(rest.bottom() - status);
        let (body, analysis) = cut_bottom(rest, ANALYSIS);

        let mut command = bar::show(ui, top, app, &self.project, self.tab);
        command = command.or(bar::status(ui, status, app, &self.project, self.report()));
        if self.question.is_none() {
            let dropped = app.input.iter().find_map(|input| match input {
                Input::Dropped(path) => Some(Command::Leave(Next::File(path.clone()))),
                _ => None,
            });
            let back = (!self.busy && widgets::escape(ui)).then_some(Command::Leave(Next::Back));
            command = command.or(bar::shortcut(ui, &self.project, self.tab)).or(dropped).or(back);
        }
        // The field being typed in hands over its text in this frame, before the command runs.
        if command.is_some() {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        self.survey.follow(app, &self.project, self.tab == Tab::Levels);
        let wants_solution = self.analysis.show(ui, analysis, app, &self.project, &self.survey);
        command = self.body(ui, body, app).or(command);
        command.or(wants_solution.then_some(Command::Solution))
    }

    /// Stands in for the panels on a screen that is too small for them. The work can still be
    /// played and saved.
    fn ask_for_room(&mut self, ui: &mut Ui, app: &mut App) -> Option<Command> {
        if self.typing.is_some() {
            // The field is shown once more, unseen, to hand over what was typed in it.
            ui.memory_mut(|memory| memory.stop_text_input());
            let room = Rect::from_min_size(ui.max_rect().min, self.least_room(app.screen()));
            self.body(&mut ui.new_child(UiBuilder::new().invisible()), room, app);
        }
        let mut command = None;
        let back = widgets::page(ui, app, &app.tr("menu.editor"), &[], |ui, app| {
            widgets::scroll(ui, "room", |ui| {
                widgets::card(ui, |ui| {
                    ui.heading(app.tr("editor.no_room"));
                    widgets::note(ui, &app.tr("editor.no_room.note"));
                    if !self.project.is_edited() && !self.project.is_on_disk() {
                        return;
                    }
                    widgets::note(
                        ui,
                        &app.tr_with("editor.no_room.kept", &[("file", &self.project.name())]),
                    );
                    let save = Button::new(app.tr("editor.save")).enabled(self.project.is_edited());
                    let pressed = widgets::buttons(ui, [Button::new(app.tr("editor.play")), save]);
                    command = pressed.map(|index| [Command::Play, Command::Save][index].clone());
                });
            });
        });
        command.or(back.then_some(Command::Leave(Next::Back)))
    }

    /// Shows the tab in use, and returns a command if it has one.
    fn body(&mut self, ui: &mut Ui, room: Rect, app: &mut App) -> Option<Command> {
        let takes_input = self.question.is_none() && !Popup::is_any_open(ui.ctx());
        let mut form = Form::new(&self.project, app, &mut self.typing);
        (form.takes_pointer, form.takes_keys) = (takes_input, takes_input && !self.busy);
        // With a mere salt, a button that appears elsewhere would renumber the tab's widgets, which
        // closes their popups and ends their drags.
        let id = Id::unique(("tab", self.tab));
        let ui = &mut ui.new_child(UiBuilder::new().scope_id(id).max_rect(room));
        let mut command = None;
        match self.tab {
            Tab::Text => source::show(ui, &mut form),
            Tab::Levels if self.project.is_pack() => {
                command = self.levels.show(ui, &mut form, &mut self.survey)
            }
            _ if self.project.tree().is_none() => command = source::broken(ui, &form),
            Tab::Shapes | Tab::Levels => self.shapes.show(ui, &mut form),
            _ if self.project.is_set() => command = source::only_shapes(ui, &form),
            Tab::Board => self.board.show(ui, &mut form),
            Tab::Rules => rules::show(ui, &mut form),
        }
        for (edit, gesture) in form.finish() {
            match (self.project.apply(&edit, gesture), edit) {
                (Err(refusal), _) => app.warn(refusal.message),
                (_, Edit::Retile(Tiling::Hexagons)) => app.toast(app.tr("editor.now_hexagons")),
                (_, Edit::Retile(Tiling::Squares)) => app.toast(app.tr("editor.now_squares")),
                _ => {}
            }
            ui.ctx().request_repaint();
        }
        if self.typing.is_none() && !ui.input(|input| input.pointer.any_down()) {
            self.project.end_gesture();
        }
        command
    }
}

impl Scene for Editor {
    fn name(&self) -> &'static str {
        "editor"
    }

    fn look(&self) -> Look {
        // Read from the tree, so that a half-typed formula does not change the window's colours.
        self.project.tree().map(look_of).unwrap_or_default()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        if !std::mem::replace(&mut self.has_started, true) {
            self.offer_recovery(app);
        }
        focus::follow(ui.ctx(), self.question.is_some());
        let has_room =
            (ui.max_rect().size().round() - self.least_room(app.screen())).min_elem() >= 0.0;
        let command = if has_room { self.panels(ui, app) } else { self.ask_for_room(ui, app) };
        let go = match command {
            Some(command) => {
                self.typing = None;
                ui.ctx().request_repaint();
                self.command(command, app)
            }
            None => self.ask(ui, app),
        };
        self.deliver_link(app);
        self.sync_files(ui.ctx(), app);
        self.busy = focus::is_claimed(ui.ctx());
        go
    }

    fn cover(&mut self, app: &mut App) {
        self.save_recovery_copy(app);
    }

    fn least_room(&self, screen: Screen) -> Vec2 {
        if screen.for_fingers { ROOM_FOR_FINGERS } else { ROOM }
    }

    fn may_close(&mut self, _: &mut App) -> bool {
        if self.project.is_edited() {
            self.question = Some(Question::Unsaved(Next::Quit));
        }
        !self.project.is_edited()
    }

    fn close(&mut self, app: &mut App) {
        // Closed without being asked, as from a test game's menu, the work is offered next time.
        self.save_recovery_copy(app);
    }

    fn takes_files(&self) -> bool {
        true
    }

    fn facts(&self) -> Value {
        let shapes = self.project.shapes();
        let shape = shapes.get(self.shapes.selected);
        json!({
            "file": self.project.name(),
            "edited": self.project.is_edited(),
            "asking": self.question.is_some(),
            "kept": self.kept.0 == self.project.revision(),
            "errors": self.report().count(Severity::Error),
            "level": self.project.part().number(),
            "levels": self.project.levels().len(),
            "unrated": self.survey.unrated().count(),
            "shapes": shapes.len(),
            "shape": shape.map(|shape| shape.name()),
            "art": shape.map(|shape| shape.pattern().art()),
            "board": self.project.board().board().art(),
            "grid": probe::rect(if self.tab == Tab::Board { self.board.grid() } else { self.shapes.grid() }),
        })
    }
}

#[cfg(test)]
mod tests;
