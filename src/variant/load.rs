//! The loader's steps in order: open a file, resolve it, check it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::resolve::{File, Resolved, Resolver};
use super::{Kind, LevelId, Library, Listing, Loaded, Pack, Variant, rules};
use crate::document::{Diagnostic, Node, Report, Source};

/// A file that has been read once, so that what a caller learns of it is also what loads.
pub(crate) struct Opened<'a> {
    resolver: Resolver<'a>,
    file: File,
    /// If it is a level of a pack: what it is laid over, and which level it is.
    level: Option<(Option<Node>, LevelId)>,
}

impl Library {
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

    fn load_swapped(&self, variant: &Path, shapes: Option<&Path>) -> Result<Variant, Report> {
        self.open(variant, &Kind::PLAYABLE)?.load(shapes)
    }

    /// Loads exactly the file listed, even if another has its name.
    pub(crate) fn load_listing(&self, listing: &Listing) -> Result<Variant, Report> {
        match &listing.path {
            Some(path) => self.load(path),
            None => Self::embedded().open(Path::new(&listing.name), &[listing.kind])?.load(None),
        }
    }

    /// Opens a pack by its name or its path.
    pub(crate) fn pack(&self, pack: impl AsRef<Path>) -> Result<Pack, Report> {
        self.open(pack.as_ref(), &[Kind::Pack])?.pack()
    }

    /// Opens exactly the pack listed.
    pub(crate) fn listed_pack(&self, listing: &Listing) -> Result<Pack, Report> {
        match &listing.path {
            Some(path) => self.pack(path),
            None => Self::embedded().pack(&listing.name),
        }
    }

    /// The pack that has `level`, or else the first that may once have had it.
    pub(crate) async fn pack_of(&self, level: &LevelId) -> Option<Pack> {
        let library = if level.is_shipped { self.shipped_part() } else { self.snapshot() };
        let mut namesake = None;
        for listing in library.listings_in_slices(&[Kind::Pack]).await {
            crate::work::pause().await;
            let pack = library.listed_pack(&listing).ok().filter(|it| it.owns(level));
            if pack.as_ref().is_some_and(|pack| pack.number_of(level).is_some()) {
                return pack;
            }
            namesake = namesake.or(pack);
        }
        namesake
    }

    /// The file of one of `kinds` that a command-line argument means.
    pub(crate) fn open(&self, argument: &Path, kinds: &[Kind]) -> Result<Opened<'_>, Report> {
        Opened::new(self, |resolver| resolver.argument(argument, kinds))
    }

    /// A file that is parsed already.
    pub(crate) fn open_parsed(&self, root: Arc<Node>) -> Result<Opened<'_>, Report> {
        Opened::new(self, |resolver| resolver.classify(root))
    }

    /// The file that a name or a path in another file means.
    pub(crate) fn locate(&self, reference: &Node, kind: Kind) -> Option<Arc<Node>> {
        Some(Resolver::new(self).reference(reference, kind)?.root)
    }
}

impl<'a> Opened<'a> {
    fn new(
        library: &'a Library,
        find: impl FnOnce(&mut Resolver<'a>) -> Option<File>,
    ) -> Result<Self, Report> {
        let mut resolver = Resolver::new(library);
        match find(&mut resolver) {
            Some(file) => Ok(Self { resolver, file, level: None }),
            None => Err(resolver.reader.into_report()),
        }
    }

    /// The fields in `root`, taken as a variant whatever they are.
    pub(super) fn variant(library: &'a Library, root: Arc<Node>) -> Self {
        let file = File { kind: Kind::Variant, root };
        Self { resolver: Resolver::new(library), file, level: None }
    }

    /// A level whose `own` fields go over `base`, in a pack that was read from `files`.
    pub(super) fn level(
        library: &'a Library,
        files: &[PathBuf],
        base: Option<Node>,
        own: Node,
        id: LevelId,
    ) -> Self {
        let mut opened = Self::variant(library, Arc::new(own));
        opened.resolver.reader.report.files = files.to_vec();
        Self { level: Some((base, id)), ..opened }
    }

    /// Reads the outline of a file whose kind is [`Kind::Pack`].
    pub fn pack(self) -> Result<Pack, Report> {
        Pack::read(self.resolver.library, self.resolver.reader, self.file.root)
    }

    pub fn kind(&self) -> Kind {
        self.file.kind
    }

    pub fn source(&self) -> &Arc<Source> {
        self.file.source()
    }

    /// Loads a variant or a shape set, with the shapes swapped for `shapes` if that is given.
    pub fn load(self, shapes: Option<&Path>) -> Result<Variant, Report> {
        self.load_or_tree(shapes).0
    }

    /// Like [`Self::load`]. If it resolves but then fails its checks, the resolved tree comes too.
    pub fn load_or_tree(self, shapes: Option<&Path>) -> (Result<Variant, Report>, Option<Node>) {
        self.load_counting(shapes, &mut 0)
    }

    /// The same, which adds the bytes of values that it read and copied, and its checks' steps, to `work`.
    pub(super) fn load_counting(
        self,
        shapes: Option<&Path>,
        work: &mut usize,
    ) -> (Result<Variant, Report>, Option<Node>) {
        let Self { mut resolver, file, level } = self;
        let (base, level) = level.unzip();
        let resolved = resolver.resolve(file, base.flatten(), shapes);
        *work = work.saturating_add(resolver.work);
        let Some(Resolved { mut tree, weights, origin }) = resolved else {
            return (Err(resolver.reader.into_report()), None);
        };
        let source = origin.own.clone();
        match rules::check(resolver.reader, origin, &mut tree, work) {
            Ok((rules, mut report)) if level.is_some() && rules.goal.win.is_none() => {
                let help = "give it or the base a goal, as in `goal: (win: \"cleared >= 5\")`";
                report.add(Diagnostic::error("it cannot be won").at(&tree.place).help(help));
                report.sort();
                (Err(report), Some(tree))
            }
            Ok((rules, warnings)) => {
                let traits = rules::Traits::of(&rules);
                // With other shapes it is another game, whose wins are not the level's.
                let level = level.filter(|_| shapes.is_none());
                let loaded = Loaded { rules, traits, tree, source, weights, warnings, level };
                (Ok(Variant(Arc::new(loaded))), None)
            }
            Err(report) => (Err(report), Some(tree)),
        }
    }

    /// The errors and warnings of a kicks file.
    pub fn check_kicks(mut self) -> Report {
        let tables = self.resolver.kick_tables(&self.file);
        rules::kicks::read(&mut self.resolver.reader, tables.as_ref());
        self.resolver.reader.into_report()
    }
}
