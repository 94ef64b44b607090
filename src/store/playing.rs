//! Starts a game, keeps its save up to date, and suspends it or puts it on record.

use std::time::Duration;

use chrono::{DateTime, FixedOffset};

use super::folder::{Claim, REPLAYS, SAVES};
use super::ledger::Entry;
use super::{Measures, Profile, Record, record};
use crate::daily::DailyGoal;
use crate::game::{Setup, SetupError};
use crate::replay::{Origin, Replay, Session, Standing};
use crate::storage::Journal;
use crate::variant::Variant;

/// How much game time passes before a save that could not be written is tried again.
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// How a finished game compares with the records.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Finish {
    /// Whether it counts, and beat every other game that does and has its rules and options.
    pub new_best: bool,
    /// The best of those others.
    pub previous_best: Option<Record>,
    /// Whether it earned its day's check mark.
    pub check_mark: bool,
}

/// Where a new game's seed came from.
#[derive(Clone, Copy)]
pub(super) enum Deal {
    Fresh,
    Chosen,
    Daily(DailyGoal),
}

/// The state of the save of a game that this profile started or resumed.
pub(super) enum SaveState {
    Open(Box<dyn Journal>, Claim),
    /// Its save could not be written at this time on the game's clock.
    Failed(Duration),
    Suspended,
    /// It is on record, with this standing.
    Finished(Standing, Box<Finish>),
}

impl Profile {
    /// Starts a game that will be saved as it goes. `now` is the time on the player's clock.
    pub fn start(
        &mut self,
        variant: &Variant,
        setup: Setup,
        now: DateTime<FixedOffset>,
    ) -> Result<Session, SetupError> {
        Session::new(variant, setup).map(|session| self.register(session, now, Deal::Fresh))
    }

    /// The same on a seed that the player chose or has played before. It cannot be a personal best.
    pub fn start_on_chosen_seed(
        &mut self,
        variant: &Variant,
        setup: Setup,
        now: DateTime<FixedOffset>,
    ) -> Result<Session, SetupError> {
        Session::new(variant, setup).map(|session| self.register(session, now, Deal::Chosen))
    }

    pub(super) fn new_id(&mut self, started: DateTime<FixedOffset>) -> String {
        // A year past 9999 is written with a sign.
        let digits = started.format("%Y%m%d-%H%M%S").to_string().replace('+', "");
        format!("{digits}-{:08x}", self.ids.below(1 << 32))
    }

    /// Gives a new game its id and its save.
    pub(super) fn register(
        &mut self,
        mut session: Session,
        started: DateTime<FixedOffset>,
        deal: Deal,
    ) -> Session {
        session.head.origin = Some(Origin {
            id: self.new_id(started),
            started,
            daily: if let Deal::Daily(goal) = deal { Some(goal) } else { None },
            chosen_seed: matches!(deal, Deal::Chosen),
            reopened: false,
        });
        self.assist_if_solution_seen(&mut session);
        self.open_journal(&mut session);
        session
    }

    /// Keeps the `code` of a friend's game in the save of `session`, which is played against it.
    pub fn note_rival(&mut self, session: &mut Session, code: &str) {
        session.head.rival = Some(code.to_owned());
        let Some(id) = id_of(session) else { return };
        if let Some(kept @ SaveState::Open(..)) = self.games.get_mut(&id)
            && let SaveState::Open(journal, claim) = std::mem::replace(kept, SaveState::Suspended)
        {
            drop(journal);
            self.open_claimed(session, claim);
        }
    }

    /// Saves what has happened, if that is due. Call it after every move or every frame.
    pub fn keep(&mut self, session: &mut Session) {
        if session.is_step_due() {
            self.write_step(session);
        }
    }

    /// Saves all that has happened, and lets go of the game so that it can be resumed.
    pub fn suspend(&mut self, session: &mut Session) {
        let Some(id) = id_of(session) else { return };
        match self.games.get(&id) {
            Some(SaveState::Failed(_)) => self.open_journal(session),
            _ if session.has_changed() => self.write_step(session),
            _ => {}
        }
        let Some(id) = id_of(session) else { return };
        if let Some(kept @ SaveState::Open(..)) = self.games.get_mut(&id)
            && let SaveState::Open(mut journal, _claim) =
                std::mem::replace(kept, SaveState::Suspended)
            && let Err(error) = journal.flush()
        {
            self.folder.warn_not_written(&error);
        }
    }

    /// Puts a game on record as it stands, whether it is over or given up, and drops its save.
    /// A game that is played on after this, by an undo, still has only one record.
    pub fn finish(&mut self, session: &mut Session) -> Finish {
        self.finish_measured(session, None)
    }

