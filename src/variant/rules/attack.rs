//! The `attack` section: what a turn sends to an opponent, and how the opponent's attacks arrive.

use super::checker::Checker;
use super::field::{field, fields};
use super::values::{OneOf, OptionalFormula, Text};
use crate::document::Node;
use crate::formula::{Formula, Values};
use crate::grid::Block;
use crate::text::quoted;

const CANCELS: OneOf<Cancel> = OneOf {
    choices: &[("Oldest", Cancel::Oldest), ("Newest", Cancel::Newest), ("None", Cancel::None)],
    default: |_| Cancel::Oldest,
};
const ARRIVALS: OneOf<Arrival> = OneOf {
    choices: &[("Rows", Arrival::Rows), ("Blocks", Arrival::Blocks)],
    default: |_| Arrival::Rows,
};

fields! {
    pub(super) FIELDS {
        SENDS: OptionalFormula = field("attack.sends", OptionalFormula { default: None });
        CANCEL: OneOf<Cancel> = field("attack.cancel", CANCELS);
        LANDS: OptionalFormula = field("attack.lands", OptionalFormula { default: None });
        ARRIVES: OneOf<Arrival> = field("attack.arrives", ARRIVALS);
        BLOCK: Text = field("attack.block", Text::Name);
    }
}

/// What the two games of a match send each other. Attacks are counted in what [arrives](Arrival).
pub(crate) struct Attack {
    /// The size of a turn's attack. Without it the game neither sends attacks nor takes them.
    pub sends: Option<Formula>,
    pub cancel: Cancel,
    /// The most that arrives after a turn, of all that is owed.
    pub lands: Option<Formula>,
    pub arrives: Arrival,
    /// What the rows or the blocks are made of.
    pub block: Block,
}

/// Which of the attacks that a player is owed their own attack cancels first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cancel {
    Oldest,
    Newest,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// They rise from the floor, and those of one attack have the same gap.
    Rows,
    /// They drop on the columns, or in placement mode fill seeded cells.
    Blocks,
}

impl Attack {
    /// The largest attack, and the most that can be owed.
    pub const MOST: u32 = 9999;

    /// The attack of the latest turn, before any of it cancels.
    pub fn of(&self, values: Values<'_>) -> u32 {
        self.sends.as_ref().map_or(0, |formula| amount(formula, values))
    }

    /// The most that arrives after the latest turn.
    pub fn landing(&self, values: Values<'_>) -> u32 {
        self.lands.as_ref().map_or(Self::MOST, |formula| amount(formula, values))
    }
}

fn amount(formula: &Formula, values: Values<'_>) -> u32 {
    formula.eval(values).clamp(0, Attack::MOST.into()) as u32
}

pub(super) fn read(checker: &mut Checker, node: Option<&Node>) -> Attack {
    let fields = checker.section(node, FIELDS);
    let most = i64::from(Attack::MOST);
    let attack = Attack {
        sends: checker.formula_within(SENDS.get(fields), 0..=most, "an attack"),
        cancel: checker.read(fields, &CANCEL),
        lands: checker.formula_within(LANDS.get(fields), 1..=most, "the most that lands"),
        arrives: checker.read(fields, &ARRIVES),
        block: read_block(checker, BLOCK.get(fields)).unwrap_or(Block::PLAIN),
    };
    match SENDS.get(fields) {
        Some(sends) if attack.arrives == Arrival::Rows => {
            let what = "an attack that arrives as `Rows`";
            checker.needs_squares_with(sends, what, "set `arrives: Blocks`");
        }
        Some(_) => {}
        None => {
            let keys = [CANCEL.key(), LANDS.key(), ARRIVES.key(), BLOCK.key()];
            checker.ignored(fields, &keys, "without `sends`");
        }
    }
    attack
}

fn read_block(checker: &mut Checker, node: Option<&Node>) -> Option<Block> {
    let (node, text) = (node?, checker.name(node)?);
    let block = text.parse().ok().and_then(|symbol| checker.kinds.cell(symbol)?.block());
    if block.is_some() {
        text.chars().for_each(|symbol| checker.warn_of_undeclared(symbol, &node.place));
    } else {
        let help = "use one kind's letter, `#`, `2` to `9` for ice, or `*` for a gem";
        checker.error_with(&node.place, format!("{} is no block", quoted(text)), help);
    }
    block
}
