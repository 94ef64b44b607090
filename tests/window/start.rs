//! Opening and closing the window.

use crate::harness::{Desktop, Driver};

#[test]
fn the_menu_opens_and_quit_closes_it() {
    let desktop = Desktop::new();
    let mut window = desktop.open(&[]);
    let quit = window.wait_for_text("Quit").find("Quit").unwrap();
    window.point_at(quit);
    desktop.xdotool(&["click", "1"]);
    assert!(window.wait_for_exit());
}

#[test]
fn without_a_display_it_says_what_to_do() {
    let desktop = Desktop::new();
    let output = desktop.command(&[]).env_remove("DISPLAY").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("no display") && message.contains("set DISPLAY"), "{message}");
    assert!(!message.contains(".rs:"), "{message}");
}

#[test]
fn without_a_driver_it_says_what_to_install() {
    let desktop = Desktop::new();
    let none = desktop.home().join("no-driver.json");
    let mut command = desktop.command(&[]);
    for list in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES"] {
        command.env(list, &none);
    }
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("needs Vulkan") && message.contains("mesa-vulkan"), "{message}");
    assert!(output.stdout.is_empty(), "ggez announces a fallback to OpenGL there");
}

#[test]
fn it_speaks_the_systems_language_until_one_is_chosen() {
    let desktop = Desktop::new();
    let in_korea = || {
        let mut command = desktop.command(&[]);
        command.env("LANGUAGE", "ko_KR");
        desktop.launch(command)
    };
    in_korea().wait_for_text("설정");
    desktop.write("settings.ron", r#"(language: "en")"#);
    in_korea().wait_for_text("Settings");
}

#[test]
fn key_caps_follow_the_keyboards_layout() {
    let desktop = Desktop::new();
    desktop.set_layout("fr");
    let mut window = desktop.open(&[]);
    window.click("Settings");
    window.click("Falling keys");
    // "Turn left" and "Half turn" are where a US keyboard has Z and A.
    let frame =
        window.wait("French caps", |frame| frame.find("W").is_some() && frame.find("Q").is_some());
    assert!(frame.find("Z").is_none() && frame.find("Space").is_some());
}

#[test]
fn the_commands_open_their_scenes() {
    let desktop = Desktop::new();
    let daily = ["daily", "--date", "2025-03-03"];
    let json = desktop.command(&daily).arg("--json").output().unwrap().stdout;
    let target = serde_json::from_slice::<serde_json::Value>(&json).unwrap()["target"].to_string();
    desktop.open(&daily).wait_for_text(&format!("Target {target}"));

    desktop.open(&["play", "classic", "--seed", "7"]).wait_for_fact("seed", 7);

    let run = desktop.command(&["run", "classic", "--moves", "HD HD", "--record", "it"]).output();
    assert!(run.unwrap().status.success());
    desktop.open(&["replay", "it"]).wait_for_text("Piece 2 / 2");
}

#[test]
fn typing_in_the_gallery_finds_a_game() {
    let desktop = Desktop::new();
    let mut window = desktop.open(&[]);
    window.open_page("race");
    window.click("Play");
    window.wait_for_fact("variant", "race");
}
