//! A pack: levels in order, each of which is a base with its own fields laid over it.
//!
//! Opening a pack reads only its outline. A level is resolved and checked when it is asked for, and
//! is then an ordinary [`Variant`] that knows its [`LevelId`].

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::load::Opened;
use super::resolve::{MAX_WORK, unwritten_name};
use super::rules::STARS;
use super::{Library, Variant, fingerprint, is_shipped};
use crate::document::{Diagnostic, MAX_NAME, Node, Place, Reader, Report, Source, Value};

/// The newest format of packs.
const FORMAT: u32 = 1;
pub(crate) const MAX_LEVELS: usize = 1000;
const FIELDS: [&str; 7] = ["format", "name", "description", "author", "unlock", "base", "levels"];

/// The outline of a pack. Cloning it is cheap.
#[derive(Clone)]
pub(crate) struct Pack(Arc<Outline>);

struct Outline {
    library: Library,
    root: Arc<Node>,
    name: String,
    description: String,
    author: String,
    ahead: usize,
    levels: Vec<Level>,
    warnings: Report,
}

/// What is known of a level before it is loaded.
pub(crate) struct Level {
    /// `None` if it has none of its own.
    pub name: Option<String>,
    pub id: LevelId,
    /// The most stars that its own goal and the base's offer.
    pub stars: u8,
    /// Where it is written.
    pub place: Place,
}

/// Which level of which pack a game is. Replays and records store it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LevelId {
    /// The pack's name.
    pub pack: String,
    /// Tells apart two packs of one name, as `is_shipped` does.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub author: String,
    #[serde(default, rename = "shipped", skip_serializing_if = "std::ops::Not::not")]
    pub is_shipped: bool,
    /// From 1.
    pub number: usize,
    /// A digest of the level's own rules and seed, which it keeps if it is moved or renamed. No two
    /// levels of a pack have the same.
    pub key: String,
    /// `None` deals a new game each time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

impl Level {
    /// The `key` field by which this level stays itself when it is written as `rewritten`. It holds
    /// a digest of that too, and so lapses once the rules there are changed.
    pub fn key_for(&self, rewritten: &Node) -> String {
        format!("{} {}", self.id.key, fingerprint::of_level(rewritten))
    }
}

impl LevelId {
    /// What the levels of one pack share, and those of no other.
    pub fn whose(&self) -> (&str, &str, bool) {
        (&self.pack, &self.author, self.is_shipped)
    }

    /// What the level is called if it has no name of its own.
    pub fn plain_name(&self) -> String {
        let pack: String = self.pack.chars().take(MAX_NAME - " 1000".len()).collect();
        format!("{pack} {}", self.number)
    }
}

impl Pack {
    /// Reads the outline in `root`. Its levels will find their files in `library`.
    pub(super) fn read(
        library: &Library,
        mut reader: Reader,
        root: Arc<Node>,
    ) -> Result<Self, Report> {
        if !reader.format(root.get("format"), FORMAT) {
            return Err(reader.into_report());
        }
        let fields = reader.fields(&*root, &FIELDS);
        let name = reader.name(fields.get("name"));
        let name = name.map_or_else(|| unwritten_name(&root.place.source), str::to_owned);
        let description = reader.sentence(fields.get("description")).unwrap_or_default().to_owned();
        let author = reader.name(fields.get("author")).unwrap_or_default().to_owned();
        let ahead = fields.get("unlock").and_then(|it| read_unlock(&mut reader, it)).unwrap_or(1);
        let base = fields.get("base");
        if let Some(base) = base {
            expect_fields(&mut reader, base, "a variant's fields, as in `(extends: \"tens\")`");
        }
        for entry in ["name", "description"].iter().filter_map(|key| base?.entry(key)) {
            let message = format!("`{}` is not inherited", entry.key);
            reader.warn(&entry.place, message, "give it to the pack, or to a level");
        }
        let list = reader.required(&root, "levels");
        if let Some(list) = list.filter(|it| matches!(&it.value, Value::List(it) if it.is_empty()))
        {
            reader.error(&list.place, "a pack needs at least one level");
        }
        let (pack, is_shipped) = (name.clone(), is_shipped(&root.place.source));
        let id = LevelId { pack, author: author.clone(), is_shipped, ..LevelId::default() };
        let nodes = reader.list(list, MAX_LEVELS, "levels").iter().zip(1..);
        let read = |(node, number)| {
            read_level(&mut reader, (node, base), LevelId { number, ..id.clone() })
        };
        let mut levels: Vec<Level> = nodes.map(read).collect();
        tell_copies_apart(&mut levels);
        let (library, warnings) = (library.live(), reader.into_report());
        if warnings.has_errors() {
            return Err(warnings);
        }
        let outline = Outline { library, root, name, description, author, ahead, levels, warnings };
        Ok(Self(Arc::new(outline)))
    }

