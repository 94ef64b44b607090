//! The event loop. ggez's own draws continuously and does not mark synthetic key presses, so we
//! run one that draws only when something has changed.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use egui::{Pos2, RawInput, Rect, ViewportId, vec2};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::PhysicalSize;
use ggez::winit::event::{MouseButton, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use ggez::winit::window::{Fullscreen, Window, WindowId};

use super::Error;
use super::pacing::{Alarm, Pacer, RepaintDeadline};
use super::painter::Painter;
use super::platform::{FullScreen, Platform, Visibility};
use super::probe::Probe;
use crate::ui::input::Input;
use crate::ui::probe;
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;

/// The width of the glyphs' atlas, and its greatest height. ggez asks a driver for twice as much.
const MAX_TEXTURE_SIDE: usize = 4096;

/// Opens the window and runs a shell in it until its last scene closes. The shell is made only once
/// there is a window, so that a game which nobody could see does not count as played. It is given a flag
/// by which to ask for the clipboard.
pub(super) fn run(shell: impl FnOnce(&Window, Rc<Cell<bool>>) -> Shell) -> Result<(), Error> {
    let (ggez, events) = super::open()?;
    let window = ggez.gfx.window();
    let wants_paste = Rc::new(Cell::new(false));
    let (shell, platform) = (shell(window, wants_paste.clone()), Platform::of(window));
    let scale = window.scale_factor() as f32;
    let egui = shell.egui().clone();
    super::set_icon(window, &Theme::of(&egui));
    let egui_input = egui_winit::State::new(
        egui.clone(),
        ViewportId::ROOT,
        window,
        Some(scale),
        None,
        Some(MAX_TEXTURE_SIDE),
    );

    let wanted = RepaintDeadline::default();
    let (asked, waker) = (wanted.clone(), events.create_proxy());
    let main = thread::current().id();
    egui.set_request_repaint_callback(move |request| {
        if let Some(when) = Instant::now().checked_add(request.delay) {
            asked.by(when);
            // The loop's own thread is awake, and reads the deadline before it sleeps.
            if thread::current().id() != main {
                // This fails only once the loop has ended, when nobody is left to wake.
                let _ = waker.send_event(());
            }
        }
    });
    wanted.by(Instant::now());

    let waker = events.create_proxy();
    let size = PhysicalSize::new(ggez.gfx.frame().width(), ggez.gfx.frame().height());
    let mut runner = Runner {
        pads: read_pads(&events),
        wants_paste,
        shell,
        egui_input,
        painter: Painter::new(&ggez.gfx),
        probe: Probe::from_environment(),
        wanted,
        pacer: Pacer::new(Instant::now(), refresh_rate(window)),
        alarm: platform.takes_over_the_loop().then(|| Alarm::new(move || _ = waker.send_event(()))),
        visibility: Visibility::new(platform, size),
        full_screen: FullScreen::default(),
        opened: Instant::now(),
        focused: false,
        failure: None,
        ggez,
    };
    // On Wayland, a size that we asked for holds at once and comes as no event.
    runner.follow_window(&WindowEvent::Resized(runner.ggez.gfx.window().inner_size()));
    events.run_app(&mut runner).map_err(|error| Error::Other(error.to_string()))?;
    runner.failure.take().map_or(Ok(()), Err)
}

/// The input of every gamepad. Each one wakes the loop.
#[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
fn read_pads(events: &EventLoop<()>) -> mpsc::Receiver<Input> {
    let ((sender, pads), waker) = (mpsc::channel(), events.create_proxy());
    super::gamepad::start(move |event| {
        sender.send(Input::Pad { event, at: Instant::now() }).is_ok()
            && waker.send_event(()).is_ok()
    });
    pads
}

#[cfg(not(any(feature = "gamepad", windows, target_os = "macos")))]
fn read_pads(_: &EventLoop<()>) -> mpsc::Receiver<Input> {
    mpsc::channel().1
}

fn refresh_rate(window: &Window) -> Option<u32> {
    window.current_monitor()?.refresh_rate_millihertz()
}

struct Runner {
    shell: Shell,
    egui_input: egui_winit::State,
    painter: Painter,
    probe: Option<Probe>,
    wanted: RepaintDeadline,
    pacer: Pacer,
    /// Only where the system takes over the loop during a drag. The alarm then sends a user event,
    /// which asks for a redraw, which runs the frame.
    alarm: Option<Alarm>,
    pads: mpsc::Receiver<Input>,
    wants_paste: Rc<Cell<bool>>,
    visibility: Visibility,
    full_screen: FullScreen,
    opened: Instant,
    focused: bool,
    failure: Option<Error>,
    /// Last, so that the window outlives the clipboard and the textures.
    ggez: ggez::Context,
}

impl Runner {
    fn is_over(&self) -> bool {
        self.failure.is_some() || self.shell.is_closed()
    }

    /// When the next frame starts, if one is wanted.
    fn next_frame(&self) -> Option<Instant> {
        self.wanted.get().filter(|_| !self.is_over()).map(|when| self.pacer.start_of(when))
    }

    fn is_frame_due(&self) -> bool {
        self.next_frame().is_some_and(|when| when <= Instant::now())
    }

    fn run_frame_if_due(&mut self) {
        if self.is_frame_due() {
            self.wanted.clear();
            self.failure = self.frame().err();
        }
    }

    fn set_alarm(&self) {
        if let Some((alarm, when)) = self.alarm.as_ref().zip(self.next_frame()) {
            alarm.set(when);
        }
    }

    fn frame(&mut self) -> Result<(), Error> {
        let stopwatch = self.probe.as_ref().map(Probe::stopwatch);
        let started = Instant::now();
        self.pacer.begin_frame(started);
        let input = self.take_input(started);
        let mut output = self.shell.frame(input, started);
        let window = self.ggez.gfx.window();
        self.egui_input.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        if self.wants_paste.take() {
            self.shell.input(Input::Link(self.egui_input.clipboard_text().unwrap_or_default()));
            self.shell.egui().request_repaint();
        }
        let visible = self.visibility.may_draw();
        let (gfx, scale) = (&mut self.ggez.gfx, output.pixels_per_point);
        self.painter.upload(gfx, &mut output.textures_delta);
        let canvas =
            visible.then(|| self.painter.record(gfx, self.shell.egui(), &output.shapes, scale));
        self.painter.free(&mut output.textures_delta);
        let work = stopwatch.map(|stop| stop()).unwrap_or_default();
        if let Some(canvas) = canvas {
            self.painter.present(gfx, canvas)?;
            // After drawing, since the change may hide the window before we are told.
            if let Some(full) = self.full_screen.follow_setting(self.shell.wants_fullscreen()) {
                gfx.window().set_fullscreen(full.then_some(Fullscreen::Borderless(None)));
            }
        }
        if let Some(probe) = &mut self.probe {
            let description = probe::describe(&self.shell, &output.shapes);
            probe.write(description, work).map_err(|e| Error::Other(e.to_string()))?;
        }
        Ok(())
    }

    fn follow_window(&mut self, event: &WindowEvent) {
        let size = self.visibility.size;
        self.visibility.follow(event);
        // ggez makes its surface anew, which is slow, and a new window is told the size that it has.
        if self.visibility.size != size {
            let mut id = self.ggez.gfx.window().id();
            ggez::event::process_window_event(&mut self.ggez, &mut id, &mut event.clone());
            self.painter.resize(&self.ggez.gfx);
        }
    }

    /// What egui has gathered since the last frame. `take_egui_input` would wait for the window's size.
    fn take_input(&mut self, now: Instant) -> RawInput {
        let native = self.ggez.gfx.window().scale_factor() as f32;
        let pixels = vec2(self.visibility.size.width as f32, self.visibility.size.height as f32);
        let points = pixels / (native * self.shell.egui().zoom_factor());
        let mut input = self.egui_input.egui_input_mut().take();
        input.time = Some((now - self.opened).as_secs_f64());
        input.screen_rect =
            self.visibility.has_area().then(|| Rect::from_min_size(Pos2::ZERO, points));
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(native);
        input
    }

    /// Hands an event to the scenes, and says whether egui should see it too.
    fn forward(&mut self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::MouseInput { button: MouseButton::Back, state, .. }
                if state.is_pressed() && self.shell.can_go_back() =>
            {
                self.shell.input(Input::Back);
            }
            WindowEvent::CloseRequested => self.shell.input(Input::Close),
            WindowEvent::Destroyed => self.shell.close(),
            WindowEvent::DroppedFile(path) => self.shell.input(Input::Dropped(path.clone())),
            WindowEvent::Moved(_) => self.pacer.set_rate(refresh_rate(self.ggez.gfx.window())),
            WindowEvent::Focused(focused) => {
                let was_focused = std::mem::replace(&mut self.focused, *focused);
                if was_focused && !focused {
                    self.shell.input(Input::FocusLost);
                }
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let Some(code) = super::key_code(event.physical_key) else { return true };
                let pressed = event.state.is_pressed();
                // A synthetic press only reports a key that was down when the focus came. If it went
                // down just then, its real press follows.
                if *is_synthetic && pressed {
                    return false;
                }
                let at = Instant::now();
                let fresh = self.shell.key(code, pressed, event.repeat, at);
                if fresh {
                    self.pacer.hurry(at);
                }
                return fresh || !pressed || self.shell.repeats(code);
            }
            _ => {}
        }
        true
    }
}

