//! What the report says, section by section.

use super::words::{self, counted, number, percent, quantile, range, signed, whole};
use super::{Body, Figure, Page, Row, Section, Side, Table, plots};
use crate::analysis::sim::compare::Comparison;
use crate::analysis::sim::run::Run;
use crate::analysis::sim::stats::{self, Interval};
use crate::analysis::sim::summary::{self, Spread, Summary};
use crate::bot::Skill;
use crate::order::Orderable;

/// The most shapes listed. The JSON has them all.
const MOST_SHAPES: usize = 16;
/// Combos of this length and more share a row.
const LONG_COMBO: u32 = 8;

pub(super) fn page(run: &Run) -> Page {
    let summaries: Vec<Summary> = run.sides().map(Summary::of).collect();
    let mut names: Vec<String> = run.sides().map(Run::name).collect();
    if let [first, second] = &mut names[..]
        && first == second
    {
        first.push_str(" (first)");
        second.push_str(" (second)");
    }
    let comparison = run.against.as_ref().map(|other| Comparison::of(&run.games, &other.games));

    let mut sections: Vec<Section> = comparison.iter().map(|it| differences(it, &names)).collect();
    sections.extend(plotted(run));
    let by_side: [fn(&Run, &Summary) -> Section; 5] = [heat, shapes, combos, targets, limits];
    for section in by_side {
        for (index, (side, summary)) in run.sides().zip(&summaries).enumerate() {
            if summary.games > 0 {
                sections.push(Section { side: Some(index), ..section(side, summary) });
            }
        }
    }

    let sides = names.iter().zip(run.sides()).zip(&summaries);
    Page {
        title: names.join(" against "),
        subtitle: subtitle(run),
        warnings: warnings(run, &summaries),
        verdict: comparison.map(|comparison| words::verdict(&names[0], &names[1], &comparison)),
        sides: sides
            .map(|((name, side), summary)| Side {
                name: name.clone(),
                figures: figures(side, summary),
            })
            .collect(),
        sections,
    }
}

fn subtitle(run: &Run) -> String {
    let seeds = match &run.games[..] {
        [] => String::new(),
        [only] => format!(" on seed {}", only.seed),
        all @ [first, .., last] => {
            let gaps = if last.seed - first.seed >= all.len() as u64 { ", with gaps" } else { "" };
            format!(" on seeds {} to {}{gaps}", first.seed, last.seed)
        }
    };
    let mut options: String =
        run.options.iter().map(|(name, value)| format!(", with {name}={value}")).collect();
    if run.think_ms > 0 {
        options += &format!(", taking {} ms a turn", whole(run.think_ms));
    }
    let (games, turns) =
        (counted(run.games.len(), "game"), counted(run.max_turns as usize, "turn"));
    format!(
        "{games} by the {} bot{seeds}{options}, up to {turns} each, in {:.1} seconds. Ranges are 95% intervals.",
        run.bot, run.seconds
    )
}

fn warnings(run: &Run, summaries: &[Summary]) -> Vec<String> {
    let mut warnings = Vec::new();
    if run.interrupted {
        let unfinished = counted(run.sides().map(|side| side.unfinished.len()).sum(), "game");
        warnings.push(format!(
            "Interrupted with {unfinished} under way, whose turns count only toward survival and \
             deaths a turn."
        ));
    }
    let missed = |(side, summary): (&Run, &Summary)| side.winnable && summary.won < summary.games;
    if run.bot != Skill::Scorer.name() && run.sides().zip(summaries).any(missed) {
        warnings.push(
            "To see how often the goal can be reached, use --bot scorer, which plays for it."
                .into(),
        );
    }
    let cut_off: usize = summaries.iter().map(|summary| summary.cut_off).sum();
    if cut_off > 0 {
        warnings.push(format!(
            "{} cut off by --max-turns. Survival and deaths a turn allow for that; means and \
             figures marked ≥ are lower bounds.",
            counted(cut_off, "game")
        ));
    }
    warnings
}

