//! What a variant pays for chains, found by giving made-up ones to the kernel.

use crate::bot::matching::Cleared;
use crate::game::kernel::{Placement, Position};
use crate::game::{Chain, Game};
use crate::grid::{Block, Cell, Point};
use crate::variant::rules::MatchRule;
use crate::variant::{Piece, Variant};

/// The most that any chain is worth, which keeps every sum of weights small.
const MAX_WORTH: i64 = 1 << 20;

pub(super) struct ChainPrices {
    variant: Variant,
    position: Position,
    placement: Placement,
    /// The points of a turn that clears nothing, and what the smallest match adds to those.
    base: i64,
    unit: i64,
    /// Each [worth](Self::worth) that has been asked for, by links and by blocks.
    known: Vec<Vec<Option<i32>>>,
    /// The links that have been made up since this was last taken.
    pub work: usize,
}

impl ChainPrices {
    /// `None` unless a chain pays clearly more than its links would one at a time.
    pub fn new(game: &Game) -> Option<Self> {
        let (rules, mut position) = (game.variant().rules(), game.position());
        // One block stays, so that no chain earns the bonus for emptying the board.
        let (mut board, corner) = (rules.board.clone(), Point::new(0, rules.board.height() - 1));
        board.set(corner, Cell::Block(Block::PLAIN));
        position.set_board(rules, board);
        let placement = position.placement(rules, Piece::new(0, 0), [corner], game.time());
        // A quiet turn first ends any combo.
        position.play_made_up(rules, &placement, Chain::default());
        let variant = game.variant().clone();
        let mut prices =
            Self { variant, position, placement, base: 0, unit: 1, known: Vec::new(), work: 0 };

        let size = match *rules.matches.first()? {
            MatchRule::Connected(size) | MatchRule::Runs(size) | MatchRule::DiagonalRuns(size) => {
                size
            }
            MatchRule::Squares(side) => (side * side) as usize,
            MatchRule::Paths => rules.board.width() as usize,
        };
        let chain = |links| Cleared { links, matched: links * size };
        prices.base = prices.points(chain(0));
        prices.unit = prices.points(chain(1)).max(1);
        (prices.points(chain(4)) / 5 > prices.unit).then_some(prices)
    }

    /// Twice the square root of a chain's points, in those of the smallest match. Where a link pays
    /// more for each one before it, this grows about evenly with the links.
    #[inline(always)]
    pub fn worth(&mut self, chain: Cleared) -> i32 {
        match self.known.get(chain.links).and_then(|row| row.get(chain.matched)) {
            Some(&Some(worth)) => worth,
            _ => self.learn(chain),
        }
    }

    #[cold]
    fn learn(&mut self, chain @ Cleared { links, matched }: Cleared) -> i32 {
        let units = self.points(chain).saturating_mul(4) / self.unit;
        let worth = units.max(0).isqrt().min(MAX_WORTH) as i32;
        self.known.resize(self.known.len().max(links + 1), Vec::new());
        let row = &mut self.known[links];
        row.resize(row.len().max(matched + 1), None);
        *row[matched].insert(worth)
    }

    /// What a chain adds to a turn's points, if its blocks are shared evenly among its links.
    fn points(&mut self, Cleared { links, matched }: Cleared) -> i64 {
        self.work += links;
        let rules = self.variant.rules();
        let chain = Chain::made_up(rules, (0..links).map(|link| (matched + link) / links));
        let outcome = self.position.clone().play_made_up(rules, &self.placement, chain);
        outcome.points.saturating_sub(self.base)
    }
}
