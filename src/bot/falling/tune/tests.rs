//! That the shipped files come from their commands. If a digest here changes, they no longer do:
//! run those commands again, and pin the new digest.

use sha2::{Digest, Sha256};

use super::*;
use crate::variant::Library;

fn digest(text: &str) -> String {
    let body = &text[text.find("Weights(").unwrap()..];
    Sha256::digest(body)[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn a_seed_gives_the_same_weights_whatever_shipped_file_the_variant_names() {
    for bot in ["None", "\"retro\""] {
        let text =
            format!(r#"Variant(extends: "retro", board: (width: 5, height: 8), bot: {bot})"#);
        let variant = Variant::from_text(&text).unwrap();
        let text = tune(&variant, &mut Job { seed: 5, effort: 1, listener: &mut |_| {} }).unwrap();
        assert_eq!(digest(&text), "3c4b1d45", "with `bot: {bot}`");
    }
}

#[test]
fn a_seed_gives_the_same_network_and_it_learns() {
    let (game, mut pays) = (Game::new(&Library::embedded().load("versus").unwrap(), 0), Vec::new());
    let listener = &mut |line: &str| pays.push(line.split(' ').nth(4).unwrap().parse().unwrap());
    let network = network::fit(&game, 1500, &mut Job { seed: 5, effort: 100, listener });
    let (early, late): (&[f32], _) = pays.split_at(pays.len() / 2);
    assert!(late.iter().sum::<f32>() > early.iter().sum(), "{pays:?}");
    assert_eq!(digest(&Weights { network, ..FIRST_GUESSES }.text("")), "cba94210");
}

#[test]
fn each_shipped_file_is_as_its_command_writes_it() {
    for (name, file) in [
        ("versus", include_str!("../../../../data/bots/falling.ron")),
        ("retro", include_str!("../../../../data/bots/retro.ron")),
    ] {
        let variant = Library::embedded().load(name).unwrap();
        let job = Job { seed: 0, effort: 100, listener: &mut |_| {} };
        let Weights { survival, scoring, network, .. } = Weights::of(&variant).unwrap();
        let weights = Weights { survival, scoring, network, ..FIRST_GUESSES };
        let written = weights.text(&job.comment(&variant, "first guesses"));
        assert!(written == file.replace("\r\n", "\n"), "{name}");
    }
}
