//! The general settings, and those of handling.

use egui::{Frame, Margin, Response, Ui};

use crate::game::Handling;
use crate::store::TouchControls;
use crate::ui::app::App;
use crate::ui::screen::Screen;
use crate::ui::sound::Cue;
use crate::ui::text::LANGUAGES;
use crate::ui::widgets::{self, Button};

const TEXT_SCALES: [u16; 7] = [80, 90, 100, 110, 125, 150, 200];
/// The slider's last step, which stands for an instant soft drop.
const INSTANT_DROP: i64 = 41;
const LONGEST_SITE: usize = 200;

pub(super) fn general(ui: &mut Ui, app: &mut App) {
    let App { profile, text, themes, .. } = app;
    let settings = &mut profile.settings;

    let mut index = LANGUAGES.iter().position(|known| known.code == settings.language).unwrap_or(0);
    let names =
        LANGUAGES.each_ref().map(|language| text.tr(&format!("language.{}", language.code)));
    let first = widgets::choice(ui, &text.tr("settings.language"), &mut index, &names);
    widgets::focus_by_default(&first);
    if first.changed() {
        settings.language = LANGUAGES[index].code.to_owned();
    }

    let mut index = themes.names().position(|name| name == settings.theme).unwrap_or(0);
    let title = |name| text.find(&format!("theme.{name}")).unwrap_or(name).to_owned();
    let titles: Vec<_> = themes.names().map(title).collect();
    if widgets::choice(ui, &text.tr("settings.theme"), &mut index, &titles).changed() {
        settings.theme = themes.names().nth(index).unwrap_or_default().to_owned();
    }

    let mut index = TEXT_SCALES
        .partition_point(|&scale| scale < settings.text_scale)
        .min(TEXT_SCALES.len() - 1);
    let scales = TEXT_SCALES.map(|scale| format!("{scale}%"));
    if widgets::choice(ui, &text.tr("settings.text_scale"), &mut index, &scales).changed() {
        settings.text_scale = TEXT_SCALES[index];
    }
    if Screen::of(ui.ctx()).for_fingers {
        let (all, chosen) = (TouchControls::ALL, settings.touch_controls);
        let mut index = all.iter().position(|&controls| controls == chosen).unwrap_or(0);
        let names = all.map(|controls| text.touch_controls(controls));
        widgets::choice(ui, &text.tr("settings.touch_controls"), &mut index, &names);
        settings.touch_controls = all[index];
    }
    widgets::toggle(ui, &text.tr("settings.patterns"), &mut settings.patterns);
    widgets::toggle(ui, &text.tr("settings.reduced_motion"), &mut settings.reduced_motion);
    widgets::toggle(ui, &text.tr("settings.live_figures"), &mut settings.live_figures);
    widgets::toggle(ui, &text.tr("settings.fullscreen"), &mut settings.fullscreen);
    widgets::toggle(ui, &text.tr("settings.muted"), &mut settings.muted);
    let mut volume = settings.volume.into();
    if widgets::slider(ui, &text.tr("settings.volume"), &mut volume, (0..=100, 5), |volume| {
        format!("{volume}%")
    })
    .changed()
    {
        settings.volume = volume as u8;
        app.play(Cue::Lock);
    }
    if app.host.site().is_none() {
        site(ui, app);
    }
}

/// The address that copied links begin with.
fn site(ui: &mut Ui, app: &mut App) {
    egui::Frame::new().inner_margin(egui::Margin::symmetric(12, 8)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.label(app.tr("settings.site"));
        let field = widgets::text_field(ui, &mut app.profile.settings.site);
        ui.add(field.char_limit(LONGEST_SITE));
        widgets::note(ui, &app.tr("settings.site_about"));
    });
}

/// Returns what the chosen row means, unless the form says that of every row.
pub(super) fn handling(ui: &mut Ui, app: &mut App) -> Option<String> {
    let (text, handling) = (&app.text, &mut app.profile.settings.handling);
    // A finger cannot point at a row to have it explained, so then every row is.
    let (explains_all, mut about) = (Screen::of(ui.ctx()).for_fingers, None);
    let mut explain = |ui: &mut Ui, key: &'static str, response: Response| {
        widgets::focus_by_default(&response);
        let words = || text.tr(&format!("{key}_about"));
        if explains_all {
            let indent = Frame::NONE.inner_margin(Margin { bottom: 8, ..Margin::symmetric(6, 0) });
            indent.show(ui, |ui| widgets::note(ui, &words()));
        } else if ui.memory(|memory| memory.has_focus(response.id)) {
            about = Some(words());
        }
        response.changed()
    };
    let mut turn_cut_ms = handling.turn_cut_ms.unwrap_or(handling.cut_ms);
    for (key, setting, most, zero) in [
        ("handling.delay", &mut handling.delay_ms, 400, "handling.instant"),
        ("handling.repeat", &mut handling.repeat_ms, 100, "handling.instant"),
        ("handling.cut", &mut handling.cut_ms, 200, "off"),
        ("handling.turn_cut", &mut turn_cut_ms, 200, "off"),
        ("handling.guard", &mut handling.guard_ms, 300, "off"),
    ] {
        let mut value = i64::from(*setting);
        let format = |ms| if ms == 0 { text.tr(zero) } else { format!("{ms} ms") };
        let response = widgets::slider(ui, &text.tr(key), &mut value, (0..=most, 1), format);
        if explain(ui, key, response) {
            *setting = value as u16;
        }
    }
    handling.turn_cut_ms = Some(turn_cut_ms).filter(|&ms| ms != handling.cut_ms);

    let mut factor = match handling.soft_drop_factor {
        0 => INSTANT_DROP,
        factor => factor.into(),
    };
    let format = |factor| {
        if factor == INSTANT_DROP { text.tr("handling.instant") } else { format!("×{factor}") }
    };
    let key = "handling.soft_drop";
    let response = widgets::slider(ui, &text.tr(key), &mut factor, (1..=INSTANT_DROP, 1), format);
    if explain(ui, key, response) {
        handling.soft_drop_factor = (factor % INSTANT_DROP) as u16;
    }
    for (key, setting) in [
        ("handling.soft_drop_ends", &mut handling.soft_drop_ends),
        ("handling.cancel_on_reverse", &mut handling.cancel_on_reverse),
        ("handling.turn_on_entry", &mut handling.turn_on_entry),
        ("handling.hold_on_entry", &mut handling.hold_on_entry),
    ] {
        let response = widgets::toggle(ui, &text.tr(key), setting);
        explain(ui, key, response);
    }
    ui.add_space(8.0);
    if Button::new(text.tr("settings.reset")).small().clicked(ui) {
        *handling = Handling::default();
    }
    ui.add_space(8.0);
    widgets::note(ui, &text.tr("handling.about"));
    about
}
