//! Opening and closing the window.

use crate::harness::Desktop;

#[test]
fn the_menu_opens_and_quit_closes_it() {
    let Some(desktop) = Desktop::new() else { return };
    let mut window = desktop.open(&[]);
    let quit = window.wait_for_text("Quit").find("Quit").unwrap();
    window.point_at(quit);
    desktop.xdotool(&["click", "1"]);
    assert!(window.wait_for_exit());
}

#[test]
fn without_a_display_it_says_what_to_do() {
    let Some(desktop) = Desktop::new() else { return };
    let output = desktop.command(&[]).env_remove("DISPLAY").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("no display") && message.contains("set DISPLAY"), "{message}");
    assert!(!message.contains(".rs:"), "{message}");
}

#[test]
fn without_a_driver_it_says_what_to_install() {
    let Some(desktop) = Desktop::new() else { return };
    let none = desktop.home().join("no-driver.json");
    let mut command = desktop.command(&[]);
    for list in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
        command.env(list, &none);
    }
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("mesa-vulkan-drivers"), "{message}");
}

#[test]
fn it_speaks_the_systems_language_until_one_is_chosen() {
    let Some(desktop) = Desktop::new() else { return };
    let in_korea = || {
        let mut command = desktop.command(&[]);
        command.env("LANGUAGE", "ko_KR");
        desktop.launch(command)
    };
    in_korea().wait_for_text("설정");
    desktop.write("settings.ron", r#"(language: "en")"#);
    in_korea().wait_for_text("Settings");
}
