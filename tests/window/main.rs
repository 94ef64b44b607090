//! The real window, under Xvfb, driven by real key and mouse events.
#![cfg(all(feature = "window", target_os = "linux"))]

mod harness;
mod start;
