//! The Board tab: a canvas that pans and zooms, between the palette and the queue.

use egui::{
    Align, Align2, Color32, CursorIcon, Event, Id, Key, Layout, Modifiers, MouseWheelUnit,
    PointerButton, Pos2, Rect, Response, Sense, Ui, UiBuilder, Vec2,
};

use super::form::Form;
use super::palette::{Palette, Tool, region_color};
use super::panes::{cut_bottom, cut_left, pane};
use super::queue;
use crate::editor::{BoardView, Edit, Layer, Route};
use crate::grid::{Block, Board, Cell, Point};
use crate::ui::stage::draw::{self, Frame, Ink, Lattice, Markings, Sprite, Tiles};
use crate::ui::theme::Theme;
use crate::ui::widgets::stroke::Stroke;
use crate::ui::{fonts, widgets};
use crate::variant::rules::Kinds;

const LARGEST_CELL: f32 = 64.0;
const ZOOM_STEP: f32 = 1.3;
/// How far an arrow key pans, in points.
const PAN_STEP: f32 = 60.0;
/// Below this side, in points, a cell has no room for its region's letter.
const SMALLEST_FOR_LETTERS: f32 = 16.0;

#[derive(Default)]
pub(super) struct BoardTab {
    palette: Palette,
    queue: queue::Queue,
    /// `None` shows the whole board.
    camera: Option<Camera>,
    stroke: Stroke,
    /// What the stroke under way paints.
    brush: Option<(Layer, char)>,
    picture: Option<Picture>,
    grid: Option<Rect>,
}

/// The board at one revision.
struct Picture {
    revision: u64,
    view: BoardView,
    board: Board,
    markings: Markings,
    regions: Vec<char>,
    labels: Vec<(Point, String)>,
}

/// Which part of the board a canvas shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Camera {
    /// The position in cells that is in the canvas's middle.
    pub center: Vec2,
    /// A cell's side, in points.
    pub cell: f32,
}

impl Camera {
    /// All of a board of `size` cells.
    pub fn whole(canvas: Rect, size: Vec2) -> Camera {
        let cell = ((canvas.size() - Vec2::splat(20.0)) / size).min_elem().clamp(1.0, 44.0);
        Camera { center: size / 2.0, cell }
    }

    /// Cells start on whole pixels, of which there are `scale` to a point.
    pub fn lattice(self, canvas: Rect, scale: f32) -> Lattice {
        let cell = (self.cell * scale).floor().max(1.0) / scale;
        Lattice::centered(canvas.center(), self.center * 2.0, cell, scale)
    }

    /// Zoomed so that the cell under `anchor` stays there.
    pub fn zoomed(self, factor: f32, anchor: Pos2, canvas: Rect, scale: f32) -> Camera {
        let held = self.lattice(canvas, scale).locate(anchor);
        let zoomed = Camera { cell: (self.cell * factor).clamp(1.0, LARGEST_CELL), ..self };
        let center = held - (anchor - canvas.center()) / zoomed.lattice(canvas, scale).cell;
        Camera { center, ..zoomed }
    }
}

/// How a block that a board starts with looks.
pub(super) fn ink(theme: &Theme, kinds: &Kinds, block: Block) -> Ink {
    block.letter.map_or(draw::plain_ink(theme, block), |it| draw::kind_ink(theme, kinds, it))
}

impl BoardTab {
    pub fn grid(&self) -> Rect {
        self.grid.unwrap_or(Rect::ZERO)
    }

    pub fn show(&mut self, ui: &mut Ui, form: &mut Form<'_>) {
        let (project, room) = (form.project, ui.max_rect());
        let fresh = self.picture.take().filter(|picture| picture.revision == project.revision());
        let picture = fresh.unwrap_or_else(|| {
            let view = project.board();
            let board = view.board();
            let groups = project.variant().map_or(&[][..], |variant| &variant.rules().groups);
            let (markings, regions) = (Markings::new(&board, groups), view.regions());
            let labels = project.labels(&view);
            Picture { revision: project.revision(), view, board, markings, regions, labels }
        });
        let (tools, rest) = cut_left(room, (room.width() * 0.2).clamp(164.0, 200.0));
        let (canvas, strip) = cut_bottom(rest, form.app.screen().target(super::queue::CHIP) + 20.0);
        self.palette.show(
            &mut pane(ui, "tools", tools, form.app),
            form,
            &picture.regions,
            &picture.labels,
        );
        self.canvas(&mut pane(ui, "canvas", canvas, form.app), form, &picture);
        self.queue.show(&mut pane(ui, "queue", strip, form.app), form);
        self.picture = Some(picture);
    }

