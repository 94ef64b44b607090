//! Draws the board of a game in play: its blocks, the falling piece, and the glow behind them.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use egui::{Color32, Painter, Rect, Shadow, Vec2};

use super::animation::Animation;
use super::draw::{self, Frame, Ink, Inks, Kept, Lattice, Markings, Sprite, Tiles};
use super::forecast::Forecast;
use super::gauges::last_seconds;
use crate::game::Game;
use crate::grid::{Block, Board, Cell, Point};
use crate::ui::app::App;
use crate::variant::Mode;
use crate::variant::rules::Fact;

/// How long a block takes to fade, at the end of its visible time.
const FADING: Duration = Duration::from_millis(400);

/// What is kept from frame to frame about the look of a game's board.
pub(super) struct Playfield {
    markings: Markings,
    has_holes: bool,
    forecast: Option<Forecast>,
    board: Kept,
}

impl Playfield {
    pub fn new(game: &Game) -> Playfield {
        Playfield {
            markings: Markings::new(game.board(), &game.variant().rules().groups),
            has_holes: game.board().points().any(|at| game.board().get(at) == Cell::Hole),
            forecast: None,
            board: Kept::default(),
        }
    }

    pub fn paint(
        &mut self,
        painter: &Painter,
        mut lattice: Lattice,
        game: &Game,
        animation: &mut Animation,
        app: &App,
    ) {
        let (board, size) = (game.board(), lattice.shown(Frame::of_board(game.board())).size);
        lattice.origin += animation.effects.offset(app.now);
        if !self.has_holes {
            glow(painter, lattice.area(size), game, app);
        }

        let beat = animation.beat(app.now);
        let shown = beat.map_or(board, |(beat, _)| &beat.board);
        let (mut inks, fade) = (Inks::default(), Fade::of(game));
        let mut ink = |block| {
            let ink = inks.of_block(&app.theme, game.variant(), block);
            fade.map_or(ink, |fade| ink.faded(fade.visibility(block)))
        };
        let is_falling = |at| beat.is_some_and(|(beat, _)| beat.landings.contains(at));
        let is_in_body = |block: Block| game.variant().traits().can_lift && block.shape().is_some();
        let landings = beat.map(|(beat, _)| &beat.landings);
        let subject = (Appearance(shown), landings, fade, lattice.is_turned);
        self.board.paint(painter, lattice.area(size), subject, &mut || {
            draw::board(painter, &app.theme, lattice, (shown, &self.markings), |at, block| {
                let is_drawn_later = is_falling(at) || is_in_body(block);
                if is_drawn_later { Ink::plain(Color32::TRANSPARENT) } else { ink(block) }
            });
        });
        let rules = game.variant().rules();
        draw::labels(painter, (&app.theme, &app.text), lattice, shown, &rules.cell_labels);

        let mut tiles = Tiles::new(painter, lattice);
        for cells in game.lying().iter().map(|lying| lying.cells(rules)) {
            let blocks = cells.iter().map(|&at| board.get(at).block().unwrap_or(Block::PLAIN));
            let blocks: Vec<_> = blocks.map(|block| (block, ink(block))).collect();
            draw::body((painter, &mut tiles), &app.theme, lattice, (&cells, &blocks));
        }
        if let Some((beat, done)) = beat {
            for &(from, to) in &beat.falls {
                let rect =
                    lattice.rect(from.x, from.y).lerp_towards(&lattice.rect(to.x, to.y), done);
                if let Some(block) = shown.get(to).block() {
                    draw::block(&mut tiles, &app.theme, rect, block, ink(block));
                }
            }
            painter.ctx().request_repaint();
        }
        Forecast::renew(&mut self.forecast, game);
        // A forecast is about the game's own board.
        let forecast = self.forecast.as_ref();
        for at in forecast.iter().filter(|_| beat.is_none()).flat_map(|it| &it.clears) {
            tiles.add(lattice.rect(at.x, at.y), Sprite::Outline, Color32::WHITE);
        }
        piece(&mut tiles, lattice, game, forecast.map_or(&[], |it| &it.rests), app);
        tiles.paint(painter);

        let covers = game.variant().mode() == Mode::Placement && beat.is_none();
        let taken = |at: Vec2| covers && !board.is_free(Point::new(at.x as i32, at.y as i32));
        animation.effects.paint(painter, app.now, (lattice, size), taken);
    }
}

