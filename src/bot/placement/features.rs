//! What the bot notices about a board. Nothing here assumes a size or a shape.
//!
//! The *outline* features take a few dozen instructions and guide the search. The rest ask how the
//! variant's own shapes would fare, and are worked out for the few boards that the search ends on.

use super::bits::Bits;
use super::model::{Gap, Model, Stamp};

/// How many of [`NAMES`] are outline features.
pub(super) const OUTLINE: usize = 8;
/// How many come next from [`texture`], from [`fill`] and from [`Probes::chances`].
const TEXTURE: usize = 8;
const FILL: usize = 12;
const CHANCES: usize = 16;
pub(super) const COUNT: usize = NAMES.len();

/// The features' names in weights files, in the order of [`Features`].
pub(super) const NAMES: [&str; OUTLINE + TEXTURE + FILL + CHANCES] = [
    "blocks",
    "rim_blocks",
    "edges",
    "seam_edges",
    "corners",
    "rim_corners",
    "slots",
    "dead_ends",
    "pits",
    "core_blocks",
    "rim_slots",
    "checkers",
    "off_bars",
    "off_squares",
    "open_squares",
    "open_big_squares",
    "lines_1",
    "lines_2",
    "lines_3",
    "lines_4",
    "lines_5",
    "lines_empty",
    "areas_1",
    "areas_2",
    "areas_3",
    "areas_4",
    "areas_5",
    "areas_empty",
    "fit_0",
    "fit_1",
    "fit_3",
    "fit_7",
    "scarcity",
    "snug",
    "clear",
    "clear_twice",
    "clear_cells",
    "scarce_no_clear",
    "awkward",
    "one_room",
    "one_room_no_clear",
    "few_places",
    "scarce_loose",
    "clear_groups",
];

pub(super) type Features = [f32; COUNT];

/// The most shapes, and cells in all, that features are worked out over. A larger set is sampled.
pub(super) const PROBES: usize = 64;
const PINS: usize = 256;

/// The open cells by the sides on which they are blocked.
struct Sides<const N: usize> {
    /// How many are blocked on the earlier side of an axis, summed over the axes.
    edges: i32,
    /// Blocked on some side of every axis.
    corners: Bits<N>,
    /// Blocked on both sides of some axis.
    slots: Bits<N>,
    /// Blocked on every side but one at most.
    dead_ends: Bits<N>,
    pits: Bits<N>,
}

impl<const N: usize> Sides<N> {
    #[inline(always)]
    fn of(model: &Model<N>, open: Bits<N>) -> Self {
        let (left, right) = (open - open.ahead(1), open - open.back(1));
        let (above, below) = (open - open.ahead(model.row()), open - open.back(model.row()));
        let edges = left.count() + above.count();
        let corners = (left | right) & (above | below);
        let slots = (left & right) | (above & below);
        let (dead_ends, pits) = (corners & slots, left & right & above & below);
        let Some((ahead, back)) = model.slanted(open) else {
            return Self { edges, corners, slots, dead_ends, pits };
        };
        let (either, both) = (open - (ahead & back), open - (ahead | back));
        Self {
            edges: edges + (open - ahead).count(),
            corners: corners & either,
            slots: slots | both,
            dead_ends: (dead_ends & both) | (pits & either),
            pits: pits & both,
        }
    }
}

/// The first features of [`NAMES`].
#[inline(always)]
pub(super) fn outline<const N: usize>(model: &Model<N>, open: Bits<N>) -> [i32; OUTLINE] {
    let sides = Sides::of(model, open);
    let seams = ((open ^ open.ahead(1)) & model.seam_left).count()
        + ((open ^ open.ahead(model.row())) & model.seam_above).count();
    [
        (model.cells - open).count(),
        (model.rim - open).count(),
        sides.edges,
        seams,
        sides.corners.count(),
        (sides.corners & model.rim).count(),
        sides.slots.count(),
        sides.dead_ends.count(),
    ]
}

/// The shapes that might be dealt next, arranged for asking about all of them at once.
pub(super) struct Probes<const N: usize> {
    probes: Vec<Probe<N>>,
    /// The distinct offsets of all their cells, so that the board is shifted once for each.
    offsets: Vec<usize>,
    /// A pin is one cell of one probe: the probe's number and the cell's offset.
    pins: Vec<(u8, u16)>,
    /// For each distance, the pins whose probe has another cell that far on.
    mates: Vec<Bits<{ PINS / 64 }>>,
    /// The most cells that a probe has.
    reach: usize,
}

