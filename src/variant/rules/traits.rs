//! What kind of game the rules make: the one place where they are classed.
//!
//! A fast path runs only where these answers allow it, and all else goes to the kernel. [`Traits::of`]
//! takes every section apart with no `..`, so a new field does not compile until it is classed here.

use super::{
    Attack, Ban, BlockKind, Blocks, Collapse, Counter, Draw, Fact, Falling, Garbage, Goal,
    Painting, Piece, Rank, Refill, Rules, Scatter, Shape, Supply, Term, Timing,
};
use crate::formula::{Bounds, Formula};
use crate::grid::GroupKind;
use crate::variant::Mode;

/// The answers for one variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Traits {
    pub clearing: Clearing,
    /// Whether only matches clear, each block at its first hit, and then the rest fall one by one.
    /// A few bits a cell can follow that.
    pub matches_in_bits: bool,
    pub clock: Clock,
    /// Whether the blocks of a placed shape can be anything but plain.
    pub varies_blocks: bool,
    /// Whether the game adds blocks of its own while it is played.
    pub adds_blocks: bool,
    /// Whether turns attack an opponent. Attacks come in as moves, so `adds_blocks` leaves them out.
    pub has_attack: bool,
    /// Whether blocks change by themselves as turns pass.
    pub has_fuses: bool,
    /// Whether a copy of the game holds something that its player cannot know, besides the order of
    /// the shapes and of added blocks: a `random` number, or the paint of a fixed queue.
    pub has_secrets: bool,
    /// Whether formulas can forbid a place where a shape fits.
    pub has_bans: bool,
    /// Whether a tick can leave a tray with no place.
    pub ticks_take_room: bool,
    /// Whether what is dealt depends on the play, and not on the seed alone.
    pub deal_follows_play: bool,
    /// Whether new shapes can come before the tray is used up.
    pub refills_early: bool,
    /// Whether the shapes are a list in the rules, which a player may know.
    pub has_fixed_queue: bool,
    /// Whether placed shapes can be taken back, so that a dead end is no loss.
    pub can_lift: bool,
    /// Whether it is a packing puzzle: one tray, won just when its shapes cover every free cell,
    /// whatever their order. Nothing clears, falls, forbids a place or ends it sooner, but for a
    /// time limit. Shapes may be left over.
    pub is_packing: bool,
    /// Whether, in a falling game, taps that take no time reach every lock that held keys and waiting
    /// could, with the same blocks. Formulas may still read how far a piece was dropped.
    pub taps_reach_all: bool,
    /// Whether a formula can win the game, and whether one can lose it.
    pub can_win: bool,
    pub can_lose: bool,
    pub limits_turns: bool,
    pub limits_time: bool,
    /// Whether anything happens when time passes: a fall, a tick or a time limit.
    pub has_timers: bool,
    /// The most [steps](Formula::steps) of all delays, of all limits, weights and chances, and of all other formulas.
    pub timing_steps: u64,
    pub limit_steps: u64,
    pub formula_steps: u64,
}

/// What clearing does to a board of [plain](crate::grid::Block::is_plain) blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clearing {
    /// Full groups empty, and nothing moves.
    InPlace,
    /// Only rows clear, and the rows above them drop.
    DropRows,
    /// A bit a cell shows whether a group is full, but not what comes of that.
    Kernel,
    /// Not even that: it depends on the blocks' kinds, or blocks fall or burn on any turn. So every
    /// placement must go to the kernel.
    ByKinds,
}

/// How much time matters. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Clock {
    /// Nothing changes while the player thinks.
    Still,
    /// Something on screen moves: a piece falls, blocks fade, or a gauge shows the time.
    Runs,
    /// Time is limited or ranked, so taking it has a cost.
    Counts,
    /// Formulas see time pass, so waiting can be the way to win.
    Steers,
}

impl Traits {
    /// The most colours with which [`Self::matches_in_bits`].
    pub const MAX_COLORS_IN_BITS: usize = 12;

