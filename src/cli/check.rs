//! `gridlark check`: reports every fault in some files.

use std::path::{Path, PathBuf};

use super::args::{as_link, is_match, is_replay, means_link, refuse_level};
use super::output::{self, Failure, Outcome};
use super::{launch, solvable};
use crate::bot;
use crate::document::{Node, Report, Severity, Source};
use crate::game::Setup;
use crate::host::disk::Disk;
use crate::link::Received;
use crate::replay::Replay;
use crate::storage::Storage;
use crate::store::Settings;
use crate::text::printable;
use crate::variant::{Kind, Library, Pack, Variant, is_name, is_ron};
use crate::versus::MatchReplay;
use crate::work;

/// Where a file leaves off its outer name, these fields tell what it is.
const THEME_FIELDS: [&str; 6] = ["dark", "own_colors", "lightness", "chroma", "palette", "colors"];
const GAME_FIELDS: [&str; 3] = ["board", "shapes", "levels"];

#[derive(clap::Args)]
pub(super) struct Args {
    /// Variants, packs, shape sets, kicks, weights, themes, settings, replays, matches or links, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check each variant with its shapes swapped for this set
    #[arg(long, value_name = "SET")]
    shapes: Option<PathBuf>,
    /// Check only this level of each pack, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Also fail on a game or a level that cannot be won
    #[arg(long)]
    solve: bool,
    /// Print JSON as well
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let library = Library::user().snapshot();
    let mut files = Vec::new();
    for argument in &args.files {
        files.extend(files_of(&library, argument)?);
    }
    let mut results = Vec::new();
    let mut broken = 0;
    for file in &files {
        let report = check(&library, file, args).unwrap_or_else(|report| report);
        output::tell(&report);
        broken += usize::from(report.has_errors());
        if args.json {
            results.push(json(file, &report));
        } else if !report.has_errors() {
            let warnings = match report.count(Severity::Warning) {
                0 => String::new(),
                1 => ", with 1 warning".to_owned(),
                count => format!(", with {count} warnings"),
            };
            let name = file.display().to_string();
            let name = if means_link(file) { "the link".to_owned() } else { printable(&name) };
            output::line(format!("{name}: ok{warnings}"))?;
        }
    }
    if args.json {
        output::json(&results)?;
    }
    let fault = if args.solve { "cannot be loaded or won" } else { "cannot be loaded" };
    match broken {
        0 => Ok(()),
        _ if files.len() == 1 => Err(Report::default().into()),
        _ => Err(Failure::input(format!("{broken} of {} files {fault}", files.len()))),
    }
}

/// Whether `argument` is the name of a file in the library, which comes before a path spelt the same.
fn is_known_name(library: &Library, argument: &Path) -> bool {
    is_name(argument) && library.knows(&argument.to_string_lossy())
}

/// The RON files, replays and matches in a folder, or else `argument` itself.
fn files_of(library: &Library, argument: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !Disk.is_folder(argument) || is_known_name(library, argument) {
        return Ok(vec![argument.to_owned()]);
    }
    match library.files_in(argument, &|path| is_ron(path) || is_replay(path) || is_match(path)) {
        files if files.is_empty() => Err(Failure::input(format!(
            "{} holds no RON files, replays or matches",
            argument.display()
        ))),
        files => Ok(files),
    }
}

/// A file's outer name, or the one that its fields imply.
fn outer_name<'a>(root: &'a Node, file: &Path) -> Option<&'a str> {
    let has = |fields: &[&str]| fields.iter().any(|key| root.entry(key).is_some());
    match root.name() {
        Some(name) => Some(name),
        None if has(&GAME_FIELDS) => None,
        None if has(&THEME_FIELDS) => Some("Theme"),
        None if has(&["extends"]) => None,
        None => {
            let mut fields = Settings::field_names();
            // Every kind of file may have that one.
            fields.retain(|&name| name != "format");
            (has(&fields) || file.ends_with(Settings::FILE)).then_some("Settings")
        }
    }
}

/// The warnings of a file that loads.
fn check(library: &Library, file: &Path, args: &Args) -> Result<Report, Report> {
    let shapes = args.shapes.as_deref();
    let received = as_link(file)?;
    if let Some(Received::Pack(pack)) = &received {
        return check_pack(pack, args);
    }
    if let Some(Received::Game(link)) = received {
        refuse_level(args.level, "the link")?;
        link.replay.as_ref().map(|replay| replay.play(drop)).transpose()?;
        let variant = match shapes {
            Some(_) => link.open_in(library)?.load(shapes)?,
            None => link.variant.clone(),
        };
        return Ok(findings(&variant, link.seed.map(|_| link.setup()), args));
    }
    if Disk.is_file(file) && !is_known_name(library, file) {
        if is_replay(file) {
            return Replay::load(&Disk, file)?.play(drop).map(|_| Report::default());
        }
        if is_match(file) {
            return work::finish(MatchReplay::load(&Disk, file)?.play()).map(|_| Report::default());
        }
        // A file that cannot be parsed is left to the loader, which alone decides what may be quoted.
        if let Ok(root) = Source::load(&Disk, file).and_then(|source| Node::parse(&source)) {
            match outer_name(&root, file) {
                Some("Settings") => return Ok(Settings::parse(&root.place.source).1),
                Some("Theme") => return launch::check_theme(file).map(|()| Report::default()),
                _ => {}
            }
        }
    }
    let opened = library.open(file, &Kind::NAMES.map(|(_, kind)| kind))?;
    match opened.kind() {
        Kind::Kicks => return Ok(opened.check_kicks()),
        Kind::Weights => return bot::check_weights(opened.source()).map(|()| Report::default()),
        Kind::Pack => return check_pack(&opened.pack()?, args),
        Kind::Variant | Kind::ShapeSet => refuse_level(args.level, &opened.source().name)?,
    }
    let variant = opened.load(shapes)?;
    bot::check(&variant)?;
    Ok(findings(&variant, None, args))
}

/// The faults and warnings of every level of a pack, or of the one that is asked for.
fn check_pack(pack: &Pack, args: &Args) -> Result<Report, Report> {
    let mut more = |level: &_, variant: &_| match bot::check(variant) {
        Ok(()) if args.solve => solvable::check_level(level, variant),
        checked => checked.err().unwrap_or_default(),
    };
    let shapes = args.shapes.as_deref();
    let Some(number) = args.level else { return Ok(pack.check(shapes, &mut more)) };
    let variant = pack.load_swapped(number, shapes)?;
    let mut report = more(&pack.levels()[number - 1], &variant);
    variant.warnings().diagnostics.iter().for_each(|it| report.add(it.clone()));
    Ok(report)
}

/// The warnings of a game that loads, and what the solver finds if it is asked.
fn findings(variant: &Variant, setup: Option<Setup>, args: &Args) -> Report {
    let mut report = variant.warnings().clone();
    if args.solve {
        solvable::check(variant, setup).diagnostics.into_iter().for_each(|it| report.add(it));
    }
    report
}

fn json(file: &Path, report: &Report) -> serde_json::Value {
    let faults = report.diagnostics().iter().map(|fault| {
        serde_json::json!({
            "severity": if fault.severity == Severity::Error { "error" } else { "warning" },
            "message": fault.message,
            "help": fault.help,
            "file": fault.file(),
            "line": fault.line(),
            "column": fault.column(),
        })
    });
    serde_json::json!({ "file": file.display().to_string(), "ok": !report.has_errors(), "faults": faults.collect::<Vec<_>>() })
}
