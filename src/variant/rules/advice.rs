//! Warnings that only the whole of the rules can show: each section is sound, but they do not suit
//! each other.

use super::checker::Checker;
use super::sources::Source;
use super::{Clearing, Fact, Moment, PAINT, Rules, Traits, facts, goal, spawns, top_level as top};
use crate::document::{Fields, Node};
use crate::formula::{Bounds, Formula};
use crate::grid::{Cell, GroupKind, Point, Tiling};

pub(super) fn warn(checker: &mut Checker, variant: Fields<'_>, rules: &Rules) {
    let source = checker.origin.own.clone();
    let always_zero = facts::always_zero(rules);
    for (place, formula) in std::mem::take(&mut checker.own_formulas) {
        for &(fact, why) in always_zero.iter().filter(|&&(fact, _)| formula.reads(fact as usize)) {
            checker.warn(&place, format!("`{}` is always 0 in this game", fact.name()), why);
        }
    }
    let own = |section: Option<&Node>, key| {
        section?.get(key).filter(|node| node.place.is_in(&source)).cloned()
    };
    if let (Some(node), Some(hits)) =
        (own(top::BLOCKS.get(variant), spawns::HITS.key()), &rules.blocks.hits)
    {
        stale_hits(checker, &node, hits);
    }
    let (win, lose) = (goal::WIN.key(), goal::LOSE.key());
    for (key, condition) in [(win, &rules.goal.win), (lose, &rules.goal.lose)] {
        let (Some(node), Some(condition)) = (own(top::GOAL.get(variant), key), condition) else {
            continue;
        };
        // `win` is judged once more as a time limit runs out.
        if rules.tick.is_none() && (key == lose || rules.goal.time.is_none()) {
            unread_time(checker, &node, condition);
        }
        // A fact that is always 0 has a warning already.
        if !always_zero.iter().any(|&(fact, _)| condition.reads(fact as usize)) {
            out_of_reach(checker, &node, condition, rules);
        }
    }
    if let Some(node) = own(top::SUPPLY.get(variant), PAINT.key())
        && !rules.shapes.iter().any(|shape| shape.slots.contains(&true))
    {
        let help = "draw cells as `?`, or add `paints: Cells` to paint every plain one";
        checker.warn(&node.place, "no shape has a cell to paint", help);
    }
    let resized = ["width", "height"].into_iter().find_map(|key| own(top::BOARD.get(variant), key));
    for item in top::CLEARS.get(variant).map_or(&[][..], Node::items) {
        if let Some(cause) = item.place.is_in(&source).then_some(item).or(resized.as_ref()) {
            leftover_cells(checker, item, cause, rules);
        }
    }
}

fn stale_hits(checker: &mut Checker, node: &Node, hits: &Formula) {
    let fact = Fact::OF_A_TURN.into_iter().find(|&slot| hits.reads(slot));
    if let Some(name) = fact.map(|slot| Fact::ALL[slot]).or(hits.reads_tags().then_some("tagged")) {
        let message =
            format!("in `hits`, `{name}` is about the turn before, not the shape being placed");
        checker.warn(&node.place, message, "if that is meant, keep it in a counter and read that");
    }
}

/// A condition that waiting can only make false, such as `time < 5000`, needs no tick. Nor does one
/// about what a turn changed.
fn unread_time(checker: &mut Checker, node: &Node, condition: &Formula) {
    let time = Fact::Time as usize;
    let late = |slot| if slot == time { Bounds::exactly(i64::MAX) } else { Bounds::ANY };
    if condition.reads(time) && !condition.reads_a_change() && condition.bounds(&late).can_hold() {
        let help = "add `tick: 100` to read it as time passes, or set `time` in the goal";
        checker.warn(&node.place, "this reads `time` only after each turn", help);
    }
}

fn out_of_reach(checker: &mut Checker, node: &Node, condition: &Formula, rules: &Rules) {
    let mut limits = most_in_a_turn(rules);
    limits.retain(|&(fact, _)| condition.reads(fact as usize));
    let can_hold = |limits: &[(Fact, i64)]| {
        let most = |slot| limits.iter().find(|(fact, _)| *fact as usize == slot);
        let bounds = |slot| most(slot).map_or(Bounds::ANY, |&(_, most)| Bounds::up_to(most));
        condition.bounds(&bounds).can_hold()
    };
    // The limit to blame is the first with which the condition can no longer hold.
    let needed = (0..=limits.len()).find(|&count| !can_hold(&limits[..count]));
    if let Some(&(fact, most)) = needed.and_then(|count| limits[..count].last()) {
        let name = Fact::ALL[fact as usize];
        let message =
            format!("this is never true: `{name}` counts one turn only, and is at most {most}");
        let help =
            format!("add it up in a counter: `counters: {{ \"total\": \"total + {name}\" }}`");
        checker.warn(&node.place, message, help);
    }
}

