//! The desktop. ggez opens the window, [`event_loop`] feeds the scenes and [`painter`] draws what
//! they lay out. [`services`] gives them the rest of the machine.

mod batches;
mod event_loop;
#[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
mod gamepad;
#[cfg(target_os = "linux")]
mod keyboard_layout;
#[cfg(target_os = "macos")]
mod macos;
mod pacing;
mod painter;
mod platform;
mod probe;
mod services;
mod sound;
pub(super) mod system_fonts;
#[cfg(windows)]
mod windows;

use std::rc::Rc;
use std::time::Instant;

use egui::os::OperatingSystem;
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::dpi::LogicalSize;
use ggez::winit::event_loop::EventLoop;
use ggez::winit::keyboard::PhysicalKey;
use ggez::winit::window::{Icon, Window};
use ggez::{Context, ContextBuilder, GameError};

use self::services::Desktop;
use crate::ui::Start;
use crate::ui::app::App;
use crate::ui::input::keys::{KeyCode, key_named};
use crate::ui::scenes::menu::logo;
use crate::ui::theme::Theme;

const FIRST_SIZE: LogicalSize<f32> = LogicalSize::new(1100.0, 720.0);
/// The least width and height of the window, which is the shorter side of a small phone.
const SMALLEST: f32 = 360.0;
/// The usual height of a title bar and a desktop's panel together.
const BARS: f32 = 80.0;

/// Why the window could not open or go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("there is no display to open a window on: {0}")]
    Display(String),
    #[error("no graphics driver can draw on this display: {0}")]
    Driver(String),
    #[error("the window failed: {0}")]
    Other(String),
}

impl Error {
    /// What to do about it on this system.
    pub fn advice(&self) -> Option<&'static str> {
        match self {
            Error::Display(_) => Some(
                "start Gridlark from a desktop, or set DISPLAY or WAYLAND_DISPLAY; \
                 `gridlark --help` lists commands that need no window",
            ),
            Error::Driver(_) => Some(driver_advice(OperatingSystem::from_target_os())),
            Error::Other(_) => None,
        }
    }
}

fn driver_advice(os: OperatingSystem) -> &'static str {
    match os {
        OperatingSystem::Mac => "the window needs Metal, which some virtual machines lack",
        OperatingSystem::Windows => {
            "the window needs Direct3D 12 or Vulkan: install or update your graphics driver"
        }
        _ => {
            "the window needs Vulkan, and OpenGL is not enough: install your graphics card's Vulkan \
             driver; on Debian and Ubuntu, `mesa-vulkan-drivers` and `libvulkan1` include one that \
             needs no graphics card"
        }
    }
}

impl From<GameError> for Error {
    fn from(error: GameError) -> Error {
        match error {
            GameError::EventLoopError(cause) => Error::Display(without_source_place(&cause)),
            GameError::WindowCreationError(cause) => Error::Display(without_source_place(&cause)),
            GameError::GraphicsInitializationError => Error::Driver("no adapter was found".into()),
            GameError::RequestDeviceError(cause) => Error::Driver(cause.to_string()),
            other => Error::Other(other.to_string()),
        }
    }
}

/// winit starts its messages with the line of its own source that failed, which helps no player.
fn without_source_place(error: &impl ToString) -> String {
    let text = error.to_string();
    let place = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    place.map_or(text.as_str(), |(_, cause)| cause).to_owned()
}

/// Opens the window, and returns when it closes.
pub(crate) fn run(start: Start) -> Result<(), Error> {
    #[cfg(windows)]
    let has_no_console = windows::close_own_console();
    let outcome = event_loop::run(|window, wants_paste| {
        start.open(App::new(Rc::new(Desktop::new(window, wants_paste)), Instant::now()))
    });
    #[cfg(windows)]
    if has_no_console && let Err(error) = &outcome {
        let text = format!("{error}\n\n{}", error.advice().unwrap_or_default());
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Gridlark").set_description(text).show();
    }
    outcome
}

fn open() -> Result<(Context, EventLoop<()>), Error> {
    let mode = WindowMode {
        logical_size: Some(FIRST_SIZE),
        resizable: true,
        resize_on_scale_factor_change: true,
        ..WindowMode::default()
    };
    let (ggez, events) = ContextBuilder::new("gridlark", "gridlark")
        .with_conf_file(false)
        // ggez's fallback to OpenGL finds no adapter on Linux, and makes a second window on Windows.
        .backend(Backend::OnlyPrimary)
        .window_setup(WindowSetup::default().title("Gridlark").vsync(pacing::VSYNC))
        .window_mode(mode)
        .build()?;
    let window = ggez.gfx.window();
    window.set_min_inner_size(Some(LogicalSize::new(SMALLEST, SMALLEST)));
    fit_to_screen(window);
    Ok((ggez, events))
}

/// Shrinks a window that would leave a small screen no room for its title bar and the desktop's panel.
fn fit_to_screen(window: &Window) {
    // On Wayland a window is on no monitor until it has drawn.
    let monitor = window.current_monitor().or_else(|| window.available_monitors().next());
    let Some(monitor) = monitor else { return };
    let screen: LogicalSize<f32> = monitor.size().to_logical(monitor.scale_factor());
    let width = FIRST_SIZE.width.min(screen.width).max(SMALLEST);
    let height = FIRST_SIZE.height.min(screen.height - BARS).max(SMALLEST);
    if LogicalSize::new(width, height) != FIRST_SIZE {
        let _ = window.request_inner_size(LogicalSize::new(width, height));
    }
}

/// The scenes' name for a position on the keyboard.
fn key_code(key: PhysicalKey) -> Option<KeyCode> {
    let PhysicalKey::Code(code) = key else { return None };
    key_named(&format!("{code:?}"))
}

fn set_icon(window: &Window, theme: &Theme) {
    let (side, pixels) = logo::icon(theme);
    window.set_window_icon(Icon::from_rgba(pixels, side, side).ok());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_driver_is_explained_in_each_systems_terms() {
        use OperatingSystem::{Mac, Nix, Windows};
        for (os, needed) in [(Nix, "Vulkan"), (Windows, "Direct3D 12"), (Mac, "Metal")] {
            assert!(driver_advice(os).contains(needed), "{os:?}");
            assert_eq!(driver_advice(os).contains("Debian"), os == Nix);
        }
    }
}
