//! One player's part of a scene: a game, its clock, the player's input, and the stage.
//!
//! A seat knows nothing of phases, dialogs or the store, and draws in the room that it is given.

mod buttons;
mod facts;
mod hand;
mod held;
mod hints;
mod solo;
mod thumbs;

use std::time::Duration;

use egui::{Painter, Rect, Ui};

use self::hand::Hand;
use self::held::Held;
use self::hints::Hints;
use self::thumbs::{Steered, Thumbs};
pub(crate) use self::thumbs::{allows, paint_key};
use super::dialogs::has_chosen_controls;
use super::goal_bar;
use crate::game::{Event, Game};
use crate::replay::Session;
use crate::store::TouchControls;
use crate::ui::app::App;
use crate::ui::input::bindings::{Action, ActionInput, Keymap};
use crate::ui::input::{Control, Input, touches};
use crate::ui::stage::layout::{Form, Strips};
use crate::ui::stage::live::{LiveGame, Playable, Steering};
use crate::ui::stage::{Arrangement, Extras, plan};
use crate::variant::Mode;
use crate::variant::rules::Key;

/// How often a placement game's clock is drawn.
const CLOCK_STEP: Duration = Duration::from_millis(100);

/// The keys that act for as long as they are down, so that a game takes them up whenever it runs.
const CONTINUOUS: &[&[Key]] = &[&[Key::Left, Key::Right], &[Key::Down]];
/// The keys that act once, and are obeyed when a countdown ends. A drop is never made unasked.
const INITIAL: &[&[Key]] = &[&[Key::Hold], &[Key::Clockwise, Key::Anticlockwise, Key::Half]];

pub(super) struct Seat<G = Session> {
    live: LiveGame<G>,
    keymap: Keymap,
    held: Held,
    /// Makes the moves of falling mode.
    steering: Steering,
    thumbs: Thumbs,
    /// Makes the moves of placement mode.
    hand: Hand,
    hints: Hints,
    /// Where everything was in the latest frame.
    view: Option<Arrangement>,
    /// The kind of screen that the latest frame was laid out for.
    form: Option<Form>,
}

