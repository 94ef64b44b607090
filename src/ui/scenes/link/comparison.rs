//! The end of a challenge: both games side by side, and the ways to go on.

use std::cmp::Ordering;
use std::sync::Arc;

use egui::{Align2, Color32, RichText, Sense, Ui, vec2};

use super::spoiler::Watching;
use crate::game::Game;
use crate::link::Link;
use crate::replay::{Replay, Session};
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::rival::Rival;
use crate::ui::scene::{Go, Scene};
use crate::ui::scenes::play::Play;
use crate::ui::stage::{Preview, draw};
use crate::ui::widgets::{self, Button};
use crate::ui::{fonts, text};
use crate::variant::Mode;

/// The height of all that is on the page but the boards.
const AROUND_BOARDS: f32 = 400.0;

pub(crate) struct Comparison {
    rival: Arc<Rival>,
    request: Request,
    /// The player's own game.
    replay: Replay,
    end: Game,
    /// The player's last board, and then the rival's.
    boards: [Preview; 2],
    watching: Watching,
    /// Whether the game's results lie under it. They have the way to play again.
    covers_results: bool,
}

impl Comparison {
    /// Of the player's `replay`, which gives `end`. `None` unless `request` has a rival.
    pub fn new(request: &Request, replay: Replay, end: Game) -> Option<Comparison> {
        let rival = request.rival.clone()?;
        let boards = [&end, &rival.end]
            .map(|game| Preview::of(game.board().clone(), game.variant().clone()));
        let (request, watching) = (request.clone(), Watching::default());
        Some(Comparison { rival, request, replay, end, boards, watching, covers_results: false })
    }

    /// Of `session`, which was played on `request`.
    pub fn of_session(request: &Request, session: &Session) -> Option<Comparison> {
        request.rival.as_ref()?;
        Comparison::new(request, session.replay(), session.game().clone())
    }

    /// The same, to be pushed over the game's results.
    pub fn over_results(self) -> Comparison {
        Comparison { covers_results: true, ..self }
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
        if board_height > 60.0 {
            let (room, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), board_height), Sense::hover());
            let (left, right) = room.split_left_right_at_fraction(0.5);
            for (board, half) in self.boards.iter().zip([left, right]) {
                board.paint(ui.painter(), half.shrink(6.0), app);
            }
        }
        let count = |of: fn(&Game) -> u64| games.map(|game| text::number(of(game) as i64));
        let is_falling = self.end.variant().mode() == Mode::Falling;
        for (key, values) in [
            (if is_falling { "figure.pieces" } else { "figure.moves" }, count(Game::turns)),
            (
                if is_falling { "figure.lines" } else { "figure.groups" },
                count(|it| it.stats().groups),
            ),
            ("figure.combo", count(|it| it.stats().best_streak)),
            ("figure.time", games.map(|game| text::short_clock(game.time()))),
        ] {
            row(ui, &app.tr(key), values.map(|value| (value, colors.text)), 16.0, app);
        }
    }

    fn body(&mut self, ui: &mut Ui, height: f32, app: &mut App) -> Go {
        if app.screen().short {
            return ui.columns(2, |halves| {
                widgets::card(&mut halves[0], |ui| self.table(ui, 0.0, app));
                halves[1].vertical_centered(|ui| self.headline(ui, app));
                self.buttons(&mut halves[1], app)
            });
        }
        ui.vertical_centered(|ui| self.headline(ui, app));
        let cells = draw::board_size(self.end.variant().board());
        let tallest = (ui.available_width() / 2.0 - 14.0) * cells.y / cells.x;
        widgets::card(ui, |ui| self.table(ui, (height - AROUND_BOARDS).min(tallest), app));
        self.buttons(ui, app)
    }

    fn buttons(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        if Button::new(app.tr("link.answer")).primary().wide().clicked(ui) {
            match Link::of_replay(&self.replay) {
                // The rules go back as their author wrote them.
                Ok(link) => {
                    super::copy(&Link { variant: self.request.variant.clone(), ..link }, app)
                }
                Err(report) => app.warn(crate::store::first_line(&report)),
            }
        }
        let onward = if self.covers_results { "link.results" } else { "results.again" };
        let others = ["link.watch", onward].map(|key| Button::new(app.tr(key)));
        match widgets::buttons(ui, others) {
            Some(0) => self.watching.ask(&self.rival, app),
            Some(_) if self.covers_results => Go::Back,
            Some(_) => Go::replace(Play::new(app, self.request.clone())),
            None => Go::Stay,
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

impl Scene for Comparison {
    fn name(&self) -> &'static str {
        "comparison"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let answer = self.watching.show(ui, &self.rival, app);
        let (title, height) =
            (app.text.title(&self.request.variant), widgets::frame(ui)[1].height());
        let mut go = Go::Stay;
        let back = super::column(ui, app, &title, |ui, app| go = self.body(ui, height, app));
        answer.unwrap_or(if back { Go::Back } else { go })
    }

    fn facts(&self) -> serde_json::Value {
        serde_json::json!({ "scores": [self.end.score(), self.rival.end.score()] })
    }
}
