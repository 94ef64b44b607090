//! Draws a card: a game's board, title and description, and what the player has achieved in it.

use egui::{Align2, Painter, Rect, pos2, vec2};

use crate::document::{Report, Severity};
use crate::game;
use crate::store::{MatchRecord, Progress, Record};
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::scenes::map;
use crate::ui::scenes::menu::entry::Entry;
use crate::ui::stage::{Preview, draw};
use crate::ui::theme::Theme;
use crate::variant::rules::Draw;
use crate::variant::{Mode, Piece, Variant};

const PADDING: f32 = 12.0;
/// The height of the strip at the foot of the words.
const STRIP: f32 = 20.0;

/// What the player has done in the games of a card.
pub(super) enum Achieved {
    Nothing,
    /// Their best game, and the place among the card's games of the one that it is of.
    Best(usize, Box<Record>),
    /// The highest level of opponent that they have won a match against.
    Beaten(usize),
    Pack(Progress),
}

impl Achieved {
    /// In the first of `entries` that has been played, or in the matches of any.
    pub fn read(entries: &[Entry], app: &mut App) -> Achieved {
        if let Some(pack) = &entries[0].pack {
            return Achieved::Pack(app.profile.progress(pack));
        }
        if entries[0].variant().is_some_and(|game| game.traits().has_attack) {
            let matches = app.profile.matches();
            let own =
                matches.iter().filter(|it| entries.iter().any(|own| own.name() == Some(&it.name)));
            return own
                .filter_map(MatchRecord::level_beaten)
                .max()
                .map_or(Self::Nothing, Self::Beaten);
        }
        let best = |(place, entry): (usize, &Entry)| {
            Some(Achieved::Best(place, Box::new(entry.best(app)?)))
        };
        entries.iter().enumerate().find_map(best).unwrap_or(Achieved::Nothing)
    }
}

/// Draws the first of `entries` in `rect`. The others are its near-twins.
pub(super) fn paint(painter: &Painter, rect: Rect, entries: &[Entry], done: &Achieved, app: &App) {
    let (entry, colors, inner) = (&entries[0], app.theme.colors, rect.shrink(PADDING));
    let (picture, words) =
        inner.split_left_right_at_x(inner.left() + inner.height().min(inner.width() * 0.32));
    let words = words.with_min_x(words.left() + PADDING);
    let (about, ink, rows) = match &entry.loaded {
        Ok(preview) => {
            close_up(painter, picture, preview, app);
            strip(painter, words.with_min_y(words.bottom() - STRIP), entries, done, app);
            (entry.description(&app.text), colors.muted, if rect.height() > 140.0 { 4 } else { 3 })
        }
        Err(report) => {
            painter.text(
                picture.center(),
                Align2::CENTER_CENTER,
                "⚠",
                fonts::bold(40.0),
                colors.bad,
            );
            (first_error(report, app), colors.bad, 4)
        }
    };
    let (at, title) = ((words.left_top(), Align2::LEFT_TOP), entry.title(&app.text));
    draw::line(painter, at, &title, fonts::bold(18.0), colors.text, words.width());
    let about = draw::elided(painter, &about, fonts::regular(13.0), ink, (words.width(), rows));
    painter.galley(words.left_top() + vec2(0.0, 26.0), about, ink);
}

/// The board, or the lower part of a deep well, whose blocks would otherwise be specks.
fn close_up(painter: &Painter, room: Rect, preview: &Preview, app: &App) {
    /// How much higher than `room` the whole well is drawn.
    const ZOOM: f32 = 1.7;
    let size = draw::board_size(&preview.board);
    let is_deep = preview.variant.mode() == Mode::Falling && size.y > size.x * 1.5;
    let height = room.height() * if is_deep { ZOOM } else { 1.0 };
    preview.paint(&painter.with_clip_rect(room), room.with_min_y(room.bottom() - height), app);
}

