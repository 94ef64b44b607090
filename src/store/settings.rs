//! A player's preferences: a RON file that may be edited by hand, and is read as a mod is.
//!
//! Saving rewrites only the values that have changed. Comments, a misspelt field and the changes
//! that another copy has made all stay as they are.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;

use super::folder::Folder;
use crate::document::{Diagnostic, Node, Reader, Report, Source, Value};
use crate::game::Handling;
use crate::order::Orderable;

const FORMAT: u32 = 1;

/// How a falling piece is steered on a touch screen.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) enum TouchControls {
    Gestures,
    Buttons,
}

impl TouchControls {
    #[cfg(feature = "ui")]
    pub const ALL: [Self; 2] = [Self::Gestures, Self::Buttons];
}

/// A player's preferences.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    /// A theme's name; empty for the usual one.
    pub theme: String,
    /// A language's code; empty for the system's.
    pub language: String,
    /// The size of text, in percent.
    pub text_scale: u16,
    /// Whether animation is kept to a minimum.
    pub reduced_motion: bool,
    /// Whether shapes are told apart by patterns as well as by colours.
    pub patterns: bool,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// Whether sound is off.
    pub muted: bool,
    /// The loudness, in percent.
    pub volume: u8,
    /// How held keys repeat.
    pub handling: Handling,
    /// How a falling piece is steered on a touch screen.
    pub touch_controls: TouchControls,
    /// The W3C key codes of each action that has been rebound.
    pub keys: BTreeMap<String, Vec<String>>,
    /// Whether figures such as pieces a second are shown during a game.
    pub live_figures: bool,
    /// The first-game prompts that have been shown.
    pub seen: BTreeSet<String>,
    /// The variant that the menu opens on.
    pub last_played: String,
    /// The address of a site that serves the game, for copied links to begin with; empty for none.
    pub site: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: String::new(),
            language: String::new(),
            text_scale: 100,
            reduced_motion: false,
            patterns: false,
            fullscreen: false,
            muted: false,
            volume: 70,
            handling: Handling::default(),
            touch_controls: TouchControls::Gestures,
            keys: BTreeMap::new(),
            live_figures: true,
            seen: BTreeSet::new(),
            last_played: String::new(),
            site: String::new(),
        }
    }
}

fn ron(value: &impl serde::Serialize) -> String {
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    ron::ser::to_string_pretty(value, one_line).expect("settings are plain data")
}

impl Settings {
    pub const FILE: &str = "settings.ron";

    /// Each field's name, and its value as RON.
    fn fields(&self) -> Vec<(&'static str, String)> {
        vec![
            ("format", ron(&FORMAT)),
            ("theme", ron(&self.theme)),
            ("language", ron(&self.language)),
            ("text_scale", ron(&self.text_scale)),
            ("reduced_motion", ron(&self.reduced_motion)),
            ("patterns", ron(&self.patterns)),
            ("fullscreen", ron(&self.fullscreen)),
            ("muted", ron(&self.muted)),
            ("volume", ron(&self.volume)),
            ("handling", ron(&self.handling)),
            ("touch_controls", ron(&self.touch_controls)),
            ("keys", ron(&self.keys)),
            ("live_figures", ron(&self.live_figures)),
            ("seen", ron(&self.seen)),
            ("last_played", ron(&self.last_played)),
            ("site", ron(&self.site)),
        ]
    }

