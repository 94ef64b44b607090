//! Where files are found: beside the file that names them, in the mods folder, or in the binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Kind;
use crate::document::{Diagnostic, Node, Source};

/// The path and the text of every file under `data/`.
const SHIPPED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));
/// The one name that no mod can take over, since everyone must get the same daily challenge.
pub(crate) const DAILY: &str = "daily";
/// How many levels of folders inside the mods folder are searched.
const MODS_DEPTH: usize = 3;

/// A whole file, or why it cannot be read or parsed.
pub(crate) type Parsed = Result<Arc<Node>, Diagnostic>;

/// A file that a name may stand for.
#[derive(Clone, Debug)]
pub(super) enum Location {
    Disk(PathBuf),
    Shipped(&'static str, &'static str),
}

impl Location {
    fn parse(&self) -> Parsed {
        let source = match self {
            Self::Disk(path) => Source::read(path)?,
            Self::Shipped(path, text) => Source::new(path, None, text),
        };
        Node::parse(&source).map(Arc::new)
    }

    /// What it holds; `None` if it is too broken to tell.
    pub fn kind(&self) -> Option<Kind> {
        Kind::of(self.parse().as_deref().ok()?)
    }

    pub fn name(&self) -> String {
        match self {
            Self::Disk(path) => file_stem(path),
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
    mods: Option<PathBuf>,
    /// What stands in for files on disk, by their canonical paths.
    unsaved: Vec<(PathBuf, Parsed)>,
}

impl Library {
    /// The shipped files alone.
    pub fn shipped() -> Self {
        Self { mods: None, unsaved: Vec::new() }
    }

    /// The files in `folder`, and then the shipped ones.
    pub fn with_mods(folder: impl Into<PathBuf>) -> Self {
        Self { mods: Some(folder.into()), ..Self::shipped() }
    }

    /// The user's mods folder, and then the shipped files.
    pub fn user() -> Self {
        Self { mods: crate::home::mods(), ..Self::shipped() }
    }

    /// This library, with `files` in place of what is at their paths.
    pub(crate) fn with_unsaved(&self, files: impl Iterator<Item = (PathBuf, Parsed)>) -> Self {
        let unsaved = files.map(|(path, parsed)| (canonical(&path), parsed)).collect();
        Self { mods: self.mods.clone(), unsaved }
    }

    pub(super) fn parse(&self, location: &Location) -> Parsed {
        let Location::Disk(path) = location else { return location.parse() };
        let real = canonical(path);
        // A syntax error quotes its line, so a link must not lead a mod to any other kind of file.
        if is_ron(path) && !is_ron(&real) {
            let message = format!("{} is a link to a file that is not RON", path.display());
            return Err(Diagnostic::error(message));
        }
        let unsaved = self.unsaved.iter().find(|(own, _)| *own == real);
        unsaved.map_or_else(|| location.parse(), |(_, parsed)| parsed.clone())
    }

    /// Whether a shipped variant has this name.
    pub(crate) fn ships(name: &str) -> bool {
        shipped(Kind::Variant).any(|file| file.name() == name)
    }

    pub(crate) fn mods_folder(&self) -> Option<&Path> {
        self.mods.as_deref()
    }

    /// Every variant and shape set: the shipped ones, then the mods.
    pub(crate) fn listings(&self) -> Vec<Listing> {
        let shipped = Kind::PLAYABLE.into_iter().flat_map(|kind| {
            shipped(kind).map(move |file| Listing { name: file.name(), kind, path: None })
        });
        let mods = self.mod_files().into_iter().map(|path| {
            let kind = Location::Disk(path.clone()).kind().unwrap_or(Kind::Variant);
            Listing { name: file_stem(&path), kind, path: Some(path) }
        });
        shipped.chain(mods).filter(|listing| Kind::PLAYABLE.contains(&listing.kind)).collect()
    }

    /// The RON files in the mods folder.
    pub(crate) fn mod_files(&self) -> Vec<PathBuf> {
        self.mods.as_deref().map(|folder| ron_files(folder, MODS_DEPTH)).unwrap_or_default()
    }

    /// The files that a name of `kind` may mean, in the order they are tried. `from` is the file
    /// that uses the name.
    pub(super) fn search_path(&self, kind: Kind, from: Option<&Source>) -> Vec<Location> {
        let mut files = match from.map(|source| source.path.as_deref()) {
            Some(Some(path)) => ron_files(path.parent().unwrap_or(path), 0),
            // What is beside a shipped file is shipped, so no mod changes a shipped game unasked.
            Some(None) if from.is_some_and(is_shipped) => return shipped(kind).collect(),
            _ => Vec::new(),
        };
        files.extend(self.mod_files());
        files.retain(|path| kind != Kind::Variant || file_stem(path) != DAILY);
        files.into_iter().map(Location::Disk).chain(shipped(kind)).collect()
    }
}

fn is_shipped(source: &Source) -> bool {
    SHIPPED.iter().any(|(path, _)| *path == source.name)
}

fn shipped(kind: Kind) -> impl Iterator<Item = Location> {
    let files = SHIPPED.iter().filter(move |(path, _)| path.starts_with(kind.shipped_folder()));
    files.map(|(path, text)| Location::Shipped(path, text))
}

/// The RON files in `folder` by name, then those in its folders down to `depth`.
fn ron_files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let listed = fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
    let mut names: Vec<_> =
        listed.into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
    // Editors and archivers leave hidden copies behind.
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    let paths = names.into_iter().map(|name| folder.join(name));
    let mut files: Vec<PathBuf> =
        paths.clone().filter(|path| is_ron(path) && !path.is_dir()).collect();
    if depth > 0 {
        files.extend(
            paths.filter(|path| path.is_dir()).flat_map(|inner| ron_files(&inner, depth - 1)),
        );
    }
    files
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

/// The one path of a file, whatever links lead to it; `path` itself if there is no such file.
pub(crate) fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