fn figures(run: &Run, summary: &Summary) -> Vec<Figure> {
    let spread = |label, spread: Option<Spread>| {
        let Spread { mean, p10, median, p90, .. } = spread?;
        let detail = format!(
            "middle 80%: {} to {}; mean {}",
            quantile(p10),
            quantile(p90),
            number(mean.value)
        );
        Some(Figure { label, value: quantile(median), detail })
    };
    let deaths = summary.deaths_per_turn.map(|rate| {
        let detail = match summary.lost {
            0 => format!("at most {}: under one in {}", number(rate.high), number(1.0 / rate.high)),
            _ => format!("{}; one in {}", range(rate, number), number(1.0 / rate.value)),
        };
        Figure { label: "Deaths a turn", value: number(rate.value), detail }
    });
    let endings = (summary.games > 0).then(|| {
        let all = [
            (summary.lost, "lost"),
            (summary.won, "won"),
            (summary.limit, "ran out"),
            (summary.cut_off, "cut off"),
        ];
        let seen = all.iter().filter(|(count, _)| *count > 0);
        let detail = seen.map(|(count, how)| format!("{} {how}", whole(count))).collect::<Vec<_>>();
        let (label, count) =
            if run.winnable { ("Games won", summary.won) } else { ("Games lost", summary.lost) };
        let games = summary.games as f64;
        let share = stats::share(count as f64 / games, games);
        let detail = format!("{}; {}", range(share, percent), detail.join(", "));
        Figure { label, value: percent(share.value), detail }
    });
    let all = [
        spread("Median score", summary.score),
        spread("Median turns", summary.turns),
        deaths,
        endings,
    ];
    all.into_iter().flatten().collect()
}

fn section(title: &'static str, caption: impl Into<String>, body: Body) -> Section {
    Section { title, side: None, caption: caption.into(), body, ron: None }
}

fn row<const N: usize>(cells: [String; N], bar: Option<f64>) -> Row {
    Row { cells: cells.into(), bar, art: None }
}

