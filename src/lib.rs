//! Gridlark runs block puzzles that are written as data.
//!
//! A [`Variant`] is the checked rules of one game, loaded from RON. A [`Game`] plays it: a [`Move`]
//! goes in, and [`Event`]s or a [`Refusal`] come out. Falling games and placement puzzles are the
//! same loop, and the window, the bots and replays all use that one door.
//!
//! ```
//! use gridlark::{Game, Move, Variant};
//!
//! let variant = Variant::from_text(r###"
//!     Variant(
//!         name: "dominoes",
//!         board: (width: 4, height: 4),
//!         shapes: [(name: "domino", art: ["##"], orientations: AsDrawn)],
//!         scoring: { "rows": "100 * groups" },
//!     )
//! "###)?;
//! let mut game = Game::new(&variant, 1);
//! for input in Move::parse_list("0@0,0 1@2,0")? {
//!     game.apply(input)?;
//! }
//! assert_eq!(game.score(), 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/architecture.md` maps the source. Each module below imports only from those above it.

// Without the window, some of what the engine offers to it has no caller.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod order;
mod text;
mod work;

mod storage;

mod grid;

mod formula;

mod document;

mod variant;

mod game;

mod fumen;

mod daily;

mod replay;

mod versus;

mod link;

mod bot;

#[cfg(not(target_family = "wasm"))]
mod tbp;

mod analysis;

mod store;

mod editor;

#[cfg(feature = "ui")]
mod ui;

mod host;

#[cfg(not(target_family = "wasm"))]
mod cli;

#[doc(hidden)] // Only for `benches/`, and no part of the API.
pub use bot::lock_resolver;
pub use bot::{Bot, ParseSkillError, Skill, Step};
#[cfg(not(target_family = "wasm"))]
pub use cli::run_command_line;
pub use daily::Challenge;
pub use document::{Diagnostic, Report, Severity};
pub use game::{
    Clear, Ending, Event, Game, GaugeReading, GoalStatus, Handling, Move, ParseMoveError, Refusal,
    Setup, SetupError, Spin, Turn,
};
pub use grid::{Block, Board, Cell, Group, GroupKind, Pattern, Point, Tiling};
pub use replay::{Replay, Session};
pub use variant::rules::{GameOption, Key, Rank};
pub use variant::{Library, Mode, Piece, Shape, Variant};
