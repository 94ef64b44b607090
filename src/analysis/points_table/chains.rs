//! What matches are worth. The kernel clears one on a bare board, and a chain is that link again
//! and again.

use super::{Case, HORIZON, MOST_KINDS, PointsTable, Scorer, gain};
use crate::analysis::bare_board;
use crate::game::kernel::{self, Position};
use crate::game::{Chain, Clear};
use crate::grid::{Block, Board, Cell, Letter, Point};
use crate::variant::Mode;
use crate::variant::rules::{Collapse, MatchRule, Rules};

const MOST_LINKS: usize = 6;
/// How many places are tried for a match, from the floor up.
const PLACES: usize = 24;

/// A shape, and the boards that its made-up turns leave.
struct Bench<'a> {
    rules: &'a Rules,
    shape: usize,
    cells: Vec<Point>,
    bare: Board,
    /// With one block on it, so that a clear is no all clear.
    used: Board,
}

/// Adds the figures for matches to `table`, with `shape` as the one that is put down.
pub(super) fn add(table: &mut PointsTable, scorer: &mut Scorer<'_>, shape: usize) -> Option<()> {
    let rules = scorer.rules;
    let bench = Bench::new(rules, shape)?;
    let kinds =
        rules.kinds.iter().filter(|kind| kind.like.is_some() && !kind.wild && !kind.brittle);
    let letters: Vec<Letter> = kinds.filter_map(|kind| kind.letter).take(MOST_KINDS).collect();
    let first = *letters.first()?;
    let figures = rules.matches.iter().map(|&rule| bench.figures(rule, first));
    let figures = figures.into_iter().find(|figures| !figures.is_empty())?;

    let nothing = bench.points(scorer, &[], Case::Plain);
    let one_of = |&letter: &Letter| {
        let clear = bench.clear(&figures[0], letter)?;
        Some((letter, bench.points(scorer, &[clear], Case::Plain)))
    };
    let worths: Vec<(Letter, i64)> = letters.iter().filter_map(one_of).collect();
    // The table is of the first kind that scores.
    let &(letter, worth) = worths.iter().find(|it| it.1 != nothing).or(worths.first())?;
    let others = worths.iter().filter(|it| it.1 != worth && it.1 != nothing);
    table.matched = Some(letter).filter(|_| worths.iter().any(|it| it.1 != worth));
    table.other_matches = others.copied().collect();

    let can_chain =
        rules.collapse != Collapse::None || rules.kinds.iter().any(|it| it.becomes.is_some());
    for cells in &figures {
        let Some(clear) = bench.clear(cells, letter) else { continue };
        let links = vec![clear; if can_chain { MOST_LINKS } else { 1 }];
        let chains = (1..=links.len()).map(|it| bench.points(scorer, &links[..it], Case::Plain));
        let column = [Some(nothing).filter(|&it| it != 0)].into_iter().chain(chains.map(Some));
        let column: Vec<_> = column.collect();
        let scores = column.iter().flatten().any(|&points| points != 0);
        if scores && table.chains.last().is_none_or(|(_, last)| *last != column) {
            table.chains.push((Case::Size(cells.len()), column));
        }
    }

    if table.columns.is_empty() {
        let one = [bench.clear(&figures[0], letter)?];
        let falls = rules.mode == Mode::Falling;
        let drops = falls && rules.falling.hard_drop;
        for (applies, case) in
            [(true, Case::AllClear), (falls, Case::SoftDrop), (drops, Case::HardDrop)]
        {
            let points = applies.then(|| bench.points(scorer, &one, case));
            table.bonuses.extend(gain(points, Some(worth)).map(|gain| (case, gain)));
        }
        let mut position = scorer.start.clone();
        let mut worths = (0..HORIZON).map(|clears| {
            let points = bench.play(scorer, &mut position, &one, Case::Plain);
            bench.play(scorer, &mut position, &[], Case::Plain);
            (clears, points)
        });
        table.later = worths.find(|&(_, points)| points != worth);
    }
    Some(())
}