fn table(head: &[&'static str], rows: impl IntoIterator<Item = Row>) -> Body {
    Body::Table(Table { head: head.into(), rows: rows.into_iter().collect() })
}

fn differences(comparison: &Comparison, names: &[String]) -> Section {
    let line = |label: &str, interval: Option<Interval>, word: fn(f64) -> String| {
        interval.map(|it| row([label.into(), word(it.value), range(it, word)], None))
    };
    let rows = [
        line("Deaths a turn, as a ratio", comparison.deaths_ratio, number),
        line("Mean turns", comparison.turns_gain, signed),
        line("Mean score", comparison.score_gain, signed),
    ];
    let [longer, same, shorter] =
        [comparison.longer, comparison.same, comparison.shorter].map(whole);
    let caption = format!(
        "Of {}, {} lasted longer than {} on {longer}, as long on {same} and less long on {shorter}.",
        counted(comparison.seeds, "seed"),
        names[0],
        names[1]
    );
    section(
        "Seed by seed",
        caption,
        table(&["", "Difference", "Range"], rows.into_iter().flatten()),
    )
}

fn plotted(run: &Run) -> impl Iterator<Item = Section> {
    let histogram = |title, measure, grain, unit| {
        let histogram = plots::histogram(run, measure, grain, unit)?;
        Some(section(title, format!("The share of games by {unit}."), Body::Histogram(histogram)))
    };
    let survival = plots::survival(run).map(|curves| {
        let caption = "The share of games not yet lost. Cut-off games count while they lasted.";
        section("Survival", caption, Body::Survival(curves))
    });
    // Games tend to end on a tray's last shape, so bins that split trays would draw a comb.
    let lengths = histogram("Lengths", summary::turns, run.tray.max(1).into(), "turns");
    [survival, histogram("Scores", summary::score, 1.0, "points"), lengths].into_iter().flatten()
}

fn shapes(run: &Run, summary: &Summary) -> Section {
    const TITLE: &str = "Shapes that end games";
    let mut shapes: Vec<_> = run.tally.shapes.iter().filter(|shape| shape.ended > 0).collect();
    shapes.order_by_key(|shape| std::cmp::Reverse(shape.ended));
    let Some(worst) = shapes.first().filter(|_| summary.lost > 0).map(|shape| shape.ended as f64)
    else {
        return section(TITLE, "No game was lost for want of room.", Body::Nothing);
    };
    let mut caption = "The share of losses in which a shape had nowhere to go, and how often that \
                       happened when it came up."
        .to_owned();
    if shapes.len() > MOST_SHAPES {
        caption += &format!(" The worst {MOST_SHAPES} of {}.", whole(shapes.len()));
    }
    let rows = shapes.iter().take(MOST_SHAPES).map(|shape| {
        let ended = shape.ended as f64;
        let risk = format!("1 in {}", whole(((shape.placed as f64 + ended) / ended).round()));
        let cells = [shape.name.clone(), risk, percent(ended / summary.lost as f64)];
        Row { art: Some((run.tally.tiling, shape.art.clone())), ..row(cells, Some(ended / worst)) }
    });
    section(TITLE, caption, table(&["Shape", "Risk", "Losses"], rows))
}

fn limits(run: &Run, _: &Summary) -> Section {
    const TITLE: &str = "Dealing limits";
    if run.tally.limits.is_empty() {
        return section(TITLE, "This variant has none.", Body::Nothing);
    }
    let draws = run.tally.draws.max(1) as f64;
    let rows = run.tally.limits.iter().map(|limit| {
        let bound = limit.bound as f64;
        row([limit.rule.clone(), whole(limit.bound), percent(bound / draws)], Some(bound / draws))
    });
    let caption =
        format!("How often a limit ruled out a shape, in {} draws.", whole(run.tally.draws));
    section(TITLE, caption, table(&["Limit", "Draws", "Share"], rows))
}

fn combos(run: &Run, _: &Summary) -> Section {
    const TITLE: &str = "Combos";
    let combos = &run.tally.combos;
    let Some((&longest, _)) = combos.last_key_value() else {
        return section(TITLE, "Nothing was cleared.", Body::Nothing);
    };
    let count = |lengths| combos.range(lengths).map(|(_, &count)| count as f64).sum::<f64>();
    let all = count(0..=u32::MAX).max(1.0);
    let rows = (1..=longest.min(LONG_COMBO)).map(|length| {
        let (label, count) = match length {
            LONG_COMBO => (format!("{length} or more"), count(length..=u32::MAX)),
            _ => (length.to_string(), count(length..=length)),
        };
        row([label, whole(count), percent(count / all)], Some(count / all))
    });
    let caption = format!("Runs of clearing turns, by length. The longest was {}.", whole(longest));
    section(TITLE, caption, table(&["Turns", "Runs", "Share"], rows))
}

fn heat(run: &Run, summary: &Summary) -> Section {
    let tally = &run.tally;
    let turns = run.games.iter().map(|game| f64::from(game.turns)).sum();
    let maps = [
        plots::heat_map("After a turn", tally, &tally.filled, turns),
        plots::heat_map("At a loss", tally, &tally.filled_at_loss, summary.lost as f64),
    ];
    let maps = maps.into_iter().flatten().collect();
    section("The board", "How often each cell holds a block.", Body::Heat(maps))
}

fn targets(run: &Run, summary: &Summary) -> Section {
    const TITLE: &str = "Suggested daily targets";
    if summary.daily_targets.iter().any(|target| target.at_least) {
        let caption =
            "Too many games were cut off to tell. Raise --max-turns, or use a weaker bot.";
        return section(TITLE, caption, Body::Nothing);
    }
    let rows = summary.daily_targets.iter().map(|target| {
        let range = format!("{} to {}", whole(target.low), whole(target.high));
        row([target.day.into(), range, percent(target.reached)], Some(target.reached))
    });
    let mut caption =
        "A week that gets harder, and how many games reached each range's middle.".to_owned();
    caption += if run.bot == Skill::Casual.name() {
        " It is as hard as the shipped daily's."
    } else {
        " For one as hard as the shipped daily's, use --bot casual."
    };
    let ranges: Vec<_> =
        summary.daily_targets.iter().map(|it| format!("({}, {})", it.low, it.high)).collect();
    Section {
        ron: Some(format!("daily: (targets: [{}]),", ranges.join(", "))),
        ..section(TITLE, caption, table(&["Day", "Target", "Reached"], rows))
    }
}
