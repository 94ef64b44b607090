//! One game's statistics: its days won, and how its results, speed and finesse have changed.

use std::time::Duration;

use chrono::{Datelike, Weekday};
use egui::{Align2, Rect, Sense, Ui, vec2};

use super::measuring::Measuring;
use super::plot::{Line, Plot, RECENT, Unit};
use super::shelves::Shelf;
use crate::store::{Calendar, Record};
use crate::ui::app::App;
use crate::ui::stage::draw;
use crate::ui::{fonts, text, widgets};
use crate::variant::Mode;
use crate::variant::rules::Rank;

/// A game of fewer pieces says nothing of the player's speed.
const FEWEST_PIECES: u64 = 10;
const CHART: f32 = 190.0;
/// With this much width, charts stand two to a row.
const ROOM_FOR_TWO: f32 = 680.0;

/// One day of the week, over all weeks.
#[derive(Clone, Copy, Default)]
struct Tally {
    played: usize,
    won: usize,
    /// The moves to the target of the games that reached it: their sum, and their number.
    moves: (u64, u64),
}

enum Chart {
    Plot(Plot),
    /// From Monday.
    Week([Tally; 7]),
}

pub(super) struct Statistics {
    /// If the game has been played as a daily.
    calendar: Option<Calendar>,
    is_falling: bool,
    measuring: Measuring,
    /// Rows of names and values.
    figures: Vec<Vec<(String, String)>>,
    /// Each after the key of its title.
    charts: Vec<(&'static str, Chart)>,
}

impl Statistics {
    pub fn new(shelf: &Shelf, app: &mut App) -> Statistics {
        // A record does not hold its rules. The replay of a daily or of a best game is never pruned.
        let daily = shelf.games.iter().rfind(|game| game.daily.is_some());
        let mut kept = [daily, shelf.best(), shelf.games.last()].into_iter().flatten();
        let start = kept.find_map(|game| app.profile.replay(game)?.start().ok());
        let variant = start.as_ref().map(|game| game.variant());
        let is_falling = variant.is_some_and(|variant| variant.mode() == Mode::Falling)
            || shelf.games.iter().any(|game| finesse(game).is_some());
        let calendar = variant.filter(|_| daily.is_some()).map(|it| app.profile.calendar(it));
        let has_targets = calendar.as_ref().is_some_and(|calendar| !calendar.is_puzzle());
        let wanted = |game: &Record| {
            game.counts() && (has_targets && game.daily.is_some() || is_falling && is_long(game))
        };
        let measuring = Measuring::new(&shelf.games, &wanted);
        let (figures, charts) = Default::default();
        let mut statistics = Statistics { calendar, is_falling, measuring, figures, charts };
        statistics.count(&shelf.games, app);
        statistics
    }

    /// Takes in the games that have been measured meanwhile. Call it in every frame.
    pub fn poll(&mut self, shelf: &mut Shelf, app: &mut App) {
        if self.measuring.poll(&mut shelf.games, app) {
            self.count(&shelf.games, app);
        }
    }

    fn count(&mut self, games: &[Record], app: &App) {
        let plot = |unit, figure: &dyn Fn(&Record) -> Option<i64>| {
            let counted = games.iter().enumerate().filter(|(_, game)| game.counts());
            let points = counted.filter_map(|(index, game)| Some((index, figure(game)?)));
            Plot { points: points.collect(), unit, line: Line::Average }
        };
        let (rank, named) = (games[0].rank, |key, value| (app.tr(key), value));
        let results = plot(Unit::of(rank), &Record::figure);
        let average = results.points.len().checked_sub(1).map(|last| results.average(last).round());
        let average = average.map_or("–".to_owned(), |it| results.unit.text(it as i64));
        let time = games.iter().fold(0, |sum, game| game.standing.time_ms.saturating_add(sum));
        self.figures = vec![vec![
            named("statistics.games", text::number(games.len() as i64)),
            (app.tr_with("statistics.average", &[("count", &RECENT)]), average),
            named("statistics.time", text::short_clock(Duration::from_millis(time))),
        ]];
        let title = match rank {
            Rank::Score => "figure.score",
            Rank::Time | Rank::Longest => "figure.time",
            Rank::Turns => "figure.moves",
        };
        self.charts = vec![(title, Chart::Plot(results))];

        if let Some(calendar) = &self.calendar {
            let (week, streaks) = (week(calendar, games), calendar.streaks(app.host.local_time()));
            let (won, played) =
                week.iter().fold((0, 0), |sum, it| (sum.0 + it.won, sum.1 + it.played));
            let days = vec![
                named("statistics.won", format!("{won} / {played}")),
                named("calendar.streak", streaks.current.to_string()),
                named("calendar.longest", streaks.longest.to_string()),
            ];
            self.figures.insert(0, days);
            if !calendar.is_puzzle() {
                let moves = plot(Unit::Whole, &|game| game.measures?.to_target?.try_into().ok());
                self.charts.insert(0, ("statistics.week", Chart::Week(week)));
                self.charts.push(("statistics.to_target", Chart::Plot(moves)));
            }
        }
        if self.is_falling {
            self.charts.push(("statistics.speed", Chart::Plot(plot(Unit::Hundredths, &speed))));
        }
        // It is about a keyboard's presses.
        if self.is_falling && !app.screen().touch {
            self.charts.push(("statistics.finesse", Chart::Plot(plot(Unit::Percent, &finesse))));
        }
        self.charts.retain(|(_, it)| !matches!(it, Chart::Plot(plot) if plot.points.is_empty()));
    }

