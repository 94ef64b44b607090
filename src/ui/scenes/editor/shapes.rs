//! The Shapes tab: the list of shapes, and the grid that the chosen one is drawn on.

use egui::{
    Id, Key, Modifiers, PointerButton, Popup, Rect, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2,
};

use super::brush::Brush;
use super::focus::tool;
use super::form::Form;
use super::panes::{cut_bottom, cut_left, pane};
use super::shape_form;
use super::thumbnails::{ink, picture, thumbnails, well};
use crate::editor::{Edit, GAP, ShapeEdit, ShapeView, largest_polyomino, parsed};
use crate::grid::{Pattern, Point};
use crate::text::printable;
use crate::ui::stage::draw::{self, Frame, Lattice, Sprite, Tiles};
use crate::ui::widgets::stroke::Stroke;
use crate::ui::widgets::{self, Explain};

const COLUMNS: usize = 3;
/// Narrower than this, the button that adds a shape is a sign.
const ROOM_FOR_WORDS: f32 = 180.0;
const LARGEST_CELL: f32 = 56.0;
/// The least side of the grid, in cells. Drawing beyond a smaller box makes the box grow.
const LEAST_GRID: i32 = 5;

#[derive(Default)]
pub(super) struct ShapesTab {
    pub selected: usize,
    /// Whether every shape is selected, and not only that one.
    is_all_selected: bool,
    /// The selection that the list has scrolled to.
    revealed: Option<usize>,
    /// Which of a shape's listed states is being drawn.
    state: usize,
    /// Whether the next click on the grid sets the pivot.
    aiming: bool,
    stroke: Stroke,
    brush: Brush,
    /// What the stroke under way draws, if anything.
    drawing: Option<char>,
    grid: Option<Rect>,
}

impl ShapesTab {
    pub fn grid(&self) -> Rect {
        self.grid.unwrap_or(Rect::ZERO)
    }

    pub fn show(&mut self, ui: &mut Ui, form: &mut Form<'_>) {
        let room = ui.max_rect();
        let [list, canvas, fields] = panels(room, form.app.screen().for_fingers);
        let shapes = form.project.shapes();
        self.selected = self.selected.min(shapes.len().saturating_sub(1));
        // The fields go first, so that a name being typed reaches its shape before another is chosen.
        let mut fields = pane(ui, "fields", fields, form.app);
        let mut canvas = pane(ui, "canvas", canvas, form.app);
        match shapes.get(self.selected) {
            Some(_) if self.is_all_selected => {
                widgets::note(&mut canvas, &form.tr("editor.all.note"));
            }
            Some(&shape) => {
                shape_form::show(
                    &mut fields,
                    form,
                    self.selected,
                    shape,
                    (&mut self.aiming, &mut self.brush),
                );
                self.canvas(&mut canvas, form, shape);
            }
            None => {
                // Either there are none, or the file that holds them does not load.
                widgets::note(&mut canvas, &form.tr("editor.no_shapes"));
                let room = canvas.available_height() - 24.0;
                widgets::report(&mut canvas, &form.project.report().to_string(), room);
            }
        }
        self.list(&mut pane(ui, "list", list, form.app), form, shapes.len());
    }

    fn list(&mut self, ui: &mut Ui, form: &mut Form<'_>, count: usize) {
        let (tiles, buttons) = cut_bottom(ui.max_rect(), 2.0 * form.row_height() + 6.0);
        let mut inside = ui.new_child(UiBuilder::new().id_salt("tiles").max_rect(tiles));
        let reveal = self.revealed.replace(self.selected) != Some(self.selected);
        let area = widgets::scroll_area(ui).auto_shrink(false);
        let chosen = if self.is_all_selected { 0..count } else { self.selected..self.selected + 1 };
        if let Some(index) = thumbnails(&mut inside, form, area, COLUMNS, (chosen, reveal)) {
            (self.selected, self.is_all_selected) = (index, false);
            ui.ctx().request_repaint();
        }
        let before = self.selected;
        self.buttons(&mut ui.new_child(UiBuilder::new().max_rect(buttons)), form, count);
        self.is_all_selected &= self.selected == before && count > 0;
    }

