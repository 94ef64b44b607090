//! The search for games whose formulas forbid places. Bits cannot tell which places those are, so
//! every play goes through the kernel, and bits only weigh the boards that result.

use std::collections::HashSet;

use super::beam::{Effort, Guide, ITEMS, cost};
use super::bits::Bits;
use super::boards::board_hash;
use super::features::Features;
use super::network::Network;
use super::plays::{Pick, Play};
use super::search::{Compiled, Search, SearchStart, open_cells};
use crate::formula::Bounds;
use crate::game::kernel::Position;
use crate::game::placement::{places, played};
use crate::game::{Ending, Game, Setup};
use crate::grid::{Board, Point};
use crate::order::Orderable;
use crate::variant::Variant;
use crate::variant::rules::Fact;

pub(super) struct Refereed<const N: usize> {
    bits: Compiled<N>,
    /// The steps from a block to the cells that no shape may cover while it is there.
    shunned: Vec<Point>,
    /// The longest plans of the latest search, the most promising first.
    ends: Vec<Line>,
}

struct Line {
    position: Position,
    /// The number of each pick, and where it went.
    plays: Vec<(usize, Point)>,
    /// The slots that it has emptied, a bit each.
    used: u64,
    cost: i32,
}

impl<const N: usize> Refereed<N> {
    pub fn new(variant: &Variant) -> Self {
        let (tiling, some) = (variant.board().tiling(), Bounds { least: 1, most: i64::MAX });
        let is_banned = |contacts: Fact| {
            let is_some = |slot| [contacts as usize, Fact::Turns as usize].contains(&slot);
            let bounds = |slot| if is_some(slot) { some } else { Bounds::ANY };
            variant.rules().bans.iter().any(|ban| ban.when.bounds(&bounds).least > 0)
        };
        let contacts =
            [(Fact::EdgeContacts, tiling.sides()), (Fact::CornerContacts, tiling.corners())];
        let banned = contacts.into_iter().filter(|&(fact, _)| is_banned(fact));
        Self {
            bits: Compiled::new(variant, variant.board()),
            shunned: banned.flat_map(|(_, steps)| steps).copied().collect(),
            ends: Vec::new(),
        }
    }

    /// The open cells of `board` that a shape might still cover.
    fn usable(&self, board: &Board) -> Bits<N> {
        let model = &self.bits.model;
        let near = board.blocks().flat_map(|(at, _)| self.shunned.iter().map(move |&it| at + it));
        let lost = near.filter(|&at| board.is_free(at)).map(|at| model.index(at));
        open_cells(model, board) - lost.collect::<Bits<N>>()
    }

    /// The lines that one more play makes of `line`: all of them, or an even sample of `most`.
    fn extend(&self, line: &Line, picks: &[Pick], weights: &Weights, most: usize) -> Vec<Line> {
        let (rules, Position { board, tally }) = (self.bits.variant.rules(), &line.position);
        let playable = |(_, pick): &(usize, &Pick)| {
            line.used >> pick.slot & 1 == 0 && pick.twins & !line.used == 0
        };
        let plays = picks.iter().enumerate().filter(playable).flat_map(|(number, pick)| {
            places(rules, board, tally, pick.piece).map(move |at| (number, at))
        });
        let plays: Vec<(usize, Point)> = plays.collect();
        let sample = plays.iter().step_by(plays.len().div_ceil(most).max(1));
        let lines = sample.map(|&(number, at)| {
            let pick = picks[number];
            let (position, outcome) = played(rules, line.position.clone(), (pick.piece, at));
            let cost = match outcome.ending {
                Some(Ending::Lost) => i32::MAX / 2,
                _ => cost(&self.bits.model, self.usable(&position.board), weights),
            };
            let plays = [&line.plays[..], &[(number, at)]].concat();
            Line { position, plays, used: line.used | 1 << pick.slot, cost }
        });
        lines.collect()
    }
}

type Weights = [i32; super::features::OUTLINE];

impl<const N: usize> Search for Refereed<N> {
    fn run(&mut self, start: SearchStart<'_>, guide: &Guide, effort: Effort) -> usize {
        self.bits.read(start.board);
        let rules = self.bits.variant.rules();
        let position = start.game.map(Game::position);
        let position = position
            .unwrap_or_else(|| Position::new(rules, start.board.clone(), &Setup::default()));
        // What a turn and a look at every place cost, beside one board of the search on bits.
        let turn = 20
            + start.board.points().count() / 4
            + self.bits.variant.traits().formula_steps as usize / 8;
        let look = rules.refereeing_work() as usize / 400 / turn;
        let allowed = (effort.budget / turn / start.depth).max(1);

        // What each slot adds to the cost at its best place now, so that small shapes gain nothing
        // by going first.
        let mut burdens = [0; ITEMS];
        let mut lines = vec![Line { position, plays: Vec::new(), used: 0, cost: 0 }];
        for level in 1..=start.depth {
            let is_last = level == start.depth;
            let weights = if is_last { &guide.last } else { &guide.midway };
            let (mut next, mut looks) = (Vec::new(), 0);
            for line in &lines {
                if next.len() + looks < allowed || next.is_empty() && looks < 4 * allowed {
                    next.extend(self.extend(line, start.picks, weights, allowed));
                    looks += look;
                }
            }
            if next.is_empty() {
                break;
            }
            if level == 1 {
                let now = cost(&self.bits.model, self.usable(start.board), weights);
                for (slot, burden) in burdens.iter_mut().enumerate() {
                    let own = next.iter().filter(|line| line.used == 1 << slot);
                    let least = own.map(|line| line.cost).min().filter(|&it| it < i32::MAX / 2);
                    *burden = least.map_or(0, |least| least - now);
                }
            }
            next.order_by_key(|line| {
                let spent = crate::grid::bits(line.used).map(|slot| burdens[slot as usize]);
                line.cost - spent.sum::<i32>()
            });
            let mut seen = HashSet::new();
            next.retain(|line| seen.insert((board_hash(&line.position.board), line.used)));
            next.truncate(if is_last { effort.judged } else { effort.width + effort.fringe });
            lines = next;
        }
        self.ends = lines;
        self.ends[0].plays.len()
    }

    fn plans(&self) -> usize {
        self.ends.len()
    }

    fn plan(&self, number: usize, picks: &[Pick]) -> Vec<Play> {
        self.ends[number].plays.iter().map(|&(pick, at)| (picks[pick], at)).collect()
    }

    fn safest(&mut self, network: &Network) -> (usize, f32) {
        let ends: Vec<Bits<N>> =
            self.ends.iter().map(|it| self.usable(&it.position.board)).collect();
        let risks = ends.into_iter().map(|open| network.risk(&self.bits.features_of(open)));
        risks.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, f32::INFINITY))
    }

    fn features(&mut self, board: &Board) -> Features {
        self.bits.read(board);
        self.bits.features_of(self.usable(board))
    }
}
