//! How a game begins and is put away: new, continued, tried again, or reloaded.

use std::time::Duration;

use super::coach::Coach;
use super::pace::Best;
use super::{COUNT, Phase, Play, Reloader};
use crate::daily::Challenge;
use crate::game::{Move, Setup};
use crate::profile::{self, Day, Record};
use crate::replay::Session;
use crate::variant::rules::Rank;
use crate::variant::{Mode, Variant};
use crate::window::app::App;
use crate::window::bindings::Keymap;
use crate::window::request::Request;
use crate::window::table::Table;

/// The length of a count before a first game, and before a retry.
const FIRST_BEAT: Duration = Duration::from_millis(600);
const RETRY_BEAT: Duration = Duration::from_millis(250);

/// What the player is told or asked before a game.
pub(super) struct Intro {
    /// An unfinished game of the same rules.
    pub save: Option<Record>,
    /// The day's challenge so far, if it has been played.
    pub day: Option<Day>,
}

impl Play {
    pub fn new(app: &mut App, request: Request) -> Play {
        let mut play = Play::idle(app, request);
        let request = &play.request;
        let (fingerprint, date) =
            (request.variant.fingerprint(), request.challenge.map(|day| day.date));
        let is_same = |save: &Record| {
            save.fingerprint == fingerprint && save.daily.as_ref().map(|day| day.date) == date
        };
        let saves = if request.recorded && request.seed.is_none() {
            app.profile.saves()
        } else {
            Vec::new()
        };
        play.introduce(saves.into_iter().find(is_same), FIRST_BEAT, app);
        play
    }

    /// Goes on with a saved game, under the rules that it was saved with.
    pub fn resume_save(app: &mut App, save: &Record) -> Option<Play> {
        let session = app.profile.resume(save)?;
        let (options, challenge) = (session.setup().options.clone(), session.challenge());
        let mut play = Play::idle(
            app,
            Request { options, challenge, ..Request::new(session.game().variant().clone()) },
        );
        play.go_on(session, app);
        Some(play)
    }

    /// Has a game that would run by itself wait for a key, since the player may be elsewhere.
    pub fn waiting(mut self) -> Play {
        if self.is_timed() && !matches!(self.phase, Phase::Intro(_)) {
            self.phase = Phase::Ready;
        }
        self
    }

    /// The scene with a stand-in game behind it, since starting the real one counts as a play.
    fn idle(app: &App, request: Request) -> Play {
        let keymap = Keymap::of(&request.variant, &app.settings().keys);
        Play {
            table: Table::of_session(
                unrecorded(&request.variant, request.setup(app.settings().handling)),
                None,
            ),
            phase: Phase::Ready,
            coach: Coach::new(&request.variant, &keymap, app),
            reloader: request
                .origin
                .clone()
                .map(|origin| Reloader::new(origin, request.variant.files())),
            steering: Default::default(),
            hand: Default::default(),
            advice: Default::default(),
            best: None,
            view: None,
            request,
            keymap,
        }
    }

    fn introduce(&mut self, save: Option<Record>, beat: Duration, app: &mut App) {
        let date = self
            .request
            .challenge
            .filter(|_| self.request.recorded)
            .map(|challenge| challenge.date);
        let day = date
            .map(|date| app.profile.calendar(&self.request.variant).day(date))
            .filter(|day| day.plays > 0);
        if save.is_some() || day.is_some() {
            self.seat(
                unrecorded(&self.request.variant, self.request.setup(app.settings().handling)),
                app,
            );
            self.phase = Phase::Intro(Box::new(Intro { save, day }));
        } else {
            self.begin(beat, app);
        }
    }

    /// Answers the intro: with the saved game, or with a new one, which gives the saved one up.
    pub(super) fn accept(&mut self, save: Option<Record>, keep: bool, app: &mut App) {
        match save.and_then(|save| app.profile.resume(&save)) {
            Some(session) if keep => return self.go_on(session, app),
            Some(mut session) => _ = app.profile.finish(&mut session),
            None => {}
        }
        self.begin(FIRST_BEAT, app);
    }

