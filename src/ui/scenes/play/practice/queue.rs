//! The dialog in which the player chooses the pieces to come.

use egui::{Event, Key, Sense, Ui};

use super::chips;
use crate::game::falling::Queue;
use crate::grid::{Block, Cell, Letter};
use crate::ui::app::App;
use crate::ui::widgets::{self, Button, Part};
use crate::variant::rules::{Paint, Paints};
use crate::variant::{Piece, Variant};

/// The most pieces that can be chosen here. A longer queue that came from elsewhere is kept whole.
const MOST_PIECES: usize = 140;

/// A queue as it is being chosen.
pub(super) struct QueueForm {
    pieces: Vec<Piece>,
    holds_first: bool,
    /// The slot of the last piece that the next colour goes in, if it has one left.
    slot: Option<usize>,
}

impl QueueForm {
    pub fn new(queue: &Queue) -> QueueForm {
        let pieces = [queue.held.as_slice(), &queue.pieces].concat();
        QueueForm { pieces, holds_first: queue.held.is_some(), slot: None }
    }

    pub fn queue(&self) -> Queue {
        let mut pieces = self.pieces.iter().copied();
        let held = if self.holds_first { pieces.next() } else { None };
        Queue { held, pieces: pieces.collect() }
    }

    /// Shows the dialog. Once it is answered, returns whether the queue is to be dealt.
    pub fn show(&mut self, ui: &Ui, variant: &Variant, app: &App) -> Option<bool> {
        let mut answer = widgets::escape(ui).then_some(false);
        self.follow_typing(ui, variant);
        widgets::dialog_with_foot(ui, "queue", 400.0, |ui, part| match part {
            Part::Body => self.show_body(ui, variant, app),
            Part::Foot => {
                let [deal, clear, back] =
                    ["practice.deal", "practice.clear", "back"].map(|key| Button::new(app.tr(key)));
                match widgets::buttons(ui, [deal.primary(), clear.key("Del"), back.key("Esc")]) {
                    Some(1) => self.keep(0),
                    Some(index) => answer = Some(index == 0),
                    None => {}
                }
            }
        });
        answer
    }

    fn show_body(&mut self, ui: &mut Ui, variant: &Variant, app: &App) {
        let rules = variant.rules();
        widgets::title(ui, &app.tr("practice.queue"));
        widgets::note(ui, &app.tr("practice.queue_about"));
        chips::rows(ui, &mut |ui| {
            for shape in 0..rules.shapes.len() {
                if chips::piece(ui, variant, Piece::new(shape, 0), app).clicked() {
                    self.add(shape);
                }
            }
            for &letter in &rules.supply.painting.letters {
                let cell = Cell::Block(letter.map_or(Block::PLAIN, |it| rules.kinds.block(it)));
                if chips::cell(ui, (variant, cell), (Sense::click(), false), app).clicked() {
                    self.color(letter, variant);
                }
            }
        });
        widgets::section(ui, &app.tr("practice.chosen"));
        let mut removed = None;
        chips::rows(ui, &mut |ui| {
            for (index, &piece) in self.pieces.iter().enumerate().take(MOST_PIECES) {
                removed =
                    removed.or(chips::piece(ui, variant, piece, app).clicked().then_some(index));
            }
        });
        if let Some(index) = removed {
            self.pieces.remove(index);
            self.slot = None;
        }
        if rules.supply.hold {
            widgets::toggle(ui, &app.tr("practice.hold_first"), &mut self.holds_first);
        }
    }

    /// A colour's letter chooses it, and so does the name of a shape that has only one character.
    fn follow_typing(&mut self, ui: &Ui, variant: &Variant) {
        let rules = variant.rules();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key: Key::Delete, pressed: true, .. } => self.keep(0),
                Event::Key { key: Key::Backspace, pressed: true, .. } => {
                    self.keep(self.pieces.len().saturating_sub(1));
                }
                Event::Text(typed) => {
                    let letter = Letter::parse(&typed);
                    let mut names = rules.shapes.iter().map(|shape| shape.name());
                    if letter.is_some() && rules.supply.painting.letters.contains(&letter) {
                        self.color(letter, variant);
                    } else if let Some(shape) = names.position(|it| it.eq_ignore_ascii_case(&typed))
                    {
                        self.add(shape);
                    }
                }
                _ => {}
            }
        }
    }

    fn keep(&mut self, count: usize) {
        self.pieces.truncate(count);
        self.slot = None;
    }

    fn add(&mut self, shape: usize) {
        self.slot = (self.pieces.len() < MOST_PIECES).then_some(0);
        self.pieces.extend(self.slot.map(|_| Piece::new(shape, 0)));
    }

    /// Colours the last piece from its next slot on. If that is full, another like it is added.
    fn color(&mut self, letter: Option<Letter>, variant: &Variant) {
        let rules = variant.rules();
        let slots = |piece: &Piece| rules.shapes[piece.shape].slots.len();
        if self.slot.is_none() {
            self.add(self.pieces.last().map_or(0, |piece| piece.shape));
        }
        let (Some(slot), Some(piece)) = (self.slot, self.pieces.last_mut()) else { return };
        let fill = |index| if index < slot { piece.paint.get(index as u8) } else { letter };
        piece.paint = Paint::new((0..slots(piece)).map(fill));
        let is_whole = rules.supply.painting.paints == Paints::Shapes;
        self.slot = Some(slot + 1).filter(|&next| next < slots(piece) && !is_whole);
    }
}
