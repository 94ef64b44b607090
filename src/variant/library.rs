//! Where files are found: beside the file that names them, in the mods folder, or in the binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::resolve::Resolver;
use super::{Variant, rules};
use crate::document::{Diagnostic, Node, Report, Source, Value};

/// The path and the text of every file under `data/`.
const SHIPPED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));
/// The one name that no mod can take over, since everyone must get the same daily challenge.
pub(crate) const DAILY: &str = "daily";
/// How many levels of folders inside the mods folder are searched.
const MODS_DEPTH: usize = 3;

/// What a file holds. Each kind has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Variant,
    ShapeSet,
    Kicks,
    Weights,
}

impl Kind {
    /// The outer names that files may have.
    pub const NAMES: [(&str, Self); 4] = [
        ("Variant", Self::Variant),
        ("ShapeSet", Self::ShapeSet),
        ("Kicks", Self::Kicks),
        ("Weights", Self::Weights),
    ];

    /// What a parsed file is, by its outer name or else by its fields.
    pub fn of(root: &Node) -> Option<Self> {
        if let Some(name) = root.name() {
            return Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, kind)| kind);
        }
        let Value::Struct(_, entries) = &root.value else { return None };
        let only_a_variant_has =
            |key: &str| rules::FIELDS.contains(&key) && !rules::SET_FIELDS.contains(&key);
        Some(match root.get("shapes").map(|shapes| &shapes.value) {
            _ if entries.iter().any(|entry| only_a_variant_has(&entry.key)) => Self::Variant,
            Some(Value::List(_)) => Self::ShapeSet,
            None if root.get("tables").is_some() => Self::Kicks,
            _ => Self::Variant,
        })
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Variant => "variant",
            Self::ShapeSet => "shape set",
            Self::Kicks => "kicks file",
            Self::Weights => "weights file",
        }
    }

    fn shipped_folder(self) -> &'static str {
        match self {
            Self::Variant => "data/variants/",
            Self::ShapeSet => "data/shapes/",
            Self::Kicks => "data/kicks/",
            Self::Weights => "data/bots/",
        }
    }
}

/// A file that a name may stand for.
#[derive(Clone, Debug)]
pub(super) enum Location {
    Disk(PathBuf),
    Shipped(&'static str, &'static str),
}

impl Location {
    pub fn read(&self) -> Result<Arc<Source>, Diagnostic> {
        match self {
            Self::Disk(path) => Source::read(path),
            Self::Shipped(path, text) => Ok(Source::new(path, None, text)),
        }
    }

    /// What it holds; `None` if it is too broken to tell.
    pub fn kind(&self) -> Option<Kind> {
        Kind::of(&self.read().and_then(|source| Node::parse(&source)).ok()?)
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
    /// Texts that stand in for files on disk, by their canonical paths.
    pub(super) unsaved: Vec<(PathBuf, String)>,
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

    /// Loads a variant by its name or its path. A bare shape set loads as `placement` with those shapes.
    ///
    /// # Errors
    /// Every fault in the file and in those it refers to, each with its place.
    pub fn load(&self, variant: impl AsRef<Path>) -> Result<Variant, Report> {
        self.load_swapped(variant.as_ref(), None)
    }

    /// Like [`Self::load`], with the shapes swapped for a set given by its name or its path.
    ///
    /// # Errors
    /// As for [`Self::load`].
    pub fn load_with_shapes(
        &self,
        variant: impl AsRef<Path>,
        shapes: impl AsRef<Path>,
    ) -> Result<Variant, Report> {
        self.load_swapped(variant.as_ref(), Some(shapes.as_ref()))
    }

    pub(crate) fn load_swapped(
        &self,
        variant: &Path,
        shapes: Option<&Path>,
    ) -> Result<Variant, Report> {
        let mut resolver = Resolver::new(self);
        let file = resolver.argument(variant, &[Kind::Variant, Kind::ShapeSet]);
        resolver.load(file, shapes)
    }

    /// Loads `text` as if it had been saved at `path`.
    pub(crate) fn load_text(&self, text: &str, path: Option<&Path>) -> Result<Variant, Report> {
        let name = path.map_or("the text".to_owned(), |path| path.display().to_string());
        self.load_source(Source::limited(&name, path, text)?)
    }

    pub(super) fn load_source(&self, source: Arc<Source>) -> Result<Variant, Report> {
        let mut resolver = Resolver::new(self);
        let file = resolver.parse(source);
        resolver.load(file, None)
    }

    /// Checks a kicks file, by loading the smallest game that uses it.
    pub(crate) fn load_kicks(&self, kicks: &Source) -> Result<Variant, Report> {
        let name = kicks.path.as_deref().unwrap_or(Path::new(&kicks.name));
        let name = if kicks.path.is_some() {
            name.file_name().unwrap_or_default().to_string_lossy().into()
        } else {
            file_stem(name)
        };
        let host = format!(
            "(name: \"kicks\", mode: Falling, board: (width: 1, height: 1), shapes: [(name: \"dot\", art: [\"x\"])], turning: (kicks: {name:?}))"
        );
        self.load_text(
            &host,
            kicks.path.as_ref().map(|path| path.with_file_name("kicks")).as_deref(),
        )
    }

    /// Loads exactly the file listed, even if another has its name.
    pub(crate) fn load_listing(&self, listing: &Listing) -> Result<Variant, Report> {
        if let Some(path) = &listing.path {
            return self.load(path);
        }
        let shipped = Self::shipped();
        let mut resolver = Resolver::new(&shipped);
        let file = resolver.argument(Path::new(&listing.name), &[listing.kind]);
        resolver.load(file, None)
    }

    /// The kind and the text of the file that a command-line argument means.
    pub(crate) fn source(
        &self,
        argument: &Path,
        kinds: &[Kind],
    ) -> Result<(Kind, Arc<Source>), Report> {
        let mut resolver = Resolver::new(self);
        let file = resolver.argument(argument, kinds);
        file.map(|file| (file.kind, file.source)).ok_or_else(|| resolver.into_report())
    }

    pub(crate) fn mods_folder(&self) -> Option<&Path> {
        self.mods.as_deref()
    }

    /// Every variant and shape set: the shipped ones, then the mods.
    pub(crate) fn listings(&self) -> Vec<Listing> {
        let shipped = [Kind::Variant, Kind::ShapeSet].into_iter().flat_map(|kind| {
            shipped(kind).map(move |file| Listing { name: file.name(), kind, path: None })
        });
        let mods = self.mod_files().into_iter().map(|path| {
            let kind = Location::Disk(path.clone()).kind().unwrap_or(Kind::Variant);
            Listing { name: file_stem(&path), kind, path: Some(path) }
        });
        shipped
            .chain(mods)
            .filter(|listing| matches!(listing.kind, Kind::Variant | Kind::ShapeSet))
            .collect()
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
