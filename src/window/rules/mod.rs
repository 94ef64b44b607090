//! A game's own page: its board, shapes, rules and scoring, and before a game its options.

mod facts;

use egui::{Align2, RichText, Sense, Ui, UiBuilder, vec2};

use super::app::App;
use super::menu::Preview;
use super::play::{Demo, Play, Request, pace};
use super::scene::{Go, Scene};
use super::widgets::{self, Button, Hint};
use super::{draw, fonts};
use crate::bot::Skill;
use crate::profile::{self, Record};
use crate::variant::Variant;

/// The room for one shape and its name.
const SHAPE: egui::Vec2 = vec2(62.0, 66.0);

pub(crate) struct RulesScene {
    preview: Preview,
    /// `None` when the page is opened from a game.
    request: Option<Request>,
    /// The personal best with the present options, once it has been looked up.
    best: Option<Option<Record>>,
}

impl RulesScene {
    pub fn before_game(request: Request, preview: Preview) -> RulesScene {
        RulesScene { preview, request: Some(request), best: None }
    }

    pub fn beside_game(variant: Variant) -> RulesScene {
        RulesScene {
            preview: Preview::of(variant.board().clone(), variant),
            request: None,
            best: None,
        }
    }

    /// The picture, the options and the buttons.
    fn side(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let Preview { variant, board, markings } = &self.preview;
        let rules = variant.rules();
        let controls = if self.request.is_some() {
            130.0 + 46.0 * (rules.options.len() + usize::from(rules.daily.is_some())) as f32
        } else {
            0.0
        };
        let tall = ui.available_width() * board.height() as f32 / board.width() as f32;
        let height = (ui.available_height() - controls).min(tall).max(90.0);
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        draw::still(ui.painter(), &app.theme, room, variant, (board, markings));

        let Some(request) = &mut self.request else { return Go::Stay };
        ui.add_space(2.0);
        for option in &rules.options {
            let value = request.options.entry(option.name.clone()).or_insert(option.default);
            let range = (option.min..=option.max, 1);
            if widgets::slider(ui, &app.text.word(&option.label), value, range, |value| {
                value.to_string()
            })
            .changed()
            {
                self.best = None;
            }
        }
        let mut go = Go::Stay;
        if Button::new(app.tr("rules.play")).primary().wide().clicked(ui) {
            go = Go::push(Play::new(app, request.clone()));
        }
        if rules.daily.is_some() && Button::new(app.tr("menu.daily")).wide().clicked(ui) {
            go = Go::push(Play::new(app, request.clone().on(profile::today())));
        }
        if Button::new(app.tr("rules.watch")).wide().clicked(ui) {
            match Demo::of_bot(request.clone(), Skill::Scorer) {
                Ok(demo) => go = Go::push(demo),
                Err(report) => app.warn(report.to_string()),
            }
        }
        if let Some(best) =
            self.best.get_or_insert_with(|| app.profile.best(variant, &request.options))
        {
            let best = app.tr_with("results.best", &[("best", &pace::result_of(best, &app.text))]);
            ui.vertical_centered(|ui| widgets::note(ui, &best));
        }
        go
    }
}

fn description(ui: &mut Ui, variant: &Variant, app: &App) {
    if !variant.description().is_empty() {
        ui.label(RichText::new(app.text.word(variant.description())).font(fonts::regular(17.0)));
        ui.add_space(2.0);
    }
    if !variant.warnings().is_empty() {
        widgets::report(ui, &variant.warnings().to_string(), 120.0);
    }
    widgets::card(ui, |ui| {
        widgets::section(ui, &app.tr_with("rules.shapes", &[("count", &variant.shapes().len())]));
        shapes(ui, variant, app);
    });
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for (index, section) in facts::sections(variant, &app.text).iter().enumerate() {
            ui.add_space(if index > 0 { 10.0 } else { 0.0 });
            widgets::section(ui, &section.heading);
            section.lines.iter().for_each(|line| _ = ui.label(line));
        }
    });
    widgets::card(ui, |ui| scoring(ui, variant, app));
}

