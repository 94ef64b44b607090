//! The room that a variant's shapes take, worked out once.

use super::mover::row_count;
use super::stack::Stack;
use crate::variant::rules::Rules;

pub(super) struct ShapeExtent {
    /// The most rows that one piece spans.
    pub tallest: i32,
    /// Each row, from the floor, in which some shape enters, and the cells that they need there.
    pub entrance: Vec<(usize, u64)>,
}

impl ShapeExtent {
    pub fn new(rules: &Rules) -> Self {
        let mut rows = vec![0; row_count(&rules.board)];
        for body in &rules.falling.bodies {
            for state in body.dealt.iter().map(|&dealt| &body.states[body.entry[dealt]]) {
                for at in state.cells.iter().map(|&cell| cell + state.spawn) {
                    let y = usize::try_from(rules.board.height() - 1 - at.y).ok();
                    if let Some(row) = y.and_then(|y| rows.get_mut(y)) {
                        *row |= 1_u64.unbounded_shl(at.x as u32) & rules.board.full_row();
                    }
                }
            }
        }
        let patterns = rules.shapes.iter().flat_map(|shape| shape.orientations());
        Self {
            tallest: patterns.map(|pattern| pattern.height()).max().unwrap_or(1),
            entrance: rows.into_iter().enumerate().filter(|&(_, cells)| cells != 0).collect(),
        }
    }

    /// How many blocks lie where pieces enter, once `stack` has been pushed up by `risen` rows.
    #[inline(always)]
    pub fn blocked(&self, stack: &Stack, risen: usize) -> i64 {
        let free = |y: usize| y.checked_sub(risen).map_or(0, |y| stack.free[y]);
        let mut blocked = 0;
        // `sum` would not be inlined, so `count_ones` would lose the instructions that `cpu` chose.
        for &(y, cells) in self.entrance.iter().take_while(|&&(y, _)| y < stack.top + risen) {
            blocked += i64::from((cells & !free(y)).count_ones());
        }
        blocked
    }
}
