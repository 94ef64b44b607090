use egui::{Pos2, pos2};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::ui::stage::Arrangement;

const PHONES: [Vec2; 4] =
    [vec2(360.0, 640.0), vec2(390.0, 844.0), vec2(640.0, 360.0), vec2(844.0, 390.0)];

const NINE_BY_NINE: Needs = Needs {
    board: vec2(9.0, 9.0),
    largest: vec2(5.0, 5.0),
    is_falling: false,
    tray: 3,
    has_hold: false,
    previews: 0,
    gauges: 2,
    has_combo: true,
    figures: 2,
    has_target: false,
    buttons: 1,
    has_pad: false,
    can_lift: false,
    may_turn: false,
};

const WELL: Needs = Needs {
    board: vec2(10.0, 20.0),
    largest: vec2(4.0, 2.0),
    is_falling: true,
    tray: 0,
    has_hold: true,
    previews: 5,
    gauges: 3,
    buttons: 0,
    ..NINE_BY_NINE
};

fn arrange(size: Vec2, needs: Needs) -> Arrangement {
    Arrangement::new(&strips(Rect::from_min_size(Pos2::ZERO, size), false), &needs, 2.0)
}

prop_compose! {
    fn any_needs()(
        board in (1..=64u8, 1..=64u8),
        tallest in 1..=6u8,
        (tray, previews, gauges, figures, buttons) in
            (prop_oneof![1..=8usize, 1..=32usize], 0..=8usize, 1..=11usize, 0..=6usize, 0..=4usize),
        [is_falling, has_hold, has_target, has_pad, can_lift, may_turn] in any::<[bool; 6]>(),
    ) -> Needs {
        Needs {
            board: vec2(board.0.into(), board.1.into()),
            largest: vec2(4.0, tallest.into()),
            tray: if is_falling { 0 } else { tray },
            buttons: if is_falling { 0 } else { buttons },
            has_pad: has_pad && is_falling,
            can_lift: can_lift && !is_falling,
            has_combo: gauges % 2 == 0,
            may_turn, is_falling, has_hold, previews, gauges, figures, has_target,
        }
    }
}

/// A phone's size, or any other from 360 x 640 up, either way up.
fn any_size() -> impl Strategy<Value = Vec2> {
    let other = (360..1100u16, 640..2000u16, any::<bool>()).prop_map(|(short, long, turned)| {
        let size = vec2(short.into(), long.into());
        if turned { size.yx() } else { size }
    });
    prop_oneof![prop::sample::select(&PHONES[..]), other]
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn nothing_overlaps_or_leaves_the_screen_and_fingers_have_room(
        needs in any_needs(),
        size in any_size(),
        shows_keys in any::<bool>(),
        scale in prop::sample::select(&[1.0f32, 1.5, 2.625, 3.0][..]),
    ) {
        // The safe area need not start in the corner.
        let screen = Rect::from_min_size(pos2(47.0, 20.0), size);
        let strips = strips(screen, shows_keys);
        let view = Arrangement::new(&strips, &needs, scale);
        let Layout { lattice, mut board } = view.layout;
        let pixels = lattice.cell * scale;
        prop_assert!((pixels - pixels.round()).abs() < 0.01, "cells are whole pixels");
        let unrounded = (pixels + 1.0) / scale * needs.board.max_elem();
        prop_assert!(unrounded >= LARGEST_CELL, "the panels crowd out the board in {view:#?}");
        board.min.y -= needs.entry_rows() * lattice.cell;
        board.min.y -= if needs.has_target { TARGET_LINE } else { 0.0 };

        let mut parts = vec![board, view.score, view.gauges, view.figures, strips.footer];
        parts.extend(view.hold.iter().chain(&view.previews).chain(&view.slots).chain(&view.buttons));
        parts.extend(view.hands.iter().flatten());
        let ends = if strips.form == Form::Short { CORNER } else { strips.bar.width() / 2.0 };
        parts.push(strips.bar.with_max_x(strips.bar.left() + ends));
        parts.push(strips.bar.with_min_x(strips.bar.right() - ends));
        parts.retain(|part| part.is_positive());
        for (index, part) in parts.iter().enumerate() {
            prop_assert!(screen.expand(1.0).contains_rect(*part), "{part} in {view:#?}");
            let under = parts[..index].iter().find(|other| other.shrink(0.6).intersects(part.shrink(0.6)));
            prop_assert!(under.is_none(), "{part} over {under:?} in {view:#?}");
        }

        prop_assert!(screen.contains_rect(view.notice) && view.notice.height() >= 30.0);
        prop_assert!(view.featured == needs.gauges || view.gauges.height() >= 44.0, "{view:#?}");
        prop_assert!(view.featured == 0 || view.score.height() >= SCORE[0], "{view:#?}");
        prop_assert_eq!(view.previews.is_some_and(|it| it.height() > 40.0), needs.previews > 0);
        let hold_slot = usize::from(needs.has_hold && !needs.is_falling);
        prop_assert_eq!(view.slots.len(), needs.tray + hold_slot);
        prop_assert_eq!(view.buttons.len(), needs.buttons);
        let slots = view.slots.iter().map(|slot| slot.expand(INSET).size());
        // A thumb has up to two rows of three buttons.
        let keys = view.hands.iter().flatten().map(|hand| hand.size() / vec2(3.0, 2.0));
        for size in slots.chain(keys).chain(view.buttons.iter().map(Rect::size)) {
            prop_assert!(size.min_elem() >= TARGET - 0.01, "{size} in {view:#?}");
        }
    }

    #[test]
    fn a_grid_tiles_its_room(count in 1..=32usize, width in 50.0..900f32, height in 50.0..900f32) {
        let room = Rect::from_min_size(pos2(5.0, 7.0), vec2(width, height));
        let parts = grid(room, count, Vec2::splat(1.0));
        prop_assert_eq!(parts.len(), count);
        prop_assert!(parts[0].area() * count as f32 > room.area() / 2.0);
        for (index, part) in parts.iter().enumerate() {
            prop_assert!(room.expand(0.01).contains_rect(*part));
            prop_assert!(parts[..index].iter().all(|other| !other.shrink(0.01).intersects(*part)));
        }
    }
}