/// Values that no single turn can take some facts beyond.
fn most_in_a_turn(rules: &Rules) -> Vec<(Fact, i64)> {
    let board = &rules.board;
    let area = i64::from(board.width()) * board.ys().count() as i64;
    let patterns = || rules.shapes.iter().flat_map(|shape| shape.orientations());
    let cells = patterns().map(|pattern| pattern.cells().count() as i64).max().unwrap_or(0);
    let side = patterns().map(|it| i64::from(it.width().max(it.height()))).max().unwrap_or(0);
    let mut limits = vec![
        (Fact::Cells, cells),
        (Fact::Kept, cells),
        (Fact::Spin, 2),
        (Fact::Vanished, area),
        (Fact::Gems, most_gems(rules, area)),
    ];
    if can_chain(rules) {
        return limits;
    }
    let of_kind = Fact::GROUPS.map(|(fact, kind)| {
        let count = rules.groups.iter().filter(|group| group.kind == kind).count() as i64;
        let is_line =
            matches!(kind, GroupKind::Row | GroupKind::Column) && board.tiling() == Tiling::Squares;
        (fact, if is_line { count.min(side) } else { count })
    });
    limits.extend(of_kind);
    limits.extend([(Fact::Groups, of_kind.iter().map(|(_, most)| most).sum()), (Fact::Chain, 1)]);
    limits
}

/// Whether blocks that fall after a clear might fill more groups.
fn can_chain(rules: &Rules) -> bool {
    let (board, traits) = (&rules.board, Traits::of(rules));
    let is_simple = |cell: Cell| cell == Cell::Empty || cell.block().is_some_and(|it| it.hits == 1);
    let is_simple_row = |y| {
        board.row(y) != board.full_row()
            && (0..board.width()).all(|x| is_simple(board.get(Point::new(x, y))))
    };
    let rows_fall_whole = !traits.varies_blocks
        && board.ys().all(is_simple_row)
        && rules.garbage.blocks.iter().flatten().all(|block| block.is_plain())
        && rules.garbage.pattern.is_none()
        && !traits.has_attack
        && rules.scatter.iter().all(|scatter| is_simple(scatter.cell));
    match traits.clearing {
        Clearing::InPlace => false,
        Clearing::DropRows => !rows_fall_whole,
        _ => true,
    }
}

/// The most gems that can be on the board together. Scattering that tops them up, as
/// `4 - gems_left` does, is followed until it adds no more.
fn most_gems(rules: &Rules, area: i64) -> i64 {
    /// A longer formula is not worth following.
    const LONGEST: usize = 1000;
    let (mut drawn, mut scattered) = (0, None);
    for (source, _) in rules.sources().into_iter().filter(|(_, block)| block.gem) {
        match source {
            Source::Drawing => drawn += 1,
            Source::Scatter(index) if scattered.is_none() => scattered = Some(index),
            Source::Scatter(_) | Source::Garbage | Source::Shapes | Source::Change => return area,
        }
    }
    let Some(scatter) = scattered.map(|index| &rules.scatter[index]) else { return drawn };
    let after = |moment, gems: i64| {
        let slot = |slot| {
            if slot == Fact::GemsLeft as usize { Bounds::exactly(gems) } else { Bounds::ANY }
        };
        let added = scatter.count.at(moment).map_or(0, |count| match count.text().len() {
            ..=LONGEST => count.bounds(&slot).most,
            _ => area,
        });
        (gems + added.clamp(0, area)).min(area)
    };
    // What these two owe piles up until the next turn.
    if scatter.count.at(Moment::Enter).or(scatter.count.at(Moment::Tick)).is_some() {
        return area;
    }
    let (mut most, mut gems) = (after(Moment::Start, drawn), 0);
    while gems <= most {
        most = most.max(after(Moment::Turn, gems));
        gems += 1;
    }
    most
}

/// Warns at `cause` if `item` is a size of box that leaves open cells in no box.
fn leftover_cells(checker: &mut Checker, item: &Node, cause: &Node, rules: &Rules) {
    let (Some("Boxes"), [width, height]) = (item.name(), item.items()) else { return };
    let (Some(width), Some(height)) = (width.parsed::<i32>(), height.parsed::<i32>()) else {
        return;
    };
    let board = &rules.board;
    let (across, down) = (board.width(), board.height());
    let is_left_over = |at: &Point| at.x >= across - across % width || at.y >= down - down % height;
    let mut cells = (0..down).flat_map(|y| (0..across).map(move |x| Point::new(x, y)));
    let is_open = |at| !matches!(board.get(at), Cell::Hole | Cell::Stone);
    // A box that does not fit at all has a warning already.
    if width <= across && height <= down && cells.any(|at| is_left_over(&at) && is_open(at)) {
        let message =
            format!("`Boxes({width}, {height})` do not fill a board of {across} x {down}");
        let help =
            "the cells at the right or the bottom are in no box: resize the board, or set `clears`";
        checker.warn(&cause.place, message, help);
    }
}
