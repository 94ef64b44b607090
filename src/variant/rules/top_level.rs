//! The top level of a variant: its own fields and its sections.

use super::checker::Checker;
use super::clears::{self, Collapse};
use super::field::{Field, field, fields, keys};
use super::look::{LOOKS, Look};
use super::values::{AnyOf, Custom, Items, Millis, OneOf, Section, Text};
use super::{attack, board, counters, falling, goal, kinds, shape, spawns, supply, timing};
use crate::document::{Fields, MAX_ENTRIES, MAX_SENTENCE, Node};
use crate::variant::Mode::{self, Falling, Placement};

/// The shortest tick, in milliseconds. It bounds the work that a second of play can take.
const MIN_TICK: u64 = 100;
const MODES: OneOf<Mode> =
    OneOf { choices: &[("Placement", Placement), ("Falling", Falling)], default: |_| Placement };

fields! {
    /// Every field at the top level of a variant. `format`, `extends` and `bot` are read while its
    /// references are resolved.
    pub(crate) FIELDS {
        FORMAT: Custom = field("format", Custom).presentation();
        pub(crate) NAME: Text = field("name", Text::Name).presentation();
        pub(super) DESCRIPTION: Text = field("description", Text::Sentence).presentation();
        pub(super) GROUP: Text = field("group", Text::Name).presentation();
        pub(crate) TRANSLATIONS: Custom = field("translations", Custom).presentation();
        pub(crate) EXTENDS: Custom = field("extends", Custom);
        pub(super) MODE: OneOf<Mode> = field("mode", MODES);
        pub(crate) BOARD: Section = field("board", Section(board::FIELDS));
        pub(crate) KINDS: Items = field("kinds", Items(kinds::FIELDS));
        pub(crate) SHAPES: Items = field("shapes", Items(shape::FIELDS));
        pub(crate) SUPPLY: Section = field("supply", Section(supply::FIELDS));
        pub(crate) REFUSE: Custom = field("refuse", Custom).only_in(Placement);
        pub(crate) CLEARS: AnyOf = field("clears", clears::GROUP_KINDS);
        pub(crate) COLLAPSE: OneOf<Collapse> = field("collapse", clears::COLLAPSES);
        pub(super) BLOCKS: Section = field("blocks", Section(spawns::BLOCK_FIELDS));
        pub(super) GARBAGE: Section = field("garbage", Section(spawns::GARBAGE_FIELDS));
        pub(crate) SCATTER: Custom = field("scatter", Custom);
        pub(super) ATTACK: Section = field("attack", Section(attack::FIELDS));
        pub(crate) OPTIONS: Items = field("options", Items(counters::OPTION_FIELDS));
        pub(crate) TICK: Millis = field("tick", Millis { least: MIN_TICK, what: "a tick" });
        pub(crate) COUNTERS: Custom = field("counters", Custom);
        pub(crate) SCORING: Custom = field("scoring", Custom);
        pub(crate) SHOW: Custom = field("show", Custom).presentation();
        pub(crate) LABELS: Custom = field("labels", Custom).presentation();
        pub(crate) LOOK: OneOf<Look> = field("look", LOOKS).presentation();
        pub(crate) GOAL: Section = field("goal", Section(goal::FIELDS));
        pub(crate) DAILY: Section = field("daily", Section(goal::DAILY_FIELDS));
        pub(super) TIMING: Section = field("timing", Section(timing::FIELDS)).only_in(Falling);
        pub(super) TURNING: Section =
            field("turning", Section(falling::TURNING_FIELDS)).only_in(Falling);
        pub(super) PIECE: Section = field("piece", Section(falling::PIECE_FIELDS)).only_in(Falling);
        pub(super) HANDLING: Section =
            field("handling", Section(timing::HANDLING_FIELDS)).only_in(Falling);
        pub(super) KEYS: Custom = field("keys", Custom).only_in(Falling).presentation();
        BOT: Custom = field("bot", Custom).presentation();
    }
}

/// Opens the top level and sets the checker's mode. A field that belongs in a section gets advice.
pub(super) fn open<'n>(checker: &mut Checker, tree: &'n Node) -> Fields<'n> {
    let mut known = keys(FIELDS);
    for entry in tree.entries().iter().take(MAX_ENTRIES) {
        let is_meant = |field: &&Field| field.is_often_misplaced && field.key() == entry.key;
        if let Some(section) = FIELDS.iter().find(|field| field.children().iter().any(is_meant)) {
            let (key, section) = (&entry.key, section.path);
            let help = format!("write `{section}: ({key}: ...)`");
            checker.error_with(&entry.place, format!("`{key}` belongs inside `{section}`"), help);
            known.push(key);
        }
    }
    let variant = checker.fields(tree, &known);
    checker.mode = checker.read(variant, &MODE);
    checker.warn_of_other_mode(variant, FIELDS);
    check_translations(checker, TRANSLATIONS.get(variant));
    variant
}

/// Each language's code has a map from a name or a description to its translation. A language that
/// the window does not speak is no fault, since a later release may.
fn check_translations(checker: &mut Checker, node: Option<&Node>) {
    for language in checker.map(node) {
        for line in checker.map_with_keys_up_to(MAX_SENTENCE, Some(&language.node)) {
            checker.sentence(&line.node);
        }
    }
}
