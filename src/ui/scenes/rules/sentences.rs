//! A variant's rules in sentences. They are made from its data, so a mod gets them too.

use super::kinds;
use crate::game::Game;
use crate::grid::{Cell, GroupKind, Point, Tiling};
use crate::ui::text::{self, Text};
use crate::variant::Mode;
use crate::variant::rules::{
    Collapse, Delay, Draw, Fact, Limit, Moment, Rank, Refill, Renew, Rules, Subject,
};

/// Sentences under a heading.
pub(super) struct Section {
    pub heading: String,
    pub lines: Vec<String>,
}

/// How a game is won and lost.
pub(super) fn aim(game: &Game, text: &Text) -> Section {
    Section { heading: text.tr("rules.goal"), lines: goal(game, text) }
}

/// How `game`, which has not begun, is played.
pub(super) fn details(game: &Game, text: &Text) -> Vec<Section> {
    let rules = game.variant().rules();
    let mut sections = vec![
        Section {
            heading: text.tr("rules.board"),
            lines: [board(rules, text), garbage(game, text)].concat(),
        },
        Section { heading: text.tr("rules.supply"), lines: supply(rules, text) },
    ];
    if !rules.bans.is_empty() {
        let lines = rules.bans.iter().map(|ban| text.word(&ban.reason)).collect();
        sections.insert(0, Section { heading: text.tr("rules.placing"), lines });
    }
    if rules.mode == Mode::Falling {
        sections.push(Section {
            heading: text.tr("rules.steering"),
            lines: [timing(game, text), steering(rules, text)].concat(),
        });
    }
    sections
}

/// The plural name of a kind of group.
pub(super) fn kind_name(kind: GroupKind, text: &Text) -> String {
    text.tr(match kind {
        GroupKind::Row => "rules.rows",
        GroupKind::Column => "rules.columns",
        GroupKind::Box => "rules.boxes",
        GroupKind::Region => "rules.regions",
        GroupKind::Diagonal => "rules.diagonals",
        GroupKind::Cluster | GroupKind::Run | GroupKind::Square | GroupKind::Path => {
            "rules.matches"
        }
    })
}

/// "a, b and c".
pub(super) fn listed(names: &[String], text: &Text) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => {
            text.tr_with("rules.and", &[("others", &others.join(", ")), ("last", last)])
        }
        _ => names.concat(),
    }
}

/// The sentences whose conditions hold.
fn those_that_hold(text: &Text, sentences: &[(bool, &str)]) -> Vec<String> {
    sentences.iter().filter(|(holds, _)| *holds).map(|(_, key)| text.tr(key)).collect()
}

fn goal(game: &Game, text: &Text) -> Vec<String> {
    let rules = game.variant().rules();
    let (goal, words) = (&rules.goal, game.goal().text);
    let mut lines = Vec::new();
    if words.is_empty() {
        lines.extend(
            goal.win.as_ref().map(|win| text.tr_with("rules.win", &[("formula", &win.text())])),
        );
        lines.extend(
            goal.lose.as_ref().map(|lose| text.tr_with("rules.lose", &[("formula", &lose.text())])),
        );
    } else {
        lines.push(text.word(&words));
    }
    lines.extend(
        goal.time.map(|time| text.tr_with("rules.time", &[("time", &text::short_clock(time))])),
    );
    lines.extend(goal.turns.as_ref().map(|turns| match turns.as_constant() {
        Some(count) => text.tr_with("rules.turns", &[("count", &count)]),
        None => {
            let count = game.goal().turns_left.unwrap_or_default();
            text.tr_with("rules.turns_vary", &[("count", &count), ("formula", &turns.text())])
        }
    }));
    let is_packing = game.variant().traits().is_packing;
    let star = |words: &String| text.tr_with("rules.star", &[("condition", words)]);
    lines.extend(text.stars(game).iter().skip(1).map(star));
    lines.extend(those_that_hold(
        text,
        &[
            (game.variant().traits().has_attack, "rules.attack_outlast"),
            (goal.rank == Rank::Score, "rules.rank_score"),
            (goal.rank == Rank::Time, "rules.rank_time"),
            (goal.rank == Rank::Longest, "rules.rank_longest"),
            (goal.rank == Rank::Turns, "rules.rank_turns"),
            (rules.mode == Mode::Falling, "rules.end_falling"),
            (rules.mode == Mode::Placement && !rules.supply.lift, "rules.end_placement"),
            (rules.open_cells().is_some(), "rules.open_cells"),
            (rules.daily.is_some() && !is_packing, "rules.daily"),
            (rules.daily.is_some() && is_packing, "rules.daily_puzzle"),
        ],
    ));
    lines
}

