//! The dialog at the end of a game. Its first page has how the game went and one next [`Step`].
//! The other [`Figures`], the bot's [`Analysis`] and the other steps are on a second.

mod analysis;
mod daily;
mod figures;
mod next;
mod reached;
mod steps;
mod summary;
mod verdict;

use std::time::Duration;

use egui::Ui;

use self::analysis::Analysis;
use self::figures::Figures;
use self::next::Next;
pub(super) use self::reached::Reached;
use self::steps::Step;
use self::verdict::Verdict;
use super::command::Command;
use super::splits::BestSplits;
use super::wait::Wait;
use crate::game::nearness::Nearness;
use crate::replay::Session;
use crate::store::{Finish, Recap};
use crate::ui::app::App;
use crate::ui::input::Input;
use crate::ui::input::bindings::{Action, Keymap};
use crate::ui::request::Request;
use crate::ui::scene::Go;
use crate::ui::scenes::history::RecordsScene;
use crate::ui::scenes::link::{self, Comparison, Share, Watching};
use crate::ui::scenes::viewer::Viewer;
use crate::ui::sound::Cue;
use crate::ui::stage::live::LiveGame;
use crate::ui::widgets::{self, Button, Part};

const WIDTH: f32 = 420.0;
/// The height of all that is on the screen of a comparison but its boards.
const AROUND_BOARDS: f32 = 470.0;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    First,
    More,
    /// The dialog is hidden, so that the player can see the board.
    Board,
}

pub(super) struct Results {
    wait: Wait,
    page: Page,
    request: Request,
    finish: Finish,
    figures: Figures,
    splits: BestSplits,
    /// In a level: its stars, or how near it came.
    verdict: Option<Verdict>,
    /// In a daily.
    recap: Option<Recap>,
    /// After a friend's challenge.
    comparison: Option<Comparison>,
    watching: Watching,
    next: Next,
    analysis: Analysis,
}