    fn buttons(&mut self, ui: &mut Ui, form: &mut Form<'_>, count: usize) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let (index, any) = (self.selected, count > 0);
        ui.horizontal(|ui| {
            let add = match ui.available_width() < ROOM_FOR_WORDS {
                true => form.symbol_button(ui, "+", "editor.add.tip", true),
                false => form.button(ui, "editor.add", true),
            };
            if add || form.pressed(ui, Modifiers::NONE, Key::A) {
                form.edit(Edit::AddShape);
                self.selected = count;
            }
            let every = tool(ui, form.tr("editor.all")).selected(self.is_all_selected);
            if form.tip(ui.add_enabled(any, every), "editor.all").clicked()
                || form.pressed(ui, Modifiers::COMMAND, Key::A)
            {
                self.is_all_selected ^= true;
                ui.ctx().request_repaint();
            }
            let all = form
                .tip(ui.add(tool(ui, form.tr("editor.polyominoes")).wide()), "editor.polyominoes");
            Popup::menu(&all).show(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for size in 1..=largest_polyomino(form.project.tiling()) {
                    if ui.button(form.app.tr_with("editor.of_cells", &[("n", &size)])).clicked() {
                        form.edit(Edit::AddPolyominoes(size));
                        self.selected = count;
                    }
                }
            });
        });
        ui.horizontal(|ui| {
            let is_one = any && !self.is_all_selected;
            let (earlier, later) = (is_one && index > 0, is_one && index + 1 < count);
            if form.symbol_button(ui, "←", "editor.earlier", earlier)
                || earlier && form.pressed(ui, Modifiers::ALT, Key::ArrowLeft)
            {
                form.edit(Edit::Shape(index - 1, ShapeEdit::MoveDown));
                self.selected -= 1;
            }
            if form.symbol_button(ui, "→", "editor.later", later)
                || later && form.pressed(ui, Modifiers::ALT, Key::ArrowRight)
            {
                form.edit(Edit::Shape(index, ShapeEdit::MoveDown));
                self.selected += 1;
            }
            let room = vec2(ui.available_width() - form.row_height() - 4.0, ui.available_height());
            let copy = tool(ui, form.tr("editor.copy")).wide();
            let copy = ui.allocate_ui(room, |ui| ui.add_enabled(is_one, copy)).inner;
            if form.tip(copy, "editor.copy").clicked()
                || is_one && form.pressed(ui, Modifiers::COMMAND, Key::D)
            {
                form.edit(Edit::Shape(index, ShapeEdit::Copy));
                self.selected += 1;
            }
            let (tip, delete) = match self.is_all_selected {
                true => ("editor.delete_all", Edit::DeleteShapes),
                false => ("editor.delete", Edit::Shape(index, ShapeEdit::Delete)),
            };
            if form.symbol_button(ui, "×", tip, any)
                || any && form.pressed(ui, Modifiers::NONE, Key::Delete)
            {
                form.edit(delete);
            }
        });
        let row = COLUMNS as isize;
        let steps = [
            (Key::ArrowLeft, -1),
            (Key::ArrowRight, 1),
            (Key::ArrowUp, -row),
            (Key::ArrowDown, row),
        ];
        for (key, step) in steps {
            if form.pressed(ui, Modifiers::NONE, key) {
                self.selected = self.selected.saturating_add_signed(step);
                ui.ctx().request_repaint();
            }
        }
    }

    fn canvas(&mut self, ui: &mut Ui, form: &mut Form<'_>, shape: ShapeView<'_>) {
        let (index, size) = (self.selected, shape.size());
        if let Some(size) = form.size(ui, Id::unique(("shape", index)), size, Pattern::MAX_SIDE) {
            form.edit(Edit::Shape(index, ShapeEdit::Resize(size)));
        }
        self.state = self.state.min(shape.states().saturating_sub(1));
        if shape.states() > 1 {
            ui.horizontal(|ui| {
                form.name(ui, &form.tr("editor.state"), 44.0);
                for state in 0..shape.states() {
                    if tool(ui, (state + 1).to_string()).selected(state == self.state).clicked(ui) {
                        self.state = state;
                    }
                }
            });
        }
        let (room, strip) = cut_bottom(ui.available_rect_before_wrap(), 70.0);
        let (frame, scale) =
            (Frame::of_grid(shape.tiling, grid_size(shape)), ui.pixels_per_point());
        let lattice =
            Lattice::fit(room.shrink(6.0), frame.size, LARGEST_CELL, scale).framing(frame);
        self.grid = Some(lattice.area(frame.size));
        self.paint(ui, form, lattice, shape);
        self.draw(ui, form, lattice, shape);
        self.strip(&mut ui.new_child(UiBuilder::new().max_rect(strip)), form, shape);
    }

    fn paint(&mut self, ui: &Ui, form: &mut Form<'_>, lattice: Lattice, shape: ShapeView<'_>) {
        for dab in self.stroke.follow(ui, self.grid(), lattice, form.takes_pointer) {
            if dab.begins && std::mem::take(&mut self.aiming) {
                let pivot = snap_pivot(lattice.locate(dab.at));
                let value = Some(format!("({}, {})", pivot.x, pivot.y));
                form.edit(Edit::Shape(self.selected, ShapeEdit::Field("pivot", value)));
                self.drawing = None;
            } else if dab.begins {
                let symbol = self.brush.symbol(form, shape);
                let is_drawn = shape.symbols(self.state).contains(&(dab.cells[0], symbol));
                let erases = is_drawn || dab.button != PointerButton::Primary;
                self.drawing = Some(if erases { GAP } else { symbol });
            }
            let Some(symbol) = self.drawing else { continue };
            let size = grown(shape.size(), &dab.cells, grid_size(shape));
            if symbol != GAP && size != shape.size() {
                form.edit_in(dab.gesture, Edit::Shape(self.selected, ShapeEdit::Resize(size)));
            }
            let paint = ShapeEdit::Paint { state: self.state, cells: dab.cells, symbol };
            form.edit_in(dab.gesture, Edit::Shape(self.selected, paint));
        }
    }

    fn draw(&self, ui: &Ui, form: &Form<'_>, lattice: Lattice, shape: ShapeView<'_>) {
        let (colors, painter, size) = (form.app.theme.colors, ui.painter(), shape.size());
        let (grid, ink) = (self.grid(), ink(form, self.selected, shape));
        painter.rect(grid.expand(5.0), 9.0, colors.well, (1.0, colors.line), StrokeKind::Inside);
        let mut tiles = Tiles::new(painter, lattice);
        let all = grid_size(shape);
        for (x, y) in (0..all.y).flat_map(|y| (0..all.x).map(move |x| (x, y))) {
            let strength = if x < size.x && y < size.y { 1.0 } else { 0.35 };
            tiles.add(lattice.rect(x, y), Sprite::Flat, colors.cell_alt.gamma_multiply(strength));
        }
        for (at, symbol) in shape.symbols(self.state) {
            form.block(&mut tiles, lattice.rect(at.x, at.y), symbol, ink);
        }
        let pointer =
            ui.interact(grid, ui.scope_id().with("grid"), Sense::CLICK | Sense::DRAG).hover_pos();
        let pointer = pointer.filter(|&at| grid.contains(at));
        if let Some(at) = pointer.filter(|_| !self.aiming).map(|at| lattice.cell_at(at))
            && (0..all.x).contains(&at.x)
        {
            tiles.add(lattice.rect(at.x, at.y), Sprite::Outline, colors.text.gamma_multiply(0.7));
        }
        tiles.paint(painter);

        let aimed = pointer.filter(|_| self.aiming).map(|at| snap_pivot(lattice.locate(at)));
        let own = parsed::<(f32, f32)>(shape.node.get("pivot")).map(Vec2::from);
        if let Some(pivot) = aimed.or(own) {
            let at = lattice.origin + (pivot + Vec2::splat(0.5)) * lattice.cell;
            painter.circle(at, 7.0, colors.well, (2.0, colors.text));
            painter.circle_filled(at, 2.5, colors.accent);
        }
    }

    /// Every way in which the shape can be dealt, numbered as a queue numbers them.
    fn strip(&self, ui: &mut Ui, form: &Form<'_>, shape: ShapeView<'_>) {
        let patterns = shape.orientations();
        if patterns.is_empty() {
            widgets::note(ui, &form.tr("editor.draw_here"));
            return;
        }
        widgets::section(ui, &form.app.tr_with("editor.orientations", &[("n", &patterns.len())]));
        let room = ui.available_rect_before_wrap();
        let size = vec2((room.width() / patterns.len() as f32).min(56.0), room.height());
        let sides = patterns.iter().map(|it| draw::pattern_size(it).max_elem());
        let longest = sides.fold(1.0, f32::max);
        let cell = ((size - vec2(10.0, 8.0)).min_elem() / longest).min(13.0);
        for (number, pattern) in patterns.iter().enumerate() {
            let rect = Rect::from_min_size(room.min + vec2(size.x * number as f32, 0.0), size);
            well(ui, rect.shrink2(vec2(1.5, 0.0)));
            picture(ui, form, (rect, cell), pattern, ink(form, self.selected, shape));
            let response = ui.interact(rect, ui.scope_id().with(number), Sense::hover());
            response.explained(format!("{}:{number}", printable(shape.name())));
        }
    }
}

