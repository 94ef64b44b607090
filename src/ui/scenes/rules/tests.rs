use super::{attack, sentences};
use crate::game::Game;
use crate::ui::text::Text;
use crate::variant::Variant;
use crate::variant::rules::samples;

/// The fields and sections that change play and have no sentence, each with the reason.
const WITHOUT_SENTENCE: [(&str, &str); 11] = [
    ("extends", "the page describes the rules that result"),
    ("board.cells", "the page draws the board"),
    ("board.regions", "the page draws the board"),
    ("shapes", "the page draws the shapes"),
    ("options", "the lobby has a control for each, beside the page"),
    ("scoring", "the points card has a table and the formulas"),
    ("attack.sends", "the attacks card has a table"),
    ("counters", "the points card has the formulas"),
    ("tick", "it only times formulas"),
    ("daily", "a day's target is shown with that day's game"),
    ("piece.enters", "the first piece shows it"),
];

fn sentences_of(variant: &Variant, text: &Text) -> Vec<String> {
    let game = Game::new(variant, 1);
    let sections = [sentences::aim(&game, text)].into_iter().chain(sentences::details(&game, text));
    let attacks = variant.traits().has_attack.then(|| attack::sentences(&game, text));
    sections.flat_map(|section| section.lines).chain(attacks.into_iter().flatten()).collect()
}

#[test]
fn every_field_that_changes_play_changes_the_page() {
    let text = Text::new("en");
    let (mut missing, mut used) = (Vec::new(), Vec::new());
    for change in samples::changes().into_iter().filter(|change| !change.field.is_presentation) {
        if sentences_of(&change.before, &text) == sentences_of(&change.after, &text) {
            let path = change.field.path;
            let covers = |exempt: &&str| *exempt == path || path.split('.').next() == Some(exempt);
            match WITHOUT_SENTENCE.into_iter().map(|(exempt, _)| exempt).find(covers) {
                Some(exempt) => used.push(exempt),
                None => missing.push(change.name),
            }
        }
    }
    assert!(missing.is_empty(), "the rules page says nothing of {missing:#?}");
    for (exempt, _) in WITHOUT_SENTENCE {
        assert!(used.contains(&exempt), "`{exempt}` has a sentence, so it needs no exemption");
    }
}

#[test]
fn times_are_those_at_the_start_of_the_game() {
    let game = r#"(extends: "classic", timing: (gravity: Frames("30 * level"), entry: 100))"#;
    let lines = sentences_of(&Variant::from_text(game).unwrap(), &Text::new("en"));
    for line in [
        "At the start, a piece falls one row every 500 ms.",
        "The next piece comes 100 ms after one locks.",
    ] {
        assert!(lines.iter().any(|said| said == line), "{line} is not in {lines:#?}");
    }
}

#[test]
fn a_game_with_no_clears_says_so_and_its_goal_is_filled_in() {
    let game =
        r#"(extends: "classic", clears: [], board: (cells: ["2*"]), goal: (text: "Fill {free}"))"#;
    let lines = sentences_of(&Variant::from_text(game).unwrap(), &Text::new("en"));
    let of_clears: Vec<_> = lines.iter().filter(|it| it.to_lowercase().contains("clear")).collect();
    assert_eq!(of_clears, ["Nothing clears in this game."]);
    assert_eq!(lines[0], "Fill 198");
}
