//! Before a game: its rules page, with its options and the ways to start it.

use egui::{RichText, Ui};

use super::demo::Demo;
use super::history::RecordsScene;
use super::link;
use super::play::{MatchLobby, Play, Practice};
use super::rules::RulesPage;
use crate::bot::Skill;
use crate::game::Game;
use crate::link::Link;
use crate::store::Record;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::request::Request;
use crate::ui::scene::{Go, Scene};
use crate::ui::stage::Preview;
use crate::ui::text;
use crate::ui::widgets::{self, Button, KeyHint};
use crate::variant::Mode;
use crate::variant::rules::Look;

pub(crate) struct Lobby {
    page: RulesPage,
    options: Options,
    /// The near-twins that the page can switch between, its own game among them.
    twins: Vec<(Request, Preview)>,
    chosen: usize,
}

struct Options {
    request: Request,
    /// The personal best with the present options, once it has been looked up.
    best: Option<Option<Record>>,
    /// Whether an option has changed since the rules page was last updated.
    changed: bool,
    /// The link that the game came in, if it is not one of the player's.
    received: Option<Link>,
}

impl Lobby {
    pub fn new(request: Request, preview: Preview) -> Lobby {
        let options = Options { request, best: None, changed: false, received: None };
        Lobby {
            page: RulesPage::new(preview, options.start()),
            options,
            twins: Vec::new(),
            chosen: 0,
        }
    }

    /// The lobby of the `chosen` one of some near-twins.
    pub fn among(twins: Vec<(Request, Preview)>, chosen: usize) -> Lobby {
        let (request, preview) = twins[chosen].clone();
        Lobby { twins, chosen, ..Lobby::new(request, preview) }
    }

    /// The lobby of `request`, which came in `link`.
    pub fn received(request: Request, link: Link) -> Lobby {
        let preview =
            Preview::of(request.game(&link.setup()).board().clone(), link.variant.clone());
        let mut lobby = Lobby::new(request, preview);
        lobby.options.received = Some(link);
        lobby
    }
}

impl Options {
    fn start(&self) -> Game {
        self.request.game(&self.request.setup_with(0, Default::default()))
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let request = &mut self.request;
        let rules = request.variant.rules();
        ui.add_space(2.0);
        // A deal is one very game, so there is nothing to choose, and a bot would give it away.
        let is_free = self.received.as_ref().is_none_or(|link| link.seed.is_none());
        for option in rules.options.iter().filter(|_| is_free) {
            let value = request.options.entry(option.name.clone()).or_insert(option.default);
            let (label, range) = (app.text.word(&option.label), (option.min..=option.max, 1));
            let response = if option.choices.is_empty() {
                widgets::slider(ui, &label, value, range, |value| value.to_string())
            } else {
                let mut index = option.choices.iter().position(|it| it == value).unwrap_or(0);
                let names: Vec<_> = option.choices.iter().map(|&it| text::number(it)).collect();
                let response = widgets::choice(ui, &label, &mut index, &names);
                *value = option.choices[index];
                response
            };
            if response.changed() {
                (self.best, self.changed) = (None, true);
            }
        }
        let look_up = || app.profile.best(&request.variant, &request.options);
        if let Some(best) = self.best.get_or_insert_with(look_up) {
            let best = RichText::new(app.text.your_best(best)).font(fonts::bold(17.0));
            ui.vertical_centered(|ui| ui.label(best.color(app.theme.colors.accent)));
        }
        let mut go = Go::Stay;
        let is_match = request.variant.traits().has_attack;
        if is_match && Button::new(app.tr("match.play")).primary().wide().clicked(ui) {
            go = Go::push(MatchLobby::new(request.clone(), None, app));
        }
        let alone = Button::new(app.tr(if is_match { "match.alone" } else { "rules.play" })).wide();
        if (if is_match { alone } else { alone.primary() }).clicked(ui) {
            go = Go::push(Play::new(app, request.clone()));
        }
        if is_free && rules.daily.is_some() && Button::new(app.tr("menu.daily")).wide().clicked(ui)
        {
            go = Go::push(Play::new(app, request.clone().on(app.today())));
        }
        if is_free {
            let has_played = self.best.as_ref().is_some_and(Option::is_some);
            go = others(ui, request, has_played, app).unwrap_or(go);
        } else {
            widgets::note(ui, &app.tr("link.same_deal"));
        }
        if let Some(link) = &self.received {
            go = link::keep_or_edit(ui, link, app).unwrap_or(go);
        }
        go
    }
}

/// What a button does.
type Action = fn(&Request, &mut App) -> Go;

/// The small buttons for all else that can be done with a game.
fn others(ui: &mut Ui, request: &Request, has_played: bool, app: &mut App) -> Option<Go> {
    let falls = request.variant.mode() == Mode::Falling;
    let all: [(bool, &str, Action); 5] = [
        (falls, "practice.title", |request, app| Go::push(Practice::new(request, app))),
        (falls, "practice.trainer", |request, app| Go::push(Practice::training(request, app))),
        (true, "rules.watch", watch),
        (true, "link.copy", copy_link),
        (has_played, "statistics.title", |request, app| {
            Go::push(RecordsScene::statistics(Some(&request.variant), app))
        }),
    ];
    let mut offered = all.iter().filter(|(is_offered, ..)| *is_offered);
    let buttons = offered.clone().map(|(_, key, _)| Button::new(app.tr(key)).small());
    let (.., action) = offered.nth(widgets::buttons(ui, buttons)?)?;
    Some(action(request, app))
}

fn watch(request: &Request, app: &mut App) -> Go {
    Go::push_or_warn(Demo::of_bot(request.clone(), Skill::Scorer, app), app)
}

fn copy_link(request: &Request, app: &mut App) -> Go {
    let options = request.options.clone();
    link::copy(&Link { options, ..Link::of_variant(request.variant.clone()) }, app);
    Go::Stay
}

impl Scene for Lobby {
    fn name(&self) -> &'static str {
        if self.options.received.is_some() { "received" } else { "lobby" }
    }

    fn look(&self) -> Look {
        self.page.look()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let hints = vec![
            KeyHint::new(&["↑", "↓"], app.tr("hint.choose")),
            KeyHint::new(&["Enter"], app.tr("hint.open")),
        ];
        let mut go = Go::Stay;
        let mut switched = None;
        let back = self.page.show_with(ui, app, hints, |ui, app| {
            let twin = |(index, (request, _)): (usize, &(Request, _))| {
                Button::new(app.text.title(&request.variant)).small().selected(index == self.chosen)
            };
            if self.twins.len() > 1 {
                switched = widgets::buttons(ui, self.twins.iter().enumerate().map(twin));
            }
            go = self.options.show(ui, app);
        });
        if let Some(chosen) = switched {
            *self = Lobby::among(std::mem::take(&mut self.twins), chosen);
            ui.ctx().request_repaint();
        }
        if std::mem::take(&mut self.options.changed) {
            self.page.start_from(self.options.start());
            ui.ctx().request_repaint();
        }
        if back { Go::Back } else { go }
    }

    fn resume(&mut self, _: &mut App) {
        self.options.best = None;
    }
}
