use proptest::prelude::*;

use super::*;
use crate::variant::Library;

fn shipped(name: &str) -> Variant {
    Library::embedded().load(name).unwrap()
}

fn read(text: &str, variant: &Variant) -> Result<(Board, Option<Queue>), String> {
    let fumen = Fumen::find(text).unwrap();
    Ok((fumen.board(variant)?, fumen.queue(variant)?))
}

#[test]
fn a_plain_field_is_written_as_other_programs_write_it() {
    let classic = shipped("classic");
    let text = |art| write(&classic, &classic.parse_board(art).unwrap(), &Queue::default());
    assert_eq!([text("."), text("####")].map(Option::unwrap), ["v115@vhAAgH", "v115@bhD8PeAgH"]);
}

#[test]
fn colours_and_quizzes_go_by_the_forms_of_the_shapes() {
    let mut field = [[0; WIDTH]; HEIGHT];
    field[HEIGHT - 1][..8].copy_from_slice(&[1, 2, 3, 4, 5, 6, 7, GREY]);
    let text = page::write(&field, "#Q=[S](t)JL;and then a quad");
    // These two draw their shapes different ways up.
    for variant in ["classic", "retro"].map(shipped) {
        let (board, queue) = read(&text, &variant).unwrap();
        let name = |shape: Option<usize>| shape.map_or("-", |it| variant.shapes()[it].name());
        assert_eq!(board.blocks().map(|(_, it)| name(it.shape())).collect::<String>(), "ILOZTJS-");
        let (held, pieces) =
            (variant.parse_queue("S").unwrap().pop(), variant.parse_queue("T,J,L"));
        assert_eq!(queue, Some(Queue { held, pieces: pieces.unwrap() }));
    }
    let dots =
        r##"(mode: Falling, board: (width: 10, height: 9), shapes: [(name: "S", art: ["#"])])"##;
    let fault = read(&text, &Variant::from_text(dots).unwrap()).unwrap_err();
    assert!(fault.contains("deals `S`"), "{fault}");
}

#[test]
fn a_comment_that_is_cut_short_spoils_only_the_queue() {
    let text = page::write(&[[0; WIDTH]; HEIGHT], "#Q=[](T)IO");
    let (fumen, classic) = (Fumen::find(&text[..text.len() - 1]).unwrap(), shipped("classic"));
    assert!(fumen.board(&classic).is_ok());
    assert!(fumen.queue(&classic).unwrap_err().contains("cut short"));
}

#[test]
fn a_board_that_a_fumen_would_change_is_not_written() {
    for (name, art) in [("classic", "#@"), ("classic", "#2"), ("pairs", "#")] {
        let variant = shipped(name);
        assert_eq!(write(&variant, &variant.parse_board(art).unwrap(), &Queue::default()), None);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_position_comes_back_as_it_was_written(
        cells in prop::collection::vec(0..12_usize, 0..=200),
        held in prop::option::of(0..7_usize),
        shapes in prop::collection::vec(0..7_usize, 1..30),
    ) {
        let (classic, piece) = (shipped("classic"), |shape| Piece::new(shape, 0));
        let mut board = classic.board().clone();
        for (index, cell) in (0..).zip(cells).filter(|&(_, cell)| cell < 8) {
            let mut block = Block::PLAIN;
            if cell < 7 {
                block.provenance = Provenance::placed(cell, Duration::ZERO);
            }
            board.set(Point::new(index % 10, 19 - index / 10), Cell::Block(block));
        }
        let queue = Queue { held: held.map(piece), pieces: shapes.into_iter().map(piece).collect() };
        let (back, dealt) = read(&write(&classic, &board, &queue).unwrap(), &classic).unwrap();
        prop_assert!(back.blocks().map(|it| it.1.shape()).eq(board.blocks().map(|it| it.1.shape())));
        prop_assert_eq!((back, dealt), (board, Some(queue)));
    }

    #[test]
    fn any_comment_is_a_queue_or_an_error(comment in "[A-Za-z0-9+/]{0,40}") {
        let answer = read(&format!("v115@vhAAgWMA{comment}"), &shipped("classic"));
        prop_assert_eq!(answer.is_ok(), comment.len() >= 15);
    }
}
