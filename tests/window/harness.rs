//! Runs the real program on an X server of its own, and drives it with real key and mouse events.
//!
//! The window describes each frame in a file (see `src/host/desktop/probe.rs`). Tests wait for what they
//! expect to appear there, so a slow machine makes them slower and not wrong.

#[path = "driver.rs"]
mod driver;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub use self::driver::{Driver, Frame};

const PATIENCE: Duration = Duration::from_secs(60);
const PACKAGES: &str = "xvfb xdotool mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 \
                        libxcursor1 libxi6 libxrandr2 fonts-nanum";

/// A process that ends with the test, however the test ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A screen and an empty home folder, on which the program can be started again and again.
pub struct Desktop {
    display: String,
    folder: TempDir,
    size: (u32, u32),
    _server: Process,
}

impl Desktop {
    /// A desktop of 800 x 600.
    pub fn new() -> Desktop {
        Desktop::sized(800, 600)
    }

    pub fn sized(width: u32, height: u32) -> Desktop {
        let server = Command::new("xdotool").arg("version").output().and_then(|_| {
            // With -displayfd the server picks a free display, and names it once it is ready.
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"])
                .arg(format!("{width}x{height}x24"))
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
        });
        let mut server = Process(server.unwrap_or_else(|error| {
            panic!("{error}: window tests need, on Debian or Ubuntu: apt-get install {PACKAGES}")
        }));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let folder = TempDir::new().unwrap();
        std::fs::create_dir(folder.path().join("home")).unwrap();
        let display = format!(":{}", number.trim());
        Desktop { display, folder, size: (width, height), _server: server }
    }

    /// The program's `GRIDLARK_HOME`, which is also its working directory.
    pub fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    /// Writes a file under the home folder, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.home().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }

    /// The program, set up to run on this desktop.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridlark"));
        command.args(arguments).current_dir(self.home());
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("GRIDLARK_HOME", self.home()).env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE").env("LP_NUM_THREADS", "1");
        // A game pauses when its window stalls, which on a busy machine is at any moment.
        command.env("GRIDLARK_TEST_PATIENT", "1");
        // A sound server that does not exist keeps the tests silent.
        command.env("PULSE_SERVER", format!("unix:{}/silence", self.folder.path().display()));
        command
    }

    /// Starts the program, and returns once its window fills the screen and has the keyboard.
    pub fn open(&self, arguments: &[&str]) -> Window<'_> {
        self.launch(self.command(arguments))
    }

    /// Like [`Desktop::open`], in a zone where it is about noon, so that the date cannot change.
    pub fn open_at_noon(&self, arguments: &[&str]) -> Window<'_> {
        let hour = chrono::Timelike::hour(&chrono::Utc::now()) as i32;
        let mut command = self.command(arguments);
        command.env("TZ", format!("TEST{}", hour - 12));
        self.launch(command)
    }

    /// Like [`Desktop::open`], for a [`Desktop::command`] that the test has changed.
    pub fn launch(&self, mut command: Command) -> Window<'_> {
        let (probe, log) = (self.folder.path().join("probe.json"), self.folder.path().join("log"));
        let _ = std::fs::remove_file(&probe);
        command.env("GRIDLARK_TEST_PROBE", &probe).stderr(std::fs::File::create(&log).unwrap());
        let process = Process(command.spawn().unwrap());
        let mut window = Window { desktop: self, process, probe, log, id: String::new() };
        window.wait("a first frame", |_| true);
        window.id = self.xdotool(&["search", "--onlyvisible", "--name", "^Gridlark"]);
        self.xdotool(&["windowmove", &window.id, "0", "0"]);
        window.resize(self.size.0, self.size.1);
        window.focus();
        window
    }

    /// Changes the keyboard's layout, by its XKB name.
    pub fn set_layout(&self, layout: &str) {
        let status = Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.display).status();
        assert!(status.expect("setxkbmap comes with Xvfb").success());
    }

    /// Runs xdotool on this desktop, and returns what it prints.
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("xdotool");
        let output = command.args(arguments).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "xdotool {arguments:?}: {output:?}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}

/// The running program. Dropping it kills it, as a crash would.
pub struct Window<'a> {
    desktop: &'a Desktop,
    process: Process,
    probe: PathBuf,
    log: PathBuf,
    id: String,
}

