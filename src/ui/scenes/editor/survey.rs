//! Background work on a pack: loading its levels for the list, and then solving and rating each.
//!
//! A result is filed under its level's rules and seed, so it outlasts a move, a new name and an undo.

use std::collections::HashMap;
use std::time::Duration;

use web_time::Instant;

use super::analysis::{PAUSE, Summary};
use crate::analysis::difficulty::difficulty;
use crate::analysis::sim::Difficulty;
use crate::analysis::solver::{Verdict, solve, varies};
use crate::document::Report;
use crate::editor::{Part, Project};
use crate::game::{Game, Move};
use crate::grid::Board;
use crate::ui::app::App;
use crate::ui::stage::draw::Markings;
use crate::ui::task::Task;
use crate::variant::rules::Kinds;
use crate::variant::{MAX_LEVELS, Pack, Variant};
use crate::work;

/// With more results than this, those of earlier edits are dropped.
const MOST_RESULTS: usize = 2 * MAX_LEVELS;

/// What the list needs of a level that loads.
pub(super) struct Thumbnail {
    /// Its rules and its seed.
    deal: String,
    pub board: Board,
    pub markings: Markings,
    pub kinds: Kinds,
    /// Its first warning.
    pub warning: Option<String>,
}

/// A level that has been loaded, and its [`LevelId::key`](crate::variant::LevelId::key).
type Listed = (String, Result<Thumbnail, Report>);

/// Whether a level can be won, and how easily.
struct Rating {
    verdict: Verdict,
    /// The turns of the solution, if there is one.
    turns: u64,
    /// How often a player with a person's limits wins, in percent; `None` if it cannot play this.
    wins: Option<usize>,
    /// Whether this is of seed 0, where players get other deals too.
    is_sample: bool,
}

#[derive(Default)]
pub(super) struct Survey {
    /// Whether the user has stopped the solving.
    pub is_stopped: bool,
    /// The revision last seen, and the deal of its chosen level if that loads.
    seen: Option<(u64, Option<String>)>,
    /// The levels as they were last loaded, and the revision that `loading` or they are of.
    listed: (Vec<Listed>, Option<u64>),
    loading: Option<Task<Vec<Listed>>>,
    /// The deal that is being rated.
    current: Option<String>,
    rating: Option<Task<Result<Rating, Report>>>,
    /// When the rules will have held still for long enough.
    due: Option<Instant>,
    results: HashMap<String, Result<Rating, Report>>,
}

impl Survey {
    /// Cancels the work under way. It begins again at the next [`Self::follow`].
    pub fn interrupt(&mut self) {
        (self.current, self.rating) = (None, None);
    }

    /// Collects results and starts the next piece of work. It rates the chosen level, and then the
    /// others if it is to do `all`.
    pub fn follow(&mut self, app: &App, project: &Project, all: bool) {
        let Some(pack) = project.pack() else {
            self.seen = None;
            return self.interrupt();
        };
        let revision = project.revision();
        if self.seen.as_ref().is_none_or(|(seen, _)| *seen != revision) {
            let deal = project.variant().filter(|_| project.is_level()).map(deal_of);
            (self.seen, self.due) = (Some((revision, deal)), Some(app.now + PAUSE));
        }
        let wait = self.due.map_or(Duration::ZERO, |due| due.saturating_duration_since(app.now));
        if !wait.is_zero() {
            app.egui.request_repaint_after(wait);
        }
        if self.listed.1 != Some(revision) && (all || wait.is_zero()) {
            self.listed.1 = Some(revision);
            self.loading = Some(Task::start(app, list(pack.clone())));
        }
        self.collect();

        let chosen = self.chosen().filter(|deal| !self.results.contains_key(*deal));
        let next = match chosen {
            _ if self.is_stopped => None,
            Some(deal) => Some((project.part().number(), deal)),
            // The list may be out of date, so the work in hand goes on until it is not.
            None if all && self.loading.is_some() => return,
            None => self.unrated().next().filter(|_| all),
        };
        if next.map(|(_, deal)| deal) == self.current.as_ref() {
            return;
        }
        let next = next.map(|(number, deal)| (number, deal.clone()));
        self.interrupt();
        let Some((number, deal)) = next.filter(|_| wait.is_zero()) else { return };
        self.current = Some(deal);
        self.rating = Some(Task::start(app, rate(pack.clone(), number)));
    }

    fn collect(&mut self) {
        if let Some(listed) = Task::finish(&mut self.loading) {
            self.listed.0 = listed;
        }
        if let Some(rating) = Task::finish(&mut self.rating) {
            if self.results.len() >= MOST_RESULTS {
                let deals = || self.listed.0.iter().filter_map(|(_, it)| it.as_ref().ok());
                self.results.retain(|deal, _| deals().any(|level| level.deal == *deal));
            }
            self.results.extend(self.current.take().map(|deal| (deal, rating)));
        }
    }

    fn chosen(&self) -> Option<&String> {
        self.seen.as_ref()?.1.as_ref()
    }

    /// The number and the deal of each listed level that loads and has no result yet.
    pub fn unrated(&self) -> impl Iterator<Item = (usize, &String)> {
        let deals =
            (1..).zip(&self.listed.0).filter_map(|(at, it)| Some((at, &it.1.as_ref().ok()?.deal)));
        deals.filter(|(_, deal)| !self.results.contains_key(*deal))
    }

