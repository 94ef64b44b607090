//! Loading for the editor, whose files may be unsaved and may have faults.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Resolver, canonical};
use crate::document::{Diagnostic, Node, Report, Source};
use crate::variant::library::Location;
use crate::variant::{Kind, Library, Variant};

impl Library {
    /// This library, with `texts` read in place of the files at their paths.
    pub(crate) fn with_unsaved<'a>(
        &self,
        texts: impl Iterator<Item = (&'a Path, &'a str)>,
    ) -> Self {
        let unsaved: Vec<(PathBuf, String)> =
            texts.map(|(path, text)| (canonical(path), text.to_owned())).collect();
        let mut library = self.clone();
        library.unsaved = unsaved;
        library
    }

    /// Loads `source`. If it resolves but then fails its checks, the resolved tree comes as well.
    pub(crate) fn load_draft(
        &self,
        source: Arc<Source>,
    ) -> (Result<Variant, Report>, Option<Node>) {
        let mut resolver = Resolver::new(self);
        let file = resolver.parse(source);
        let mut faulty = None;
        (resolver.load_or_keep(file, None, &mut faulty), faulty)
    }

    /// The file that a name or a path in another file means.
    pub(crate) fn locate(&self, reference: &Node, kind: Kind) -> Option<Arc<Source>> {
        Some(Resolver::new(self).reference(reference, kind)?.source)
    }

    pub(super) fn read(&self, location: &Location) -> Result<Arc<Source>, Diagnostic> {
        if let Location::Disk(path) = location
            && let Some((_, text)) = self.unsaved.iter().find(|(own, _)| *own == canonical(path))
        {
            return Source::limited(&path.display().to_string(), Some(path), text);
        }
        location.read()
    }
}