/// One shape that might be dealt. `anchors` and `spans` are its [`Stamp`]'s.
struct Probe<const N: usize> {
    anchors: Bits<N>,
    spans: Bits<N>,
    /// Its cells, as places in [`Probes::offsets`].
    cells: Vec<u8>,
    /// Its chance of being dealt.
    odds: f32,
}

/// Working memory for [`Probes::features`].
#[derive(Default)]
pub(super) struct Scratch<const N: usize> {
    shifted: Vec<Bits<N>>,
    fits: Vec<Bits<N>>,
    gaps: Vec<Gap<N>>,
}

impl<const N: usize> Probes<N> {
    /// Takes pieces with their relative odds, as many as there is room for.
    pub(super) fn new(pieces: &[(Stamp<N>, f32)]) -> Self {
        let (mut probes, mut offsets, mut pins) = (Vec::new(), Vec::new(), Vec::new());
        let (mut mates, mut reach) = (Vec::new(), 0);
        for (piece, odds) in pieces {
            if probes.len() == PROBES || pins.len() + piece.offsets.len() > PINS {
                continue;
            }
            let mut cells = Vec::new();
            for (i, &offset) in piece.offsets.iter().enumerate() {
                let known = offsets.iter().position(|&other| other == offset);
                cells.push(known.unwrap_or(offsets.len()) as u8);
                offsets.extend(known.is_none().then_some(offset));
                for distance in piece.offsets[i..].iter().map(|later| later - offset) {
                    mates.resize(mates.len().max(distance + 1), Bits::EMPTY);
                    mates[distance].insert(pins.len());
                }
                pins.push((probes.len() as u8, offset as u16));
            }
            reach = reach.max(cells.len());
            probes.push(Probe { anchors: piece.anchors, spans: piece.spans, cells, odds: *odds });
        }
        let total: f32 = probes.iter().map(|probe| probe.odds).sum();
        for probe in &mut probes {
            probe.odds /= total.max(f32::MIN_POSITIVE);
        }
        Self { probes, offsets, pins, mates, reach }
    }

    #[inline(always)]
    pub(super) fn features(
        &self,
        model: &Model<N>,
        open: Bits<N>,
        scratch: &mut Scratch<N>,
    ) -> Features {
        let mut all = [0.0; COUNT];
        let (counts, chances) = all.split_at_mut(COUNT - CHANCES);
        let (outline, texture, fill) =
            (outline(model, open), texture(model, open), fill(model, open));
        // A flattened iterator would not be inlined, and this runs for every board that is judged.
        let mut next = 0;
        for part in [&outline[..], &texture, &fill] {
            for &count in part {
                counts[next] = count as f32;
                next += 1;
            }
        }
        chances.copy_from_slice(&self.chances(model, open, scratch));
        all
    }

