//! The strip that shows how near a game is to its win, what stars a win would earn now, and a
//! level's advice.

use std::sync::Arc;

use egui::{Align2, Galley, Painter, Rect, vec2};

use crate::formula::Formula;
use crate::game::nearness::{Count, Nearness, Subject};
use crate::replay::Session;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::stage::draw;
use crate::ui::stage::layout::{Form, Strips};
use crate::ui::widgets::stars;
use crate::variant::rules::Fact;
use crate::variant::{Mode, Variant};

/// The height of the line that has the bar.
const LINE: f32 = 26.0;
const WIDEST: f32 = 620.0;
const MOST_ROWS_OF_ADVICE: usize = 3;
const STAR: f32 = 9.0;

/// Whether a win earns stars: if the game is a level, or its goal names some.
pub(super) fn has_stars(variant: &Variant) -> bool {
    let goal = &variant.rules().goal;
    goal.win.is_some() && (variant.level().is_some() || !goal.stars.is_empty())
}

/// Whether a game is won by a count that builds up, as one turn's groups do not. The board of a
/// packing puzzle shows its own progress.
pub(super) fn is_counted(variant: &Variant) -> bool {
    let counts = |win: &Formula| {
        !win.reads(Fact::Groups as usize) && win.conditions().iter().any(|it| !it.is_flag())
    };
    variant.rules().goal.win.as_ref().is_some_and(counts) && !variant.traits().is_packing
}

/// Whether a game's goal has a strip. A falling game's board cannot spare the height for a mere count.
fn is_shown(variant: &Variant) -> bool {
    has_stars(variant) || variant.mode() == Mode::Placement && is_counted(variant)
}

/// Shows the way to a win as a bar that climbs the right rim of the `board`.
pub(super) fn on_rim(painter: &Painter, board: Rect, now: &Nearness, app: &App) {
    let track = Rect::from_x_y_ranges(board.right() + 2.5..=board.right() + 7.5, board.y_range());
    let top = track.bottom() - (track.height() * now.percent as f32 / 100.0).max(track.width());
    painter.rect_filled(track, 2.5, app.theme.colors.line);
    if now.percent > 0 {
        painter.rect_filled(track.with_min_y(top), 2.5, app.theme.colors.good);
    }
}

/// Which of the variant's gauges shows what `count` counts.
fn gauge_of(count: &Count, variant: &Variant) -> Option<usize> {
    let Subject::Own(title) = &count.subject else { return None };
    variant.rules().gauges.iter().position(|gauge| gauge.title == *title)
}

/// The gauge that the bar takes the place of: the one that titles its only count, as a plain number.
pub(super) fn replaced_gauge(session: &Session) -> Option<usize> {
    let first = Some(session.first()).filter(|it| is_shown(it.variant()) && !it.is_practice())?;
    let [count] = &first.nearness(first).counts[..] else { return None };
    gauge_of(count, first.variant()).filter(|&it| first.gauges()[it].text.parse::<i64>().is_ok())
}

/// What a level teaches, in the player's language.
pub(super) fn advice(variant: &Variant, app: &App) -> Option<String> {
    variant.level().map(|_| app.text.description(variant)).filter(|it| !it.is_empty())
}

/// Whether a win now would earn each star after the first.
pub(super) fn further_stars(session: &Session) -> impl Iterator<Item = bool> + '_ {
    session.game().star_conditions().map(|holds| holds && !has_had_help(session))
}

/// A level that was sent alone comes with its seed, which is no help.
pub(super) fn has_had_help(session: &Session) -> bool {
    session.is_assisted() || session.head.level.is_some() && session.head.has_chosen_seed()
}

/// The strip, laid out for one frame.
pub(super) struct GoalBar {
    room: Rect,
    advice: Option<Arc<Galley>>,
}

impl GoalBar {
    /// Takes its room from the stage: from the top, or on a short screen from the foot.
    pub fn new(
        painter: &Painter,
        strips: &mut Strips,
        variant: &Variant,
        app: &App,
    ) -> Option<GoalBar> {
        is_shown(variant).then_some(())?;
        let (stage, is_short) = (strips.stage, strips.form == Form::Short);
        let width = (stage.width() - 8.0).min(WIDEST);
        let advice = advice(variant, app).filter(|_| !is_short).map(|words| {
            let (font, ink) = (fonts::regular(14.0), app.theme.colors.text);
            draw::elided(painter, &words, font, ink, (width, MOST_ROWS_OF_ADVICE))
        });
        let height = LINE + advice.as_ref().map_or(0.0, |it| it.size().y.ceil() + 4.0);
        let room;
        if is_short {
            (strips.stage, room) = stage.split_top_bottom_at_y(stage.bottom() - height);
        } else {
            (room, strips.stage) = stage.split_top_bottom_at_y(stage.top() + height);
        }
        Some(GoalBar { room: Rect::from_center_size(room.center(), vec2(width, height)), advice })
    }

    pub fn paint(self, painter: &Painter, now: &Nearness, session: &Session, app: &App) {
        let (theme, colors, game) = (&app.theme, app.theme.colors, session.game());
        if let Some(advice) = self.advice {
            let at = self.room.center_top() - vec2(advice.size().x / 2.0, 0.0);
            painter.galley(at.round(), advice, colors.text);
        }
        let mut line = self.room.with_min_y(self.room.bottom() - LINE);
        if has_stars(game.variant()) {
            let in_hand = 1 + further_stars(session).filter(|&holds| holds).count();
            let all = 0..=game.variant().rules().goal.stars.len();
            let earned: Vec<_> = all.map(|star| star < in_hand).collect();
            let width = earned.len() as f32 * STAR * 2.2;
            stars::row(painter, line.right_center() - vec2(width / 2.0, 0.0), STAR, &earned, theme);
            line.max.x -= width + 8.0;
        }
        // Several counts would crowd the line, so those that have gauges are left to them.
        let mut counts = now.counts.clone();
        if replaced_gauge(session).is_none() {
            counts.retain(|count| gauge_of(count, game.variant()).is_none());
        }
        if !counts.is_empty() {
            let (at, words) = ((line.left_center(), Align2::LEFT_CENTER), app.text.counts(&counts));
            let font = fonts::bold(14.0);
            let written = draw::line(painter, at, &words, font, colors.text, line.width() - 40.0);
            // In steps, so that the bar does not shift with every digit.
            let taken = ((written.width() + 10.0) / 24.0).ceil() * 24.0;
            line.min.x = (line.left() + taken).min(line.right() - 30.0);
        }
        stars::bar(painter, line, now.percent as f32 / 100.0, colors.good, theme);
    }
}
