//! A bot of one's own, which plays both modes, beside two of the built-in ones:
//! `cargo run --no-default-features --example own_bot`.

use std::error::Error;

use gridlark::{Board, Bot, Cell, Game, Library, Move, Point, Refusal, Skill, Step, Variant};

const SEED: u64 = 1;
const MOST_TURNS: u64 = 150;

/// Clears what it can, keeps the board smooth, and packs shapes low down.
struct Tidy;

impl Bot for Tidy {
    fn moves(&mut self, game: &Game) -> Vec<Move> {
        let merit = |step: &Step| {
            // The rules themselves say what a step does, so the bot needs to know none of them.
            let next = game.after(&step.moves).ok()?;
            let depth: i64 = step.cells.iter().map(|cell| i64::from(cell.y)).sum();
            Some(10 * next.counter("vanished")? - 5 * edges(next.board()) + depth)
        };
        let best = Step::all(game).into_iter().max_by_key(merit);
        best.map_or(Vec::new(), |step| step.moves)
    }
}

/// How many sides of empty cells touch a block or a wall.
fn edges(board: &Board) -> i64 {
    let is_empty = |x, y| board.get(Point::new(x, y)) == Cell::Empty;
    let mut edges = 0;
    for y in 0..=board.height() {
        for x in 0..=board.width() {
            edges += i64::from(is_empty(x, y) != is_empty(x - 1, y));
            edges += i64::from(is_empty(x, y) != is_empty(x, y - 1));
        }
    }
    edges
}

fn play(variant: &Variant, bot: &mut dyn Bot) -> Result<Game, Refusal> {
    let mut game = Game::new(variant, SEED);
    while !game.is_over() && game.turns() < MOST_TURNS {
        game = game.after(&bot.moves(&game))?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    for name in ["placement", "classic"] {
        let variant = Library::shipped().load(name)?;
        let bots: [(&str, Box<dyn Bot>); 3] = [
            ("random", Skill::Random.bot(&variant, SEED)?),
            ("tidy", Box::new(Tidy)),
            ("best", Skill::Best.bot(&variant, SEED)?),
        ];
        println!("{name}");
        for (who, mut bot) in bots {
            let game = play(&variant, bot.as_mut())?;
            println!("  {who:<6} {:>3} turns {:>6} points", game.turns(), game.score());
        }
    }
    Ok(())
}
