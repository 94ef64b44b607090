//! What each key types. winit tells that only as a key is pressed, but an X server can be asked
//! beforehand.

use std::sync::{Once, OnceLock};

use ggez::winit::keyboard::PhysicalKey;
use ggez::winit::platform::scancode::PhysicalKeyExtScancode;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;

use crate::ui::input::keys::{KeyCode, key_name};

/// An X key code is the kernel's plus this.
const OFFSET: u32 = 8;

/// The Latin letter or mark that a key types, once the server has answered.
pub(super) fn typed(code: KeyCode) -> Option<char> {
    static LAYOUT: OnceLock<Vec<(KeyCode, char)>> = OnceLock::new();
    static ASK: Once = Once::new();
    // Under Wayland the server may first have to start, and no frame must wait for that.
    ASK.call_once(|| _ = std::thread::spawn(|| LAYOUT.set(layout().unwrap_or_default())));
    LAYOUT.get()?.iter().find(|(key, _)| *key == code).map(|&(_, typed)| typed)
}

/// Each key that types a Latin letter or mark with no modifier.
fn layout() -> Option<Vec<(KeyCode, char)>> {
    let (server, _) = x11rb::connect(None).ok()?;
    let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
    let mapping = server.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
    let plain =
        mapping.keysyms.into_iter().step_by(usize::from(mapping.keysyms_per_keycode).max(1));
    let key = |(number, symbol): (u32, u32)| {
        let code = super::key_code(PhysicalKey::from_scancode(number.checked_sub(OFFSET)?))?;
        // Symbols under 256 are Latin-1.
        let typed = char::from(u8::try_from(symbol).ok()?);
        // Digits are known by their digit even where they need Shift.
        let is_digit = key_name(code).starts_with("Digit");
        (!is_digit && !typed.is_control() && !typed.is_whitespace()).then_some((code, typed))
    };
    Some((first.into()..).zip(plain).filter_map(key).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::input::keys::key_named;

    #[test]
    fn every_key_that_winit_reports_is_stored_under_winits_name() {
        let names: Vec<_> = (0..256)
            .filter_map(|scancode| match PhysicalKey::from_scancode(scancode) {
                PhysicalKey::Code(code) => Some(format!("{code:?}")),
                PhysicalKey::Unidentified(_) => None,
            })
            .collect();
        assert!(names.iter().any(|name| name == "SuperLeft"));
        for name in names {
            assert_eq!(key_named(&name).map(key_name), Some(name));
        }
    }
}
