//! The end of a game: why it ended, its figures, and what the bot makes of it.

use std::time::{Duration, Instant};

use egui::{RichText, Ui};

use crate::bot::{self, Rescue};
use crate::document::Report;
use crate::game::{Ending, Game, Move};
use crate::profile::Finish;
use crate::variant::Mode;
use crate::window::app::App;
use crate::window::bindings::{Action, Keymap};
use crate::window::demo::Demo;
use crate::window::scene::Go;
use crate::window::sound::Cue;
use crate::window::table::Table;
use crate::window::task::Task;
use crate::window::viewer::Viewer;
use crate::window::widgets::{self, Button};
use crate::window::{fonts, text};

/// The last board is left in view for this long. It also lets a burst of keys die down.
const LAST_LOOK: Duration = Duration::from_millis(1100);

pub(super) enum Choice {
    Retry,
    Go(Go),
}

/// Something that the bot is working out, or has.
struct Pending<T> {
    task: Option<Task<Result<Option<T>, Report>>>,
    answer: Option<T>,
}

impl<T: Send + 'static> Pending<T> {
    fn start(
        ctx: &egui::Context,
        work: impl FnOnce() -> Result<Option<T>, Report> + Send + 'static,
    ) -> Pending<T> {
        Pending { task: Some(Task::start(ctx, work)), answer: None }
    }

    fn poll(&mut self, app: &mut App) -> Option<&T> {
        match Task::finish(&mut self.task) {
            Some(Ok(answer)) => self.answer = answer,
            Some(Err(report)) => app.warn(report.to_string()),
            None => {}
        }
        self.answer.as_ref()
    }
}

pub(super) struct Results {
    shown_from: Instant,
    finish: Finish,
    rescue: Option<Pending<Rescue>>,
    /// The bot's moves to the day's target.
    proof: Option<Pending<Vec<Move>>>,
}

