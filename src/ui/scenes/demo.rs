//! A game that plays itself: the bot at work, or moves that it found earlier.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Key, Ui, vec2};
use serde_json::json;
use web_time::Instant;

use crate::bot::{Player, Skill, Step};
use crate::document::Report;
use crate::game::{Event, Game, Move};
use crate::ui::app::App;
use crate::ui::input::{KeyCode, key_label};
use crate::ui::request::Request;
use crate::ui::scene::{Go, Scene};
use crate::ui::stage::live::LiveGame;
use crate::ui::stage::{Extras, chrome, layout, plan};
use crate::ui::task::Task;
use crate::ui::widgets::{self, Button, KeyHint};
use crate::variant::Mode;
use crate::variant::rules::Look;

const SPEEDS: [u32; 5] = [1, 2, 4, 16, 64];
/// The time between moves at the slowest speed.
const KEY_BEAT: Duration = Duration::from_millis(90);
const PLACE_BEAT: Duration = Duration::from_millis(900);
/// The most lost time that is made up after a slow frame.
const CATCH_UP: Duration = Duration::from_millis(50);

/// The bot, handed back with the moves that it chose.
type BotReply = (Box<Player>, Vec<Move>);

enum Script {
    /// The bot is here, or in the background with a copy of the game.
    Bot {
        request: Request,
        skill: Skill,
        idle: Option<Box<Player>>,
        thinking: Option<Task<BotReply>>,
    },
    Moves {
        start: Box<Game>,
        moves: Vec<Move>,
        title: String,
        target: Option<i64>,
    },
}

#[derive(Clone, Copy, Debug, Hash)]
enum Command {
    Back,
    Pause,
    Restart,
    Faster,
    Skill,
}

pub(crate) struct Demo {
    script: Script,
    live: LiveGame<Game>,
    queue: VecDeque<Move>,
    speed: usize,
    paused: bool,
    due: Option<Instant>,
}

impl Demo {
    /// A bot playing a variant.
    pub fn of_bot(request: Request, skill: Skill, app: &App) -> Result<Demo, Report> {
        let setup = request.setup_with(request.setup(app).seed, Default::default());
        let game = request.game(&setup);
        let idle = Some(Player::new(skill, &request.variant, setup.seed)?.into());
        let script = Script::Bot { request, skill, idle, thinking: None };
        Ok(Demo::new(LiveGame::new(game, None), Vec::new(), script))
    }

    /// `moves`, played from `start` under a title, towards a target if there is one.
    pub fn of_moves(start: Game, moves: Vec<Move>, title: String, target: Option<i64>) -> Demo {
        let (live, queue) = (LiveGame::new(start.clone(), target), moves.clone());
        Demo::new(live, queue, Script::Moves { start: Box::new(start), moves, title, target })
    }

    fn new(live: LiveGame<Game>, queue: Vec<Move>, script: Script) -> Demo {
        Demo { script, live, queue: queue.into(), speed: 0, paused: false, due: None }
    }

    fn restart(&mut self, next_skill: bool, app: &mut App) {
        let fresh = match &self.script {
            Script::Moves { start, moves, title, target } => {
                Ok(Demo::of_moves(Game::clone(start), moves.clone(), title.clone(), *target))
            }
            Script::Bot { request, skill, .. } => {
                let mut skills =
                    Skill::ALL.iter().copied().cycle().skip_while(|each| each != skill);
                Demo::of_bot(request.clone(), skills.nth(next_skill.into()).unwrap_or(*skill), app)
            }
        };
        match fresh {
            Ok(fresh) => *self = Demo { speed: self.speed, ..fresh },
            Err(report) => app.warn(report.to_string()),
        }
    }

    /// Has the bot fill an empty queue.
    fn think(&mut self, app: &App) {
        let Script::Bot { idle, thinking, .. } = &mut self.script else { return };
        if let Some((bot, moves)) = Task::finish(thinking) {
            // Under rules that never lock a piece it has no move, and is not asked again.
            *idle = (!moves.is_empty()).then_some(bot);
            self.queue.extend(moves);
        }
        let game = self.live.game();
        let is_due = self.queue.is_empty() && game.ending_without_lifts().is_none();
        if let Some(mut bot) = idle.take_if(|_| is_due) {
            let game = game.clone();
            *thinking = Some(Task::start(app, async move {
                let moves = bot.moves(&game).await;
                (bot, moves)
            }));
        }
    }

    fn play(&mut self, ctx: &egui::Context, app: &App) {
        self.think(app);
        let falling = self.live.game().variant().mode() == Mode::Falling;
        let beat = if falling { KEY_BEAT } else { PLACE_BEAT } / SPEEDS[self.speed];
        if self.paused || self.queue.is_empty() {
            self.due = None;
            return;
        }
        let due = self.due.get_or_insert(app.now + beat);
        while *due <= app.now
            && let Some(input) = self.queue.pop_front()
        {
            self.live.apply(input, app);
            if !matches!(input, Move::Wait(_) | Move::Release(_)) {
                // After a stall it goes on from now, and does not rush to catch up.
                *due = (*due + beat).max(app.now - app.now.duration_since(*due).min(CATCH_UP));
            }
        }
        ctx.request_repaint_after(due.saturating_duration_since(app.now));
        self.live.take_events();
        self.think(app);
    }

