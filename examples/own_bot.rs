//! A bot of one's own, played against a built-in one: `cargo run --release --example own_bot`.

use gridlark::{Bot, Game, Library, Move, Skill};

/// Makes whichever placement leaves the fewest blocks on the board.
struct Tidy;

impl Bot for Tidy {
    fn moves(&mut self, game: &Game) -> Vec<Move> {
        let mut placements = Vec::new();
        for (slot, piece) in game.tray().iter().enumerate() {
            let Some(piece) = piece else { continue };
            let pattern = &game.variant().shapes()[piece.shape].orientations()[piece.orientation];
            placements.extend(game.board().places(pattern).map(|at| Move::Place { slot, at }));
        }
        // A game is cheap to clone, so the rules themselves can say what a move does.
        let blocks_after = |&input: &Move| {
            let mut trial = game.clone();
            trial.apply(input).ok().and_then(|_| trial.counter("blocks")).unwrap_or(i64::MAX)
        };
        placements.into_iter().min_by_key(blocks_after).into_iter().collect()
    }
}

fn play(mut game: Game, bot: &mut dyn Bot) -> Result<i64, gridlark::Refusal> {
    while !game.is_over() && game.turns() < 300 {
        for input in bot.moves(&game) {
            game.apply(input)?;
        }
    }
    Ok(game.score())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let variant = Library::shipped().load("placement")?;
    for seed in 1..=5 {
        let mine = play(Game::new(&variant, seed), &mut Tidy)?;
        let casual = play(Game::new(&variant, seed), Skill::Casual.bot(&variant, seed)?.as_mut())?;
        println!("seed {seed}: mine {mine}, casual {casual}");
    }
    Ok(())
}
