//! The real window, under Xvfb, driven by real key and mouse events.
//!
//! What needs no real window, disk or process is tested in `src/ui/tests/`.
#![cfg(all(feature = "window", target_os = "linux"))]

mod editor;
mod falling;
mod harness;
mod history;
mod mods;
mod placement;
mod start;
mod versus;
