//! The bit-set search behind one interface, whatever the size of the board.

use foldhash::HashMap;

use super::beam::{Beam, Candidate, Effort, Guide, Layers, Problem};
use super::bits::Bits;
use super::boards::board_hash;
use super::features::{Features, PROBES, Probes};
use super::kernel_search::KernelSearch;
use super::model::{Model, Stamp};
use super::network::Network;
use super::plays::{Pick, Play};
use super::refereed::Refereed;
use crate::game::random::Stream;
use crate::game::{Game, kernel, odds};
use crate::grid::{Block, Board, Cell, Point};
use crate::variant::rules::{Clearing, Rules};
use crate::variant::{Piece, Variant};

/// Where a search starts.
#[derive(Clone, Copy)]
pub(super) struct SearchStart<'a> {
    pub board: &'a Board,
    pub picks: &'a [Pick],
    /// How many shapes to place.
    pub depth: usize,
    /// What a placed shape's blocks will be.
    pub block: Block,
    /// The game that the board is of, unless it is only practised on.
    pub game: Option<&'a Game>,
}

impl<'a> SearchStart<'a> {
    pub fn of(game: &'a Game, picks: &'a [Pick], depth: usize) -> Self {
        Self { board: game.board(), picks, depth, block: game.next_block(), game: Some(game) }
    }
}

/// A search that keeps its latest result: some plans, numbered from the most promising.
pub(super) trait Search: Send {
    /// Searches, and returns how many shapes the plans place.
    fn run(&mut self, position: SearchStart<'_>, guide: &Guide, effort: Effort) -> usize;

    /// How many plans there are.
    fn plans(&self) -> usize;

    /// One of the plans. `picks` are those of the position.
    fn plan(&self, number: usize, picks: &[Pick]) -> Vec<Play>;

    /// The number of the safest plan, and its risk.
    fn safest(&mut self, network: &Network) -> (usize, f32);

    /// The features of any board of the variant.
    fn features(&mut self, board: &Board) -> Features;
}

/// The quickest search that plays `variant` by its rules.
pub(super) fn search_for(variant: &Variant) -> Box<dyn Search> {
    match variant.traits().clearing {
        // The search that heeds bans plays through the kernel already.
        _ if variant.traits().has_bans => bit_search(variant),
        Clearing::ByKinds => Box::new(KernelSearch::new(variant, bit_search(variant))),
        Clearing::InPlace | Clearing::DropRows | Clearing::Kernel => bit_search(variant),
    }
}

/// A search with the smallest bit sets that hold the variant's board.
fn bit_search(variant: &Variant) -> Box<dyn Search> {
    match variant.board() {
        board if Model::<2>::holds(board) => sized::<2>(variant),
        board if Model::<4>::holds(board) => sized::<4>(variant),
        board if Model::<17>::holds(board) => sized::<17>(variant),
        _ => sized::<65>(variant),
    }
}

fn sized<const N: usize>(variant: &Variant) -> Box<dyn Search> {
    match variant.traits().has_bans {
        true => Box::new(Refereed::<N>::new(variant)),
        false => Box::new(Compiled::<N>::new(variant, variant.board())),
    }
}

/// A variant as bit sets of `N` words.
pub(super) struct Compiled<const N: usize> {
    pub variant: Variant,
    pub model: Model<N>,
    /// Compiled on first use, as is each stamp: most games meet few shapes of a large set.
    probes: Option<Probes<N>>,
    stamps: HashMap<(usize, usize), Stamp<N>>,
    beam: Beam<N>,
}

impl<const N: usize> Compiled<N> {
    pub fn new(variant: &Variant, board: &Board) -> Self {
        Self {
            variant: variant.clone(),
            model: Model::new(board, &variant.rules().groups),
            probes: None,
            stamps: HashMap::default(),
            beam: Beam::default(),
        }
    }

    /// The open cells of `board`, and whether all its blocks are plain. A game can add
    /// stone or start from a board of its own, and then the model is made again.
    pub fn read(&mut self, board: &Board) -> (Bits<N>, bool) {
        let open = open_cells(&self.model, board);
        let (mut cells, mut is_plain) = (open, true);
        for y in 0..board.height() {
            cells.insert_word(self.model.index(Point::new(0, y)), board.plain_in_row(y));
            for (x, cell) in board.special_in_row(y) {
                let Some(block) = cell.block() else { continue };
                cells.insert(self.model.index(Point::new(x, y)));
                is_plain &= block.is_plain();
            }
        }
        if cells != self.model.cells {
            *self = Self::new(&self.variant, board);
        }
        (open, is_plain)
    }

    pub fn features_of(&mut self, open: Bits<N>) -> Features {
        let probes = self.probes.get_or_insert_with(|| probes(&self.model, self.variant.rules()));
        self.beam.features(&self.model, probes, open)
    }