    /// Where the next shape in the queue will go.
    fn coming(&self) -> Option<Step> {
        let mut game = self.live.game().clone();
        self.queue.iter().find_map(|&input| {
            let slot = if let Move::Place { slot, .. } = input { Some(slot) } else { None };
            let turn = game.apply(input).ok()?.into_iter().find_map(Event::into_turn)?;
            Some(Step {
                moves: Vec::new(),
                slot,
                piece: Some(turn.piece),
                cells: turn.cells,
                spin: turn.spin,
            })
        })
    }
}

impl Scene for Demo {
    fn name(&self) -> &'static str {
        "demo"
    }

    fn look(&self) -> Look {
        self.live.game().variant().rules().look
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        self.play(ui.ctx(), app);
        let mut strips = layout::strips(ui.max_rect(), app.screen().keys);
        let controls = strips.take_controls(app.screen().target(30.0));
        let speed = app.tr_with("demo.speed", &[("speed", &SPEEDS[self.speed])]);
        let mut buttons = vec![
            (app.tr(if self.paused { "viewer.play" } else { "action.pause" }), Command::Pause),
            (speed, Command::Faster),
            (app.tr("action.retry"), Command::Restart),
        ];
        let mut hints = vec![
            KeyHint::new(&["←", "→"], app.tr("demo.change_speed")),
            KeyHint::new(&["Space"], app.tr("action.pause")),
            KeyHint::new(&[&key_label(KeyCode::KeyR)], app.tr("action.retry")),
        ];
        let line = match &self.script {
            Script::Moves { title, .. } => title.clone(),
            Script::Bot { skill, .. } => {
                buttons.push((app.tr("demo.other_bot"), Command::Skill));
                hints.push(KeyHint::new(&[&key_label(KeyCode::KeyB)], app.tr("demo.other_bot")));
                app.tr_with("demo.bot", &[("bot", &skill.name())])
            }
        };
        hints.push(KeyHint::new(&["Esc"], app.tr("back")));

        let coming = (self.live.game().variant().mode() == Mode::Placement).then(|| self.coming());
        let (stage, game) = self.live.stage_and_game();
        let heading = (&*app.text.title(game.variant()), &*line);
        let (_, back) = chrome::bar(ui, &strips, heading, &[(app.tr("back"), None)], app)[0];
        let mut pressed = back.then_some(Command::Back);
        let rooms = layout::buttons(
            controls.shrink2(vec2((controls.width() - 480.0).max(0.0) / 2.0, 0.0)),
            buttons.len(),
        );
        for ((label, command), room) in buttons.into_iter().zip(rooms) {
            if chrome::button(ui, room, command, Button::new(label).small()) {
                pressed = Some(command);
            }
        }
        let painter = ui.painter();
        let view = stage.paint(painter, &strips, game, &Extras::default(), app);
        plan::paint(painter, &view, coming.flatten().as_ref(), game.variant(), app);
        match game.cause_of_end().or(game.ending_without_lifts()) {
            Some(ending) => chrome::banner(painter, &view, &app.text.ending(ending)[1], app),
            None => widgets::hints(painter, strips.footer, &hints),
        }

        let faster = widgets::presses(ui, Key::ArrowLeft, Key::ArrowRight) as isize;
        self.speed = self.speed.saturating_add_signed(faster).min(SPEEDS.len() - 1);
        self.paused ^= widgets::enter(ui) || app.pressed(KeyCode::Space);
        let has_bot = matches!(self.script, Script::Bot { .. });
        let command = pressed
            .or(app.pressed(KeyCode::KeyR).then_some(Command::Restart))
            .or((has_bot && app.pressed(KeyCode::KeyB)).then_some(Command::Skill))
            .or(widgets::escape(ui).then_some(Command::Back));
        match command {
            Some(Command::Back) => return Go::Back,
            Some(Command::Pause) => self.paused ^= true,
            Some(Command::Restart) => self.restart(false, app),
            Some(Command::Skill) => self.restart(true, app),
            Some(Command::Faster) => self.speed = (self.speed + 1) % SPEEDS.len(),
            None => {}
        }
        if command.is_some() || !app.input.is_empty() {
            ui.ctx().request_repaint();
        }
        Go::Stay
    }

    fn facts(&self) -> serde_json::Value {
        let game = self.live.game();
        json!({ "turns": game.turns(), "score": game.score(), "over": game.is_over(), "queued": self.queue.len() })
    }
}
