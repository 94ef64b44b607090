//! The games on record, sorted into those that can be compared.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use crate::order::Orderable;
use crate::store::{Record, record};
use crate::text::printable;
use crate::ui::app::App;

/// The games of one set of rules and options or of one pack, oldest first; or the unfinished games.
pub(super) struct Shelf {
    pub title: String,
    /// What distinguishes it from other shelves with the same title.
    pub detail: String,
    pub games: Vec<Record>,
    pub unfinished: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum View {
    Best,
    Recent,
    Assisted,
    ChosenSeed,
    /// It lists no game.
    Statistics,
}

impl View {
    /// The view of the games, other than [`View::Best`], that `game` is among.
    fn of(game: &Record) -> View {
        match game {
            _ if game.standing.assisted => View::Assisted,
            _ if game.chosen_seed => View::ChosenSeed,
            _ => View::Recent,
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            View::Best => "records.best",
            View::Recent => "records.recent",
            View::Assisted => "play.assisted",
            View::ChosenSeed => "records.chosen_seed",
            View::Statistics => "statistics.title",
        }
    }
}

impl Shelf {
    pub fn is_same(&self, other: &Shelf) -> bool {
        self.unfinished == other.unfinished
            && (self.unfinished || key(&self.games[0]) == key(&other.games[0]))
    }

    /// Whether it holds the levels of a pack, whose results cannot be compared with each other.
    pub fn is_pack(&self) -> bool {
        !self.unfinished && self.games[0].level.is_some()
    }

    pub fn best(&self) -> Option<&Record> {
        record::best(self.games.iter().filter(|game| game.counts() && !self.is_pack()))
    }

    /// Its tabs. Few players choose seeds, so that one is there only if it has a game.
    pub fn views(&self) -> Vec<View> {
        let has_chosen = self.games.iter().any(|game| View::of(game) == View::ChosenSeed);
        let mut views = vec![View::Best, View::Recent, View::Assisted];
        views.extend(has_chosen.then_some(View::ChosenSeed));
        views.extend((!self.unfinished && !self.is_pack()).then_some(View::Statistics));
        views
    }

    /// The indices of the games that a view lists, in its order.
    pub fn list(&self, view: View) -> Vec<usize> {
        let mut list: Vec<usize> = (0..self.games.len()).collect();
        if self.unfinished {
            return list;
        }
        let wanted = if view == View::Best { View::Recent } else { view };
        list.retain(|&game| View::of(&self.games[game]) == wanted);
        if view == View::Best && self.is_pack() {
            // The best win of each level, in their order.
            let level = |&game: &usize| self.games[game].level.as_ref().map(|it| it.number);
            let mut seen = HashSet::new();
            list.order_by_key(|&it| Reverse((self.games[it].stars(), self.games[it].merit())));
            list.retain(|&it| self.games[it].stars() > 0 && seen.insert(self.games[it].table().2));
            list.order_by_key(level);
        } else if view == View::Best {
            list.retain(|&game| self.games[game].merit().is_some());
            list.order_by_key(|&game| Reverse(self.games[game].merit()));
        } else {
            list.reverse();
        }
        list
    }
}

/// What the games of one shelf share: their pack, or else their rules and options.
fn key(game: &Record) -> (String, Option<BTreeMap<String, i64>>) {
    match &game.level {
        Some(level) => (format!("{:?}", level.whose()), None),
        None => (game.rules().to_owned(), Some(game.options.clone())),
    }
}

/// Every shelf, the last played first. None is empty.
pub(super) fn read(app: &mut App) -> Vec<Shelf> {
    // The saves are read first, because that puts on record any game that ended just before a crash.
    let saves = app.profile.saves();
    let mut tables: BTreeMap<_, Vec<Record>> = BTreeMap::new();
    for game in app.profile.records().into_iter().filter(|game| game.standing.turns > 0) {
        tables.entry(key(&game)).or_default().push(game);
    }
    let mut tables: Vec<_> =
        tables.into_values().filter_map(|games| Some((games.last()?.clone(), games))).collect();
    tables.order_by_key(|(latest, _)| Reverse(latest.started));
    let latest: Vec<Record> = tables.iter().map(|(latest, _)| latest.clone()).collect();

    let shelf = |(own, games): (Record, Vec<Record>)| {
        if let Some(level) = &own.level {
            let title = app.text.word(&printable(&level.pack));
            return Shelf { title, detail: printable(&level.author), games, unfinished: false };
        }
        let mut details: Vec<_> = own
            .options
            .iter()
            .map(|(name, value)| format!("{} {value}", name.replace('_', " ")))
            .collect();
        if latest.iter().any(|other| {
            other.level.is_none() && other.name == own.name && other.rules() != own.rules()
        }) {
            let digest: String = own.fingerprint.chars().take(4).collect();
            details.insert(0, app.tr_with("records.rules", &[("digest", &digest)]));
        }
        Shelf {
            title: app.text.game_name(&own.name, None),
            detail: printable(&details.join(", ")),
            games,
            unfinished: false,
        }
    };
    let unfinished = Shelf {
        title: app.tr("records.unfinished"),
        detail: String::new(),
        games: saves,
        unfinished: true,
    };
    let mut shelves: Vec<Shelf> = tables.into_iter().map(shelf).collect();
    // The unfinished games go second: in view, but not the shelf that the scene opens on.
    if !unfinished.games.is_empty() {
        shelves.insert(shelves.len().min(1), unfinished);
    }
    shelves
}