    /// The same, with the `measures` that were taken as it was played.
    pub fn finish_measured(&mut self, session: &mut Session, measures: Option<Measures>) -> Finish {
        self.assist_if_solution_seen(session);
        // The save comes first: if we die before the record is written, the next start writes it.
        self.write_step(session);
        let replay = session.replay();
        let Some(record) = self.history.digests.record_of(&replay) else {
            return Finish::default();
        };
        if let Some(SaveState::Finished(_, finish)) = self.games.get(&record.id) {
            return (**finish).clone();
        }
        self.history.refresh(&mut self.folder);
        let is_rival = |other: &&Record| {
            other.table() == record.table() && other.counts() && other.id != record.id
        };
        let previous_best = record::best(self.history.records().filter(is_rival)).cloned();
        let finish = Finish {
            new_best: record.counts()
                && record.merit() > previous_best.as_ref().and_then(Record::merit),
            previous_best,
            check_mark: record.standing.check_mark,
        };
        let is_stored = self.put_on_record(replay, measures);
        let finished = SaveState::Finished(record.standing, Box::new(finish.clone()));
        // Its journal is closed before its file is removed.
        let claim = match self.games.insert(record.id.clone(), finished) {
            Some(SaveState::Open(_, claim)) => Some(claim),
            _ => self.folder.claim(&record.id),
        };
        if let Some(claim) = claim.filter(|_| is_stored) {
            self.remove_claimed(&record.id, claim);
        }
        finish
    }

    /// Stores a game's replay and its record, and says whether its save can now be removed.
    pub(super) fn put_on_record(&mut self, mut replay: Replay, measures: Option<Measures>) -> bool {
        let record = self.history.digests.record_of(&replay);
        let Some(mut record) = record.filter(Record::is_worth_keeping) else { return true };
        record.measures = measures;
        self.history.refresh(&mut self.folder);
        let old = self.history.records().find(|old| old.id == record.id).cloned();
        match old {
            Some(old) if is_reopened(&replay) && old.outlasts_undo() => {
                // Its first result may itself be waiting to be written.
                let stored = self.history.add(&mut self.folder, Vec::new());
                return stored.inspect_err(|error| self.folder.warn_not_written(error)).is_ok();
            }
            // A save that was copied to another machine may have gone further there, and been imported.
            Some(old) if !is_reopened(&replay) && old.is_further_than(&record) => {
                record.id = self.new_id(record.started);
                replay.head.origin.iter_mut().for_each(|origin| origin.id.clone_from(&record.id));
            }
            _ => {}
        }
        let id = record.id.clone();
        let text = replay.closed().to_text();
        let path = self.folder.game_path(REPLAYS, &id);
        let written = path.and_then(|path| self.folder.storage().replace(&path, text.as_bytes()));
        let recorded = self.history.add(&mut self.folder, vec![Entry::Game(record)]);
        let stored = recorded.and(written).inspect_err(|error| self.folder.warn_not_written(error));
        if stored.is_ok() {
            self.prune(&id);
        }
        stored.is_ok()
    }

    fn write_step(&mut self, session: &mut Session) {
        let Some(id) = id_of(session) else { return };
        if matches!(self.games.get(&id), Some(SaveState::Open(..))) {
            self.assist_if_solution_seen(session);
        }
        let outcome = match self.games.get_mut(&id) {
            Some(SaveState::Open(journal, _)) => journal.append(session.step().as_bytes()),
            Some(SaveState::Failed(when)) if when.abs_diff(session.game().time()) < RETRY_AFTER => {
                return;
            }
            Some(SaveState::Finished(standing, _)) if *standing == session.standing() => return,
            Some(SaveState::Finished(..)) => {
                session.head.origin.iter_mut().for_each(|origin| origin.reopened = true);
                return self.open_journal(session);
            }
            Some(SaveState::Suspended) => return self.reclaim(session, &id),
            Some(SaveState::Failed(_)) | None => return self.open_journal(session),
        };
        if let Err(error) = outcome {
            self.folder.warn_not_written(&error);
            self.games.insert(id, SaveState::Failed(session.game().time()));
        }
    }

    /// Goes on with a suspended game, unless another copy has taken it up in the meantime.
    fn reclaim(&mut self, session: &mut Session, id: &str) {
        match self.claim(id) {
            Some((claim, save)) if session.matches_save(&save) => self.open_claimed(session, claim),
            _ => self.fork(session),
        }
    }

    /// Goes on as a new game, under a new id.
    fn fork(&mut self, session: &mut Session) {
        if let Some(origin) = &mut session.head.origin {
            (origin.id, origin.reopened) = (self.new_id(origin.started), false);
        }
        self.open_journal(session);
    }

    /// Writes the whole save afresh, as a new game if another copy has taken this one up.
    fn open_journal(&mut self, session: &mut Session) {
        let Some(id) = id_of(session) else { return };
        match self.folder.claim(&id) {
            Some(claim) => self.open_claimed(session, claim),
            None => self.fork(session),
        }
    }

    pub(super) fn open_claimed(&mut self, session: &mut Session, claim: Claim) {
        let Some(id) = id_of(session) else { return };
        self.history.digests.learn(&session.head.fingerprint, session.game().variant());
        let path = self.folder.game_path(SAVES, &id);
        let storage = self.folder.storage();
        let journal = path.and_then(|path| storage.start_journal(&path, session.save().as_bytes()));
        let kept = journal.map(|journal| SaveState::Open(journal, claim)).unwrap_or_else(|error| {
            self.folder.warn_not_written(&error);
            SaveState::Failed(session.game().time())
        });
        self.games.insert(id, kept);
    }
}

fn id_of(session: &Session) -> Option<String> {
    session.head.origin.as_ref().map(|origin| origin.id.clone())
}

/// Whether a game went on after it was put on record.
pub(super) fn is_reopened(game: &Replay) -> bool {
    game.head.origin.as_ref().is_some_and(|origin| origin.reopened)
}