/// Hashes a board with each block's shape and time of placing, which `Board`'s own hash omits.
struct Appearance<'a>(&'a Board);

impl Hash for Appearance<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
        self.0.blocks().for_each(|(_, block)| (block.shape(), block.placed_at()).hash(state));
    }
}

/// How blocks fade, under rules that fade them.
#[derive(Clone, Copy, Hash)]
struct Fade {
    after: Duration,
    now: Duration,
}

impl Fade {
    /// All shows when the game is over.
    fn of(game: &Game) -> Option<Fade> {
        let rules = game.variant().rules();
        let after = rules.blocks.fade(game.tally().values(rules)).filter(|_| !game.is_over())?;
        Some(Fade { after, now: game.time() })
    }

    /// How much of `block` can be seen.
    fn visibility(self, block: Block) -> f32 {
        block.placed_at().map_or(1.0, |placed| {
            (placed + self.after).saturating_sub(self.now).div_duration_f32(FADING).min(1.0)
        })
    }
}

/// The falling piece and its ghost.
fn piece(tiles: &mut Tiles, lattice: Lattice, game: &Game, ghost: &[Point], app: &App) {
    let Some((piece, cells)) = game.falling() else { return };
    let blocks = draw::piece_blocks(&app.theme, game.variant(), piece);
    for (at, (block, ink)) in ghost.iter().zip(&blocks) {
        let (rect, color) = (lattice.rect(at.x, at.y), ink.color.gamma_multiply(0.75));
        tiles.add(rect, Sprite::Outline, color);
        if let Some(number) = ink.pattern.filter(|_| block.letter.is_some() && ink.sign.is_none()) {
            tiles.add(rect, Sprite::Pattern(number), color);
        }
    }
    // A landed piece pales as its lock draws near.
    let near = game.lock_delay().map_or(0.0, |left| 1.0 - (left.as_secs_f32() / 0.5).min(1.0));
    for (at, (block, mut ink)) in cells.into_iter().zip(blocks) {
        ink.color = ink.color.lerp_to_gamma(Color32::WHITE, 0.4 * near);
        draw::block(tiles, &app.theme, lattice.rect(at.x, at.y), block, ink);
    }
}

/// A light behind the board: it builds with a combo, and warns of a stack near the top or of the clock.
fn glow(painter: &Painter, board: Rect, game: &Game, app: &App) {
    let streak = game.tally().get(Fact::Streak).clamp(0, 6) as f32;
    let room_left = i64::from(game.board().height()) - game.tally().get(Fact::Stack);
    let in_danger =
        game.variant().mode() == Mode::Falling && room_left * 5 <= game.board().height().into();
    let (color, strength) = if in_danger || last_seconds(game).is_some() {
        (app.theme.colors.bad, 3.0)
    } else {
        (app.theme.colors.accent, streak)
    };
    if strength > 0.0 {
        let color = color.gamma_multiply(0.12 + 0.08 * strength);
        let light = Shadow { offset: [0, 0], blur: 16 + 4 * strength as u8, spread: 6, color };
        painter.add(light.as_shape(board, 10));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Move;
    use crate::variant::Variant;

    #[test]
    fn a_fade_follows_its_formula_as_the_game_stands() {
        let rules = r#"(extends: "classic", blocks: (fade: "[0, -1, 0][turns]"))"#;
        let game = Game::new(&Variant::from_text(rules).unwrap(), 1);
        let seen = |moves| {
            let game = game.after(&Move::parse_list(moves).unwrap()).unwrap();
            let (_, block) = game.board().blocks().last().unwrap();
            Fade::of(&game).map_or(1.0, |fade| fade.visibility(block))
        };
        assert_eq!([seen("HD wait:900"), seen("HD HD")], [1.0, 0.0]);
    }
}
