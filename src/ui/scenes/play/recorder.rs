//! Starts a request's games in the store, finds its saves and bests, and carries a game over to
//! reloaded rules.

use std::sync::Arc;

use crate::daily::Challenge;
use crate::game::{Move, Setup};
use crate::replay::Session;
use crate::store::{Day, Record};
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::rival::Rival;
use crate::ui::task::Task;
use crate::variant::rules::Key;
use crate::variant::{Mode, Pack, Variant};

/// Makes the sessions of one request. Those of an unrecorded request leave nothing in the store.
pub(super) struct Recorder {
    request: Request,
    /// Whether the present game's first moves were made under other rules.
    is_carried_over: bool,
    /// Reads the rival of a continued game. `Some(None)` once that has been tried.
    recall: Option<Option<Task<Option<Rival>>>>,
}

impl Recorder {
    pub fn new(request: Request) -> Recorder {
        Recorder { request, is_carried_over: false, recall: None }
    }

    /// A recorder whose later games have the rules, options and date of `session`.
    pub fn of_session(session: &Session) -> Recorder {
        let (options, challenge) = (session.setup().options.clone(), session.challenge());
        let variant = session.game().variant().clone();
        Recorder::new(Request { options, challenge, ..Request::new(variant) })
    }

    pub fn request(&self) -> &Request {
        &self.request
    }

    pub fn set_pack(&mut self, pack: Pack) {
        self.request.pack = Some(pack);
    }

    /// The score to reach, in a daily challenge.
    pub fn target(&self) -> Option<i64> {
        self.request.challenge.map(|challenge| challenge.target)
    }

    /// An unfinished game that the player could continue in place of a new one.
    pub fn find_save(&self, app: &mut App) -> Option<Record> {
        let request = &self.request;
        // A chosen seed asks for that very game, and not for an earlier one.
        if !request.recorded || request.seed.is_some() && request.rival.is_none() {
            return None;
        }
        let mut saves = app.profile.saves().into_iter().filter(|save| request.is_saved_in(save));
        let Some(rival) = request.rival.as_ref().filter(|_| request.seed.is_some()) else {
            return saves.next();
        };
        // A challenge that is opened again goes on where it was left.
        saves.find(|save| app.profile.replay(save).is_some_and(|own| rival.has_deal_of(&own)))
    }

    /// Takes up the friend's game that a continued `session` was begun against, and returns it once
    /// it has been read. Call it in every frame.
    pub fn recall_rival(&mut self, session: &Session, app: &App) -> Option<Arc<Rival>> {
        let code = session.head.rival.as_ref().filter(|_| self.request.rival.is_none())?;
        let read = || Some(Task::start(app, Rival::of_code(code.clone())));
        let rival = Arc::new(Task::finish(self.recall.get_or_insert_with(read))??);
        let has_rules = rival.link.variant.rules_digest() == self.request.variant.rules_digest();
        if has_rules && rival.has_deal_of(&session.replay()) {
            self.request = Request::against(rival, app.today());
        }
        self.request.rival.clone()
    }

    /// The requested day's history, if it has been played before.
    pub fn day_so_far(&self, app: &mut App) -> Option<Day> {
        let date = self.request.challenge.filter(|_| self.request.recorded)?.date;
        let calendar = app.profile.calendar(&self.request.variant);
        Some(calendar.day(date)).filter(|day| day.plays > 0 && !calendar.is_puzzle())
    }

    /// The personal best that `session` competes with.
    pub fn best(&self, session: &Session, app: &mut App) -> Option<Record> {
        let variant = &self.request.variant;
        match self.request.challenge {
            _ if !self.request.recorded => None,
            // Only games of one date are dealt the same shapes.
            Some(day) => app.profile.best_of_date(variant, day.date),
            None => app.profile.best(variant, &session.setup().options),
        }
    }

    /// A game to show behind the intro. It is not recorded, so it does not count as a play.
    pub fn backdrop(&mut self, app: &App) -> Session {
        self.is_carried_over = false;
        self.unrecorded(self.request.setup(app))
    }

    /// Starts a new game.
    pub fn start(&mut self, app: &mut App) -> Session {
        self.is_carried_over = false;
        if self.request.recorded && self.request.challenge.is_none() {
            let variant = &self.request.variant;
            let name = variant.level().map_or(variant.name(), |level| &level.pack);
            name.clone_into(&mut app.profile.settings.last_played);
        }
        self.open(self.request.setup(app), self.request.seed.is_some(), app)
    }

