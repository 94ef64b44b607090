//! What commands ask of the window. No other file here asks whether this build has one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chrono::NaiveDate;

use super::output::{Failure, Outcome};
use crate::document::{Diagnostic, Report};
use crate::editor::Project;
use crate::game::Setup;
use crate::host::outside::OutsideMind;
use crate::link::Link;
use crate::replay::Replay;
use crate::variant::{Pack, Variant};
use crate::versus::MatchReplay;

/// What a command wants to show.
pub(super) enum Screen {
    Menu,
    Play {
        variant: Variant,
        /// The variant, the shapes and the level as they were named, to load them again when a file changes.
        named: (PathBuf, Option<PathBuf>, Option<usize>),
        seed: Option<u64>,
        options: BTreeMap<String, i64>,
    },
    /// A game from a board or a queue of the player's own.
    Practice {
        variant: Variant,
        setup: Setup,
        seed: Option<u64>,
    },
    /// A match against an outside program, which has this name.
    Match {
        variant: Variant,
        seed: Option<u64>,
        options: BTreeMap<String, i64>,
        opponent: (String, OutsideMind),
    },
    Daily(Variant, NaiveDate),
    Edit(Option<Box<Project>>),
    Replay(Box<Replay>),
    MatchReplay(Box<MatchReplay>),
    Link(Box<Link>),
    Pack {
        pack: Pack,
        is_received: bool,
    },
}

/// Runs the window until it closes.
#[cfg(feature = "window")]
pub(super) fn open(screen: Screen) -> Outcome {
    use crate::ui::{FileNames, Outsider, Request, Start, Viewer};
    use crate::variant::Mode;

    let play = |request| Start::Play(Box::new(request));
    let start = match screen {
        Screen::Menu => Start::Menu,
        Screen::Play { variant, named, seed, options } => {
            let origin = Some(FileNames { variant: named.0, shapes: named.1, level: named.2 });
            play(Request { seed, options, ..Request::watching(variant, origin) })
        }
        Screen::Practice { variant, setup, seed } => {
            let request = Request { seed, ..Request::continuing(variant, setup, Vec::new()) };
            match request.variant.mode() {
                Mode::Falling => Start::Practice(Box::new(request)),
                Mode::Placement => play(request),
            }
        }
        Screen::Match { variant, seed, options, opponent: (name, mind) } => {
            let request = Request { seed, options, ..Request::new(variant) };
            Start::Match(Box::new(request), Outsider::new(name, move || Box::new(mind.another())))
        }
        Screen::Daily(variant, date) => play(Request::new(variant).on(date)),
        Screen::Edit(project) => Start::Edit(project),
        Screen::Replay(replay) => Start::Replay(Box::new(Viewer::new(&replay)?)),
        Screen::MatchReplay(replay) => Start::MatchReplay(replay),
        Screen::Link(link) => Start::Link(link),
        Screen::Pack { pack, is_received } => Start::Pack { pack, is_received },
    };
    crate::host::desktop::run(start).map_err(|error| {
        let fault = Diagnostic::error(error.to_string());
        Failure::from(error.advice().into_iter().fold(fault, Diagnostic::help))
    })
}

/// Says what this build can do instead.
#[cfg(not(feature = "window"))]
pub(super) fn open(screen: Screen) -> Outcome {
    let advice = match screen {
        Screen::Daily(..) => "add --json or --prove",
        Screen::Replay(replay) => {
            replay.play(drop)?;
            "add --verify or --json"
        }
        Screen::MatchReplay(_) => "add --verify or --json",
        _ => "`gridlark --help` lists what it can do",
    };
    Err(Failure::usage(format!("this build has no window: {advice}")))
}

/// Reads a theme file, for its faults.
pub(super) fn check_theme(file: &Path) -> Result<(), Report> {
    #[cfg(feature = "window")]
    let read = crate::ui::check_theme(&crate::storage::Home::user(), file);
    #[cfg(not(feature = "window"))]
    let read = Err(format!("{}: this build has no window, and so no themes", file.display()));
    read.map_err(|fault| Diagnostic::error(fault).into())
}
