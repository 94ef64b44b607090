//! Builds a variant from text, has a bot play it, and shows what a mistake in the text gets:
//! `cargo run --no-default-features --example from_text`.

use std::error::Error;

use gridlark::{Game, Skill, Variant};

/// The shipped `placement`, with another board, other shapes and one more way to score.
const RULES: &str = r#"Variant(
    name: "corners",
    extends: "placement",
    board: (width: 6, height: 6, cells: [
        "-....-",
        "......",
        "......",
        "......",
        "......",
        "-....-",
    ]),
    shapes: [
        (name: "corner", art: ["X.", "XX"]),
        (name: "pair", art: ["XX"]),
    ],
    scoring: { "clean sweep": "100 * empty" },
    goal: (turns: 20),
)"#;

fn main() -> Result<(), Box<dyn Error>> {
    let variant = Variant::from_text(RULES)?;
    for shape in variant.shapes() {
        println!("{} has {} orientations", shape.name(), shape.orientations().len());
    }

    // The bots play any variant, and `Scorer` follows its formulas.
    let mut game = Game::new(&variant, 1);
    let mut bot = Skill::Scorer.bot(&variant, 1)?;
    while !game.is_over() {
        game = game.after(&bot.moves(&game))?;
    }
    println!("\n{}\n\n{} points in {} turns", game.board(), game.score(), game.turns());

    // A report prints each fault with its place, as a compiler would.
    if let Err(report) = Variant::from_text(&RULES.replace("empty", "emtpy")) {
        println!("\n{report}");
    }
    Ok(())
}
