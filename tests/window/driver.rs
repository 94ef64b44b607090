//! Drives the scenes as a player does. The tests of the real window and those on the host in memory
//! share it.

use serde_json::Value;

/// The most times that the pointer follows a label that is moving.
const MOST_MOVES: usize = 100;

/// One frame, as the window described it.
#[derive(Clone, Debug)]
pub struct Frame(pub Value);

impl Frame {
    pub fn scene(&self) -> &str {
        self.0["scene"].as_str().unwrap_or_default()
    }

    /// What the scene's `facts` returned.
    pub fn facts(&self) -> &Value {
        &self.0["facts"]
    }

    fn texts(&self) -> impl DoubleEndedIterator<Item = (&str, &Value)> {
        let texts = self.0["texts"].as_array().into_iter().flatten();
        texts.map(|text| (text["text"].as_str().unwrap_or_default(), &text["rect"]))
    }

    /// What to print when a test has waited in vain.
    pub fn summary(&self) -> String {
        let texts: Vec<_> = self.texts().map(|(text, _)| text).collect();
        format!("scene {}, facts {}, texts {texts:?}", self.scene(), self.facts())
    }

    /// Whether some text on the screen contains `part`.
    pub fn shows(&self, part: &str) -> bool {
        self.texts().any(|(text, _)| text.contains(part))
    }

    /// The middle of the frontmost text that is exactly `label`, in pixels.
    pub fn find(&self, label: &str) -> Option<(i32, i32)> {
        self.texts().rfind(|(text, _)| *text == label).map(|(_, rect)| self.within(rect, 0.5, 0.5))
    }

    /// The pixel at fractions of the width and height of a rectangle from the facts.
    pub fn within(&self, rect: &Value, across: f64, down: f64) -> (i32, i32) {
        let [x, y, width, height] =
            [0, 1, 2, 3].map(|index| rect[index].as_f64().expect("a rectangle"));
        let scale = self.0["scale"].as_f64().unwrap();
        (((x + width * across) * scale) as i32, ((y + height * down) * scale) as i32)
    }
}

/// Something that takes input and shows frames.
pub trait Driver {
    /// Waits for a frame that passes `test`. `what` names it if none comes.
    #[track_caller]
    fn wait(&mut self, what: &str, test: impl FnMut(&Frame) -> bool) -> Frame;

    /// Presses and releases keys in turn, by xdotool's names: `"Left Left space ctrl+s"`.
    fn keys(&mut self, keys: &str);

    fn type_text(&mut self, text: &str);

    fn point_at(&mut self, at: (i32, i32));

    /// Presses or releases a mouse button: 1 is the left, 3 the right, 4 and 5 the wheel.
    fn button(&mut self, button: u8, down: bool);

    fn click_at(&mut self, at: (i32, i32));

    #[track_caller]
    fn wait_for_scene(&mut self, name: &str) -> Frame {
        self.wait(&format!("the scene {name}"), |frame| frame.scene() == name)
    }

    #[track_caller]
    fn wait_for_text(&mut self, part: &str) -> Frame {
        self.wait(&format!("the text {part:?}"), |frame| frame.shows(part))
    }

    /// Waits for the scene's fact `name` to equal `value`.
    #[track_caller]
    fn wait_for_fact(&mut self, name: &str, value: impl Into<Value>) -> Frame {
        let value = value.into();
        self.wait(&format!("{name} = {value}"), |frame| frame.facts()[name] == value)
    }

    /// Waits for the text `label` to show and hold still, and clicks it. The latest frame may be long
    /// past, so the label must still be under the pointer in a new one.
    #[track_caller]
    fn click(&mut self, label: &str) {
        let mut pointed = None;
        for _ in 0..MOST_MOVES {
            let frame = self.wait(&format!("{label:?} to click"), |it| it.find(label).is_some());
            let (x, y) = frame.find(label).unwrap();
            if pointed.replace((x, y)) == Some((x, y)) {
                return self.click_at((x, y));
            }
            self.point_at((x + 1, y));
        }
        panic!("{label:?} never held still");
    }

    /// Waits for the menu, and clicks the door that its facts call `name`.
    #[track_caller]
    fn enter(&mut self, name: &str) {
        let frame =
            self.wait(&format!("the door {name}"), |it| it.facts()["doors"][name].is_array());
        self.click_at(frame.within(&frame.facts()["doors"][name], 0.5, 0.5));
    }

    /// Goes from the menu to the page or the map of the file called `name`, by searching for it.
    #[track_caller]
    fn open_page(&mut self, name: &str) {
        self.enter("gallery");
        if self.wait_for_scene("gallery").facts()["query"] != "" {
            self.keys("Escape");
        }
        self.type_text(name);
        self.wait(name, |it| it.facts()["query"] == name && it.facts()["cards"][0] == name);
        self.keys("Return");
        self.wait("a game's page", |frame| frame.scene() != "gallery");
    }

    fn drag(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.point_at(from);
        self.button(1, true);
        self.point_at(((from.0 + to.0) / 2, (from.1 + to.1) / 2));
        self.point_at(to);
        self.button(1, false);
    }
}
