//! Shows what turns are worth: a table and a few sentences, and on request the formulas behind them.

use egui::{Align2, Rect, RichText, Sense, Ui, pos2, vec2};

use super::{kinds, sentences};
use crate::analysis::points_table::{Case, PointsTable};
use crate::formula::Formula;
use crate::game::Spin;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::stage::draw;
use crate::ui::text::{self, Text};
use crate::ui::widgets::{self, Button};
use crate::variant::rules::{Moment, Rules};
use crate::variant::{Mode, Variant};

const HEADING: f32 = 34.0;
const ROW: f32 = 25.0;
/// The width of the rows' names, and the most that a column takes.
const NAMES: f32 = 76.0;
const COLUMN: f32 = 110.0;
const NARROWEST_COLUMN: f32 = 52.0;

/// `formulas` is whether they are unfolded.
pub(super) fn show(
    ui: &mut Ui,
    variant: &Variant,
    table: &PointsTable,
    formulas: &mut bool,
    app: &App,
) {
    let rules = variant.rules();
    ui.spacing_mut().item_spacing.y = 4.0;
    widgets::section(ui, &app.tr("rules.scoring"));
    if rules.scoring.is_empty() {
        ui.label(app.tr("rules.no_points"));
        return;
    }
    if let Some(shape) = table.shape.filter(|_| !table.explained.is_empty()) {
        let cells = variant.shapes()[shape].orientations()[0].cells().count();
        let about = match rules.mode {
            Mode::Falling => app.tr("worth.about_falling"),
            Mode::Placement => app.tr_with("worth.about_placement", &[("cells", &cells)]),
        };
        widgets::note(ui, &about);
        figures(ui, rules, table, app);
    }
    for &(letter, points) in &table.other_matches {
        let (kind, points) = (kinds::name(rules, Some(letter), &app.text), text::number(points));
        ui.label(app.tr_with("worth.other_match", &[("kind", &kind), ("points", &points)]));
    }
    for &(case, points) in &table.bonuses {
        ui.label(format!("{}: {}", name(rules, case, &app.text), text::signed(points)));
    }
    if let Some((clears, points)) = table.later {
        let key = match (rules.groups.is_empty(), rules.mode) {
            (true, _) if rules.matches.is_empty() => "worth.later_move",
            (false, Mode::Falling) => "worth.later_falling",
            _ => "worth.later_placement",
        };
        ui.label(app.tr_with(key, &[("number", &(clears + 1)), ("points", &text::number(points))]));
    }
    let unexplained = rules.scoring.iter().filter(|term| !table.explained.contains(&term.name));
    for (index, term) in unexplained.enumerate() {
        if index == 0 && !table.explained.is_empty() {
            ui.label(app.tr("worth.other"));
        }
        formula(ui, &term.name, &term.points, app);
    }

    ui.add_space(4.0);
    let key = if *formulas { "worth.hide_formulas" } else { "worth.show_formulas" };
    *formulas ^= Button::new(app.tr(key)).small().clicked(ui);
    if *formulas {
        all_formulas(ui, rules, app);
    }
}

/// The tables for groups and for chains.
pub(super) fn figures(ui: &mut Ui, rules: &Rules, table: &PointsTable, app: &App) {
    tables(ui, rules, &table.columns, &|count| row_name(rules, count, &app.text), app);
    if let Some(letter) = table.matched {
        let kind = kinds::name(rules, Some(letter), &app.text);
        widgets::note(ui, &app.tr_with("worth.matched", &[("kind", &kind)]));
    }
    tables(ui, rules, &table.chains, &|links| chain_name(links, &app.text), app);
    ui.add_space(2.0);
}

fn name(rules: &Rules, case: Case, text: &Text) -> String {
    text.tr(match case {
        Case::Plain => "worth.plain",
        Case::Spin(Spin::Mini) => "worth.mini_spin",
        Case::Spin(Spin::Full) => "worth.spin",
        Case::InARow(2) => "worth.second",
        Case::InARow(_) => "worth.third",
        Case::AllClear => "worth.all_clear",
        Case::SoftDrop => "worth.soft_drop",
        Case::HardDrop => "worth.hard_drop",
        Case::Gem => "worth.gem",
        Case::Ice => "worth.ice",
        Case::Chain => "worth.chain",
        Case::Corner => "worth.corner",
        Case::Size(count) => return text.tr_with("worth.size", &[("count", &count)]),
        Case::Block(letter) => {
            let kind = kinds::name(rules, Some(letter), text);
            return text.tr_with("worth.block", &[("kind", &kind)]);
        }
        Case::Kind(kind) => {
            return text.tr_with("worth.kind", &[("groups", &sentences::kind_name(kind, text))]);
        }
    })
}