    fn begin(&mut self, beat: Duration, app: &mut App) {
        let session = self.open(self.request.setup(app.settings().handling), app);
        self.seat(session, app);
        if self.request.recorded && self.request.challenge.is_none() {
            self.request.variant.name().clone_into(&mut app.profile.settings.last_played);
        }
        let goal = &self.request.variant.rules().goal;
        let is_race = goal.time.is_some() || goal.rank == Rank::Time;
        self.phase = if is_race {
            Phase::Countdown { left: COUNT + 1, next: None, beat }
        } else {
            Phase::Playing
        };
    }

    fn open(&self, setup: Setup, app: &mut App) -> Session {
        let variant = &self.request.variant;
        let recorded = match self.request.challenge {
            _ if !self.request.recorded => None,
            Some(day) => app.profile.start_daily(variant, day.date, setup.handling, profile::now()),
            None => app.profile.start(variant, setup.clone(), profile::now()).ok(),
        };
        recorded.unwrap_or_else(|| unrecorded(variant, setup))
    }

    pub(super) fn go_on(&mut self, session: Session, app: &mut App) {
        self.seat(session, app);
        self.phase = if self.is_timed() { Phase::Ready } else { Phase::Playing };
    }

    fn seat(&mut self, session: Session, app: &mut App) {
        let variant = &self.request.variant;
        let record =
            app.profile.best(variant, &session.setup().options).filter(|_| self.request.recorded);
        let known = self
            .best
            .take()
            .filter(|best| record.as_ref().is_some_and(|record| record.id == best.record.id));
        self.best = known
            .or_else(|| record.map(|record| Best { turns: app.profile.pace(&record), record }));
        self.keymap = Keymap::of(variant, &app.settings().keys);
        self.table = Table::of_session(session, self.request.challenge.map(|day| day.target));
        (self.steering, self.hand, self.advice) = Default::default();
    }

    /// Gives up the game in hand, unless it has ended or never began.
    fn give_up(&mut self, app: &mut App) {
        if !matches!(self.phase, Phase::Over(_) | Phase::Intro(_)) {
            app.profile.finish(&mut self.table.machine);
        }
    }

    pub(super) fn retry(&mut self, app: &mut App) {
        self.give_up(app);
        self.introduce(None, RETRY_BEAT, app);
    }

    /// Takes back the latest move, if the game allows that.
    pub(super) fn undo(&mut self) {
        if self.table.undo() {
            self.phase = Phase::Playing;
            (self.hand, self.advice) = Default::default();
        }
    }

    /// Changes to rules that were just saved: the same seed, and as much of the game as still holds.
    pub(super) fn reload(&mut self, variant: Variant, app: &mut App) {
        let same_rules = variant.fingerprint() == self.request.variant.fingerprint();
        let is_over = self.table.game().is_over();
        // A change of looks alone leaves it the same game, which must not be on record twice.
        let carried = same_rules && !is_over;
        if carried {
            app.profile.suspend(&mut self.table.machine);
        } else {
            self.give_up(app);
        }
        let old = &self.table.machine;
        let is_old = |save: &Record| {
            save.fingerprint == variant.fingerprint()
                && (save.standing.turns, save.standing.score)
                    == (old.game().turns(), old.game().score())
        };
        let save = if carried { app.profile.saves().into_iter().find(is_old) } else { None };
        // Timed keys mean nothing under other rules, but a placement is still a placement.
        let moves = if carried || !is_over && variant.mode() == Mode::Placement {
            old.moves().to_vec()
        } else {
            Vec::new()
        };
        let assisted = old.is_assisted() || !same_rules;
        self.request.challenge =
            self.request.challenge.and_then(|day| Challenge::on(&variant, day.date));
        self.request.variant = variant;
        let mut setup = self.request.setup(old.setup().handling);
        setup.seed = old.setup().seed;

        let mut session = self.open(setup, app);
        let mut trial = session.game().clone();
        let holds = |input: &&Move| trial.apply(**input).is_ok() && !trial.is_over();
        moves.iter().take_while(holds).for_each(|&input| _ = session.apply(input));
        self.steering.held().for_each(|key| _ = session.apply(Move::Release(key)));
        if assisted && session.game().turns() > 0 {
            session.mark_assisted();
        }
        app.profile.keep(&mut session);
        save.iter().for_each(|save| app.profile.remove_save(&save.id));
        self.go_on(session, app);
        app.toast(app.tr("play.reloaded"));
    }
}

fn unrecorded(variant: &Variant, setup: Setup) -> Session {
    Session::new(variant, setup).expect("a request makes setups that suit its variant")
}