    /// Cuts `effort` down to the budget, for a large board or a large tray.
    fn afford(&self, position: SearchStart<'_>, effort: Effort, is_layered: bool) -> Effort {
        // Clearing a whole board, cell by cell, is far dearer than clearing bits.
        let boards = effort.budget / N / if is_layered { 1 + N / 8 } else { 1 };
        let places =
            (effort.places as usize).min(boards / (position.picks.len() * position.depth).max(1));
        let groups = self.model.groups.len() / 8;
        let each_board = (effort.width * places + effort.fringe) * position.picks.len() / 2
            + (effort.width + effort.fringe) * groups;
        let work = position.depth * each_board + effort.judged * (64 + groups);
        let cut = |count: usize| if work > boards { count * boards / work } else { count };
        Effort {
            width: cut(effort.width).max(1),
            fringe: cut(effort.fringe),
            places: places.max(1) as i32,
            judged: cut(effort.judged).max(1),
            ..effort
        }
    }
}

impl<const N: usize> Search for Compiled<N> {
    fn run(&mut self, position: SearchStart<'_>, guide: &Guide, effort: Effort) -> usize {
        let (open, is_plain) = self.read(position.board);

        let (rules, model) = (self.variant.rules(), &self.model);
        let key = |pick: &Pick| (pick.piece.shape, pick.piece.orientation);
        for pick in position.picks {
            self.stamps.entry(key(pick)).or_insert_with(|| model.stamp(rules.pattern(pick.piece)));
        }
        let choice = |pick: &Pick| Candidate {
            item: pick.slot,
            after: pick.twins,
            stamp: &self.stamps[&key(pick)],
        };
        let choices: Vec<Candidate<N>> = position.picks.iter().map(choice).collect();
        let clears_in_place = self.variant.traits().clearing == Clearing::InPlace;
        let is_layered = !(clears_in_place && is_plain && position.block.is_plain());
        let effort = self.afford(position, effort, is_layered);
        let mut boards = is_layered.then(|| Boards {
            rules,
            model,
            block: position.block,
            layers: vec![position.board.clone()],
            numbers: HashMap::default(),
        });
        let layers = boards.as_mut().map(|boards| boards as &mut dyn Layers<N>);
        let mut problem = Problem { model, open, choices: &choices, depth: position.depth, layers };
        self.beam.search(&mut problem, guide, effort)
    }

    fn plans(&self) -> usize {
        self.beam.ends().len()
    }

    fn plan(&self, number: usize, picks: &[Pick]) -> Vec<Play> {
        let play = |(choice, anchor): (usize, usize)| (picks[choice], self.model.point(anchor));
        self.beam.plan(number).into_iter().map(play).collect()
    }

    fn safest(&mut self, network: &Network) -> (usize, f32) {
        let probes = self.probes.get_or_insert_with(|| probes(&self.model, self.variant.rules()));
        self.beam.judge(&self.model, probes, network)
    }

    fn features(&mut self, board: &Board) -> Features {
        let (open, _) = self.read(board);
        self.features_of(open)
    }
}

pub(super) fn open_cells<const N: usize>(model: &Model<N>, board: &Board) -> Bits<N> {
    let mut open = Bits::EMPTY;
    for y in 0..board.height() {
        open.insert_word(model.index(Point::new(0, y)), !board.row(y) & board.full_row());
    }
    open
}

/// The variant's pieces with their odds, or a fair sample of them.
fn probes<const N: usize>(model: &Model<N>, rules: &Rules) -> Probes<N> {
    let mut pieces = odds(rules);
    Stream::new("probes", 0).shuffle(&mut pieces);
    let compile = |&(piece, odds): &(Piece, u32)| (model.stamp(rules.pattern(piece)), odds as f32);
    Probes::new(&pieces.iter().take(PROBES).map(compile).collect::<Vec<_>>())
}

/// Clears by the kernel, on whole boards. A layer is the board as its latest clear left it.
struct Boards<'a, const N: usize> {
    rules: &'a Rules,
    model: &'a Model<N>,
    block: Block,
    layers: Vec<Board>,
    /// The number of each layer, by its hash.
    numbers: HashMap<u64, u32>,
}

impl<const N: usize> Boards<'_, N> {
    fn cleared(&self, layer: u32, open: Bits<N>, placed: Bits<N>) -> Board {
        let mut board = self.layers[layer as usize].clone();
        let points = |cells: Bits<N>| cells.cells().map(|cell| self.model.point(cell));
        for at in points(open_cells(self.model, &board) - open) {
            board.set(at, Cell::Block(self.block));
        }
        kernel::put(self.rules, &mut board, &self.block.on(points(placed)));
        board
    }
}

impl<const N: usize> Layers<N> for Boards<'_, N> {
    fn peek(&self, layer: u32, open: Bits<N>, placed: Bits<N>) -> Bits<N> {
        open_cells(self.model, &self.cleared(layer, open, placed))
    }

    fn clear(&mut self, layer: u32, open: Bits<N>, placed: Bits<N>) -> (Bits<N>, u32) {
        let board = self.cleared(layer, open, placed);
        let open = open_cells(self.model, &board);
        let layer = self.numbers.entry(board_hash(&board)).or_insert_with(|| {
            self.layers.push(board);
            self.layers.len() as u32 - 1
        });
        (open, *layer)
    }
}
