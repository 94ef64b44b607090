//! Two boards on one screen: where each goes, its heading, and its meter of what it is owed.

use egui::{Align2, Painter, Rect, Stroke, pos2, vec2};

use super::names;
use crate::game::Game;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::stage::draw::{self, Digits, Frame, Lattice};
use crate::ui::stage::layout::{self, Form, Layout, Strips};
use crate::ui::stage::{Extras, Stage};
use crate::variant::Mode;
use crate::variant::rules::Arrival;
use crate::versus::Match;

const GAP: f32 = 8.0;
/// The height of a heading on one line.
const HEADING: f32 = 30.0;
/// A narrower heading has two lines.
const ONE_LINE: f32 = 256.0;
/// The most height that half a screen uses, for each point of its width.
const TALLEST: f32 = 3.2;
const METER: f32 = 7.0;
/// The width of the column that has a small board on a screen of little height.
const COLUMN: f32 = 132.0;
/// A bot's board has its full size on a stage that is at least this tall.
const TALL: f32 = 440.0;
/// More rounds than this are written as a number.
const MOST_PIPS: u32 = 5;

/// The part of the screen that one side has.
#[derive(Clone, Copy)]
pub(super) struct Room {
    heading: Rect,
    pub strips: Strips,
    /// Whether it has room for only the board, with no panels.
    pub is_small: bool,
}

/// Divides the stage between the sides of a match. Against a bot, a small screen is nearly all the
/// player's. `stage` is either side's.
pub(super) fn rooms(strips: &Strips, played: &Match, stage: &Stage, app: &App) -> [Room; 2] {
    let (terms, game) = (played.terms(), played.game(0));
    let whole = strips.stage.with_min_y(strips.bar.bottom());
    let is_roomy = strips.form == Form::Roomy && whole.height() >= TALL;
    if is_roomy || names::is_person(&terms.players[0]) == names::is_person(&terms.players[1]) {
        let (halves, footers) = (layout::across(whole, 2), layout::across(strips.footer, 2));
        return [0, 1].map(|side| {
            let [half, footer] =
                [halves[side], footers[side]].map(|it| it.shrink2(vec2(GAP / 2.0, 0.0)));
            Room::of_half(Strips { stage: half, footer, ..*strips }, stage, game, app)
        });
    }
    let (own, headings, small) = if strips.form == Form::Upright {
        let height = (whole.height() * 0.18).clamp(92.0, 200.0).round();
        let (top, below) = whole.split_top_bottom_at_y(whole.top() + height);
        let size = Frame::of_board(game.board()).size;
        let width = (height * size.x / size.y + 2.0 * METER).min(top.width() * 0.4);
        let (headings, small) = top.split_left_right_at_x(top.right() - width);
        (below.with_min_x(below.left() + METER), headings.shrink(4.0), small)
    } else {
        let (own, column) = strips.stage.split_left_right_at_x(whole.right() - COLUMN);
        let column = column.with_min_y(whole.top());
        let (headings, small) = column.split_top_bottom_at_y(column.top() + 88.0);
        (own.with_max_x(own.right() - GAP), headings, small.shrink(4.0))
    };
    let headings = headings.split_top_bottom_at_fraction(0.5);
    [(headings.0, own, false), (headings.1, small, true)].map(|(heading, stage, is_small)| Room {
        heading,
        strips: Strips { stage, ..*strips },
        is_small,
    })
}

impl Room {
    /// All the stage of `half`, in the form that gives the larger board.
    fn of_half(half: Strips, stage: &Stage, game: &Game, app: &App) -> Room {
        // A narrow half is not stretched, which would part the board from its panels.
        let spare = (half.stage.height() - TALLEST * half.stage.width()).max(0.0);
        let room = half.stage.shrink2(vec2(0.0, spare / 2.0));
        let height = if room.width() < ONE_LINE { HEADING + GAP } else { HEADING };
        let (heading, below) = room.split_top_bottom_at_y(room.top() + height);
        let [columns, upright] = [Form::Roomy, Form::Upright].map(|form| {
            let strips = Strips { form, stage: below.with_min_x(below.left() + METER), ..half };
            let view =
                stage.arrange(&strips, game, &Extras::default(), app.egui.pixels_per_point());
            (strips, view.layout.board)
        });
        let (strips, board) =
            if columns.1.width() >= upright.1.width() * 0.95 { columns } else { upright };
        let width = (board.width() + GAP).max(ONE_LINE + GAP).min(heading.width());
        let left = (board.left() - GAP).min(heading.right() - width).max(heading.left());
        let heading = Rect::from_x_y_ranges(left..=left + width, heading.y_range());
        Room { heading, strips, is_small: false }
    }

    /// A painter for its game, whose stack may rise far above the board as it is lost.
    pub fn clip(&self, painter: &Painter) -> Painter {
        painter.with_clip_rect(painter.clip_rect().with_min_y(self.strips.stage.top() - GAP))
    }

