//! The boards of one search for chains, and what the search looks at in each.

use super::prices::ChainPrices;
use crate::bot::bits::Bits;
use crate::bot::falling::features::ChainFeatures;
use crate::bot::falling::stack::Stack;
use crate::bot::matching::{Cleared, Code, Layout, Planes, beside};
use crate::game::odds;
use crate::grid::{Board, Letter, Point};
use crate::variant::Variant;
use crate::variant::rules::MatchRule;

/// The most blocks of one colour that are dropped on a column, to see what they would set off.
const MAX_KEYS: usize = 2;
/// The percentage of the board that can be filled before it counts as crowded, with up to so many
/// colours. With more it is less, since the wait for the right one is longer.
const ROOMY: (i32, i32) = (60, 4);

/// Boards by number, whatever their size.
pub(super) trait Boards: Send {
    /// Forgets them all, and keeps `board` as number 0. False if bit sets cannot stand for it.
    fn start(&mut self, board: &Board) -> bool;

    /// Keeps what `blocks` make of the board `from`, and gives its number, its hash and their chain.
    /// `None` if that leaves a block where it may end the game.
    fn put(&mut self, from: usize, blocks: &[(Point, Option<Letter>)]) -> Option<Put>;

    /// The features of a board, with those of a turn left at zero.
    fn survey(&mut self, board: usize, prices: &mut ChainPrices) -> ChainFeatures;

    /// Makes `stack` that of a board. An empty row's free cells are `full`.
    fn stack(&self, board: usize, full: u64, stack: &mut Stack);

    /// The searches for matches since this was last asked, times the words that each took.
    fn take_work(&mut self) -> usize;
}

pub(super) struct Put {
    pub board: usize,
    pub hash: u64,
    pub chain: Cleared,
}

/// The smallest that hold the board of `variant`. On a larger one, a search that is quick enough for a
/// hint would see too little to build with. No block may be left on the `perilous` cells.
pub(super) fn boards_for(variant: &Variant, perilous: &[Point]) -> Option<Box<dyn Boards>> {
    InWords::<2>::boxed(variant, perilous).or_else(|| InWords::<8>::boxed(variant, perilous))
}

struct InWords<const N: usize> {
    layout: Layout<N>,
    boards: Vec<Planes<N>>,
    perilous: Bits<N>,
    /// The percentage of a board that can be filled before it is crowded.
    roomy: i32,
    /// The colours that are dealt.
    colors: Vec<Code>,
    /// The steps from a block to those that it can match.
    steps: Vec<[usize; 2]>,
    /// Scratch: each column's height, and each colour's blocks.
    heights: Vec<i32>,
    blocks: Vec<Bits<N>>,
    searches: usize,
}

impl<const N: usize> InWords<N> {
    fn boxed(variant: &Variant, perilous: &[Point]) -> Option<Box<dyn Boards>> {
        let rules = variant.rules();
        let layout = Layout::<N>::new(rules)?;
        let painting = &rules.supply.painting;
        let painted = painting.letters.iter().zip(&painting.weights).filter(|(_, it)| **it > 0);
        let pieces = odds(rules).into_iter();
        let drawn = pieces.flat_map(|(piece, _)| rules.letters(piece));
        let mut colors: Vec<Code> =
            painted.map(|(it, _)| *it).chain(drawn).filter_map(|it| layout.color(it?)).collect();
        colors.sort_unstable();
        colors.dedup();
        let steps = |rule: &MatchRule| match rule {
            MatchRule::DiagonalRuns(_) => layout.diagonals(),
            _ => layout.axes(),
        };
        let mut steps: Vec<[usize; 2]> = rules.matches.iter().map(steps).collect();
        steps.sort_unstable();
        steps.dedup();
        let perilous = perilous.iter().filter_map(|&at| layout.cell(at));
        let roomy = ROOMY.0 * ROOMY.1 / (colors.len() as i32).max(ROOMY.1);
        Some(Box::new(Self {
            // The search does not see blocks that the game adds, so it leaves room for them.
            roomy: if variant.traits().adds_blocks { roomy / 2 } else { roomy },
            boards: Vec::new(),
            perilous: perilous.fold(Bits::EMPTY, |all, cell| all | cell),
            heights: vec![0; layout.width],
            blocks: vec![Bits::EMPTY; colors.len()],
            colors,
            steps,
            layout,
            searches: 0,
        }))
    }

    /// How many blocks have a match beside them, each pair once, and how many have two.
    #[inline(always)]
    fn clumps(&self, planes: &Planes<N>) -> (i32, i32) {
        let (mut pairs, mut once, mut twice) = (0, Bits::EMPTY, Bits::EMPTY);
        for &step in self.steps.iter().flatten() {
            let alike = planes.alike(step % 64);
            pairs += alike.count();
            for ends in [alike, alike.ahead(step % 64)] {
                (once, twice) = (once | ends, twice | (once & ends));
            }
        }
        (pairs, twice.count())
    }

