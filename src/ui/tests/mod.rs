//! The scenes on the host in memory, with no window, disk or real time.

mod board;
mod buttons;
mod chains;
mod daily;
mod daily_puzzle;
#[path = "../../../tests/window/driver.rs"]
mod driver;
mod editor;
mod editor_packs;
mod falling;
mod first_game;
mod front;
mod history;
mod layout;
mod links;
mod mods;
mod packing;
mod packs;
mod pages;
mod phone;
mod placement;
mod playing;
mod practice;
mod races;
mod results;
mod rig;
mod services;
mod settings;
mod statistics;
mod systems;
mod touch;
mod versus;
mod viewer;

use self::driver::{Driver, Frame};
use self::rig::{Machine, Rig};
use crate::ui::input::{Input, KeyCode};
use crate::ui::scene::Go;
use crate::ui::scenes::play::Play;
use crate::ui::{Request, Start};
use crate::variant::{Library, Variant};

/// A point a turn, and four turns. A day's target is 3.
const DOTS: &str = include_str!("../../../tests/window/dots.ron");

const WIDE: &str =
    r#"(extends: "classic", board: (width: 41), supply: (draw: Fixed(["O", "O", "O"])))"#;
