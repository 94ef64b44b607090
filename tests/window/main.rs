//! The real window, under Xvfb, driven by real key and mouse events.
#![cfg(all(feature = "window", target_os = "linux"))]

mod editor;
mod falling;
mod harness;
mod history;
mod mods;
mod placement;
mod settings;
mod start;
