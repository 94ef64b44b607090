//! What scenes hear besides the toolkit's own pointer and text events.

use std::path::PathBuf;
use std::time::Instant;

pub(crate) use ggez::winit::keyboard::KeyCode;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::gamepad::PadEvent;

/// Something that happened since the last frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    /// A key, known by its place on the keyboard, went down or up. Never a system repeat.
    Key { code: KeyCode, pressed: bool, at: Instant },
    /// The system repeated a held key. Cursors follow these; falling pieces do not.
    Repeat(KeyCode),
    /// A gamepad's button went down or up.
    Pad { event: PadEvent, at: Instant },
    /// Another window has the keyboard, so releases may go unheard.
    FocusLost,
    /// A file was dropped on the window.
    Dropped(PathBuf),
    /// The player asked to close the window.
    Close,
}

/// The name under which a key is stored: the W3C's name for its position, such as `KeyZ`.
pub(crate) fn key_name(code: KeyCode) -> String {
    format!("{code:?}")
}

/// The key that [`key_name`] gives `name`.
pub(crate) fn key_named(name: &str) -> Option<KeyCode> {
    KeyCode::deserialize(StrDeserializer::<Error>::new(name)).ok()
}

/// What to print on a key's cap: what a US keyboard has at that position.
pub(crate) fn key_label(code: KeyCode) -> String {
    let label = match code {
        KeyCode::ArrowLeft => "←",
        KeyCode::ArrowRight => "→",
        KeyCode::ArrowUp => "↑",
        KeyCode::ArrowDown => "↓",
        KeyCode::Escape => "Esc",
        KeyCode::ShiftLeft => "Shift",
        KeyCode::ShiftRight => "R Shift",
        KeyCode::ControlLeft => "Ctrl",
        KeyCode::ControlRight => "R Ctrl",
        KeyCode::AltLeft => "Alt",
        KeyCode::AltRight => "R Alt",
        KeyCode::Backquote => "`",
        KeyCode::Backslash => "\\",
        KeyCode::BracketLeft => "[",
        KeyCode::BracketRight => "]",
        KeyCode::Comma => ",",
        KeyCode::Equal => "=",
        KeyCode::Minus => "-",
        KeyCode::Period => ".",
        KeyCode::Quote => "'",
        KeyCode::Semicolon => ";",
        KeyCode::Slash => "/",
        _ => {
            let name = key_name(code);
            let short = name.strip_prefix("Key").or(name.strip_prefix("Digit")).unwrap_or(&name);
            return short.replace("Numpad", "Num ");
        }
    };
    label.to_owned()
}