    /// The name it gives itself, or else its file's. Progress is filed under it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Whether `level` is or once was one of its own.
    pub fn owns(&self, level: &LevelId) -> bool {
        self.levels()[0].id.whose() == level.whose()
    }

    /// The number that `level` has now, unless it has been changed or removed.
    pub fn number_of(&self, level: &LevelId) -> Option<usize> {
        self.levels().iter().find(|it| it.id.key == level.key).map(|it| it.id.number)
    }

    /// May be empty.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    /// May be empty.
    pub fn author(&self) -> &str {
        &self.0.author
    }

    /// How many levels are open at the start, and after each one that is won.
    pub fn ahead(&self) -> usize {
        self.0.ahead
    }

    /// At least one.
    pub fn levels(&self) -> &[Level] {
        &self.0.levels
    }

    /// The file as it is written.
    pub fn root(&self) -> &Node {
        &self.0.root
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.0.root.place.source
    }

    /// Loads the level with that number, from 1.
    pub fn load(&self, number: usize) -> Result<Variant, Report> {
        self.load_swapped(number, None)
    }

    /// The same, with its shapes swapped for `shapes` if that is given.
    pub fn load_swapped(&self, number: usize, shapes: Option<&Path>) -> Result<Variant, Report> {
        self.open(number)?.load(shapes).map_err(|report| in_level(report, number))
    }

    /// Loads one level after another. It ends with an error if together they take too much work.
    pub fn load_all(&self) -> impl Iterator<Item = Result<Variant, Report>> {
        self.load_each(None).zip(1..).map(|(it, number)| it.map_err(|it| in_level(it, number)))
    }

    fn load_each(&self, shapes: Option<&Path>) -> impl Iterator<Item = Result<Variant, Report>> {
        let (library, mut work) = (self.0.library.snapshot(), Some(0));
        self.levels().iter().map_while(move |level| {
            if work.take_if(|work| *work > MAX_WORK).is_some() {
                let message = "with this, the levels take more than a billion steps to load";
                let fault = Diagnostic::error(message).at(&level.place).help("split the pack");
                return Some(Err(fault.into()));
            }
            let (work, opened) = (work.as_mut()?, self.open_in(&library, level.id.number));
            Some(opened.and_then(|it| it.load_counting(shapes, work).0))
        })
    }

    /// Its base, with no reference to another file; `None` if that cannot be had.
    pub fn resolved_base(&self) -> Option<Node> {
        let base = Arc::new(self.root().get("base")?.clone());
        let (loaded, tree) = Opened::variant(&self.0.library, base).load_or_tree(None);
        let mut tree = tree.or_else(|| Some(loaded.ok()?.tree().clone()))?;
        tree.remove("name");
        Some(tree)
    }

    /// The pack as its file is now.
    pub fn reread(&self) -> Result<Self, Report> {
        self.source().path.as_ref().map_or_else(|| Ok(self.clone()), |it| self.0.library.pack(it))
    }

