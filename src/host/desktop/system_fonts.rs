//! Finds a font of the system for a character that the built-in ones lack.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use egui::epaint::text::{FallbackRequest, FontInsert, FontProvider};
use egui::{FontData, FontFamily};
use skrifa::MetadataProvider;

use crate::order::Orderable;

/// A search reads every font of the system, so a file full of characters that none has could stall
/// the window. After this many failed searches, such characters are drawn as boxes at once.
const MAX_FAILED_SEARCHES: u32 = 12;

/// Lists the system's fonts only when a character first needs one, which keeps start-up quick.
#[derive(Default)]
pub(crate) struct SystemFonts(Mutex<Option<Catalogue>>);

struct Catalogue {
    faces: fontdb::Database,
    loaded: HashMap<fontdb::ID, FontData>,
    failed_searches: u32,
}

impl FontProvider for SystemFonts {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        let mut catalogue = self.0.lock().ok()?;
        let weight = if matches!(request.family, FontFamily::Name(_)) { 700 } else { 400 };
        let character = request.cluster.chars().next()?;
        catalogue.get_or_insert_with(Catalogue::of_system).find(character, weight)
    }
}

impl Catalogue {
    fn of_system() -> Catalogue {
        let mut faces = fontdb::Database::new();
        faces.load_system_fonts();
        Catalogue { faces, loaded: HashMap::new(), failed_searches: 0 }
    }

    fn find(&mut self, character: char, weight: u16) -> Option<FontInsert> {
        if self.failed_searches >= MAX_FAILED_SEARCHES {
            return None;
        }
        let mut faces: Vec<_> = self.faces.faces().collect();
        faces.order_by_key(|face| {
            let name = &face.post_script_name;
            let sans = ["Sans", "Gothic", "Segoe"].iter().any(|word| name.contains(word));
            let slanted = face.style != fontdb::Style::Normal;
            (slanted, !sans, face.monospaced, face.weight.0.abs_diff(weight), name.len())
        });
        let covers = |bytes: &[u8], index| {
            skrifa::FontRef::from_index(bytes, index)
                .is_ok_and(|font| font.charmap().map(character).is_some())
        };
        let found =
            faces.iter().find(|face| self.faces.with_face_data(face.id, covers) == Some(true));
        let Some(face) = found else {
            self.failed_searches += 1;
            return None;
        };
        if !self.loaded.contains_key(&face.id) {
            let read = |bytes: &[u8], index| FontData::from_blob(Arc::new(bytes.to_vec()), index);
            self.loaded.insert(face.id, self.faces.with_face_data(face.id, read)?);
        }
        Some(FontInsert::new(&face.post_script_name, self.loaded[&face.id].clone(), Vec::new()))
    }
}
