//! What the window costs: work for a frame, idle load, start-up, reloading and memory.
//!
//! It drives the real program under Xvfb with the window tests' harness, and needs what they need.

#[cfg(target_os = "linux")]
#[path = "../tests/window/harness.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod harness;

#[cfg(target_os = "linux")]
fn main() {
    linux::main();
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("The window's benchmark runs on Linux only.");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::Command;
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use crate::harness::{Desktop, Window};

    const EMPTY: &str = "--empty-window";
    const SIXTIETH: f64 = 1000.0 / 60.0;
    const FULL: &str =
        r#"(extends: "classic", board: (width: 64, height: 64), garbage: (start: 60))"#;

    pub fn main() {
        if std::env::args().any(|argument| argument == EMPTY) {
            return empty_window().expect("an empty window");
        }
        let Some(desktop) = Desktop::sized(1100, 720) else { return };
        first_frame(&desktop);
        desktop.write("full.ron", FULL);
        frames(&desktop, "classic", "Left Left Left space Up Right Right Right space c Up space");
        frames(&desktop, "full.ron", "Left Up Right");
        idle("menu", &desktop.open(&[]));
        idle("placement", &desktop.open(&["play", "placement", "--seed", "1"]));
        reload(&desktop);
        memory(&desktop);
    }

    /// The least that a ggez program can do: one cleared frame. It then writes the probe's file.
    fn empty_window() -> ggez::GameResult {
        let mode = ggez::conf::WindowMode::default().dimensions(1100.0, 720.0);
        let (mut ggez, _events) =
            ggez::ContextBuilder::new("empty", "gridlark").window_mode(mode).build()?;
        ggez.gfx.begin_frame()?;
        ggez::graphics::Canvas::from_frame(&ggez, ggez::graphics::Color::BLACK)
            .finish(&mut ggez)?;
        ggez.gfx.end_frame()?;
        Ok(std::fs::write(std::env::var_os("GRIDLARK_TEST_PROBE").unwrap_or_default(), "")?)
    }

    fn first_frame(desktop: &Desktop) {
        let sign = desktop.home().join("first.json");
        let time = |command: &mut Command| {
            let _ = std::fs::remove_file(&sign);
            let start = Instant::now();
            let command =
                command.env("GRIDLARK_TEST_PROBE", &sign).stderr(std::process::Stdio::null());
            let mut process = command.spawn().unwrap();
            while !sign.exists() {
                assert!(start.elapsed().as_secs() < 60, "no first frame");
                sleep(Duration::from_millis(1));
            }
            let time = start.elapsed();
            let _ = (process.kill(), process.wait());
            time.as_secs_f64() * 1000.0
        };
        let mut ours = desktop.command(&[]);
        let mut empty = Command::new(std::env::current_exe().unwrap());
        empty.arg(EMPTY).envs(ours.get_envs().filter_map(|(name, value)| Some((name, value?))));
        empty.env_remove("WAYLAND_DISPLAY");
        let (ours, empty): (Vec<_>, Vec<_>) =
            (0..11).map(|_| (time(&mut ours), time(&mut empty))).unzip();
        let [ours, empty] = [ours, empty].map(|times| quantile(times, 0.5));
        println!(
            "first frame: {ours:.0} ms, {:.2}x an empty ggez window's {empty:.0} ms",
            ours / empty
        );
    }

    fn frames(desktop: &Desktop, variant: &str, keys: &str) {
        const WARM_UP: usize = 30;
        // Software rendering on a busy machine may not reach 1,000 frames in good time.
        let deadline = Instant::now() + Duration::from_secs(45);
        let mut window = desktop.open(&["play", variant, "--seed", "1"]);
        while window.works().len() < WARM_UP + 1000 && Instant::now() < deadline {
            let frame = window.wait_for_scene("play");
            window.keys(if frame.facts()["phase"] == "playing" { keys } else { "r" });
            sleep(Duration::from_millis(100));
        }
        let works: Vec<f64> =
            window.works()[WARM_UP..].iter().map(|&micros| micros as f64 / 1000.0).collect();
        let count = works.len();
        let (median, worst) = (quantile(works.clone(), 0.5), quantile(works, 0.99));
        let share = 100.0 * worst / SIXTIETH;
        println!(
            "{count} frames of {variant}: median {median:.2} ms, 99th percentile {worst:.2} ms ({share:.0}% of 1/60 s)"
        );
    }

    fn idle(name: &str, window: &Window<'_>) {
        // The time that each of its threads has run, in nanoseconds.
        let busy = || -> f64 {
            let threads =
                std::fs::read_dir(format!("/proc/{}/task", window.pid())).unwrap().flatten();
            let figures = threads
                .filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
            figures.filter_map(|line| line.split(' ').next()?.parse::<f64>().ok()).sum()
        };
        sleep(Duration::from_secs(5));
        let before = busy();
        sleep(Duration::from_secs(5));
        println!("idle, {name}: {:.2}% of a core", (busy() - before) / 5e7);
    }

    fn reload(desktop: &Desktop) {
        let save = |width| {
            desktop.write("mine.ron", &format!(r#"(extends: "tens", board: (width: {width}))"#))
        };
        save(10);
        let mut window = desktop.open(&["play", "mine.ron"]);
        let times = (11..21).map(|width| {
            let start = Instant::now();
            save(width);
            window.wait("the new board", |frame| {
                frame.facts()["board"][0].as_str().map(str::len) == Some(width)
            });
            start.elapsed().as_secs_f64() * 1000.0
        });
        println!(
            "from a save to its frame: at most {:.0} ms in 10 saves",
            quantile(times.collect(), 1.0)
        );
    }

    /// Watches the bot at top speed for as many turns as an hour at the first speed has.
    fn memory(desktop: &Desktop) {
        const AN_HOUR: u64 = 4000;
        let mut window = desktop.open(&[]);
        ["Placement, with a twist", "never-stuck", "Watch the bot"]
            .iter()
            .for_each(|label| window.click(label));
        window.wait_for_scene("demo");
        window.keys("Right Right Right Right");
        let (mut earlier, mut sizes) = (0, Vec::new());
        while sizes.len() <= 4 {
            let frame = window.wait_for_scene("demo");
            let turns = earlier + frame.facts()["turns"].as_u64().unwrap();
            if turns >= 200 + AN_HOUR * sizes.len() as u64 / 4 {
                let status =
                    std::fs::read_to_string(format!("/proc/{}/status", window.pid())).unwrap();
                let resident = status.lines().find_map(|line| {
                    line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<u64>().ok()
                });
                sizes.push(resident.unwrap() / 1024);
            }
            if frame.facts()["over"] == true {
                earlier = turns;
                window.keys("r");
            }
            sleep(Duration::from_millis(200));
        }
        println!("resident MB at each quarter of {AN_HOUR} bot turns: {sizes:?}");
    }

    fn quantile(mut values: Vec<f64>, fraction: f64) -> f64 {
        values.sort_by(f64::total_cmp);
        values[((values.len() - 1) as f64 * fraction).round() as usize]
    }
}