impl Window<'_> {
    pub fn pid(&self) -> u32 {
        self.process.0.id()
    }

    /// The microseconds that the program spent on each frame so far, without the driver's drawing.
    #[allow(dead_code, reason = "the benchmarks use it")]
    pub fn works(&self) -> Vec<u64> {
        let lines = std::fs::read_to_string(self.probe.with_extension("work")).unwrap();
        lines.lines().filter_map(|line| line.parse().ok()).collect()
    }

    /// The latest frame.
    pub fn frame(&self) -> Option<Frame> {
        serde_json::from_slice(&std::fs::read(&self.probe).ok()?).ok().map(Frame)
    }

    /// Waits for the program to end by itself, and says whether it succeeded.
    pub fn wait_for_exit(&mut self) -> bool {
        let deadline = Instant::now() + PATIENCE;
        while self.process.0.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "the program did not end");
            std::thread::sleep(Duration::from_millis(15));
        }
        self.process.0.wait().unwrap().success()
    }

    /// Sends an input, and waits until a frame that began after it has been drawn.
    fn send(&mut self, arguments: &[&str]) {
        // A frame that was already under way does not count where the window can tell us so.
        let lets_go = matches!(arguments[0], "key" | "keyup" | "click" | "mouseup");
        let counter =
            if lets_go && !matches!(arguments[1], "4" | "5") { "releases" } else { "frame" };
        let count = |frame: &Frame| frame.0[counter].as_u64().unwrap_or_default();
        let before = self.frame().as_ref().map_or(0, count);
        self.desktop.xdotool(arguments);
        self.wait("a frame after an input", |frame| count(frame) > before);
    }

    pub fn key_down(&mut self, key: &str) {
        self.send(&["keydown", key]);
    }

    pub fn key_up(&mut self, key: &str) {
        self.send(&["keyup", key]);
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.desktop.xdotool(&["windowsize", &self.id, &width.to_string(), &height.to_string()]);
        self.wait("the new size", |frame| {
            let pixels =
                |side: usize| frame.0["size"][side].as_f64().zip(frame.0["scale"].as_f64());
            let near = |side, wanted| {
                pixels(side)
                    .is_some_and(|(points, scale)| (points * scale - f64::from(wanted)).abs() < 1.5)
            };
            near(0, width) && near(1, height)
        });
    }

    /// Gives the window the keyboard, as a window manager would.
    pub fn focus(&mut self) {
        self.desktop.xdotool(&["windowfocus", "--sync", &self.id]);
    }

    /// Takes the keyboard away.
    pub fn unfocus(&mut self) {
        let root = self.desktop.xdotool(&["search", "--maxdepth", "0", "--name", ""]);
        self.send(&["windowfocus", &root]);
    }
}

impl Driver for Window<'_> {
    fn wait(&mut self, what: &str, mut test: impl FnMut(&Frame) -> bool) -> Frame {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let ended = self.process.0.try_wait().unwrap();
            match self.frame() {
                Some(frame) if test(&frame) => return frame,
                last if ended.is_some() || Instant::now() > deadline => {
                    let log = std::fs::read_to_string(&self.log).unwrap_or_default();
                    let seen = last.as_ref().map(Frame::summary);
                    panic!(
                        "never saw {what}\nexit: {ended:?}\n{}\n{log}",
                        seen.unwrap_or_default()
                    );
                }
                _ => std::thread::sleep(Duration::from_millis(15)),
            }
        }
    }

    fn keys(&mut self, keys: &str) {
        keys.split_whitespace().for_each(|key| self.send(&["key", key]));
    }

    fn type_text(&mut self, text: &str) {
        self.send(&["type", "--", text]);
    }

    fn point_at(&mut self, (x, y): (i32, i32)) {
        let (x, y) = (x.to_string(), y.to_string());
        // Moving to where the pointer already is sends nothing to wait for.
        if !self.desktop.xdotool(&["getmouselocation"]).starts_with(&format!("x:{x} y:{y} ")) {
            self.send(&["mousemove", &x, &y]);
        }
    }

    fn button(&mut self, button: u8, down: bool) {
        self.send(&[if down { "mousedown" } else { "mouseup" }, &button.to_string()]);
    }

    fn click_at(&mut self, at: (i32, i32)) {
        self.point_at(at);
        self.send(&["click", "1"]);
    }
}
