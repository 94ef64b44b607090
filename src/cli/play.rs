//! `gridlark play`: plays a variant in the window, or opens the map of a pack.

use super::args::{StartArgs, VariantArgs, means_link, refuse_setup};
use super::launch::{self, Screen};
use super::output::{Failure, Outcome};
use super::program::{ProgramArgs, require_attacks};
use crate::host::outside::OutsideMind;
use crate::link::{Link, Received};

#[derive(clap::Args)]
#[command(mut_arg("ms", |ms| ms.requires("opponent")))]
#[command(mut_arg("patience", |patience| patience.requires("opponent")))]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// Deal from this seed, in every game, instead of a new one each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    start: StartArgs,
    /// Pieces to deal first, as in `I,O,T`. With this or `--board`, nothing is saved or recorded,
    /// and a falling game opens in the practice room
    #[arg(long, value_name = "Q")]
    queue: Option<String>,
    /// Play a match against this program, with its arguments, which speaks the Tetris Bot Protocol
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["board", "queue"])]
    opponent: Option<String>,
    #[command(flatten)]
    program: ProgramArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let is_received = means_link(&args.variant.variant);
    let is_practice = args.start.board.is_some() || args.queue.is_some();
    let link = match args.variant.open()? {
        Received::Game(link) => *link,
        Received::Pack(_) if is_practice => {
            return Err(Failure::usage("for a board or a queue, pick a level with `--level N`"));
        }
        Received::Pack(_) if args.opponent.is_some() => {
            return Err(Failure::usage("for an opponent, pick a level with `--level N`"));
        }
        Received::Pack(pack) => {
            refuse_setup(args.seed, &args.start.options)?;
            return launch::open(Screen::Pack { pack, is_received });
        }
    };
    let setup = args.start.setup(&link, None, args.queue.as_deref())?;
    let seed = args.seed.or(link.seed);
    if is_practice {
        return launch::open(Screen::Practice { variant: link.variant, setup, seed });
    }
    let options = setup.options;
    if let Some(command) = &args.opponent {
        require_attacks(&link.variant)?;
        let bot = args.program.start(command, &link.variant)?;
        let (name, mind) = (bot.name.clone(), OutsideMind::new(bot));
        let opponent = (name, mind.another());
        let outcome =
            launch::open(Screen::Match { variant: link.variant, seed, options, opponent });
        mind.quit();
        return outcome;
    }
    // A level's own seed is not one that the player chose.
    let seed = seed.filter(|&it| link.variant.level().is_none_or(|level| level.seed != Some(it)));
    if is_received {
        // Another seed or other options make it another game than the sender's.
        let replay = link.replay.filter(|_| seed == link.seed && options == link.options);
        let link = Link { variant: link.variant, seed, options, replay };
        return launch::open(Screen::Link(Box::new(link)));
    }
    let named = (args.variant.variant.clone(), args.variant.shapes.clone(), args.variant.level);
    launch::open(Screen::Play { variant: link.variant, named, seed, options })
}
