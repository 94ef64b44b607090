//! From a text to the scene for its link, or to a refusal.

use std::sync::Arc;

use egui::Ui;

use super::challenge::ChallengeScene;
use crate::link::{Fault, Link, Received};
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::rival::Rival;
use crate::ui::scene::{Go, Scene};
use crate::ui::scenes::lobby::Lobby;
use crate::ui::scenes::map::Map;
use crate::ui::task::Task;
use crate::ui::widgets;
use crate::variant::Pack;

enum Opened {
    Rules(Box<Link>),
    Game(Arc<Rival>),
    Pack(Pack),
}

/// A link may ask for seconds of work, so that is done in the background, and Back cancels it.
pub(crate) struct Opening {
    task: Option<Task<Result<Opened, Fault>>>,
    fault: Option<Fault>,
}

impl Opening {
    pub fn of_text(text: String, app: &App) -> Opening {
        let task = Task::start(app, async move {
            match Received::read(&text).await? {
                Received::Game(link) => open(*link).await,
                Received::Pack(pack) => Ok(Opened::Pack(pack)),
            }
        });
        Opening { task: Some(task), fault: None }
    }

    pub fn of_link(link: Link, app: &App) -> Opening {
        Opening { task: Some(Task::start(app, open(link))), fault: None }
    }
}

async fn open(link: Link) -> Result<Opened, Fault> {
    let Some(replay) = link.replay.clone() else { return Ok(Opened::Rules(Box::new(link))) };
    let rival = Rival::of(link, replay).await.map_err(Fault::Unplayable)?;
    Ok(Opened::Game(Arc::new(rival)))
}

/// The text keys of what is wrong, and of what to do.
fn refusal(fault: &Fault) -> [&'static str; 2] {
    match fault {
        Fault::NoCode => ["link.no_code", "link.no_code_help"],
        Fault::Cut => ["link.cut", "link.copy_again"],
        Fault::Damaged => ["link.damaged", "link.copy_again"],
        Fault::Newer => ["link.newer", "link.newer_help"],
        Fault::TooLarge => ["link.too_large", "link.too_large_help"],
        Fault::Unplayable(_) => ["link.unplayable", "link.unplayable_help"],
    }
}

impl Scene for Opening {
    fn name(&self) -> &'static str {
        if self.fault.is_some() { "refusal" } else { "opening" }
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        match Task::finish(&mut self.task) {
            Some(Ok(Opened::Rules(link))) => {
                return Go::replace(Lobby::received(Request::of_link(&link, app.today()), *link));
            }
            Some(Ok(Opened::Game(rival))) => return Go::replace(ChallengeScene::new(rival, app)),
            Some(Ok(Opened::Pack(pack))) => return Go::replace(Map::new(pack, true, app)),
            Some(Err(fault)) => self.fault = Some(fault),
            None => {}
        }
        let back = widgets::column_page(ui, app, &app.tr("link.open"), |ui, app| {
            ui.add_space(12.0);
            let Some(fault) = &self.fault else {
                widgets::note(ui, &app.tr("link.opening"));
                return;
            };
            widgets::card(ui, |ui| {
                let [what, help] = refusal(fault).map(|key| app.tr(key));
                widgets::title(ui, &what);
                ui.label(help);
                if let Fault::Unplayable(report) = fault {
                    widgets::note(ui, &crate::store::first_line(report));
                }
            });
        });
        if back { Go::Back } else { Go::Stay }
    }
}