impl<'a> Bench<'a> {
    fn new(rules: &'a Rules, shape: usize) -> Option<Self> {
        let (bare, pattern) = (bare_board(rules), &rules.shapes[shape].orientations()[0]);
        let cells = pattern.cells_at(bare.places(pattern).last()?);
        let mut used = bare.clone();
        used.set(*cells.last()?, Cell::Block(Block::PLAIN));
        Some(Self { rules, shape, cells, bare, used })
    }

    /// The cells of the smallest matches of `rule` that can be laid out, by size.
    fn figures(&self, rule: MatchRule, letter: Letter) -> Vec<Vec<Point>> {
        let width = self.bare.width();
        let heap = |count: i32, across: i32| -> Vec<Point> {
            (0..count).map(|index| Point::new(index % across, -(index / across))).collect()
        };
        let drawn = |extra: i32| match rule {
            MatchRule::Connected(least) => {
                let count = least as i32 + extra;
                heap(count, (count.isqrt() + 1).min(width))
            }
            MatchRule::Runs(least) => {
                let count = least as i32 + extra;
                heap(count, if count < width { count } else { 1 })
            }
            MatchRule::DiagonalRuns(least) => {
                (0..least as i32 + extra).map(|step| Point::new(step, -step)).collect()
            }
            MatchRule::Squares(side) => heap(side * (side + extra), side + extra),
            MatchRule::Paths => heap(width << extra, width),
        };
        let floor_up = self.bare.ys().rev().flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
        let corners: Vec<_> = floor_up.filter(|&at| self.bare.is_free(at)).take(PLACES).collect();
        let laid = |steps: Vec<Point>| {
            let places = corners.iter().map(|&at| steps.iter().map(|&step| at + step).collect());
            let is_free = |cells: &Vec<Point>| cells.iter().all(|&at| self.bare.is_free(at));
            places.filter(is_free).find(|cells| self.clear(cells, letter).is_some())
        };
        (0..3).map(drawn).filter_map(laid).collect()
    }

    /// The link that blocks on `cells` make, if it is nothing but a match of them all. The last is
    /// of the kind `letter`, and the rest are of the kind that it is like.
    fn clear(&self, cells: &[Point], letter: Letter) -> Option<Clear> {
        let (kinds, mut board) = (&self.rules.kinds, self.bare.clone());
        let mut blocks = kinds.block(kinds.get(Some(letter)).like?).on(cells.iter().copied());
        blocks.last_mut()?.1 = kinds.block(letter);
        if self.rules.collapse.settles() {
            // Plain blocks hold them up.
            for mut at in cells.iter().map(|&at| at + Point::DOWN) {
                while board.is_free(at) && !cells.contains(&at) {
                    board.set(at, Cell::Block(Block::PLAIN));
                    at = at + Point::DOWN;
                }
            }
        }
        let clear = kernel::put(self.rules, &mut board, &blocks).clears.into_iter().next()?;
        let matched: usize = clear.matches.iter().map(|it| it.group.cells().count()).sum();
        (clear.groups.is_empty() && matched >= cells.len()).then_some(clear)
    }

    fn points(&self, scorer: &mut Scorer<'_>, links: &[Clear], case: Case) -> i64 {
        self.play(scorer, &mut scorer.start.clone(), links, case)
    }

    fn play(
        &self,
        scorer: &mut Scorer<'_>,
        position: &mut Position,
        links: &[Clear],
        case: Case,
    ) -> i64 {
        let board = if case == Case::AllClear { &self.bare } else { &self.used };
        let blocks = Block::PLAIN.on(self.cells.iter().copied());
        let placement = scorer.prepare(position, board, (self.shape, blocks), case);
        let chain = Chain { clears: links.to_vec(), ..Chain::default() };
        scorer.note(position.play_made_up(self.rules, &placement, chain))
    }
}
