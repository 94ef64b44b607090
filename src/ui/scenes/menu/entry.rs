//! One file on the menu: loading it, its picture, and opening it.

use std::collections::HashSet;

use super::broken::Broken;
use crate::bot::Skill;
use crate::document::Report;
use crate::game::Game;
use crate::grid::Board;
use crate::store::Record;
use crate::ui::app::App;
use crate::ui::request::{FileNames, Request};
use crate::ui::scene::Go;
use crate::ui::scenes::map::Map;
use crate::ui::scenes::play::{MatchLobby, Play};
use crate::ui::stage::Preview;
use crate::ui::text::Text;
use crate::variant::rules::Draw;
use crate::variant::{Kind, Library, Listing, Pack, Variant};
use crate::work;

/// The shelf of the packs.
const PACKS: &str = "Levels";

/// A file on the menu, and its preview or its errors.
pub(super) struct Entry {
    pub listing: Listing,
    /// A pack is shown by one of its levels.
    pub loaded: Result<Preview, Report>,
    pub pack: Option<Pack>,
}

impl Entry {
    /// The file, with its board as it starts.
    pub fn load(library: &Library, listing: Listing) -> Entry {
        if listing.kind != Kind::Pack {
            let preview = |variant: Variant| Preview::of(variant.board().clone(), variant);
            return Entry {
                loaded: library.load_listing(&listing).map(preview),
                listing,
                pack: None,
            };
        }
        let pack = library.listed_pack(&listing);
        let loaded = pack.clone().and_then(|pack| pack.load(1)).map(Preview::at_start);
        Entry { pack: pack.ok().filter(|_| loaded.is_ok()), loaded, listing }
    }

    /// The game or pack whose file or whose own name is `name`, [illustrated](Self::illustrate). The mods are
    /// looked through only if no shipped file will do.
    pub async fn find(library: Library, name: String) -> Option<Entry> {
        for library in [Library::embedded(), library.snapshot()] {
            let listings = library.listings_in_slices(&[Kind::Variant, Kind::Pack, Kind::ShapeSet]);
            let (likely, others): (Vec<_>, Vec<_>) =
                listings.await.into_iter().partition(|it| it.name.eq_ignore_ascii_case(&name));
            for listing in
                likely.into_iter().chain(others.into_iter().filter(|it| it.path.is_some()))
            {
                work::pause().await;
                let mut entry = Entry::load(&library, listing);
                if entry.name().is_some_and(|own| own == name || entry.listing.name == name) {
                    entry.illustrate().await;
                    return Some(entry);
                }
            }
        }
        None
    }

    /// Gives it a picture that says more than its first board does.
    pub async fn illustrate(&mut self) {
        let Ok(preview) = &mut self.loaded else { return };
        let better = match &self.pack {
            Some(pack) => most_colourful_level(pack).await,
            None => (board_after_play(&preview.variant).await)
                .map(|board| Preview::of(board, preview.variant.clone())),
        };
        if let Some(better) = better {
            *preview = better;
        }
    }

    pub fn variant(&self) -> Option<&Variant> {
        self.loaded.as_ref().ok().map(|preview| &preview.variant)
    }

    /// The name that its records are filed under; `None` if it is broken.
    pub fn name(&self) -> Option<&str> {
        self.pack.as_ref().map(Pack::name).or(self.variant().map(Variant::name))
    }

    /// A mod that is broken, or has a shipped game's name, is shown under its file's name.
    pub fn title(&self, text: &Text) -> String {
        match (&self.pack, self.variant()) {
            (Some(pack), _) => text.pack_title(pack),
            (_, Some(game)) if self.listing.path.is_none() || !Library::ships(game.name()) => {
                text.title(game)
            }
            _ => self.listing.name.clone(),
        }
    }

    pub fn description(&self, text: &Text) -> String {
        let own = self.pack.as_ref().map(|pack| text.pack_description(pack));
        own.or_else(|| Some(text.description(self.variant()?))).unwrap_or_default()
    }

    /// The name of its shelf, which is empty if it has none.
    pub fn group(&self) -> &str {
        match self.pack {
            Some(_) => PACKS,
            None => self.variant().map_or("", |game| &game.rules().group),
        }
    }

    fn origin(&self) -> Option<FileNames> {
        self.listing.path.clone().map(FileNames::of)
    }

    /// What its page needs; `None` for a pack or a broken file, which have none.
    pub fn page(&self, app: &mut App) -> Option<(Request, Preview)> {
        let preview = self.loaded.as_ref().ok().filter(|_| self.pack.is_none())?;
        let options = app.profile.usual_options(&preview.variant);
        let request = Request::watching(preview.variant.clone(), self.origin());
        Some((Request { options, ..request }, preview.clone()))
    }

    /// The player's best game with the options that they chose last.
    pub fn best(&self, app: &mut App) -> Option<Record> {
        let (request, _) = self.page(app)?;
        app.profile.best(&request.variant, &request.options)
    }

    /// Starts the game, or opens its match's lobby or the pack's map, or shows what is wrong with the file.
    pub fn start(&self, app: &mut App) -> Go {
        match (&self.pack, self.page(app), self.loaded.as_ref().err().zip(self.origin())) {
            (Some(pack), ..) => Go::push(Map::new(pack.clone(), false, app)),
            (_, Some((request, _)), _) if MatchLobby::suits(&request) => {
                Go::push(MatchLobby::new(request, None, app))
            }
            (_, Some((request, _)), _) => Go::push(Play::new(app, request)),
            (.., Some((report, origin))) => Go::push(Broken::new(origin, report)),
            _ => Go::Stay,
        }
    }
}

/// Of a few levels from all through `pack`, the one with the most kinds of block, or else the last.
async fn most_colourful_level(pack: &Pack) -> Option<Preview> {
    const SAMPLES: usize = 8;
    let (count, mut samples) = (pack.levels().len(), Vec::new());
    for number in (1..=count).step_by(count.div_ceil(SAMPLES)) {
        work::pause().await;
        samples.extend(pack.load(number).ok().map(Preview::at_start));
    }
    samples.into_iter().max_by_key(|level| {
        let kinds = level.board.blocks().map(|(_, block)| block.letter);
        kinds.collect::<HashSet<_>>().len()
    })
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
