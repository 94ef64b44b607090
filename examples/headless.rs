//! Plays a game with no window: `cargo run --example headless`.

use gridlark::{Event, Game, Library, Move};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let variant = Library::shipped().load("classic")?;
    let mut game = Game::new(&variant, 7);

    // Time passes only in `wait`, so a script can be as quick or as slow as it likes.
    for input in Move::parse_list("L L L HD R R R R HD CW wait:2500 HD HOLD +L wait:400 -L HD")? {
        for event in game.apply(input)? {
            if let Event::Turn(turn) = event {
                println!("{} scored {}", variant.shapes()[turn.piece.shape].name(), turn.points);
            }
        }
    }
    println!("{}\n{} points after {:?}", game.board(), game.score(), game.time());
    Ok(())
}