    /// How the next shape would fare, each as a sum over shapes weighted by their odds.
    #[inline(always)]
    fn chances(&self, model: &Model<N>, open: Bits<N>, scratch: &mut Scratch<N>) -> [f32; CHANCES] {
        scratch.shifted.resize(self.offsets.len(), Bits::EMPTY);
        for (shifted, &offset) in scratch.shifted.iter_mut().zip(&self.offsets) {
            *shifted = open.back(offset);
        }
        scratch.fits.resize(self.probes.len(), Bits::EMPTY);
        for (fits, probe) in scratch.fits.iter_mut().zip(&self.probes) {
            let mut anchors = probe.anchors;
            for &cell in &probe.cells {
                anchors = anchors & scratch.shifted[usize::from(cell)];
            }
            *fits = anchors;
        }
        let (mut once, mut twice, mut groups) = (0u64, 0u64, 0);
        model.gaps(open, self.reach, &mut scratch.gaps);
        for gap in &scratch.gaps {
            let fillers = self.fillers(gap, &scratch.fits);
            twice |= once & fillers;
            once |= fillers;
            groups += i32::from(fillers != 0);
        }
        let mut sums = [0.0; CHANCES];
        let row = model.row();
        for (i, (probe, &fits)) in self.probes.iter().zip(&scratch.fits).enumerate() {
            let flag = |is: bool| f32::from(u8::from(is));
            let places = fits.count();
            let mut slides = fits.ahead(1) | fits.back(1) | fits.ahead(row) | fits.back(row);
            if let Some((ahead, back)) = model.slanted(fits) {
                slides = slides | ahead | back;
            }
            let snug = flag(!(fits - slides).is_empty());
            let (clears, scarcity) = (flag(once >> i & 1 == 1), 1.0 / (1 + places) as f32);
            // Whether every place overlaps the first, so that one other shape may take them all.
            let first = { fits }.pop().unwrap_or(0);
            let crowded = flag((fits - probe.spans.ahead(first)).is_empty());
            let terms = [
                flag(places == 0),
                flag(places <= 1),
                flag(places <= 3),
                flag(places <= 7),
                scarcity,
                snug,
                clears,
                flag(twice >> i & 1 == 1),
                clears * probe.cells.len() as f32,
                scarcity * (1.0 - clears),
                (1.0 - snug) * (1.0 - clears),
                crowded,
                crowded * (1.0 - clears),
                places as f32 * scarcity * scarcity * 4.0,
                scarcity * scarcity * (1.0 - snug),
                // The last is a count, set below. It has a place here to fill a vector register.
                0.0,
            ];
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum += probe.odds * term;
            }
        }
        sums[CHANCES - 1] = groups as f32;
        sums
    }

    /// The probes that can fill `gap`, as a bit each.
    #[inline(always)]
    fn fillers(&self, gap: &Gap<N>, fits: &[Bits<N>]) -> u64 {
        let (mut pattern, mut pins) = (gap.pattern, self.mates[0]);
        while let Some(distance) = pattern.pop() {
            let Some(&mates) = self.mates.get(distance) else { return 0 };
            pins = pins & mates;
        }
        let mut fillers = 0;
        pins.each(
            #[inline(always)]
            |pin| {
                let (probe, offset) = self.pins[pin];
                let anchor = gap.first.wrapping_sub(usize::from(offset));
                fillers |= u64::from(fits[usize::from(probe)].has(anchor)) << probe;
            },
        );
        fillers
    }
}

/// Small patterns of open cells, beyond the outline.
#[inline(always)]
fn texture<const N: usize>(model: &Model<N>, open: Bits<N>) -> [i32; TEXTURE] {
    let row = model.row();
    let sides = Sides::of(model, open);
    let (right, below) = (open.back(1), open.back(row));
    let across = below.back(1);
    let checkers = ((open & across) - (right | below)) | ((right & below) - (open | across));
    let (flat, tall) = (open & right & open.ahead(1), open & below & open.ahead(row));
    let off_bars = (open - (flat | flat.ahead(1) | flat.back(1))).count()
        + (open - (tall | tall.ahead(row) | tall.back(row))).count();
    let (pits, core_blocks) = (sides.pits.count(), (model.core - open).count());
    let rim_slots = (sides.slots & model.rim).count();
    if let Some((ahead, back)) = model.slanted(open) {
        // A triangle is the tightest clump of hexagons, and a cell with its six neighbours the next.
        let leaning = open & ahead & back;
        let leaning = leaning | leaning.ahead(model.stride - 1) | leaning.back(model.stride - 1);
        let (down, up) = (open & right & below, open & back & below);
        let in_down = down | down.ahead(1) | down.ahead(row);
        let in_up = up | up.ahead(model.stride - 1) | up.ahead(row);
        return [
            pits,
            core_blocks,
            rim_slots,
            0,
            off_bars + (open - leaning).count(),
            (open - (in_down | in_up)).count(),
            (down.count() + up.count()) / 2,
            (flat & tall & ahead & back).count(),
        ];
    }
    let squares = open & right & below & across;
    let tops = squares | squares.ahead(1);
    [
        pits,
        core_blocks,
        rim_slots,
        checkers.count(),
        off_bars,
        (open - (tops | tops.ahead(row))).count(),
        squares.count(),
        (flat & flat.ahead(row) & flat.back(row)).count(),
    ]
}

/// How many lines, then how many other groups, lack 1 to 5 cells, and how many are untouched.
#[inline(always)]
fn fill<const N: usize>(model: &Model<N>, open: Bits<N>) -> [i32; FILL] {
    // One more count takes the groups that are neither, which spares a branch.
    let mut counts = [0; FILL + 1];
    for group in &model.groups {
        let missing = (group.cells & open).count();
        let base = if group.straight { 0 } else { 6 };
        let near = if (1..=5).contains(&missing) { base + missing - 1 } else { FILL as i32 };
        counts[if missing == group.size { base + 5 } else { near } as usize] += 1;
    }
    std::array::from_fn(|i| counts[i])
}
