//! What the editor as a whole can be asked to do, and doing it.

use std::path::PathBuf;

use super::files::Question;
use super::{Editor, Tab};
use crate::editor::{Part, Template};
use crate::game::Game;
use crate::order::Orderable;
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::scene::Go;
use crate::ui::scenes::demo::Demo;
use crate::ui::scenes::play::{MatchLobby, Play};
use crate::variant::{Kind, Listing};

/// Something asked of the editor as a whole, by a button or a key.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Show(Tab),
    /// Edit this part of a pack.
    Choose(Part),
    /// Edit the part that is so much later.
    Step(isize),
    Undo,
    Redo,
    Play,
    /// Show the moves that the solver has found.
    Solution,
    Faults,
    Save,
    SaveAs,
    CopyLink,
    Browse,
    Gallery,
    /// Give up this project for something else, asking first if work would be lost.
    Leave(Next),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Next {
    New(Template),
    GameOfShapes,
    File(PathBuf),
    Listed(Listing),
    Back,
    Quit,
}

impl Editor {
    pub(super) fn command(&mut self, command: Command, app: &mut App) -> Go {
        match command {
            Command::Show(tab) => self.tab = tab,
            Command::Choose(part) => self.project.choose(part),
            Command::Step(step) => {
                let number = self.project.part().number().saturating_add_signed(step);
                self.project.choose(Part::numbered(number));
            }
            Command::Undo => self.project.undo(),
            Command::Redo => self.project.redo(),
            Command::Play => return self.play(app),
            Command::Solution => return self.show_solution(app),
            Command::Faults => self.question = Some(Question::Faults),
            Command::Save => return self.save(app),
            Command::SaveAs => self.choose(app, true),
            Command::CopyLink => self.copy_link(app),
            Command::Browse => self.choose(app, false),
            Command::Gallery => {
                let mut listings = self.project.library().listings_of(&Kind::PLAYABLE_OR_PACK);
                listings.order_by_key(|listing| listing.name.to_lowercase());
                self.question = Some(Question::Gallery(listings));
            }
            Command::Leave(next) if self.project.is_edited() => {
                self.question = Some(Question::Unsaved(next));
            }
            Command::Leave(next) => return self.leave(next, app),
        }
        Go::Stay
    }

    fn play(&mut self, app: &mut App) -> Go {
        let Some(variant) = self.project.variant().cloned() else {
            self.question = Some(Question::Faults);
            return Go::Stay;
        };
        self.rest(app);
        let request = Request::new(variant).unrecorded();
        // A pack's map plays its levels alone, even those that have attacks.
        if MatchLobby::suits(&request) && !self.project.is_pack() {
            return Go::push(MatchLobby::new(request, None, app));
        }
        Go::push(Play::new(app, request))
    }

    fn show_solution(&mut self, app: &mut App) -> Go {
        let Some((variant, moves)) =
            self.project.variant().zip(self.analysis.solution(&self.survey))
        else {
            return Go::Stay;
        };
        let demo = Demo::of_moves(
            Game::of_level(variant),
            moves.to_vec(),
            app.tr("editor.solution"),
            None,
        );
        self.rest(app);
        Go::push(demo)
    }

    /// Keeps the work safe, and leaves the processor to the scene that comes over this one.
    fn rest(&mut self, app: &mut App) {
        self.save_recovery_copy(app);
        self.analysis.stop();
        self.survey.interrupt();
    }
}
