//! What every scene shares.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Instant;

use super::input::{Input, KeyCode};
use super::text::Text;
use super::theme::{Theme, Themes};
use super::widgets::Toasts;

/// The state that outlives a scene.
pub(crate) struct App {
    pub theme: Arc<Theme>,
    pub themes: Themes,
    pub text: Text,
    /// When this frame began.
    pub now: Instant,
    /// What has happened since the last frame, in order.
    pub input: Vec<Input>,
    pub toasts: Toasts,
}

impl App {
    pub fn new() -> App {
        let themes = Themes::shipped();
        App {
            theme: themes.get(""),
            themes,
            text: Text::new(""),
            now: Instant::now(),
            input: Vec::new(),
            toasts: Toasts::default(),
        }
    }

    /// The string for `key` in the player's language.
    pub fn tr(&self, key: &str) -> String {
        self.text.tr(key)
    }

    /// The string for `key`, with each `{name}` in it filled.
    pub fn tr_with(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        self.text.tr_with(key, values)
    }

    /// Whether the key at that position went down in this frame.
    pub fn pressed(&self, key: KeyCode) -> bool {
        let is_press =
            |input: &Input| matches!(*input, Input::Key { code, pressed: true, .. } if code == key);
        self.input.iter().any(is_press)
    }

    /// Shows a short notice that fades by itself.
    pub fn toast(&mut self, text: impl Into<String>) {
        self.toasts.add(text.into(), false);
    }

    /// Shows a notice of something wrong. It stays longer, and a click dismisses it.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.toasts.add(text.into(), true);
    }
}
