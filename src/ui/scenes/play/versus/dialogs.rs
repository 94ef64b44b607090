//! The dialogs over a match: its pause menu, and the result of a round or of the whole.

use egui::{Align, Layout, RichText, Ui};

use super::keys::SideKeys;
use super::names;
use super::sides::Sides;
use crate::bot::opponent::Level;
use crate::text::printable;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::scene::Go;
use crate::ui::scenes::rules::RulesPage;
use crate::ui::scenes::settings::SettingsScene;
use crate::ui::widgets::{self, Button, Part};
use crate::versus::{Match, Standing, Verdict};

/// What the players can ask of the scene.
pub(super) enum Command {
    Resume,
    ChooseControls,
    SwapPads,
    NextRound,
    /// Another match, against this level if the opponent is a built-in one.
    Rematch(Option<usize>),
    Watch,
    Go(Go),
}

pub(super) fn pause(ui: &Ui, played: &Match, sides: &Sides, app: &App) -> Option<Command> {
    // A browser's Back has paused the match, and must not go round in a circle.
    let escaped = if app.went_back() { Command::Go(Go::Back) } else { Command::Resume };
    let entries: [(bool, &str, &dyn Fn() -> Command); 7] = [
        (true, "play.resume", &|| Command::Resume),
        (true, "action.rules", &|| Command::Go(Go::push(RulesPage::of(played.session(0).first())))),
        (sides.are_friends(), "match.keys", &|| {
            Command::Go(Go::push(SideKeys::new(played.game(0).variant())))
        }),
        (sides.has_pads(), "match.swap_pads", &|| Command::SwapPads),
        (sides.seats[0].touch_controls(app).is_some(), "settings.touch_controls", &|| {
            Command::ChooseControls
        }),
        (true, "menu.settings", &|| Command::Go(Go::push(SettingsScene::default()))),
        (true, "match.leave", &|| Command::Go(Go::Back)),
    ];
    let entries = Vec::from_iter(entries.into_iter().filter(|(is_offered, ..)| *is_offered));
    let is_escaped = widgets::escape(ui);
    let buttons = entries.iter().map(|(_, key, _)| Button::new(app.tr(key))).collect();
    let pressed = widgets::menu(ui, &app.tr("play.paused"), buttons);
    pressed.map(|index| entries[index].2()).or(is_escaped.then_some(escaped))
}

/// Shows how the round ended, with `verdict`, or the match if that was its last.
pub(super) fn result(ui: &Ui, played: &Match, verdict: Verdict, app: &App) -> Option<Command> {
    let standing = played.standing();
    let mut command = widgets::escape(ui).then_some(Command::Go(Go::Back));
    widgets::dialog_with_foot(ui, "verdict", 320.0, |ui, part| match part {
        Part::Body => summary(ui, played, &standing, verdict, app),
        Part::Foot => command = ways_on(ui, played, &standing, app).or(command.take()),
    });
    command
}

fn summary(ui: &mut Ui, played: &Match, standing: &Standing, verdict: Verdict, app: &App) {
    let players = &played.terms().players;
    ui.vertical_centered(|ui| {
        let (verdict, is_final) = (standing.verdict.unwrap_or(verdict), standing.verdict.is_some());
        widgets::title(ui, &names::verdict(players, verdict, is_final, app));
        let score = RichText::new(names::score(standing.wins)).font(fonts::bold(44.0));
        ui.label(score.color(app.theme.colors.accent));
        let note = match &standing.forfeit {
            Some((side, why)) => {
                let name = names::name(players, *side, app);
                app.tr_with("match.forfeit", &[("name", &name), ("why", &printable(why))])
            }
            None => app.tr_with("match.first_to_n", &[("count", &played.terms().first_to)]),
        };
        widgets::note(ui, &note);
    });
    let seconds = (standing.time_ms as f64 / 1000.0).max(0.001);
    let rows: [(&str, &dyn Fn(usize) -> String); 4] = [
        ("", &|side| names::name(players, side, app)),
        ("match.attack", &|side| standing.attack[side].to_string()),
        ("match.attack_a_minute", &|side| format!("{:.1}", standing.attack_a_minute(side))),
        ("figure.pps", &|side| format!("{:.2}", standing.turns[side] as f64 / seconds)),
    ];
    ui.spacing_mut().item_spacing.y = 4.0;
    for (key, figure) in rows {
        ui.columns(3, |uis| {
            for (ui, side) in uis.iter_mut().zip([Some(0), None, Some(1)]) {
                ui.with_layout(Layout::top_down(Align::Center), |ui| match side {
                    Some(side) => _ = ui.label(RichText::new(figure(side)).font(fonts::bold(16.0))),
                    None if key.is_empty() => {}
                    None => _ = widgets::note(ui, &app.tr(key)),
                });
            }
        });
    }
}

/// One clear next step, over the others.
fn ways_on(ui: &mut Ui, played: &Match, standing: &Standing, app: &App) -> Option<Command> {
    let level = played.terms().players[1].level;
    let is_won = standing.verdict == Some(Verdict::Won(0));
    let mut ways = Vec::new();
    if standing.verdict.is_none() {
        ways.push((app.tr("match.next_round"), Command::NextRound));
    } else {
        if let Some(next) = level.map(|it| it + 1).filter(|&it| is_won && it <= Level::all().len())
        {
            ways.push((
                app.tr_with("match.next_level", &[("level", &next)]),
                Command::Rematch(Some(next)),
            ));
        }
        ways.push((app.tr("match.rematch"), Command::Rematch(level)));
    }
    ways.push((app.tr("results.replay"), Command::Watch));
    let leave = if standing.verdict.is_none() { "match.leave" } else { "back" };
    ways.push((app.tr(leave), Command::Go(Go::Back)));
    let is_first = Button::new(&ways[0].0).primary().wide().clicked(ui);
    let other = widgets::buttons(ui, ways[1..].iter().map(|(label, _)| Button::new(label).small()));
    let chosen = if is_first { 0 } else { other? + 1 };
    Some(ways.swap_remove(chosen).1)
}
