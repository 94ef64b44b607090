//! Declaring kinds of block, and taking them out again with all that names them.

use std::collections::HashSet;

use super::drawing::Drawing;
use super::patch::Patched;
use super::{Layer, PLAIN, Project, Route, items};
use crate::document::{Node, literal};
use crate::grid::Letter;
use crate::variant::rules::top_level::{KINDS, SCATTER, SHAPES};
use crate::variant::rules::{CARRY, GARBAGE_CELLS, Kinds, PAINT};

/// The fields whose text is characters of the board.
const BLOCK_TEXTS: [&str; 2] = ["garbage.blocks", "attack.block"];

/// The letters that new kinds take first, each with the colour that it brings to mind.
const FIRST_KINDS: [(char, &str); 7] = [
    ('r', "#e5484d"),
    ('g', "#46b865"),
    ('b', "#3e8ef7"),
    ('y', "#f5c93b"),
    ('p', "#a56eff"),
    ('o', "#f7853e"),
    ('c', "#3ecfd6"),
];

/// The characters that `game` has on its board, in its garbage and in its attacks.
fn drawn_symbols(game: &Node) -> impl Iterator<Item = char> {
    let drawings = [Layer::Cells.route(), Route::to(GARBAGE_CELLS.path)];
    let rows = drawings.into_iter().flat_map(move |drawing| items(drawing.find(game)));
    let texts = BLOCK_TEXTS.into_iter().filter_map(move |path| Route::to(path).find(game));
    rows.chain(texts).filter_map(Node::as_text).flat_map(str::chars)
}

impl Project {
    /// The kinds of block, whatever faults the game has.
    pub fn kinds(&self) -> &Kinds {
        &self.loaded.kinds
    }

    /// A letter for a new kind. None is offered that a drawing uses, which would change with it.
    pub fn free_letter(&self) -> Option<Letter> {
        let shapes = self.shapes();
        let arts = shapes.iter().flat_map(|it| (0..it.states().max(1)).map(|at| it.drawing(at)));
        let mut taken: HashSet<char> = arts.flat_map(|art| art.rows).flatten().collect();
        taken.extend(self.tree().into_iter().flat_map(drawn_symbols));
        taken.extend(self.kinds().letters().map(Letter::symbol));
        let letters = FIRST_KINDS.map(|(letter, _)| letter).into_iter().chain('a'..='z');
        letters.chain('A'..='Z').find(|letter| !taken.contains(letter)).and_then(Letter::new)
    }

    pub(super) fn add_kind(&mut self, letter: Letter) -> Patched {
        let fields = match FIRST_KINDS.iter().find(|(known, _)| *known == letter.symbol()) {
            Some((_, color)) => format!("(color: \"{color}\")"),
            None => "()".to_owned(),
        };
        self.set(&Route::to(KINDS.path).key(&letter.to_string()), &fields)
    }

    pub(super) fn remove_kind(&mut self, letter: Letter) -> Patched {
        let key = letter.to_string();
        let may_name_it = |level: &Node| {
            let has_entry = |map: &str| Route::to(map).key(&key).written(level).is_some();
            let may_name_it = drawn_symbols(level).any(|symbol| symbol == letter.symbol())
                || [PAINT.path, CARRY.path, SCATTER.path].into_iter().any(has_entry)
                || [SHAPES.path, KINDS.path].into_iter().any(|field| level.get(field).is_some());
            // A level that has a kind of that letter itself keeps it.
            may_name_it && !has_entry(KINDS.path)
        };
        self.change_with_levels(may_name_it, |this| this.remove_own_kind(letter))
    }

    fn remove_own_kind(&mut self, letter: Letter) -> Patched {
        let (key, symbol, board) = (letter.to_string(), letter.symbol(), self.board());
        let kinds = self.kinds().letters().map(|it| Route::to(KINDS.path).key(&it.to_string()));
        let mentions = kinds
            .flat_map(|kind| ["like", "becomes", "ash"].map(|field| kind.field(field)))
            .filter(|field| self.value(field).and_then(Node::as_text) == Some(&key));
        let maps = [PAINT.path, CARRY.path, SCATTER.path, KINDS.path];
        let entries = maps.map(|map| Route::to(map).key(&key));
        let uses: Vec<Route> =
            mentions.chain(entries).filter(|it| self.value(it).is_some()).collect();

        let cells: Vec<_> =
            board.points().filter(|&at| board.get(Layer::Cells, at) == symbol).collect();
        self.paint_board(Layer::Cells, &cells, PLAIN)?;
        self.redraw_shapes(board.tiling, |art| art.replaced(symbol, PLAIN))?;
        self.remove_from_arrivals(symbol)?;
        uses.iter().try_for_each(|route| self.clear(route))
    }

    /// Makes plain the blocks of garbage and of attacks that are written as `symbol`.
    fn remove_from_arrivals(&mut self, symbol: char) -> Patched {
        for route in BLOCK_TEXTS.map(Route::to) {
            let text = self.value(&route).and_then(Node::as_text).unwrap_or_default();
            if text.contains(symbol) {
                self.set(&route, &literal(&text.replace(symbol, &PLAIN.to_string())))?;
            }
        }
        let garbage = Route::to(GARBAGE_CELLS.path);
        let old = Drawing::of(self.value(&garbage));
        let new = old.clone().replaced(symbol, PLAIN);
        if new != old {
            self.patch_own(&garbage, |patch| patch.set_rows(&garbage, &new.text()))?;
        }
        Ok(())
    }

    /// Gives a game that has no paint yet an even chance of each colour.
    pub(super) fn begin_painting(&mut self) -> Patched {
        let paint = Route::to(PAINT.path);
        let weights: Vec<String> = self.kinds().likes().map(|it| format!("\"{it}\": 1")).collect();
        if weights.is_empty() || self.value(&paint).is_some() {
            return Ok(());
        }
        self.set(&paint, &format!("{{ {} }}", weights.join(", ")))
    }
}
