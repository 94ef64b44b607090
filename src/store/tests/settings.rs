//! The settings file, as the program writes it and as people edit it.

use super::support::*;

fn home_with(bytes: impl AsRef<[u8]>) -> Home {
    let home = Home::new();
    write(&home.path("settings.ron"), bytes);
    home
}

#[test]
fn every_setting_survives_a_restart() {
    for home in [Home::new(), home_with("()"), home_with("Settings()"), home_with("(format: 1)")] {
        let mut profile = home.open();
        let it = &mut profile.settings;
        (it.theme, it.language, it.last_played) =
            ("light".into(), "ko".into(), "내 \"모드\"\\\n".into());
        for flag in [
            &mut it.reduced_motion,
            &mut it.patterns,
            &mut it.fullscreen,
            &mut it.muted,
            &mut it.live_figures,
            &mut it.handling.turn_on_entry,
            &mut it.handling.hold_on_entry,
            &mut it.handling.cancel_on_reverse,
            &mut it.handling.soft_drop_ends,
        ] {
            *flag ^= true;
        }
        (it.text_scale, it.volume, it.handling.repeat_ms) = (150, 3, 0);
        it.handling.turn_cut_ms = Some(20);
        it.keys =
            [("left".into(), vec!["KeyA".into(), "KeyJ".into()]), ("hold".into(), vec![])].into();
        it.seen.insert("falling".into());
        it.touch_controls = crate::store::settings::TouchControls::Buttons;
        profile.save_settings();
        let mut later = home.open();
        assert_eq!((later.take_warnings(), later.settings), (vec![], profile.settings));
    }
}

#[test]
fn a_file_saved_another_way_means_the_same() {
    let text = "// 설정\nSettings(\n    volume: 5,\n)\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others =
        [text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text.replace("Settings", "")];
    for bytes in others.map(String::into_bytes).into_iter().chain([utf16]) {
        let home = home_with(bytes);
        let mut profile = home.open();
        assert_eq!((profile.settings.volume, profile.take_warnings()), (5, vec![]));
    }
}

const SLIPS: &str = "Settings(\n    volme: 5,\n    text_scale: 9000,\n    muted: true, // Nights.\n    handling: (delay_ms: 90, repeat_ms: \"x\"),\n)\n";

#[test]
fn each_slip_is_placed_and_the_rest_is_used() {
    let home = home_with(SLIPS);
    let mut profile = home.open();
    let mut expected = Settings::default();
    (expected.muted, expected.handling.delay_ms) = (true, 90);
    assert_eq!(profile.settings, expected);
    let warnings = profile.take_warnings().join("\n");
    for part in [
        "settings.ron:2:5: unknown field `volme`; did you mean `volume`?",
        "settings.ron:3:17: the text's scale must be from 50 to 300, not 9000",
        "settings.ron:5:41: expected a whole number",
    ] {
        assert!(warnings.contains(part), "{warnings}");
    }
}

#[test]
fn saving_changes_only_the_value_that_changed() {
    let home = home_with(SLIPS);
    let mut profile = home.open();
    profile.settings.muted = false;
    profile.save_settings();
    assert_eq!(home.read("settings.ron"), SLIPS.replace("true", "false"));
}

#[test]
fn two_copies_keep_each_others_changes() {
    let home = Home::new();
    let (mut first, mut second) = (home.open(), home.open());
    (first.settings.volume, second.settings.muted) = (5, true);
    first.save_settings();
    second.save_settings();
    let settings = home.open().settings;
    assert_eq!((settings.volume, settings.muted), (5, true));
}

#[test]
fn a_file_that_does_not_parse_stays_until_it_must_be_written_and_is_then_kept_aside() {
    let broken = "Settings(\n    volume: 5\n    muted: true,\n)";
    let home = home_with(broken);
    let mut profile = home.open();
    assert_warned(&mut profile, &["settings.ron:"]);
    profile.save_settings();
    assert_eq!(home.read("settings.ron"), broken);
    profile.settings.volume = 9;
    profile.save_settings();
    assert_warned(&mut profile, &["kept as settings.ron.damaged-1"]);
    assert_eq!(
        (home.read("settings.ron.damaged-1").as_str(), home.open().settings.volume),
        (broken, 9)
    );
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_read_only_file_stays_as_it_is() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = Home::new();
    write(&home.path("dotfiles/it.ron"), "(volume: 1)");
    symlink(home.path("dotfiles/it.ron"), home.path("settings.ron")).unwrap();
    let mut profile = home.open();
    for (volume, mode) in [(2, 0o600), (3, 0o400)] {
        std::fs::set_permissions(home.path("dotfiles/it.ron"), PermissionsExt::from_mode(mode))
            .unwrap();
        profile.settings.volume = volume;
        profile.save_settings();
        assert_eq!(home.read("dotfiles/it.ron"), "(volume: 2)");
        assert_eq!(
            home.path("settings.ron").metadata().unwrap().permissions().mode() & 0o777,
            mode
        );
    }
    assert_warned(&mut profile, &["read-only"]);
}
