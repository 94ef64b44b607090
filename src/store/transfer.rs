//! A whole profile in one file, to carry to another machine. Importing adds, and removes nothing.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::{EXTENSION, REPLAYS, SAVES, is_named_for};
use super::ledger::{self, Entry};
use super::playing::is_reopened;
use super::{Profile, Record, Settings};
use crate::document::{Diagnostic, Report, Source};
use crate::replay::lines::{Fault, Format};
use crate::replay::{Replay, text};
use crate::versus::MatchReplay;

/// Format 2 adds matches. An export that has none is written as format 1, for older releases.
const FORMAT: Format = Format { kind: "export", version: 2, max_megabytes: 1024 };

/// The folders of files that people write, which are no part of an export.
const OWN_WORK: [&str; 3] = ["mods", "themes", "drafts"];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Item {
    Entry(Box<Entry>),
    /// The text of a replay's file.
    Replay(String),
    /// The text of the settings file.
    Settings(String),
    /// The text of a match's file.
    Match(String),
}

/// How much an export wrote, or an import added.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Transfer {
    /// Games on record.
    pub games: usize,
    /// Replays of those games.
    pub replays: usize,
    /// Matches, over or not.
    #[serde(skip_serializing_if = "is_zero")]
    pub matches: usize,
    /// Whether the settings were among it.
    pub settings: bool,
    /// The files and folders that an export lacks, whole or in part. Each has a warning.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

fn failure(doing: &str, name: impl std::fmt::Display, error: &io::Error) -> Report {
    Diagnostic::error(format!("cannot {doing} {name}: {error}")).into()
}

/// Whether `save` is `game` as its record has it.
fn is_save_of(save: &Replay, game: &Record) -> bool {
    save.standing == game.standing
        && save.head.origin.as_ref().is_some_and(|origin| origin.id == game.id)
}

impl Profile {
    /// Writes [`Self::export_text`] to a new file.
    ///
    /// # Errors
    /// If the file exists already, or cannot be written.
    pub fn export(&mut self, path: &Path) -> Result<Transfer, Report> {
        let (text, count) = self.export_text();
        if text.len() as u64 > FORMAT.max_bytes() {
            return Err(FORMAT.too_large().report(path.display()));
        }
        let written = self.folder.storage().create(path, text.as_bytes());
        written.map(|()| count).map_err(|error| failure("write", path.display(), &error))
    }

    /// Every record, every replay, every match and the settings. An unfinished game goes in as it
    /// stands, so that a check mark it has earned is carried too. It needs no file to be written.
    pub fn export_text(&mut self) -> (String, Transfer) {
        let (mut count, mut faults) = (Transfer::default(), Vec::new());
        let unfinished = self.unfinished(|path, fault| faults.push((path, fault)));
        let games = self.games_with(&unfinished);
        for (path, fault) in faults {
            let is_carried = |game: &Record| path.file_stem() == Some(game.id.as_ref());
            let is_partly = matches!(fault, Fault::Damaged { .. }) && games.iter().any(is_carried);
            let rest = if is_partly { "; the game is carried up to there" } else { "" };
            self.leave_out(&mut count, &path, format!("{fault}{rest}"));
        }
        self.report_other_files(&mut count, &games);
        self.report_reopened(&mut count, &unfinished, &games);

        let solutions_seen = self.history.entries().filter(|entry| entry.record().is_none());
        let mut items: Vec<Item> = solutions_seen.cloned().map(Box::new).map(Item::Entry).collect();
        count.games = games.len();
        for game in games {
            let save = unfinished.iter().find(|save| is_save_of(save, &game)).cloned();
            let replay = save.or_else(|| self.replay_to_export(&mut count, &game));
            let replay = replay.map(Replay::closed);
            count.replays += usize::from(replay.is_some());
            items.push(Item::Entry(Box::new(Entry::Game(game))));
            items.extend(replay.map(|replay| Item::Replay(replay.to_text())));
        }
        let settings = self.settings_to_export(&mut count);
        count.settings = settings.is_some();
        items.extend(settings.map(Item::Settings));
        items.extend(self.matches_to_export(&mut count));
        let version = if count.matches == 0 { 1 } else { FORMAT.version };
        (ledger::write(Format { version, ..FORMAT }, &items), count)
    }

    fn matches_to_export(&mut self, count: &mut Transfer) -> Vec<Item> {
        let mut items = Vec::new();
        for path in self.match_paths() {
            match self.read_match(&path) {
                Ok((replay, _)) if !is_named_for(&path, replay.head.origin.as_ref()) => {
                    self.leave_out(count, &path, "it was put there by hand; copy it yourself");
                }
                Ok((replay, fault)) => {
                    items.push(Item::Match(replay.to_text()));
                    if let Some(fault) = fault {
                        let why = format!("{fault}; the match is carried up to there");
                        self.leave_out(count, &path, why);
                    }
                }
                Err(fault) => self.leave_out(count, &path, fault),
            }
        }
        count.matches = items.len();
        items
    }

    fn leave_out(&mut self, count: &mut Transfer, path: &Path, why: impl std::fmt::Display) {
        self.folder.warn_every_time(&format!("Not exported: {}: {why}.", path.display()));
        count.left_out.push(path.display().to_string());
    }