    /// Carries `old` over to reloaded rules: the same seed, and as many of its moves as still hold.
    /// The keys that are `held` are released in the new game.
    pub fn change_rules(
        &mut self,
        variant: Variant,
        old: &mut Session,
        is_under_way: bool,
        held: &[Key],
        app: &mut App,
    ) -> Session {
        let level_seed = variant.level().and_then(|level| level.seed);
        let seed = self.request.seed.or(level_seed).unwrap_or(old.setup().seed);
        let same_rules = variant.rules_digest() == self.request.variant.rules_digest()
            && seed == old.setup().seed;
        let is_over = old.game().is_over();
        // A change of looks alone leaves it the same game, which must not be on record twice.
        let same_game = same_rules && !is_over;
        // Timed key presses cannot be repeated under other rules, but placements can.
        let keeps_moves = same_game || !is_over && variant.mode() == Mode::Placement;
        // A game that is carried through several drafts of the rules gets no record under each.
        let was_carried_over = self.is_carried_over && keeps_moves;
        let mut old_save = None;
        if same_game || was_carried_over {
            app.profile.suspend(old);
            old_save = save_of(old, app);
        } else if is_under_way {
            app.profile.finish(old);
        }
        self.request.challenge =
            self.request.challenge.and_then(|day| Challenge::on(&variant, day.date));
        self.request.variant = variant;

        let mut setup = self.request.setup_with(seed, old.setup().handling);
        if keeps_moves {
            setup.edition = old.setup().edition;
        }
        // A game that starts over deals shapes that the player has just seen.
        let is_seed_known = old.head.has_chosen_seed()
            || !keeps_moves && old.game().turns() > 0 && level_seed.is_none();
        let mut session = self.open(setup, is_seed_known, app);
        if keeps_moves {
            play_while_legal(&mut session, old.moves());
        }
        held.iter().for_each(|&key| _ = session.apply(Move::Release(key)));
        let has_turns = session.game().turns() > 0;
        if has_turns && (old.is_assisted() || !same_rules) {
            session.mark_assisted();
        }
        app.profile.keep(&mut session);
        if let Some(save) = old_save {
            app.profile.remove_save(&save.id);
        }
        self.is_carried_over = has_turns && (was_carried_over || !same_rules);
        session
    }

    fn open(&self, setup: Setup, is_seed_known: bool, app: &mut App) -> Session {
        let variant = &self.request.variant;
        let recorded = match self.request.challenge {
            _ if !self.request.recorded => None,
            Some(day) => app.profile.start_daily(variant, day.date, &setup, app.host.local_time()),
            None if is_seed_known => {
                app.profile.start_on_chosen_seed(variant, setup.clone(), app.host.local_time()).ok()
            }
            None => app.profile.start(variant, setup.clone(), app.host.local_time()).ok(),
        };
        let mut session = recorded.unwrap_or_else(|| self.unrecorded(setup));
        if let Some(code) = self.request.rival.as_ref().and_then(|rival| rival.code.as_ref()) {
            app.profile.note_rival(&mut session, code);
        }
        session
    }

    fn unrecorded(&self, setup: Setup) -> Session {
        let mut session = Session::new(&self.request.variant, setup)
            .expect("a request makes setups that suit its variant");
        if let Some((_, moves)) = self.request.practice.as_deref() {
            play_while_legal(&mut session, moves);
            session.mark_assisted();
        }
        session
    }
}

/// Whether a game of `request` goes on record among the unassisted ones.
pub(super) fn is_ranked(request: &Request, session: &Session) -> bool {
    request.recorded && !session.is_assisted()
}

fn save_of(session: &Session, app: &mut App) -> Option<Record> {
    let id = &session.head.origin.as_ref()?.id;
    app.profile.saves().into_iter().find(|save| save.id == *id)
}

/// Stops short of a move that is refused, or that would end the game.
fn play_while_legal(session: &mut Session, moves: &[Move]) {
    let mut trial = session.game().clone();
    let holds = |input: &&Move| trial.apply(**input).is_ok() && !trial.is_over();
    moves.iter().take_while(holds).for_each(|&input| _ = session.apply(input));
}
