//! Links in and out.
//!
//! | scene | job |
//! |---|---|
//! | [`Opening`] | Reads a link and plays its moves, or says why it cannot. |
//! | [`Lobby`](super::lobby::Lobby) | Shows a received mod or deal, with [`keep_or_edit`]. |
//! | [`challenge`] | Shows a friend's result, and starts the same deal. |
//! | [`Comparison`] | Sets the two games side by side, there and in the results. |
//! | [`Share`] | Asks how much of a game to send. |

mod challenge;
mod comparison;
mod opening;
mod share;
mod watching;

use std::path::PathBuf;

use egui::Ui;

pub(crate) use self::comparison::Comparison;
pub(crate) use self::opening::Opening;
pub(crate) use self::share::{Share, copy, copy_code, share_daily};
pub(crate) use self::watching::Watching;
use super::editor::Editor;
use crate::document::Diagnostic;
use crate::editor::Project;
use crate::link::Link;
use crate::ui::app::App;
use crate::ui::scene::Go;
use crate::ui::widgets::{self, Button};

/// Opens the text that was pasted in this frame, if any was.
pub(crate) fn open_pasted(ui: &Ui, app: &App) -> Option<Go> {
    Some(Go::push(Opening::of_text(widgets::pasted(ui)?, app)))
}

/// The buttons that make a received mod the player's own.
pub(crate) fn keep_or_edit(ui: &mut Ui, link: &Link, app: &mut App) -> Option<Go> {
    let labels = ["link.keep", "link.edit"].map(|key| Button::new(app.tr(key)));
    if widgets::buttons(ui, labels)? == 1 {
        let (path, text) = link.as_mod(&app.library);
        let project = Project::unsaved(&app.library, path, &text);
        return Some(Go::push(Editor::new(app, Some(project))));
    }
    tell_kept(link.keep(&app.library), app);
    None
}

/// Says where a received file was kept, or why it was not.
pub(crate) fn tell_kept(kept: Result<PathBuf, Diagnostic>, app: &mut App) {
    match kept {
        Ok(path) => {
            let file = path.file_name().unwrap_or_default().display();
            app.toast(app.tr_with("link.kept", &[("file", &file)]));
        }
        Err(fault) => app.warn(fault.message),
    }
}