fn chain_name(links: usize, text: &Text) -> String {
    match links {
        0 => text.tr("worth.no_clear"),
        1 => text.tr("worth.match"),
        _ => text.tr_with("play.chain", &[("count", &links)]),
    }
}

fn row_name(rules: &Rules, groups: usize, text: &Text) -> String {
    let key = match (rules.mode, groups) {
        _ if rules.groups.is_empty() => "worth.move",
        (_, 0) => "worth.no_clear",
        (Mode::Falling, 1) => "worth.line",
        (Mode::Falling, _) => "worth.lines",
        (Mode::Placement, 1) => "worth.clear",
        (Mode::Placement, _) => "worth.at_once",
    };
    text.tr_with(key, &[("count", &groups)])
}

type Columns = [(Case, Vec<Option<i64>>)];

/// Columns that do not fit go in another table.
fn tables(ui: &mut Ui, rules: &Rules, all: &Columns, names: &dyn Fn(usize) -> String, app: &App) {
    let fitting = ((ui.available_width() - NAMES - 8.0) / NARROWEST_COLUMN).max(1.0) as usize;
    let count = all.len().div_ceil(fitting).max(1);
    for columns in all.chunks(all.len().div_ceil(count).max(1)) {
        table(ui, rules, columns, names, app);
    }
}

fn table(
    ui: &mut Ui,
    rules: &Rules,
    columns: &Columns,
    names: &dyn Fn(usize) -> String,
    app: &App,
) {
    let colors = app.theme.colors;
    let most = columns.iter().map(|(_, points)| points.len()).max().unwrap_or(0);
    let has_figure = |groups: &usize| {
        columns.iter().any(|(_, points)| matches!(points.get(*groups), Some(Some(_))))
    };
    let rows: Vec<usize> = (0..most).filter(has_figure).collect();
    let width = ((ui.available_width() - NAMES - 8.0) / columns.len() as f32).min(COLUMN);
    let size = vec2(NAMES + width * columns.len() as f32 + 8.0, HEADING + ROW * rows.len() as f32);
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter();
    let right = |column: usize| room.left() + NAMES + width * (column + 1) as f32;

    for (column, &(case, _)) in columns.iter().enumerate() {
        let mut job = egui::text::LayoutJob::simple(
            name(rules, case, &app.text),
            fonts::bold(11.5),
            colors.muted,
            width - 4.0,
        );
        (job.halign, job.wrap.max_rows) = (egui::Align::RIGHT, 2);
        let galley = painter.layout_job(job);
        painter.galley(
            pos2(right(column), room.top() + HEADING - 3.0 - galley.size().y),
            galley,
            colors.muted,
        );
    }
    for (index, groups) in rows.into_iter().enumerate() {
        let top = room.top() + HEADING + ROW * index as f32;
        let row = Rect::from_x_y_ranges(room.x_range(), top..=top + ROW);
        if index % 2 == 0 {
            painter.rect_filled(row, 6.0, colors.raised.gamma_multiply(0.55));
        }
        let at = (row.left_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER);
        let name = names(groups);
        draw::line(painter, at, &name, fonts::regular(13.5), colors.text, NAMES - 6.0);
        for (column, (_, points)) in columns.iter().enumerate() {
            let Some(&Some(points)) = points.get(groups) else { continue };
            let at = (pos2(right(column), row.center().y), Align2::RIGHT_CENTER);
            draw::line(
                painter,
                at,
                &text::number(points),
                fonts::bold(13.5),
                colors.text,
                width - 4.0,
            );
        }
    }
}

fn all_formulas(ui: &mut Ui, rules: &Rules, app: &App) {
    rules.scoring.iter().for_each(|term| formula(ui, &term.name, &term.points, app));
    rules.attack.sends.iter().for_each(|sends| formula(ui, &app.tr("rules.attack"), sends, app));
    let counters = rules.counters.iter();
    let after_turn =
        counters.filter_map(|each| Some((&each.name, each.schedule.at(Moment::Turn)?)));
    for (index, (name, value)) in after_turn.enumerate() {
        if index == 0 {
            ui.add_space(10.0);
            widgets::section(ui, &app.tr("rules.counters"));
        }
        formula(ui, name, value, app);
    }
}

fn formula(ui: &mut Ui, name: &str, formula: &Formula, app: &App) {
    let text = formula.text().split_whitespace().collect::<Vec<_>>().join(" ");
    ui.add_space(4.0);
    ui.label(RichText::new(name).font(fonts::bold(14.0)));
    ui.label(RichText::new(text).monospace().color(app.theme.colors.muted));
}
