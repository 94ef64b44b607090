//! A friend's result, and the way to play the same deal against it.

use std::sync::Arc;

use egui::{RichText, Sense, Ui, vec2};

use super::Comparison;
use super::watching::Watching;
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::rival::Rival;
use crate::ui::scene::{Go, Scene};
use crate::ui::scenes::lobby::Lobby;
use crate::ui::scenes::play::Play;
use crate::ui::stage::Preview;
use crate::ui::widgets::{self, Button};
use crate::ui::{fonts, text};
use crate::variant::rules::Look;

/// The height of all that is on the page but the picture.
const AROUND_PICTURE: f32 = 270.0;
/// The same for the boards of a comparison.
const AROUND_BOARDS: f32 = 380.0;
/// How many of the latest games of the same rules are read to find one of the same deal.
const SEARCHED: usize = 20;

pub(super) struct ChallengeScene {
    rival: Arc<Rival>,
    request: Request,
    /// The board as it starts, which gives nothing away.
    preview: Preview,
    watching: Watching,
    /// With the player's best game of this deal, if there is one.
    comparison: Option<Comparison>,
}

impl ChallengeScene {
    pub fn new(rival: Arc<Rival>, app: &mut App) -> ChallengeScene {
        let request = Request::against(rival.clone(), app.today());
        let board = request.game(&rival.link.setup()).board().clone();
        let preview = Preview::of(board, rival.link.variant.clone());
        let comparison = compare(&rival, app);
        ChallengeScene { rival, request, preview, watching: Watching::default(), comparison }
    }

    fn headline(&self, ui: &mut Ui, app: &App) {
        let (replay, end) = (&self.rival.replay, &self.rival.end);
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::section(ui, &app.tr("link.challenge"));
        let result = app.text.result(replay.head.rank, &replay.standing);
        let beat = RichText::new(app.tr_with("link.beat", &[("result", &result)]));
        ui.label(beat.font(fonts::bold(34.0)).color(app.theme.colors.accent));
        ui.label(match self.request.challenge {
            Some(day) if day.date == app.today() => app.tr("link.on_today"),
            Some(day) => app.tr_with("link.on_date", &[("date", &day.date)]),
            None => app.tr("link.on_shapes"),
        });
        let mut details = vec![app.text.moves(end.turns()), text::short_clock(end.time())];
        details.extend(replay.standing.assisted.then(|| app.tr("play.assisted")));
        widgets::note(ui, &details.join("  ·  "));
    }

    fn body(&mut self, ui: &mut Ui, height: f32, app: &mut App) -> Go {
        if let Some(comparison) = &self.comparison {
            comparison.show(ui, height - AROUND_BOARDS, app);
        } else {
            ui.vertical_centered(|ui| self.headline(ui, app));
            // On a short screen the buttons matter more.
            if height > AROUND_PICTURE + 80.0 {
                let size = vec2(ui.available_width(), (height - AROUND_PICTURE).min(340.0));
                let (room, _) = ui.allocate_exact_size(size, Sense::hover());
                self.preview.paint(ui.painter(), room.shrink(4.0), app);
            }
        }
        let keys: &[_] = match self.comparison.as_ref().map(Comparison::is_lost) {
            None => &["link.accept", "link.watch", "action.rules"],
            Some(true) => &["results.again", "link.answer", "link.watch", "action.rules"],
            Some(false) => &["link.answer", "results.again", "link.watch", "action.rules"],
        };
        let first = Button::new(app.tr(keys[0])).primary().wide().clicked(ui).then_some(keys[0]);
        let other = widgets::buttons(ui, keys[1..].iter().map(|key| Button::new(app.tr(key))));
        match first.or(other.map(|index| keys[index + 1])) {
            Some("link.watch") => self.watching.ask(&self.rival, app),
            Some("action.rules") => {
                Go::push(Lobby::received(self.request.clone(), self.rival.link.clone()))
            }
            Some("link.answer") => {
                self.comparison.iter().for_each(|comparison| comparison.answer(app));
                Go::Stay
            }
            Some(_) => Go::push(Play::new(app, self.request.clone())),
            None => Go::Stay,
        }
    }
}

/// The rival's game beside the best recent one on record that began as it did.
fn compare(rival: &Arc<Rival>, app: &mut App) -> Option<Comparison> {
    let (records, rules) = (app.profile.records(), rival.link.variant.rules_digest());
    let games = records.iter().rev().filter(|it| it.rules() == rules && it.standing.turns > 0);
    let played = games.take(SEARCHED).filter_map(|game| Some((game, app.profile.replay(game)?)));
    let same = played.filter(|(_, own)| rival.has_deal_of(own));
    let (_, own) = same.max_by_key(|(game, _)| (game.merit(), game.standing.score))?;
    let end = own.verify().map_err(|report| app.warn(crate::store::first_line(&report))).ok()?;
    Some(Comparison::new(rival.clone(), own, end))
}

impl Scene for ChallengeScene {
    fn name(&self) -> &'static str {
        "challenge"
    }

    fn look(&self) -> Look {
        self.preview.variant.rules().look
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let answer = self.watching.show(ui, &self.rival, app);
        let (title, height) =
            (app.text.title(&self.preview.variant), widgets::frame(ui)[1].height());
        let mut go = Go::Stay;
        let back = widgets::column_page(ui, app, &title, |ui, app| go = self.body(ui, height, app));
        answer.unwrap_or(if back { Go::Back } else { go })
    }

    fn resume(&mut self, app: &mut App) {
        self.comparison = compare(&self.rival, app);
    }

    fn facts(&self) -> serde_json::Value {
        serde_json::json!({ "score": self.rival.end.score(), "turns": self.rival.end.turns() })
    }
}
