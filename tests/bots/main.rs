//! The placement bots, through the library and the command line.

mod files;
mod play;

use gridlark::{Game, Skill, Variant};

fn variant(text: &str) -> Variant {
    Variant::from_text(text).unwrap_or_else(|report| panic!("{report}"))
}

/// Lets a bot play on for at least `turns` turns or to the end. Every move must be legal.
fn play_on(mut game: Game, skill: Skill, seed: u64, turns: u64) -> Game {
    let mut bot = skill.bot(game.variant(), seed).unwrap_or_else(|report| panic!("{report}"));
    while !game.is_over() && game.turns() < turns {
        let moves = bot.moves(&game);
        assert!(!moves.is_empty(), "{skill} has no move in {game:?}");
        for input in moves {
            if let Err(refusal) = game.apply(input) {
                panic!("{skill} played {input} in {game:?}: {refusal}");
            }
        }
    }
    game
}

fn play(variant: &Variant, skill: Skill, seed: u64, turns: u64) -> Game {
    play_on(Game::new(variant, seed), skill, seed, turns)
}
