//! Boards and shapes.

use std::collections::BTreeMap;

use egui::{Painter, Rect, Vec2, vec2};

use super::tiles::SMALLEST_FOR_TEXT;
use super::{Frame, Ink, Lattice, Markings, Sprite, Tiles};
use crate::grid::{Block, Board, Cell, Letter, Pattern, Point, Tiling, bits};
use crate::ui::theme::Theme;
use crate::variant::rules::{Draw, Kinds};
use crate::variant::{Piece, Variant};

/// A board's size in cell widths.
pub(crate) fn board_size(board: &Board) -> Vec2 {
    Frame::of_board(board).size
}

/// A pattern's size in cell widths.
pub(crate) fn pattern_size(pattern: &Pattern) -> Vec2 {
    Frame::of_pattern(pattern).size
}

/// The ink of the shape at `index` in a variant.
pub(crate) fn shape_ink(theme: &Theme, variant: &Variant, index: usize) -> Ink {
    let rules = variant.rules();
    // A puzzle may use a few shapes of a set that has more than there are colours.
    let place = match &rules.supply.draw {
        Draw::Fixed(tray) if rules.supply.lift && rules.shapes.len() > theme.palette_size() => {
            tray.iter().position(|piece| piece.shape == index)
        }
        _ => None,
    };
    Ink::of_shape(theme, place.unwrap_or(index), rules.shapes[index].color)
}

/// The ink of a kind. Kinds that match share a pattern, so that colour is never the only cue.
pub(crate) fn kind_ink(theme: &Theme, kinds: &Kinds, letter: Letter) -> Ink {
    let kind = kinds.get(Some(letter));
    let place = kinds.place(kind.like.unwrap_or(letter)).unwrap_or(0);
    Ink {
        color: theme.shape_color(place, kind.rgb),
        pattern: Some(place),
        sign: kind.sign,
        is_fixed: kind.fixed,
    }
}

/// The block and the ink of each cell of `piece`, in reading order.
pub(crate) fn piece_blocks(theme: &Theme, variant: &Variant, piece: Piece) -> Vec<(Block, Ink)> {
    let (rules, plain) = (variant.rules(), (Block::PLAIN, shape_ink(theme, variant, piece.shape)));
    let of_kind = |letter| (rules.kinds.block(letter), kind_ink(theme, &rules.kinds, letter));
    rules.letters(piece).map(|letter| letter.map_or(plain, of_kind)).collect()
}

/// The cells of a pattern in the middle of `room`, each of at most `largest` points.
pub(crate) fn fitted(painter: &Painter, room: Rect, largest: f32, pattern: &Pattern) -> Lattice {
    let frame = Frame::of_pattern(pattern);
    Lattice::fit(room, frame.size, largest, painter.pixels_per_point()).framing(frame)
}

/// Draws a piece where it is [`fitted`], with each cell in what `restyle` makes of its ink.
pub(crate) fn piece(
    painter: &Painter,
    room: Rect,
    largest: f32,
    (theme, variant, piece): (&Theme, &Variant, Piece),
    restyle: impl Fn(Ink) -> Ink,
) {
    let lattice = fitted(painter, room, largest, variant.rules().pattern(piece));
    piece_on(painter, lattice, (theme, variant, piece), restyle);
}

/// The same, on a `lattice` that frames it.
pub(crate) fn piece_on(
    painter: &Painter,
    lattice: Lattice,
    (theme, variant, piece): (&Theme, &Variant, Piece),
    restyle: impl Fn(Ink) -> Ink,
) {
    let pattern = variant.rules().pattern(piece);
    let mut tiles = Tiles::new(painter, lattice);
    for (at, (own, ink)) in pattern.cells().zip(piece_blocks(theme, variant, piece)) {
        block(&mut tiles, theme, lattice.rect(at.x, at.y), own, restyle(ink));
    }
    tiles.paint(painter);
}

/// How a block looks if no shape gives it a colour.
pub(crate) fn plain_ink(theme: &Theme, block: Block) -> Ink {
    Ink::plain(if block.hits > 1 { theme.colors.ice } else { theme.colors.block })
}

