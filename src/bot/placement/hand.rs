//! What a player may do with the tray, and the moves that do it.

use crate::bot::Step;
use crate::game::placement::choices;
use crate::game::{Game, Move};
use crate::grid::Point;
use crate::variant::Piece;
use crate::variant::rules::{Key, Refill, Rules};

/// One shape of the tray, turned one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pick {
    pub slot: usize,
    pub piece: Piece,
    /// The clockwise quarter turns that make `piece` of what is in the slot.
    quarters: usize,
    /// Earlier slots that hold the very same piece, a bit each.
    pub twins: u16,
}

/// A pick and where it goes.
pub(super) type Play = (Pick, Point);

/// Every pick from `slots`, which may end with the hold.
pub(super) fn picks(rules: &Rules, slots: &[Option<Piece>]) -> Vec<Pick> {
    let mut picks = Vec::with_capacity(slots.len());
    for (slot, dealt) in slots.iter().enumerate() {
        let Some(dealt) = *dealt else { continue };
        let is_twin = |&other: &usize| slot < rules.supply.tray && slots[other] == Some(dealt);
        let twins = (0..slot).filter(is_twin).map(|other| 1 << other).sum();
        let turned = choices(rules, dealt).enumerate();
        picks.extend(turned.map(|(quarters, piece)| Pick { slot, piece, quarters, twins }));
    }
    picks
}

/// The inputs that make a play.
pub(super) fn step(rules: &Rules, (pick, at): Play) -> Step {
    let Pick { slot, piece, quarters, .. } = pick;
    let key = [None, Some(Key::Clockwise), Some(Key::Half), Some(Key::Anticlockwise)][quarters];
    let turn = key.map(|key| Move::Slot { slot, key });
    Step {
        moves: turn.into_iter().chain([Move::Place { slot, at }]).collect(),
        slot: Some(slot),
        cells: rules.pattern(piece).cells().map(|cell| cell + at).collect(),
    }
}

/// The ways to put a shape on hold that bring new shapes. No other use of the hold gains anything,
/// because a shape can be placed straight from it.
pub(super) fn holds(game: &Game) -> Vec<Step> {
    let slots = (0..game.tray().len()).filter(|&slot| game.tray()[slot].is_some());
    let hold = |slot| Step {
        moves: vec![Move::Slot { slot, key: Key::Hold }],
        slot: Some(slot),
        cells: Vec::new(),
    };
    if game.holding_would_deal() { slots.map(hold).collect() } else { Vec::new() }
}

/// Every legal placement, leaving out those of a twin.
pub(super) fn plays(game: &Game) -> Vec<Play> {
    let rules = game.variant().rules();
    let picks = picks(rules, game.tray()).into_iter().filter(|pick| pick.twins == 0);
    let places =
        |pick: Pick| game.board().places(rules.pattern(pick.piece)).map(move |at| (pick, at));
    picks.flat_map(places).collect()
}

/// How many shapes must be placed before new ones come. With a hold, one can be kept back.
pub(super) fn depth(game: &Game) -> usize {
    let rules = game.variant().rules();
    let keeps_one = rules.supply.hold
        && rules.supply.refill == Refill::Empty
        && game.dealer().remaining(rules) != Some(0);
    game.tray().iter().flatten().count().saturating_sub(usize::from(keeps_one)).max(1)
}

/// Whether the game adds blocks of its own while it is played.
pub(super) fn spawns(rules: &Rules) -> bool {
    let mut schedules =
        rules.scatter.iter().map(|scatter| &scatter.count).chain([&rules.garbage.rows]);
    schedules.any(|schedule| schedule.runs_in_play())
}

/// Whether the board and the end of the game follow from the placements alone, whatever the
/// formulas count.
pub(super) fn is_plain(rules: &Rules) -> bool {
    let goal = &rules.goal;
    !spawns(rules)
        && rules.blocks.hits.is_none()
        && goal.win.is_none()
        && goal.lose.is_none()
        && goal.turns.is_none()
}

/// The game after a step, unless it is refused.
pub(super) fn after(game: &Game, step: &Step) -> Option<Game> {
    let mut game = game.clone();
    step.moves.iter().try_for_each(|&input| game.apply(input).map(drop)).ok()?;
    Some(game)
}