fn board(rules: &Rules, text: &Text) -> Vec<String> {
    let board = &rules.board;
    let count = board.points().filter(|&at| board.get(at) != Cell::Hole).count();
    let mut lines = vec![match board.tiling() {
        Tiling::Squares => {
            text.tr_with("rules.size", &[("width", &board.width()), ("height", &board.height())])
        }
        Tiling::Hexagons => text.tr_with("rules.hexagons", &[("count", &count)]),
    }];
    let has = |kind| rules.groups.iter().any(|group| group.kind == kind);
    let groups = Fact::GROUPS.into_iter().filter(|&(_, kind)| has(kind));
    let groups: Vec<_> = groups.map(|(_, kind)| kind_name(kind, text)).collect();
    let clears = !groups.is_empty() || rules.has_matches();
    if !groups.is_empty() {
        lines.push(text.tr_with("rules.clears", &[("groups", &listed(&groups, text))]));
    }
    lines.extend(kinds::matches(rules, text));
    let drawn = board.points().map(|at| board.get(at));
    let cells: Vec<Cell> = drawn.chain(rules.scatter.iter().map(|scatter| scatter.cell)).collect();
    let blocks = || cells.iter().filter_map(|cell| cell.block());
    let has_ice = rules.blocks.hits.is_some() || blocks().any(|block| block.hits > 1);
    lines.extend(those_that_hold(
        text,
        &[
            (!clears, "rules.no_clears"),
            (clears && rules.collapse == Collapse::None, "rules.collapse_none"),
            (clears && rules.collapse == Collapse::Rows, "rules.collapse_rows"),
            (clears && rules.collapse == Collapse::Cascade, "rules.collapse_cascade"),
            (rules.collapse == Collapse::Cells, "rules.collapse_cells"),
            (rules.collapse == Collapse::Pieces, "rules.collapse_pieces"),
            (rules.collapse == Collapse::Sand, "rules.collapse_sand"),
            (clears && has_ice, "rules.ice"),
            (clears && blocks().any(|block| block.gem), "rules.gems"),
            (clears && cells.contains(&Cell::Stone), "rules.stone"),
            (rules.blocks.fade.is_some(), "rules.fade"),
            (!rules.scatter.is_empty(), "rules.scatter"),
        ],
    ));
    lines.extend(kinds::behaviours(rules, text));
    lines
}

fn garbage(game: &Game, text: &Text) -> Vec<String> {
    let rules = game.variant().rules();
    let (garbage, values) = (&rules.garbage, game.tally().values(rules));
    let rises_at = |moment| garbage.rows.at(moment).is_some();
    let mut lines = those_that_hold(
        text,
        &[
            (rises_at(Moment::Start), "rules.garbage_start"),
            (
                [Moment::Turn, Moment::Enter, Moment::Tick].into_iter().any(rises_at),
                "rules.garbage",
            ),
        ],
    );
    if lines.is_empty() {
        return lines;
    }
    if garbage.pattern.is_none() && !garbage.copies {
        lines.push(text.tr_with("rules.garbage_gaps", &[("count", &garbage.gaps(values))]));
        let percent = Some(garbage.repeat(values)).filter(|&percent| percent > 0);
        lines.extend(percent.map(|it| text.tr_with("rules.garbage_repeat", &[("percent", &it)])));
    }
    lines.extend(kinds::garbage(rules, text));
    let mut numbers = [&garbage.gaps, &garbage.repeat].into_iter().flatten();
    lines.extend(those_that_hold(
        text,
        &[
            (numbers.any(|it| it.as_constant().is_none()), "rules.garbage_varies"),
            (garbage.pattern.is_some(), "rules.garbage_pattern"),
            (garbage.copies, "rules.garbage_copy"),
            (garbage.at_once, "rules.garbage_at_once"),
        ],
    ));
    lines
}

fn supply(rules: &Rules, text: &Text) -> Vec<String> {
    let (supply, falling) = (&rules.supply, rules.mode == Mode::Falling);
    let mut lines = vec![match &supply.draw {
        Draw::Random => text.tr("rules.random"),
        Draw::Even => text.tr("rules.even"),
        Draw::Bag => text.tr("rules.bag"),
        Draw::History { size, .. } => text.tr_with("rules.history", &[("count", size)]),
        Draw::Worst(harm) => text.tr_with("rules.worst", &[("formula", &harm.text())]),
        Draw::Fixed(pieces) => text.tr_with("rules.fixed", &[("count", &pieces.len())]),
    }];
    if supply.lift {
        lines.clear();
    } else if !falling {
        lines.push(match supply.refill {
            Refill::Empty => text.tr_with("rules.tray_empty", &[("count", &supply.tray)]),
            Refill::Each => text.tr_with("rules.tray_each", &[("count", &supply.tray)]),
        });
    }
    let among = supply.window.unwrap_or(supply.tray);
    lines.extend(supply.limits.iter().map(|each| limit(each, among, text)));
    lines.extend(kinds::painting(rules, text));
    if supply.previews > 0 {
        lines.push(text.tr_with("rules.previews", &[("count", &supply.previews)]));
    }
    lines.extend(those_that_hold(
        text,
        &[
            (rules.shapes.iter().any(|it| it.varying_weight.is_some()), "rules.weights_vary"),
            (supply.hold, "rules.hold"),
            (!falling && supply.turn, "rules.turn"),
            (!falling && !supply.turn, "rules.no_turn"),
            (supply.flip, "rules.flip"),
            (supply.lift, "rules.lift"),
            (!falling && supply.placeable, "rules.placeable"),
        ],
    ));
    lines
}