fn first_error(report: &Report, app: &App) -> String {
    let first = report.diagnostics.iter().find(|each| each.severity == Severity::Error);
    let line = first.and_then(|each| each.place.as_ref()).map(|place| place.line_and_column().0);
    let message = first.map(|each| each.message.clone()).unwrap_or_default();
    let placed =
        line.map(|line| app.tr_with("menu.fault", &[("line", &line), ("message", &message)]));
    placed.unwrap_or(message)
}

/// What has been achieved, or else a few shapes; and how many choices there are.
fn strip(painter: &Painter, mut room: Rect, entries: &[Entry], done: &Achieved, app: &App) {
    let colors = app.theme.colors;
    if entries.len() > 1 && !matches!(done, Achieved::Best(1.., _)) {
        let words = app.tr_with("menu.choices", &[("count", &entries.len())]);
        let galley = painter.layout_no_wrap(words, fonts::bold(11.5), colors.text);
        let pill = room.with_min_x(room.right() - galley.size().x - 14.0);
        painter.rect_filled(pill, STRIP / 2.0, colors.line);
        painter.galley(pill.center() - galley.size() / 2.0, galley, colors.text);
        room.max.x = pill.left() - 6.0;
    }
    let write = |words: &str, ink| {
        let at = (room.left_center(), Align2::LEFT_CENTER);
        draw::line(painter, at, words, fonts::bold(14.0), ink, room.width());
    };
    match (done, &entries[0].pack, &entries[0].loaded) {
        (Achieved::Pack(progress), Some(pack), _) => {
            map::paint_progress(painter, room, pack, progress, app);
        }
        (Achieved::Best(place, best), ..) => {
            let (entry, result) = (&entries[*place], app.text.result_of(best));
            let is_solved = entry.variant().is_some_and(is_puzzle);
            let name = match place {
                0 => app.tr(if is_solved { "menu.solved" } else { "figure.best" }),
                _ => entry.title(&app.text),
            };
            let (words, ink) = match is_solved {
                true => (format!("✓ {name}"), colors.good),
                false => (format!("{name}  {result}"), colors.accent),
            };
            write(&words, ink);
        }
        (Achieved::Beaten(level), ..) => {
            write(&app.tr_with("menu.beaten", &[("level", level)]), colors.accent);
        }
        (.., Ok(preview)) => shapes(painter, &app.theme, room, preview),
        _ => {}
    }
}

/// Whether it always deals the same shapes, and ranks only wins.
fn is_puzzle(variant: &Variant) -> bool {
    let rules = variant.rules();
    matches!(rules.supply.draw, Draw::Fixed(_)) && rules.goal.rank.is_for_wins()
}

/// As many of a game's shapes as fit in a strip, taken evenly from the whole set.
fn shapes(painter: &Painter, theme: &Theme, room: Rect, preview: &Preview) {
    let shapes = preview.variant.shapes();
    let count = shapes.len().min(7);
    let scale = painter.pixels_per_point();
    let cell = (5.0 * scale).round() / scale;
    let mut tiles = draw::Tiles::of_size(painter, preview.board.tiling(), cell);
    let mut x = room.left();
    for index in (0..count).map(|place| place * shapes.len() / count) {
        let orientations = shapes[index].orientations().iter().enumerate();
        let Some((orientation, pattern)) = orientations.min_by_key(|(_, pattern)| pattern.height())
        else {
            continue;
        };
        let size = draw::pattern_size(pattern);
        let cell = cell.min(room.height() / size.y);
        if x + size.x * cell > room.right() {
            break;
        }
        let lattice = draw::Lattice::centered(
            pos2(x + size.x * cell / 2.0, room.center().y),
            size,
            cell,
            scale,
        )
        .framing(draw::Frame::of_pattern(pattern));
        let piece = game::example(preview.variant.rules(), Piece::new(index, orientation));
        for (at, (_, ink)) in
            pattern.cells().zip(draw::piece_blocks(theme, &preview.variant, piece))
        {
            tiles.add(lattice.rect(at.x, at.y), draw::Sprite::Flat, ink.color);
        }
        x += size.x * cell + 8.0;
    }
    tiles.paint(painter);
}
