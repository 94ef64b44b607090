//! A game's own page: its board, shapes, rules and scoring.

mod attack;
pub(crate) mod kinds;
mod scoring;
mod sentences;
#[cfg(test)]
mod tests;

use egui::{Align2, Key, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use self::sentences::Section;
use crate::analysis::points_table::PointsTable;
use crate::game::{self, Game};
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::scene::{Go, Scene};
use crate::ui::stage::{Preview, draw, has_points};
use crate::ui::widgets::{self, KeyHint};
use crate::variant::rules::{Draw, Look, Rank};
use crate::variant::{Piece, Variant};

/// The room for one shape and its name.
const SHAPE: Vec2 = vec2(58.0, 66.0);
/// The least height that is worth a picture of the board.
const LEAST_PICTURE: f32 = 70.0;

/// The page, which is a scene of its own when it is opened from a game.
pub(crate) struct RulesPage {
    preview: Preview,
    /// A game that has not begun. The page's numbers are worked out with its options.
    start: Game,
    points: PointsTable,
    attacks: Option<PointsTable>,
    /// Whether the formulas are unfolded.
    formulas: bool,
    /// The height that the controls took in the last frame. The picture above them has the rest.
    controls: Option<f32>,
}

impl RulesPage {
    pub fn new(preview: Preview, start: Game) -> RulesPage {
        RulesPage {
            preview,
            points: PointsTable::of(&start),
            attacks: PointsTable::of_attacks(&start),
            start,
            formulas: false,
            controls: None,
        }
    }

    /// The page of the game that began as `start`.
    pub fn of(start: &Game) -> RulesPage {
        let variant = start.variant().clone();
        // Where the clock is stopped, the seeded blocks of a race must not be studied.
        let board = if variant.traits().time_counts() { variant.board() } else { start.board() };
        RulesPage::new(Preview::of(board.clone(), variant), start.clone())
    }

    /// Works the page's numbers out again for `start`, a game with other options.
    pub fn start_from(&mut self, start: Game) {
        self.attacks = PointsTable::of_attacks(&start);
        (self.points, self.start) = (PointsTable::of(&start), start);
    }

    /// Shows the page, with `controls` under the board's picture.
    /// Returns whether the player asked to go back.
    pub fn show_with(
        &mut self,
        ui: &mut Ui,
        app: &mut App,
        mut hints: Vec<KeyHint>,
        controls: impl FnOnce(&mut Ui, &mut App),
    ) -> bool {
        let variant = self.preview.variant.clone();
        hints.push(KeyHint::new(&["PgUp", "PgDn"], app.tr("hint.scroll")));
        widgets::page(ui, app, &app.text.title(&variant), &hints, |ui, app| {
            let room = ui.max_rect();
            if app.screen().narrow {
                return scroll_by_pages(ui, |ui| {
                    let size = vec2(room.width() * 0.4, (room.height() * 0.27).max(LEAST_PICTURE));
                    ui.horizontal(|ui| {
                        self.picture(ui, size, app);
                        ui.vertical(|ui| self.description(ui, 15.0, app));
                    });
                    controls(ui, app);
                    self.sheet(ui, app);
                });
            }
            // A picture alone needs less of the width than buttons do.
            let share = if self.controls == Some(0.0) { 0.28 } else { 0.35 };
            let (left, right) =
                room.split_left_right_at_x(room.left() + (room.width() * share).min(340.0));
            let mut child = |rect| ui.new_child(UiBuilder::new().max_rect(rect));
            widgets::scroll(&mut child(left), "side", |ui| {
                self.side(ui, left.size(), app, controls)
            });
            scroll_by_pages(&mut child(right.with_min_x(right.left() + 20.0)), |ui| {
                self.description(ui, 17.0, app);
                self.sheet(ui, app);
            });
        })
    }

    /// The controls, under as large a picture as leaves them in view in a column of `size`.
    fn side(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        app: &mut App,
        controls: impl FnOnce(&mut Ui, &mut App),
    ) {
        // The first frame only measures the controls.
        ui.multiply_opacity(if self.controls.is_some() { 1.0 } else { 0.0 });
        let spare = size.y - self.controls.unwrap_or(size.y) - 1.0;
        if spare >= LEAST_PICTURE {
            self.picture(ui, vec2(size.x, spare), app);
        }
        let top = ui.cursor().top();
        controls(ui, app);
        let taken = (ui.cursor().top() - top).round();
        if self.controls.replace(taken) != Some(taken) {
            ui.ctx().request_repaint();
        }
    }

    fn description(&self, ui: &mut Ui, size: f32, app: &App) {
        let description = app.text.description(self.start.variant());
        if !description.is_empty() {
            ui.label(RichText::new(description).font(fonts::regular(size)));
            ui.add_space(2.0);
        }
    }

    fn sheet(&mut self, ui: &mut Ui, app: &App) {
        let variant = self.start.variant();
        if !variant.warnings().is_empty() {
            widgets::report(ui, &variant.warnings().to_string(), 120.0);
        }
        widgets::card(ui, |ui| sections(ui, &[sentences::aim(&self.start, &app.text)]));
        if let Some(table) = &self.attacks {
            widgets::card(ui, |ui| attack::show(ui, &self.start, table, app));
        }
        for topic in topics(variant) {
            widgets::card(ui, |ui| match topic {
                Topic::Points => scoring::show(ui, variant, &self.points, &mut self.formulas, app),
                Topic::Play => sections(ui, &sentences::details(&self.start, &app.text)),
                Topic::Shapes => shapes(ui, variant, app),
            });
        }
    }

    /// The board in the width of `most`, and in no more than its height.
    fn picture(&self, ui: &mut Ui, most: Vec2, app: &App) {
        let cells = draw::board_size(self.preview.variant.board());
        let height = (most.x * cells.y / cells.x).max(LEAST_PICTURE).min(most.y);
        let (room, _) = ui.allocate_exact_size(vec2(most.x, height), Sense::hover());
        self.preview.paint(ui.painter(), room, app);
    }
}

/// A card of the page, after the goal's.
enum Topic {
    Points,
    Play,
    Shapes,
}

/// What matters most in a game comes first: its points only if it is ranked by them, and its shapes
/// if they are a puzzle's.
fn topics(variant: &Variant) -> Vec<Topic> {
    let (rules, traits) = (variant.rules(), variant.traits());
    let mut topics = match rules.supply.draw {
        Draw::Fixed(_) => vec![Topic::Shapes, Topic::Play],
        _ => vec![Topic::Play, Topic::Shapes],
    };
    if !traits.is_packing || has_points(variant) {
        let leads =
            rules.goal.rank == Rank::Score && !rules.scoring.is_empty() && !traits.has_attack;
        topics.insert(if leads { 0 } else { topics.len() }, Topic::Points);
    }
    topics
}

/// Scrolls `contents`, by Page Up and Page Down too.
fn scroll_by_pages(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let page = ui.available_height() * 0.8;
    widgets::scroll(ui, "rules", |ui| {
        let pages = widgets::presses(ui, Key::PageDown, Key::PageUp) as f32;
        ui.scroll_with_delta(vec2(0.0, pages * page));
        contents(ui);
    });
}

fn sections(ui: &mut Ui, sections: &[Section]) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for (index, section) in sections.iter().enumerate() {
        ui.add_space(if index > 0 { 10.0 } else { 0.0 });
        widgets::section(ui, &section.heading);
        section.lines.iter().for_each(|line| _ = ui.label(line));
    }
}

fn shapes(ui: &mut Ui, variant: &Variant, app: &App) {
    widgets::section(ui, &app.tr_with("rules.shapes", &[("count", &variant.shapes().len())]));
    let columns = ((ui.available_width() / SHAPE.x) as usize).max(1);
    let size =
        vec2(ui.available_width(), SHAPE.y * variant.shapes().len().div_ceil(columns) as f32);
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    for (index, shape) in variant.shapes().iter().enumerate() {
        let corner = room.min + SHAPE * vec2((index % columns) as f32, (index / columns) as f32);
        let rect = egui::Rect::from_min_size(corner, SHAPE);
        if ui.is_rect_visible(rect) {
            let picture = rect.with_max_y(rect.bottom() - 18.0).shrink2(vec2(6.0, 1.0));
            let piece = game::example(variant.rules(), Piece::new(index, 0));
            draw::piece(ui.painter(), picture, 9.0, (&app.theme, variant, piece), |ink| ink);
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

impl Scene for RulesPage {
    fn name(&self) -> &'static str {
        "rules"
    }

    fn look(&self) -> Look {
        self.start.variant().rules().look
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        if self.show_with(ui, app, Vec::new(), |_, _| ()) { Go::Back } else { Go::Stay }
    }
}
