//! The supply: an endless or fixed sequence of pieces that depends on the seed alone, unless it is
//! asked for the worst.

use std::collections::VecDeque;

use super::random::Stream;
use super::spite::Spite;
use crate::grid::{Tiling, bits};
use crate::order::Orderable;
use crate::variant::rules::{Draw, MAX_BAG, Paint, Paints, Rules};
use crate::variant::{Mode, Piece};

/// Draws pieces, and keeps those that are drawn but not yet dealt.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    stream: Stream,
    paint: Stream,
    coming: VecDeque<Piece>,
    /// How many pieces were given in advance.
    given: u64,
    /// How many have been drawn from the seed, and how many dealt in all.
    drawn: u64,
    dealt: u64,
    /// What is left of the bag, the next first.
    bag: VecDeque<usize>,
    history: VecDeque<usize>,
    /// The shapes that limits count the next piece together with.
    recent: Vec<usize>,
    /// For each limit, the draws at which it ruled a shape out.
    binds: Vec<u64>,
}

impl Dealer {
    /// A dealer that gives `queue` first.
    pub fn new(rules: &Rules, seed: u64, queue: &[Piece]) -> Self {
        let history = match &rules.supply.draw {
            Draw::History { start, size, .. } => {
                start[start.len().saturating_sub(*size)..].iter().copied().collect()
            }
            _ => VecDeque::new(),
        };
        let mut paint = Stream::new("paint", seed);
        let mut dealer = Self {
            stream: Stream::new("shapes", seed),
            coming: queue.iter().map(|&piece| painted(rules, piece, &mut paint, 0)).collect(),
            paint,
            given: queue.len() as u64,
            drawn: 0,
            dealt: 0,
            bag: VecDeque::new(),
            history,
            recent: Vec::new(),
            binds: vec![0; rules.supply.limits.len()],
        };
        dealer.look_ahead(rules, rules.supply.previews);
        dealer
    }

    /// Draws from other streams from now on, and shuffles what is left of the bag.
    pub fn reseed(&mut self, seed: u64) {
        self.stream = Stream::new("imagined shapes", seed);
        self.paint = Stream::new("imagined paint", seed);
        // Sorted first, so that nothing of the real order shows through.
        let bag = self.bag.make_contiguous();
        bag.order();
        self.stream.shuffle(bag);
    }

    /// The next piece; `None` once a fixed queue has run out.
    pub fn deal(&mut self, rules: &Rules) -> Option<Piece> {
        self.look_ahead(rules, rules.supply.previews + 1);
        let piece = self.coming.pop_front()?;
        self.dealt += 1;
        Some(piece)
    }

