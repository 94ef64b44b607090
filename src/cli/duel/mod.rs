//! `gridlark duel`: two bots, ours or other programs, play many matches without a window; or one
//! plays alone.

mod report;

use std::time::{Duration, Instant};

use clap::value_parser;
use report::{Played, Summary};

use super::args::{OptionArgs, VariantArgs, seeds};
use super::output::{self, Failure, Outcome};
use super::program::{ProgramArgs, require_attacks};
use super::progress;
use crate::bot::{Bot, Skill};
use crate::game::{Ending, Game, Move, Setup};
use crate::host::outside::OutsideBot;
use crate::text::nearest;
use crate::variant::Variant;
use crate::versus::{Match, Terms, Verdict};

/// The least time between two lines of progress.
const PROGRESS_PERIOD: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| arg.required(false).default_value("versus")))]
#[command(mut_arg("variant", |arg| arg.long("variant").display_order(0)))]
pub(super) struct Args {
    /// One or two of: random, casual, best, scorer, or a program that speaks the Tetris Bot Protocol,
    /// with its arguments, as in "gridlark tbp"
    #[arg(required = true, num_args = 1..=2, value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    options: OptionArgs,
    /// How many games
    #[arg(long, default_value_t = 100, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000))]
    games: u64,
    /// The first game's seed; each of the others takes the next [default: a link's, or 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// After this many pieces each, a match is drawn, and a lone bot has lasted
    #[arg(long, default_value_t = 600, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000))]
    pieces: u64,
    #[command(flatten)]
    program: ProgramArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// One of the bots, through all its games.
struct Side {
    name: String,
    mind: Mind,
    /// The time that its turns have taken.
    time: Duration,
}

enum Mind {
    /// One of ours, which is made anew for each game.
    Own(Skill, Box<dyn Bot>),
    Outside(Box<OutsideBot>),
}

pub(super) fn run(args: &Args) -> Outcome {
    let link = args.variant.load_link()?;
    let (Setup { seed, options, .. }, variant) =
        (args.options.setup(&link, args.seed)?, link.variant);
    require_attacks(&variant)?;
    let seeds = seeds(seed, args.games)?;
    let sides = args.bots.iter().map(|bot| Side::new(bot, args, &variant));
    let mut sides = sides.collect::<Result<Vec<_>, _>>()?;
    if let [first, second] = &mut sides[..]
        && first.name == second.name
    {
        second.name += " (2)";
    }

    let mut games = Vec::new();
    progress::shown("playing the first game", |listener| {
        let mut told = Instant::now();
        for seed in seeds {
            sides.iter_mut().try_for_each(|side| side.begin(&variant, seed))?;
            let setup = Setup { options: options.clone(), ..Setup::new(seed) };
            let played = match &mut sides[..] {
                [first, second] => play_match([first, second], &variant, setup, args.pieces)?,
                sides => play_alone(&mut sides[0], &variant, &setup, args.pieces)?,
            };
            if let Some((side, why)) = &played.forfeit {
                output::warn(format!("seed {seed}: {} forfeits: it {why}", sides[*side].name));
            }
            games.push(played);
            if told.elapsed() > PROGRESS_PERIOD {
                listener(
                    &Summary { args, variant: &variant, sides: &sides, games: &games }.headline(),
                );
                told = Instant::now();
            }
        }
        Ok::<_, Failure>(())
    })?;
    let summary = Summary { args, variant: &variant, sides: &sides, games: &games };
    if args.json { output::json(&summary.json()) } else { output::line(summary.text()) }
}

/// One match, a piece at a time. The second side begins the matches of odd seeds.
fn play_match(
    sides: [&mut Side; 2],
    variant: &Variant,
    Setup { seed, options, .. }: Setup,
    pieces: u64,
) -> Result<Played, Failure> {
    // Turns a side's number into its seat in the match, and back.
    let swap = |side: usize| side ^ (seed % 2) as usize;
    let terms = Terms::new(seed, Default::default());
    let terms = Terms { options, turn_by_turn: true, turn_limit: Some(pieces), ..terms };
    let (mut duel, mut forfeit) = (Match::new(variant, terms)?, None);
    while duel.verdict().is_none() && forfeit.is_none() {
        let seat = duel.to_move();
        match sides[swap(seat)].moves(duel.game(seat)) {
            // Whatever it has planned beyond the end of its turn is refused.
            Ok(moves) => {
                _ = moves.iter().try_for_each(|&it| duel.apply(seat, it, &mut |_, _, _, _| {}))
            }
            Err(why) => forfeit = Some((swap(seat), why)),
        }
    }
    let loser = match duel.verdict() {
        Some(Verdict::Won(seat)) => Some(swap(1 - seat)),
        _ => forfeit.as_ref().map(|&(side, _)| side),
    };
    Ok(Played::new(seed, &[duel.game(swap(0)), duel.game(swap(1))], loser, forfeit))
}

fn play_alone(
    side: &mut Side,
    variant: &Variant,
    setup: &Setup,
    pieces: u64,
) -> Result<Played, Failure> {
    let (mut game, mut forfeit) = (Game::with_setup(variant, setup).map_err(Failure::usage)?, None);
    while !game.is_over() && game.turns() < pieces && forfeit.is_none() {
        match side.moves(&game) {
            // A plan for a whole tray may go past the last piece.
            Ok(moves) => {
                for input in moves {
                    if game.turns() == pieces || game.apply_watching(input, drop).is_err() {
                        break;
                    }
                }
            }
            Err(why) => forfeit = Some((0, why)),
        }
    }
    let has_lost = forfeit.is_some() || game.ending().is_some_and(Ending::is_loss);
    Ok(Played::new(setup.seed, &[&game], has_lost.then_some(0), forfeit))
}

impl Side {
    fn new(bot: &str, args: &Args, variant: &Variant) -> Result<Self, Failure> {
        let (name, mind) = match bot.parse::<Skill>() {
            Ok(skill) => (skill.to_string(), Mind::Own(skill, skill.bot(variant, 0)?)),
            Err(slip) => {
                // A slip in the name of one of ours would otherwise be reported as a missing program.
                let is_slip = bot.chars().all(char::is_alphanumeric)
                    && nearest(bot, Skill::ALL.iter().map(|it| it.name())).is_some();
                let explain = |fault| if is_slip { Failure::usage(slip) } else { fault };
                let outside = args.program.start(bot, variant).map_err(explain)?;
                (outside.name.clone(), Mind::Outside(outside.into()))
            }
        };
        Ok(Self { name, mind, time: Duration::ZERO })
    }

    fn begin(&mut self, variant: &Variant, seed: u64) -> Outcome {
        if let Mind::Own(skill, bot) = &mut self.mind {
            *bot = skill.bot(variant, seed)?;
        }
        Ok(())
    }

    /// The moves of its next turn, or why it forfeits.
    fn moves(&mut self, game: &Game) -> Result<Vec<Move>, String> {
        match &mut self.mind {
            Mind::Own(_, bot) => {
                let began = Instant::now();
                let moves = bot.moves(game);
                self.time += began.elapsed();
                Some(moves).filter(|it| !it.is_empty()).ok_or_else(|| "found no move".to_owned())
            }
            Mind::Outside(bot) => {
                let moves = bot.moves(game);
                self.time = bot.time_used;
                moves
            }
        }
    }
}