    /// The level with that number, yet to be resolved.
    pub fn open(&self, number: usize) -> Result<Opened<'_>, Report> {
        self.open_in(&self.0.library, number)
    }

    fn open_in<'a>(&self, library: &'a Library, number: usize) -> Result<Opened<'a>, Report> {
        let Some(level) = number.checked_sub(1).and_then(|index| self.levels().get(index)) else {
            let fault = Diagnostic::error(format!("{} has no level {number}", self.source().name));
            return Err(fault.help(format!("its levels are 1 to {}", self.levels().len())).into());
        };
        let nothing = |value| Node { place: level.place.part(0..0), value };
        let mut own = self.root().get("levels").map_or(&[][..], Node::items)[number - 1].clone();
        own.remove("seed");
        own.remove("key");
        if level.name.is_none() {
            own.set("name", nothing(Value::Text(level.id.plain_name())));
        }
        let mut base = self.root().get("base").cloned();
        if let Some((base, extends)) = base.as_mut().zip(own.entry("extends")) {
            base.set("extends", extends.node.clone());
            own.remove("extends");
        }
        Ok(Opened::level(library, &self.0.warnings.files, base, own, level.id.clone()))
    }

    /// Loads every level and gives the faults and warnings of all. `then` sees each level that loads,
    /// and may find more.
    pub fn check(
        &self,
        shapes: Option<&Path>,
        then: &mut dyn FnMut(&Level, &Variant) -> Report,
    ) -> Report {
        let (mut report, mut checked) = (self.0.warnings.clone(), 0);
        // Each fault, the first level that has it, and how many do.
        let mut faults: Vec<(Diagnostic, usize, usize)> = Vec::new();
        let mut distinct = Report::default();
        for (loaded, level) in self.load_each(shapes).zip(self.levels()) {
            let found = match loaded {
                Ok(variant) => {
                    then(level, &variant).diagnostics.into_iter().for_each(|it| report.add(it));
                    variant.warnings().clone()
                }
                Err(found) => found,
            };
            checked += 1;
            for fault in found.diagnostics {
                match faults.iter_mut().find(|known| is_same(&known.0, &fault)) {
                    Some(known) => known.2 += 1,
                    None if distinct.is_full_of(fault.severity) => report.leave_out(),
                    None => {
                        distinct.add(fault.clone());
                        faults.push((fault, level.id.number, 1));
                    }
                }
            }
        }
        for (mut fault, first, count) in faults {
            match count {
                1 => name_level(&mut fault, first),
                _ if count >= checked => {}
                _ => name_level(&mut fault, format!("{first} and {} more", count - 1)),
            }
            report.add(fault);
        }
        report.sort();
        report
    }
}

impl std::fmt::Debug for Pack {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Pack").field(&self.name()).finish()
    }
}

fn in_level(mut report: Report, number: usize) -> Report {
    report.diagnostics.iter_mut().for_each(|fault| name_level(fault, number));
    report
}

/// Whether two faults read the same. Each level reads its files anew, so their places are not equal.
fn is_same(one: &Diagnostic, other: &Diagnostic) -> bool {
    let range = |fault: &Diagnostic| fault.place.as_ref().map(|place| place.range.clone());
    one.message == other.message && one.file() == other.file() && range(one) == range(other)
}

fn name_level(fault: &mut Diagnostic, number: impl std::fmt::Display) {
    fault.message.insert_str(0, &format!("level {number}: "));
}

fn expect_fields(reader: &mut Reader, node: &Node, expected: &str) {
    if !matches!(node.value, Value::Struct(..)) {
        reader.mismatch::<()>(node, expected);
    }
}

/// How many levels a win opens.
fn read_unlock(reader: &mut Reader, node: &Node) -> Option<usize> {
    if reader.case(node, &["InOrder", "Ahead", "All"])? != "Ahead" {
        return reader.choice(node, &[("InOrder", 1), ("All", MAX_LEVELS)]);
    }
    let [count] = reader.arguments(node, "Ahead(levels)")?;
    reader.number(count, 1..=MAX_LEVELS, "the number of levels")
}

/// Gives a number to the key of each level that has the rules of an earlier one.
fn tell_copies_apart(levels: &mut [Level]) {
    let mut taken = HashSet::new();
    for Level { id, .. } in levels {
        let numbered = (2..).map(|number| format!("{}-{number}", id.key));
        let mut keys = std::iter::once(id.key.clone()).chain(numbered);
        id.key = keys.find(|key| taken.insert(key.clone())).unwrap_or_default();
    }
}

/// `id` lacks only its key and its seed.
fn read_level(reader: &mut Reader, (node, base): (&Node, Option<&Node>), id: LevelId) -> Level {
    expect_fields(reader, node, "a level's fields, as in `(board: (cells: [...]))`");
    let digest = fingerprint::of_level(node);
    let stated = reader.name(node.get("key")).and_then(|key| key.split_once(' '));
    let id = LevelId {
        key: stated.filter(|it| it.1 == digest).map_or(&*digest, |it| it.0).to_owned(),
        seed: reader.value(node.get("seed"), "a seed, which is a whole number from 0"),
        ..id
    };
    let offers = |key: &&str| {
        let mut layers = [Some(node), base].into_iter().flatten();
        layers.find_map(|it| it.get("goal")?.entry(key)).is_some_and(|it| !it.node.is_none())
    };
    let stars = 1 + STARS.map(|field| field.key()).iter().filter(|key| offers(key)).count() as u8;
    Level {
        stars,
        name: reader.name(node.get("name")).map(str::to_owned),
        id,
        place: node.place.clone(),
    }
}
