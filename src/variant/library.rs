//! Where files are found: beside the file that names them, in the mods folder, or in the binary.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::index::{Index, files_in};
use super::{Former, Kind};
use crate::document::{Diagnostic, Node, Source};
use crate::storage::{Home, Memory, Storage};

/// The path and the text of every file under `data/`.
const SHIPPED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));
/// The one name that no mod can take over, since everyone must get the same daily challenge.
pub(crate) const DAILY: &str = "daily";
/// The shipped games whose dailies are official.
pub(crate) const DAILIES: [&str; 2] = [DAILY, "calendar"];
/// How many levels of folders inside the mods folder are searched.
pub(super) const MODS_DEPTH: usize = 3;

/// A whole file, or why it cannot be read or parsed.
pub(crate) type Parsed = Result<Arc<Node>, Diagnostic>;

/// A file that a name may stand for.
#[derive(Clone, Debug)]
pub(super) enum Location {
    Stored(PathBuf),
    Shipped(&'static str, &'static str),
}

impl Location {
    fn parse(&self, storage: &dyn Storage) -> Parsed {
        let source = match self {
            Self::Stored(path) => Source::load(storage, path)?,
            Self::Shipped(path, text) => Source::new(path, None, text),
        };
        Node::parse(&source).map(Arc::new)
    }

    /// What it holds; `None` if it is too broken to tell.
    pub fn kind(&self, storage: &dyn Storage) -> Option<Kind> {
        Kind::of(self.parse(storage).as_deref().ok()?)
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stored(path) => file_stem(path),
            Self::Shipped(path, _) => file_stem(Path::new(path)),
        }
    }
}

/// A file that the menu and `list` show.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Listing {
    /// The file's name without its extension, by which commands and other files refer to it.
    pub name: String,
    /// A file too broken to tell counts as a variant, so that it is shown with its error.
    pub kind: Kind,
    /// `None` for a shipped file.
    pub path: Option<PathBuf>,
}

/// Finds and loads variants: the shipped ones, and those of a mods folder.
#[derive(Clone, Debug)]
pub struct Library {
    storage: Arc<dyn Storage>,
    mods: Option<PathBuf>,
    /// The editor's drafts, which are read in place of the stored files, by canonical path.
    unsaved: Vec<(PathBuf, Parsed)>,
    /// Shared by the loads of a snapshot. Any other load starts its own.
    index: Option<Arc<Index>>,
    /// Read in place of the shipped files. Of two for one file, the later counts.
    former: &'static [Former],
}

impl Library {
    /// The shipped files alone.
    #[cfg(target_family = "wasm")]
    pub fn shipped() -> Self {
        Self::embedded()
    }

    /// The files in `mods`, and then the shipped ones. `host` has the constructors for the disk.
    pub(crate) fn new(storage: Arc<dyn Storage>, mods: Option<PathBuf>) -> Self {
        Self { storage, mods, unsaved: Vec::new(), index: None, former: &[] }
    }

    /// A player's mods, and then the shipped files.
    pub(crate) fn of(home: &Home) -> Self {
        Self::new(home.shared_storage(), home.mods())
    }

    /// The shipped files, with no way to reach any other.
    pub(crate) fn embedded() -> Self {
        Self::new(Arc::new(Memory::default()), None)
    }

    pub(crate) fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    /// This library for loading many files at once. It lists each folder only once, and so does not
    /// see files that come or go later.
    pub(crate) fn snapshot(&self) -> Self {
        Self { index: Some(Arc::default()), ..self.clone() }
    }

    /// This library, seeing files as they come and go even if it is a snapshot.
    pub(super) fn live(&self) -> Self {
        Self { index: None, ..self.clone() }
    }

    pub(super) fn index(&self) -> Arc<Index> {
        self.index.clone().unwrap_or_default()
    }

    /// This library, with `files` in place of what is at their paths.
    pub(crate) fn with_unsaved(&self, files: impl Iterator<Item = (PathBuf, Parsed)>) -> Self {
        let unsaved = files.map(|(path, parsed)| (self.storage.canonical(&path), parsed)).collect();
        Self { unsaved, ..Self::new(self.storage.clone(), self.mods.clone()) }
    }

    /// This library, with some shipped files as they once were.
    pub(crate) fn with_former(self, former: &'static [Former]) -> Self {
        Self { former, ..self }
    }

