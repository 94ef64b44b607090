//! What `lift` asks of the other rules: a placed shape must stay as it was put, and have a slot to
//! go back to.

use super::checker::Checker;
use super::supply::LIFT;
use super::{Arrival, Collapse, Fact, Rules};
use crate::document::Node;
use crate::formula::Formula;

/// Reports each rule of `game` that lifting cannot be used with, and warns of formulas that it cheats.
pub(super) fn check(checker: &mut Checker, game: &Node, rules: &Rules) {
    let Some(node) = LIFT.find(game).filter(|_| rules.supply.lift) else { return };
    let needs = [
        (
            rules.supply.is_one_tray(),
            "all the shapes in one `Fixed` tray",
            "list them in `draw: Fixed([...])`, and set `tray` to their number",
        ),
        (!rules.supply.hold, "a tray with no hold", "set `hold: false`"),
        (
            rules.groups.is_empty() && rules.matches.is_empty(),
            "a game in which nothing clears",
            "set `clears: []`",
        ),
        (rules.collapse == Collapse::None, "a board that never collapses", "set `collapse: None`"),
        (
            rules.garbage.rows.in_play().next().is_none(),
            "a board on which no garbage rises",
            "add garbage only at the `start`",
        ),
        (
            rules.attack.sends.is_none() || rules.attack.arrives != Arrival::Rows,
            "a board on which no attack rises",
            "set `arrives: Blocks` in `attack`",
        ),
        (rules.kinds.iter().all(|kind| kind.fuse == 0), "kinds with no fuse", "remove each `fuse`"),
    ];
    for (_, need, help) in needs.into_iter().filter(|&(is_met, ..)| !is_met) {
        checker.error_with(&node.place, format!("`lift` needs {need}"), help);
    }

    let counters = rules.first_counter()..rules.first_counter() + rules.counters.len();
    let reads_counter = |formula: &Formula| counters.clone().any(|slot| formula.reads(slot));
    let grows = |formula: &Formula| reads_counter(formula) || formula.reads(Fact::Turns as usize);
    if rules.scoring.iter().any(|term| grows(&term.points))
        || rules.goal.win.iter().any(reads_counter)
    {
        let message = "a lift leaves `turns` and the counters as they are, so one shape can be \
            placed again and again for points or a win";
        checker.warn(&node.place, message, "read the board instead, as `blocks` and `free` do");
    }
}
