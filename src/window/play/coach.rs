//! The few prompts with which a first game of each mode teaches itself.

use crate::game::Event;
use crate::variant::rules::Key;
use crate::variant::{Mode, Variant};
use crate::window::app::App;
use crate::window::bindings::{Action, Keymap};

/// A prompt that is ignored for this many turns gives way to the next.
const PATIENCE: u32 = 3;

struct Lesson {
    prompt: String,
    learnt: fn(&Event) -> bool,
}

#[derive(Default)]
pub(super) struct Coach {
    /// The lessons that are left, the next first.
    lessons: Vec<Lesson>,
    turns: u32,
    /// What the settings remember once they are all done.
    topic: &'static str,
}

impl Coach {
    pub fn new(variant: &Variant, keymap: &Keymap, app: &App) -> Coach {
        let key = |key| keymap.label(Action::Piece(key));
        let placed: fn(&Event) -> bool = |event| matches!(event, Event::Turn(_));
        let cleared: fn(&Event) -> bool =
            |event| matches!(event, Event::Turn(turn) if turn.groups > 0);
        let drop = if variant.rules().falling.hard_drop { Key::HardDrop } else { Key::Down };
        let (topic, lessons) = match variant.mode() {
            Mode::Falling => (
                "falling",
                vec![
                    Lesson {
                        prompt: app.tr_with(
                            "coach.shift",
                            &[("left", &key(Key::Left)), ("right", &key(Key::Right))],
                        ),
                        learnt: |event| *event == Event::Shifted,
                    },
                    Lesson {
                        prompt: app.tr_with("coach.turn", &[("key", &key(Key::Clockwise))]),
                        learnt: |event| *event == Event::Turned,
                    },
                    Lesson {
                        prompt: app.tr_with("coach.drop", &[("key", &key(drop))]),
                        learnt: placed,
                    },
                    Lesson { prompt: app.tr("coach.rows"), learnt: cleared },
                ],
            ),
            Mode::Placement => (
                "placement",
                vec![
                    Lesson { prompt: app.tr("coach.drag"), learnt: placed },
                    Lesson { prompt: app.tr("coach.groups"), learnt: cleared },
                    Lesson { prompt: app.tr("coach.room"), learnt: placed },
                ],
            ),
        };
        if app.settings().seen.contains(topic) {
            Coach::default()
        } else {
            Coach { lessons, turns: 0, topic }
        }
    }

    pub fn hear(&mut self, events: &[Event], app: &mut App) {
        for event in events {
            let Some(lesson) = self.lessons.first() else { return };
            self.turns += u32::from(matches!(event, Event::Turn(_)));
            if (lesson.learnt)(event) || self.turns >= PATIENCE {
                self.lessons.remove(0);
                self.turns = 0;
            }
            if self.lessons.is_empty() {
                app.profile.settings.seen.insert(self.topic.to_owned());
            }
        }
    }

    pub fn prompt(&self) -> Option<&str> {
        self.lessons.first().map(|lesson| lesson.prompt.as_str())
    }
}
