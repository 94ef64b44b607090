//! From a name to its file: beside the file that uses it, at the top of the mods folder and on the
//! way down to that file, among the shipped files, and last in any other folder of the mods folder.

use std::path::{Component, Path, PathBuf};

use super::Resolver;
use super::find::File;
use crate::document::{Diagnostic, Place, Source};
use crate::order::Orderable;
use crate::text::{quoted, suggestion};
use crate::variant::library::{Location, MODS_DEPTH, file_stem, is_shipped, shipped};
use crate::variant::{DAILY, Kind};

/// How many files are read to suggest a name, so that a folder of broken mods loads in linear time.
const MOST_SUGGESTED: usize = 200;

/// The names that have always been shipped. Any other may have been a mod's before it was ours, so
/// a shipped file that has it comes after every mod. This list never grows.
#[rustfmt::skip]
const FIRST_NAMES: [&str; 37] = [
    "arcade", "basic", "big", "blitz", "cascade", "classic", "daily", "devcamp", "dig", "falling",
    "flood", "four-wide", "gems", "ice", "invisible", "island", "jigsaw", "marathon", "master",
    "never-stuck", "penta", "pentominoes", "placement", "placement-strict", "push", "puzzle-heist",
    "puzzle-mosaic", "puzzle-spin", "puzzle-sweep", "retro", "roomy", "rush", "sprint", "srs",
    "sudoku", "tens", "ultra",
];

/// How a search by name ended.
pub(super) enum Search {
    Found(File),
    /// A file of that name has a fault, which has been reported.
    Broken,
    Missing,
}