impl<G: Playable + 'static> Seat<G> {
    pub fn of(live: LiveGame<G>, keymap: Keymap) -> Seat<G> {
        Seat {
            live,
            keymap,
            held: Held::default(),
            steering: Steering::default(),
            thumbs: Thumbs::default(),
            hand: Hand::default(),
            hints: Hints::default(),
            view: None,
            form: None,
        }
    }

    /// Gives the player another game. Their device, the keys that they hold and the layout are kept.
    pub fn replace_live(&mut self, live: LiveGame<G>, app: &App) {
        let (keymap, held) = (std::mem::take(&mut self.keymap), std::mem::take(&mut self.held));
        *self = Seat { view: self.view.take(), form: self.form, held, ..Seat::of(live, keymap) };
        self.read_bindings(app);
    }

    /// Reads the bindings again and forgets the keys that were down, after another scene had the input.
    pub fn regain_input(&mut self, app: &App) {
        (self.held, self.thumbs) = Default::default();
        self.read_bindings(app);
    }

    fn read_bindings(&mut self, app: &App) {
        self.keymap.renew(self.live.game().variant(), &app.settings().keys, app.egui.os());
    }

    pub fn game(&self) -> &Game {
        self.live.game()
    }

    pub fn live(&self) -> &LiveGame<G> {
        &self.live
    }

    pub fn live_mut(&mut self) -> &mut LiveGame<G> {
        &mut self.live
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    /// The keys that are steering a falling piece.
    pub fn held_keys(&self) -> Vec<Key> {
        self.steering.held().collect()
    }

    fn mode(&self) -> Mode {
        self.game().variant().mode()
    }

    /// This frame's uses of the player's keys and buttons, in order.
    pub fn read_input(&mut self, under_dialog: bool, app: &App) -> Vec<ActionInput> {
        self.read_own_input(&app.input, under_dialog, app)
    }

    /// The same for a player who has only part of the frame's `input`.
    pub fn read_own_input(
        &mut self,
        input: &[Input],
        under_dialog: bool,
        app: &App,
    ) -> Vec<ActionInput> {
        self.keymap.device.follow(input);
        self.held.follow(input, app.now);
        if input.contains(&Input::FocusLost) {
            self.thumbs = Thumbs::default();
        }
        let mut inputs = self.keymap.action_inputs(input, app.now);
        // A button that works a dialog must not also do what it does in the game.
        let works_dialog =
            |control| matches!(control, Control::Pad(button) if button.menu_key().is_some());
        inputs.retain(|input| !(under_dialog && works_dialog(input.control)));
        inputs
    }

    /// How the player steers a falling piece, if that is by touch.
    pub fn touch_controls(&self, app: &App) -> Option<TouchControls> {
        thumbs::controls(self.game().variant(), app)
    }

    /// Whether the player steers by touch, and has yet to choose between gestures and buttons.
    pub fn must_choose_controls(&self, app: &App) -> bool {
        self.touch_controls(app).is_some() && !has_chosen_controls(app)
    }

    fn extras<'a>(&self, figures: &'a [(String, String)], app: &App) -> Extras<'a> {
        Extras {
            figures,
            omitted_gauge: self.live.as_session().and_then(goal_bar::replaced_gauge),
            buttons: buttons::offered(&self.live).len(),
            has_pad: self.touch_controls(app) == Some(TouchControls::Buttons),
            chosen: self.hand.chosen(),
            taken_out: self.hand.taken_out(),
            is_covered: false,
        }
    }

    /// Where the game's parts go, with `figures` among them.
    pub fn arrange(&self, strips: &Strips, figures: &[(String, String)], app: &App) -> Arrangement {
        let (extras, scale) = (self.extras(figures, app), app.egui.pixels_per_point());
        self.live.stage().arrange(strips, self.game(), &extras, scale)
    }

    /// Shows the buttons by the tray, which work while the game `is_playing`. Moves are made
    /// here, and the action of any other button that was pressed is returned.
    pub fn show_buttons(
        &mut self,
        ui: &mut Ui,
        view: &Arrangement,
        is_playing: bool,
        app: &App,
    ) -> Option<Action> {
        let pressed = buttons::show(ui, view, &self.live, is_playing, app);
        self.hand.avoid(&view.buttons);
        let action = pressed.filter(|_| !self.is_dragged_by_finger())?;
        if !self.hand.act(action, view.layout.lattice, &mut self.live, app) {
            return Some(action);
        }
        ui.ctx().request_repaint();
        None
    }

    /// Whether a finger has a shape, so that a press on a button is a stray one.
    pub fn is_dragged_by_finger(&self) -> bool {
        self.hand.is_touched()
    }

    pub fn has_shape_in_hand(&self) -> bool {
        self.hand.slot().is_some()
    }

    /// Follows fingers, the mouse and the slots' digit keys, in placement mode.
    pub fn pick_and_drag(&mut self, ui: &Ui, view: &Arrangement, app: &App) {
        if self.mode() == Mode::Placement {
            self.live.advance(app.now, app);
            self.play_hint(app);
            for touch in touches::of_frame(ui.ctx()) {
                self.hand.follow_finger(touch, (view, ui.max_rect().bottom()), &mut self.live, app);
            }
            // A finger works the pointer too.
            if !app.screen().touch && !self.hand.is_touched() {
                self.hand.follow_pointer(ui, view, &mut self.live, app);
            }
            self.hand.select_by_digit(self.live.game(), app);
        }
    }

    /// Follows the fingers that come down in `area`, in falling mode. They move nothing unless the game
    /// `is_playing`.
    pub fn steer_by_touch(&mut self, view: &Arrangement, area: Rect, is_playing: bool, app: &App) {
        if self.mode() == Mode::Falling {
            let touches = touches::of_frame(&app.egui);
            if is_playing && !touches.is_empty() {
                self.live.advance(app.now, app);
            }
            let (live, steering) = (&mut self.live, &mut self.steering);
            self.thumbs.follow(
                &touches,
                &mut Steered { live, steering, view, area, is_playing },
                app,
            );
        }
    }

    /// Makes the move, if any, that a key or a button stands for.
    pub fn play(&mut self, input: ActionInput, view: &Arrangement, app: &App) {
        match self.mode() {
            Mode::Falling => self.steering.steer(input, &mut self.live, app),
            Mode::Placement => {
                self.hand.follow_key(input, view.layout.lattice, &mut self.live, app)
            }
        }
    }

    /// Ends a countdown: the hold and turning keys that are down take effect.
    pub fn start(&mut self, app: &App) {
        self.take_up_keys(INITIAL, app);
    }

    fn take_up_keys(&mut self, wanted: &[&[Key]], app: &App) {
        let mut held = self.held.piece_keys(&self.keymap, app.now);
        held.extend(self.thumbs.held(app.now));
        self.steering.take_up(&held, wanted, &mut self.live, app);
    }

    /// Brings the game's time up to this frame, and asks for the next if time matters.
    pub fn advance(&mut self, app: &App) {
        self.take_up_keys(CONTINUOUS, app);
        self.live.advance(app.now, app);
        match self.mode() {
            _ if self.game().is_over() => {}
            Mode::Falling => app.egui.request_repaint(),
            Mode::Placement if self.game().variant().traits().is_timed() => {
                app.egui.request_repaint_after(CLOCK_STEP)
            }
            Mode::Placement => {}
        }
    }

    /// Whether the window has lost the keyboard, or a phone has been turned to another `form`, which
    /// moves everything from under the player's fingers. Call it in every frame.
    pub fn is_interrupted(&mut self, form: Form, app: &App) -> bool {
        let has_turned = self.form.replace(form).is_some_and(|old| old != form);
        app.input.contains(&Input::FocusLost) || has_turned && app.screen().touch
    }

    /// Whether the running clock has gone too long without a frame.
    pub fn has_stalled(&self, app: &App) -> bool {
        // The first frame is often slow, while the driver compiles, and that is no stall.
        self.live.clock_lag(app.now) > app.host.longest_frame_gap() && !self.game().time().is_zero()
    }

    /// Stops the clock, releases every key, and puts back a dragged shape.
    pub fn halt(&mut self, app: &App) {
        self.steering.release_all(&mut self.live, app);
        // A finger that lifts in this very frame would otherwise stay down for good.
        self.thumbs = Thumbs::default();
        self.live.stop_clock();
        self.put_back_shape(app);
    }

    /// Returns a shape that follows the pointer to its slot, and says whether there was one.
    pub fn put_back_shape(&mut self, app: &App) -> bool {
        self.hand.put_back(app.now)
    }

    /// Forgets the shape in hand and the cursor, with no animation.
    pub fn empty_hand(&mut self) {
        self.hand = Hand::default();
    }

    /// What the game has reported since the last call. Call it in every frame: it updates the hints.
    pub fn take_events(&mut self, app: &mut App) -> Vec<Event> {
        let events = self.live.take_events();
        self.hints.update(&events, self.live.game(), app);
        events
    }

    /// Draws the game with `figures`, and says where each part went. One that `is_covered` shows no
    /// block or shape.
    pub fn paint(
        &mut self,
        painter: &Painter,
        strips: &Strips,
        figures: &[(String, String)],
        is_covered: bool,
        app: &App,
    ) -> Arrangement {
        let extras = Extras { is_covered, ..self.extras(figures, app) };
        let (stage, game) = self.live.stage_and_game();
        let view = self.view.insert(stage.paint(painter, strips, game, &extras, app));
        self.thumbs.paint(painter, view, game, app);
        if !is_covered {
            plan::paint(painter, view, self.hints.step(), game.variant(), app);
            self.hand.paint(painter, view, game, app);
        }
        view.clone()
    }
}