    /// The piece that `spite` finds worst of those that the limits allow. It is shown them in an order
    /// that is drawn by weight, so the seed settles ties.
    pub(super) fn deal_worst(&mut self, rules: &Rules, spite: &mut Spite<'_>) -> Option<Piece> {
        if self.is_next_given() {
            return self.deal(rules);
        }
        let mut weights = self.next_weights(rules);
        'shapes: while let Some(shape) = self.stream.weighted(&weights) {
            weights[shape] = 0;
            let mut orientations = dealt_orientations(rules, shape).to_vec();
            self.stream.shuffle(&mut orientations);
            for orientation in orientations {
                let piece =
                    painted(rules, Piece::new(shape, orientation), &mut self.paint, self.drawn);
                if spite.consider(piece).is_break() {
                    break 'shapes;
                }
            }
        }
        let piece = spite.worst()?;
        self.recent.push(piece.shape);
        (self.drawn, self.dealt) = (self.drawn + 1, self.dealt + 1);
        Some(piece)
    }

    /// The pieces already drawn, the next first: at least as many as there are previews.
    pub fn coming(&self) -> impl Iterator<Item = Piece> + '_ {
        self.coming.iter().copied()
    }

    /// The shapes that are left in the bag, the next first. Their order tells the future.
    pub fn bag(&self) -> &VecDeque<usize> {
        &self.bag
    }

    /// How many pieces a fixed queue has yet to deal; `None` if the supply is endless.
    pub fn remaining(&self, rules: &Rules) -> Option<u64> {
        let Draw::Fixed(queue) = &rules.supply.draw else { return None };
        Some(self.given + queue.len() as u64 - self.dealt)
    }

    /// Whether the next piece is one of those given in advance.
    pub fn is_next_given(&self) -> bool {
        self.dealt < self.given
    }

    /// How many pieces have been drawn from the seed.
    pub fn drawn(&self) -> u64 {
        self.drawn
    }

    /// For each limit, at how many of those draws it ruled a shape out.
    pub fn binds(&self) -> &[u64] {
        &self.binds
    }

    fn look_ahead(&mut self, rules: &Rules, count: usize) {
        while self.coming.len() < count {
            let Some(piece) = self.draw(rules) else { return };
            self.coming.push_back(painted(rules, piece, &mut self.paint, self.drawn));
            self.drawn += 1;
        }
    }

    /// Moves the limits on to the next draw, and gives the weights that they leave.
    fn next_weights(&mut self, rules: &Rules) -> Vec<u32> {
        let supply = &rules.supply;
        match supply.window {
            Some(window) if self.recent.len() >= window => drop(self.recent.remove(0)),
            None if (self.given + self.drawn).is_multiple_of(supply.tray as u64) => {
                self.recent.clear()
            }
            _ => {}
        }
        let (weights, bound) = allowed_weights(rules, self.drawn, &self.recent);
        bits(bound).for_each(|limit| self.binds[limit as usize] += 1);
        weights
    }

    fn draw(&mut self, rules: &Rules) -> Option<Piece> {
        let supply = &rules.supply;
        if let Draw::Fixed(queue) = &supply.draw {
            return queue.get(self.drawn as usize).copied();
        }
        let weights = self.next_weights(rules);
        let shape = match &supply.draw {
            Draw::Bag => self.draw_from_bag(rules, &weights),
            Draw::History { size, tries, never_first, .. } => {
                self.draw_unrepeated(weights, *size, *tries, never_first)
            }
            _ => self.stream.weighted(&weights),
        }?;
        self.recent.push(shape);
        let orientations = dealt_orientations(rules, shape);
        Some(Piece::new(shape, orientations[self.stream.index(orientations.len())]))
    }

    fn draw_from_bag(&mut self, rules: &Rules, allowed: &[u32]) -> Option<usize> {
        if self.bag.is_empty() {
            // Plain weights were added up at load. One that varies has an even share of the bag.
            let share = (MAX_BAG / rules.shapes.len() as u64) as u32;
            for (index, weight) in weights(rules, self.drawn).into_iter().enumerate() {
                let varies = rules.shapes[index].varying_weight.is_some();
                let copies = if varies { weight.min(share) } else { weight };
                self.bag.extend(std::iter::repeat_n(index, copies as usize));
            }
            self.stream.shuffle(self.bag.make_contiguous());
        }
        let first_allowed = self.bag.iter().position(|&shape| allowed[shape] > 0);
        self.bag.remove(first_allowed.unwrap_or(0))
    }

    fn draw_unrepeated(
        &mut self,
        mut weights: Vec<u32>,
        size: usize,
        tries: usize,
        never_first: &[usize],
    ) -> Option<usize> {
        let has_other =
            || (0..weights.len()).any(|shape| weights[shape] > 0 && !never_first.contains(&shape));
        if self.drawn == 0 && has_other() {
            never_first.iter().for_each(|&shape| weights[shape] = 0);
        }
        let mut shape = self.stream.weighted(&weights)?;
        for _ in 1..tries {
            if self.history.contains(&shape) {
                shape = self.stream.weighted(&weights)?;
            }
        }
        self.history.push_back(shape);
        if self.history.len() > size {
            self.history.pop_front();
        }
        Some(shape)
    }
}

/// `piece` with its slots filled from `stream`, unless they are already. It follows `drawn` pieces.
pub(crate) fn painted(rules: &Rules, piece: Piece, stream: &mut Stream, drawn: u64) -> Piece {
    let (slots, painting) = (&rules.shapes[piece.shape].slots, &rules.supply.painting);
    if slots.is_empty() || !piece.paint.is_blank() {
        return piece;
    }
    let trays = drawn / rules.supply.tray as u64;
    let weights = painting.weights_at(drawn, trays);
    let mut draw = || stream.weighted(&weights).and_then(|it| painting.letters[it]);
    let for_all = (painting.paints == Paints::Shapes).then(&mut draw);
    let fill = |&is_painted: &bool| is_painted.then(|| for_all.unwrap_or_else(&mut draw)).flatten();
    let mut letters: Vec<_> = slots.iter().map(fill).collect();

    let mut spare: Vec<usize> = (0..slots.len()).collect();
    for (letter, percent) in painting.chances(drawn, trays) {
        if stream.below(100) < percent && !spare.is_empty() {
            letters[spare.swap_remove(stream.index(spare.len()))] = Some(letter);
        }
    }
    Piece { paint: Paint::new(letters), ..piece }
}

