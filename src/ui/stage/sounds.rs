//! Turns a game's events into sounds. Those of a chain wait for their links to be shown.

use std::time::Duration;

use web_time::Instant;

use super::animation::Animation;
use super::chain::Timeline;
use super::gauges::last_seconds;
use crate::game::{Ending, Event, Game, Turn};
use crate::ui::app::App;
use crate::ui::sound::Cue;
use crate::variant::rules::Fact;

/// A sound that is this late is dropped: the stage was out of sight when it was due.
const STALE: Duration = Duration::from_millis(500);

pub(super) struct Sounds {
    /// The time that a piece took to fall a row, before the latest move.
    gravity: Option<Duration>,
    /// Those of a clock that is running out, before the latest move.
    last_seconds: Option<u64>,
    waiting: Vec<(Instant, Cue)>,
}

impl Sounds {
    pub fn new(game: &Game) -> Sounds {
        Sounds { gravity: game.gravity(), last_seconds: last_seconds(game), waiting: Vec::new() }
    }

    /// Sounds what a move did. `game` is as the move left it, and `animation` has seen it.
    pub fn observe(&mut self, game: &Game, events: &[Event], animation: &Animation, app: &App) {
        let rest = animation.rest(app.now);
        for event in events {
            match event {
                Event::Shifted => app.play(Cue::Move),
                Event::Turned | Event::Flipped => app.play(Cue::Turn),
                Event::Held | Event::Lifted { .. } => app.play(Cue::Hold),
                Event::Turn(turn) => {
                    animation.timeline.iter().for_each(|it| self.turn(game, turn, it, app))
                }
                // The stage celebrates a win, with a sound of its own.
                Event::Over(Ending::Won) => {}
                Event::Over(_) => self.play_at(rest, Cue::GameOver, app),
                Event::Dealt | Event::Garbage(_) | Event::Scattered(_) => {}
            }
        }
        let left = last_seconds(game);
        if std::mem::replace(&mut self.last_seconds, left) != left && left.is_some() {
            app.play(Cue::Countdown);
        }
        // A variant may call its levels anything, so a new level is known by faster gravity.
        if !events.is_empty()
            && std::mem::replace(&mut self.gravity, game.gravity()) > game.gravity()
        {
            let climax = animation.timeline.as_ref().map_or(app.now, Timeline::climax);
            self.play_at(climax, Cue::LevelUp, app);
        }
    }

    /// Plays `cue` now if it is `due`, and otherwise keeps it until then.
    pub fn play_at(&mut self, due: Instant, cue: Cue, app: &App) {
        if due <= app.now { app.play(cue) } else { self.waiting.push((due, cue)) }
    }

    /// Plays what has become due, and asks for a frame for the next.
    pub fn play_due(&mut self, app: &App) {
        let due = self.waiting.extract_if(.., |&mut (due, _)| due <= app.now);
        due.filter(|&(due, _)| app.now - due < STALE).for_each(|(_, cue)| app.play(cue));
        if let Some(next) = self.waiting.iter().map(|&(due, _)| due).min() {
            app.egui.request_repaint_after(next - app.now);
        }
    }

    fn turn(&mut self, game: &Game, turn: &Turn, timeline: &Timeline, app: &App) {
        self.waiting.clear();
        app.play(if turn.effort.hard_rows > 0 { Cue::HardDrop } else { Cue::Lock });
        turn.spin.iter().for_each(|_| app.play(Cue::Spin));
        let streak = game.tally().get(Fact::Streak).max(1) as usize;
        for (link, clear) in turn.clears.iter().enumerate().take(timeline.points.len()) {
            let (due, groups) = (timeline.lights(link), clear.groups(game.variant()).count());
            self.play_at(due, Cue::Clear(groups as u32), app);
            // Each link climbs the scale that a combo does.
            if streak + link > 1 {
                self.play_at(due, Cue::Combo((streak + link - 1) as u32), app);
            }
        }
        if turn.groups > 0 && game.tally().get(Fact::Empty) != 0 {
            self.play_at(timeline.climax(), Cue::AllClear, app);
        }
    }
}
