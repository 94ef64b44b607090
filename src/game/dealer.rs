//! The supply: an endless or fixed sequence of pieces that depends on the seed alone.

use std::collections::VecDeque;

use super::random::Stream;
use crate::variant::rules::{Draw, Rules};
use crate::variant::{Mode, Piece};

/// Draws pieces, and keeps those that are drawn but not yet dealt.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    stream: Stream,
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
        let mut dealer = Self {
            stream: Stream::new("shapes", seed),
            coming: queue.iter().copied().collect(),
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

    /// The next piece; `None` once a fixed queue has run out.
    pub fn deal(&mut self, rules: &Rules) -> Option<Piece> {
        self.look_ahead(rules, rules.supply.previews + 1);
        let piece = self.coming.pop_front()?;
        self.dealt += 1;
        Some(piece)
    }

    /// The pieces already drawn, the next first: at least as many as there are previews.
    pub fn coming(&self) -> impl Iterator<Item = Piece> + '_ {
        self.coming.iter().copied()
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
            self.drawn += 1;
            self.coming.push_back(piece);
        }
    }

    fn draw(&mut self, rules: &Rules) -> Option<Piece> {
        let supply = &rules.supply;
        if let Draw::Fixed(queue) = &supply.draw {
            return queue.get(self.drawn as usize).copied();
        }
        match supply.window {
            Some(window) if self.recent.len() >= window => drop(self.recent.remove(0)),
            None if (self.given + self.drawn).is_multiple_of(supply.tray as u64) => {
                self.recent.clear()
            }
            _ => {}
        }
        let (weights, bound) = allowed_weights(rules, self.drawn, &self.recent);
        crate::grid::bits(bound).for_each(|limit| self.binds[limit as usize] += 1);

        let shape = match &supply.draw {
            Draw::Bag => self.draw_from_bag(rules, &weights),
            Draw::History { size, tries, never_first, .. } => {
                self.draw_unrepeated(weights, *size, *tries, never_first)
            }
            _ => self.stream.weighted(&weights),
        }?;
        self.recent.push(shape);
        let orientation = match rules.mode {
            Mode::Placement => self.stream.index(rules.shapes[shape].orientations().len()),
            Mode::Falling => {
                let images = &rules.falling.bodies[shape].dealt;
                images[self.stream.index(images.len())]
            }
        };
        Some(Piece { shape, orientation })
    }

    fn draw_from_bag(&mut self, rules: &Rules, allowed: &[u32]) -> Option<usize> {
        if self.bag.is_empty() {
            let copies = rules
                .shapes
                .iter()
                .enumerate()
                .flat_map(|(index, shape)| (0..shape.weight).map(move |_| index));
            self.bag.extend(copies);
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

/// Each shape's weight, or zero if it may not join `recent` after `drawn` pieces; and a mask of the
/// limits that ruled one out. If that would leave nothing to draw, the limits give way.
pub(super) fn allowed_weights(rules: &Rules, drawn: u64, recent: &[usize]) -> (Vec<u32>, u64) {
    let supply = &rules.supply;
    let weigh = |shape: usize| supply.draw.weigh(rules.shapes[shape].weight);
    let all = || (0..rules.shapes.len()).map(weigh).collect::<Vec<u32>>();
    let (mut weights, mut bound) = (all(), 0);
    for (index, limit) in supply.limits.iter().enumerate() {
        let count = limit.count(drawn, drawn / supply.tray as u64);
        if recent.len() < count {
            continue;
        }
        for shape in (0..weights.len())
            .filter(|&shape| weigh(shape) > 0 && !limit.allows(count, recent, shape))
        {
            weights[shape] = 0;
            bound |= 1 << index;
        }
    }
    (if weights.iter().any(|&weight| weight > 0) { weights } else { all() }, bound)
}
