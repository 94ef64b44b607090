//! Before a match: who to play and for how long, and the matches so far.

use egui::Ui;

use super::keys::SideKeys;
use super::replay::MatchViewer;
use super::table::Outsider;
use super::{MatchScene, names};
use crate::bot::opponent::Level;
use crate::document::Report;
use crate::store::MatchRecord;
use crate::text::printable;
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::scene::{Go, Scene};
use crate::ui::task::Task;
use crate::ui::widgets::{self, Button};
use crate::variant::rules::Look;
use crate::versus::{Match, Player, Terms};

const USUAL_FIRST_TO: i64 = 2;
const MOST_FIRST_TO: i64 = 10;
/// How many matches are listed.
const LISTED: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Against {
    Outsider,
    Bot,
    Friend,
}

pub(crate) struct MatchLobby {
    request: Request,
    outsider: Option<Outsider>,
    against: Against,
    level: i64,
    first_to: i64,
    /// This game's, the latest first.
    matches: Vec<MatchRecord>,
    /// A saved match that is being played up to where it was left.
    continuing: Option<Task<Result<Match, Report>>>,
}

impl MatchLobby {
    /// It offers the terms of the latest match again, or else `outsider`.
    pub fn new(request: Request, outsider: Option<Outsider>, app: &mut App) -> MatchLobby {
        let mut lobby = MatchLobby {
            request,
            outsider,
            against: Against::Bot,
            level: 1,
            first_to: USUAL_FIRST_TO,
            matches: Vec::new(),
            continuing: None,
        };
        lobby.resume(app);
        if let Some(latest) = lobby.matches.first() {
            lobby.first_to = i64::from(latest.first_to).clamp(1, MOST_FIRST_TO);
            if names::are_friends(&latest.players) {
                lobby.against = Against::Friend;
            }
        }
        if lobby.outsider.is_some() {
            lobby.against = Against::Outsider;
        }
        lobby
    }

    /// Whether `request` asks for a game that has attacks, and for nothing that is played alone.
    pub fn suits(request: &Request) -> bool {
        request.variant.traits().has_attack
            && request.practice.is_none()
            && request.challenge.is_none()
    }

    /// The latest match of the game called `name` and its score in words, if it can be continued
    /// with no outside program.
    pub fn unfinished(name: &str, app: &mut App) -> Option<(MatchRecord, String)> {
        let latest = app.profile.matches().into_iter().find(|it| it.name == name)?;
        let score = outline(&latest, app);
        (is_unfinished(&latest) && latest.players[1].name.is_empty()).then_some((latest, score))
    }

    /// Goes straight on with the latest match, if it can be continued.
    pub fn continuing_latest(mut self, app: &mut App) -> MatchLobby {
        if self.matches.first().is_some_and(|it| self.can_continue(it)) {
            _ = self.take_up(0, app);
        }
        self
    }

    /// The outside program at the chosen pace, if it is `opponent`.
    fn outsider_for(&self, opponent: &Player) -> Option<Outsider> {
        let mut outsider = self.outsider.clone().filter(|it| it.name() == opponent.name)?;
        outsider.pace = self.level as usize;
        Some(outsider)
    }

    /// A saved name starts no program: one must have been named on this command line too.
    fn can_continue(&self, record: &MatchRecord) -> bool {
        let opponent = &record.players[1];
        is_unfinished(record) && (opponent.name.is_empty() || self.outsider_for(opponent).is_some())
    }

    fn start(&self, app: &mut App) -> Go {
        let person = Player { handling: app.settings().handling, ..Player::default() };
        let opponent = match (self.against, &self.outsider) {
            (Against::Friend, _) => person.clone(),
            (Against::Outsider, Some(it)) => Player { name: it.name().into(), ..Player::default() },
            _ => Player { level: Some(self.level as usize), ..Player::default() },
        };
        let (setup, outsider) = (self.request.setup(app), self.outsider_for(&opponent));
        let terms = Terms::new(setup.seed, [person, opponent]);
        let terms = Terms { options: setup.options, first_to: self.first_to as u32, ..terms };
        match Go::push_or_warn(MatchScene::start(&self.request, terms, outsider, app), app) {
            // Leaving a test match leads straight back to the editor.
            Go::Push(scene) if self.request.is_from_editor() => Go::Replace(scene),
            go => go,
        }
    }

