//! The card of the chosen level: its board, what it asks for, and the button that plays it.

use egui::{Label, Rect, RichText, Ui, UiBuilder, vec2};

use crate::document::Report;
use crate::game::Game;
use crate::store::Stop;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::stage::{Preview, draw};
use crate::ui::task::Task;
use crate::ui::widgets::{self, Button, stars};
use crate::variant::{Level, Pack, Variant};

/// The height of a card that lies under the map, and the width of one that stands beside it.
pub(super) const HEIGHT: f32 = 180.0;
pub(super) const WIDTH: f32 = 290.0;
const PADDING: f32 = 12.0;

/// A level at its start.
struct Loaded {
    preview: Preview,
    game: Game,
}

pub(super) struct Card {
    pub index: usize,
    task: Option<Task<Result<Loaded, Report>>>,
    loaded: Option<Result<Loaded, Report>>,
}

impl Card {
    /// Loads the level in the background, if it is open.
    pub fn new(pack: &Pack, index: usize, stop: Stop, app: &App) -> Card {
        let pack = pack.clone();
        let load = async move {
            let game = Game::of_level(&pack.load(index + 1)?);
            Ok(Loaded { preview: Preview::of(game.board().clone(), game.variant().clone()), game })
        };
        Card { index, task: stop.is_open.then(|| Task::start(app, load)), loaded: None }
    }

    /// Call it in every frame.
    pub fn poll(&mut self) {
        self.loaded = Task::finish(&mut self.task).or(self.loaded.take());
    }

    pub fn is_loading(&self) -> bool {
        self.task.is_some()
    }

    /// `None` if the level is locked, loading or broken.
    pub fn variant(&self) -> Option<&Variant> {
        Some(self.loaded.as_ref()?.as_ref().ok()?.game.variant())
    }

    /// Fills `room`, and says whether Play was pressed.
    pub fn show(&self, ui: &mut Ui, room: Rect, (level, stop): (&Level, Stop), app: &App) -> bool {
        draw::panel(ui.painter(), room, &app.theme);
        let inner = room.shrink(PADDING);
        let (mut words, foot) =
            inner.split_top_bottom_at_y(inner.bottom() - app.screen().target(40.0));
        words.max.y -= 8.0;
        if let Some(Ok(Loaded { preview, .. })) = &self.loaded
            && let Some(picture) = cut_picture(&mut words)
        {
            preview.paint(ui.painter(), picture, app);
        }
        let mut child = |name, rect| ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
        let mut body = child(("words", self.index), words);
        let has_room = room.height() > HEIGHT;
        widgets::scroll(&mut body, "words", |ui| self.words(ui, (level, stop), has_room, app));
        let label = app.tr(if stop.stars > 0 { "map.replay" } else { "rules.play" });
        let button = Button::new(label).key("Enter").primary().wide().mouse_only();
        let can_play = self.is_loading() || self.variant().is_some();
        button.enabled(can_play).clicked(&mut child(("play", 0), foot))
    }

    /// The advice, which play shows too, is left out unless the card `has_room` for it.
    fn words(&self, ui: &mut Ui, (level, stop): (&Level, Stop), has_room: bool, app: &App) {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 0.0;
        let title = match &level.name {
            Some(name) => app.text.game_name(name, Some(&level.id)),
            None => app.tr_with("level.number", &[("number", &level.id.number)]),
        };
        ui.label(RichText::new(title).font(fonts::bold(19.0)));
        match &self.loaded {
            Some(Ok(Loaded { game, .. })) => {
                let mut asks = app.text.stars(game);
                let goal = app.text.word(&game.goal().text);
                if !goal.is_empty() {
                    asks[0] = goal;
                }
                let earned = stop.extra_stars << 1 | u8::from(stop.stars > 0);
                for (index, words) in asks.iter().enumerate() {
                    stars::line(ui, words, earned >> index & 1 == 1);
                }
                let advice = app.text.description(game.variant());
                if !advice.is_empty() && (has_room || asks.len() == 1) {
                    ui.add_space(4.0);
                    ui.label(RichText::new(advice).font(fonts::regular(14.0)));
                }
            }
            Some(Err(report)) => {
                let fault = RichText::new(crate::store::first_line(report));
                ui.add(Label::new(fault.font(fonts::regular(13.0)).color(app.theme.colors.bad)));
            }
            None if stop.is_open => {}
            None => _ = widgets::note(ui, &app.tr("map.locked")),
        }
    }
}

/// Takes the room for a board from the left or the top of `room`, if it can spare any.
fn cut_picture(room: &mut Rect) -> Option<Rect> {
    let size = room.size();
    if size.y > 230.0 {
        let picture =
            Rect::from_min_size(room.min, vec2(size.x, (size.y * 0.6 - 50.0).min(size.x)));
        room.min.y = picture.bottom() + PADDING;
        return Some(picture);
    }
    (size.x > 300.0).then(|| {
        let picture = Rect::from_min_size(room.min, vec2(size.y.min(size.x * 0.32), size.y));
        room.min.x = picture.right() + PADDING;
        picture
    })
}