impl Results {
    /// The results of a game that has just been put on record with `finish`. `nearest` is the
    /// nearest that it came to its win, if its goal is shown. A daily that the player has chosen to
    /// finish at or past its target is shared at once.
    pub fn new(
        finish: Finish,
        nearest: Option<Nearness>,
        request: &Request,
        live: &mut LiveGame<Session>,
        app: &mut App,
    ) -> Results {
        // A first game is a new best, but has beaten nothing.
        if finish.new_best && finish.previous_best.is_some() {
            let (stage, game) = live.stage_and_game();
            stage.celebrate(game, Cue::NewBest, app);
        }
        let (session, is_over) = (live.session(), live.game().is_over());
        let replay = session.replay();
        let recap = app.profile.recap(&replay, session.first());
        if let Some(recap) = recap.as_ref().filter(|_| !is_over && session.has_reached_target()) {
            link::share_daily(recap, &replay, app);
        }
        let rival = request.rival.clone();
        let comparison = rival.map(|rival| Comparison::new(rival, replay, live.game().clone()));
        let figures = match &recap {
            _ if comparison.is_some() => Figures::of_challenge(live, recap.as_ref(), app),
            Some(recap) => Figures::of_daily(live, recap, app),
            None if is_level(nearest.is_some(), session) => Figures::of_game(live, app).all_aside(),
            None => Figures::of_game(live, app),
        };
        Results {
            wait: if is_over { Wait::after(&[live.stage()], app) } else { Wait::none(app) },
            page: Page::First,
            request: request.clone(),
            splits: BestSplits::load(finish.previous_best.as_ref(), app),
            finish,
            figures,
            verdict: nearest.map(|nearest| Verdict::new(nearest, session, app)),
            recap,
            comparison,
            watching: Watching::default(),
            next: Next::start(request, session, app),
            analysis: Analysis::start(app, session),
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.page == Page::Board
    }

    /// `leave_key` is the text key of the button that leaves.
    pub fn show(
        &mut self,
        ui: &Ui,
        live: &LiveGame<Session>,
        keymap: &Keymap,
        leave_key: &str,
        app: &mut App,
    ) -> Option<Command> {
        self.analysis.poll(app);
        self.next.poll(app);
        if self.is_hidden() {
            let clicked = ui.input(|input| input.pointer.any_pressed());
            if clicked || app.went_back() || app.input.iter().find_map(Input::press).is_some() {
                self.turn_to(Page::First, app);
            }
            return None;
        }
        let (age, session) = (self.wait.poll(ui, &[keymap], app)?, live.session());
        // A button that came later would move the others, and would not have the focus.
        if self.next.is_loading() {
            return widgets::escape(ui).then_some(Command::Go(Go::Back));
        }
        let rival = self.request.rival.as_ref();
        let asked = rival.and_then(|rival| self.watching.show(ui, rival, app));
        if let Some(go) = asked.or_else(|| self.analysis.ask_before_spoiler(ui, app)) {
            return Some(Command::Go(go));
        }

        let next = Step::next(session, &self.next, self.comparison.as_ref());
        let button = |step: Step, app: &App| {
            Button::new(app.tr(step.key(leave_key))).key(match step {
                Step::Again => keymap.label(Action::Retry),
                Step::Leave => "Esc".to_owned(),
                _ => String::new(),
            })
        };
        let is_first = self.page == Page::First;
        let (mut goes_back, mut step, mut watched) = (widgets::escape(ui), None, None);
        let name = if is_first { "results" } else { "more" };
        widgets::dialog_with_foot(ui, name, WIDTH, |ui, part| match part {
            Part::Body if is_first => self.first_page(ui, live, age, app),
            Part::Body => watched = self.second_page(ui, session, app),
            Part::Foot if is_first => {
                let is_taken = button(next, app).primary().wide().clicked(ui);
                let lesser = widgets::buttons(ui, next.beside().map(|it| button(it, app).small()));
                step = lesser.map(|index| next.beside()[index]).or(is_taken.then_some(next));
            }
            Part::Foot => {
                ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
                let steps = next.others(session, &self.request);
                let pressed = widgets::buttons(ui, steps.iter().map(|&it| button(it, app).small()));
                step = pressed.map(|index| steps[index]);
                let back = ui.add(Button::new(app.tr("back")).key("Esc").wide());
                widgets::focus_by_default(&back);
                goes_back |= back.clicked();
            }
        });
        if goes_back && !is_first {
            self.turn_to(Page::First, app);
            return None;
        }
        let step = step.or(goes_back.then_some(Step::Leave));
        watched.map(Command::Go).or_else(|| self.take(step?, session, app))
    }

    fn turn_to(&mut self, page: Page, app: &App) {
        self.page = page;
        app.egui.request_repaint();
    }

    /// How the game went. It has been on show for `age`.
    fn first_page(&mut self, ui: &mut Ui, live: &LiveGame<Session>, age: Duration, app: &App) {
        let session = live.session();
        if let Some(comparison) = &self.comparison {
            return comparison.show(ui, ui.ctx().content_rect().height() - AROUND_BOARDS, app);
        }
        let is_level = is_level(self.verdict.is_some(), session) && self.recap.is_none();
        if let Some(verdict) = self.verdict.as_mut().filter(|_| is_level) {
            return verdict.show(ui, session, self.next.is_all_won(), app);
        }
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            match &self.recap {
                Some(recap) => summary::of_daily(ui, (session, &self.finish), recap, age, app),
                None => summary::of_game(ui, session, &self.finish, app),
            }
        });
        widgets::figures(ui, &self.figures.leading);
        self.splits.show(ui, &live.metrics().splits, app);
        let is_done = |day: &Recap| day.standing.check_mark && day.goal.date == app.today();
        if self.recap.as_ref().is_some_and(is_done) && !app.screen().short {
            let left = app.text.next_daily(app.host.until_tomorrow());
            ui.vertical_centered(|ui| widgets::note(ui, &left));
        }
        self.verdict.iter().for_each(|it| it.list_stars(ui, session, app));
    }

    /// Returns where to go if the player has asked to watch the bot.
    fn second_page(&mut self, ui: &mut Ui, session: &Session, app: &mut App) -> Option<Go> {
        ui.vertical_centered(|ui| widgets::title(ui, &app.tr("results.this_game")));
        widgets::figures(ui, &self.figures.others);
        figures::clears_by_kind(ui, session.game(), app);
        self.analysis.show(ui, session, app)
    }

    fn take(&mut self, step: Step, session: &Session, app: &mut App) -> Option<Command> {
        let go = |go| Some(Command::Go(go));
        match step {
            Step::NextLevel => return Some(Command::Next(Box::new(self.next.request()?.clone()))),
            Step::Again => return Some(Command::Retry),
            Step::Undo => return Some(Command::Undo),
            Step::Leave => return go(Go::Back),
            Step::Replay => return go(Viewer::open(&session.replay(), app)),
            Step::Send => return go(Share::open(&session.replay(), app)),
            Step::WatchTheirs => return go(self.watching.ask(self.request.rival.as_ref()?, app)),
            Step::Statistics => {
                return go(Go::push(RecordsScene::statistics(Some(session.game().variant()), app)));
            }
            Step::Share => link::share_daily(self.recap.as_ref()?, &session.replay(), app),
            Step::Answer => self.comparison.as_ref()?.answer(app),
            Step::More => self.turn_to(Page::More, app),
            Step::Board => self.turn_to(Page::Board, app),
        }
        None
    }
}

/// Whether a game is told by its [`Verdict`] alone.
fn is_level(has_verdict: bool, session: &Session) -> bool {
    has_verdict && session.game().variant().level().is_some()
}
