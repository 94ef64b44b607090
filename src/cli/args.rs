//! Arguments that several commands share.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::output::{self, Failure};
use crate::document::{Diagnostic, Report, Source};
use crate::fumen::Fumen;
use crate::game::{Game, Setup};
use crate::host::disk::Disk;
use crate::link::{Link, Received, is_link};
use crate::storage::Storage;
use crate::variant::{Kind, Library, Pack, Piece, Variant, is_ron};
use crate::work;

/// Which game.
#[derive(clap::Args)]
pub(super) struct VariantArgs {
    /// A name, the path of a variant, a shape set or a pack, or a link
    pub variant: PathBuf,
    /// Swap the variant's shapes for this set, by name or path
    #[arg(long, value_name = "SET")]
    pub shapes: Option<PathBuf>,
    /// Take this level of a pack, from 1
    #[arg(long, value_name = "N")]
    pub level: Option<usize>,
}

/// Where a game starts from.
#[derive(clap::Args)]
pub(super) struct StartArgs {
    /// Start on the board drawn in this file, or on the first page of a fumen (`v115@...`)
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    #[command(flatten)]
    pub options: OptionArgs,
}

/// A position to count moves from.
#[derive(clap::Args)]
pub(super) struct PositionArgs {
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    start: StartArgs,
    /// The seed of any garbage or scattered blocks that the board starts with [default: a link's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Values for a variant's options.
#[derive(clap::Args)]
pub(super) struct OptionArgs {
    /// Set one of the variant's options, as in `--option start_level=9`
    #[arg(long = "option", value_name = "NAME=N", value_parser = parse_option)]
    pub values: Vec<(String, i64)>,
}

/// Whether `argument` is meant as a link. A file or a mod that is spelt the same comes first.
pub(super) fn means_link(argument: &Path) -> bool {
    let text = argument.to_string_lossy();
    is_link(&text) && !is_ron(argument) && !Disk.exists(argument) && !Library::user().knows(&text)
}

/// What `argument` holds, if it is a link. Every command asks this of a variant or a replay.
pub(super) fn as_link(argument: &Path) -> Result<Option<Received>, Report> {
    let read = || work::finish(Received::read(&argument.to_string_lossy()));
    Ok(means_link(argument).then(read).transpose()?)
}

/// Whether `argument` is a pack. What is wrong with it is left to be found when it is loaded.
pub(super) fn is_pack(argument: &Path) -> bool {
    let library = Library::user();
    match as_link(argument) {
        Ok(None) => {
            library.open(argument, &Kind::PLAYABLE_OR_PACK).is_ok_and(|it| it.kind() == Kind::Pack)
        }
        received => matches!(received, Ok(Some(Received::Pack(_)))),
    }
}

pub(super) fn is_replay(file: &Path) -> bool {
    is_stored(file, "replay")
}

pub(super) fn is_match(file: &Path) -> bool {
    is_stored(file, "match")
}

/// Whether a file begins with the label of this kind. One that is named as such counts too, so that
/// damage to its label is reported.
fn is_stored(file: &Path, kind: &str) -> bool {
    let label = || {
        let mut start = Vec::new();
        std::fs::File::open(file).ok()?.take(256).read_to_end(&mut start).ok()?;
        let start = String::from_utf8_lossy(&start);
        serde_json::from_str::<serde_json::Value>(
            start.trim_start_matches('\u{feff}').lines().next()?,
        )
        .ok()
    };
    Disk.is_file(file)
        && (file.extension().is_some_and(|end| end == kind)
            || label().is_some_and(|label| label["gridlark"] == kind))
}

/// Fails if a `level` is asked of `name`, which is no pack.
pub(super) fn refuse_level(level: Option<usize>, name: &str) -> Result<(), Report> {
    let fault = || Diagnostic::error(format!("`--level` needs a pack, and {name} is not one"));
    level.map_or(Ok(()), |_| Err(fault().into()))
}

impl VariantArgs {
    /// Loads the variant, and prints its warnings.
    pub fn load(&self) -> Result<Variant, Failure> {
        Ok(self.load_link()?.variant)
    }

    /// The same, with the seed, the options and the game that a link or a level gives it.
    pub fn load_link(&self) -> Result<Link, Failure> {
        match self.open()? {
            Received::Game(link) => Ok(*link),
            Received::Pack(pack) => Err(Failure::usage(format!(
                "{} is a pack: pick a level with `--level N`, from 1 to {}",
                pack.source().name,
                pack.levels().len()
            ))),
        }
    }