    pub fn of(rules: &Rules) -> Self {
        // A field that is bound to `_` has no bearing on any answer.
        let Rules {
            name: _,
            description: _,
            group: _,
            keys: _,
            daily: _,
            cell_labels: _,
            look: _,
            board,
            shapes,
            options: _,
            labels,
            mode,
            kinds,
            groups,
            matches,
            summed_steps: _,
            collapse,
            supply,
            bans,
            blocks: Blocks { hits, fade, in_order },
            garbage: Garbage { rows, gaps, repeat, pattern: _, copies: _, at_once, blocks: _ },
            scatter,
            attack: Attack { sends, lands, cancel: _, arrives: _, block: _ },
            counters,
            tick,
            scoring,
            gauges,
            goal: Goal { text: _, win, lose, time, turns, stars, rank },
            falling,
        } = rules;
        let Supply {
            draw,
            refill,
            placeable,
            tray,
            previews: _,
            hold: _,
            turn: _,
            flip: _,
            lift,
            limits,
            window: _,
            painting: Painting { carry, varying, letters: _, weights: _, paints: _ },
        } = supply;
        // How a piece moves is compiled from these by the move generator, which its tests hold to
        // the plain rule. Delays only say when a turn is made.
        let Falling {
            timing:
                Timing {
                    gravity,
                    lock,
                    renew: _,
                    entry,
                    clear,
                    link,
                    shift_delay,
                    shift_repeat,
                    soft_drop,
                    cut,
                },
            bodies: _,
            hidden_rows: _,
            half_turn: _,
            drop_on_entry: _,
            turn_on_entry,
            hold_on_entry,
            hard_drop: _,
            floor_drop: _,
            soft_drop_locks: _,
            safe_if_clearing: _,
            ghost: _,
        } = falling;

        let spawns = || scatter.iter().map(|Scatter { cell: _, count }| count).chain([rows]);
        let schedules = counters.iter().map(|Counter { name: _, schedule }| schedule);
        let varies = |formula: &&Formula| formula.as_constant().is_none();
        let formulas: Vec<&Formula> =
            (schedules.chain(spawns()).flat_map(|schedule| schedule.in_play()))
                .chain(scoring.iter().map(|Term { name: _, points }| points))
                .chain([win, lose, hits, sends, lands].into_iter().flatten())
                .chain(bans.iter().map(|Ban { reason: _, when }| when))
                .chain([turns, gaps, repeat].into_iter().flatten().filter(varies))
                .chain(draw.harm())
                .collect();
        let delays = [gravity, lock, entry, clear, link, shift_delay, shift_repeat, soft_drop, cut];
        let reads_time = |formula: &Formula| formula.reads(Fact::Time as usize);
        let is_raced = match rank {
            Rank::Time | Rank::Longest => true,
            Rank::Score | Rank::Turns => false,
        };
        let clock = if tick.is_some() || formulas.iter().copied().any(reads_time) {
            Clock::Steers
        } else if time.is_some() || is_raced {
            Clock::Counts
        } else if *mode == Mode::Falling
            || fade.is_some()
            || stars.iter().any(reads_time)
            || gauges.iter().any(|gauge| reads_time(&gauge.value))
        {
            Clock::Runs
        } else {
            Clock::Still
        };

        // A shape is its cells and their kinds.
        let weights = shapes.iter().filter_map(|shape| {
            let Shape {
                name: _,
                tags: _,
                orientations: _,
                own: _,
                color: _,
                weight: _,
                varying_weight,
                tag_ids: _,
                slots: _,
                cycles: _,
            } = shape;
            varying_weight.as_ref()
        });
        // Whether a kind bears on the clearing of full groups, and whether it just vanishes when hit.
        let class = |kind: &BlockKind| {
            // What only matches heed is classed with them.
            let BlockKind {
                letter: _,
                label: _,
                rgb: _,
                sign: _,
                like: _,
                wild: _,
                whole: _,
                gem: _,
                ash: _,
                becomes,
                fuse,
                brittle,
                fixed,
                hits,
                instant,
                sturdy,
                purges,
                ref blast,
            } = *kind;
            let is_simple =
                hits == 1 && blast.is_none() && fuse == 0 && !(instant || sturdy || purges);
            (brittle || fixed || !is_simple, is_simple && becomes.is_none())
        };
        let bears_on_clearing = |kind: &BlockKind| class(kind).0;
        let just_vanishes = |kind: &BlockKind| class(kind).1;
        let only_rows = groups.iter().all(|group| match group.kind {
            GroupKind::Row => true,
            GroupKind::Column | GroupKind::Box | GroupKind::Region | GroupKind::Diagonal => false,
            GroupKind::Cluster | GroupKind::Run | GroupKind::Square | GroupKind::Path => false,
        });
        let clearing = match collapse {
            _ if !matches.is_empty() || kinds.iter().any(bears_on_clearing) => Clearing::ByKinds,
            Collapse::Cells | Collapse::Pieces | Collapse::Sand => Clearing::ByKinds,
            Collapse::None => Clearing::InPlace,
            Collapse::Rows if only_rows && !groups.is_empty() => Clearing::DropRows,
            Collapse::Rows | Collapse::Cascade => Clearing::Kernel,
        };

        let awaits_paint =
            |piece: &Piece| piece.paint.is_blank() && !shapes[piece.shape].slots.is_empty();

        let adds_blocks = spawns().any(|schedule| schedule.in_play().next().is_some());
        let has_fuses = kinds.iter().any(|kind| kind.fuse > 0);
        let can_clear = !groups.is_empty() || rules.has_matches();
        let shapes_stay = !can_clear && *collapse == Collapse::None && !has_fuses;
        let has_turns_enough =
            |limit: &Formula| limit.as_constant().is_some_and(|limit| limit >= *tray as i64);
        let is_packing = *mode == Mode::Placement
            && supply.is_one_tray()
            && shapes_stay
            && !adds_blocks
            && sends.is_none()
            && bans.is_empty()
            && lose.is_none()
            && turns.as_ref().is_none_or(has_turns_enough)
            && win.as_ref().is_some_and(|win| means_full(win, board.points().count() as i64));

        Self {
            clearing,
            matches_in_bits: *collapse == Collapse::Cells
                && groups.is_empty()
                && !matches.is_empty()
                && hits.is_none()
                && !in_order
                && kinds.iter().all(just_vanishes)
                && kinds.likes().count() <= Self::MAX_COLORS_IN_BITS,
            clock,
            varies_blocks: hits.is_some(),
            adds_blocks,
            has_attack: sends.is_some(),
            has_fuses,
            has_secrets: formulas.iter().any(|formula| formula.is_random())
                || matches!(draw, Draw::Fixed(queue) if queue.iter().any(awaits_paint)),
            has_bans: !bans.is_empty(),
            ticks_take_room: tick.is_some() && (*at_once || !bans.is_empty()),
            deal_follows_play: *placeable || draw.harm().is_some(),
            refills_early: match refill {
                Refill::Each => true,
                Refill::Empty => false,
            },
            has_fixed_queue: match draw {
                Draw::Fixed(_) => true,
                Draw::Random | Draw::Even | Draw::Bag | Draw::History { .. } | Draw::Worst(_) => {
                    false
                }
            },
            can_lift: *lift,
            is_packing,
            taps_reach_all: *mode == Mode::Falling
                && !(*turn_on_entry || *hold_on_entry)
                && clock < Clock::Steers
                && time.is_none()
                && hits.is_none(),
            can_win: win.is_some(),
            can_lose: lose.is_some(),
            limits_turns: turns.is_some(),
            limits_time: time.is_some(),
            has_timers: *mode == Mode::Falling || tick.is_some() || time.is_some(),
            timing_steps: delays.into_iter().flatten().map(|delay| delay.formula.steps()).sum(),
            limit_steps: (limits.iter().map(|limit| &limit.count))
                .chain(carry.iter().map(|(_, chance)| chance))
                .chain(varying.iter().map(|(_, weight)| weight))
                .chain(weights)
                .map(Formula::steps)
                .sum(),
            // A label's text is at least as long as the formulas in it take steps.
            formula_steps: (formulas.iter().map(|formula| formula.steps()))
                .chain(labels.iter().map(|label| label.when.steps() + label.template.len() as u64))
                .sum(),
        }
    }

