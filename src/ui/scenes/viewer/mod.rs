//! Watching a replay, and learning from it.
//!
//! The [`Transport`] plays it. Beside the board are its [`keys`] and figures, its [`Faults`] are
//! marked on the track, and the bot's [`Advice`] can be laid over it.

mod advice;
mod faults;
mod keys;
mod transport;

use std::path::Path;
use std::time::Duration;

use egui::{Key, Ui};
use serde_json::json;

use self::advice::Advice;
use self::faults::Faults;
pub(super) use self::transport::{Recording, Transport};
use super::play::{Play, Practice};
use super::spoiler::{self, Spoiler};
use crate::document::Report;
use crate::game::Move;
use crate::replay::{Playback, Replay};
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::scene::{Go, Scene};
use crate::ui::stage::icons::Icon;
use crate::ui::stage::layout::{self, Strips};
use crate::ui::stage::live::pace_figures;
use crate::ui::stage::{Extras, Stage, chrome, plan, time_figure};
use crate::ui::task::Task;
use crate::ui::widgets::{self, KeyHint};
use crate::variant::Mode;
use crate::variant::rules::{self, Look};

pub(crate) struct Viewer {
    replay: Replay,
    shown: ShownGame,
    transport: Transport,
    /// A copy of the playback, until the first frame starts to look for faults in it.
    unsearched: Option<Playback>,
    search: Option<Task<Faults>>,
    /// `None` while the bot's moves are not shown.
    advice: Option<Advice>,
    /// Help with a daily that waits for the player to accept its cost.
    asking: Option<(Help, Spoiler)>,
}

#[derive(Clone, Copy)]
enum Help {
    Advice,
    PlayFromHere,
}

/// The recording of one game.
struct ShownGame {
    playback: Playback,
    stage: Stage,
    faults: Faults,
}

impl Recording for ShownGame {
    fn time(&self) -> Duration {
        self.playback.time()
    }

    fn length(&self) -> Duration {
        self.playback.length()
    }

    fn is_at_end(&self) -> bool {
        self.playback.is_at_end()
    }

    fn nearest_turns(&self) -> [Duration; 2] {
        [self.playback.previous_turn(), self.playback.next_turn()]
    }

    fn run(&mut self, until: Duration, app: &App) {
        self.playback.run(until, |game, events| self.stage.observe(game, events, app));
    }

    fn seek(&mut self, time: Duration) {
        self.playback.seek(time);
        self.stage.reset(self.playback.game());
    }

    fn marks(&self) -> &[Duration] {
        &self.faults.starts
    }

    fn progress(&self, app: &App) -> String {
        let key = if self.is_falling() { "viewer.piece" } else { "viewer.move" };
        app.tr_with(
            key,
            &[("turn", &self.playback.game().turns()), ("turns", &self.playback.turns())],
        )
    }
}

impl ShownGame {
    fn is_falling(&self) -> bool {
        self.playback.game().variant().mode() == Mode::Falling
    }

    fn paint(&mut self, ui: &Ui, mut strips: Strips, advice: Option<&Advice>, app: &App) {
        let (painter, game, time) = (ui.painter(), self.playback.game(), self.time());
        let mut figures = Vec::from_iter(time_figure(game, app));
        if self.is_falling() {
            let room = strips.take_controls(keys::HEIGHT);
            keys::paint(painter, room, game.variant(), &keys::lit(&self.playback), app);
            figures.extend(pace_figures(game, self.faults.count(time), &app.text));
        }
        let extras = Extras { figures: &figures, ..Extras::default() };
        let view = self.stage.paint(painter, &strips, game, &extras, app);
        plan::paint(painter, &view, advice.and_then(Advice::step), game.variant(), app);
        if let Some(fault) = self.faults.at(time) {
            let words =
                app.tr_with("viewer.fault", &[("made", &fault.made), ("fewest", &fault.fewest)]);
            chrome::banner(painter, &view, &words, app);
        } else {
            let mut hints = Transport::hints(app);
            let has_faults = !self.marks().is_empty();
            hints.extend(has_faults.then(|| KeyHint::new(&["F"], app.tr("viewer.next_fault"))));
            let own = [
                ("B", "viewer.bot"),
                ("P", "viewer.take_over"),
                ("L", "link.send_title"),
                ("Esc", "back"),
            ];
            hints.extend(own.map(|(key, name)| KeyHint::new(&[key], app.tr(name))));
            widgets::hints(painter, strips.footer, &hints);
        }
    }
}

impl Viewer {
    pub fn new(replay: &Replay) -> Result<Viewer, Report> {
        Playback::new(replay).map(|playback| Viewer::of(replay, playback))
    }

    /// With a `playback` of `replay` that has been made already.
    pub fn of(replay: &Replay, playback: Playback) -> Viewer {
        let stage = Stage::new(playback.game(), replay.head.daily().map(|daily| daily.target));
        let shown = ShownGame { playback, stage, faults: Faults::default() };
        Viewer {
            replay: replay.clone(),
            unsearched: shown.is_falling().then(|| shown.playback.clone()),
            shown,
            transport: Transport::new(),
            search: None,
            advice: None,
            asking: None,
        }
    }

    /// Shows `replay` over the present scene, or warns of what is wrong with it.
    pub fn open(replay: &Replay, app: &mut App) -> Go {
        Go::push_or_warn(Viewer::new(replay), app)
    }

