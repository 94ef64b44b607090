//! The platforms that the engine and the scenes run on. Only this module and `cli` know the machine.

#[cfg(feature = "window")]
pub(crate) mod desktop;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod disk;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod lines;
#[cfg(all(test, feature = "window"))]
pub(crate) mod memory;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod outside;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod system;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod web;
