//! How long the bots think, and how they do across the gallery.

use std::fs;
use std::time::{Duration, Instant};

use gridlark::{Ending, Game, Mode, Skill, Variant};

use crate::{like, play_turn, timed};

fn falling_gallery() -> Vec<Variant> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/data/variants");
    let files = fs::read_dir(folder).expect("the gallery").flatten();
    let names = files.filter_map(|file| Some(file.path().file_stem()?.to_str()?.to_owned()));
    let variants = names.map(|name| like(&name, ""));
    let mut falling: Vec<Variant> = variants.filter(|it| it.mode() == Mode::Falling).collect();
    falling.sort_by(|a, b| a.name().cmp(b.name()));
    falling
}

/// The slowest decision of a new bot, which is what a hint waits for, on a careless player's boards.
/// Each is the quickest of three tries, since the work is the same every time and the machine is not.
fn slowest_hint(variant: &Variant) -> Duration {
    let bot = |skill: Skill| skill.bot(variant, 0).expect("the weights load");
    let (mut players, mut slowest) = ([bot(Skill::Casual), bot(Skill::Random)], Duration::ZERO);
    let mut game = Game::new(variant, 0);
    for round in 0..12 {
        for skill in [Skill::Best, Skill::Scorer] {
            let hint = || {
                let start = Instant::now();
                bot(skill).moves(&game);
                start.elapsed()
            };
            slowest = slowest.max(hint().min(hint()).min(hint()));
        }
        for _ in 0..variant.board().width() * variant.board().height() / 100 {
            play_turn(players[round % 2].as_mut(), &mut game);
        }
    }
    slowest
}

pub fn hints() {
    let times = falling_gallery().into_iter().map(|it| (slowest_hint(&it), it.name().to_owned()));
    if let Some((time, name)) = times.max() {
        println!("hints: the slowest in the gallery, at {name}: {time:.1?}");
    }
    let large = "board: (width: 64, height: 64)";
    for (name, fields) in [
        ("12 x 12, pentominoes", "board: (width: 12, height: 12), shapes: \"pentominoes\""),
        ("64 x 64", large),
        ("64 x 64, cascades", &format!("{large}, collapse: Cascade")),
        (
            "64 x 64, pieces of 16",
            &format!("{large}, shapes: [(from: \"classic\", with: (scale: 4))]"),
        ),
    ] {
        println!("hints: {name}: {:.1?}", slowest_hint(&like("classic", fields)));
    }
}

pub fn gallery() {
    const GAMES: u64 = 4;
    const TURNS: u64 = 500;
    println!(
        "gallery: mean turns (of at most {TURNS}), mean score, wins of {GAMES}, and time a turn"
    );
    for variant in falling_gallery() {
        print!("{:<13}", variant.name());
        for &skill in Skill::ALL {
            let play = |seed| {
                let mut bot = skill.bot(&variant, seed).expect("the weights load");
                let mut game = Game::new(&variant, seed);
                while !game.is_over() && game.turns() < TURNS {
                    play_turn(bot.as_mut(), &mut game);
                }
                game
            };
            let (games, seconds) = timed(|| (0..GAMES).map(play).collect::<Vec<Game>>());
            let turns: u64 = games.iter().map(Game::turns).sum();
            let score = games.iter().map(Game::score).sum::<i64>() / GAMES as i64;
            let wins = games.iter().filter(|game| game.ending() == Some(Ending::Won)).count();
            let each = seconds * 1e3 / turns as f64;
            print!(" | {skill} {:>3} {score:>7} {wins} {each:.2} ms", turns / GAMES);
        }
        println!();
    }
}
