//! What differs between operating systems.

use egui::os::OperatingSystem;

use super::*;

#[test]
fn full_screen_has_a_key_that_the_system_leaves_free_and_the_menu_shows_it() {
    for (os, cap, keys) in [
        (OperatingSystem::Nix, "F11", "F11"),
        (OperatingSystem::Windows, "F11", "F11"),
        (OperatingSystem::Mac, "Ctrl+Cmd+F", "ctrl+cmd+f"),
    ] {
        let mut rig = Machine::new().menu();
        rig.shell.egui().set_os(os);
        rig.wait_for_text(cap);
        rig.keys("f ctrl+f");
        assert!(!rig.shell.wants_fullscreen(), "{os:?}");
        rig.keys(keys);
        assert!(rig.shell.wants_fullscreen(), "{os:?}");
    }
}

#[test]
fn full_screen_that_the_system_turned_on_is_kept_for_the_next_run() {
    let machine = Machine::new();
    let mut rig = machine.menu();
    rig.shell.set_fullscreen(true);
    rig.frame(0);
    drop(rig);
    assert!(machine.menu().shell.wants_fullscreen());
}

#[test]
fn the_menu_invites_a_dropped_file_only_where_one_can_be_dropped() {
    for works in [true, false] {
        let machine = Machine::new();
        machine.0.takes_dropped_files.set(works);
        let mut rig = machine.menu();
        rig.enter("gallery");
        rig.click("Your mods");
        assert_eq!(rig.wait_for_text("appear here as you save them").shows("drop a file"), works);
    }
}

#[test]
fn our_chooser_is_offered_where_the_system_may_have_shown_no_dialog() {
    let machine = Machine::new();
    let mut rig = machine.edit("placement");
    rig.keys("ctrl+shift+s");
    rig.wait_for_text("No file was chosen");
    rig.keys("Escape");
    rig.wait_for_fact("asking", false);

    rig.keys("ctrl+shift+s");
    rig.wait_for_text("No file was chosen");
    rig.keys("Return");
    rig.wait_for_text("Mods folder");
    rig.run(100);
    rig.type_text("mine");
    rig.keys("Return");
    rig.wait_for_fact("file", "mine.ron");
}

#[test]
fn the_credits_give_each_fonts_copyright_and_licence() {
    let mut rig = Machine::new().menu();
    rig.click("Settings");
    rig.click("Credits");
    let frame = rig.wait_for_text("The Inter Project Authors");
    for words in ["SIL Open Font License", "Source Foundry", "Bitstream", "Permission is hereby"] {
        assert!(frame.shows(words), "{words}");
    }
}