    /// Whether the game goes on while its player does nothing.
    pub fn is_timed(self) -> bool {
        self.clock > Clock::Still
    }

    /// Whether the time that the player takes has a bearing on the result.
    pub fn time_counts(self) -> bool {
        self.clock >= Clock::Counts
    }

    /// Whether a formula can end the game.
    pub fn has_goal(self) -> bool {
        self.can_win || self.can_lose
    }

    /// Whether it is played only to last: there is nothing to win and no limit to reach.
    pub fn is_endless(self) -> bool {
        !(self.can_win || self.limits_turns || self.limits_time)
    }

    /// Whether the board and the end of the game follow from the placements alone, whatever the
    /// formulas count.
    pub fn follows_placements(self) -> bool {
        let changes_blocks = self.adds_blocks || self.varies_blocks || self.has_fuses;
        !(changes_blocks || self.has_goal() || self.limits_turns || self.has_bans)
    }

    /// Whether two games with the same position, tray and number of draws go on alike. They need
    /// not where the play moves a seeded stream on.
    pub fn has_transpositions(self) -> bool {
        !(self.adds_blocks || self.deal_follows_play)
    }
}

/// Whether `win` holds when none of `area` cells is free and never otherwise, however it is spelled.
fn means_full(win: &Formula, area: i64) -> bool {
    let with =
        |free| win.bounds(&|slot| if slot == Fact::Free as usize { free } else { Bounds::ANY });
    with(Bounds::exactly(0)).least > 0 && !with(Bounds { least: 1, most: area }).can_hold()
}