    /// Like [`Viewer::open`], for a file that was dropped on the window.
    pub fn open_file(path: &Path, app: &mut App) -> Go {
        let replay = Replay::load(app.host.home().storage(), path);
        Go::push_or_warn(replay.and_then(|replay| Viewer::new(&replay)), app)
    }

    fn look_for_faults(&mut self, app: &App) {
        if let Some(playback) = self.unsearched.take() {
            self.search = Some(Task::start(app, Faults::find(playback)));
        }
        if let Some(faults) = Task::finish(&mut self.search) {
            self.shown.faults = faults;
        }
    }

    /// When it was played, and how.
    fn caption(&self, app: &App) -> String {
        let mut caption = vec![app.tr("viewer.title")];
        let origin = self.replay.head.origin.iter();
        caption.extend(origin.map(|origin| origin.started.format("%F %R").to_string()));
        caption.extend(self.replay.standing.assisted.then(|| app.tr("play.assisted")));
        caption.join("  ·  ")
    }

    /// Gives `help`, unless it would be the first with this daily, which has a cost to ask about.
    fn offer(&mut self, help: Help, app: &mut App) -> Go {
        let (variant, daily) = (self.shown.playback.game().variant(), self.replay.head.daily());
        let Some(spoiler) = daily.and_then(|daily| Spoiler::of(variant, daily.date, app)) else {
            return self.give(help, app);
        };
        (self.asking, self.transport.paused) = (Some((help, spoiler)), true);
        app.egui.request_repaint();
        Go::Stay
    }

    fn ask(&mut self, ui: &Ui, app: &mut App) -> Option<Go> {
        let (help, spoiler) = self.asking.as_ref()?;
        let verb = if matches!(help, Help::Advice) { "viewer.bot" } else { "viewer.take_over" };
        let agrees = spoiler::ask(ui, std::slice::from_ref(spoiler), ["viewer.ask", verb], app)?;
        let (help, _) = self.asking.take().filter(|_| agrees)?;
        Some(self.give(help, app))
    }

    fn give(&mut self, help: Help, app: &mut App) -> Go {
        app.egui.request_repaint();
        match help {
            Help::Advice => self.advice = self.advice.is_none().then(Advice::default),
            Help::PlayFromHere => return self.play_from_here(app),
        }
        Go::Stay
    }

    /// Hands the game to the player as it stands, or before its last turn if it is over.
    fn play_from_here(&mut self, app: &mut App) -> Go {
        self.transport.paused = true;
        if self.shown.playback.game().is_over() {
            self.transport.step(-1, &mut self.shown, app);
        }
        let mut game = self.shown.playback.game().clone();
        if self.shown.is_falling() {
            rules::Key::ALL.into_iter().for_each(|key| _ = game.apply(Move::Release(key)));
            return Go::push(Practice::of_game(&game, app));
        }
        let moves = self.shown.playback.played().to_vec();
        let setup = self.replay.setup(game.variant());
        let request = setup.map(|setup| Request::continuing(game.variant().clone(), setup, moves));
        Go::push_or_warn(request.map(|request| Play::new(app, request)), app)
    }
}

impl Scene for Viewer {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn look(&self) -> Look {
        self.shown.playback.game().variant().rules().look
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        self.look_for_faults(app);
        let mut strips = layout::strips(ui.max_rect(), app.screen().keys);
        self.transport.show(ui, &mut strips, &mut self.shown, app);
        let pressed = |ui: &Ui, key| ui.input(|input| input.key_pressed(key));
        if self.asking.is_none() && pressed(ui, Key::F) {
            self.transport.go_to_next_mark(&mut self.shown);
            ui.ctx().request_repaint();
        }
        if let Some(advice) = &mut self.advice {
            advice.follow(&mut self.shown.playback, app);
        }
        self.shown.paint(ui, strips, self.advice.as_ref(), app);

        let title = app.text.title(self.shown.playback.game().variant());
        let buttons = [
            ("back", None),
            ("link.send", None),
            ("viewer.take_over", Some(Icon::Pad)),
            (
                if self.advice.is_some() { "viewer.hide_bot" } else { "viewer.bot" },
                Some(Icon::Bulb),
            ),
        ];
        let buttons = buttons.map(|(key, icon)| (app.tr(key), icon));
        let in_bar = chrome::bar(ui, &strips, (&title, &self.caption(app)), &buttons, app);

        let asks = |index: usize, key| in_bar[index].1 || pressed(ui, key);
        match self.asking {
            Some(_) => self.ask(ui, app).unwrap_or(Go::Stay),
            None if in_bar[0].1 || widgets::escape(ui) => Go::Back,
            None if asks(1, Key::L) => super::link::Share::open(&self.replay, app),
            None if asks(2, Key::P) => self.offer(Help::PlayFromHere, app),
            None if asks(3, Key::B) => self.offer(Help::Advice, app),
            None => Go::Stay,
        }
    }

    fn facts(&self) -> serde_json::Value {
        let (mut facts, playback) = (self.transport.facts(&self.shown), &self.shown.playback);
        facts["turns"] = playback.game().turns().into();
        facts["score"] = playback.game().score().into();
        facts["keys"] = keys::lit(playback).into_iter().map(rules::Key::name).collect();
        facts["advice"] = json!(self.advice.as_ref().and_then(Advice::step).map(|it| &it.cells));
        facts
    }
}