    fn terms(&mut self, ui: &mut Ui, app: &App) -> Go {
        let mut all = Vec::from_iter(
            self.outsider.iter().map(|it| (Against::Outsider, printable(it.name()))),
        );
        all.extend([
            (Against::Bot, app.tr("match.bot")),
            (Against::Friend, app.tr("match.friend")),
        ]);
        let mut index = all.iter().position(|(it, _)| *it == self.against).unwrap_or(0);
        let labels = Vec::from_iter(all.iter().map(|(_, label)| label.clone()));
        widgets::choice(ui, &app.tr("match.against"), &mut index, &labels);
        self.against = all[index].0;

        let number = |value: i64| value.to_string();
        let mut go = Go::Stay;
        if self.against != Against::Friend {
            let name =
                app.tr(if self.against == Against::Bot { "match.level" } else { "match.pace" });
            widgets::slider(ui, &name, &mut self.level, (1..=Level::all().len() as i64, 1), number);
        }
        ui.vertical_centered(|ui| widgets::note(ui, &self.about_opponent(app)));
        widgets::slider(
            ui,
            &app.tr("match.first_to"),
            &mut self.first_to,
            (1..=MOST_FIRST_TO, 1),
            number,
        );
        if self.against == Against::Friend && Button::new(app.tr("match.keys")).wide().clicked(ui) {
            go = Go::push(SideKeys::new(&self.request.variant));
        }
        go
    }

    fn about_opponent(&self, app: &App) -> String {
        if self.against == Against::Friend {
            return app.tr("match.friend_about");
        }
        let level = self.level as usize;
        let is_beaten = self.matches.iter().any(|it| it.level_beaten() == Some(level));
        let key = if is_beaten && self.against == Against::Bot {
            "match.level_beaten"
        } else {
            "match.level_about"
        };
        app.tr_with(key, &[("pieces", &Level::all()[level - 1].pieces_a_minute)])
    }

    /// Continues the match at `index` if it can be, and otherwise shows its replay.
    fn take_up(&mut self, index: usize, app: &mut App) -> Go {
        let record = &self.matches[index];
        match app.profile.match_replay(record) {
            Some(replay) if self.can_continue(record) => {
                self.continuing = Some(Task::start(app, async move { replay.play().await }));
            }
            Some(replay) => return Go::push(MatchViewer::new(replay, app)),
            None => {}
        }
        Go::Stay
    }

    fn body(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let (mut go, mut chosen) = (widgets::card(ui, |ui| self.terms(ui, app)), None);
        let unfinished = self.matches.first().filter(|it| self.can_continue(it));
        if let Some(record) = unfinished {
            let label = app.tr_with("match.continue", &[("match", &outline(record, app))]);
            chosen = Button::new(label).primary().wide().clicked(ui).then_some(0);
        }
        let start = Button::new(app.tr("match.start")).wide();
        if (if unfinished.is_some() { start } else { start.primary() }).clicked(ui) {
            go = self.start(app);
        }
        let listed = self.matches.iter().enumerate().skip(usize::from(unfinished.is_some()));
        for (place, (index, record)) in listed.take(LISTED).enumerate() {
            if place == 0 {
                ui.add_space(8.0);
                widgets::section(ui, &app.tr("match.earlier"));
            }
            let verb =
                app.tr(if self.can_continue(record) { "menu.continue" } else { "results.replay" });
            let label = format!(
                "{}  ·  {}  ·  {verb}",
                record.started.format("%m-%d"),
                outline(record, app)
            );
            if Button::new(label).small().wide().clicked(ui) {
                chosen = Some(index);
            }
        }
        chosen.map_or(go, |index| self.take_up(index, app))
    }
}

/// Whether the player has left it before its end.
fn is_unfinished(record: &MatchRecord) -> bool {
    record.standing.verdict.is_none() && names::is_person(&record.players[0])
}

/// The score of a match, between the names of its players.
fn outline(record: &MatchRecord, app: &App) -> String {
    let [left, right] = [0, 1].map(|side| names::name(&record.players, side, app));
    format!("{left} {} {right}", names::score(record.standing.wins))
}

impl Scene for MatchLobby {
    fn name(&self) -> &'static str {
        "match lobby"
    }

    fn look(&self) -> Look {
        self.request.variant.rules().look
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let mut go = Go::Stay;
        let title = app.text.title(&self.request.variant);
        let back = widgets::column_page(ui, app, &title, |ui, app| go = self.body(ui, app));
        match Task::finish(&mut self.continuing) {
            Some(Ok(mut played)) => {
                if !app.profile.resume_match(&mut played) {
                    return Go::Stay;
                }
                let outsider = self.outsider_for(&played.terms().players[1]);
                Go::push_or_warn(MatchScene::of(played, &self.request, outsider, app), app)
            }
            Some(Err(report)) => Go::push_or_warn(Err::<MatchScene, _>(report), app),
            None if back || self.request.returns_to_editor(app) => Go::Back,
            None => go,
        }
    }

    fn cover(&mut self, _: &mut App) {
        self.continuing = None;
    }

    fn resume(&mut self, app: &mut App) {
        let latest = self.matches.first().map(|it| it.id.clone());
        self.matches = app.profile.matches();
        self.matches.retain(|it| self.request.recorded && it.name == self.request.variant.name());
        // A new match may have been against a higher level than the one chosen here.
        let new = self.matches.iter().take_while(|it| Some(&it.id) != latest.as_ref());
        if let Some(level) = new.filter_map(|it| it.players[1].level).next() {
            self.level = level.clamp(1, Level::all().len()) as i64;
        }
    }
}
