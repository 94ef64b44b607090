//! Explains each sort of special cell, once, when the player first meets it.

use std::time::Duration;

use egui::{Painter, Rect, Vec2};
use web_time::Instant;

use crate::game::{Event, Game};
use crate::grid::{Block, Cell};
use crate::ui::app::App;
use crate::ui::scenes::rules::kinds;
use crate::ui::stage::draw::{self, Inks, Sprite, Tiles};
use crate::ui::stage::{Arrangement, chrome};
use crate::variant::rules::Rules;

/// A tip stays for this many turns, and in a fast game for more, until it can have been read.
const TURNS: u32 = 3;
const READING: Duration = Duration::from_secs(6);
/// The side of the cell that is shown beside the words.
const PICTURE: f32 = 26.0;

const ICE: Cell = Cell::Block(Block { hits: 2, ..Block::PLAIN });
const GEM: Cell = Cell::Block(Block { gem: true, ..Block::PLAIN });

struct Tip {
    /// The cell that stands for its sort.
    cell: Cell,
    since: Instant,
    turns: u32,
}

#[derive(Default)]
pub(super) struct Tips {
    shown: Option<Tip>,
    /// Whether the board and the shapes have been searched since they last changed.
    is_searched: bool,
}

impl Tips {
    /// Whether a tip needs room. That changes only between turns, so nothing moves under a finger.
    pub fn is_shown(&self) -> bool {
        self.shown.is_some()
    }

    /// Moves on by what a frame's `events` did to `game`. A tip is learnt once a turn is made under it.
    pub fn observe(&mut self, game: &Game, events: &[Event], app: &mut App) {
        let rules = game.variant().rules();
        let changes = |event: &Event| !matches!(event, Event::Shifted | Event::Turned);
        self.is_searched &= !events.iter().any(changes);
        if let Some(tip) = &mut self.shown
            && events.iter().any(|event| matches!(event, Event::Turn(_)))
        {
            let (topics, _) = explain(tip.cell, rules, app);
            app.profile.settings.seen.extend(topics);
            tip.turns += 1;
            self.shown.take_if(|tip| tip.turns >= TURNS && app.now - tip.since >= READING);
        }
        if self.shown.is_none() && !std::mem::replace(&mut self.is_searched, true) {
            let is_new = |&cell: &Cell| {
                explain(cell, rules, app).0.iter().any(|topic| !app.settings().seen.contains(topic))
            };
            let cell = sorts_in_view(game).into_iter().find(is_new);
            self.shown = cell.map(|cell| Tip { cell, since: app.now, turns: 0 });
            // The layout follows in the next frame.
            app.egui.request_repaint();
        }
    }

    /// Draws the tip, if there is one, and says whether it did. Its cells get a ring only while the game
    /// `is_playing`, since a countdown may hide them.
    pub fn paint(
        &self,
        painter: &Painter,
        view: &Arrangement,
        game: &Game,
        is_playing: bool,
        app: &App,
    ) -> bool {
        let Some(Tip { cell, turns, .. }) = self.shown else { return false };
        let (theme, lattice, board) = (&app.theme, view.layout.lattice, game.board());
        let (_, words) = explain(cell, game.variant().rules(), app);
        let center = chrome::banner_beside(painter, view, &words, PICTURE, app);
        let (mut tiles, picture) =
            (Tiles::new(painter, lattice), Rect::from_center_size(center, Vec2::splat(PICTURE)));
        match cell.block() {
            Some(block) => {
                let ink = Inks::default().of_block(theme, game.variant(), block);
                draw::block(&mut tiles, theme, picture, block, ink);
            }
            None => tiles.add(picture, Sprite::Stone, theme.colors.stone),
        }
        tiles.paint(painter);
        // After a turn the board may lag behind the game, as a chain plays out.
        if is_playing && turns == 0 {
            let is_meant = |at: &_| sort_of(board.get(*at), game.variant().rules()) == Some(cell);
            let cells: Vec<_> = board.points().filter(is_meant).collect();
            draw::outline(painter, lattice, &cells, theme.colors.accent);
        }
        true
    }
}

/// The cell that stands for all like `cell`, unless it is empty or plain.
fn sort_of(cell: Cell, rules: &Rules) -> Option<Cell> {
    match cell {
        Cell::Block(Block { letter: Some(letter), .. }) => {
            Some(Cell::Block(rules.kinds.block(letter)))
        }
        Cell::Block(Block { hits: 2.., .. }) => Some(ICE),
        Cell::Block(Block { gem: true, .. }) => Some(GEM),
        Cell::Stone => Some(cell),
        _ => None,
    }
}

/// Each sort of cell that is in a shape to be played, or on the board.
fn sorts_in_view(game: &Game) -> Vec<Cell> {
    let (rules, board) = (game.variant().rules(), game.board());
    let pieces =
        game.tray().iter().flatten().copied().chain(game.falling().map(|(piece, _)| piece));
    let letters = pieces.flat_map(|piece| rules.letters(piece)).flatten();
    let dealt = letters.map(|letter| Cell::Block(rules.kinds.block(letter)));
    let mut sorts = Vec::new();
    for cell in dealt.chain(board.points().map(|at| board.get(at))) {
        let sort = sort_of(cell, rules).filter(|sort| !sorts.contains(sort));
        sorts.extend(sort);
    }
    sorts
}

/// What there is to learn of a sort of cell, as names for the settings' `seen`, and the words for it.
/// Kinds that behave alike have the same names, in whichever game.
fn explain(cell: Cell, rules: &Rules, app: &App) -> (Vec<String>, String) {
    let plain = |key| (vec![key], app.tr(key));
    let (keys, words) = match cell.block() {
        Some(block) if block.letter.is_some() => {
            kinds::behaviour(rules, rules.kinds.of(block), &app.text).unwrap_or_default()
        }
        // The rest differ from a plain block only when something clears.
        _ if rules.groups.is_empty() && !rules.has_matches() => Default::default(),
        _ if cell == ICE => plain("rules.ice"),
        _ if cell == GEM => plain("rules.gems"),
        _ => plain("rules.stone"),
    };
    (keys.into_iter().map(str::to_owned).collect(), words)
}
