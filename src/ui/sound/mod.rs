//! Sound: cues synthesised from `resources/sounds/`.
//!
//! A scene only says what happened, with a [`Cue`]. The host looks its tones up in a [`bank`], and
//! has a [`mixer`] turn them into samples for its sound device.

pub(crate) mod bank;
pub(crate) mod mixer;
#[cfg(test)]
pub(crate) mod tests;

/// Something that happened and can be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    MenuMove,
    MenuSelect,
    MenuBack,
    Move,
    Turn,
    Hold,
    /// A shape was taken from the tray.
    Pick,
    /// A move was not allowed.
    Refuse,
    Lock,
    HardDrop,
    Spin,
    /// This many groups were cleared.
    Clear(u32),
    /// A combo reached this step, counted from 1.
    Combo(u32),
    /// The board was left empty.
    AllClear,
    LevelUp,
    /// An attack was sent.
    Attack,
    /// An attack is on its way to the player.
    Threat,
    /// An attack arrived.
    Garbage,
    Countdown,
    Go,
    GameOver,
    Won,
    NewBest,
    /// The daily target was reached.
    DailyCheck,
}

impl Cue {
    /// The cue's key in `cues.ron`.
    fn name(self) -> &'static str {
        match self {
            Self::MenuMove => "menu_move",
            Self::MenuSelect => "menu_select",
            Self::MenuBack => "menu_back",
            Self::Move => "move",
            Self::Turn => "turn",
            Self::Hold => "hold",
            Self::Pick => "pick",
            Self::Refuse => "refuse",
            Self::Lock => "lock",
            Self::HardDrop => "hard_drop",
            Self::Spin => "spin",
            Self::Clear(_) => "clear",
            Self::Combo(_) => "combo",
            Self::AllClear => "all_clear",
            Self::LevelUp => "level_up",
            Self::Attack => "attack",
            Self::Threat => "threat",
            Self::Garbage => "garbage",
            Self::Countdown => "countdown",
            Self::Go => "go",
            Self::GameOver => "game_over",
            Self::Won => "won",
            Self::NewBest => "new_best",
            Self::DailyCheck => "daily_check",
        }
    }

    fn size(self) -> u32 {
        match self {
            Self::Clear(size) | Self::Combo(size) => size,
            _ => 1,
        }
    }
}