    fn canvas(&mut self, ui: &mut Ui, form: &mut Form<'_>, picture: &Picture) {
        let (view, bar) =
            (&picture.view, ui.max_rect().with_max_y(ui.max_rect().top() + form.row_height()));
        if let Some(size) = form.size(ui, Id::unique("board"), view.size, Board::MAX_SIDE) {
            form.edit(Edit::Resize(size));
            self.camera = None;
        }
        let board = form.project.value(&Route::to("board"));
        form.project.faults(board).take(2).for_each(|fault| form.fault(ui, fault));
        let frame = Frame::of_grid(view.tiling, view.size);
        let (canvas, size) = (ui.available_rect_before_wrap(), frame.size);
        let response =
            ui.interact(canvas, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);

        let builder = UiBuilder::new().max_rect(bar).layout(Layout::right_to_left(Align::Center));
        let mut bar = ui.new_child(builder);
        self.steer(&mut bar, form, &response, size);
        let camera = self.camera.unwrap_or(Camera::whole(canvas, size));
        let lattice = camera.lattice(canvas, ui.pixels_per_point()).framing(frame);
        self.grid = Some(lattice.area(size));

        for dab in self.stroke.follow(ui, canvas, lattice, form.takes_pointer) {
            let start = dab.cells[0];
            if dab.begins {
                let paints = dab.button == PointerButton::Primary;
                self.brush = self.palette.brush(view, start).filter(|_| paints);
            }
            let Some((layer, symbol)) = self.brush else { continue };
            let fills = dab.shift && view.contains(start);
            let cells = if fills { view.area(layer, start) } else { dab.cells };
            form.edit_in(dab.gesture, Edit::Paint(layer, cells, symbol));
        }

        let painter = ui.painter().with_clip_rect(canvas);
        self.draw(&painter, form, lattice, picture);
        let outline = |at: Point, stroke: (f32, Color32)| {
            view.tiling
                .sides()
                .iter()
                .for_each(|&step| _ = painter.line_segment(lattice.side(at, step), stroke));
        };
        let pointed = response.hover_pos().map(|at| lattice.cell_at(at));
        if self.palette.tool == Tool::Label {
            let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
            let is_cell = |at: &Point| view.contains(*at) && !view.is_hole(*at);
            match clicked.map(|at| lattice.cell_at(at)).filter(is_cell) {
                Some(at) => self.palette.begin_label(ui, at),
                None => self.palette.labelled = self.palette.labelled.filter(is_cell),
            }
            if let Some(at) = self.palette.labelled {
                outline(at, (2.5, form.app.theme.colors.accent));
            }
        }
        if self.palette.tool == Tool::Pan {
            response.on_hover_cursor(CursorIcon::Grab);
        } else if let Some(at) = pointed.filter(|&at| view.contains(at)) {
            outline(at, (1.5, form.app.theme.colors.text));
            widgets::note(&mut bar, &format!("{}, {}", at.x, at.y));
        }
    }

