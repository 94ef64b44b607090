//! The `kinds` section: the letters that stand for blocks of a colour, or with a behaviour.

use super::blast::{self, Blast};
use super::checker::{Checker, Lineage};
use super::field::{Field, field, fields};
use super::powers;
use super::top_level::KINDS;
use super::values::{Custom, Flag, Number, OptionalFormula, Text};
use crate::document::{Entry, Fields, Node, Place, Reader, Value};
use crate::grid::{Block, Cell, Letter};
use crate::text::quoted;

const MAX_FUSE: u8 = 99;

fields! {
    pub(super) FIELDS {
        LABEL: Text = field("kinds.label", Text::Name).presentation();
        COLOR: Custom = field("kinds.color", Custom).presentation();
        SIGN: Custom = field("kinds.sign", Custom).presentation();
        LIKE: Custom = field("kinds.like", Custom);
        WILD: Flag = field("kinds.wild", Flag { default: false });
        BRITTLE: Flag = field("kinds.brittle", Flag { default: false });
        FIXED: Flag = field("kinds.fixed", Flag { default: false });
        BECOMES: Custom = field("kinds.becomes", Custom);
        WHOLE: Flag = field("kinds.whole", Flag { default: false });
        INSTANT: Flag = field("kinds.instant", Flag { default: false });
        STURDY: Flag = field("kinds.sturdy", Flag { default: false });
        GEM: Flag = field("kinds.gem", Flag { default: false });
        HITS: Number<u8> =
            field("kinds.hits", Number { range: 1..=Block::MAX_HITS, default: 1, what: "a block's hits" });
        BLAST: OptionalFormula = field("kinds.blast", OptionalFormula { default: Some(0) });
        BLAST_ROWS: OptionalFormula = field("kinds.blast_rows", OptionalFormula { default: None });
        PURGES: Flag = field("kinds.purges", Flag { default: false });
        FUSE: Number<u8> =
            field("kinds.fuse", Number { range: 0..=MAX_FUSE, default: 0, what: "the turns of a fuse" });
        ASH: Custom = field("kinds.ash", Custom);
    }
}

/// What the blocks of one kind are like.
#[derive(Clone, Debug)]
pub(crate) struct BlockKind {
    /// `None` only for a plain block.
    pub letter: Option<Letter>,
    /// What the window calls it; may be empty.
    pub label: String,
    /// `None` leaves the colour to the theme.
    pub rgb: Option<[u8; 3]>,
    /// A character to show on its blocks.
    pub sign: Option<char>,
    /// `None` if it matches nothing.
    pub like: Option<Letter>,
    pub wild: bool,
    pub brittle: bool,
    pub fixed: bool,
    pub becomes: Option<Letter>,
    /// Whether every block of a match becomes that, and not only one.
    pub whole: bool,
    /// Whether each of its blocks is a match by itself.
    pub instant: bool,
    /// Whether the groups that it is in leave it unharmed.
    pub sturdy: bool,
    pub gem: bool,
    pub hits: u8,
    pub blast: Option<Blast>,
    /// Whether, as it vanishes, it hits every block of the colour under it.
    pub purges: bool,
    /// The turns that it lasts, or 0 for ever; and what it then leaves.
    pub fuse: u8,
    pub ash: Cell,
}

static PLAIN: BlockKind = BlockKind {
    letter: None,
    label: String::new(),
    rgb: None,
    sign: None,
    like: None,
    wild: false,
    brittle: false,
    fixed: false,
    becomes: None,
    whole: false,
    instant: false,
    sturdy: false,
    gem: false,
    hits: 1,
    blast: None,
    purges: false,
    fuse: 0,
    ash: Cell::Block(Block::PLAIN),
};

/// What a block matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Color {
    None,
    Like(Letter),
    Wild,
}

impl Color {
    pub fn matches(self, like: Letter) -> bool {
        self == Self::Like(like) || self == Self::Wild
    }
}

impl BlockKind {
    pub fn color(&self) -> Color {
        match self.like {
            _ if self.brittle => Color::None,
            _ if self.wild => Color::Wild,
            like => like.map_or(Color::None, Color::Like),
        }
    }

    /// `base` as a block of this kind. It keeps its hits if they are more.
    pub fn dress(&self, base: Block) -> Block {
        let (letter, gem, fuse) = (self.letter, self.gem || base.gem, self.fuse);
        Block { letter, gem, fuse, hits: self.hits.max(base.hits), ..base }
    }
}

/// A variant's kinds, in the order written.
#[derive(Clone, Debug)]
pub(crate) struct Kinds {
    list: Vec<BlockKind>,
    /// Each declared letter's place in the list.
    places: [Option<u8>; Letter::SPAN],
}

impl Default for Kinds {
    fn default() -> Self {
        Self { list: Vec::new(), places: [None; Letter::SPAN] }
    }
}

