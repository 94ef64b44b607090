//! A position as text to copy and paste: a fumen, or where that cannot hold it the board's drawing.

use egui::Ui;

use super::Practice;
use crate::fumen::{self, Fumen};
use crate::game::falling::{Checkpoint, Queue};
use crate::grid::Board;
use crate::ui::app::App;
use crate::ui::input::Input;
use crate::ui::widgets;
use crate::variant::Variant;

pub(super) fn write(checkpoint: &Checkpoint) -> String {
    let (variant, board) = (checkpoint.variant(), checkpoint.board());
    fumen::write(variant, board, &checkpoint.queue()).unwrap_or_else(|| board.to_string())
}

/// The board in `text` and any pieces with it, or else why it has none.
fn read(text: &str, variant: &Variant, app: &App) -> Result<(Board, Option<Queue>), String> {
    let refusal = |why: String| app.tr_with("practice.bad_paste", &[("why", &why)]);
    if let Some(fumen) = Fumen::find(text) {
        return Ok((
            fumen.board(variant).map_err(refusal)?,
            fumen.queue(variant).map_err(refusal)?,
        ));
    }
    // A browser's prompt turns line ends into spaces.
    let (rows, width): (Vec<_>, _) = (text.split_whitespace().collect(), variant.board().width());
    // Any letter draws a block, so whole rows and some empty cell must tell a drawing from words.
    if !text.contains('.') || rows.iter().any(|row| row.chars().count() != width as usize) {
        return Err(app.tr_with("practice.no_paste", &[("width", &width)]));
    }
    let board = variant.parse_board(&rows.join("\n"));
    Ok((board.map_err(|report| refusal(report.to_string()))?, None))
}

impl Practice {
    /// Sets up the position that was pasted in this frame, if one was.
    pub(super) fn take_paste(&mut self, ui: &Ui, app: &mut App) {
        let is_answer = |input: &mut Input| self.awaits_paste && matches!(input, Input::Link(_));
        let text = match app.input.extract_if(.., is_answer).next() {
            Some(Input::Link(text)) => Some(text),
            _ => widgets::pasted(ui),
        };
        let Some(text) = text else { return };
        self.awaits_paste = false;
        let mut checkpoint = self.history.present().clone();
        match read(&text, checkpoint.variant(), app) {
            Ok((board, queue)) => {
                checkpoint.set_board(board);
                match queue {
                    Some(queue) => {
                        self.queue = queue;
                        self.deal_queue(checkpoint, app);
                    }
                    None => self.travel(|history| history.set_up(checkpoint), app),
                }
            }
            Err(why) => app.warn(why),
        }
    }
}