    pub fn field_names() -> Vec<&'static str> {
        Self::default().fields().into_iter().map(|(name, _)| name).collect()
    }

    pub(super) fn to_text(&self) -> String {
        let line = |(name, value): &(&str, String)| format!("    {name}: {value},\n");
        let fields: String = self.fields().iter().map(line).collect();
        format!("// Gridlark's settings. Your edits and comments are kept.\nSettings(\n{fields})\n")
    }

    /// Reads what it can. A value at fault is reported, and stays at its default.
    fn from_node(root: &Node, reader: &mut Reader) -> Self {
        let mut settings = Self::default();
        if !reader.format(root.get("format"), FORMAT) && is_newer(root) {
            return settings;
        }
        let names = Self::field_names();
        let fields = reader.fields(root, &names);
        let Self { theme, language, last_played, site, .. } = &mut settings;
        for (name, text) in
            [("theme", theme), ("language", language), ("last_played", last_played), ("site", site)]
        {
            set(text, reader.string(fields.get(name)).map(str::to_owned));
        }
        for (name, flag) in [
            ("reduced_motion", &mut settings.reduced_motion),
            ("patterns", &mut settings.patterns),
            ("fullscreen", &mut settings.fullscreen),
            ("muted", &mut settings.muted),
            ("live_figures", &mut settings.live_figures),
        ] {
            set(flag, reader.flag(fields.get(name)));
        }
        let scale = reader.number(fields.get("text_scale"), 50..=300, "the text's scale");
        set(&mut settings.text_scale, scale);
        set(&mut settings.volume, reader.number(fields.get("volume"), 0..=100, "the volume"));
        read_handling(reader, fields.get("handling"), &mut settings.handling);
        let controls = [("Gestures", TouchControls::Gestures), ("Buttons", TouchControls::Buttons)];
        set(&mut settings.touch_controls, reader.choice(fields.get("touch_controls"), &controls));
        for entry in reader.map(fields.get("keys")) {
            let keys = strings(reader, Some(&entry.node), "keys");
            // A mistake must not leave an action with no key, though `[]` may.
            if !keys.is_empty() || matches!(&entry.node.value, Value::List(all) if all.is_empty()) {
                settings.keys.insert(entry.key.clone(), keys);
            }
        }
        settings.seen = strings(reader, fields.get("seen"), "names").into_iter().collect();
        settings
    }

    /// The settings in `source`, and everything that is wrong with it.
    pub fn parse(source: &Arc<Source>) -> (Self, Report) {
        match Node::parse(source) {
            Ok(root) => {
                let mut reader = Reader::default();
                let settings = Self::from_node(&root, &mut reader);
                reader.report.sort();
                (settings, reader.report)
            }
            Err(fault) => (Self::default(), fault.into()),
        }
    }

    pub(super) fn load(folder: &Folder) -> (Self, Report) {
        let storage = folder.storage();
        match folder.path(Self::FILE) {
            Ok(path) if storage.exists(&path) => Source::load(storage, &path).map_or_else(
                |fault| (Self::default(), fault.into()),
                |source| Self::parse(&source),
            ),
            _ => Default::default(),
        }
    }

    /// Writes the values that differ from those in `before`.
    pub(super) fn save(&self, before: &Self, folder: &mut Folder) -> io::Result<()> {
        let (path, _lock) = (folder.path(Self::FILE)?, folder.lock()?);
        if !folder.storage().exists(&path) {
            return folder.storage().replace(&path, self.to_text().as_bytes());
        }
        let text = match Source::load(folder.storage(), &path)
            .and_then(|source| parse_struct(&source))
        {
            Ok(root) if is_newer(&root) => {
                let path = path.display();
                folder.warn(format!("{path} is from a newer Gridlark, so changes are not saved."));
                return Ok(());
            }
            Ok(root) => {
                let old = before.fields();
                let changed = self.fields().into_iter().filter(|field| !old.contains(field));
                edit(&root, changed).unwrap_or_else(|| self.to_text())
            }
            Err(fault) => {
                let aside = folder.keep_aside(&path)?;
                folder.warn_kept_aside(&path, &fault.message, &aside, "");
                self.to_text()
            }
        };
        folder.storage().replace(&path, text.as_bytes())
    }
}

fn set<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

fn strings(reader: &mut Reader, node: Option<&Node>, what: &str) -> Vec<String> {
    let items = reader.list(node, 4096, what);
    items.iter().filter_map(|item| reader.string(item)).map(str::to_owned).collect()
}

fn read_handling(reader: &mut Reader, node: Option<&Node>, handling: &mut Handling) {
    let numbers = [
        ("delay_ms", &mut handling.delay_ms),
        ("repeat_ms", &mut handling.repeat_ms),
        ("soft_drop_factor", &mut handling.soft_drop_factor),
        ("cut_ms", &mut handling.cut_ms),
        ("guard_ms", &mut handling.guard_ms),
    ];
    let flags = [
        ("turn_on_entry", &mut handling.turn_on_entry),
        ("hold_on_entry", &mut handling.hold_on_entry),
        ("cancel_on_reverse", &mut handling.cancel_on_reverse),
        ("soft_drop_ends", &mut handling.soft_drop_ends),
    ];
    let names = numbers.iter().map(|it| it.0).chain(["turn_cut_ms"]);
    let fields = reader.fields(node, &names.chain(flags.iter().map(|it| it.0)).collect::<Vec<_>>());
    let mut number = |name| reader.number(fields.get(name), 0..=u16::MAX, &format!("`{name}`"));
    handling.turn_cut_ms = number("turn_cut_ms");
    for (name, value) in numbers {
        set(value, number(name));
    }
    for (name, value) in flags {
        set(value, reader.flag(fields.get(name)));
    }
}

fn is_newer(root: &Node) -> bool {
    let format = Reader::default().value::<u64>(root.get("format"), "");
    format.is_some_and(|format| format > FORMAT.into())
}

fn parse_struct(source: &Arc<Source>) -> Result<Node, Diagnostic> {
    let root = Node::parse(source)?;
    let is_struct = matches!(root.value, Value::Struct(..)) || root.place.text().ends_with("()");
    if is_struct { Ok(root) } else { Err(Diagnostic::error("it holds no settings")) }
}

/// The text of `root`'s file with these values put in; `None` if it has no field to go by.
fn edit(root: &Node, values: impl Iterator<Item = (&'static str, String)>) -> Option<String> {
    let first = root.entries().first()?.place.range.start;
    let mut edits: Vec<_> = values
        .map(|(name, value)| match root.entries().iter().find(|entry| entry.key == name) {
            Some(entry) => (entry.node.place.range.clone(), value),
            None => (first..first, format!("{name}: {value},\n    ")),
        })
        .collect();
    edits.order_by_key(|(range, _)| range.start);
    let mut text = root.place.source.text.clone();
    for (range, value) in edits.into_iter().rev() {
        text.replace_range(range, &value);
    }
    Some(text)
}