fn limit(limit: &Limit, among: usize, text: &Text) -> String {
    let count = limit.count(0, 0);
    let is_steady = count == limit.count(1 << 20, 1 << 20);
    match &limit.subject {
        Subject::Same if is_steady => {
            text.tr_with("rules.max_same", &[("count", &count), ("among", &among)])
        }
        Subject::Marked { tag: Some(tag), .. } if is_steady => text.tr_with(
            "rules.max_tagged",
            &[("count", &count), ("among", &among), ("tag", &text.word(tag))],
        ),
        _ => text.tr_with("rules.limit", &[("limit", &limit.text)]),
    }
}

/// Gravity and delays, as they are at the start of `game`, to the nearest millisecond.
fn timing(game: &Game, text: &Text) -> Vec<String> {
    let rules = game.variant().rules();
    let timing = &rules.falling.timing;
    let millis = |delay: &Option<Delay>| {
        let time = delay.as_ref()?.eval(game.tally().values(rules));
        Some((time.as_micros() + 500) / 1000)
    };
    let mut lines = vec![match millis(&timing.gravity) {
        None => text.tr("rules.no_gravity"),
        Some(0) => text.tr("rules.instant_gravity"),
        Some(ms) => text.tr_with("rules.gravity", &[("ms", &ms)]),
    }];
    match millis(&timing.lock) {
        None => lines.push(text.tr("rules.lock_at_once")),
        Some(ms) => {
            lines.push(text.tr_with("rules.lock", &[("ms", &ms)]));
            lines.extend(match timing.renew {
                Renew::Moves(0) | Renew::Fall => None,
                Renew::Moves(count) => Some(text.tr_with("rules.renew", &[("count", &count)])),
                Renew::Never => Some(text.tr("rules.no_renew")),
            });
        }
    }
    for (delay, key) in [
        (&timing.entry, "rules.entry_delay"),
        (&timing.clear, "rules.clear_delay"),
        (&timing.link, "rules.link_delay"),
    ] {
        lines
            .extend(millis(delay).filter(|&ms| ms > 0).map(|ms| text.tr_with(key, &[("ms", &ms)])));
    }
    lines
}

fn steering(rules: &Rules, text: &Text) -> Vec<String> {
    /// The most shapes that a sentence names.
    const MOST_NAMES: usize = 20;
    let (falling, timing) = (&rules.falling, &rules.falling.timing);
    let has_kicks = falling.bodies.iter().any(|body| {
        let mut turns = body.states.iter().flat_map(|state| state.turns.iter().flatten());
        body.push || turns.any(|turn| turn.kicks.iter().any(|&kick| kick != Point::default()))
    });
    let fixes_shift =
        [&timing.shift_delay, &timing.shift_repeat, &timing.cut].iter().any(|it| it.is_some());
    let mut lines = those_that_hold(text, &[(has_kicks, "rules.kicks")]);
    let spinning =
        rules.shapes.iter().zip(&falling.bodies).filter(|(_, body)| !body.spins.is_empty());
    let mut names: Vec<_> = spinning.map(|(shape, _)| shape.name()).collect();
    if names.len() > MOST_NAMES {
        names.splice(MOST_NAMES.., ["…"]);
    }
    if !names.is_empty() {
        lines.push(text.tr_with("rules.spins", &[("shapes", &names.join(", "))]));
    }
    lines.extend(those_that_hold(
        text,
        &[
            (falling.half_turn, "rules.half_turn"),
            (!falling.hard_drop, "rules.no_hard_drop"),
            (!falling.floor_drop, "rules.no_floor_drop"),
            (falling.turn_on_entry, "rules.turn_on_entry"),
            (falling.hold_on_entry, "rules.hold_on_entry"),
            (falling.drop_on_entry, "rules.drop_on_entry"),
            (falling.soft_drop_locks, "rules.soft_drop_locks"),
            (falling.safe_if_clearing, "rules.safe_if_clearing"),
            (!falling.ghost, "rules.no_ghost"),
            (fixes_shift, "rules.own_handling"),
            (timing.soft_drop.is_some(), "rules.own_soft_drop"),
        ],
    ));
    lines
}