    /// Pans and zooms, by the buttons in `bar`, the keys, the wheel and drags.
    fn steer(&mut self, bar: &mut Ui, form: &Form<'_>, canvas: &Response, size: Vec2) {
        let (rect, scale) = (canvas.rect, bar.pixels_per_point());
        let whole = Camera::whole(rect, size);
        let mut camera = self.camera.unwrap_or(whole);
        let key = |bar: &Ui, key| form.pressed(bar, Modifiers::NONE, key);
        let (mut zoom, mut anchor, mut pan) = (1.0, rect.center(), Vec2::ZERO);
        bar.spacing_mut().item_spacing.x = 4.0;
        if form.button(bar, "editor.fit", self.camera.is_some()) || key(bar, Key::Num0) {
            self.camera = None;
            return;
        }
        if form.symbol_button(bar, "+", "editor.zoom_in", camera.cell < LARGEST_CELL)
            || key(bar, Key::Plus)
            || key(bar, Key::Equals)
        {
            zoom *= ZOOM_STEP;
        }
        if form.symbol_button(bar, "−", "editor.zoom_out", self.camera.is_some())
            || key(bar, Key::Minus)
        {
            zoom /= ZOOM_STEP;
        }
        let arrows = [
            (Key::ArrowLeft, Vec2::RIGHT),
            (Key::ArrowRight, Vec2::LEFT),
            (Key::ArrowUp, Vec2::DOWN),
            (Key::ArrowDown, Vec2::UP),
        ];
        for (_, way) in arrows.into_iter().filter(|&(arrow, _)| key(bar, arrow)) {
            pan += way * PAN_STEP;
        }
        if !canvas.dragged_by(PointerButton::Primary) || self.palette.tool == Tool::Pan {
            pan += canvas.drag_delta();
        }
        if let Some(pointer) = canvas.hover_pos() {
            for event in bar.input(|input| input.events.clone()) {
                // A wheel's notches zoom. A touchpad pans, and zooms by a pinch or with Ctrl.
                let factor = match event {
                    Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. } => {
                        pan += if modifiers.command { Vec2::ZERO } else { delta };
                        if modifiers.command {
                            ZOOM_STEP.powf(delta.y / PAN_STEP)
                        } else {
                            continue;
                        }
                    }
                    Event::MouseWheel { delta, .. } => ZOOM_STEP.powf(delta.y),
                    Event::Zoom(factor) => factor,
                    _ => continue,
                };
                (zoom, anchor) = (zoom * factor, pointer);
            }
        }
        if zoom != 1.0 {
            camera = camera.zoomed(zoom, anchor, rect, scale);
        }
        camera.center = (camera.center - pan / camera.cell).clamp(Vec2::ZERO, size);
        self.camera = (camera.cell > whole.cell + 0.01 && (self.camera.is_some() || zoom != 1.0))
            .then_some(camera);
    }

    fn draw(&self, painter: &egui::Painter, form: &Form<'_>, lattice: Lattice, picture: &Picture) {
        let (theme, view) = (&*form.app.theme, &picture.view);
        // Holes take the board's outline with them, so its bounds get one of their own.
        let bounds = lattice.area(Frame::of_grid(view.tiling, view.size).size);
        painter.rect_filled(bounds, 4.0, theme.colors.well.gamma_multiply(0.35));
        let ink = |_, block| ink(theme, form.project.kinds(), block);
        draw::board(painter, theme, lattice, (&picture.board, &picture.markings), ink);

        let lettering = self.palette.tool == Tool::Region;
        let mut tiles = Tiles::new(painter, lattice);
        let mut letters = Vec::new();
        for at in view.points() {
            let rect = lattice.rect(at.x, at.y);
            if !painter.clip_rect().intersects(rect) {
                continue;
            }
            // A hole is nothing in play, but here it must be found again.
            if picture.board.get(at) == Cell::Hole {
                let mark = rect.shrink(lattice.cell * 0.38);
                tiles.add(mark, Sprite::Flat, theme.colors.line);
            }
            let letter = view.get(Layer::Regions, at);
            if letter != '.' && (lettering || picture.board.is_free(at)) {
                let strength = if lettering { 0.45 } else { 0.16 };
                tiles.add(rect, Sprite::Flat, region_color(form, letter).gamma_multiply(strength));
                letters.extend(picture.board.is_free(at).then_some((rect.center(), letter)));
            }
        }
        tiles.paint(painter);
        if lettering && lattice.cell >= SMALLEST_FOR_LETTERS {
            let font = fonts::bold((lattice.cell * 0.45).round().max(11.0));
            for (at, letter) in letters {
                painter.text(at, Align2::CENTER_CENTER, letter, font.clone(), theme.colors.text);
            }
        } else if lattice.cell >= SMALLEST_FOR_LETTERS {
            let font = fonts::bold((lattice.cell * 0.32).round().max(9.0));
            for (at, word) in &picture.labels {
                let (at, word) = (lattice.rect(at.x, at.y).center(), crate::text::printable(word));
                painter.text(at, Align2::CENTER_CENTER, word, font.clone(), theme.colors.text);
            }
        }
    }
}