    /// Reports what an export of `games` has no place for.
    fn report_other_files(&mut self, count: &mut Transfer, games: &[Record]) {
        for path in self.history.unread().cloned().collect::<Vec<_>>() {
            self.leave_out(count, &path, "some or all of its games cannot be read");
        }
        let ids: HashSet<&str> = games.iter().map(|game| game.id.as_str()).collect();
        for path in self.folder.list(REPLAYS, EXTENSION) {
            if !path.file_stem().and_then(|id| id.to_str()).is_some_and(|id| ids.contains(id)) {
                self.leave_out(count, &path, "no record names it; copy it yourself");
            }
        }
        for name in OWN_WORK {
            if let Ok(path) = self.folder.path(name)
                && self.folder.storage().list(&path).is_ok_and(|files| !files.is_empty())
            {
                self.leave_out(count, &path, "copy this folder yourself");
            }
        }
    }

    /// Reports the saves that went on from a result which stays on record, and is exported instead.
    fn report_reopened(&mut self, count: &mut Transfer, saves: &[Replay], games: &[Record]) {
        for save in saves.iter().filter(|save| is_reopened(save)) {
            if let Some(origin) = &save.head.origin
                && !games.iter().any(|game| is_save_of(save, game))
                && let Ok(path) = self.folder.game_path(SAVES, &origin.id)
            {
                self.leave_out(count, &path, "only its result before the undo is carried");
            }
        }
    }

    fn replay_to_export(&mut self, count: &mut Transfer, game: &Record) -> Option<Replay> {
        let path = self.folder.game_path(REPLAYS, &game.id).ok();
        let path = path.filter(|path| self.folder.storage().exists(path))?;
        let bytes = text::FORMAT.read(self.folder.storage(), &path);
        match bytes.and_then(|bytes| Replay::salvage("", &bytes)) {
            Ok((replay, None)) => return Some(replay),
            Ok((_, Some(fault))) | Err(fault) => self.leave_out(count, &path, fault),
        }
        None
    }

    fn settings_to_export(&mut self, count: &mut Transfer) -> Option<String> {
        let path = self.folder.path(Settings::FILE).ok();
        let path = path.filter(|path| self.folder.storage().exists(path))?;
        let source = Source::load(self.folder.storage(), &path);
        let source = source.inspect_err(|fault| self.leave_out(count, &path, &fault.message));
        source.ok().map(|source| source.text.clone())
    }

    /// Like [`Self::import_bytes`], from a file.
    pub fn import(&mut self, path: &Path) -> Result<Transfer, Report> {
        let name = path.display().to_string();
        let bytes =
            FORMAT.read(self.folder.storage(), path).map_err(|fault| fault.report(&name))?;
        self.import_bytes(&name, &bytes)
    }

    /// Adds the games, replays and matches of an export that this profile lacks. Its settings are
    /// taken only if there are none here. Importing a file twice changes nothing.
    ///
    /// # Errors
    /// If the file is damaged, in which case nothing is changed, or the profile cannot be written.
    pub fn import_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<Transfer, Report> {
        let (items, fault) = ledger::read::<Item>(FORMAT, bytes);
        if let Some(fault) = fault {
            return Err(fault.report(name));
        }
        let (mut entries, mut replays, mut settings) = (Vec::new(), HashMap::new(), None);
        let mut matches = Vec::new();
        for (item, line) in items.into_iter().zip(2..) {
            match item {
                Item::Entry(entry) => entries.push(*entry),
                Item::Replay(text) => {
                    let name = format!("{name}:{line}: the replay");
                    let origin = Replay::parse(&name, text.as_bytes())?.head.origin;
                    replays.extend(origin.map(|origin| (origin.id, text)));
                }
                Item::Settings(text) => settings = Some(text),
                Item::Match(text) => {
                    let name = format!("{name}:{line}: the match");
                    matches.push(MatchReplay::parse(&name, text.as_bytes())?);
                }
            }
        }
        let failed = |error| failure("import", name, &error);
        let mut count = self.merge(entries, &replays, settings).map_err(failed)?;
        for replay in matches {
            count.matches += usize::from(self.import_match(replay).map_err(failed)?);
        }
        Ok(count)
    }

    fn merge(
        &mut self,
        mut entries: Vec<Entry>,
        replays: &HashMap<String, String>,
        settings: Option<String>,
    ) -> io::Result<Transfer> {
        let mut count = Transfer::default();
        let own: HashMap<String, Record> =
            self.games().into_iter().map(|game| (game.id.clone(), game)).collect();
        let is_new = |game: &Record| own.get(&game.id).is_none_or(|own| game.is_further_than(own));
        for game in entries.iter().filter_map(Entry::record) {
            count.games += usize::from(is_new(game));
            let path = self.folder.game_path(REPLAYS, &game.id)?;
            let is_wanted = match text::FORMAT.read(self.folder.storage(), &path) {
                Ok(bytes) => is_new(game) && Replay::parse("", &bytes).is_ok(),
                Err(_) if self.folder.storage().exists(&path) => false,
                Err(_) => {
                    let is_same =
                        own.get(&game.id).is_some_and(|own| own.standing == game.standing);
                    is_new(game) || is_same && self.replay_path(game).is_none()
                }
            };
            if let Some(text) = replays.get(&game.id).filter(|_| is_wanted) {
                self.folder.storage().replace(&path, text.as_bytes())?;
                count.replays += 1;
            }
        }
        entries.retain(|entry| entry.record().is_none_or(is_new));
        self.history.add(&mut self.folder, entries)?;

        let path = self.folder.path(Settings::FILE)?;
        if let Some(text) = settings.filter(|_| !self.folder.storage().exists(&path)) {
            self.folder.storage().create(&path, text.as_bytes())?;
            self.settings = Settings::load(&self.folder).0;
            self.stored_settings = self.settings.clone();
            count.settings = true;
        }
        Ok(count)
    }
}
