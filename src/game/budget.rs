//! The limit on the work of a recorded game, so that no replay or save can freeze what reads it.
//!
//! Work is counted from the rules and the moves, never from a clock, so a game ends at the same
//! moment on every machine and however its time is sliced. A unit is roughly a nanosecond, or a tenth
//! of a byte of events, and each price errs on the high side. Replays store where they ended, so a
//! change to these prices needs a new [`Edition`].

use super::{Chain, Clear, Edition, Game};
use crate::variant::Variant;
use crate::variant::rules::{Blast, MatchRule};

/// With a wait before each, this many still fit in a replay.
const MAX_INPUTS: u64 = 1_990_000;
/// The price of one step of a formula. A division is the dearest.
const STEP: u64 = 12;

/// What a game may still spend, and the prices for its variant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    work: u64,
    inputs: u64,
    timer: u64,
    input: u64,
    formulas: u64,
    deal: u64,
    look: u64,
    cells: u64,
    groups: u64,
    /// What kinds and settling add to each pass, and the most that one block's blast can take.
    search: u64,
    blast: u64,
    /// All the formulas' sums for one link or group, and how many of those the latest turn had.
    sums: u64,
    parts: u64,
}

impl Game {
    /// Enough for over two days of `classic` at three pieces a second.
    pub(crate) const MAX_WORK: u64 = 10_000_000_000;

    /// How much of that it has spent; none unless it is bounded.
    pub(crate) fn work_done(&self) -> u64 {
        self.round.budget.map_or(0, |budget| Self::MAX_WORK - budget.work)
    }
}