    /// Measures the columns, and fills in the features of their outline.
    #[inline(always)]
    fn outline(&mut self, planes: &Planes<N>, found: &mut ChainFeatures) {
        let (Layout { width, height, .. }, filled) = (&self.layout, planes.filled());
        let (heights, stride) = (&mut self.heights[..], self.layout.stride());
        for (x, own) in heights.iter_mut().enumerate() {
            let column = filled.back(x * stride).first_word() & ((1 << stride) - 1);
            *own = (u64::BITS - column.leading_zeros()) as i32;
        }
        let (columns, total) = (*width as i32, heights.iter().sum::<i32>());
        let mut middle = 0;
        for (x, &own) in heights.iter().enumerate() {
            let [left, right] = [x.wrapping_sub(1), x + 1].map(|x| heights.get(x).copied());
            let lower = left.into_iter().chain(right).min().unwrap_or(own);
            let higher = left.max(right).unwrap_or(own);
            found.pits += (lower - own).max(0);
            found.peaks += (own - higher).max(0);
            found.bumps += right.map_or(0, |right| (right - own).pow(2));
            middle += (own * columns - total) * (x as i32).min(columns - 1 - x as i32);
        }
        found.middle = middle / columns;
        found.crowding = (100 * total / (columns * *height as i32) - self.roomy).max(0).pow(2) / 16;
    }

    /// Drops blocks of each colour on each column, and fills in the features of the best chain.
    #[inline(always)]
    fn promise(&mut self, planes: &Planes<N>, prices: &mut ChainPrices, found: &mut ChainFeatures) {
        let (layout, wild) = (&self.layout, planes.wild());
        for (blocks, &code) in self.blocks.iter_mut().zip(&self.colors) {
            *blocks = planes.with(code);
        }
        let mut best = None;
        for (x, &height) in self.heights.iter().enumerate() {
            let room = (layout.height as i32 - height).clamp(0, MAX_KEYS as i32) as usize;
            let foot = Bits::of(x * layout.stride() + height as usize);
            let keys = |count| (0..count).fold(Bits::EMPTY, |keys, _| keys.ahead(1) | foot);
            let all = keys(room);
            let around = self.steps.iter().map(|steps| beside(all, steps.map(|it| it % 64)));
            let around = around.fold(Bits::EMPTY, |all, cells| all | cells);
            for (&blocks, &code) in self.blocks.iter().zip(&self.colors) {
                if (blocks & around).is_empty() {
                    continue;
                }
                // The most come first, since where they do nothing, fewer would not either.
                let mut fewest = None;
                for count in (1..=room).rev() {
                    self.searches += 1;
                    let matched = layout.matched_in(blocks | keys(count), wild, keys(count));
                    if matched.is_empty() {
                        break;
                    }
                    fewest = Some((count, matched));
                }
                let Some((count, matched)) = fewest else { continue };
                let mut after = *planes;
                after.fill(keys(count), code);
                let chain = layout.clear(&mut after, matched);
                self.searches += 3 * chain.links;
                let rank = (prices.worth(chain), -(count as i32), height);
                if best.as_ref().is_none_or(|(most, _, _)| rank > *most) {
                    best = Some((rank, x, after));
                }
            }
        }
        let Some(((worth, keys, height), x, after)) = best else { return };
        (found.promise, found.keys, found.trigger) = (worth, -keys, height);
        let is_open = |height_beside: &&i32| **height_beside <= height;
        let left = self.heights[..x].iter().rev().take(2).take_while(is_open);
        let right = self.heights[x + 1..].iter().take(2).take_while(is_open);
        found.elbow_room = (left.count() + right.count()) as i32;
        (found.spare_pairs, found.spare_triples) = self.clumps(&after);
    }
}

impl<const N: usize> Boards for InWords<N> {
    fn start(&mut self, board: &Board) -> bool {
        self.boards.clear();
        self.boards.extend(self.layout.read(board));
        !self.boards.is_empty()
    }

    fn put(&mut self, from: usize, blocks: &[(Point, Option<Letter>)]) -> Option<Put> {
        let mut planes = self.boards[from];
        let chain = self.layout.put(&mut planes, blocks)?;
        self.searches += 6 + 3 * chain.links;
        (planes.blocks() & self.perilous).is_empty().then(|| {
            self.boards.push(planes);
            Put { board: self.boards.len() - 1, hash: planes.hash(), chain }
        })
    }

    fn survey(&mut self, board: usize, prices: &mut ChainPrices) -> ChainFeatures {
        let (planes, mut found) = (self.boards[board], ChainFeatures::default());
        (found.pairs, found.triples) = self.clumps(&planes);
        self.outline(&planes, &mut found);
        self.promise(&planes, prices, &mut found);
        self.searches += 2 * self.layout.width;
        found
    }

    fn stack(&self, board: usize, full: u64, stack: &mut Stack) {
        let stride = self.layout.stride();
        stack.free[..stack.top].fill(full);
        stack.top = 0;
        self.boards[board].filled().each(|cell| {
            stack.free[cell % stride] ^= 1 << (cell / stride);
            stack.top = stack.top.max(cell % stride + 1);
        });
    }

    fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.searches) * N
    }
}