#[test]
fn an_upright_phone_has_the_score_above_a_board_as_wide_as_itself_and_a_large_tray_below() {
    let daily = Needs { has_target: true, buttons: 0, ..NINE_BY_NINE };
    let with_previews = Needs { previews: 2, ..NINE_BY_NINE };
    let cases = |&size| [daily, NINE_BY_NINE, with_previews].map(|needs| (size, needs));
    for (size, needs) in PHONES[..2].iter().flat_map(cases) {
        let view = arrange(size, needs);
        let board = view.layout.board;
        assert!(board.width() >= size.x * 0.89, "{view:#?}");
        assert!(view.score.bottom() < board.top() && board.bottom() < view.slots[0].top());
        assert!(view.slots.iter().all(|slot| slot.size().min_elem() >= 90.0), "{view:#?}");
    }
}

#[test]
fn the_score_and_the_combo_are_over_the_middle_of_a_placement_board() {
    for size in [PHONES[1], vec2(800.0, 600.0), vec2(1280.0, 720.0)] {
        for (gauges, featured) in [(2, 2), (3, 3), (6, 2)] {
            let view = arrange(size, Needs { gauges, ..NINE_BY_NINE });
            let gap = view.layout.board.center_top() - view.score.center_bottom();
            assert!(gap.x.abs() <= 1.0 && (0.0..12.0).contains(&gap.y), "{view:#?}");
            assert!(view.score.height() >= 70.0 && view.featured == featured, "{view:#?}");
        }
    }
}

#[test]
fn a_board_has_the_whole_height_of_a_phone_on_its_side() {
    for (size, needs) in PHONES[2..].iter().flat_map(|&size| [(size, WELL), (size, NINE_BY_NINE)]) {
        assert!(arrange(size, needs).layout.board.height() >= size.y * 0.85, "{size} {needs:?}");
    }
}

#[test]
fn a_falling_games_panels_go_where_its_board_has_least_use_for_the_room() {
    let tall = arrange(PHONES[0], WELL);
    assert!(tall.previews_run_down && tall.layout.lattice.cell >= 23.0, "{tall:#?}");
    let with_pad = arrange(PHONES[0], Needs { has_pad: true, ..WELL });
    assert!(with_pad.gauges.left() > with_pad.layout.board.right(), "{with_pad:#?}");
    assert!(with_pad.layout.lattice.cell >= 20.0);
    let wide = arrange(PHONES[0], Needs { board: vec2(24.0, 20.0), ..WELL });
    assert!(!wide.previews_run_down && wide.layout.board.width() >= 330.0, "{wide:#?}");
}

#[test]
fn the_coming_pieces_are_close_above_a_short_board() {
    let view = arrange(PHONES[1], Needs { board: vec2(10.0, 10.0), ..WELL });
    let gap = view.layout.board.top() - view.previews.unwrap().bottom();
    assert!((0.0..1.5 * view.layout.lattice.cell).contains(&gap), "{view:#?}");
}

#[test]
fn twelve_pentominoes_and_any_of_their_boards_are_comfortable_on_a_phone() {
    let puzzle = Needs { tray: 12, buttons: 3, can_lift: true, may_turn: true, ..NINE_BY_NINE };
    for board in
        [vec2(10.0, 6.0), vec2(12.0, 5.0), vec2(15.0, 4.0), vec2(20.0, 3.0), vec2(3.0, 20.0)]
    {
        for size in PHONES {
            let view = arrange(size, Needs { board, figures: 0, ..puzzle });
            assert!(view.layout.lattice.cell >= 26.0, "{board} on {size}: {view:#?}");
            assert!(view.slots[0].size().min_elem() >= 46.0, "{board} on {size}: {view:#?}");
        }
    }
}