impl Results {
    pub fn new(ctx: &egui::Context, table: &mut Table, app: &mut App) -> Results {
        let is_placement = table.game().variant().mode() == Mode::Placement;
        let rescue = (table.game().ending() == Some(Ending::NoRoom)).then(|| {
            let (start, moves) = (table.machine.first().clone(), table.machine.moves().to_vec());
            Pending::start(ctx, move || bot::review(&start, &moves))
        });
        let proof = table.machine.challenge().filter(|_| is_placement).map(|challenge| {
            let start = table.machine.first().clone();
            Pending::start(ctx, move || bot::prove(&start, challenge.target))
        });
        let finish = app.profile.finish(&mut table.machine);
        // A first game is the best there is, but has beaten nothing.
        if finish.new_best && finish.previous_best.is_some() {
            let (stage, game) = table.parts();
            stage.celebrate(game, Cue::NewBest, app);
        }
        Results { shown_from: app.now + LAST_LOOK, finish, rescue, proof }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        table: &Table,
        (keymap, way_out): (&Keymap, &str),
        app: &mut App,
    ) -> Option<Choice> {
        if app.now < self.shown_from {
            ui.ctx().request_repaint_after(self.shown_from - app.now);
            return None;
        }
        let game = table.game();
        let mut choice = widgets::escape(ui).then_some(Choice::Go(Go::Back));
        widgets::dialog(ui, "results", 480.0, |ui| {
            self.headline(ui, table, app);
            ui.separator();
            figures(ui, table, app);
            clears_by_kind(ui, game, app);
            let demo = self.target(ui, table, app).or(self.review(ui, table, app));
            if let Some(challenge) = table.machine.challenge().filter(|_| demo.is_some()) {
                app.profile.note_look(game.variant(), challenge.date);
            }
            choice = demo.map(|demo| Choice::Go(Go::push(demo))).or(choice.take());
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                if Button::new(app.tr("results.again"))
                    .key(keymap.label(Action::Retry))
                    .primary()
                    .clicked(ui)
                {
                    choice = Some(Choice::Retry);
                }
                if Button::new(app.tr(way_out)).key("Esc").clicked(ui) {
                    choice = Some(Choice::Go(Go::Back));
                }
                ui.spacing_mut().item_spacing.x = 2.0;
                if Button::new(app.tr("results.replay")).quiet().clicked(ui) {
                    choice = Some(Choice::Go(Viewer::open(&table.machine.replay(), app)));
                }
                if let Some(challenge) = table.machine.challenge()
                    && Button::new(app.tr("calendar.share")).quiet().clicked(ui)
                    && let Some(text) =
                        app.profile.calendar(game.variant()).share_text(challenge.date)
                {
                    ui.ctx().copy_text(text);
                    app.toast(app.tr("calendar.copied"));
                }
            });
        });
        choice
    }

    fn headline(&self, ui: &mut Ui, table: &Table, app: &App) {
        let (game, colors) = (table.game(), app.theme.colors);
        let Some(ending) = game.ending() else { return };
        let [title, why] = app.text.ending(ending);
        let result = app.text.result(game.variant().rules().goal.rank, &table.machine.standing());
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::title(ui, &title);
            widgets::note(ui, &why);
            ui.label(RichText::new(result).font(fonts::bold(46.0)).color(colors.accent));
            let best = self.finish.previous_best.as_ref().map(|best| app.text.result_of(best));
            match best {
                _ if table.machine.is_assisted() => _ = widgets::note(ui, &app.tr("play.assisted")),
                Some(best) if self.finish.new_best => {
                    let words = RichText::new(app.tr_with("results.new_best", &[("best", &best)]));
                    ui.label(words.font(fonts::bold(16.0)).color(colors.good));
                }
                Some(best) => {
                    _ = widgets::note(ui, &app.tr_with("results.best", &[("best", &best)]))
                }
                None => {}
            }
        });
    }

    /// The player's moves to the day's target, beside the bot's.
    fn target(&mut self, ui: &mut Ui, table: &Table, app: &mut App) -> Option<Demo> {
        let target = table.machine.challenge()?.target;
        let proof = self.proof.as_mut().map(|proof| (proof.task.is_some(), proof.poll(app)));
        let (thinking, proof) = proof.unwrap_or_default();
        let moves = |count: u64| app.text.moves(count);
        let own = table
            .figures
            .reached
            .map_or_else(|| app.tr("results.missed"), |turns| format!("{}  ✓", moves(turns)));
        let placements = |proof: &Vec<Move>| {
            proof.iter().filter(|input| matches!(input, Move::Place { .. })).count()
        };
        let bots = proof.map_or(if thinking { "…" } else { "–" }.to_owned(), |proof| {
            moves(placements(proof) as u64)
        });
        ui.separator();
        let watch = ui.columns_const(|[first, second, third]| {
            widgets::figure(
                first,
                &app.tr_with("results.yours", &[("target", &text::number(target))]),
                &own,
            );
            widgets::figure(second, &app.tr("results.bots"), &bots);
            third.add_space(6.0);
            let button = third
                .add_enabled(proof.is_some(), Button::new(app.tr("rules.watch")).small().wide());
            button.on_hover_text(app.tr("results.spoiler")).clicked()
        });
        let proof = proof.filter(|_| watch)?;
        Some(Demo::of_moves(
            table.machine.first().clone(),
            proof.clone(),
            app.tr("demo.proof"),
            Some(target),
        ))
    }

    /// The last moment at which the game could have been saved.
    fn review(&mut self, ui: &mut Ui, table: &Table, app: &mut App) -> Option<Demo> {
        let pending = self.rescue.as_mut()?;
        ui.separator();
        pending.poll(app);
        let Some(rescue) = &pending.answer else {
            let key = if pending.task.is_some() { "results.reviewing" } else { "results.hopeless" };
            ui.horizontal(|ui| widgets::note(ui, &app.tr(key)));
            return None;
        };
        let mut before = table.machine.first().clone();
        let replay = |game: &mut Game| {
            table.machine.moves()[..rescue.kept].iter().for_each(|&input| _ = game.apply(input))
        };
        let values: [(&str, &dyn std::fmt::Display); 2] =
            [("move", &(rescue.turn + 1)), ("moves", &table.game().turns())];
        let key =
            if rescue.needs_foresight { "results.rescue_foresight" } else { "results.rescue" };
        let words = app.tr_with(key, &values);
        let (_, show) = egui::Sides::new().shrink_left().wrap().show(
            ui,
            |ui| widgets::note(ui, &words),
            |ui| {
                let button = ui.add(Button::new(app.tr("results.show_how")).small());
                match table.machine.challenge() {
                    Some(_) => button.on_hover_text(app.tr("results.spoiler")).clicked(),
                    None => button.clicked(),
                }
            },
        );
        show.then(|| {
            replay(&mut before);
            Demo::of_moves(before, rescue.moves.clone(), app.tr("demo.rescue"), None)
        })
    }
}

fn figures(ui: &mut Ui, table: &Table, app: &App) {
    let game = table.game();
    let count = |key, value: u64| (app.tr(key), text::number(value as i64));
    let mut figures = table.figures.list(game, &app.text);
    let falling = game.variant().mode() == Mode::Falling;
    figures.push(count(if falling { "figure.pieces" } else { "figure.moves" }, game.turns()));
    figures
        .push(count(if falling { "figure.lines" } else { "figure.groups" }, game.stats().groups));
    figures.push(count("figure.combo", game.stats().best_streak));
    if falling {
        figures.push((app.tr("figure.score"), text::number(game.score())));
    }
    for row in figures.chunks(4) {
        ui.columns(4, |columns| {
            columns
                .iter_mut()
                .zip(row)
                .for_each(|(ui, (name, value))| widgets::figure(ui, name, value));
        });
    }
}

/// How often each of the variant's labels was earned.
fn clears_by_kind(ui: &mut Ui, game: &Game, app: &App) {
    let labels = game.variant().rules().labels.iter().zip(&game.stats().labels);
    // A label with a figure in it, such as "Combo x{combo}", names no one kind.
    let kinds = labels.filter(|(label, count)| **count > 0 && !label.template.contains('{'));
    let kinds: Vec<_> = kinds
        .map(|(label, count)| format!("{} ×{count}", app.text.word(&label.template)))
        .collect();
    if !kinds.is_empty() {
        widgets::note(ui, &kinds.join("  ·  "));
    }
}