impl ApplicationHandler for Runner {
    fn resumed(&mut self, _: &ActiveEventLoop) {
        #[cfg(target_os = "macos")]
        super::macos::quit_by_closing(self.ggez.gfx.window());
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if id != self.ggez.gfx.window().id() {
            return;
        }
        if let Some(probe) = &mut self.probe {
            probe.releases += u64::from(match &event {
                WindowEvent::KeyboardInput { event, .. } => !event.state.is_pressed(),
                WindowEvent::MouseInput { state, .. } => !state.is_pressed(),
                _ => false,
            });
        }
        self.follow_window(&event);
        if self.forward(&event) {
            let _ = self.egui_input.on_window_event(self.ggez.gfx.window(), &event);
        }
        self.wanted.by(Instant::now());
        if self.alarm.is_some() && event == WindowEvent::RedrawRequested {
            self.run_frame_if_due();
        }
        self.set_alarm();
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        // Unlike a keyboard, a pad sends its events to every window at once.
        for input in self.pads.try_iter().filter(|_| self.focused) {
            self.shell.input(input);
            self.wanted.by(Instant::now());
            self.pacer.hurry(Instant::now());
        }
        // Windows delivers user events before input and a redraw after it, so drawing here could
        // starve the input.
        if self.alarm.is_some() && self.is_frame_due() {
            self.ggez.gfx.window().request_redraw();
        } else {
            self.set_alarm();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        // No event tells of this.
        let is_full = self.ggez.gfx.window().fullscreen().is_some();
        if let Some(full) = self.full_screen.follow_window(is_full) {
            self.shell.set_fullscreen(full);
        }
        self.run_frame_if_due();
        if self.is_over() {
            self.shell.close();
            events.exit();
        }
        events
            .set_control_flow(self.next_frame().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        self.set_alarm();
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shell.close();
    }
}
