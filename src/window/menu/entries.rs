//! The buttons along the top of the menu.

use crate::window::app::App;
use crate::window::editor::Editor;
use crate::window::history::{CalendarScene, RecordsScene};
use crate::window::scene::Go;
use crate::window::settings::SettingsScene;

/// Where a button leads.
type Open = fn(&mut App) -> Go;

/// Each button's text key and what it opens, from left to right.
pub(super) const ENTRIES: &[(&str, Open)] = &[
    ("menu.calendar", |app| Go::push(CalendarScene::new(app))),
    ("records.title", |app| Go::push(RecordsScene::new(app))),
    ("menu.editor", |_| Go::push(Editor::new(None))),
    ("menu.settings", |_| Go::push(SettingsScene::default())),
    ("menu.quit", |_| Go::Quit),
];