impl Kinds {
    pub fn iter(&self) -> std::slice::Iter<'_, BlockKind> {
        self.list.iter()
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn letters(&self) -> impl Iterator<Item = Letter> + '_ {
        self.list.iter().filter_map(|kind| kind.letter)
    }

    /// Where `letter` comes among the kinds, if it is declared.
    pub fn place(&self, letter: Letter) -> Option<usize> {
        self.places[letter.index()].map(usize::from)
    }

    /// The letter that `symbol` is, if it is declared.
    pub fn letter(&self, symbol: char) -> Option<Letter> {
        Letter::new(symbol).filter(|&letter| self.place(letter).is_some())
    }

    /// The kind of that letter; with none, what a plain block is like.
    #[inline]
    pub fn get(&self, letter: Option<Letter>) -> &BlockKind {
        letter.and_then(|letter| self.place(letter)).map_or(&PLAIN, |place| &self.list[place])
    }

    #[inline]
    pub fn of(&self, block: Block) -> &BlockKind {
        self.get(block.letter)
    }

    /// A new block of a kind.
    pub fn block(&self, letter: Letter) -> Block {
        self.get(Some(letter)).dress(Block::PLAIN)
    }

    /// The cell that a character in a drawing stands for.
    pub fn cell(&self, symbol: char) -> Option<Cell> {
        let own = self.letter(symbol).map(|letter| Cell::Block(self.block(letter)));
        own.or_else(|| Cell::from_symbol(symbol))
    }

    /// Whether `cell` never falls, and so stops what is above it.
    #[inline]
    pub fn stays_put(&self, cell: Cell) -> bool {
        cell.block().map_or(cell.is_fixed(), |block| self.of(block).fixed)
    }

    /// Each `like` that blocks can share, once.
    pub fn likes(&self) -> impl Iterator<Item = Letter> + '_ {
        let mut seen = 0_u64;
        self.list.iter().filter_map(move |kind| {
            let Color::Like(like) = kind.color() else { return None };
            let is_first = seen >> like.index() & 1 == 0;
            seen |= 1 << like.index();
            is_first.then_some(like)
        })
    }
}

/// The kinds of a whole game, whatever is wrong with it.
pub(crate) fn kinds_of(game: &Node) -> Kinds {
    read_alone(game).kinds
}

/// A checker that has read only the kinds of `game`, and whose faults nobody hears of.
pub(super) fn read_alone(game: &Node) -> Checker {
    let origin = Lineage { own: game.place.source.clone(), stale: Vec::new(), lenient: false };
    let mut checker = Checker::new(Reader::default(), origin);
    read(&mut checker, KINDS.find(game));
    checker
}

/// Reads the kinds into the checker, where every later section finds them.
pub(super) fn read(checker: &mut Checker, node: Option<&Node>) {
    let mut entries: Vec<(&Entry, Letter)> = Vec::new();
    for entry in checker.map(node) {
        match Letter::parse(&entry.key) {
            Some(letter) => {
                // Declared first, since a kind may name one that is written after it.
                checker.kinds.places[letter.index()] = Some(entries.len() as u8);
                checker.kinds.list.push(BlockKind { letter: Some(letter), ..PLAIN.clone() });
                entries.push((entry, letter));
            }
            None => checker.error_with(
                &entry.place,
                format!("{} cannot be the key of a kind", quoted(&entry.key)),
                "use one letter from `a` to `z` or `A` to `Z`; `label` can give it any name",
            ),
        }
    }
    let sections: Vec<Fields<'_>> =
        entries.iter().map(|(entry, _)| checker.section(Some(&entry.node), FIELDS)).collect();
    for (place, (&fields, &(_, letter))) in sections.iter().zip(&entries).enumerate() {
        checker.kinds.list[place] = read_kind(checker, fields, letter);
    }
    // These need the other kinds whole.
    for (place, &fields) in sections.iter().enumerate() {
        if let Some(ash) = ASH.get(fields).and_then(|node| read_ash(checker, node)) {
            checker.kinds.list[place].ash = ash;
        }
        warn_of_distant_like(checker, fields, place);
        powers::check(checker, place, [BECOMES.get(fields), STURDY.get(fields)]);
    }
}

