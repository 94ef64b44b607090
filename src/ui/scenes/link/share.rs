//! Putting a link on the clipboard.

use egui::Ui;

use crate::link::{CHAT_LENGTH, Link};
use crate::replay::Replay;
use crate::store::Recap;
use crate::ui::app::App;
use crate::ui::scene::{Go, Scene};
use crate::ui::text;
use crate::ui::widgets::{self, Button};

/// Copies the code of `link`, after a site's address if there is one, and says so.
pub(crate) fn copy(link: &Link, app: &mut App) {
    let Ok(code) = link.to_code() else {
        return app.warn(format!(
            "{}. {}",
            app.tr("link.too_large"),
            app.tr("link.too_large_help")
        ));
    };
    copy_code(code, app);
}

/// The same for a code that has been made.
pub(crate) fn copy_code(code: String, app: &mut App) {
    let link = address(&code, app);
    let notice = if link == code { "link.copied_code" } else { "link.copied" };
    copy_message(link, notice, app);
}

/// Copies the share text of a daily game, with a link that challenges its readers to beat it.
pub(crate) fn share_daily(recap: &Recap, replay: &Replay, app: &mut App) {
    let mut message = app.text.share_text(recap);
    match Link::of_replay(replay).and_then(|link| Ok(link.to_code()?)) {
        Ok(code) => {
            message += "\n";
            message += &app.tr_with("daily.beat_it", &[("link", &address(&code, app))]);
        }
        Err(report) => app.warn(crate::store::first_line(&report)),
    }
    copy_message(message, "daily.copied", app);
}

/// `code` after the site's address, if there is one.
fn address(code: &str, app: &App) -> String {
    let site = app.host.site().unwrap_or_else(|| app.settings().site.clone());
    match site.split('#').next().unwrap_or_default().trim() {
        "" => code.to_owned(),
        site => format!("{site}#{code}"),
    }
}

/// Copies `message`, shows the text with the key `notice`, and warns if a chat may cut it short.
fn copy_message(message: String, notice: &str, app: &mut App) {
    app.toast(app.tr(notice));
    let length = message.encode_utf16().count();
    if length > CHAT_LENGTH {
        app.warn(app.tr_with("link.long", &[("count", &text::number(length as i64))]));
    }
    app.egui.copy_text(message);
}

/// The links that a played game can be sent as.
pub(crate) struct Share(Link);

impl Share {
    /// Offers the links of `replay` over the present scene, or warns of what is wrong with it.
    pub fn open(replay: &Replay, app: &mut App) -> Go {
        Go::push_or_warn(Link::of_replay(replay).map(Share), app)
    }
}

impl Scene for Share {
    fn name(&self) -> &'static str {
        "share"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let whole = &self.0;
        let result = whole.replay.as_ref().map(|it| app.text.result(it.head.rank, &it.standing));
        let result = result.unwrap_or_default();
        let (mut chosen, has_deal) = (None, whole.is_dealt_by_seed());
        let back = widgets::column_page(ui, app, &app.tr("link.send_title"), |ui, app| {
            let offers = [
                ("link.as_challenge", "link.as_challenge_help"),
                ("link.as_deal", "link.as_deal_help"),
                ("link.as_rules", "link.as_rules_help"),
            ];
            let offers = offers.into_iter().enumerate();
            for (index, (label, help)) in offers.filter(|(index, _)| has_deal || *index != 1) {
                widgets::card(ui, |ui| {
                    let button = Button::new(app.tr(label)).wide();
                    if (if index == 0 { button.primary() } else { button }).clicked(ui) {
                        chosen = Some(index);
                    }
                    widgets::note(ui, &app.tr_with(help, &[("result", &result)]));
                });
            }
        });
        match chosen {
            None => return if back { Go::Back } else { Go::Stay },
            Some(0) => copy(whole, app),
            Some(1) => copy(&Link { replay: None, ..whole.clone() }, app),
            Some(_) => copy(&Link::of_variant(whole.variant.clone()), app),
        }
        Go::Back
    }
}
