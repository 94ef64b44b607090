//! Gamepads: every pad that is plugged in acts as one, in play and in menus.
//!
//! On Linux the driver needs udev's headers, so it is built only with the `gamepad` feature.

// Without a driver nothing makes an event, but the window's code stays the same.
#![cfg_attr(not(any(feature = "gamepad", windows, target_os = "macos")), allow(dead_code))]

#[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
mod driver;
mod pads;
#[cfg(test)]
mod tests;

/// A button, named by its place on the pad. The left stick counts as the direction pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Button {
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
    Select,
    Start,
}

/// What the player is doing, which decides what a button means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Context {
    Menu,
    Falling,
    Placement,
}

/// What a button asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PadAction {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    /// The tab or tray slot before this one.
    Previous,
    /// The tab or tray slot after this one.
    Next,
    SoftDrop,
    HardDrop,
    TurnCw,
    TurnCcw,
    TurnHalf,
    Hold,
    Hint,
    Undo,
    Pause,
    Restart,
}

/// A button went down or came up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PadEvent {
    button: Button,
    pub pressed: bool,
    /// Whether this press comes from a direction that is being held.
    repeat: bool,
}

impl PadEvent {
    /// What the event means, if anything.
    pub(crate) fn action(self, context: Context) -> Option<PadAction> {
        use Button as B;
        use Context::{Falling, Menu, Placement};
        use PadAction as A;

        // A falling game has its own auto-shift.
        if self.repeat && context == Falling {
            return None;
        }
        Some(match (context, self.button) {
            (_, B::Left) => A::Left,
            (_, B::Right) => A::Right,
            (Falling | Placement, B::Start) => A::Pause,
            (Falling | Placement, B::Select) => A::Hint,

            (Falling, B::Up | B::North) => A::HardDrop,
            (Falling, B::StickUp) => return None,
            (Falling, B::Down) => A::SoftDrop,
            (Falling, B::East) => A::TurnCw,
            (Falling, B::South) => A::TurnCcw,
            (Falling, B::West) => A::TurnHalf,
            (Falling, B::LeftShoulder | B::RightShoulder) => A::Hold,

            (Menu | Placement, B::Up | B::StickUp) => A::Up,
            (Menu | Placement, B::Down) => A::Down,
            (Menu | Placement, B::South) | (Menu, B::Start) => A::Confirm,
            (Menu | Placement, B::East) | (Menu, B::Select) => A::Back,
            (Menu | Placement, B::LeftShoulder) => A::Previous,
            (Menu | Placement, B::RightShoulder) => A::Next,
            (Placement, B::West) => A::TurnCw,
            (Placement, B::North) => A::Undo,
            // Only from a menu, such as the pause menu, so that one slip cannot end a game.
            (Menu, B::North) => A::Restart,
            (Menu, B::West) => return None,
        })
    }
}

/// Reads pads on a thread that sleeps between events, until `send` returns false.
pub(crate) fn start(send: impl Fn(PadEvent) -> bool + Send + 'static) {
    #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
    if let Err(error) =
        std::thread::Builder::new().name("gamepad".into()).spawn(|| driver::run(send))
    {
        eprintln!("warning: playing without gamepads: {error}");
    }
    #[cfg(not(any(feature = "gamepad", windows, target_os = "macos")))]
    drop(send);
}
