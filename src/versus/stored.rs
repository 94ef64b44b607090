//! A match as it is stored, in [`steps`] as a replay is.
//!
//! The attacks are stored, but never trusted. Reading a match plays only what its players did, and
//! the log that comes of that must be the stored one.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::log::Entry;
use super::{MAX_MOVES, Match, Standing, Terms, Watch};
use crate::document::{Diagnostic, Report};
use crate::replay::Origin;
use crate::replay::lines::{self, Fault, Format, Line};
use crate::replay::steps::{self, MoveList, SAVE_EVERY_MS, Salvaged};
use crate::storage::Storage;
use crate::variant::Variant;
use crate::work;

pub(crate) const FORMAT: Format = Format { kind: "match", version: 1, max_megabytes: 64 };
/// There is room for a wait before each move, and for the rounds.
const ENTRIES: MoveList<Entry, String> =
    MoveList { format: FORMAT, most: 3 * MAX_MOVES, parse: Entry::parse_list };
/// How many moves and timers make a slice.
const SLICE: usize = 256;

/// A stored match, finished or not. It holds its own rules.
#[derive(Clone, Debug)]
pub(crate) struct MatchReplay {
    /// What messages call it.
    source: String,
    pub head: Head,
    entries: Vec<Entry>,
    /// What it claims that the entries give.
    pub standing: Standing,
}

/// All that is known of a match before its first move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Head {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// The variant's.
    pub name: String,
    fingerprint: String,
    pub terms: Terms,
    rules: String,
    /// The text of the weights file that the variant names, for an opponent to go on with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weights: Option<String>,
}

/// Some entries, and how the match stands after them.
#[derive(Serialize, Deserialize)]
struct Step {
    /// How many of the entries so far come before these.
    from: usize,
    moves: String,
    standing: Standing,
}

impl Step {
    fn line(from: usize, entries: &[Entry], standing: Standing) -> String {
        let moves = entries.iter().map(Entry::to_string).collect::<Vec<_>>().join(" ");
        lines::line(&Self { from, moves, standing })
    }

    fn parse(line: Line<'_>) -> Result<Self, Fault> {
        let step = Some(line.parse::<Self>()?).filter(|step| step.standing.is_sound());
        step.ok_or_else(|| Fault::damaged(line.number, "the sides of a match are 0 and 1"))
    }
}

impl Match {
    /// The match as a file holds it.
    pub fn to_text(&self) -> String {
        let variant = self.game(0).variant();
        let head = Head {
            origin: self.origin.clone(),
            name: variant.name().to_owned(),
            fingerprint: variant.fingerprint(),
            terms: self.terms.clone(),
            rules: variant.resolved_text(),
            weights: variant.weights().map(|source| source.text.clone()),
        };
        text(&head, self.log.entries(), self.standing())
    }

    /// Whether enough has happened since the last step that a crash must not lose it.
    pub fn is_step_due(&self) -> bool {
        let now = self.standing();
        now.time_ms.abs_diff(self.saved.time_ms) >= SAVE_EVERY_MS
            || Standing { time_ms: self.saved.time_ms, ..now } != self.saved
    }

    /// The line that brings its file up to date from the last step.
    pub fn step(&mut self) -> String {
        self.saved = self.standing();
        let (from, entries) = self.log.take_changes();
        Step::line(from, entries, self.saved.clone())
    }

    /// Its whole file, which later steps can be appended to.
    pub fn save(&mut self) -> String {
        self.saved = self.standing();
        self.log.take_changes();
        self.to_text()
    }

    /// Takes one step toward having `entry` at index `at` of the log, which agrees up to there.
    fn follow(&mut self, entry: Entry, at: usize) -> Result<(), String> {
        let watch: Watch<'_> = &mut |_, _, _, _| {};
        let is_open = self.verdict.is_none();
        match (entry, &self.log.entries()[at..]) {
            (Entry::Wait(time), &[Entry::Wait(passed)]) if passed < time && is_open => {
                self.wait_for_timer(time - passed, watch);
            }
            (Entry::Wait(_), [Entry::Wait(_)]) => return Err("the round ends before that".into()),
            (Entry::Wait(_), [Entry::Wait(_), due, ..]) | (_, [due, ..]) => {
                return Err(format!("`{due}` is due here"));
            }
            (Entry::Wait(time), []) if is_open => _ = self.wait_for_timer(time, watch),
            (Entry::Wait(_), []) => {}
            (Entry::Move(side, input), []) => {
                self.apply(side, input, watch).map_err(|refusal| refusal.to_string())?;
            }
            (Entry::NextRound, []) => self.next_round(),
        }
        (self.log.entries().len() > at).then_some(()).ok_or("it cannot come here".into())
    }
}

fn text(head: &Head, entries: &[Entry], standing: Standing) -> String {
    FORMAT.label() + &lines::line(head) + &Step::line(0, entries, standing)
}

