//! The input that scenes get besides egui's own pointer and text events.

pub(crate) mod bindings;
pub(crate) mod gamepad;
pub(crate) mod keys;
pub(crate) mod system_keys;
pub(crate) mod touches;

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use web_time::Instant;

pub(crate) use self::keys::{KeyCode, key_label};
use crate::ui::input::gamepad::{Button, PadEvent};

/// Something that happened since the last frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    /// A key, known by its place on the keyboard, went down or up. Never a system repeat.
    Key { code: KeyCode, pressed: bool, at: Instant },
    /// The system repeated a held key. Cursors follow these; falling pieces do not.
    Repeat(KeyCode),
    /// A gamepad's button went down or up.
    #[cfg_attr(not(feature = "gamepad"), allow(dead_code, reason = "there may be no driver"))]
    Pad { event: PadEvent, at: Instant },
    /// Another window has the keyboard, so releases may never arrive.
    FocusLost,
    /// A file was dropped on the window.
    Dropped(PathBuf),
    /// The Back button of a browser, a phone or a mouse. egui gets it as Escape.
    Back,
    /// A text that should hold a link: a page's address, or what is on the clipboard.
    Link(String),
    /// The player asked to close the window.
    Close,
}

/// A kind of input device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Pad,
}

/// A key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Key(KeyCode),
    Pad(Button),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Down,
    Repeat,
    Up,
}

impl Input {
    /// What was done to a key or a button, if that is what this is.
    pub fn stroke(&self) -> Option<(Control, Stroke)> {
        let change = |pressed| if pressed { Stroke::Down } else { Stroke::Up };
        Some(match *self {
            Input::Key { code, pressed, .. } => (Control::Key(code), change(pressed)),
            Input::Repeat(code) => (Control::Key(code), Stroke::Repeat),
            Input::Pad { event, .. } if event.is_echo => return None,
            Input::Pad { event, .. } if event.repeat => {
                (Control::Pad(event.button), Stroke::Repeat)
            }
            Input::Pad { event, .. } => (Control::Pad(event.button), change(event.pressed)),
            _ => return None,
        })
    }

    /// The key or button that went down, if one did.
    pub fn press(&self) -> Option<Control> {
        self.stroke().filter(|&(_, stroke)| stroke == Stroke::Down).map(|(control, _)| control)
    }
}

impl Device {
    pub const ALL: [Device; 2] = [Device::Keyboard, Device::Pad];

    /// Changes to the one that was last touched in `input`.
    pub fn follow(&mut self, input: &[Input]) {
        if let Some((control, _)) = input.iter().rev().find_map(Input::stroke) {
            *self = control.device();
        }
    }
}

impl Control {
    pub fn device(self) -> Device {
        match self {
            Control::Key(_) => Device::Keyboard,
            Control::Pad(_) => Device::Pad,
        }
    }

    /// Whether it means the same on every screen, and so cannot be rebound. The key for full screen
    /// never reaches a scene.
    pub fn is_reserved(self) -> bool {
        matches!(self, Control::Key(KeyCode::Escape | KeyCode::F10) | Control::Pad(Button::Start))
    }

    /// The name under which it is stored. A key's is the W3C's for its position, such as `KeyZ`.
    pub fn name(self) -> String {
        match self {
            Control::Key(code) => keys::key_name(code),
            Control::Pad(button) => format!("{button:?}"),
        }
    }

    /// The control of `device` that has that [`name`](Self::name).
    pub fn named(device: Device, name: &str) -> Option<Control> {
        match device {
            Device::Keyboard => keys::key_named(name).map(Control::Key),
            Device::Pad => {
                Button::deserialize(StrDeserializer::<Error>::new(name)).map(Control::Pad).ok()
            }
        }
    }

    /// What to print on its cap.
    pub fn label(self) -> String {
        match self {
            Control::Key(code) => key_label(code),
            Control::Pad(button) => button.label().to_owned(),
        }
    }
}