fn read_kind(checker: &mut Checker, fields: Fields<'_>, letter: Letter) -> BlockKind {
    let named = |checker: &mut Checker, field: &Field<Custom>| {
        let node = field.get(fields)?;
        let text = checker.string(node)?;
        checker.kind(text, &node.place)
    };
    let kind = BlockKind {
        letter: Some(letter),
        label: checker.read(fields, &LABEL),
        rgb: checker.color(COLOR.get(fields)),
        sign: SIGN.get(fields).and_then(|node| read_sign(checker, node)),
        like: match LIKE.get(fields).map(|node| &node.value) {
            Some(Value::Text(text)) if text == "#" => None,
            _ => named(checker, &LIKE).or(Some(letter)),
        },
        wild: checker.read(fields, &WILD),
        brittle: checker.read(fields, &BRITTLE),
        fixed: checker.read(fields, &FIXED),
        becomes: named(checker, &BECOMES),
        whole: checker.read(fields, &WHOLE),
        instant: checker.read(fields, &INSTANT),
        sturdy: checker.read(fields, &STURDY),
        gem: checker.read(fields, &GEM),
        hits: checker.read(fields, &HITS),
        blast: blast::read(checker, BLAST.get(fields), BLAST_ROWS.get(fields)),
        purges: checker.read(fields, &PURGES),
        fuse: checker.read(fields, &FUSE),
        ash: PLAIN.ash,
    };
    if kind.brittle {
        // An instant block is a match, and so can merge.
        let unused = [LIKE.key(), WILD.key(), BECOMES.key()];
        let unused = if kind.instant { &unused[..2] } else { &unused[..] };
        checker.ignored(fields, unused, "in a `brittle` kind, which matches nothing");
    } else if kind.wild {
        checker.ignored(fields, &[LIKE.key()], "in a `wild` kind, which matches every colour");
    }
    if kind.becomes.is_none() {
        checker.ignored(fields, &[WHOLE.key()], "where there is no `becomes`");
    }
    if let Some(node) = PURGES.get(fields).filter(|_| kind.purges) {
        checker.needs_squares(node, "`purges`");
    }
    if kind.fuse == 0 {
        checker.ignored(fields, &[ASH.key()], "where there is no `fuse`");
    }
    kind
}

fn read_sign(checker: &mut Checker, node: &Node) -> Option<char> {
    checker.name(node)?.parse().ok().or_else(|| checker.mismatch(node, "one character"))
}

fn read_ash(checker: &mut Checker, node: &Node) -> Option<Cell> {
    let text = checker.string(node)?;
    checker.filling(text, &node.place, "cannot be left as ash")
}

/// `like` is not followed from kind to kind, though a reader might think so.
fn warn_of_distant_like(checker: &mut Checker, fields: Fields<'_>, place: usize) {
    let own = &checker.kinds.list[place];
    if let (Some(node), Some(letter), Color::Like(like)) =
        (LIKE.get(fields), own.letter, own.color())
        && let Color::Like(further) = checker.kinds.get(Some(like)).color()
        && further != like
    {
        let message = format!("`{letter}` does not match `{like}`, which is like `{further}`");
        checker.warn(&node.place, message, format!("write `like: \"{further}\"`"));
    }
}

impl Checker {
    /// The kind that `text`, written at `place`, names.
    pub fn kind(&mut self, text: &str, place: &Place) -> Option<Letter> {
        let letter = text.parse().ok().and_then(|symbol| self.kinds.letter(symbol));
        if letter.is_none() {
            let message = format!("unknown kind {}", quoted(text));
            self.reader.error_with(place, message, self.kinds.advice());
        }
        letter
    }

    /// The cell that `text` is the character of, which must not be empty. Otherwise `text` is said
    /// to have the `fault`.
    pub fn filling(&mut self, text: &str, place: &Place, fault: &str) -> Option<Cell> {
        let cell = text.parse().ok().and_then(|symbol| self.kinds.cell(symbol));
        let cell = cell.filter(|&cell| cell != Cell::Empty);
        match cell {
            Some(_) => text.chars().for_each(|it| self.warn_of_undeclared(it, place)),
            None => {
                let help = "use \"#\" for a block, \"2\" to \"9\" for ice, \"*\" for a gem, \"@\" for stone, \
                    \"-\" for a hole, or a kind's letter";
                self.error_with(place, format!("{} {fault}", quoted(text)), help);
            }
        }
        cell
    }

    /// Where a file has kinds, a letter that is none of them is likely a slip.
    pub fn warn_of_undeclared(&mut self, symbol: char, place: &Place) {
        if symbol.is_alphabetic()
            && !self.kinds.is_empty()
            && self.kinds.letter(symbol).is_none()
            && place.is_in(&self.origin.own)
        {
            let message = format!("`{symbol}` is no kind, so it is a plain block");
            self.reader.warn(place, message, "declare it in `kinds`, or write `#`");
        }
    }
}

impl Kinds {
    /// What to tell someone who names a kind that there is not.
    pub(super) fn advice(&self) -> String {
        let letters: Vec<String> = self.letters().map(|letter| format!("`{letter}`")).collect();
        if letters.is_empty() {
            "declare it, as in `kinds: { \"r\": (color: \"#e53935\") }`".to_owned()
        } else {
            format!("choose from {}", letters.join(", "))
        }
    }
}