    /// The level at `index` as it was last loaded, which may have been at another place.
    pub fn level(&self, project: &Project, index: usize) -> Option<&Result<Thumbnail, Report>> {
        let listed = &self.listed.0;
        let Some(pack) = project.pack() else { return listed.get(index).map(|it| &it.1) };
        let is_it =
            |it: &&Listed| pack.levels().get(index).is_some_and(|level| level.id.key == it.0);
        listed.get(index).filter(is_it).or_else(|| listed.iter().find(is_it)).map(|it| &it.1)
    }

    /// The errors of the first level that did not load, unless the pack has changed since.
    pub fn errors(&self, project: &Project) -> Option<&Report> {
        let is_current = self.listed.1 == Some(project.revision()) && self.loading.is_none();
        self.listed.0.iter().filter(|_| is_current).find_map(|(_, level)| level.as_ref().err())
    }

    /// The moves that win the chosen level, if some have been found.
    pub fn solution(&self) -> Option<&[Move]> {
        match &self.results.get(self.chosen()?)?.as_ref().ok()?.verdict {
            Verdict::Solved(moves) => Some(moves),
            _ => None,
        }
    }

    /// What is known of the level at `index`.
    pub fn summary(&self, app: &App, project: &Project, index: usize) -> Summary {
        let colors = app.theme.colors;
        let level = match project.part() == Part::Level(index) {
            true => self.chosen().ok_or(project.report()).map(Some),
            false => self
                .level(project, index)
                .map(Result::as_ref)
                .transpose()
                .map(|it| it.map(|it| &it.deal)),
        };
        let deal = match level {
            Ok(deal) => deal,
            Err(report) => return Summary::of_fault(app, "editor.level.faulty", report),
        };
        let Rating { verdict, turns, wins, is_sample } =
            match deal.and_then(|deal| self.results.get(deal)) {
                Some(Ok(rating)) => rating,
                Some(Err(report)) => return Summary::of_fault(app, "editor.no_estimate", report),
                None if deal.is_some() && deal == self.current.as_ref() => {
                    return Summary::of_word(app.tr("editor.solving"), colors.text);
                }
                None => return Summary::of_word(app.tr("editor.level.unrated"), colors.muted),
            };
        let share =
            wins.filter(|_| matches!(verdict, Verdict::Solved(_))).map(|it| it as f64 / 100.0);
        let mut summary = Summary::of(app, Some(verdict), share.map(Difficulty::of_wins));
        summary.wins = share;
        match (verdict, wins) {
            (Verdict::Solved(_), Some(wins)) => {
                summary.detail =
                    app.tr_with("editor.level.rated", &[("n", turns), ("percent", wins)]);
            }
            (Verdict::Solved(_), None) => {
                summary.detail = app.tr_with("editor.bot.solved", &[("n", turns)]);
            }
            (Verdict::Impossible, _) if *is_sample => {
                summary = Summary::of_word(app.tr("editor.level.bad_deal"), colors.accent);
                summary.detail = app.tr("editor.level.bad_deal.note");
            }
            (Verdict::Unknown, _) => summary.detail = app.tr("editor.level.gave_up"),
            _ => {}
        }
        summary
    }
}

fn seed_of(level: &Variant) -> Option<u64> {
    level.level()?.seed
}

fn deal_of(level: &Variant) -> String {
    format!("{} {:?}", level.fingerprint(), seed_of(level))
}

async fn list(pack: Pack) -> Vec<Listed> {
    let thumbnail = |level: Variant| {
        let board = Game::of_level(&level).board().clone();
        let markings = Markings::new(&board, level.groups());
        let warning = level.warnings().diagnostics.first().map(|it| it.message.clone());
        Thumbnail {
            deal: deal_of(&level),
            board,
            markings,
            kinds: level.rules().kinds.clone(),
            warning,
        }
    };
    let mut listed = Vec::new();
    for (level, loaded) in pack.levels().iter().zip(pack.load_all()) {
        listed.push((level.id.key.clone(), loaded.map(thumbnail)));
        work::pause().await;
    }
    listed
}

async fn rate(pack: Pack, number: usize) -> Result<Rating, Report> {
    let game = Game::of_level(&pack.load(number)?);
    let is_sample = seed_of(game.variant()).is_none() && varies(&game);
    let verdict = solve(&game).await?;
    let turns = match &verdict {
        Verdict::Impossible => return Ok(Rating { verdict, turns: 0, wins: None, is_sample }),
        Verdict::Solved(moves) => game.after(moves).map_or(u64::MAX, |end| end.turns()),
        Verdict::Unknown => u64::MAX,
    };
    let tries = difficulty(&game).await;
    let wins = tries.as_ref().map(|tries| tries.percent());
    Ok(
        match tries.and_then(|tries| tries.wins.into_iter().next()).filter(|win| win.turns < turns)
        {
            Some(win) => {
                Rating { verdict: Verdict::Solved(win.moves), turns: win.turns, wins, is_sample }
            }
            None => Rating { verdict, turns, wins, is_sample },
        },
    )
}
