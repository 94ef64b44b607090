//! What a seat tells the tests.

use egui::Rect;
use serde_json::json;

use super::{Seat, buttons, hand, thumbs};
use crate::replay::Session;
use crate::ui::input::bindings::Action;
use crate::ui::probe;
use crate::ui::stage::Arrangement;
use crate::ui::stage::live::Playable;
use crate::variant::Piece;

impl<G: Playable + 'static> Seat<G> {
    /// The action and the place of each button that the latest frame had by the game.
    pub fn buttons(&self) -> Vec<(Action, Rect)> {
        let Some(view) = &self.view else { return Vec::new() };
        let by_tray = buttons::offered(&self.live).into_iter().map(|(_, action)| action);
        let keys = thumbs::keys(view, self.game()).into_iter();
        let on_pad = keys.map(|(key, rect)| (Action::Piece(key), rect));
        by_tray.zip(view.buttons.iter().copied()).chain(on_pad).collect()
    }

    /// What a test needs to know of the seat.
    pub fn facts(&self) -> serde_json::Value {
        let (session, game, view) = (self.live.as_session(), self.game(), self.view.as_ref());
        let lattice = view.map(|view| view.layout.lattice);
        let art = |piece: &Piece| game.variant().rules().pattern(*piece).art();
        let tray: Vec<_> = game.tray().iter().map(|slot| slot.as_ref().map(art)).collect();
        let steps = self.hints.step().into_iter();
        let hint: Vec<_> =
            steps.map(|step| json!({ "slot": step.slot, "cells": step.cells })).collect();
        let slots = |view: &Arrangement| view.slots.iter().copied().map(probe::rect).collect();
        let slots: Option<Vec<_>> = view.map(slots);
        json!({
            "variant": game.variant().name(),
            "seed": session.map(|it| it.setup().seed),
            "assisted": session.map(Session::is_assisted),
            "options": session.map(|it| &it.setup().options),
            "board": game.board().art(),
            "score": game.score(),
            "turns": game.turns(),
            "time_ms": game.time().as_millis() as u64,
            "piece": game.falling().map(|(_, cells)| cells),
            "ghost": game.landing(),
            "tray": tray,
            "in_hand": self.hand.slot(),
            "chosen": self.hand.chosen(),
            "is_turned": lattice.map(|lattice| lattice.is_turned),
            "target": lattice.and_then(|lattice| self.hand.target(game, lattice)),
            "completes": lattice.map(|lattice| self.hand.would_clear(game, lattice).groups.len()),
            "hint": hint,
            "board_rect": view.map(|view| probe::rect(view.layout.board)),
            "slot_rects": slots,
            "hold_rect": view.and_then(|view| view.hold).map(probe::rect),
            "clearance": hand::CLEARANCE,
            "gesture_step": view.map(thumbs::step),
        })
    }
}
