//! The protocol's pieces and cells in the terms of one variant.

use super::message::{COLUMNS, Lock, ROWS, Tetromino};
use crate::bot::Step;
use crate::document::{Diagnostic, Report};
use crate::grid::{Board, Cell, Pattern, Point, Tiling};
use crate::order::Orderable;
use crate::text::quoted;
use crate::variant::rules::{Clearing, Draw};
use crate::variant::{Mode, Piece, Variant};

/// The rows of the protocol's board that are below where its pieces enter.
const VISIBLE_ROWS: i32 = 20;

/// A variant that the protocol can express.
#[derive(Clone)]
pub(crate) struct Dialect {
    pub(super) variant: Variant,
    /// The variant's piece for each of the seven.
    pieces: Vec<Piece>,
}

impl Dialect {
    /// Finds each of the seven pieces among the variant's shapes, by its cells.
    ///
    /// # Errors
    /// What the variant has that the protocol has no words for.
    pub fn new(variant: &Variant) -> Result<Self, Report> {
        let (rules, traits, board) = (variant.rules(), variant.traits(), variant.board());
        let pieces: Vec<Piece> = Tetromino::all().filter_map(|it| find(variant, it)).collect();
        let is_plain = |at| match board.get(at) {
            Cell::Block(block) => block.hits == 1,
            cell => cell == Cell::Empty,
        };
        let needs = [
            (variant.mode() == Mode::Falling, "pieces that fall"),
            (
                board.size() == Point::new(COLUMNS as i32, VISIBLE_ROWS)
                    && board.ys().len() <= ROWS,
                "a board of 10 x 20",
            ),
            (
                pieces.len() == Tetromino::all().count() && pieces.len() == rules.shapes.len(),
                "the seven shapes of four cells, each once and with no mirror image",
            ),
            (
                traits.clearing == Clearing::DropRows,
                "full rows that clear, and rows that then drop",
            ),
            (
                !traits.varies_blocks && board.points().all(is_plain),
                "plain blocks, with no ice, stone or holes",
            ),
            (rules.supply.hold, "a hold"),
        ];
        let Some((_, need)) = needs.into_iter().find(|&(is_met, _)| !is_met) else {
            return Ok(Self { variant: variant.clone(), pieces });
        };
        let name = quoted(variant.name());
        Err(Diagnostic::error(format!("the bot protocol cannot express {name}"))
            .help(format!("it knows only games with {need}"))
            .into())
    }

    /// Whether each bag holds each piece once, in any order.
    pub(super) fn is_seven_bag(&self) -> bool {
        let rules = self.variant.rules();
        rules.supply.draw == Draw::Bag
            && rules.supply.limits.is_empty()
            && rules.shapes.iter().all(|it| it.weight == 1 && it.varying_weight.is_none())
    }

    pub(super) fn piece(&self, tetromino: Tetromino) -> Piece {
        self.pieces[tetromino.0]
    }

    pub(super) fn tetromino(&self, shape: usize) -> Tetromino {
        let place = self.pieces.iter().position(|own| own.shape == shape);
        Tetromino(place.expect("each shape is one of the seven"))
    }

    /// The protocol's name for the lock that `step` makes, if it makes one.
    pub(super) fn lock(&self, step: &Step) -> Option<Lock> {
        let (piece, first) = (self.tetromino(step.piece?.shape), *step.cells.first()?);
        (0..4).find_map(|turns| {
            let lock = Lock { piece, turns, centre: Point::default(), spin: step.spin };
            let lock = Lock { centre: flipped(first) - flipped(cells(lock)[0]), ..lock };
            (step.cells == cells(lock)).then_some(lock)
        })
    }
}

/// The shape that is `tetromino` in every orientation, as it is dealt.
fn find(variant: &Variant, piece: Tetromino) -> Option<Piece> {
    let pattern = |turns| {
        let lock = Lock { piece, turns, centre: Point::default(), spin: None };
        Pattern::trim(Tiling::Squares, &cells(lock)).0
    };
    let turns = [0, 1, 2, 3].map(pattern);
    let is_a_turn = |own: &Pattern| turns.contains(own);
    let shape = variant.shapes().iter().position(|it| it.orientations().iter().all(is_a_turn))?;
    Some(Piece::new(shape, 0))
}

/// An empty board with all the protocol's rows.
pub(super) fn tall_board() -> Board {
    Board::new(COLUMNS as i32, VISIBLE_ROWS, ROWS as i32 - VISIBLE_ROWS)
}

/// One of our cells as the protocol numbers it, or the other way round.
pub(super) fn flipped(at: Point) -> Point {
    Point::new(at.x, VISIBLE_ROWS - 1 - at.y)
}

/// The cells that `lock` fills on our boards, in reading order.
pub(super) fn cells(lock: Lock) -> [Point; 4] {
    let mut cells = lock.cells().map(flipped);
    cells.order_by_key(|cell| (cell.y, cell.x));
    cells
}