impl MatchReplay {
    pub fn to_text(&self) -> String {
        text(&self.head, &self.entries, self.standing.clone())
    }

    /// Reads a match, which messages will call `name`. Its moves are not played.
    ///
    /// # Errors
    /// The line where it is damaged, or that it is too large or from a newer release.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Report> {
        steps::whole(name, Self::salvage(name, bytes))
    }

    /// Like [`Self::parse`], from a file.
    pub fn load(storage: &dyn Storage, path: &Path) -> Result<Self, Report> {
        let name = path.display().to_string();
        Self::parse(&name, &FORMAT.read(storage, path).map_err(|fault| fault.report(&name))?)
    }

    /// The head and the latest sound standing, which is all that a list of matches needs.
    pub fn peek(bytes: &[u8]) -> Result<(Head, Standing), Fault> {
        let begin = |_, head| (head, Standing::default());
        let read = steps::salvage(FORMAT, bytes, begin, |(_, standing), line| {
            Step::parse(line).map(|step| *standing = step.standing)
        });
        read.map(|(sound, _)| sound)
    }

    /// Reads as far as the first damaged step, and gives the fault there too.
    pub fn salvage(name: &str, bytes: &[u8]) -> Salvaged<Self> {
        let (entries, standing) = Default::default();
        let begin = |_, head| Self { source: name.to_owned(), head, entries, standing };
        steps::salvage(FORMAT, bytes, begin, Self::add_step)
    }

    /// Adds a step, or changes nothing.
    fn add_step(&mut self, line: Line<'_>) -> Result<(), Fault> {
        let Step { from, moves, standing } = Step::parse(line)?;
        ENTRIES.splice(&mut self.entries, from, &moves, line)?;
        self.standing = standing;
        Ok(())
    }

    /// Whether it is `earlier`, or that match played on.
    pub fn follows(&self, earlier: &Self) -> bool {
        let shared = match earlier.entries.split_last() {
            Some((Entry::Wait(_), before)) => before,
            _ => &earlier.entries,
        };
        let is_open = earlier.standing.verdict.is_none();
        self.entries.starts_with(shared)
            && (self.standing == earlier.standing
                || is_open && self.standing.time_ms >= earlier.standing.time_ms)
    }

    /// Like [`Self::play`], at once, and only for a match that is over.
    pub fn verify(&self) -> Result<Match, Report> {
        if self.standing.verdict.is_none() {
            let why = "it has no result: the file was cut short, or the match is not finished";
            return Err(self.fault(why));
        }
        work::finish(self.play())
    }

    /// Plays the match again, in slices, and gives it as it stands.
    ///
    /// # Errors
    /// If its rules do not load, a move is refused, an attack is not just what the other side sent
    /// then, or the standing differs.
    pub async fn play(&self) -> Result<Match, Report> {
        self.play_watching(&mut |_| {}).await
    }

    /// The same, with the match shown to `watch` before each slice.
    pub(super) async fn play_watching(
        &self,
        watch: &mut impl FnMut(&Match),
    ) -> Result<Match, Report> {
        let mut played = self.start()?;
        watch(&played);
        let (mut at, mut steps) = (0, 0);
        while let Some(&entry) = self.entries.get(at) {
            if played.log.entries().get(at) == Some(&entry) {
                at += 1;
                continue;
            }
            let outcome = played.follow(entry, at);
            outcome.map_err(|why| self.fault(format!("move {}, `{entry}`: {why}", at + 1)))?;
            steps += 1;
            if steps % SLICE == 0 || entry == Entry::NextRound {
                work::pause().await;
                watch(&played);
            }
        }
        if let Some(due) = played.log.entries().get(at) {
            return Err(self.fault(format!("`{due}` is missing after its last move")));
        }
        if let Some((side, why)) = &self.standing.forfeit {
            played.forfeit(*side, why);
        }
        self.check_standing(&played.standing()).map(|()| played)
    }

    fn start(&self) -> Result<Match, Report> {
        let Head { origin, fingerprint, terms, rules, weights, .. } = &self.head;
        let name = format!("the rules in {}", self.source);
        let variant = Variant::from_resolved_text(&name, rules, weights.as_deref(), None)?;
        if variant.fingerprint() != *fingerprint {
            return Err(self.fault("its rules are not those that it was recorded with"));
        }
        let started = Match::new(&variant, terms.clone());
        let started = started.map_err(|report| self.fault(&report.diagnostics[0].message))?;
        Ok(Match { origin: origin.clone(), ..started })
    }

    fn check_standing(&self, found: &Standing) -> Result<(), Report> {
        if *found == self.standing {
            return Ok(());
        }
        let [claimed, found] = [&self.standing, found].map(lines::line);
        Err(self.fault(format!(
            "it claims {}, but its moves give {}",
            claimed.trim(),
            found.trim()
        )))
    }

    fn fault(&self, why: impl std::fmt::Display) -> Report {
        Diagnostic::error(format!("{}: {why}", self.source)).into()
    }
}