/// Draws a board: its backing, its empty cells, and every block in the ink that `ink` gives it.
/// Rows above the visible ones are drawn only where they hold blocks.
pub(crate) fn board(
    painter: &Painter,
    theme: &Theme,
    lattice: Lattice,
    (board, markings): (&Board, &Markings),
    mut ink: impl FnMut(Point, Block) -> Ink,
) {
    backing(painter, theme, lattice, board);
    let (colors, floors) = (theme.colors, markings.floors(theme));
    let mut tiles = Tiles::new(painter, lattice);
    tiles.reserve((board.width() * board.height()) as usize);
    let clip = painter.clip_rect();
    for at in board.ys().flat_map(|y| (0..board.width()).map(move |x| Point::new(x, y))) {
        let (rect, cell) = (lattice.rect(at.x, at.y), board.get(at));
        if !clip.intersects(rect) {
            continue;
        }
        let block = cell.block().map(|block| (block, ink(at, block)));
        let shows_floor =
            block.map_or(cell == Cell::Empty, |(_, ink)| ink.is_fixed || !ink.color.is_opaque());
        if shows_floor && at.y >= 0 {
            tiles.add(rect, Sprite::Flat, floors[markings.tint(at)]);
        }
        match block {
            Some((_, ink)) if ink.color.a() == 0 => {}
            Some((block, ink)) => self::block(&mut tiles, theme, rect, block, ink),
            None if cell == Cell::Stone && at.y >= 0 => {
                tiles.add(rect, Sprite::Stone, colors.stone)
            }
            None => {}
        }
    }
    for at in markings.on_diagonal.iter().filter(|&&at| board.is_free(at)) {
        let rect = lattice.rect(at.x, at.y).shrink(lattice.cell * 0.3);
        tiles.add(rect, Sprite::Gem, colors.muted.gamma_multiply(0.55));
    }
    tiles.paint(painter);

    markings.paint_borders(painter, theme, lattice);
}

/// Adds a block to a batch, with its gem, and its fuse or its hits.
pub(crate) fn block(tiles: &mut Tiles, theme: &Theme, rect: Rect, block: Block, ink: Ink) {
    let number = block.fuse().or(Some(block.hits).filter(|&hits| hits > 1));
    // Half a bridge toward each block that it is joined to.
    for side in bits(block.bonds.into()).map(|side| Tiling::Squares.sides()[side as usize]) {
        let middle = rect.center() + 0.25 * rect.width() * in_cells(side);
        tiles.add(Rect::from_center_size(middle, 0.7 * rect.size()), Sprite::Flat, ink.color);
    }
    if block.gem {
        tiles.add(rect, Sprite::Block, theme.colors.stone.gamma_multiply_u8(ink.color.a()));
        let gem = theme.colors.gem.gamma_multiply_u8(ink.color.a());
        tiles.add(rect, Sprite::Gem, if block.letter.is_some() { ink.color } else { gem });
        if block.letter.is_some() && number.is_none() {
            tiles.mark(rect.scale_from_center(0.6), ink);
        }
    } else if block.fuse().is_some() {
        // It must not be taken for a shape of the same colour.
        tiles.add(rect, Sprite::Block, theme.colors.stone.gamma_multiply_u8(ink.color.a()));
        tiles.add(rect.scale_from_center(0.94), Sprite::Bur, ink.color);
    } else if block.hits > 1 && block.letter.is_none() {
        // Cracks say that the next clear breaks it. Its number keeps off them, if there is room.
        tiles.ice(rect, ink.color, block.hits == 2);
        let corner = rect.scale_from_center(0.72).translate(rect.size() * vec2(0.19, 0.21));
        let is_roomy = corner.width() >= 1.5 * SMALLEST_FOR_TEXT;
        return tiles.write(if is_roomy { corner } else { rect }, block.hits, ink.color.a());
    } else {
        // A number takes the pattern's place.
        tiles.block(
            rect,
            if number.is_some() { Ink { pattern: None, sign: None, ..ink } } else { ink },
        );
    }
    number.into_iter().for_each(|number| tiles.write(rect, number, ink.color.a()));
}

/// How far the rim, and the well within it, reach past cells that are `cell` points wide. A layout
/// leaves a gap for the widest.
fn rim_and_well(theme: &Theme, cell: f32) -> [f32; 2] {
    let well = (cell * 0.14).clamp(1.5, 4.0);
    [well + if theme.motif.is_some() { well / 2.0 } else { 1.0 }, well]
}

