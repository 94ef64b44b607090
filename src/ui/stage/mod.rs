//! Shows a game: its board, its piece, and the panels around them.
//!
//! Play, the bot's demonstrations and replays all draw through a [`Stage`], which makes no moves.
//! [`live`] joins a stage to a game and a clock.

mod animation;
mod arrangement;
mod chain;
pub(crate) mod chrome;
pub(crate) mod draw;
mod forecast;
mod gauges;
pub(crate) mod icons;
pub(crate) mod key_hints;
pub(crate) mod layout;
pub(crate) mod live;
mod panels;
pub(crate) mod plan;
mod playfield;
mod preview;
mod scoreboard;
mod sounds;
mod supply;

use egui::{Painter, Vec2};
use web_time::Instant;

use self::animation::Animation;
pub(crate) use self::arrangement::Arrangement;
use self::arrangement::Needs;
use self::draw::{Frame, Kept, Lattice};
pub(crate) use self::gauges::{has_points, time_figure};
use self::layout::Strips;
use self::playfield::Playfield;
pub(crate) use self::preview::Preview;
use self::scoreboard::Scoreboard;
use self::sounds::Sounds;
use crate::daily;
use crate::game::{Ending, Event, Game};
use crate::grid::Tiling;
use crate::ui::app::App;
use crate::ui::sound::Cue;
use crate::variant::Mode;

/// What is shown and heard of a game besides its state.
/// It keeps drawings that depend on the rules, so make a new one when they change.
pub(crate) struct Stage {
    playfield: Playfield,
    animation: Animation,
    sounds: Sounds,
    scoreboard: Scoreboard,
    previews: Kept,
    /// Whether its moves make no sound, as an opponent's do.
    pub is_silent: bool,
    /// The size, in cells, that every shape fits in as it is dealt.
    largest: Vec2,
    /// A score to show at the board's top left, which gets a check mark when it is reached.
    target: Option<i64>,
    has_reached_target: bool,
}

/// What a scene adds to a game for one frame.
#[derive(Default)]
pub(crate) struct Extras<'a> {
    /// Names and values to list beside the board.
    pub figures: &'a [(String, String)],
    /// Which of the variant's own gauges to leave out, since the scene shows it elsewhere.
    pub omitted_gauge: Option<usize>,
    /// How many buttons to leave room for by the tray.
    pub buttons: usize,
    /// Whether to leave room for buttons that steer a falling piece.
    pub has_pad: bool,
    /// The slot that is marked as chosen.
    pub chosen: Option<usize>,
    /// The slot whose shape someone else draws.
    pub taken_out: Option<usize>,
    /// Whether the board and the waiting shapes are left blank.
    pub is_covered: bool,
}

impl Stage {
    pub fn new(game: &Game, target: Option<i64>) -> Stage {
        let variant = game.variant();
        // The board of a packing puzzle shows its own progress.
        let target = target.filter(|_| !variant.traits().is_packing);
        let dealt = if variant.mode() == Mode::Falling { 1 } else { usize::MAX };
        let patterns =
            variant.shapes().iter().flat_map(|shape| shape.orientations().iter().take(dealt));
        Stage {
            playfield: Playfield::new(game),
            animation: Animation::default(),
            sounds: Sounds::new(game),
            scoreboard: Scoreboard::default(),
            previews: Kept::default(),
            is_silent: false,
            largest: patterns.map(draw::pattern_size).fold(Vec2::splat(1.0), Vec2::max),
            target,
            has_reached_target: has_reached(game, target),
        }
    }

    /// Ends every animation, after an undo or a seek.
    pub fn reset(&mut self, game: &Game) {
        *self = Stage::new(game, self.target);
    }

    pub fn target(&self) -> Option<i64> {
        self.target
    }

    /// Animates and sounds what a move did. `game` is as the move left it.
    pub fn observe(&mut self, game: &Game, events: &[Event], app: &App) {
        self.animation.observe(game, events, app);
        if self.is_silent {
            return;
        }
        self.sounds.observe(game, events, &self.animation, app);
        if events.contains(&Event::Over(Ending::Won)) {
            self.celebrate(game, Cue::Won, app);
        }
        if !self.has_reached_target && has_reached(game, self.target) {
            self.has_reached_target = true;
            self.celebrate(game, Cue::DailyCheck, app);
        }
    }

    /// Sets whether a turn's names and points are left out, as they must be on a very small board.
    pub fn hide_words(&mut self, hides: bool) {
        self.animation.hides_words = hides;
    }

