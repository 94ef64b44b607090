//! What is shown around a game in play: the title bar, the footer, and the figures beside the board.

use std::sync::Arc;

use egui::{Painter, Rect, Ui};

use super::goal_bar::{self, GoalBar};
use super::personal_best::{PersonalBest, lead};
use super::phase::Phase;
use super::seat::Seat;
use super::splits::BestSplits;
use super::tips::Tips;
use super::tutorial::Tutorial;
use crate::game::nearness::Nearness;
use crate::game::{Event, Game};
use crate::replay::Session;
use crate::store::Record;
use crate::ui::app::App;
use crate::ui::input::bindings::Action;
use crate::ui::request::Request;
use crate::ui::rival::Rival;
use crate::ui::stage::draw::Kept;
use crate::ui::stage::icons::Icon;
use crate::ui::stage::layout::{Form, Strips};
use crate::ui::stage::live::LiveGame;
use crate::ui::stage::{self, Arrangement, chrome, key_hints};
use crate::ui::widgets;
use crate::variant::Mode;
use crate::variant::rules::Rank;

const PAUSE: (&str, Action) = ("action.pause", Action::Pause);
const RETRY: (&str, Action) = ("action.retry", Action::Retry);
const RULES: (&str, Action) = ("action.rules", Action::Rules);
const HINT: (&str, Action) = ("action.hint", Action::Hint);

pub(super) struct Hud {
    tutorial: Tutorial,
    /// Whether this game began with lessons. Their room stays to its end, so that nothing shifts.
    teaches: bool,
    tips: Tips,
    /// The nearest that the game has been to its win, if its goal is shown.
    nearest: Option<Nearness>,
    /// Whether the screen has no room for a level's advice beside the board.
    is_short: bool,
    best: Option<PersonalBest>,
    splits: BestSplits,
    /// It takes the place of the personal best.
    rival: Option<Arc<Rival>>,
    /// Where the title bar's buttons were in the latest frame.
    buttons: Vec<(Action, Rect)>,
    key_hints: Kept,
}

impl Hud {
    pub fn new(request: &Request, app: &App) -> Hud {
        let tutorial = Tutorial::new(&request.variant, app);
        Hud {
            teaches: tutorial.has_lessons(),
            tutorial,
            tips: Tips::default(),
            nearest: None,
            is_short: false,
            best: None,
            splits: BestSplits::default(),
            rival: request.rival.clone(),
            buttons: Vec::new(),
            key_hints: Kept::default(),
        }
    }

    /// Sets the personal best to show. Its replay is read only if it is a different one.
    pub fn compare_with(&mut self, best: Option<Record>, app: &mut App) {
        let known = self.best.take();
        if known.as_ref().map(|it| &it.record().id) != best.as_ref().map(|it| &it.id) {
            self.splits = BestSplits::load(best.as_ref(), app);
        }
        self.best = best.map(|record| match known {
            Some(known) if known.record().id == record.id => known,
            _ => PersonalBest::load(record, app),
        });
    }

    /// Shows a friend's game in place of the personal best.
    pub fn play_against(&mut self, rival: Arc<Rival>) {
        self.rival = Some(rival);
    }

    /// Moves the tutorial on, and after it the tips, by what the player has done.
    pub fn observe(&mut self, game: &Game, events: &[Event], app: &mut App) {
        self.tutorial.observe(events, app);
        if !self.tutorial.has_lessons() {
            self.tips.observe(game, events, app);
        }
    }

    /// Lays out the goal's bar, if the game has one, and takes its room from the stage.
    pub fn make_room_for_goal(
        &mut self,
        painter: &Painter,
        strips: &mut Strips,
        seat: &Seat,
        app: &App,
    ) -> Option<GoalBar> {
        self.is_short = strips.form == Form::Short;
        GoalBar::new(painter, strips, seat.game().variant(), app)
    }

    /// Lays the game out. Prompts that would hide a panel get a footer.
    pub fn arrange(&self, strips: &mut Strips, seat: &Seat, app: &App) -> Arrangement {
        let figures = self.figures(seat.live(), app);
        let view = seat.arrange(strips, &figures, app);
        if (self.teaches || self.tips.is_shown()) && view.notice_hides_panel() {
            strips.add_footer();
            return seat.arrange(strips, &figures, app);
        }
        view
    }

    /// Shows how near the win is: in the goal's `bar`, or with none on the rim of the board in `view`.
    pub fn paint_goal(
        &mut self,
        painter: &Painter,
        (bar, view): (Option<GoalBar>, &Arrangement),
        seat: &Seat,
        app: &App,
    ) {
        if let Some(bar) = bar {
            bar.paint(painter, &self.follow_goal(seat), seat.session(), app);
        } else if goal_bar::is_counted(seat.game().variant()) {
            goal_bar::on_rim(painter, view.layout.board, &self.follow_goal(seat), app);
        }
    }

    /// How near the game is to its win now.
    fn follow_goal(&mut self, seat: &Seat) -> Nearness {
        let now = seat.game().nearness(seat.session().first());
        if self.nearest.as_ref().is_none_or(|nearest| nearest.percent <= now.percent) {
            self.nearest = Some(now.clone());
        }
        now
    }

    /// The nearest that the game has been to its win, if it has stars to earn.
    pub fn nearest(&mut self, seat: &Seat) -> Option<Nearness> {
        goal_bar::has_stars(seat.game().variant()).then(|| self.follow_goal(seat))?;
        self.nearest.clone()
    }

    /// Forgets what belonged to the game that has been replaced.
    pub fn restart(&mut self) {
        (self.nearest, self.tips) = Default::default();
        self.teaches = self.tutorial.has_lessons();
    }