/// `piece` as it might be painted, for a picture. It is the same each time.
pub(crate) fn example(rules: &Rules, piece: Piece) -> Piece {
    painted(rules, piece, &mut Stream::new("example", piece.shape as u64), 0)
}

/// The orientations that `shape` is dealt in, each as likely as another.
fn dealt_orientations(rules: &Rules, shape: usize) -> &[usize] {
    const ALL: [usize; Tiling::MAX_ORIENTATIONS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
    match rules.mode {
        Mode::Placement => &ALL[..rules.shapes[shape].own_orientations().len()],
        Mode::Falling => &rules.falling.bodies[shape].dealt,
    }
}

/// Every piece that can be drawn, unpainted, with its relative odds before limits, bags and histories.
pub(crate) fn odds(rules: &Rules) -> Vec<(Piece, u32)> {
    /// Divides evenly among any number of orientations that a shape can have: 1 to 4, 6, 8 or 12.
    const SHARES: u32 = 24;
    let mut pieces = Vec::new();
    for (shape, weight) in usual_weights(rules).into_iter().enumerate().filter(|&(_, it)| it > 0) {
        let orientations = dealt_orientations(rules, shape);
        let odds = weight * (SHARES / orientations.len() as u32);
        pieces
            .extend(orientations.iter().map(|&orientation| (Piece::new(shape, orientation), odds)));
    }
    pieces
}

/// Up to `most` pieces that stand for all that can be drawn, painted, with their relative odds.
pub(crate) fn typical_pieces(rules: &Rules, most: usize) -> Vec<(Piece, u32)> {
    let pieces = odds(rules);
    let stride = pieces.len().div_ceil(most).max(1);
    // Any room to spare goes on other paints of each piece.
    let is_painted = !rules.supply.painting.letters.is_empty();
    let paints = if is_painted { (most / pieces.len().max(1)).max(1) } else { 1 };
    let pieces = pieces.into_iter().step_by(stride).flat_map(|it| std::iter::repeat_n(it, paints));
    let mut paint = Stream::new("typical paint", 0);
    pieces.map(|(piece, odds)| (painted(rules, piece, &mut paint, 0), odds)).collect()
}

/// Each shape's weight under the rules' way of drawing, leaving aside how it varies.
fn usual_weights(rules: &Rules) -> Vec<u32> {
    rules.shapes.iter().map(|shape| rules.supply.draw.weigh(shape.weight)).collect()
}

/// Each shape's weight after `drawn` pieces. If all have come to zero, the usual ones hold.
pub(super) fn weights(rules: &Rules, drawn: u64) -> Vec<u32> {
    let (draw, trays) = (&rules.supply.draw, drawn / rules.supply.tray as u64);
    let weights: Vec<u32> =
        rules.shapes.iter().map(|shape| draw.weigh(shape.weight_at(drawn, trays))).collect();
    if weights.iter().any(|&weight| weight > 0) { weights } else { usual_weights(rules) }
}

/// Each shape's weight, or zero if it may not join `recent` after `drawn` pieces; and a mask of the
/// limits that ruled one out. If that would leave nothing to draw, the limits give way.
pub(super) fn allowed_weights(rules: &Rules, drawn: u64, recent: &[usize]) -> (Vec<u32>, u64) {
    let supply = &rules.supply;
    let (mut allowed, mut bound) = (weights(rules, drawn), 0);
    for (index, limit) in supply.limits.iter().enumerate() {
        let count = limit.count(drawn, drawn / supply.tray as u64);
        if recent.len() < count {
            continue;
        }
        for (shape, weight) in allowed.iter_mut().enumerate() {
            if rules.shapes[shape].weight > 0 && !limit.allows(count, recent, shape) {
                *weight = 0;
                bound |= 1 << index;
            }
        }
    }
    (if allowed.iter().any(|&weight| weight > 0) { allowed } else { weights(rules, drawn) }, bound)
}