    /// The first moment from `now` on at which no chain is playing out.
    pub fn rest(&self, now: Instant) -> Instant {
        self.animation.rest(now)
    }

    /// Shows fireworks and plays `cue`, after any chain.
    pub fn celebrate(&mut self, game: &Game, cue: Cue, app: &App) {
        let start = self.rest(app.now);
        self.animation.effects.celebrate(start, draw::in_cells(game.board().size()), &app.theme);
        self.sounds.play_at(start, cue, app);
    }

    /// Lays the game out on the stage of `strips`, at `scale` pixels to a point.
    pub fn arrange(
        &self,
        strips: &Strips,
        game: &Game,
        extras: &Extras<'_>,
        scale: f32,
    ) -> Arrangement {
        let rules = game.variant().rules();
        let is_falling = rules.mode == Mode::Falling;
        let frame = Frame::of_board(game.board());
        let needs = Needs {
            board: frame.size,
            largest: self.largest,
            is_falling,
            tray: if is_falling { 0 } else { rules.supply.tray },
            has_hold: rules.supply.hold,
            previews: supply::most_previews(game),
            gauges: gauges::count(rules) - usize::from(extras.omitted_gauge.is_some()),
            has_combo: (rules.gauges.iter().enumerate())
                .any(|(index, gauge)| gauge.is_combo() && extras.omitted_gauge != Some(index)),
            figures: extras.figures.len(),
            has_target: self.target.is_some(),
            buttons: extras.buttons,
            has_pad: extras.has_pad,
            can_lift: rules.supply.lift,
            may_turn: game.variant().traits().is_packing
                && rules.board.tiling() == Tiling::Squares
                && rules.cell_labels.is_empty(),
        };
        let mut view = Arrangement::new(strips, &needs, scale);
        view.layout.lattice = view.layout.lattice.framing(frame);
        view
    }

    /// Draws the game on the stage of `strips`, and says where each part went.
    pub fn paint(
        &mut self,
        painter: &Painter,
        strips: &Strips,
        game: &Game,
        extras: &Extras<'_>,
        app: &App,
    ) -> Arrangement {
        let view = self.arrange(strips, game, extras, painter.pixels_per_point());
        let unfinished = self.animation.timeline.as_ref().filter(|it| app.now < it.climax());
        let to_come = unfinished.map(|timeline| timeline.points_to_come(app.now));
        let mut gauges = gauges::read(game, to_come, &app.text);
        if let Some(own) = extras.omitted_gauge {
            // The variant's own come last.
            gauges.remove(gauges.len() - game.variant().rules().gauges.len() + own);
        }
        if view.featured > 1
            && let Some(place) = gauges.iter().position(|gauge| gauge.combo().is_some())
        {
            let combo = gauges.remove(place);
            gauges.insert(1, combo);
        }
        let (featured, gauges) = gauges.split_at(view.featured);
        // The combo's glow reaches past the scoreboard.
        let around_score = painter.with_clip_rect(view.score.expand(40.0));
        self.scoreboard.paint(&around_score, view.score, featured, app);
        // These change often, and a clip of their own lets the host keep the rest as it is.
        panels::gauges(&painter.with_clip_rect(view.gauges), view.gauges, gauges, app);
        panels::figures(&painter.with_clip_rect(view.figures), view.figures, extras.figures, app);
        if let Some(target) = self.target {
            let progress = (game.score(), self.has_reached_target);
            panels::target(painter, view.layout.board, target, progress, app);
        }
        let tray_age = self.animation.tray_age(app.now);
        supply::paint(painter, &view, game, extras, (tray_age, &mut self.previews), app);
        if extras.is_covered {
            panels::cover(painter, view.layout.board, app);
        } else {
            self.paint_board(painter, view.layout.lattice, game, app);
            if let Some(lying) = extras.chosen.and_then(|slot| game.lying_of(slot)) {
                let cells = lying.cells(game.variant().rules());
                draw::outline(painter, view.layout.lattice, &cells, app.theme.colors.text);
            }
        }
        view
    }

    /// Draws the board alone.
    pub fn paint_board(&mut self, painter: &Painter, lattice: Lattice, game: &Game, app: &App) {
        self.sounds.play_due(app);
        self.playfield.paint(painter, lattice, game, &mut self.animation, app);
    }
}

fn has_reached(game: &Game, target: Option<i64>) -> bool {
    target.is_some_and(|target| daily::reaches(game.score(), target))
}
