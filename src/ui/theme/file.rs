//! Reads theme files: the shipped ones, and those in the player's `themes` folder.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;

use egui::Color32;
use ron::extensions::Extensions;
use serde::Deserialize;

use super::Theme;
use super::look::Looks;
use crate::document::Source;
use crate::replay::lines::Fault;
use crate::storage::{Home, Storage};
use crate::variant::rules::Look;

/// The newest format of themes. A theme that states none is in format 1.
const FORMAT: u32 = 1;

/// The first is the default.
const SHIPPED: [(&str, &str); 4] = [
    ("dark", include_str!("../../../resources/themes/dark.ron")),
    ("light", include_str!("../../../resources/themes/light.ron")),
    ("high-contrast", include_str!("../../../resources/themes/high-contrast.ron")),
    ("color-safe", include_str!("../../../resources/themes/color-safe.ron")),
];

/// A colour written `"#rrggbb"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Hex(Color32);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match Color32::from_hex(&text) {
            Ok(color) if color.is_opaque() => Ok(Hex(color)),
            _ => Err(format!("{text:?} is not a colour; write one like \"#4caf50\"")),
        }
    }
}

/// Declares the colours once for both their forms: complete, and as written in a file.
macro_rules! colors {
    ($($name:ident),*) => {
        /// The named colours of a theme. `resources/themes/dark.ron` says what each is for.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub(crate) struct Colors {
            $(pub $name: Color32),*
        }

        #[derive(Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct WrittenColors {
            $($name: Option<Hex>),*
        }

        impl WrittenColors {
            fn over(&self, base: Colors) -> Colors {
                Colors { $($name: self.$name.map_or(base.$name, |hex| hex.0)),* }
            }
        }
    };
}

colors!(
    sky, ground, surface, raised, line, text, muted, accent, on_accent, good, bad, well, rim, cell,
    cell_alt, block, stone, ice, gem
);

/// A theme's format alone. It is read first, since a newer theme may have fields that are unknown.
#[derive(Deserialize)]
#[serde(rename = "Theme")]
struct Version {
    format: Option<NonZeroU32>,
}

#[derive(Deserialize)]
#[serde(rename = "Theme", deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: Option<NonZeroU32>,
    extends: Option<String>,
    dark: Option<bool>,
    patterns: Option<bool>,
    own_colors: Option<bool>,
    looks: Option<Looks>,
    lightness: Option<(f32, f32)>,
    chroma: Option<f32>,
    palette: Option<Vec<Hex>>,
    #[serde(default)]
    colors: WrittenColors,
}

/// Every theme that the player can choose.
pub(crate) struct Themes(Vec<Arc<Theme>>);

impl Themes {
    /// The themes built into the program.
    pub fn shipped() -> Themes {
        let mut themes = Themes(Vec::new());
        for (name, text) in SHIPPED {
            themes.add(name, text).expect("a test loads every shipped theme");
        }
        themes
    }

    /// Adds every `.ron` file of `folder`, and returns a message for each that cannot be used.
    fn add_folder(&mut self, storage: &dyn Storage, folder: &Path) -> Vec<String> {
        let mut paths = storage.list(folder).unwrap_or_default();
        paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron")));
        // A theme may extend one that is listed after it, so those that fail are tried again.
        loop {
            let (tried, mut faults) = (paths.len(), Vec::new());
            paths
                .retain(|path| self.add_file(storage, path).map_err(|it| faults.push(it)).is_err());
            if paths.len() == tried {
                return faults;
            }
        }
    }

    /// Adds the theme in a file, or says where the file is at fault.
    pub fn add_file(&mut self, storage: &dyn Storage, path: &Path) -> Result<(), String> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let source = Source::load(storage, path).map_err(|fault| format!(" {}", fault.message));
        let added = source.and_then(|source| self.add(&name, &source.text));
        added.map_err(|cause| format!("{}:{cause}", path.display()))
    }

    /// The shipped themes and the player's, and a message for each file that cannot be used.
    pub fn of(home: &Home) -> (Themes, Vec<String>) {
        let mut themes = Themes::shipped();
        let faults =
            home.folder().map(|folder| themes.add_folder(home.storage(), &folder.join("themes")));
        (themes, faults.unwrap_or_default())
    }

    /// Adds a theme, or replaces the one of that name. An error reads well after `file:`.
    pub(super) fn add(&mut self, name: &str, text: &str) -> Result<(), String> {
        if let Ok(Version { format: Some(format) }) = parse(text)
            && format.get() > FORMAT
        {
            return Err(format!(" {}", Fault::Newer { found: format.get(), newest: FORMAT }));
        }
        let written: Written = parse(text)?;
        let base = match &written.extends {
            Some(base) => Some(self.find(base).ok_or_else(|| {
                let known = self.names().collect::<Vec<_>>().join(", ");
                format!(" `extends` names no theme: {base:?} is not one of {known}")
            })?),
            None => self.0.first(),
        };
        let theme = Arc::new(written.over(name, base.map(Arc::as_ref))?);
        match self.0.iter_mut().find(|known| known.name == name) {
            Some(known) => *known = theme,
            None => self.0.push(theme),
        }
        Ok(())
    }

    /// The names, shipped themes first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|theme| theme.name.as_str())
    }

    /// The theme of that name, if there is one.
    pub fn find(&self, name: &str) -> Option<&Arc<Theme>> {
        self.0.iter().find(|theme| theme.name == name)
    }

    /// The theme of that name, or the default.
    pub fn get(&self, name: &str) -> Arc<Theme> {
        Arc::clone(self.find(name).unwrap_or(&self.0[0]))
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| {
        format!("{}:{}: {}", error.span.start.line, error.span.start.col, error.code)
    })
}

impl Written {
    fn over(self, name: &str, base: Option<&Theme>) -> Result<Theme, String> {
        let palette = self.palette.map(|palette| palette.iter().map(|hex| hex.0).collect());
        let mut colors = self.colors.over(base.map(|base| base.colors).unwrap_or_default());
        if let (None, Some(line)) = (self.colors.rim, self.colors.line) {
            colors.rim = line.0;
        }
        let theme = Theme {
            name: name.to_owned(),
            colors,
            plain: colors,
            look: Look::Plain,
            motif: None,
            looks: self.looks.or(base.map(|base| base.looks)).unwrap_or_default(),
            dark: self.dark.unwrap_or(base.is_some_and(|base| base.dark)),
            patterns: self.patterns.unwrap_or(base.is_some_and(|base| base.patterns)),
            own_colors: self.own_colors.unwrap_or(base.is_some_and(|base| base.own_colors)),
            lightness: self.lightness.or(base.map(|base| base.lightness)).unwrap_or_default(),
            chroma: self.chroma.or(base.map(|base| base.chroma)).unwrap_or_default(),
            palette: palette.or(base.map(|base| base.palette.clone())).unwrap_or_default(),
        };
        let (darkest, lightest) = theme.lightness;
        if !(0.0 <= darkest && darkest <= lightest && lightest <= 1.0) {
            return Err(" `lightness` is two numbers from 0 to 1, the smaller first".into());
        }
        if !(0.0..=1.0).contains(&theme.chroma) {
            return Err(" `chroma` is a number from 0 to 1".into());
        }
        if theme.palette.is_empty() {
            return Err(" `palette` needs at least one colour".into());
        }
        Ok(theme)
    }
}
