//! A history as a plot: a dot for each game in the order played, and a line through them.

use std::time::Duration;

use egui::{Align2, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::store::Record;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::stage::draw;
use crate::ui::text;
use crate::variant::rules::Rank;

/// How many games, up to each, the line of averages is of.
pub(super) const RECENT: usize = 10;

/// What a figure counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Whole,
    Milliseconds,
    Hundredths,
    Percent,
}

impl Unit {
    /// That of the figure which ranks a game.
    pub fn of(rank: Rank) -> Unit {
        if matches!(rank, Rank::Time | Rank::Longest) { Unit::Milliseconds } else { Unit::Whole }
    }

    pub fn text(self, figure: i64) -> String {
        match self {
            Unit::Whole => text::number(figure),
            Unit::Milliseconds => text::short_clock(Duration::from_millis(figure.unsigned_abs())),
            Unit::Hundredths => format!("{}.{:02}", figure / 100, figure % 100),
            Unit::Percent => format!("{figure}%"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Line {
    BestSoFar,
    /// Of the [`RECENT`] games.
    Average,
}

pub(super) struct Plot {
    /// Each is an index into the games, and that game's figure.
    pub points: Vec<(usize, i64)>,
    pub unit: Unit,
    pub line: Line,
}

/// At most six round numbers, evenly spaced, from at or under `low` to at or over `high`.
pub(super) fn ticks(low: i64, high: i64, unit: Unit) -> Vec<i128> {
    let (low, high) = (i128::from(low), i128::from(high));
    // The steps of times are whole seconds or whole minutes.
    let (small, unit): (&[i128], i128) = match unit {
        Unit::Milliseconds => (&[1000, 2000, 5000, 10_000, 15_000, 30_000], 60_000),
        _ => (&[], 1),
    };
    let large = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * unit * 10_i128.pow(power)));
    let mut steps = small.iter().copied().chain(large);
    let step = steps.find(|step| step * 4 >= high - low).unwrap_or(unit);
    let first = low.div_euclid(step);
    let last = (high + step - 1).div_euclid(step).max(first + 1);
    (first..=last).map(|multiple| multiple * step).collect()
}

impl Plot {
    /// The average of the [`RECENT`] figures up to the point at `order`.
    pub fn average(&self, order: usize) -> f64 {
        let recent = &self.points[(order + 1).saturating_sub(RECENT)..=order];
        recent.iter().map(|&(_, figure)| figure as f64).sum::<f64>() / recent.len() as f64
    }

    /// Draws it with a ring around the `chosen` one of `games`. Returns a game that was clicked.
    pub fn show(
        &self,
        ui: &mut Ui,
        height: f32,
        (games, chosen): (&[Record], Option<usize>),
        app: &App,
    ) -> Option<usize> {
        let Plot { points, unit, .. } = self;
        let figures = || points.iter().map(|&(_, figure)| figure);
        let (low, high) = (figures().min()?, figures().max()?);
        let (first, last) = (&games[points.first()?.0], &games[points.last()?.0]);
        let (panel, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
        let (painter, colors) = (ui.painter(), app.theme.colors);
        draw::panel(painter, panel, &app.theme);
        // The legend goes above the plot if there is no room for it between the dates.
        let is_narrow = panel.width() < 480.0;
        let inset = vec2(62.0, if is_narrow { 34.0 } else { 16.0 });
        let area = Rect::from_min_max(panel.min + inset, panel.max - vec2(16.0, 28.0));
        let label = |at, anchor, words: &str, width| {
            draw::line(painter, (at, anchor), words, fonts::regular(11.5), colors.muted, width);
        };

        let ticks = match unit {
            Unit::Whole => ticks(low.min(0), high, *unit),
            Unit::Percent => ticks(low.min(80), 100, *unit),
            Unit::Milliseconds | Unit::Hundredths => ticks(low, high, *unit),
        };
        let (bottom, top) = (ticks[0] as f64, ticks[ticks.len() - 1] as f64);
        let share = |figure: f64| ((figure - bottom) / (top - bottom)) as f32;
        let y = |figure: f64| area.bottom() - share(figure) * area.height();
        for &tick in &ticks {
            let words = i64::try_from(tick).map(|tick| unit.text(tick)).unwrap_or_default();
            let rule = Stroke::new(1.0, colors.line.gamma_multiply(0.7));
            painter.hline(area.x_range(), y(tick as f64), rule);
            label(pos2(area.left() - 8.0, y(tick as f64)), Align2::RIGHT_CENTER, &words, 50.0);
        }
        let place = |order: usize| {
            let along = (order as f32 + 0.5) / points.len() as f32;
            pos2(egui::lerp(area.x_range(), along), y(points[order].1 as f64))
        };
        (0..points.len()).for_each(|order| self.dot(painter, place(order), app));
        let line = match self.line {
            Line::BestSoFar => self.steps(games, &place, area.right()),
            // A line has no use for more corners than it has pixels.
            Line::Average => (0..points.len())
                .rev()
                .step_by(points.len().div_ceil(200))
                .map(|order| pos2(place(order).x, y(self.average(order))))
                .collect(),
        };
        painter.add(Shape::line(line, Stroke::new(2.0, colors.accent)));

        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let pointed = pointer.and_then(|pointer| {
            (0..points.len()).min_by_key(|&order| place(order).distance_sq(pointer) as u64)
        });
        let chosen = points.iter().position(|&(game, _)| Some(game) == chosen);
        for (order, ink) in [(pointed, colors.muted), (chosen, colors.text)] {
            order.map(|order| painter.circle_stroke(place(order), 6.0, Stroke::new(2.0, ink)));
        }

        let (under, date) = (vec2(0.0, 7.0), |game: &Record| game.started.date_naive().to_string());
        label(area.left_bottom() + under, Align2::LEFT_TOP, &date(first), 90.0);
        label(area.right_bottom() + under, Align2::RIGHT_TOP, &date(last), 90.0);
        let legend = match (pointed.map(|order| points[order]), self.line) {
            (Some((game, figure)), _) => {
                format!("{}  ·  {}", date(&games[game]), unit.text(figure))
            }
            (None, Line::BestSoFar) => app.tr("records.legend"),
            (None, Line::Average) => app.tr_with("statistics.legend", &[("count", &RECENT)]),
        };
        let at = if is_narrow { panel.center_top() + under } else { area.center_bottom() + under };
        label(at, Align2::CENTER_TOP, &legend, panel.width() - 16.0);
        pointed.filter(|_| response.clicked()).map(|order| points[order].0)
    }

    /// The more dots there are, the smaller.
    fn dot(&self, painter: &egui::Painter, at: Pos2, app: &App) {
        let (ink, speck) = (app.theme.colors.muted, Rect::from_center_size(at, vec2(1.5, 1.5)));
        match self.points.len() {
            ..=60 => painter.circle_filled(at, 3.0, ink),
            61..=600 => painter.circle_filled(at, 1.8, ink),
            _ => painter.rect_filled(speck, 0.0, ink.gamma_multiply(0.6)),
        };
    }

    /// The corners of the line of the best so far, which ends at `right`.
    fn steps(&self, games: &[Record], place: &dyn Fn(usize) -> Pos2, right: f32) -> Vec<Pos2> {
        let (mut line, mut best): (Vec<Pos2>, _) = (Vec::new(), None);
        for (order, &(game, _)) in self.points.iter().enumerate() {
            if games[game].merit() > best {
                best = games[game].merit();
                line.extend(line.last().map(|before| pos2(place(order).x, before.y)));
                line.push(place(order));
            }
        }
        line.extend(line.last().map(|best| pos2(right, best.y)));
        line
    }
}
