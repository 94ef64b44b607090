//! The bot's analysis of a finished game: its own moves to the target, and how a loss was avoidable.

use egui::Ui;
use web_time::Instant;

use crate::analysis::review::{Rescue, review};
use crate::analysis::solver::{PROOF_TIME, prove};
use crate::document::Report;
use crate::game::{Ending, Move};
use crate::replay::Session;
use crate::ui::app::App;
use crate::ui::scene::Go;
use crate::ui::scenes::demo::Demo;
use crate::ui::scenes::spoiler::{self, Spoiler};
use crate::ui::task::Task;
use crate::ui::widgets::{self, Button};
use crate::variant::Mode;

/// A search in the background, and its answer once it has one.
struct Pending<T> {
    task: Option<Task<Result<Option<T>, Report>>>,
    answer: Option<T>,
}

impl<T: Send + 'static> Pending<T> {
    fn start(
        app: &App,
        work: impl Future<Output = Result<Option<T>, Report>> + Send + 'static,
    ) -> Pending<T> {
        Pending { task: Some(Task::start(app, work)), answer: None }
    }

    fn poll(&mut self, app: &mut App) {
        match Task::finish(&mut self.task) {
            Some(Ok(answer)) => self.answer = answer,
            Some(Err(report)) => app.warn(report.to_string()),
            None => {}
        }
    }
}

pub(super) struct Analysis {
    rescue: Option<Pending<Rescue>>,
    /// The bot's moves to the day's target.
    proof: Option<Pending<Vec<Move>>>,
    /// When the search for those moves is given up.
    deadline: Instant,
    /// A demonstration that would make the date's later games assisted, while the player is asked about it.
    asking: Option<(Demo, Spoiler)>,
}

/// The day's target, unless the day is a puzzle, in which the bot's moves are no measure.
fn target_of(session: &Session) -> Option<i64> {
    let challenge = session.challenge().filter(|_| !session.game().variant().traits().is_packing);
    Some(challenge?.target)
}

impl Analysis {
    pub fn start(app: &App, session: &Session) -> Analysis {
        let is_placement = session.game().variant().mode() == Mode::Placement;
        let rescue = (session.game().ending() == Some(Ending::NoRoom)).then(|| {
            let (start, moves) = (session.first().clone(), session.moves().to_vec());
            Pending::start(app, async move { review(&start, &moves).await })
        });
        let proof = target_of(session).filter(|_| is_placement).map(|target| {
            let start = session.first().clone();
            Pending::start(app, async move { prove(&start, target).await })
        });
        Analysis { rescue, proof, deadline: app.now + PROOF_TIME, asking: None }
    }

    /// Collects the answers, and cancels a proof that has had its time. Call it in every frame.
    pub fn poll(&mut self, app: &mut App) {
        self.rescue.iter_mut().for_each(|rescue| rescue.poll(app));
        let Some(proof) = &mut self.proof else { return };
        proof.poll(app);
        if app.now >= self.deadline {
            proof.task = None;
        } else if proof.task.is_some() {
            app.egui.request_repaint_after(self.deadline - app.now);
        }
    }

    /// Returns where to go if the player has asked for a demonstration that needs no question.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, app: &mut App) -> Option<Go> {
        let demo = self.review(ui, session, app).or(self.target(ui, session, app))?;
        let variant = session.game().variant();
        let Some(spoiler) = session.challenge().and_then(|day| Spoiler::of(variant, day.date, app))
        else {
            return Some(Go::push(demo));
        };
        self.asking = Some((demo, spoiler));
        ui.ctx().request_repaint();
        None
    }

    /// Asks before the first sight of a daily's solution. `None` if there is nothing to ask.
    pub fn ask_before_spoiler(&mut self, ui: &Ui, app: &mut App) -> Option<Go> {
        let spoilers = std::slice::from_ref(&self.asking.as_ref()?.1);
        let answer = spoiler::ask(ui, spoilers, ["ask.spoiler", "rules.watch"], app);
        let agreed = self.asking.take_if(|_| answer.is_some()).filter(|_| answer == Some(true));
        Some(agreed.map_or(Go::Stay, |(demo, _)| Go::push(demo)))
    }

    /// The bot's moves to the day's target.
    fn target(&self, ui: &mut Ui, session: &Session, app: &App) -> Option<Demo> {
        let pending = self.proof.as_ref()?;
        let Some(proof) = &pending.answer else {
            let key = if pending.task.is_some() { "results.proving" } else { "results.gave_up" };
            finding(ui, &app.tr(key), None);
            return None;
        };
        let placements = proof.iter().filter(|input| matches!(input, Move::Place { .. })).count();
        let words = app.tr_with("results.bots", &[("moves", &app.text.moves(placements as u64))]);
        finding(ui, &words, Some(app.tr("rules.watch"))).then(|| {
            let (start, title) = (session.first().clone(), app.tr("demo.proof"));
            Demo::of_moves(start, proof.clone(), title, target_of(session))
        })
    }

    /// The last moment at which the game could have been saved.
    fn review(&self, ui: &mut Ui, session: &Session, app: &App) -> Option<Demo> {
        let pending = self.rescue.as_ref()?;
        let Some(rescue) = &pending.answer else {
            let key = if pending.task.is_some() { "results.reviewing" } else { "results.hopeless" };
            finding(ui, &app.tr(key), None);
            return None;
        };
        let key =
            if rescue.needs_foresight { "results.rescue_foresight" } else { "results.rescue" };
        let words = app.tr_with(key, &[("move", &(rescue.turn + 1))]);
        finding(ui, &words, Some(app.tr("results.show_how"))).then(|| {
            let mut before = session.first().clone();
            session.moves()[..rescue.kept].iter().for_each(|&input| _ = before.apply(input));
            Demo::of_moves(before, rescue.moves.clone(), app.tr("demo.rescue"), None)
        })
    }
}

/// What the bot has found, beside a button if there is something to see. Says whether it was pressed.
fn finding(ui: &mut Ui, words: &str, button: Option<String>) -> bool {
    ui.separator();
    let (_, is_pressed) = egui::Sides::new().shrink_left().wrap().show(
        ui,
        |ui| widgets::note(ui, words),
        |ui| button.is_some_and(|label| Button::new(label).small().clicked(ui)),
    );
    is_pressed
}
