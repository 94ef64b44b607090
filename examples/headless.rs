//! Plays a game with no window: `cargo run --no-default-features --example headless`.

use std::error::Error;

use gridlark::{Event, Game, Library, Move, Setup, Turn};

/// Moves are text: a key's name taps it, `+` and `-` press and release it, and only `wait` lets time
/// pass. So a script can be as quick or as slow as it likes.
const SCRIPT: &str = "
    L L L HD
    +R wait:400 -R HD
    HOLD wait:2500 HD
";

fn main() -> Result<(), Box<dyn Error>> {
    let variant = Library::shipped().load("classic")?;

    // `Game::new(&variant, seed)` would do, but a setup can also choose the first pieces.
    let mut setup = Setup::new(7);
    setup.queue = variant.parse_queue("I,I,T,O")?;
    let mut game = Game::with_setup(&variant, &setup)?;

    // A move goes in, and events come out.
    for input in Move::parse_list(SCRIPT)? {
        for event in game.apply(input)? {
            if let Event::Turn(turn) = event {
                describe(&game, &turn);
            }
        }
    }

    let rows = game.board().art();
    println!("\n{}", rows[rows.len() - 3..].join("\n"));
    println!("\n{} points after {:?}", game.score(), game.time());
    Ok(())
}

fn describe(game: &Game, turn: &Turn) {
    let shape = &game.variant().shapes()[turn.piece.shape];
    println!("{} locks", shape.name());
    for (term, points) in turn.terms() {
        println!("  {points:+} for {term}");
    }
    for label in turn.labels() {
        println!("  {label}!");
    }
}
