//! The command line: one file a command. [`args`], [`launch`], [`output`] and [`result`] hold what
//! several of them share.

mod args;
mod check;
mod completions;
mod daily;
mod deal;
mod duel;
mod edit;
mod launch;
mod levels;
mod link;
mod list;
mod match_result;
mod moves;
mod new;
mod new_file;
mod output;
mod perft;
mod play;
mod program;
mod progress;
mod replay;
mod result;
mod run;
mod show;
mod sim;
mod solvable;
mod solve;
mod tbp;
mod threads;
mod transfer;
mod tune;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use output::Outcome;

/// Block puzzles, falling or placed, each written as a short RON file.
///
/// With no command, opens the menu. A link's code, or a URL that ends in #CODE, can stand for any
/// variant, pack or replay. GRIDLARK_HOME overrides the folder for settings, records, replays and
/// mods.
#[derive(Parser)]
#[command(name = "gridlark", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a variant in the window
    Play(play::Args),
    /// Play the daily challenge, or print its seed and target
    Daily(daily::Args),
    /// List the variants, packs and shape sets, and where files are looked for
    List(list::Args),
    /// Report every fault in some files
    Check(check::Args),
    /// Print a variant's resolved rules, with its shapes drawn
    Show(show::Args),
    /// Write a commented starter for a new game
    New(new::Args),
    /// Draw shapes and boards, and set rules, in the window
    Edit(edit::Args),
    /// Turn a variant into a pack of levels that get harder
    Levels(levels::Args),
    /// Print what a seed deals
    Deal(deal::Args),
    /// Play moves without a window
    Run(run::Args),
    /// Find moves that win a game, or show that there are none
    Solve(solve::Args),
    /// Fit the bots' weights to a variant, and write them to a file
    Tune(tune::Args),
    /// List every place where a shape can end, with the moves that get it there
    Moves(moves::Args),
    /// Count the ways to play a queue of pieces
    Perft(perft::Args),
    /// Watch a recorded game or match, or verify it
    Replay(replay::Args),
    /// Print a variant, a pack, a seeded game or a replay as a code to send
    Link(link::Args),
    /// Write your records, replays and settings to one file
    Export(transfer::Args),
    /// Merge an export into your records
    Import(transfer::Args),
    /// Let a bot play many games, and report on the variant's balance
    Sim(sim::Args),
    /// Let two bots, or other programs, play many matches, and give the win rate
    Duel(duel::Args),
    /// Be a bot that speaks the Tetris Bot Protocol on standard input and output
    Tbp(tbp::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Print the manual page
    Man(completions::ManArgs),
}

/// Runs the `gridlark` command with this process's arguments.
///
/// The exit code is 0 when done, 1 for a bad file or an illegal move, 2 for bad usage, and 130 for
/// a simulation stopped by Ctrl-C.
pub fn run_command_line() -> ExitCode {
    match dispatch(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn dispatch(command: Option<Command>) -> Outcome {
    match command {
        None => launch::open(launch::Screen::Menu),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Show(args)) => show::run(&args),
        Some(Command::New(args)) => new::run(&args),
        Some(Command::Edit(args)) => edit::run(&args),
        Some(Command::Levels(args)) => levels::run(&args),
        Some(Command::Deal(args)) => deal::run(&args),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Tune(args)) => tune::run(&args),
        Some(Command::Moves(args)) => moves::run(&args),
        Some(Command::Perft(args)) => perft::run(&args),
        Some(Command::Daily(args)) => daily::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Link(args)) => link::run(&args),
        Some(Command::Export(args)) => transfer::export(&args),
        Some(Command::Import(args)) => transfer::import(&args),
        Some(Command::Sim(args)) => sim::run(&args),
        Some(Command::Duel(args)) => duel::run(&args),
        Some(Command::Tbp(args)) => tbp::run(&args),
        Some(Command::Completions(args)) => completions::run(&args),
        Some(Command::Man(args)) => completions::man(&args),
    }
}
