//! The doors of the first screen. Each leads somewhere with one press.

mod daily;
mod face;
mod finder;
mod game;
mod layout;
mod saved;

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

use chrono::NaiveDate;
use egui::{Id, Rect, Ui};
use serde_json::{Value, json};

use self::daily::DailyDoor;
use self::face::Face;
pub(super) use self::finder::Finder;
use self::game::{GameDoor, Reason};
use self::saved::Saved;
use super::gallery::Gallery;
use super::panel;
use super::plan::{PLAN, Target};
use crate::store::Record;
use crate::ui::app::App;
use crate::ui::scene::Go;
use crate::ui::scenes::play::MatchLobby;
use crate::ui::{probe, widgets};

trait Door {
    /// Takes in what has been worked out in the background.
    fn poll(&mut self, _: &mut App) {}

    /// `None` hides a door that has nothing behind it.
    fn face(&self, app: &App) -> Option<Face<'_>>;

    /// Where it leads, once that is known. `None` if what it led to is gone.
    fn open(&self, app: &mut App) -> Poll<Option<Go>>;
}

struct GalleryDoor {
    gallery: Rc<RefCell<Gallery>>,
    /// The game that was played last, unless it has a door of its own.
    usual: Option<String>,
}

impl Door for GalleryDoor {
    fn face(&self, app: &App) -> Option<Face<'_>> {
        let (title, detail) = (app.tr("menu.gallery"), app.tr("menu.gallery_about"));
        Some(Face { title, detail, is_many: true, ..Face::default() })
    }

    fn open(&self, _: &mut App) -> Poll<Option<Go>> {
        self.gallery.borrow_mut().enter(self.usual.clone());
        Poll::Ready(Some(Go::push(self.gallery.clone())))
    }
}

/// The doors as they are on one day, until the player has been elsewhere.
pub(super) struct Doors {
    /// One for each of the plan's.
    doors: Vec<Option<Box<dyn Door>>>,
    /// `None` once a door has turned out to lead nowhere.
    date: Option<NaiveDate>,
    /// A door that was pressed before it knew where it leads.
    pressed: Option<usize>,
    /// What the latest frame showed, for tests.
    facts: Value,
}

impl Doors {
    pub fn read(finder: &mut Finder, gallery: &Rc<RefCell<Gallery>>, app: &mut App) -> Doors {
        let (date, mut saves) = (app.today(), app.profile.saves());
        let last = app.settings().last_played.clone();
        let has_door = |(target, _): &(Target, _)| match target {
            Target::Game(name) => name.eq_ignore_ascii_case(&last),
            _ => false,
        };
        let usual = (!last.is_empty() && !PLAN.all_doors().any(has_door)).then_some(last);
        let door = |(target, _): &(Target, _)| -> Option<Box<dyn Door>> {
            Some(match target {
                Target::Continue => return None,
                Target::Daily(name) => {
                    Box::new(DailyDoor::read(finder.seek(name, app), date, &mut saves, app))
                }
                Target::Game(name) => {
                    Box::new(GameDoor::new(finder.seek(name, app), Reason::Planned))
                }
                Target::Gallery => {
                    Box::new(GalleryDoor { gallery: gallery.clone(), usual: usual.clone() })
                }
            })
        };
        let mut doors: Vec<_> = PLAN.all_doors().map(door).collect();
        // The dailies have taken their own saves by now.
        if let Some(door) = doors.iter_mut().find(|door| door.is_none()) {
            *door = continuing(saves, usual, finder, app);
        }
        Doors { doors, date: Some(date), pressed: None, facts: Value::Null }
    }

    /// Whether they must be read again.
    pub fn are_stale(&self, app: &App) -> bool {
        self.date != Some(app.today())
    }

    /// Shows the doors in `height`, or in more if they must. The one at `favourite` in the plan, or
    /// else the first, takes the focus if nothing has it, and one that is pressed becomes it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        height: f32,
        favourite: &mut usize,
        app: &mut App,
    ) -> Option<Go> {
        self.doors.iter_mut().flatten().for_each(|door| door.poll(app));
        let faces = self.doors.iter().zip(PLAN.all_doors()).enumerate();
        let faces: Vec<_> = faces
            .filter_map(|(place, (door, plan))| Some((place, plan, door.as_ref()?.face(app)?)))
            .collect();
        let large = faces.iter().filter(|(place, ..)| *place < PLAN.doors.len()).count();
        let room = Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width(), height));
        let rects = layout::arrange(room, [large, faces.len() - large], super::gap(app));
        ui.advance_cursor_after_rect(rects.iter().fold(room, |all, rect| all.union(*rect)));

        let focus = faces.iter().map(|it| it.0).find(|place| place >= favourite);
        self.facts = json!({ "doors": {} });
        for ((place, (target, color), face), rect) in faces.iter().zip(rects) {
            let (colors, own) = (app.theme.colors, app.theme.palette_color(*color));
            let tint =
                if face.is_done { colors.good } else { own.lerp_to_gamma(colors.text, 0.15) };
            let response =
                panel::show(ui, Id::unique(("door", place)), rect, Some(tint), &app.theme);
            face.paint(ui.painter(), rect, tint, app);
            if focus == Some(*place) {
                widgets::focus_by_default(&response);
            }
            if response.clicked() {
                (self.pressed, *favourite) = (Some(*place), *place);
            }
            let name = match target {
                Target::Daily(name) | Target::Game(name) => name,
                Target::Gallery => "gallery",
                Target::Continue => {
                    self.facts["saved_board"] = face.preview.map(|it| it.board.art()).into();
                    "continue"
                }
            };
            self.facts["doors"][name] = probe::rect(rect);
        }
        let Poll::Ready(go) = self.doors[self.pressed?].as_ref()?.open(app) else { return None };
        // Another window may have taken a save since it was listed.
        (self.pressed, self.date) = (None, self.date.filter(|_| go.is_some()));
        ui.ctx().request_repaint();
        go
    }

    /// Where each door is, and the rows of the board on the one that continues.
    pub fn facts(&self) -> Value {
        self.facts.clone()
    }
}

/// The door to an unfinished match of the `usual` game, or else to the newest of `saves` in which a
/// turn was made, or else to a new game of the `usual` one.
fn continuing(
    saves: Vec<Record>,
    usual: Option<String>,
    finder: &mut Finder,
    app: &mut App,
) -> Option<Box<dyn Door>> {
    let save = saves.into_iter().find(|save| save.standing.turns > 0);
    // The same game may have been played alone since.
    let left =
        usual.as_ref().and_then(|name| MatchLobby::unfinished(name, app)).filter(|(it, _)| {
            save.as_ref().is_none_or(|save| save.name != it.name || save.started < it.started)
        });
    let reason = match (left, save) {
        (Some((_, score)), _) => Reason::UnfinishedMatch(score),
        (None, Some(save)) => return Some(Box::new(Saved::new(save, app))),
        (None, None) => Reason::PlayedLast,
    };
    Some(Box::new(GameDoor::new(finder.seek(&usual?, app), reason)))
}
