use egui::Color32;

use super::look::luminance;
use super::{Theme, Themes};
use crate::storage::{Home, Memory};
use crate::variant::rules::top_level::LOOK;

/// The contrast ratio of the Web Content Accessibility Guidelines.
fn contrast(a: Color32, b: Color32) -> f32 {
    let [a, b] = [a, b].map(|color| luminance(color.into()));
    (a.max(b) + 0.05) / (a.min(b) + 0.05)
}

/// Each shipped theme in each look, and what to call that.
fn every_look() -> Vec<(String, Theme)> {
    let (themes, mut all) = (Themes::shipped(), Vec::new());
    for name in themes.names() {
        let wear = |&(title, look)| (format!("{name} in {title}"), themes.get(name).wearing(look));
        all.extend(LOOK.kind.choices.iter().map(wear));
    }
    all
}

#[test]
fn text_is_readable_on_every_ground_of_every_shipped_theme_in_every_look() {
    for (name, theme) in every_look() {
        let c = theme.colors;
        let least = if theme.name == "high-contrast" { 7.0 } else { 4.3 };
        let scenery = theme.motif.map(|_| c.sky.blend(theme.motif_ink()));
        for ink in [c.text, c.muted, c.accent, c.good, c.bad] {
            for ground in [c.sky, c.ground, c.surface, c.raised, c.well] {
                assert!(contrast(ink, ground) >= least, "{name}: {ink:?} on {ground:?}");
            }
            assert!(scenery.is_none_or(|it| contrast(ink, it) >= 3.8), "{name}: {ink:?}");
        }
        assert!(contrast(c.on_accent, c.accent) >= least, "{name}");
    }
}

#[test]
fn a_block_shows_on_the_board_in_every_look_whatever_colour_its_file_gives() {
    for (name, theme) in every_look() {
        let c = theme.colors;
        let own = [[0, 0, 0], [255, 255, 255], [0, 0, 255], [255, 255, 0], [128, 0, 128]];
        let own = own.map(|rgb| theme.shape_color(0, Some(rgb)));
        let least = if theme.name == "high-contrast" { 4.0 } else { 1.35 };
        for color in own.iter().chain(&theme.palette).chain(&[c.block, c.stone, c.ice, c.gem]) {
            assert!(contrast(*color, c.cell) > least, "{name}: {color:?}");
        }
        assert!(contrast(c.cell, c.cell_alt) > 1.12, "{name}: boxes are hard to tell apart");
    }
}

#[test]
fn looks_differ_as_far_as_the_theme_allows_and_come_off_again() {
    let all = every_look();
    for (index, (name, theme)) in all.iter().enumerate() {
        assert!(all[..index].iter().all(|(_, other)| other.colors != theme.colors), "{name}");
        let has_scenery = theme.look != Default::default() && theme.name != "high-contrast";
        assert_eq!(theme.motif.is_some(), has_scenery, "{name}");
        assert_eq!(theme.wearing(Default::default()), *Themes::shipped().get(&theme.name));
    }
    let mut themes = Themes::shipped();
    themes.add("mine", "(looks: Off)").unwrap();
    let worn = themes.get("mine").wearing(LOOK.kind.choices[1].1);
    assert_eq!((worn.colors, worn.motif), (themes.get("dark").colors, None));
}

#[test]
fn a_theme_changes_only_what_it_names() {
    let mut themes = Themes::shipped();
    themes.add("mint", r##"(extends: "light", colors: (accent: "#00aa88"))"##).unwrap();
    let (mint, light) = (themes.get("mint"), themes.get("light"));
    assert_eq!(mint.colors.accent, Color32::from_rgb(0, 0xaa, 0x88));
    assert_eq!((mint.colors.sky, mint.dark), (light.colors.sky, false));
}

#[test]
fn a_players_theme_extends_another_whatever_their_names() {
    let home = Home::in_memory(&Memory::default());
    for (name, text) in [
        ("a", r#"(extends: "b")"#),
        ("b", r#"(extends: "c")"#),
        ("c", r#"(extends: "light")"#),
        ("ring", r#"(extends: "ring")"#),
    ] {
        let path = home.folder().unwrap().join(format!("themes/{name}.ron"));
        home.storage().replace(&path, text.as_bytes()).unwrap();
    }
    let (themes, faults) = Themes::of(&home);
    assert_eq!(themes.get("a").colors, themes.get("light").colors);
    assert!(matches!(&faults[..], [only] if only.contains("ring.ron")), "{faults:?}");
}

#[test]
fn a_faulty_theme_is_refused_with_its_cause() {
    for (text, cause) in [
        ("(\ncolors: (accent: \"mauve\"))", "\"mauve\" is not a colour"),
        ("(\n\ncolours: ())", "3:1: "),
        ("(palette: [])", "at least one colour"),
        ("(lightness: (0.9, 0.1))", "the smaller first"),
        ("(lightness: (NaN, 0.1))", "the smaller first"),
        ("(looks: Half)", "`Full`"),
        ("(chroma: -1.0)", "from 0 to 1"),
        ("(extends: \"dusk\")", "not one of dark, light"),
    ] {
        let error = Themes::shipped().add("mine", text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_theme_in_format_1_opens_and_a_newer_one_is_refused() {
    let sample = include_str!("../../../tests/profile/fixtures/1/written/theme.ron");
    let with = |fields| sample.replace("Theme(", &format!("Theme({fields}"));
    let mut themes = Themes::shipped();
    for text in [with(""), with("format: 1,")] {
        themes.add("mine", &text).unwrap();
        assert_eq!(themes.get("mine").palette_color(1), Color32::from_rgb(0xb3, 0x54, 0x1e));
    }
    let error = themes.add("mine", &with("glow: Soft(0.5), format: 2,")).unwrap_err();
    assert!(error.contains("has format 2") && error.contains("update Gridlark"), "{error}");
    assert!(themes.add("mine", &with("format: 0,")).is_err());
}