/// The dark well under the cells, which follows the outline of a board with holes.
fn backing(painter: &Painter, theme: &Theme, lattice: Lattice, board: &Board) {
    let [rim, well] = rim_and_well(theme, lattice.cell);
    let layers = [(theme.colors.rim, rim), (theme.colors.well, well)];
    if board.tiling() == Tiling::Hexagons {
        let mut tiles = Tiles::new(painter, lattice);
        for (color, rim) in layers {
            for at in board.points().filter(|&at| board.get(at) != Cell::Hole) {
                tiles.add(lattice.rect(at.x, at.y).expand(rim + 1.0), Sprite::Flat, color);
            }
        }
        return tiles.paint(painter);
    }
    // The first and the last cell of each box of cells.
    let mut runs: Vec<[Point; 2]> = Vec::new();
    for y in 0..board.height() {
        let mut x = 0;
        while x < board.width() {
            let length =
                (x..).take_while(|&x| board.get(Point::new(x, y)) != Cell::Hole).count() as i32;
            if length > 0 {
                let (first, last) = (Point::new(x, y), Point::new(x + length - 1, y));
                let is_above = |run: &&mut [Point; 2]| run[0].x == x && run[1] == last + Point::UP;
                match runs.last_mut().filter(is_above) {
                    Some(run) => run[1] = last,
                    None => runs.push([first, last]),
                }
            }
            x += length + 1;
        }
    }
    for (color, rim) in layers {
        for [first, last] in &runs {
            let run = lattice.rect(first.x, first.y).union(lattice.rect(last.x, last.y));
            painter.rect_filled(run.expand(rim), rim * 1.8, color);
        }
    }
}

/// A cell's column and row as a vector.
pub(crate) fn in_cells(at: Point) -> Vec2 {
    vec2(at.x as f32, at.y as f32)
}

/// Draws a board of `variant` in the middle of `room`, as a picture with nothing going on. Says
/// where its cells went.
pub(crate) fn still(
    painter: &Painter,
    theme: &Theme,
    room: Rect,
    variant: &Variant,
    (state, markings): (&Board, &Markings),
) -> Lattice {
    let (frame, scale) = (Frame::of_board(state), painter.pixels_per_point());
    let fit = |margin| Lattice::fit(room.shrink(margin), frame.size, 40.0, scale).framing(frame);
    let [rim, _] = rim_and_well(theme, fit(0.0).cell);
    let lattice = fit(rim + 0.5);
    let mut inks = Inks::default();
    board(&painter.with_clip_rect(room), theme, lattice, (state, markings), |_, block| {
        inks.of_block(theme, variant, block)
    });
    lattice
}

/// The inks of a variant's shapes and kinds, each worked out when it is first needed.
#[derive(Default)]
pub(crate) struct Inks {
    shapes: Vec<Option<Ink>>,
    kinds: BTreeMap<Letter, Ink>,
}

impl Inks {
    pub fn of_block(&mut self, theme: &Theme, variant: &Variant, block: Block) -> Ink {
        if let Some(letter) = block.letter {
            let ink = || kind_ink(theme, &variant.rules().kinds, letter);
            return *self.kinds.entry(letter).or_insert_with(ink);
        }
        let Some(shape) = block.shape() else { return plain_ink(theme, block) };
        self.shapes.resize(self.shapes.len().max(shape + 1), None);
        *self.shapes[shape].get_or_insert_with(|| shape_ink(theme, variant, shape))
    }
}

#[cfg(test)]
mod tests {
    use egui::{Context, Pos2, RawInput, Shape};

    use super::*;
    use crate::ui::theme::Themes;
    use crate::variant::Library;

    #[test]
    fn a_still_picture_keeps_its_rim_within_its_room() {
        let variant = Library::embedded().load("tens").unwrap();
        let theme = Themes::shipped().get("").wearing(variant.rules().look);
        let (state, ctx) = ((variant.board(), &Markings::default()), Context::default());
        for side in (40..420u16).step_by(7) {
            let room = Rect::from_min_size(Pos2::new(10.3, 20.0), Vec2::splat(side.into()));
            let show = |ui: &mut egui::Ui| _ = still(ui.painter(), &theme, room, &variant, state);
            let output = ctx.run_ui(RawInput::default(), show);
            let rim = output.shapes.iter().find_map(|it| match &it.shape {
                Shape::Rect(shape) if shape.fill == theme.colors.rim => Some(shape.rect),
                _ => None,
            });
            output.drop_without_applying_deltas();
            assert!(room.contains_rect(rim.unwrap()), "{rim:?} in {room}");
        }
    }
}