fn shapes(ui: &mut Ui, variant: &Variant, app: &App) {
    let columns = ((ui.available_width() / SHAPE.x) as usize).max(1);
    let size =
        vec2(ui.available_width(), SHAPE.y * variant.shapes().len().div_ceil(columns) as f32);
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    for (index, shape) in variant.shapes().iter().enumerate() {
        let corner = room.min + SHAPE * vec2((index % columns) as f32, (index / columns) as f32);
        let rect = egui::Rect::from_min_size(corner, SHAPE);
        if ui.is_rect_visible(rect) {
            let picture = rect.with_max_y(rect.bottom() - 18.0).shrink2(vec2(6.0, 1.0));
            draw::shape(
                ui.painter(),
                picture,
                9.0,
                &shape.orientations()[0],
                draw::shape_ink(&app.theme, variant, index),
            );
            let at = (rect.center_bottom() - vec2(0.0, 10.0), Align2::CENTER_CENTER);
            draw::line(
                ui.painter(),
                at,
                shape.name(),
                fonts::regular(12.0),
                app.theme.colors.muted,
                SHAPE.x - 4.0,
            );
        }
    }
}

/// The formulas themselves, which are the one account of scoring that is true of every mod.
fn scoring(ui: &mut Ui, variant: &Variant, app: &App) {
    let rules = variant.rules();
    ui.spacing_mut().item_spacing.y = 4.0;
    let formula = |ui: &mut Ui, name: &str, formula: &crate::formula::Formula| {
        let text = formula.text().split_whitespace().collect::<Vec<_>>().join(" ");
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(name).font(fonts::bold(14.0)));
            ui.label(RichText::new(text).monospace().color(app.theme.colors.muted));
        });
    };
    widgets::section(ui, &app.tr("rules.scoring"));
    rules.scoring.iter().for_each(|term| formula(ui, &term.name, &term.points));
    if rules.scoring.is_empty() {
        ui.label(app.tr("rules.no_points"));
    }
    let after_turn = rules.counters.iter().filter_map(|each| {
        Some((&each.name, each.schedule.at(crate::variant::rules::Moment::Turn)?))
    });
    for (index, (name, value)) in after_turn.enumerate() {
        if index == 0 {
            ui.add_space(10.0);
            widgets::section(ui, &app.tr("rules.counters"));
        }
        formula(ui, name, value);
    }
}

impl Scene for RulesScene {
    fn name(&self) -> &'static str {
        "rules"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let variant = self.preview.variant.clone();
        let mut hints = vec![Hint::new(&["PgUp", "PgDn"], app.tr("hint.scroll"))];
        if self.request.is_some() {
            hints.splice(
                ..0,
                [
                    Hint::new(&["↑", "↓"], app.tr("hint.choose")),
                    Hint::new(&["Enter"], app.tr("hint.open")),
                ],
            );
        }
        let mut go = Go::Stay;
        let back = widgets::page(ui, app, variant.name(), &hints, |ui, app| {
            let room = ui.max_rect();
            let (left, right) =
                room.split_left_right_at_x(room.left() + (room.width() * 0.38).min(340.0));
            let mut left = ui.new_child(UiBuilder::new().id_salt("side").max_rect(left));
            go = egui::ScrollArea::vertical().show(&mut left, |ui| self.side(ui, app)).inner;
            let mut right = ui.new_child(
                UiBuilder::new().id_salt("rules").max_rect(right.with_min_x(right.left() + 20.0)),
            );
            egui::ScrollArea::vertical().auto_shrink(false).show(&mut right, |ui| {
                let pages = ui.input(|keys| {
                    keys.num_presses(egui::Key::PageUp) as f32
                        - keys.num_presses(egui::Key::PageDown) as f32
                });
                ui.scroll_with_delta(vec2(0.0, pages * room.height() * 0.8));
                description(ui, &variant, app);
            });
        });
        if back { Go::Back } else { go }
    }

    fn resume(&mut self, _: &mut App) {
        self.best = None;
    }
}
