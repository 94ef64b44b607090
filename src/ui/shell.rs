//! Runs the stack of scenes for one frame at a time. It needs no window, so tests can drive it.

use std::collections::{HashMap, HashSet};

use egui::{FullOutput, RawInput, UiBuilder};
use web_time::Instant;

use super::app::App;
use super::fonts;
use super::input::{Input, KeyCode, system_keys};
use super::scene::{Go, Scene};
use super::screen::{self, Usage};
use super::sound::Cue;
use crate::store::Settings;
use crate::ui::scenes::link::Opening;
use crate::ui::scenes::menu;
use crate::ui::stage::draw::{self, Kept};

pub(crate) struct Shell {
    egui: egui::Context,
    pub app: App,
    scenes: Vec<Box<dyn Scene>>,
    /// How many scenes have closed at each depth. The next one there has widgets of its own, and so
    /// does not open where the last was scrolled to.
    closed: HashMap<usize, u64>,
    held: HashSet<KeyCode>,
    usage: Usage,
    /// The settings that are in effect.
    applied: Option<Settings>,
    unsaved: bool,
    focus: Option<egui::Id>,
    backdrop: Kept,
}

impl Shell {
    /// A shell whose last scene is on top.
    pub fn new(app: App, scenes: Vec<Box<dyn Scene>>) -> Shell {
        let egui = app.egui.clone();
        fonts::install(&egui);
        if let Some(provider) = app.host.system_fonts() {
            egui.add_font_provider(provider);
        }
        egui.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // These would be stretched from the glyphs' atlas, which the desktop does not filter.
            options.tessellation_options.prerasterized_discs = false;
            // A second pass would run a game's frame twice.
            options.max_passes = std::num::NonZeroUsize::MIN;
        });
        app.theme.install(&egui, false);
        Shell {
            egui,
            app,
            scenes,
            closed: HashMap::new(),
            held: HashSet::new(),
            usage: Usage::default(),
            applied: None,
            unsaved: false,
            focus: None,
            backdrop: Kept::default(),
        }
    }

    pub fn egui(&self) -> &egui::Context {
        &self.egui
    }

    pub fn scene(&self) -> Option<&dyn Scene> {
        self.scenes.last().map(Box::as_ref)
    }

    pub fn is_closed(&self) -> bool {
        self.scenes.is_empty()
    }

    /// Whether [`Input::Back`] has a scene or a dialog to leave.
    pub fn can_go_back(&self) -> bool {
        self.scenes.len() > 1 || self.egui.memory(|memory| memory.top_modal_layer().is_some())
    }

    /// Lays the scenes out for fingers before the first touch, for a host that knows its device.
    #[cfg_attr(
        not(all(feature = "web", target_family = "wasm")),
        allow(dead_code, reason = "a window cannot tell")
    )]
    pub fn expect_touch(&mut self) {
        self.usage.touch();
    }

    pub fn wants_fullscreen(&self) -> bool {
        self.app.settings().fullscreen
    }

    /// Changes the setting, for a window that the system has taken into or out of full screen.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.app.profile.settings.fullscreen = fullscreen;
        self.egui.request_repaint();
    }

    /// Queues an input for the next frame.
    pub fn input(&mut self, input: Input) {
        if input == Input::FocusLost {
            self.held.clear();
        }
        self.app.input.push(input);
    }

    /// Queues a key's event, and says whether it was a real change and not a repeat.
    pub fn key(&mut self, code: KeyCode, pressed: bool, repeat: bool, at: Instant) -> bool {
        // X11 marks only the repeats of the last key pressed, so we keep our own count too.
        let changed = if pressed { self.held.insert(code) } else { self.held.remove(&code) };
        let fresh = changed && !repeat;
        if fresh {
            self.input(Input::Key { code, pressed, at });
        } else if pressed {
            self.input(Input::Repeat(code));
        }
        fresh
    }

    /// Whether egui may see this key's repeats. A held Enter must not go on to press the next scene's button.
    pub fn repeats(&self, code: KeyCode) -> bool {
        use KeyCode::{Enter, Escape, NumpadEnter, Space};
        !matches!(code, Enter | NumpadEnter | Space | Escape) || self.egui.text_edit_focused()
    }

    /// Runs the top scene for one frame.
    pub fn frame(&mut self, mut raw: RawInput, now: Instant) -> FullOutput {
        self.begin_frame(&mut raw, now);
        let mut go = Go::Stay;
        let output = self.egui.clone().run_ui(raw, |ui| go = self.show(ui));
        self.end_frame(go);
        output
    }

    /// The first of [`Self::frame`]'s three steps, for a host that runs egui's pass itself.
    pub fn begin_frame(&mut self, raw: &mut RawInput, now: Instant) {
        self.app.now = now;
        if let Some(whole) = raw.screen_rect {
            let insets =
                raw.safe_area_insets.unwrap_or(self.egui.input(|it| it.safe_area_insets()));
            let size = (whole - insets).size() * self.egui.zoom_factor();
            let text_scale = f32::from(self.app.settings().text_scale) / 100.0;
            let least = self.scene().map(|scene| scene.least_room(self.app.screen()));
            let most = least.map_or(f32::INFINITY, |least| screen::most_zoom(size, least).max(1.0));
            self.egui.set_zoom_factor(screen::zoom(size, text_scale).min(most));
        }
        if self.scene().is_some_and(|scene| !scene.takes_pad()) {
            raw.events.extend(self.app.input.iter().filter_map(pad_as_key).flat_map(key_events));
        }
        if self.app.went_back() {
            raw.events.extend(key_events(egui::Key::Escape));
        }
    }

    /// The last step, which goes where [`Self::show`] said.
    pub fn end_frame(&mut self, go: Go) {
        self.follow(go);
        for input in std::mem::take(&mut self.app.input) {
            match input {
                Input::Close => self.ask_to_close(),
                Input::Link(text) => self.follow(Go::push(Opening::of_text(text, &self.app))),
                Input::Dropped(path) if self.scene().is_some_and(|scene| !scene.takes_files()) => {
                    let go = menu::open_file(path, &mut self.app);
                    self.follow(go);
                }
                _ => {}
            }
        }
    }

    /// Works out this frame's screen, and sizes egui's own widgets for it.
    fn follow_screen(&mut self, ui: &mut egui::Ui) {
        let (ctx, before) = (&self.egui, self.app.screen());
        self.usage.follow(ctx, &self.app.input);
        let screen = self.usage.screen(ctx.content_rect().size());
        screen.install(ctx);
        if screen.for_fingers != before.for_fingers {
            self.app.theme.install(ctx, self.app.settings().reduced_motion);
            ui.reset_style();
        }
        // A finger slips further in a tap than a mouse does in a click.
        let slip = if screen.touch { 10.0 } else { egui::InputOptions::default().max_click_dist };
        ctx.options_mut(|options| options.input_options.max_click_dist = slip);
    }

    /// The step inside egui's pass.
    pub fn show(&mut self, ui: &mut egui::Ui) -> Go {
        self.follow_screen(ui);
        let app = &mut self.app;
        let (os, held) = (ui.ctx().os(), ui.input(|input| input.modifiers));
        let toggles = |input: &mut Input| match *input {
            Input::Key { code, pressed, .. } => {
                pressed && system_keys::toggles_full_screen(os, code, held)
            }
            _ => false,
        };
        // The scene does not get the press, since F may be one of a game's keys.
        app.profile.settings.fullscreen ^= app.input.extract_if(.., toggles).count() % 2 == 1;
        if app.pressed(KeyCode::F10) {
            app.profile.settings.muted ^= true;
            app.toast(app.tr(if app.settings().muted { "muted" } else { "unmuted" }));
        }
        if self.applied.as_ref() != Some(app.settings()) {
            app.apply_settings(ui.ctx());
            ui.reset_style();
            (self.applied, self.unsaved) = (Some(app.settings().clone()), true);
        }
        let look = self.scenes.last().map(|scene| scene.look()).unwrap_or_default();
        if look != app.theme.look {
            app.theme = app.theme.wearing(look).into();
            app.theme.install(ui.ctx(), app.settings().reduced_motion);
            ui.reset_style();
        }
        draw::backdrop(ui.painter(), ui.max_rect(), &mut self.backdrop);

        let depth = self.scenes.len();
        let Some(scene) = self.scenes.last_mut() else { return Go::Stay };
        let safe = UiBuilder::new()
            .id_salt((depth, self.closed.get(&depth)))
            .max_rect(ui.ctx().content_rect());
        let go = scene.show(&mut ui.new_child(safe), app);

        if self.applied.as_ref() != Some(app.settings()) {
            ui.ctx().request_repaint();
        }
        let focus = ui.memory(|memory| memory.focused());
        if std::mem::replace(&mut self.focus, focus).zip(focus).is_some_and(|(old, new)| old != new)
        {
            app.play(Cue::MenuMove);
        }
        // A slider is saved when it is let go.
        if self.unsaved && !ui.input(|input| input.pointer.any_down()) {
            self.unsaved = false;
            app.profile.save_settings();
        }
        app.profile.take_warnings().into_iter().for_each(|warning| app.warn(warning));
        app.toasts.show(ui.ctx(), app.now);
        go
    }

    pub(super) fn follow(&mut self, go: Go) {
        match go {
            Go::Stay => return,
            Go::Push(scene) => {
                if let Some(covered) = self.scenes.last_mut() {
                    covered.cover(&mut self.app);
                }
                self.app.play(Cue::MenuSelect);
                self.scenes.push(scene);
            }
            Go::PushOver(under, scene) => {
                self.follow(Go::Push(under));
                self.scenes.push(scene);
            }
            Go::Replace(scene) => {
                self.pop();
                self.scenes.push(scene);
            }
            Go::Back => self.back(),
            Go::Quit => self.close(),
        }
        self.egui.memory_mut(|memory| memory.stop_text_input());
        self.egui.request_repaint();
    }

    fn pop(&mut self) {
        *self.closed.entry(self.scenes.len()).or_default() += 1;
        if let Some(mut scene) = self.scenes.pop() {
            scene.close(&mut self.app);
        }
    }

    fn back(&mut self) {
        self.pop();
        if let Some(scene) = self.scenes.last_mut() {
            self.app.play(Cue::MenuBack);
            scene.resume(&mut self.app);
        }
    }

    /// Closes scenes from the top. One that refuses stays on top, where it can ask the player.
    fn ask_to_close(&mut self) {
        while self.scenes.last_mut().is_some_and(|scene| scene.may_close(&mut self.app)) {
            self.pop();
        }
        self.egui.request_repaint();
    }

    /// Has the top scene pause and save as if it were covered, since no frame may follow.
    #[cfg(all(feature = "web", target_family = "wasm"))]
    pub fn hide(&mut self) {
        if let Some(scene) = self.scenes.last_mut() {
            scene.cover(&mut self.app);
        }
    }

    /// Closes every scene without asking.
    pub fn close(&mut self) {
        while !self.is_closed() {
            self.pop();
        }
        self.app.profile.save_settings();
    }
}

/// The key that a pad's button stands for in a menu.
fn pad_as_key(input: &Input) -> Option<egui::Key> {
    let Input::Pad { event, .. } = input else { return None };
    event.button.menu_key().filter(|_| event.pressed && !event.is_echo)
}

/// A key's press and release.
fn key_events(key: egui::Key) -> [egui::Event; 2] {
    let modifiers = egui::Modifiers::NONE;
    [true, false].map(|pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}