/// The rooms of the list, the canvas and the fields, which go under the canvas in a tall `room`.
fn panels(room: Rect, for_fingers: bool) -> [Rect; 3] {
    let least_list = if for_fingers { 244.0 } else { 184.0 };
    let (list, rest) = cut_left(room, (room.width() * 0.26).clamp(least_list, 250.0));
    let (canvas, fields) = if room.height() > room.width() * 0.9 {
        cut_bottom(rest, room.height() * 0.4)
    } else {
        let least_canvas = if for_fingers { 312.0 } else { 0.0 };
        cut_left(rest, (rest.width() - (room.width() * 0.3).clamp(200.0, 300.0)).max(least_canvas))
    };
    [list, canvas, fields]
}

fn grid_size(shape: ShapeView<'_>) -> Point {
    let size = shape.size();
    Point::new(size.x.max(LEAST_GRID), size.y.max(LEAST_GRID))
}

/// A box of `size`, grown to hold those of `cells` that are on a grid of size `grid`.
pub(super) fn grown(size: Point, cells: &[Point], grid: Point) -> Point {
    let on_grid =
        cells.iter().filter(|at| (0..grid.x).contains(&at.x) && (0..grid.y).contains(&at.y));
    on_grid.fold(size, |size, at| Point::new(size.x.max(at.x + 1), size.y.max(at.y + 1)))
}

/// The middle or the corner of a cell that is nearest to a position in cells, as files write pivots.
pub(super) fn snap_pivot(at: Vec2) -> Vec2 {
    let at = at - Vec2::splat(0.5);
    // Adding zero turns -0 into 0.
    let (middle, corner) = (at.round() + Vec2::ZERO, at.floor() + Vec2::splat(0.5));
    if (at - middle).length() <= (at - corner).length() { middle } else { corner }
}
