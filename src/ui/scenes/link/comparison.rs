//! The end of a challenge: both games side by side.

use std::cmp::Ordering;
use std::sync::Arc;

use egui::{Align2, Color32, RichText, Sense, Ui, vec2};

use crate::game::{Ending, Game};
use crate::link::Link;
use crate::replay::Replay;
use crate::ui::app::App;
use crate::ui::rival::Rival;
use crate::ui::stage::{Preview, draw};
use crate::ui::{fonts, text, widgets};

/// With less height than this, the boards are left out.
const SMALLEST_BOARD: f32 = 60.0;

pub(crate) struct Comparison {
    rival: Arc<Rival>,
    /// The player's own game.
    replay: Replay,
    end: Game,
    /// The player's last board, and then the rival's.
    boards: [Preview; 2],
}

impl Comparison {
    /// Of the player's `replay`, which gives `end`.
    pub fn new(rival: Arc<Rival>, replay: Replay, end: Game) -> Comparison {
        let boards = [&end, &rival.end]
            .map(|game| Preview::of(game.board().clone(), game.variant().clone()));
        Comparison { rival, replay, end, boards }
    }

    /// Whether the friend's game is the better.
    pub fn is_lost(&self) -> bool {
        self.rival.compare(&self.end).is_lt()
    }

    /// Copies the player's game as a challenge.
    pub fn answer(&self, app: &mut App) {
        match Link::of_replay(&self.replay) {
            // The rules go back as their author wrote them.
            Ok(link) => {
                super::copy(&Link { variant: self.rival.link.variant.clone(), ..link }, app)
            }
            Err(report) => app.warn(crate::store::first_line(&report)),
        }
    }

    /// Shows who won and both games, whose boards may be up to `board_height` tall.
    pub fn show(&self, ui: &mut Ui, board_height: f32, app: &App) {
        ui.vertical_centered(|ui| self.headline(ui, app));
        let cells = draw::board_size(self.end.variant().board());
        let tallest = (ui.available_width() / 2.0 - 14.0) * cells.y / cells.x;
        ui.scope(|ui| self.table(ui, board_height.min(tallest), app));
    }

    fn headline(&self, ui: &mut Ui, app: &App) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let verdict = match self.rival.compare(&self.end) {
            Ordering::Greater => "link.won",
            Ordering::Equal => "link.tied",
            Ordering::Less => "link.lost",
        };
        widgets::title(ui, &app.tr(verdict));
        if self.replay.standing.check_mark {
            let mark = RichText::new(app.tr("link.check_mark")).font(fonts::bold(14.0));
            ui.label(mark.color(app.theme.colors.good));
        } else if let Some(ending) = self.end.cause_of_end() {
            widgets::note(ui, &app.text.ending(ending)[1]);
        }
    }

    fn table(&self, ui: &mut Ui, board_height: f32, app: &App) {
        let (colors, outcome) = (app.theme.colors, self.rival.compare(&self.end));
        let (games, replays) = ([&self.end, &self.rival.end], [&self.replay, &self.rival.replay]);
        ui.spacing_mut().item_spacing.y = 0.0;
        let names = [("link.you", replays[0]), ("link.friend", replays[1])].map(|(key, replay)| {
            let help = replay.standing.assisted.then(|| app.tr("play.assisted"));
            (app.tr(key) + &help.map_or(String::new(), |it| format!("  ·  {it}")), colors.muted)
        });
        row(ui, "", names, 13.0, app);
        let results =
            [(replays[0], outcome.is_ge()), (replays[1], outcome.is_le())].map(|(it, leads)| {
                let ink = if leads { colors.accent } else { colors.text };
                (app.text.result(it.head.rank, &it.standing), ink)
            });
        row(ui, "", results, 30.0, app);
        // The last board of a packing puzzle is its solution.
        let is_spoiler =
            self.end.variant().traits().is_packing && self.end.ending() != Some(Ending::Won);
        if board_height > SMALLEST_BOARD && !is_spoiler {
            let (room, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), board_height), Sense::hover());
            let (left, right) = room.split_left_right_at_fraction(0.5);
            for (board, half) in self.boards.iter().zip([left, right]) {
                board.paint(ui.painter(), half.shrink(6.0), app);
            }
        }
        let [own, theirs] = games.map(text::figures);
        for ((key, own), (_, theirs)) in own.into_iter().zip(theirs) {
            // A figure that is a game's result stands above.
            let said = games.map(|game| text::result_key(game) == key);
            let value = |value, is_said| (if is_said { String::new() } else { value }, colors.text);
            if said != [true; 2] {
                row(ui, &app.tr(key), [value(own, said[0]), value(theirs, said[1])], 16.0, app);
            }
        }
    }
}

/// A value in the middle of each half of a line, and their `name` between them.
fn row(ui: &mut Ui, name: &str, values: [(String, Color32); 2], size: f32, app: &App) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), size + 8.0), Sense::hover());
    let (quarter, muted) = (room.width() / 4.0, app.theme.colors.muted);
    let at = |across: f32| (room.center() + vec2(across, 0.0), Align2::CENTER_CENTER);
    let width = if name.is_empty() { 2.0 * quarter - 8.0 } else { quarter * 0.8 };
    for ((value, ink), across) in values.into_iter().zip([-quarter, quarter]) {
        draw::line(ui.painter(), at(across), &value, fonts::bold(size), ink, width);
    }
    draw::line(ui.painter(), at(0.0), name, fonts::regular(13.0), muted, quarter * 1.3);
}
