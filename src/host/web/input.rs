//! The input that eframe does not give as the scenes need it: keys by position, fingers and
//! the loss of the player's attention.

use wasm_bindgen::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};
use web_time::Instant;

use super::runner::Tab;
use super::{document, window};
use crate::ui::input::{Input, KeyCode};

/// Listens for as long as the page lives.
pub(super) fn listen(tab: &Tab) {
    on(tab, &["keydown", "keyup"], key);
    on(tab, &["keydown", "pointerup", "touchend"], |tab, _: web_sys::Event| {
        tab.web.sound.unlock(&tab.web.page);
    });
    on(tab, &["visibilitychange"], |tab, _: web_sys::Event| {
        if document().hidden() {
            tab.hide();
        }
    });
    on(tab, &["blur"], |tab, event: web_sys::Event| {
        // The focus also moves between the canvas and eframe's hidden text field.
        if event.target() == Some(window().into()) {
            tab.input(Input::FocusLost);
        }
    });
    on(tab, &["pointerdown", "pointermove", "pointerup", "pointercancel"], pointer);
    on(tab, &["fullscreenchange"], |tab, _: web_sys::Event| {
        tab.shell.borrow_mut().set_fullscreen(document().fullscreen_element().is_some());
    });
}

/// Calls `handle` for events of those names, before eframe sees them.
fn on<E: JsCast + 'static>(tab: &Tab, names: &[&str], handle: fn(&Tab, E)) {
    let tab = tab.clone();
    let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
        if let Ok(event) = event.dyn_into() {
            handle(&tab, event);
        }
    });
    let listener = listener.into_js_value();
    for name in names {
        let _ = window().add_event_listener_with_callback_and_bool(
            name,
            listener.unchecked_ref(),
            true,
        );
    }
}

fn pointer(tab: &Tab, event: PointerEvent) {
    tab.fingers.borrow_mut().hear(&event, tab.web.egui.zoom_factor());
    tab.web.egui.request_repaint();
}

fn key(tab: &Tab, event: KeyboardEvent) {
    use KeyCode::{F1, F5, F10, F11};
    let (mut shell, pressed) = (tab.shell.borrow_mut(), event.type_() == "keydown");
    let Ok(code) = event.code().parse() else { return };
    if shell.is_closed() {
        return;
    }
    let fresh = shell.key(code, pressed, event.repeat(), Instant::now());
    shell.egui().request_repaint();
    // The scenes have their own uses for these.
    if matches!(code, F1 | F5 | F10 | F11) && !event.ctrl_key() {
        event.prevent_default();
    }
    if pressed && !fresh && !shell.repeats(code) {
        event.stop_propagation();
        event.prevent_default();
    }
}