impl Budget {
    pub fn new(variant: &Variant, edition: Edition) -> Self {
        let (rules, traits) = (variant.rules(), variant.traits());
        let (shapes, rows) = (rules.shapes.len() as u64, rules.board.ys().len() as u64);
        let sizes = rules.shapes.iter().map(|shape| shape.orientations()[0].cells().count());
        let largest = sizes.max().unwrap_or(0) as u64;
        let timer = 50 + 2 * STEP * traits.timing_steps + 8 * largest;
        let counted = rules.supply.limits.len() * rules.supply.window.unwrap_or(rules.supply.tray);
        let cells = rows * rules.board.width() as u64;
        let painting = &rules.supply.painting;
        // Wild blocks are gone through once for each colour.
        let kinds = rules.kinds.len() as u64;
        let repeats = if rules.kinds.iter().any(|kind| kind.wild) { kinds } else { 1 };
        let a_cell = rules.matches.iter().map(|rule| match *rule {
            MatchRule::Squares(side) => kinds + 8 * repeats * (side * side) as u64,
            _ => kinds + 30 * repeats,
        });
        let blasts = || rules.kinds.iter().filter_map(|kind| kind.blast.as_ref());
        let reach = blasts().map(Blast::most).max().unwrap_or(0);
        // A blast that varies is worked out at each link, from a count of the full groups.
        let aiming = blasts().filter(|blast| blast.as_constant().is_none()).map(|blast| {
            let steps: u64 = blast.formulas().iter().map(|it| it.steps()).sum();
            STEP * steps + 2_000 + 3 * rules.groups.len() as u64
        });
        let is_special = rules.kinds.iter().any(|kind| kind.instant || kind.purges);
        Self {
            work: Game::MAX_WORK,
            // Games of the first edition were not held to this, and their files are bounded anyway.
            inputs: if edition == Edition::First { u64::MAX } else { MAX_INPUTS },
            timer,
            // A key may drop the piece through every row, or try every kick.
            input: timer + 2 * largest * (rows + 32),
            formulas: STEP * traits.formula_steps,
            deal: 2 * shapes * (1 + counted as u64)
                + STEP * traits.limit_steps
                + 40 * painting.letters.len() as u64,
            cells,
            look: rules.refereeing_work(),
            groups: rules.groups.len() as u64,
            search: cells
                * (a_cell.sum::<u64>()
                    + 10 * u64::from(traits.has_fuses)
                    + 20 * u64::from(is_special)
                    + 40 * u64::from(rules.collapse.settles()))
                + aiming.sum::<u64>(),
            blast: 16 * reach * (reach + 1),
            sums: STEP * rules.summed_steps,
            parts: 0,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.work == 0 || self.inputs == 0
    }

    pub fn spend(&mut self, work: u64) {
        self.work = self.work.saturating_sub(work);
    }

    /// What it takes to run every sum over the latest turn. A delay may be such a sum too.
    fn summing(&self) -> u64 {
        self.sums * self.parts
    }

    /// A move other than a wait.
    pub fn input(&mut self) {
        self.inputs = self.inputs.saturating_sub(1);
        self.spend(self.input + self.summing());
    }

    pub fn timer(&mut self) {
        self.spend(self.timer + self.summing());
    }

    /// A moment at which formulas run.
    pub fn moment(&mut self) {
        self.spend(self.formulas + self.summing());
    }

    pub fn deal(&mut self) {
        self.spend(self.deal);
    }

    /// A look for a place that no ban forbids.
    pub fn look(&mut self) {
        self.spend(self.look);
    }

    /// So many boards of a search for an order in which to place a tray.
    pub fn boards(&mut self, boards: usize) {
        self.passes(boards);
        self.spend(boards as u64 * (self.look / 32));
    }

    /// So many passes over every cell and group of the board.
    pub fn passes(&mut self, passes: usize) {
        self.spend(passes as u64 * (2 * self.cells + 3 * self.groups + self.search));
    }

    pub fn turn(&mut self, Chain { settled, clears }: &Chain) {
        let total = |count: fn(&Clear) -> usize| clears.iter().map(count).sum::<usize>() as u64;
        let vanished = total(|it| it.vanished.len());
        let changed = total(|it| it.fallen.len() + it.made.len());
        let moved = vanished + changed + settled.len() as u64;
        self.parts = total(|it| 1 + it.groups.len() + it.matches.len());
        self.spend(6_000 + 160 * moved + self.formulas + self.input);
        self.spend(self.blast * vanished + 1_000 * total(|it| it.matches.len()) + self.summing());
        self.passes(1 + 2 * clears.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Move, Setup};

    /// The work of one lock that completes a row.
    fn work(kind: &str, fields: &str) -> u64 {
        let variant = Variant::from_text(&format!(
            r#"(mode: Falling, board: (width: 8, height: 8), shapes: [(name: "dot", art: ["r"])],
                kinds: {{ "r": (), "g": (), "x": ({kind}) }}, {fields})"#
        ))
        .unwrap();
        let board = variant.parse_board("ggg..ggg\nrrr.rrrr").unwrap();
        let setup = Setup { board: Some(board), is_bounded: true, ..Setup::new(1) };
        let game = Game::with_setup(&variant, &setup).unwrap();
        let game = game.after(&Move::parse_list("HD").unwrap()).unwrap();
        assert!(game.stats().groups > 0, "{fields}");
        game.work_done()
    }

    #[test]
    fn each_rule_of_kinds_adds_to_the_price_of_a_turn() {
        let usual = work("", "clears: [Rows]");
        for rule in ["Connected(9)", "Runs(8)", "DiagonalRuns(3)", "Squares(2)", "Paths"] {
            let fields = format!("clears: [Rows, {rule}]");
            assert!(work("", &fields) > usual + 64 * 30, "{rule}");
            assert!(work("wild: true", &fields) > work("", &fields), "wild blocks in {rule}");
        }
        for collapse in ["Cells", "Pieces", "Sand"] {
            assert!(
                work("", &format!("clears: [Rows], collapse: {collapse}")) > usual,
                "{collapse}"
            );
        }
        for kind in ["blast: 1", "fuse: 9"] {
            assert!(work(kind, "clears: [Rows]") > usual, "{kind}");
        }
    }
}
