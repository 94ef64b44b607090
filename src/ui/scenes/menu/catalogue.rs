//! Every game there is, loaded and sorted onto shelves. This is background work.

use std::collections::HashSet;
use std::sync::Arc;

use crate::bot::Skill;
use crate::document::Report;
use crate::game::Game;
use crate::grid::Board;
use crate::order::Orderable;
use crate::storage::Storage;
use crate::ui::stage::Preview;
use crate::variant::rules::Draw;
use crate::variant::{DAILY, Kind, Library, Listing, Pack, Variant};
use crate::work;

/// How many games get a played board. A bot's turns cost far more than loading does.
const MOST_PLAYED: usize = 200;

/// The shelf of the packs.
const PACKS: &str = "Levels";

/// How much of the catalogue is loaded. The menu shows each stage while the next is under way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// The shipped games alone, so that no mod can hold them up.
    Shipped,
    /// Every game, with its board as it starts.
    Listed,
    /// Every game, with its board after a bot's play.
    Played,
}

impl Stage {
    pub fn next(self) -> Option<Stage> {
        match self {
            Self::Shipped => Some(Self::Listed),
            Self::Listed => Some(Self::Played),
            Self::Played => None,
        }
    }
}

/// A file on the menu, and its preview or its errors.
pub(super) struct Entry {
    pub listing: Listing,
    /// A pack is shown by one of its levels.
    pub loaded: Result<Preview, Report>,
    pub pack: Option<Pack>,
}

impl Entry {
    /// The name on its card. A mod that has a shipped game's name is shown under its file's name.
    pub fn title(&self) -> &str {
        let name = self.loaded.as_ref().ok().map(|preview| preview.variant.name());
        name.filter(|name| !Library::ships(name)).unwrap_or(&self.listing.name)
    }
}

/// The games under one heading.
pub(super) struct Shelf {
    /// `None` is the shelf of every mod.
    pub group: Option<String>,
    pub entries: Vec<Arc<Entry>>,
}

pub(super) struct Catalogue {
    /// The last holds the mods, and is there even when it is empty.
    pub shelves: Vec<Shelf>,
    pub daily: Option<Preview>,
    pub stage: Stage,
}

impl Catalogue {
    /// Shelves are in the order of their first games in `resources/menu.ron`.
    pub async fn load(library: Library, stage: Stage) -> Catalogue {
        let library =
            if stage == Stage::Shipped { Library::embedded() } else { library.snapshot() };
        let mut catalogue = Catalogue { shelves: Vec::new(), daily: None, stage };
        let mut mods = Vec::new();
        let mut listings = library.listings_of(&Kind::PLAYABLE_OR_PACK);
        listings.retain(|listing| listing.kind != Kind::ShapeSet || listing.path.is_some());
        listings.order_by_key(|listing| (listing.path.is_some(), place_in_order(&listing.name)));
        let mut files = Vec::new();
        for listing in listings {
            files.push(File::load(&library, listing));
            work::pause().await;
        }
        drop_used_shape_sets(library.storage(), &mut files);
        for (index, File { listing, loaded, pack }) in files.into_iter().enumerate() {
            let played = stage == Stage::Played && index < MOST_PLAYED;
            let loaded = match loaded {
                Ok(level) if pack.is_some() => Ok(Preview::at_start(level)),
                Ok(variant) => Ok(preview(variant, played).await),
                Err(report) => Err(report),
            };
            if listing.path.is_none() && listing.name == DAILY {
                catalogue.daily = loaded.ok();
                continue;
            }
            let entry = Arc::new(Entry { listing, loaded, pack });
            match &entry.loaded {
                Ok(_) if entry.pack.is_some() => catalogue.shelve(PACKS, &entry),
                Ok(preview) if !preview.variant.rules().group.is_empty() => {
                    catalogue.shelve(&preview.variant.rules().group, &entry);
                }
                _ => {}
            }
            mods.extend(entry.listing.path.is_some().then_some(entry));
        }
        catalogue.shelves.push(Shelf { group: None, entries: mods });
        catalogue
    }

    fn shelve(&mut self, group: &str, entry: &Arc<Entry>) {
        match self.shelves.iter_mut().find(|shelf| shelf.group.as_deref() == Some(group)) {
            Some(shelf) => shelf.entries.push(entry.clone()),
            None => self
                .shelves
                .push(Shelf { group: Some(group.to_owned()), entries: vec![entry.clone()] }),
        }
    }
}

/// An [`Entry`] that has no preview yet.
struct File {
    listing: Listing,
    loaded: Result<Variant, Report>,
    pack: Option<Pack>,
}

impl File {
    fn load(library: &Library, listing: Listing) -> File {
        if listing.kind != Kind::Pack {
            return File { loaded: library.load_listing(&listing), listing, pack: None };
        }
        let pack = library.listed_pack(&listing);
        // The first levels are often too bare to say what a pack is like.
        let middle =
            |pack: Pack| pack.load(pack.levels().len().div_ceil(2)).or_else(|_| pack.load(1));
        let loaded = pack.clone().and_then(middle);
        File { pack: pack.ok().filter(|_| loaded.is_ok()), loaded, listing }
    }
}

/// Drops the shape sets that are part of some game, and were not meant as games of their own.
fn drop_used_shape_sets(storage: &dyn Storage, files: &mut Vec<File>) {
    let games = files.iter().filter(|file| file.listing.kind != Kind::ShapeSet);
    let parts: HashSet<_> = games
        .flat_map(|game| game.loaded.iter().flat_map(Variant::files))
        .map(|it| storage.canonical(it))
        .collect();
    files.retain(|File { listing, loaded, .. }| {
        let is_part =
            listing.path.as_deref().is_some_and(|path| parts.contains(&storage.canonical(path)));
        listing.kind != Kind::ShapeSet || loaded.is_err() || !is_part
    });
}

fn place_in_order(name: &str) -> usize {
    static ORDER: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| {
        ron::from_str(include_str!("../../../../resources/menu.ron"))
            .expect("a test opens the menu")
    });
    ORDER.iter().position(|known| known == name).unwrap_or(ORDER.len())
}

async fn preview(variant: Variant, played: bool) -> Preview {
    let board = if played { board_after_play(&variant).await } else { None };
    Preview::of(board.unwrap_or_else(|| variant.board().clone()), variant)
}

/// The board after a few turns of play, which says more about a game than an empty one.
async fn board_after_play(variant: &Variant) -> Option<Board> {
    const MOST_TURNS: usize = 40;
    let seed = variant.name().bytes().map(u64::from).sum();
    let mut game = Game::new(variant, seed);
    let mut board = game.board().clone();
    // Playing a puzzle would give its answer away.
    if matches!(variant.rules().supply.draw, Draw::Fixed(_)) {
        return Some(board);
    }
    let mut bot = Skill::Casual.bot(variant, seed).ok()?;
    let enough = (board.width() * board.height() * 3 / 10) as usize;
    for _ in 0..MOST_TURNS {
        work::pause().await;
        for step in bot.moves(&game) {
            game.apply(step).ok()?;
        }
        if game.is_over() || board.blocks().count() >= enough {
            break;
        }
        if game.board().blocks().count() > board.blocks().count() {
            board = game.board().clone();
        }
    }
    Some(board)
}