    /// Shows them in all the room that is left, scrolled by `steps` of an arrow key.
    pub fn show(&self, ui: &mut Ui, games: &[Record], steps: i32, app: &App) {
        let columns = if ui.available_width() < ROOM_FOR_TWO { 1 } else { 2 };
        let height = (ui.available_height() * 0.3).clamp(CHART, 320.0);
        widgets::scroll(ui, "statistics", |ui| {
            if steps != 0 {
                ui.scroll_with_delta(vec2(0.0, -80.0 * steps as f32));
            }
            widgets::card(ui, |ui| self.figures.iter().for_each(|row| widgets::figures(ui, row)));
            for row in self.charts.chunks(columns) {
                ui.columns(row.len(), |uis| {
                    for (ui, (title, chart)) in uis.iter_mut().zip(row) {
                        widgets::section(ui, &app.tr(title));
                        match chart {
                            Chart::Plot(plot) => _ = plot.show(ui, height, (games, None), app),
                            Chart::Week(week) => bars(ui, height, week, app),
                        }
                    }
                });
            }
        });
    }

    /// The latest figures of each plot, by the key of its title.
    pub fn facts(&self) -> serde_json::Value {
        let mut facts = serde_json::json!({});
        for (title, chart) in &self.charts {
            if let Chart::Plot(plot) = chart {
                facts[title] = plot.points.iter().rev().take(RECENT).map(|it| it.1).collect();
            }
        }
        facts
    }
}

fn is_long(game: &Record) -> bool {
    game.standing.turns >= FEWEST_PIECES
}

/// Hundredths of a piece a second.
fn speed(game: &Record) -> Option<i64> {
    let (pieces, time) = (game.standing.turns as f64, game.standing.time_ms as f64);
    (is_long(game) && time > 0.0).then(|| (pieces * 100_000.0 / time).round() as i64)
}

/// The percentage of pieces that had no fault.
fn finesse(game: &Record) -> Option<i64> {
    let (pieces, faults) = (game.standing.turns, game.measures?.faults?);
    is_long(game).then(|| (100.0 * pieces.saturating_sub(faults) as f64 / pieces as f64) as i64)
}

/// Targets grow through the week, so moves to them compare best on the same weekday.
fn week(calendar: &Calendar, games: &[Record]) -> [Tally; 7] {
    let mut week = [Tally::default(); 7];
    for (date, is_won) in calendar.days_played() {
        let tally = &mut week[date.weekday() as usize];
        (tally.played, tally.won) = (tally.played + 1, tally.won + usize::from(is_won));
    }
    let reached = |game: &Record| Some((game.daily?.date, game.measures?.to_target?));
    for (date, moves) in games.iter().filter(|game| game.counts()).filter_map(reached) {
        let (sum, count) = &mut week[date.weekday() as usize].moves;
        (*sum, *count) = (sum.saturating_add(moves), *count + 1);
    }
    week
}

/// A line for each weekday: its average moves to the target as a bar, and its days won.
fn bars(ui: &mut Ui, height: f32, week: &[Tally; 7], app: &App) {
    let (panel, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (painter, colors, area) = (ui.painter(), app.theme.colors, panel.shrink2(vec2(14.0, 9.0)));
    draw::panel(painter, panel, &app.theme);
    let averages = week.map(|Tally { moves: (sum, count), .. }| sum as f32 / count.max(1) as f32);
    let (longest, pitch) = (averages.into_iter().fold(1.0, f32::max), area.height() / 7.0);
    let mut weekday = Weekday::Mon;
    for (tally, average) in week.iter().zip(averages) {
        let left = area.left_top() + vec2(0.0, (weekday as u8 as f32 + 0.5) * pitch);
        let write = |across: f32, anchor, words: &str, font, ink| {
            draw::line(painter, (left + vec2(across, 0.0), anchor), words, font, ink, 80.0);
        };
        let is_today = weekday == app.today().weekday();
        let ink = if is_today { colors.accent } else { colors.muted };
        write(0.0, Align2::LEFT_CENTER, &app.text.weekday_name(weekday), fonts::bold(12.5), ink);
        if tally.moves.1 > 0 {
            let size = vec2((area.width() - 140.0) * average / longest, (pitch - 8.0).min(20.0));
            let bar = Rect::from_min_size(left + vec2(38.0, -size.y / 2.0), size);
            painter.rect_filled(bar, 4.0, ink.gamma_multiply(if is_today { 1.0 } else { 0.5 }));
            let moves = text::number(average.round() as i64);
            write(44.0 + size.x, Align2::LEFT_CENTER, &moves, fonts::bold(13.0), colors.text);
        }
        if tally.played > 0 {
            let won = format!("✓ {} / {}", tally.won, tally.played);
            write(area.width(), Align2::RIGHT_CENTER, &won, fonts::regular(12.5), colors.muted);
        }
        weekday = weekday.succ();
    }
}