    /// This library without its mods.
    pub(super) fn shipped_part(&self) -> Self {
        Self::embedded().with_former(self.former)
    }

    pub(super) fn parse(&self, location: &Location) -> Parsed {
        let path = match *location {
            Location::Stored(ref path) => path,
            Location::Shipped(path, text) => {
                let former = self.former.iter().rfind(|former| former.0 == path);
                let text = former.map_or(text, |former| former.1);
                return Location::Shipped(path, text).parse(self.storage());
            }
        };
        let real = self.storage.canonical(path);
        // A syntax error quotes its line, so a link must not lead a mod to any other kind of file.
        if is_ron(path) && !is_ron(&real) {
            let message = format!("{} is a link to a file that is not RON", path.display());
            return Err(Diagnostic::error(message));
        }
        let unsaved = self.unsaved.iter().find(|(own, _)| *own == real);
        unsaved.map_or_else(|| location.parse(self.storage()), |(_, parsed)| parsed.clone())
    }

    /// Whether a shipped variant has this name.
    pub(crate) fn ships(name: &str) -> bool {
        shipped(Kind::Variant).any(|file| file.name() == name)
    }

    /// Whether any shipped file or any mod has this name.
    pub(crate) fn knows(&self, name: &str) -> bool {
        let mods =
            self.mods.as_deref().map(|it| self.index().folder(self.storage(), it, MODS_DEPTH));
        SHIPPED.iter().any(|(path, _)| file_stem(Path::new(path)) == name)
            || mods.is_some_and(|mods| mods.named(name).next().is_some())
    }

    pub(crate) fn mods_folder(&self) -> Option<&Path> {
        self.mods.as_deref()
    }

    /// Every variant and shape set: the shipped ones, then the mods.
    pub(crate) fn listings(&self) -> Vec<Listing> {
        self.listings_of(&Kind::PLAYABLE)
    }

    /// The same for the files of some `kinds`.
    pub(crate) fn listings_of(&self, kinds: &[Kind]) -> Vec<Listing> {
        crate::work::finish(self.listings_in_slices(kinds))
    }

    /// The same, with a pause for each mod.
    pub(crate) async fn listings_in_slices(&self, kinds: &[Kind]) -> Vec<Listing> {
        let shipped = kinds.iter().flat_map(|&kind| {
            shipped(kind).map(move |file| Listing { name: file.name(), kind, path: None })
        });
        let mut listings: Vec<_> = shipped.collect();
        for path in self.mod_files() {
            crate::work::pause().await;
            let kind = Location::Stored(path.clone()).kind(self.storage()).unwrap_or(Kind::Variant);
            let listing = Listing { name: file_stem(&path), kind, path: Some(path) };
            listings.extend(kinds.contains(&kind).then_some(listing));
        }
        listings
    }

    /// The RON files in the mods folder.
    pub(crate) fn mod_files(&self) -> Vec<PathBuf> {
        self.mods.as_deref().map(|folder| self.files_in(folder, &is_ron)).unwrap_or_default()
    }

    /// The `wanted` files in `folder`, as deep as the mods folder is searched.
    pub(crate) fn files_in(&self, folder: &Path, wanted: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
        files_in(self.storage(), folder, MODS_DEPTH, wanted)
    }
}

pub(crate) fn is_shipped(source: &Source) -> bool {
    source.path.is_none() && SHIPPED.iter().any(|(path, _)| *path == source.name)
}

pub(super) fn shipped(kind: Kind) -> impl Iterator<Item = Location> {
    let files = SHIPPED.iter().filter(move |(path, _)| path.starts_with(kind.shipped_folder()));
    files.map(|(path, text)| Location::Shipped(path, text))
}

/// The length of a RON extension at the end of `name`. Notepad likes to add `.txt`.
fn ron_extension(name: &str) -> Option<usize> {
    [".ron", ".ron.txt"]
        .into_iter()
        .find(|end| name.to_ascii_lowercase().ends_with(end))
        .map(str::len)
}

pub(crate) fn is_ron(path: &Path) -> bool {
    ron_extension(&path.to_string_lossy()).is_some()
}

/// A file's name without its RON extension.
pub(crate) fn file_stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name[..name.len() - ron_extension(&name).unwrap_or(0)].to_owned()
}

/// Whether a command-line argument is a name to look up, and not a path.
pub(crate) fn is_name(argument: &Path) -> bool {
    !is_ron(argument) && argument.components().count() == 1
}