    /// The game, whose warnings it prints, or a whole pack.
    pub fn open(&self) -> Result<Received, Failure> {
        let (library, shapes) = (Library::user(), self.shapes.as_deref());
        let link = match as_link(&self.variant)? {
            None => match library.open(&self.variant, &Kind::PLAYABLE_OR_PACK)? {
                opened if opened.kind() == Kind::Pack => return self.within(opened.pack()?),
                opened => Link::of_variant(opened.load(shapes)?),
            },
            Some(Received::Pack(pack)) => return self.within(pack),
            Some(Received::Game(link)) if shapes.is_none() => *link,
            Some(Received::Game(link)) => {
                let variant = link.open_in(&library)?.load(shapes)?;
                Link { variant, replay: None, ..*link }
            }
        };
        refuse_level(self.level, link.variant.name())?;
        output::tell(link.variant.warnings());
        Ok(Received::Game(Box::new(link)))
    }

    fn within(&self, pack: Pack) -> Result<Received, Failure> {
        let Some(number) = self.level else {
            let swaps = || Failure::usage("to swap a pack's shapes, pick a level with `--level N`");
            return self.shapes.as_ref().map_or(Ok(Received::Pack(pack)), |_| Err(swaps()));
        };
        let variant = pack.load_swapped(number, self.shapes.as_deref())?;
        output::tell(variant.warnings());
        let seed = pack.levels()[number - 1].id.seed;
        Ok(Received::Game(Box::new(Link { seed, ..Link::of_variant(variant) })))
    }
}

impl StartArgs {
    /// A setup that suits the variant of `link`, which deals `queue` first.
    pub fn setup(
        &self,
        link: &Link,
        seed: Option<u64>,
        queue: Option<&str>,
    ) -> Result<Setup, Failure> {
        let mut setup = self.options.setup(link, seed)?;
        if let Some(path) = &self.board {
            // A file that is spelt like a fumen comes first.
            let fumen = Fumen::find(&path.to_string_lossy()).filter(|_| !Disk.exists(path));
            setup.board = Some(match fumen {
                Some(fumen) => fumen.board(&link.variant).map_err(Failure::input)?,
                None => link.variant.read_board(&Source::load(&Disk, path)?)?,
            });
        }
        if let Some(queue) = queue {
            setup.queue = link.variant.parse_queue(queue)?;
        }
        Ok(setup)
    }
}

impl PositionArgs {
    /// The game that deals `queue` first, and the pieces of that queue.
    pub fn game(&self, queue: &str) -> Result<(Game, Vec<Piece>), Failure> {
        let link = self.variant.load_link()?;
        let setup = self.start.setup(&link, self.seed, Some(queue))?;
        Ok((Game::with_setup(&link.variant, &setup).map_err(Failure::usage)?, setup.queue))
    }
}

/// Fails if a seed or an option is given for a whole pack.
pub(super) fn refuse_setup(seed: Option<u64>, options: &OptionArgs) -> Result<(), Failure> {
    match seed.is_some() || !options.values.is_empty() {
        true => Err(Failure::usage("for a seed or an option, pick a level with `--level N`")),
        false => Ok(()),
    }
}

impl OptionArgs {
    /// The setup of `link`, with these options and `seed` laid over it.
    pub fn setup(&self, link: &Link, seed: Option<u64>) -> Result<Setup, Failure> {
        let mut setup = link.setup();
        setup.options.extend(self.values.iter().cloned());
        setup.seed = seed.unwrap_or(setup.seed);
        setup.check(&link.variant).map_err(Failure::usage)?;
        Ok(setup)
    }
}

/// The seeds of one or more `games`, from the `first`.
pub(super) fn seeds(first: u64, games: u64) -> Result<RangeInclusive<u64>, Failure> {
    let fault = || Failure::usage(format!("the last game's seed would be past {}", u64::MAX));
    Ok(first..=first.checked_add(games - 1).ok_or_else(fault)?)
}

fn parse_option(text: &str) -> Result<(String, i64), &'static str> {
    let parsed =
        text.split_once('=').and_then(|(name, value)| Some((name.to_owned(), value.parse().ok()?)));
    parsed.ok_or("write a name, `=` and a whole number")
}
