//! The head of a map: what the pack is, and the buttons that send it, keep it and edit it.

use std::path::PathBuf;

use egui::{Key, Modifiers, Ui};

use crate::document::Report;
use crate::editor::Project;
use crate::link;
use crate::ui::app::App;
use crate::ui::scene::Go;
use crate::ui::scenes::editor::Editor;
use crate::ui::scenes::link::{copy_code, tell_kept};
use crate::ui::task::Task;
use crate::ui::widgets::{self, Button};
use crate::variant::Pack;

#[derive(Clone, Copy)]
enum Verb {
    Copy,
    Keep,
    Edit,
}

/// Each button's text key and its key. Only a received pack has more than the first.
const BUTTONS: [(Verb, &str, Key); 3] = [
    (Verb::Copy, "link.copy", Key::C),
    (Verb::Keep, "link.keep", Key::K),
    (Verb::Edit, "link.edit", Key::E),
];

/// What a button's work gives. Each loads every level, so it is done in the background.
enum Done {
    Code(String),
    ToKeep((PathBuf, String)),
    ToEdit((PathBuf, String)),
}

pub(super) struct About {
    is_received: bool,
    task: Option<Task<Result<Done, Report>>>,
}

impl About {
    pub fn new(is_received: bool) -> About {
        About { is_received, task: None }
    }

    pub fn show(&mut self, ui: &mut Ui, pack: &Pack, app: &App) {
        let author = Some(pack.author()).filter(|it| !it.is_empty());
        let author = author.map(|author| app.tr_with("map.by", &[("author", &author)]));
        let lines = [app.text.pack_description(pack)].into_iter().chain(author);
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            lines.filter(|it| !it.is_empty()).for_each(|it| _ = widgets::note(ui, &it));
        });
        let offered = &BUTTONS[..if self.is_received { BUTTONS.len() } else { 1 }];
        let button = |&(_, label, key): &(Verb, &str, Key)| {
            Button::new(app.tr(label)).key(key.name()).small().mouse_only()
        };
        let pressed = match offered {
            [only] => {
                ui.vertical_centered(|ui| button(only).quiet().clicked(ui)).inner.then_some(0)
            }
            _ => widgets::buttons(ui, offered.iter().map(button)),
        };
        let is_typed =
            |it: &(_, _, Key)| ui.input_mut(|input| input.consume_key(Modifiers::NONE, it.2));
        if let Some(index) = pressed.or_else(|| offered.iter().position(is_typed)) {
            let (verb, pack, library) = (offered[index].0, pack.clone(), app.library.clone());
            self.task = Some(Task::start(app, async move {
                match verb {
                    Verb::Copy => link::pack::code(&pack).await.map(Done::Code),
                    Verb::Keep => link::pack::as_mod(&pack, &library).await.map(Done::ToKeep),
                    Verb::Edit => link::pack::as_mod(&pack, &library).await.map(Done::ToEdit),
                }
            }));
        }
    }

    /// Finishes what a button began, once its work is done.
    pub fn poll(&mut self, app: &mut App) -> Option<Go> {
        match Task::finish(&mut self.task)? {
            Ok(Done::Code(code)) => copy_code(code, app),
            Ok(Done::ToKeep(file)) => tell_kept(link::write_mod(&app.library, file), app),
            Ok(Done::ToEdit((path, text))) => {
                let project = Project::unsaved(&app.library, path, &text);
                return Some(Go::push(Editor::new(app, Some(project))));
            }
            Err(report) => app.warn(crate::store::first_line(&report)),
        }
        None
    }
}