    /// Draws a prompt if one is due, and otherwise the game's keys in `footer`.
    pub fn paint_footer(
        &mut self,
        painter: &Painter,
        (view, footer): (&Arrangement, Rect),
        phase: &Phase,
        seat: &Seat,
        app: &App,
    ) {
        let (keymap, is_touched) = (seat.keymap(), app.screen().touch);
        let is_new = self.is_short && seat.game().turns() == 0;
        let advice = is_new.then(|| goal_bar::advice(seat.game().variant(), app)).flatten();
        let prompt = match phase {
            Phase::Ready | Phase::Playing if advice.is_some() => advice,
            Phase::Ready => Some(app.tr(if is_touched { "touch.ready" } else { "play.ready" })),
            Phase::Playing => (seat.advice().map(|key| app.tr(key)))
                .or_else(|| self.tutorial.prompt(keymap, seat.touch_controls(app), app)),
            Phase::Over(results) if results.is_hidden() => {
                Some(app.tr(if is_touched { "touch.return" } else { "results.return" }))
            }
            _ => None,
        };
        if matches!(phase, Phase::Playing) && seat.advice().is_none() {
            self.tutorial.demonstrate(painter, view, seat, app);
        }
        if let Some(prompt) = prompt {
            return chrome::banner(painter, view, &prompt, app);
        }
        let has_tip = phase.is_running()
            && self.tips.paint(painter, view, seat.game(), matches!(phase, Phase::Playing), app);
        if has_tip || footer.height() == 0.0 {
            return;
        }
        let allows_undo = seat.session().allows_undo();
        let mut hints = key_hints::of_moves(seat.game().variant(), keymap, allows_undo, app);
        let hint = |(key, action)| key_hints::of_actions(keymap, &[action], key, app);
        hints.extend([PAUSE, RETRY, HINT].map(hint));
        let mut draw = || widgets::hints(painter, footer, &hints);
        self.key_hints.paint(painter, footer, (&hints, app.screen().keys), &mut draw);
    }

    /// The names and values to list beside the board.
    pub fn figures(&self, live: &LiveGame<Session>, app: &App) -> Vec<(String, String)> {
        let (game, shows_live) = (live.game(), app.settings().live_figures);
        let mut figures = Vec::new();
        // Speed is beside the point in a game that is ranked by its moves.
        let is_puzzle = game.variant().rules().goal.rank == Rank::Turns;
        if shows_live && game.variant().mode() == Mode::Falling && !is_puzzle {
            figures.extend(stage::time_figure(game, app));
            figures.extend(speed_figures(live, app));
        }
        figures.extend(self.splits.figure(&live.metrics().splits, app).filter(|_| shows_live));
        if let Some(rival) = &self.rival {
            let result = app.text.result(rival.replay.head.rank, &rival.replay.standing);
            let lead = lead(&rival.pace, game, live.metrics().latest_clear).unwrap_or("–".into());
            figures.extend([(app.tr("link.to_beat"), result), (app.tr("link.lead"), lead)]);
        } else if let Some(best) = &self.best {
            figures.push((app.tr("figure.best"), app.text.result_of(best.record())));
            let pace = || best.pace(game, live.metrics().latest_clear).unwrap_or("–".into());
            let rules = game.variant().rules();
            let has_pace = !rules.scoring.is_empty() || !rules.groups.is_empty();
            figures.extend((shows_live && has_pace).then(|| (app.tr("figure.pace"), pace())));
        }
        figures
    }

    /// Shows the game's name, its goal or date, and buttons. Returns the action of the one pressed.
    pub fn title_bar(
        &mut self,
        ui: &mut Ui,
        strips: &Strips,
        request: &Request,
        seat: &Seat,
        app: &App,
    ) -> Option<Action> {
        let all = [(PAUSE, Icon::Pause), (RULES, Icon::Question), (HINT, Icon::Bulb)];
        let buttons = all.map(|((key, _), icon)| (app.tr(key), Some(icon)));
        let name = app.text.title(&request.variant);
        let heading = (&*name, &*subtitle(request, seat, app));
        let shown = chrome::bar(ui, strips, heading, &buttons, app);
        let mut shown = all.iter().map(|&((_, action), _)| action).zip(&shown);
        self.buttons = shown.clone().map(|(action, &(rect, _))| (action, rect)).collect();
        shown.find_map(|(action, &(_, is_pressed))| is_pressed.then_some(action))
    }

    pub fn buttons(&self) -> &[(Action, Rect)] {
        &self.buttons
    }
}

/// A falling game's speed and, unless it is played by touch, its keys and faults.
pub(super) fn speed_figures(live: &LiveGame<Session>, app: &App) -> Vec<(String, String)> {
    let count = match live.game().variant().mode() {
        Mode::Placement => 0,
        Mode::Falling if app.screen().touch => 1,
        Mode::Falling => usize::MAX,
    };
    live.metrics().figures(live.game(), &app.text).into_iter().take(count).collect()
}

/// The game's goal or date, and whether it is assisted.
fn subtitle(request: &Request, seat: &Seat, app: &App) -> String {
    let session = seat.session();
    let mut line = match request.challenge {
        Some(day) if session.is_late() && day.date > app.today() => {
            app.tr_with("play.early", &[("date", &day.date)])
        }
        Some(day) if session.is_late() => app.tr_with("play.late", &[("date", &day.date)]),
        Some(day) => day.date.to_string(),
        None => app.text.word(&session.game().goal().text),
    };
    if session.is_assisted() {
        let key = if request.practice.is_some() { "practice.title" } else { "play.assisted" };
        line = app.tr(key) + if line.is_empty() { "" } else { "  ·  " } + &line;
    }
    line
}
