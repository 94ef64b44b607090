//! Applies the daily's rules, which are in `daily::check_mark`, to a player's stored games.

use chrono::{DateTime, FixedOffset, NaiveDate};

use super::ledger::Entry;
use super::playing::Deal;
use super::{Calendar, Profile};
use crate::daily::{Challenge, DailyGoal, Help, Stake};
use crate::game::Setup;
use crate::replay::Session;
use crate::variant::Variant;

impl Profile {
    /// Starts the challenge of `date`, which counts as a play. `None` if `variant` has no daily.
    /// It takes its handling and its edition from `like`, and nothing else.
    pub fn start_daily(
        &mut self,
        variant: &Variant,
        date: NaiveDate,
        like: &Setup,
        now: DateTime<FixedOffset>,
    ) -> Option<Session> {
        let Challenge { seed, target, .. } = Challenge::on(variant, date)?;
        let setup = Setup { handling: like.handling, edition: like.edition, ..Setup::new(seed) };
        let session = Session::new(variant, setup).ok()?;
        Some(self.register(session, now, Deal::Daily(DailyGoal { date, target })))
    }

    /// The history of a variant's daily challenge, as it is now.
    pub fn calendar(&mut self, variant: &Variant) -> Calendar {
        let rules = self.digest_of(variant);
        Calendar::new(variant, self.games().into_iter().filter(|game| game.rules() == rules))
    }

    /// Whether `help` would cost a check mark that can still be earned. If so, ask the player first.
    pub fn risks_check_mark(&mut self, session: &Session, help: Help) -> bool {
        session.head.attempt().is_some_and(|attempt| {
            attempt.is_mark_at_risk(session.standing().into(), help, || {
                self.calendar(session.game().variant()).day(attempt.goal.date).check_mark
            })
        })
    }

    /// What seeing a way through `date` would cost. `None` if the player has seen one already.
    pub fn stake_of_solution(
        &mut self,
        variant: &Variant,
        date: NaiveDate,
        today: NaiveDate,
    ) -> Option<Stake> {
        if self.has_seen_solution(variant, date) {
            return None;
        }
        let (rules, has_mark) =
            (self.digest_of(variant), self.calendar(variant).day(date).check_mark);
        Some(Stake::of(date, today, has_mark, || {
            let saves = self.unfinished(|_, _| {});
            let games = saves.iter().filter_map(|save| self.history.digests.record_of(save));
            let games = games.filter(|game| game.rules() == rules);
            games.filter_map(|game| Some((game.attempt()?, game.standing.into()))).collect()
        }))
    }

    /// Notes that the player has seen the bot play `date`. Whatever they play of it from now on is
    /// assisted.
    pub fn note_solution_seen(&mut self, variant: &Variant, date: NaiveDate) {
        let digest = Some(self.digest_of(variant));
        let seen = Entry::SolutionSeen { fingerprint: variant.fingerprint(), digest, date };
        self.history.refresh(&mut self.folder);
        if let Err(error) = self.history.add(&mut self.folder, vec![seen]) {
            self.folder.warn_not_written(&error);
        }
    }

    /// Notes a hint in `session`, if it gives the solution away.
    pub fn note_hint(&mut self, session: &Session) {
        let variant = session.game().variant();
        if let Some(day) = session.challenge().filter(|_| Help::of_hint(variant) == Help::Solution)
            && !self.has_seen_solution(variant, day.date)
        {
            self.note_solution_seen(variant, day.date);
        }
    }

    /// Marks a daily game as assisted if its solution has been seen. That may have happened in
    /// another copy, in the middle of this game.
    pub(super) fn assist_if_solution_seen(&mut self, session: &mut Session) {
        let can_change =
            !session.is_assisted() && (session.has_changed() || !session.game().is_over());
        let Some(daily) = session.head.daily().filter(|_| can_change) else { return };
        let rules = self.history.digests.learn(&session.head.fingerprint, session.game().variant());
        if self.is_solution_seen(&rules, daily.date) {
            session.mark_assisted_since_last_step();
        }
    }

    /// Whether the player has seen the bot play `date`, so that seeing it again costs nothing.
    pub fn has_seen_solution(&mut self, variant: &Variant, date: NaiveDate) -> bool {
        let rules = self.digest_of(variant);
        self.is_solution_seen(&rules, date)
    }

    fn is_solution_seen(&mut self, rules: &str, day: NaiveDate) -> bool {
        self.history.refresh(&mut self.folder);
        self.history.entries().any(|entry| match entry {
            Entry::SolutionSeen { fingerprint, digest, date } if *date == day => {
                let seen = digest.as_ref().or(self.history.digests.get(fingerprint));
                seen.is_some_and(|seen| seen == rules)
            }
            _ => false,
        })
    }
}
