//! Maps of named formulas: scoring terms, counters and the figures beside the board.

use egui::{Id, RichText, Ui};

use super::bar::tool;
use super::form::{Form, Look};
use crate::document::{Entry, Node, Value};
use crate::editor::{Edit, Route};
use crate::text::printable;
use crate::variant::rules::Fact;
use crate::window::fonts;

/// The fields that hold a formula, where an entry is a struct.
const PARTS: [&str; 5] = ["start", "turn", "enter", "tick", "value"];

/// The map at `path`. New entries are called `stem` and a number.
pub(super) fn map(ui: &mut Ui, form: &mut Form<'_>, path: &str, stem: &str) {
    let map = Route::to(path);
    let entries = form.project.value(&map).map_or(&[][..], |map| map.entries());
    let width = |entry: &Entry| {
        let ink = form.app.theme.colors.text;
        ui.painter().layout_no_wrap(entry.key.clone(), fonts::regular(14.0), ink).size().x + 16.0
    };
    let names =
        entries.iter().map(width).fold(form.names, f32::max).min(ui.available_width() * 0.36);
    for entry in entries.iter().filter(|entry| !entry.node.is_none()) {
        row(ui, form, &map, entry, names);
    }
    if form.button(ui, "editor.add_formula", true) {
        let mut keys = (1..).map(|number| format!("{stem}{number}"));
        let key =
            keys.find(|key| entries.iter().all(|entry| entry.key != *key)).unwrap_or_default();
        form.edit(Edit::Set(map.key(&key), "0".to_owned()));
    }
}

fn row(ui: &mut Ui, form: &mut Form<'_>, map: &Route, entry: &Entry, names: f32) {
    let route = map.key(&entry.key);
    let parts: Vec<&str> =
        PARTS.into_iter().filter(|part| entry.node.get(part).is_some()).collect();
    let is_struct = matches!(entry.node.value, Value::Struct(..));
    ui.horizontal_top(|ui| {
        if form.project.own(&route).is_some() {
            let look = Look { width: Some(names), ..Look::default() };
            let typed = form.typed(ui, Id::unique((&route, "key")), &entry.key, look);
            let key = typed.entered.map(|key| key.trim().to_owned());
            if let Some(key) = key.filter(|key| *key != entry.key) {
                form.edit(Edit::Rename(route.clone(), key));
            }
        } else {
            form.name(ui, &printable(&entry.key), names).on_hover_text(form.tr("editor.inherited"));
        }
        let remove = |form: &mut Form<'_>, ui: &mut Ui| {
            if ui.add(tool("×").quiet()).on_hover_text(form.tr("editor.remove")).clicked() {
                form.edit(Edit::Clear(route.clone()));
            }
        };
        form.with_trailing(ui, remove, |form, ui| {
            if !is_struct {
                return form.formula_field(ui, &route, None);
            }
            ui.vertical(|ui| {
                for part in parts {
                    ui.horizontal_top(|ui| {
                        form.name(ui, part, 36.0);
                        form.formula_field(ui, &route.field(part), None);
                    });
                }
            });
        });
    });
    let key = Node { place: entry.place.clone(), value: Value::Atom };
    form.faults(ui, Some(&key));
    form.faults(ui, Some(&entry.node));
}

/// What a formula can read.
pub(super) fn names(ui: &mut Ui, form: &mut Form<'_>) {
    let own =
        ["options", "counters"].into_iter().filter_map(|path| form.project.value(&Route::to(path)));
    let own = own.flat_map(|map| map.entries()).filter(|entry| !entry.node.is_none());
    let names: Vec<String> =
        Fact::ALL.iter().map(|&it| it.to_owned()).chain(own.map(|it| printable(&it.key))).collect();
    let muted = form.app.theme.colors.muted;
    ui.label(RichText::new(names.join("  ")).monospace().color(muted));
    ui.label(
        RichText::new(
            "if(a, b, c)  min(a, b)  max(a, b)  before(name)  tagged(tag)  [0, 100, 300][groups]",
        )
        .monospace(),
    );
}
