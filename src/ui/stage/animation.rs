//! Turns a game's events into animation.

use egui::{Color32, Vec2, vec2};
use web_time::Instant;

use super::chain::{Beat, ChainView, Timeline};
use super::gauges::shows_points;
use crate::game::{Event, Game, Turn};
use crate::grid::{Block, Point};
use crate::ui::app::App;
use crate::ui::stage::draw::effects::Effects;
use crate::ui::stage::draw::{self, Ink, Inks};
use crate::ui::text;
use crate::variant::Mode;
use crate::variant::rules::Fact;

/// Everything that is moving on a stage.
#[derive(Default)]
pub(super) struct Animation {
    pub effects: Effects,
    pub hides_words: bool,
    /// That of the latest turn.
    pub timeline: Option<Timeline>,
    chain: Option<ChainView>,
    /// When the tray was last refilled.
    dealt: Option<Instant>,
}

impl Animation {
    /// Starts the animations for what a move did. `game` is as the move left it.
    pub fn observe(&mut self, game: &Game, events: &[Event], app: &App) {
        self.effects.calm = app.settings().reduced_motion;
        for (index, event) in events.iter().enumerate() {
            // What the game adds is seen only once the chain before it has played out.
            let seen = self.rest(app.now);
            match event {
                Event::Dealt => self.dealt = Some(app.now),
                Event::Turn(turn) => self.turn(game, turn, &events[index + 1..], app),
                Event::Garbage(_) => self.effects.knock(seen, -5.0),
                Event::Scattered(cells) | Event::Lifted { cells, .. } => {
                    cells.iter().for_each(|&at| self.effects.glint(seen, draw::in_cells(at)))
                }
                Event::Shifted | Event::Turned | Event::Flipped | Event::Held | Event::Over(_) => {}
            }
        }
    }

    /// The first moment from `now` on at which the game's own board is on show.
    pub fn rest(&self, now: Instant) -> Instant {
        self.chain.as_ref().map_or(now, |chain| chain.end().max(now))
    }

    /// The part of a chain that is on show, if any, and how much of its fall is done.
    pub fn beat(&self, now: Instant) -> Option<(&Beat, f32)> {
        let (beat, done) = self.chain.as_ref()?.at(now)?;
        Some((beat, if self.effects.calm { 1.0 } else { done }))
    }

    /// The seconds since the tray was refilled, unless motion is reduced.
    pub fn tray_age(&self, now: Instant) -> Option<f32> {
        self.dealt.filter(|_| !self.effects.calm).map(|at| (now - at).as_secs_f32())
    }

    /// `later` is what else the move did.
    fn turn(&mut self, game: &Game, turn: &Turn, later: &[Event], app: &App) {
        self.effects.cancel_after(app.now);
        let blocks = draw::piece_blocks(&app.theme, game.variant(), turn.piece);
        for (&at, (_, Ink { color, .. })) in turn.cells.iter().zip(blocks) {
            if turn.clears.is_empty() && turn.settled.is_empty() {
                self.effects.glint(app.now, draw::in_cells(at));
            }
            let is_top = !turn.cells.iter().any(|other| other.x == at.x && other.y < at.y);
            if is_top && turn.effort.hard_rows > 0 {
                self.effects.streak(
                    app.now,
                    draw::in_cells(at),
                    turn.effort.hard_rows.min(7) as f32,
                    color,
                );
            }
        }
        if turn.effort.hard_rows > 0 || turn.groups > 1 {
            self.effects.knock(app.now, 2.0 + turn.groups.min(5) as f32);
        }

        let timeline = Timeline::new(game, turn, app.now);
        self.chain = ChainView::new(game.variant().rules(), turn, (game.board(), later), &timeline);
        self.clear(game, turn, &timeline, app);
        if !self.hides_words {
            self.announce(game, turn, &timeline, app);
        }
        for &at in &turn.burnt {
            let middle = draw::in_cells(at) + Vec2::splat(0.5);
            self.effects.sparks(self.rest(app.now), middle, app.theme.colors.bad, 24, 0.0);
        }
        self.timeline = Some(timeline);
    }

    fn clear(&mut self, game: &Game, turn: &Turn, timeline: &Timeline, app: &App) {
        let (mut inks, colors) = (Inks::default(), app.theme.colors);
        for (link, clear) in turn.clears.iter().enumerate().take(timeline.points.len()) {
            let start = timeline.lights(link);
            let look = |&(at, block): &(_, Block)| {
                let gem = (block.gem && block.letter.is_none()).then(|| Ink::plain(colors.gem));
                let ink = gem.unwrap_or_else(|| inks.of_block(&app.theme, game.variant(), block));
                (draw::in_cells(at), ink)
            };
            let cells: Vec<_> = clear.vanished.iter().map(look).collect();
            self.effects.clear(start, &cells, timeline.pace.lit, streak(game).max(turn.groups));
            clear.made.iter().for_each(|&(at, _)| self.effects.glint(start, draw::in_cells(at)));
            for &at in &clear.cracked {
                match game.board().get(at).block() {
                    Some(Block { letter: None, .. }) => {
                        self.effects.shatter(start, draw::in_cells(at), colors.ice)
                    }
                    _ => self.effects.glint(start, draw::in_cells(at)),
                }
            }
        }
    }

    /// Floats each link's points up from where it cleared, and the turn's names with the last.
    fn announce(&mut self, game: &Game, turn: &Turn, timeline: &Timeline, app: &App) {
        let (colors, links) = (app.theme.colors, timeline.points.len());
        let falling = game.variant().mode() == Mode::Falling;
        for link in 0..links.max(1) {
            let size = 20.0 + 1.5 * (streak(game) + link).min(6) as f32;
            let names: Vec<String> = if link + 1 >= links {
                turn.labels().take(4).map(|label| app.text.word(label)).collect()
            } else {
                let count = link + 1;
                Vec::from_iter((link > 0).then(|| app.tr_with("play.chain", &[("count", &count)])))
            };
            let mut lines: Vec<(String, Color32, f32)> =
                names.into_iter().map(|name| (name, colors.accent, size)).collect();
            let is_notable = links > 0 || !lines.is_empty();
            let points = timeline.points.get(link).copied().unwrap_or(turn.points);
            if points != 0 && (is_notable || !falling && shows_points(game.variant().rules())) {
                let size = if is_notable { size + 8.0 } else { 16.0 };
                lines.insert(0, (text::signed(points), colors.text, size));
            }
            // In falling mode the words go above the stack, so as not to hide where the next piece lands.
            let at = middle(turn, link) + vec2(0.5, if falling { -3.0 } else { 0.5 });
            let start = if links > 0 { timeline.pops(link) } else { app.now };
            self.effects.say(start, vec2(at.x, at.y.max(1.0)), lines);
        }
    }
}

fn streak(game: &Game) -> usize {
    game.tally().get(Fact::Streak).max(0) as usize
}

/// The middle of what vanished in a link, or else of the shape.
fn middle(turn: &Turn, link: usize) -> Vec2 {
    let vanished = turn.clears.get(link).into_iter().flat_map(|clear| &clear.vanished);
    let vanished: Vec<Point> = vanished.map(|&(at, _)| at).collect();
    let cells = if vanished.is_empty() { &turn.cells } else { &vanished };
    cells.iter().fold(Vec2::ZERO, |sum, &at| sum + draw::in_cells(at)) / cells.len() as f32
}
