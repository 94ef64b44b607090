//! Gamepads: every pad that is plugged in acts as one, in play and in menus, but for a match
//! between friends.

// A host without a driver makes no event, but the scenes stay the same.
#![cfg_attr(not(feature = "gamepad"), allow(dead_code))]

pub(crate) mod pads;
#[cfg(test)]
mod tests;

/// A button, named by its place on the pad. The left stick counts as the direction pad.
/// The settings store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub(crate) enum Button {
    Up,
    /// Kept apart from `Up`, since a thumb that slips upward must not drop a piece.
    StickUp,
    Down,
    Left,
    Right,
    North,
    South,
    West,
    East,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
}

impl Button {
    /// The key that it stands for in a menu. This cannot be rebound, so no setting locks a pad out.
    pub fn menu_key(self) -> Option<egui::Key> {
        Some(match self {
            Button::Up | Button::StickUp => egui::Key::ArrowUp,
            Button::Down => egui::Key::ArrowDown,
            Button::Left => egui::Key::ArrowLeft,
            Button::Right => egui::Key::ArrowRight,
            Button::South | Button::Start => egui::Key::Enter,
            Button::East | Button::Select => egui::Key::Escape,
            Button::LeftShoulder | Button::LeftTrigger => egui::Key::PageUp,
            Button::RightShoulder | Button::RightTrigger => egui::Key::PageDown,
            Button::North | Button::West => return None,
        })
    }

    /// What to print on its cap. Makers disagree on the face buttons' letters, so those go by place.
    pub fn label(self) -> &'static str {
        match self {
            Button::Up => "↑",
            Button::StickUp => "Stick ↑",
            Button::Down => "↓",
            Button::Left => "←",
            Button::Right => "→",
            Button::North => "North",
            Button::South => "South",
            Button::West => "West",
            Button::East => "East",
            Button::LeftShoulder => "L1",
            Button::RightShoulder => "R1",
            Button::LeftTrigger => "L2",
            Button::RightTrigger => "R2",
            Button::Select => "Select",
            Button::Start => "Start",
        }
    }
}

/// A button went down or came up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PadEvent {
    pub button: Button,
    pub pressed: bool,
    /// Whether this press comes from a direction that is being held.
    pub repeat: bool,
    /// The driver's number for the pad.
    pub pad: usize,
    /// Whether another pad holds the same button, so that this is nothing new where all act as one.
    pub is_echo: bool,
}
