//! The prompts that teach a player's first game of each mode.

mod mime;

use std::cell::OnceCell;

use egui::Painter;
use web_time::Instant;

use self::mime::{Act, Mime};
use super::seat::{Seat, allows};
use crate::game::Event;
use crate::grid::GroupKind;
use crate::store::TouchControls;
use crate::ui::app::App;
use crate::ui::input::bindings::{Action, Keymap};
use crate::ui::stage::Arrangement;
use crate::variant::rules::Key;
use crate::variant::{Mode, Variant};

/// A prompt that is ignored for this many turns gives way to the next.
const TURNS_PER_LESSON: u32 = 3;

/// A prompt's text key, what is acted out with it, and the event which shows that it has been learnt.
type Lesson = (&'static str, Option<Act>, fn(&Event) -> bool);

const FALLING: &[Lesson] = &[
    ("coach.shift", Some(Act::Shift), |event| *event == Event::Shifted),
    ("coach.turn", Some(Act::Turn), |event| *event == Event::Turned),
    ("coach.drop", Some(Act::Drop), is_turn),
    ("coach.rows", Some(Act::Fill), is_clear),
];
const PLACEMENT: &[Lesson] = &[
    ("coach.drag", Some(Act::Drag), is_turn),
    ("coach.groups", Some(Act::Fill), is_clear),
    ("coach.room", None, is_turn),
];
const PACKING: &[Lesson] = &[
    ("coach.drag", Some(Act::Drag), is_turn),
    ("coach.face", None, |event| matches!(event, Event::Turned | Event::Flipped)),
    ("coach.lift", None, |event| matches!(event, Event::Lifted { .. })),
];

/// The prompts that name keys, each with its words for gestures and for buttons on the screen.
const BY_TOUCH: [(&str, [&str; 2]); 3] = [
    ("coach.shift", ["coach.shift_by_gesture", "coach.shift_by_button"]),
    ("coach.turn", ["coach.turn_by_gesture", "coach.turn_by_button"]),
    ("coach.drop", ["coach.drop_by_gesture", "coach.drop_by_button"]),
];

fn is_turn(event: &Event) -> bool {
    matches!(event, Event::Turn(_))
}

fn is_clear(event: &Event) -> bool {
    matches!(event, Event::Turn(turn) if turn.groups > 0)
}

pub(super) struct Tutorial {
    /// The lessons that are left, the next first.
    lessons: Vec<Lesson>,
    turns: u32,
    /// The name that the settings' `seen` gains once every lesson is done.
    topic: &'static str,
    drop: Key,
    /// When the lesson was first shown.
    since: OnceCell<Instant>,
}

impl Tutorial {
    pub fn new(variant: &Variant, app: &App) -> Tutorial {
        let (topic, lessons) = match variant.mode() {
            Mode::Falling => ("falling", FALLING),
            Mode::Placement if variant.traits().can_lift => ("packing", PACKING),
            Mode::Placement => ("placement", PLACEMENT),
        };
        // A level can be over before the lessons are, and the next must not begin them again.
        let is_later_level = variant.level().is_some_and(|level| level.number > 1);
        let lessons =
            if is_later_level || app.settings().seen.contains(topic) { &[] } else { lessons };
        let applies = |(prompt, ..): &Lesson| match *prompt {
            "coach.rows" => variant.groups().iter().any(|group| group.kind == GroupKind::Row),
            "coach.turn" => allows(variant, Key::Clockwise),
            "coach.face" => variant.rules().supply.turn && variant.rules().supply.flip,
            "coach.groups" => !variant.groups().is_empty(),
            _ => true,
        };
        let lessons = lessons.iter().copied().filter(applies).collect();
        let drop = if variant.rules().falling.hard_drop { Key::HardDrop } else { Key::Down };
        Tutorial { lessons, turns: 0, topic, drop, since: OnceCell::new() }
    }

    pub fn has_lessons(&self) -> bool {
        !self.lessons.is_empty()
    }

    /// Moves on from each lesson that `events` show to be learnt, or ignored for too long.
    pub fn observe(&mut self, events: &[Event], app: &mut App) {
        for event in events {
            let Some((.., is_learnt)) = self.lessons.first() else { return };
            self.turns += u32::from(is_turn(event));
            if is_learnt(event) || self.turns >= TURNS_PER_LESSON {
                self.lessons.remove(0);
                (self.turns, self.since) = Default::default();
            }
            if self.lessons.is_empty() {
                app.profile.settings.seen.insert(self.topic.to_owned());
            }
        }
    }

    /// Acts the next lesson out over the game.
    pub fn demonstrate(&self, painter: &Painter, view: &Arrangement, seat: &Seat, app: &App) {
        if let Some(&(_, Some(act), _)) = self.lessons.first() {
            let age = app.now - *self.since.get_or_init(|| app.now);
            Mime { painter, view, seat, app }.act(act, self.drop, age);
        }
    }

    /// The next lesson, in the language and for the controls of this moment.
    pub fn prompt(
        &self,
        keymap: &Keymap,
        touch: Option<TouchControls>,
        app: &App,
    ) -> Option<String> {
        let &(prompt, ..) = self.lessons.first()?;
        let by_touch = BY_TOUCH.iter().find(|(by_key, _)| *by_key == prompt).zip(touch);
        let prompt = match by_touch {
            Some(((_, [words, _]), TouchControls::Gestures)) => words,
            Some(_) if prompt == "coach.drop" && self.drop == Key::Down => "coach.sink_by_button",
            Some(((_, [_, words]), TouchControls::Buttons)) => words,
            None if prompt == "coach.drag" && !app.screen().keys => "coach.drag_by_touch",
            None => prompt,
        };
        let [left, right, turn, drop] = [Key::Left, Key::Right, Key::Clockwise, self.drop]
            .map(|key| keymap.label(Action::Piece(key)));
        let place = keymap.label(Action::Place);
        Some(app.tr_with(
            prompt,
            &[
                ("left", &left),
                ("right", &right),
                ("turn", &turn),
                ("drop", &drop),
                ("place", &place),
            ],
        ))
    }
}
