//! What the window costs: work for a frame, idle load, start-up, reloading and memory.
//!
//! `cargo bench --bench window -- [PART...]`, of `start`, `frames`, `idle`, `reload` and `memory`.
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

    use gridlark::{Bot, Game, Key, Library, Move, Skill};

    use crate::harness::{Desktop, Driver, Window};

    type Part = fn(&Desktop);

    const EMPTY: &str = "--empty-window";
    const SIXTIETH: f64 = 1000.0 / 60.0;
    const FULL: &str = r#"(name: "full", extends: "classic", board: (width: 64, height: 64), garbage: (start: 60))"#;

    pub fn main() {
        if std::env::args().any(|argument| argument == EMPTY) {
            return empty_window().expect("an empty window");
        }
        let desktop = Desktop::sized(1100, 720);
        let named: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
        let parts: [(&str, Part); 5] = [
            // On a screen that the window fits as it opens.
            ("start", |_| first_frame(&Desktop::sized(1280, 800))),
            ("frames", |desktop| {
                frames(desktop, "classic");
                frames(desktop, desktop.write("full.ron", FULL).to_str().unwrap());
            }),
            ("idle", |desktop| {
                idle("menu", &desktop.open(&[]));
                idle("placement", &desktop.open(&["play", "placement", "--seed", "1"]));
            }),
            ("reload", reload),
            ("memory", memory),
        ];
        for name in &named {
            assert!(parts.iter().any(|(known, _)| known == name), "there is no part {name:?}");
        }
        for (name, measure) in parts {
            if named.is_empty() || named.iter().any(|it| it == name) {
                measure(&desktop);
            }
        }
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
            (0..21).map(|_| (time(&mut ours), time(&mut empty))).unzip();
        let [ours, empty] = [ours, empty].map(|times| quantile(times, 0.5));
        println!(
            "first frame: {ours:.0} ms, {:.2}x an empty ggez window's {empty:.0} ms",
            ours / empty
        );
    }

    /// A bot's next turn in `game`, as the keys that make it.
    fn keys(game: &mut Game, bot: &mut dyn Bot) -> Vec<&'static str> {
        let moves = bot.moves(game).into_iter();
        let press = |input| {
            let key = match input {
                Move::Tap(Key::Left) => "Left",
                Move::Tap(Key::Right) => "Right",
                Move::Tap(Key::Clockwise) => "Up",
                Move::Tap(Key::Anticlockwise) => "z",
                Move::Tap(Key::Half) => "a",
                Move::Tap(Key::Floor) => "s",
                Move::Tap(Key::HardDrop) => "space",
                Move::Tap(Key::Hold) => "c",
                _ => return None,
            };
            game.apply(input).ok().map(|_| key)
        };
        moves.filter_map(press).collect()
    }

    /// Types a bot's game into the window, at about two pieces a second.
    fn frames(desktop: &Desktop, name: &str) {
        const WARM_UP: usize = 30;
        // Software rendering on a busy machine may not reach 2,000 frames in good time.
        let deadline = Instant::now() + Duration::from_secs(60);
        let variant = Library::shipped().load(name).unwrap();
        let mut game = Game::new(&variant, 1);
        let mut bot = Skill::Best.bot(&variant, 1).unwrap();
        let mut window = desktop.open(&["play", name, "--seed", "1"]);

        window.wait_for_fact("phase", "playing");
        while window.works().len() < WARM_UP + 2000 && Instant::now() < deadline {
            desktop.xdotool(&[&["key", "--delay", "60"], &*keys(&mut game, &mut *bot)].concat());
            window.wait_for_fact("turns", game.turns());
            sleep(Duration::from_millis(200));
        }
        let (variant, pieces) = (variant.name(), game.turns());
        let works: Vec<f64> =
            window.works()[WARM_UP..].iter().map(|&micros| micros as f64 / 1000.0).collect();
        let count = works.len();
        let (median, worst) = (quantile(works.clone(), 0.5), quantile(works, 0.99));
        let share = 100.0 * worst / SIXTIETH;
        println!(
            "{count} frames and {pieces} pieces of {variant}: median {median:.2} ms, 99th percentile {worst:.2} ms ({share:.0}% of 1/60 s)"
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
        window.open_page("never-stuck");
        window.click("Watch the bot");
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