impl Resolver<'_> {
    /// The file of one of `kinds` that `name` means. `from` is where another file uses the name.
    pub(super) fn search(&mut self, name: &str, kinds: &[Kind], from: Option<&Place>) -> Search {
        let (source, storage) = (from.map(|place| &*place.source), self.library.storage());
        let own = source.and_then(|source| Some(storage.canonical(source.path.as_deref()?)));
        let is_other = |path: &&PathBuf| own.as_ref() != Some(&storage.canonical(path));
        let (folders, stem) = match name.rsplit_once(['/', '\\']) {
            Some((folder, stem)) => (Vec::from_iter(self.subfolder(folder)), stem),
            None => (self.near_folders(source), name),
        };
        let shipped_as = |kind| shipped(kind).find(|file| file.name() == name);
        let released_as = |kind| shipped_as(kind).filter(|_| FIRST_NAMES.contains(&name));
        // No file further off takes the place of a shipped one, whatever its kind.
        let looks_further = stem == name && kinds.iter().all(|&it| released_as(it).is_none());
        for &kind in kinds {
            let mut near = Vec::new();
            for folder in folders.iter().filter(|_| kind != Kind::Variant || name != DAILY) {
                let contents = self.index.folder(storage, folder, 0);
                near.extend(contents.named(stem).filter(is_other).cloned().map(Location::Stored));
            }
            let mut found = self.first_of(kind, near.into_iter().chain(released_as(kind)));
            if let (Search::Missing, Some(mods)) = (&found, self.mods_for(source))
                && looks_further
            {
                let all = self.index.folder(storage, &mods, MODS_DEPTH);
                let mut far = all.named(name).filter(is_other);
                found = self.first_of(kind, far.by_ref().cloned().map(Location::Stored));
                if let Search::Found(file) = &found {
                    self.warn_of_namesake(file, far, &mods, from);
                    if shipped_as(kind).is_some() {
                        self.warn_of_shipped_namesake(file, from);
                    }
                }
            }
            if !matches!(found, Search::Missing) {
                return found;
            }
        }
        let last = kinds.iter().find_map(|&kind| Some((kind, shipped_as(kind)?)));
        last.map_or(Search::Missing, |(kind, file)| self.first_of(kind, [file].into_iter()))
    }

    fn first_of(&mut self, kind: Kind, locations: impl Iterator<Item = Location>) -> Search {
        for location in locations {
            match self.open(&location, None) {
                Some(file) if file.kind == kind => return Search::Found(file),
                Some(_) => {}
                None => return Search::Broken,
            }
        }
        Search::Missing
    }

    /// A shipped file can name only shipped files, so that no mod changes a shipped game.
    fn mods_for(&self, from: Option<&Source>) -> Option<PathBuf> {
        self.library.mods_folder().filter(|_| !from.is_some_and(is_shipped)).map(Path::to_owned)
    }

    /// The folder of a `folder/name`, which cannot lead out of the mods folder.
    fn subfolder(&self, folder: &str) -> Option<PathBuf> {
        let folder = PathBuf::from(folder.replace('\\', "/"));
        let is_inside = folder.components().all(|part| matches!(part, Component::Normal(_)));
        Some(self.library.mods_folder()?.join(folder)).filter(|_| is_inside)
    }

    /// The folders whose files come before the shipped ones, for a name that `from` uses.
    fn near_folders(&self, from: Option<&Source>) -> Vec<PathBuf> {
        let (path, storage) = (from.and_then(|it| it.path.as_deref()), self.library.storage());
        let mut folders = Vec::from_iter(path.and_then(Path::parent).map(Path::to_owned));
        let Some(mut folder) = self.mods_for(from) else { return folders };
        let within = path.and_then(|path| {
            let (real, real_mods) = (storage.canonical(path), storage.canonical(&folder));
            let within = real.strip_prefix(real_mods).or_else(|_| path.strip_prefix(&folder));
            Some(within.ok()?.parent()?.to_owned())
        });
        folders.push(folder.clone());
        for part in within.iter().flat_map(|within| within.components()) {
            folder.push(part);
            folders.push(folder.clone());
        }
        folders.dedup();
        folders
    }

    /// Warns if one of `others`, which have the name of `chosen`, might have been meant.
    fn warn_of_namesake<'p>(
        &mut self,
        chosen: &File,
        mut others: impl Iterator<Item = &'p PathBuf>,
        mods: &Path,
        from: Option<&Place>,
    ) {
        let Some(path) = chosen.source().path.as_deref() else { return };
        let is_rival = |other: &&PathBuf| {
            other.parent() != path.parent()
                && self.index.kind(self.library.storage(), other) == Some(chosen.kind)
        };
        let Some(other) = others.find(is_rival) else { return };
        let full_name = |path: &Path| {
            let name = path.strip_prefix(mods).unwrap_or(path).with_file_name(file_stem(path));
            quoted(&name.to_string_lossy().replace('\\', "/"))
        };
        let (name, first, second) = (quoted(&file_stem(path)), path.display(), other.display());
        let warning = Diagnostic::warning(format!("{name} means {first}, but could mean {second}"))
            .help(format!("to pick one, write {} or {}", full_name(path), full_name(other)));
        self.reader.add(from.into_iter().fold(warning, Diagnostic::at));
    }

    fn warn_of_shipped_namesake(&mut self, chosen: &File, from: Option<&Place>) {
        let Some(path) = chosen.source().path.as_deref() else { return };
        let (name, path) = (quoted(&file_stem(path)), path.display());
        let warning = Diagnostic::warning(format!("{name} means {path}, and not the shipped file"))
            .help("rename that file to reach the shipped one");
        self.reader.add(from.into_iter().fold(warning, Diagnostic::at));
    }

    /// The error for a name that [`Self::search`] did not find.
    pub(super) fn missing(&self, name: &str, kinds: &[Kind], from: Option<&Source>) -> Diagnostic {
        let as_file = format!("{name}.ron");
        let help = if name.contains(['/', '\\', '.']) {
            "a path to a file ends in `.ron`, and `folder/name` starts from the mods folder".into()
        } else if from.is_none() && self.library.storage().is_file(as_file.as_ref()) {
            format!("for the file in this folder, write {}", quoted(&as_file))
        } else {
            let known = self.known_names(kinds, from);
            suggestion(name, known.iter().map(String::as_str).filter(|&known| known != name))
        };
        Diagnostic::error(format!("there is no {} named {}", kinds[0].noun(), quoted(name)))
            .help(help)
    }

    fn known_names(&self, kinds: &[Kind], from: Option<&Source>) -> Vec<String> {
        let storage = self.library.storage();
        let kinds = kinds.iter().copied().filter(|&it| it == kinds[0] || it == Kind::ShapeSet);
        let beside = from.and_then(|source| source.path.as_deref()?.parent());
        let folders = [
            beside.map(|folder| self.index.folder(storage, folder, 0)),
            self.mods_for(from).map(|mods| self.index.folder(storage, &mods, MODS_DEPTH)),
        ];
        let stored = folders.iter().flatten().flat_map(|it| it.files.iter().take(MOST_SUGGESTED));
        let is_wanted = |held: Kind| kinds.clone().any(|kind| kind == held);
        let mut names: Vec<String> = stored
            .filter(|path| self.index.kind(storage, path).is_some_and(is_wanted))
            .map(|path| file_stem(path))
            .chain(kinds.clone().flat_map(shipped).map(|file| file.name()))
            .collect();
        names.order();
        names.dedup();
        names
    }
}
