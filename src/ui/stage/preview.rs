//! A still picture that stands for a game.

use egui::{Painter, Rect};

use crate::game::Game;
use crate::grid::Board;
use crate::ui::app::App;
use crate::ui::stage::draw::{self, Markings};
use crate::variant::Variant;

/// A variant, and a board from a game of it.
#[derive(Clone)]
pub(crate) struct Preview {
    pub variant: Variant,
    pub board: Board,
    markings: Markings,
}

impl Preview {
    pub fn of(board: Board, variant: Variant) -> Preview {
        Preview { markings: Markings::new(&board, &variant.rules().groups), board, variant }
    }

    /// A level's board as it starts.
    pub fn at_start(level: Variant) -> Preview {
        Preview::of(Game::of_level(&level).board().clone(), level)
    }

    /// Draws the board in the middle of `room`.
    pub fn paint(&self, painter: &Painter, room: Rect, app: &App) {
        let (state, labels) = ((&self.board, &self.markings), &self.variant.rules().cell_labels);
        let theme = app.theme.wearing(self.variant.rules().look);
        let lattice = draw::still(painter, &theme, room, &self.variant, state);
        draw::labels(painter, (&theme, &app.text), lattice, &self.board, labels);
    }
}