    /// Draws a game that no one here steers, and says where its board went.
    pub fn paint_game(
        &self,
        painter: &Painter,
        (stage, game): (&mut Stage, &Game),
        is_covered: bool,
        app: &App,
    ) -> Layout {
        stage.hide_words(self.is_small);
        let painter = &self.clip(painter);
        if !self.is_small {
            let extras = Extras { is_covered, ..Extras::default() };
            return stage.paint(painter, &self.strips, game, &extras, app).layout;
        }
        let (frame, scale) = (Frame::of_board(game.board()), painter.pixels_per_point());
        let above = if game.variant().mode() == Mode::Falling { 1.0 } else { 0.0 };
        let room = self.strips.stage.shrink2(vec2(METER, 3.0));
        let mut lattice =
            Lattice::fit(room, frame.size + vec2(0.0, above), 16.0, scale).framing(frame);
        lattice.origin.y += above * lattice.cell;
        let board = lattice.area(frame.size);
        match is_covered {
            true => draw::panel(painter, board, &app.theme),
            false => stage.paint_board(painter, lattice, game, app),
        }
        Layout { lattice, board }
    }

    /// Draws all that a match adds to the game of `side`, whose board is as in `layout`.
    pub fn paint_marks(
        &self,
        painter: &Painter,
        played: &Match,
        side: usize,
        layout: Layout,
        app: &App,
    ) {
        let (terms, wins) = (played.terms(), played.standing().wins[side]);
        let (colors, room) = (app.theme.colors, self.heading.shrink2(vec2(4.0, 0.0)));
        let drop = if self.heading.width() < ONE_LINE { 9.0 } else { 0.0 };
        let (upper, lower) = (room.center().y - drop, room.center().y + drop);
        let digits = Digits::new(painter, fonts::bold(14.0), colors.text);
        let rate = format!("{:.1}", played.attack_a_minute(side));
        let unit = app.tr("match.apm");
        let unit = painter.layout_no_wrap(unit, fonts::regular(12.0), colors.muted);
        let figure = digits.width("000.0") + 4.0 + unit.size().x;
        let left = if drop > 0.0 {
            room.left() + digits.width(&rate) + 4.0
        } else {
            room.right() - unit.size().x
        };
        digits.paint(pos2(left - 4.0 - digits.width(&rate), lower), &rate);
        painter.galley(pos2(left, lower - unit.size().y / 2.0), unit, colors.muted);

        let pips = terms.first_to.min(MOST_PIPS) as f32 * 13.0 + 10.0;
        let width = room.width() - pips - if drop > 0.0 { 0.0 } else { figure };
        let (at, name) = (
            (pos2(room.left(), upper), Align2::LEFT_CENTER),
            names::name(&terms.players, side, app),
        );
        let named = draw::line(painter, at, &name, fonts::bold(16.0), colors.text, width);
        let first = pos2(named.right() + 10.0, upper);
        if terms.first_to > MOST_PIPS {
            let count = format!("{wins} / {}", terms.first_to);
            painter.text(first, Align2::LEFT_CENTER, count, fonts::bold(14.0), colors.accent);
        } else {
            for round in 0..terms.first_to {
                let (fill, edge) = if round < wins {
                    (colors.accent, colors.accent)
                } else {
                    (colors.well, colors.muted)
                };
                painter.circle(
                    first + vec2(4.0 + 13.0 * round as f32, 0.0),
                    4.0,
                    fill,
                    Stroke::new(1.0, edge),
                );
            }
        }
        self.paint_meter(painter, played.game(side), layout, app);
    }

    /// A bar up the board's left side, with a part for each attack, as tall as what it will bring.
    fn paint_meter(
        &self,
        painter: &Painter,
        game: &Game,
        Layout { lattice, board }: Layout,
        app: &App,
    ) {
        let (colors, width) = (app.theme.colors, if self.is_small { 4.0 } else { METER });
        let right = board.left() - if self.is_small { 5.0 } else { 6.0 };
        let track = Rect::from_x_y_ranges(right - width..=right, board.y_range());
        painter.rect_filled(track, 2.0, colors.well);
        let to_a_row = match game.variant().rules().attack.arrives {
            Arrival::Rows => 1.0,
            Arrival::Blocks => game.board().width() as f32,
        };
        let mut bottom = track.bottom();
        for amount in game.owed_attacks() {
            let top = (bottom - amount as f32 / to_a_row * lattice.cell).max(track.top());
            if top < bottom {
                let gap = ((bottom - top) / 4.0).min(2.0);
                painter.rect_filled(
                    track.with_min_y(top + gap).with_max_y(bottom),
                    2.0,
                    colors.bad,
                );
            }
            bottom = top;
        }
        if game.owed() > 0 && !self.is_small {
            let at = pos2(track.left(), track.top() - 7.0);
            painter.text(at, Align2::LEFT_BOTTOM, game.owed(), fonts::bold(16.0), colors.bad);
        }
    }
}
