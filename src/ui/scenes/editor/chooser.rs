//! Choosing a file: in the system's dialog, or in ours where the system has none.

use std::path::{Path, PathBuf};

use egui::{Id, Key, Ui, vec2};

use super::focus::tool;
use super::form::select_start;
use crate::order::Orderable;
use crate::storage::Storage;
use crate::text::printable;
use crate::ui::app::App;
use crate::ui::host::{FileAnswer, FileQuestion};
use crate::ui::screen::Screen;
use crate::ui::task::Task;
use crate::ui::widgets::{self, Button};
use crate::variant::{file_stem, is_ron};

const ROW: f32 = 26.0;

pub(super) enum FileChoice {
    /// A path, and whether the user has already agreed to replace the file there.
    File(PathBuf, bool),
    Cancelled,
}

pub(super) struct Chooser {
    pub saving: bool,
    /// The system's dialog while it is open.
    system: Option<Task<FileAnswer>>,
    /// Whether the user has asked for our own.
    is_browsing: bool,
    folder: PathBuf,
    /// The folder's folders and then its RON files, or why it cannot be read.
    entries: Result<Vec<(bool, PathBuf)>, String>,
    name: String,
}

fn list(storage: &dyn Storage, folder: &Path) -> Result<Vec<(bool, PathBuf)>, String> {
    let paths = storage.list(folder).map_err(|error| error.to_string())?.into_iter();
    let visible = paths.filter(|path| !name_of(path).starts_with('.'));
    let kinds = visible.map(|path| (storage.is_folder(&path), path));
    let mut entries: Vec<_> =
        kinds.filter(|(is_folder, path)| *is_folder || is_ron(path)).collect();
    entries.order_by_key(|(is_folder, path)| (!is_folder, file_stem(path).to_lowercase()));
    Ok(entries)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Chooser {
    /// Begins beside `near`, which a save also proposes as the name.
    pub fn new(app: &App, near: &Path, saving: bool) -> Chooser {
        // A page has one folder to save in, and no dialog for it.
        let only_folder = app.host.browser().and(app.library.mods_folder());
        let folder = only_folder.or(near.parent()).unwrap_or(near).to_owned();
        let is_browsing = saving && only_folder.is_some();
        let name = if saving { name_of(near) } else { String::new() };
        let question = FileQuestion {
            title: title(app, saving),
            folder: folder.clone(),
            save_as: saving.then(|| name.clone()),
            filters: vec![("RON".to_owned(), "ron"), (app.tr("editor.all_files"), "*")],
        };
        let system = (!is_browsing).then(|| Task::start(app, app.host.choose_file(question)));
        let entries = list(app.library.storage(), &folder);
        Chooser { saving, system, is_browsing, entries, folder, name }
    }

    pub fn show(&mut self, ui: &Ui, app: &App, mods: Option<&Path>) -> Option<FileChoice> {
        let mut choice = match Task::finish(&mut self.system) {
            Some(FileAnswer::Chosen(path)) => Some(FileChoice::File(path, true)),
            Some(FileAnswer::Cancelled) => Some(FileChoice::Cancelled),
            Some(FileAnswer::CancelledOrNoDialog) | None => None,
        };
        let is_answered = choice.is_some();
        let (name, width) = if self.is_browsing { ("chooser", 540.0) } else { ("waiting", 420.0) };
        let contents = |ui: &mut Ui| {
            ui.heading(title(app, self.saving));
            let cancel = if self.is_browsing {
                self.browse(ui, app, mods, &mut choice)
            } else {
                self.offer_ours(ui, app)
            };
            if cancel || widgets::escape(ui) {
                choice = Some(FileChoice::Cancelled);
            }
        };
        if !is_answered {
            widgets::dialog(ui, name, width, contents);
        }
        match choice? {
            // The system's dialog asked about replacing the name as typed, and not this one.
            FileChoice::File(path, _) if self.saving && !is_ron(&path) => {
                Some(FileChoice::File(path.with_added_extension("ron"), false))
            }
            choice => Some(choice),
        }
    }

    /// Offers our chooser while the system's dialog is open, since a portal can accept a request and
    /// then show nothing, and after one that may never have opened. Returns whether the user cancelled.
    fn offer_ours(&mut self, ui: &mut Ui, app: &App) -> bool {
        let is_open = self.system.is_some();
        widgets::note(
            ui,
            &app.tr(if is_open { "editor.system_dialog" } else { "editor.no_choice" }),
        );
        let buttons = ui.horizontal(|ui| {
            let here = ui.add(Button::new(app.tr("editor.choose_here")));
            widgets::focus_by_default(&here);
            if here.clicked() {
                (self.system, self.is_browsing) = (None, true);
            }
            Button::new(app.tr("editor.cancel")).clicked(ui)
        });
        buttons.inner
    }

    fn enter(&mut self, storage: &dyn Storage, folder: PathBuf) {
        (self.entries, self.folder) = (list(storage, &folder), folder);
    }

    /// Returns whether the user cancelled.
    fn browse(
        &mut self,
        ui: &mut Ui,
        app: &App,
        mods: Option<&Path>,
        choice: &mut Option<FileChoice>,
    ) -> bool {
        let storage = app.library.storage();
        let folders = |ui: &mut Ui| {
            let parent = self.folder.parent().map(Path::to_owned);
            let mods = mods.map(|mods| storage.absolute(mods));
            for (key, folder) in [("editor.up", parent), ("editor.mods_folder", mods)] {
                if ui.add_enabled(folder.is_some(), tool(ui, app.tr(key))).clicked() {
                    self.enter(storage, folder.unwrap_or_default());
                }
            }
            ui.add(egui::Label::new(printable(&self.folder.display().to_string())).truncate());
        };
        if app.host.browser().is_none() {
            ui.horizontal(folders);
        }
        let picked = self.entries(ui, app);

        let id = Id::unique("file name");
        let field =
            widgets::text_field(ui, &mut self.name).id(id).hint_text(app.tr("editor.file_name"));
        let field = ui.add(field);
        let mut confirmed = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !confirmed && ui.memory(|memory| memory.focused().is_none()) {
            // With the stem selected, typing replaces it and keeps the extension.
            select_start(ui, id, file_stem(Path::new(&self.name)).chars().count());
            widgets::focus_by_default(&field);
        }
        let buttons = ui.horizontal(|ui| {
            let verb = app.tr(if self.saving { "editor.save" } else { "editor.open_it" });
            let button = Button::new(verb).primary().mouse_only();
            confirmed |= ui.add_enabled(!self.name.trim().is_empty(), button).clicked();
            Button::new(app.tr("editor.cancel")).mouse_only().clicked(ui)
        });

        let typed = Some(self.name.trim()).filter(|name| confirmed && !name.is_empty());
        match typed.map(|name| self.folder.join(name)) {
            Some(path) if storage.is_folder(&path) => {
                self.enter(storage, storage.canonical(&path));
                self.name.clear();
            }
            Some(path) => *choice = Some(FileChoice::File(path, false)),
            None => match picked {
                Some(path) if storage.is_folder(&path) => self.enter(storage, path),
                Some(path) if self.saving => self.name = name_of(&path),
                Some(path) => *choice = Some(FileChoice::File(path, false)),
                None => {}
            },
        }
        buttons.inner
    }

    /// Lists the folder, and returns the entry that was clicked.
    fn entries(&self, ui: &mut Ui, app: &App) -> Option<PathBuf> {
        let height = (ui.ctx().content_rect().height() - 310.0).clamp(120.0, 320.0);
        let colors = app.theme.colors;
        let well = egui::Frame::new().fill(colors.well).stroke((1.0, colors.line));
        let contents = |ui: &mut Ui| {
            ui.set_min_size(vec2(ui.available_width(), height));
            match &self.entries {
                Ok(entries) if !entries.is_empty() => return self.rows(ui, entries, height),
                Ok(_) => widgets::note(ui, &app.tr("editor.empty_folder")),
                Err(cause) => widgets::note(ui, cause),
            };
            None
        };
        well.corner_radius(8).inner_margin(6).show(ui, contents).inner
    }

    fn rows(&self, ui: &mut Ui, entries: &[(bool, PathBuf)], height: f32) -> Option<PathBuf> {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.y) = (0.0, 2.0);
        let row = Screen::of(ui.ctx()).target(ROW);
        ui.spacing_mut().interact_size.y = row;
        let mut picked = None;
        let list =
            widgets::scroll_area(ui).id_salt(&self.folder).max_height(height).auto_shrink(false);
        list.show_rows(ui, row, entries.len(), |ui, rows| {
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                for (is_folder, path) in &entries[rows] {
                    let name = name_of(path);
                    let label = printable(&name) + if *is_folder { "/" } else { "" };
                    let row = egui::Button::selectable(name == self.name, label).truncate();
                    if ui.add(row).clicked() {
                        picked = Some(path.clone());
                    }
                }
            });
        });
        picked
    }
}

fn title(app: &App, saving: bool) -> String {
    app.tr(if saving { "editor.save_title" } else { "editor.open_title" })
}
