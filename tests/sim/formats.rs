//! The terminal report, the web page and CSV.

use super::*;

#[test]
fn both_reports_have_every_section_and_the_figures_of_the_json() {
    let folder = Folder::with(&[]);
    let args = "placement --games 60 --bot random";
    let median = folder.json(args)["summary"]["score"]["median"]["value"].to_string();
    let (text, html) = (folder.text(args), folder.text(&format!("{args} --html")));
    let titles = [
        "Survival",
        "Scores",
        "Lengths",
        "Shapes that end games",
        "The board",
        "Combos",
        "Suggested daily targets",
        "Dealing limits",
    ];
    for title in titles {
        assert!(text.lines().any(|line| line == title), "no {title} in\n{text}");
        assert!(html.contains(&format!("<h2>{title}</h2>")), "no {title}");
    }
    assert!(flowed(&text).contains(&format!("Median score {median} ")), "{text}");
    assert!(html.contains(&format!(r#"Median score</dt><dd class="value">{median}<"#)));

    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert!(!text.contains('\x1b'), "colour is for terminals");
    for outside in ["<script", "<link", "<img", "src=", "href=", "url(", "@import"] {
        assert!(!html.contains(outside), "the page has {outside}");
    }
}

#[test]
fn a_goal_that_nobody_reached_is_reported_as_games_won() {
    let goal = r#"Variant(extends: "endless.ron", goal: (win: "score > 9999", turns: 3))"#;
    let folder = Folder::with(&[("endless.ron", ENDLESS), ("goal.ron", goal)]);
    for (bot, advised) in [("casual", true), ("scorer", false)] {
        let report = flowed(&folder.text(&format!("goal.ron --games 4 --bot {bot}")));
        assert!(report.contains("Games won 0% 0% to 49.0%; 4 ran out"), "{report}");
        assert_eq!(report.contains("use --bot scorer"), advised);
    }
}

#[test]
fn csv_has_the_rows_of_the_json() {
    let folder = Folder::with(&[("endless.ron", ENDLESS)]);
    let args = "placement --against endless.ron --games 2 --seed 5 --max-turns 99 --bot random";
    let games = &folder.json(args)["games"];
    let row = |game: &Value| {
        format!(
            "placement,{},{},{},{},true,lost",
            game["seed"], game["score"], game["turns"], game["groups"]
        )
    };
    let expected = [
        "variant,seed,score,turns,groups,over,ending",
        &row(&games[0]),
        &row(&games[1]),
        "endless,5,330,99,33,false,cut_off",
        "endless,6,330,99,33,false,cut_off",
    ];
    assert_eq!(folder.text(&format!("{args} --csv")).lines().collect::<Vec<_>>(), expected);
}

#[test]
fn names_stay_text_in_every_format() {
    let folder = Folder::with(&[]);
    let mut run: Value =
        serde_json::from_str(&folder.text("placement --games 30 --bot random --json")).unwrap();
    // A file to merge can hold names that the loader would refuse.
    let name = "=1+<b>\"블록\",\u{1b}[2J";
    run["variant"] = name.into();
    run["bot"] = name.into();
    run["tally"]["limits"][0]["rule"] = name.into();
    run["tally"]["shapes"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|shape| shape["name"] = name.into());
    folder.write("run.json", &run.to_string());

    let coloured = folder
        .sim("--merge run.json")
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output()
        .unwrap();
    let coloured = String::from_utf8(coloured.stdout).unwrap();
    assert!(
        coloured.contains("\x1b[1m") && coloured.contains("블록") && !coloured.contains("\x1b[2J")
    );
    let html = folder.text("--html --merge run.json");
    assert!(html.contains("<h1>=1+&lt;b&gt;&quot;블록") && !html.contains("<b>"));
    let csv = folder.text("--csv --merge run.json");
    assert!(
        csv.lines().nth(1).unwrap().starts_with("\"'=1+<b>\"\"블록\"\",\u{fffd}[2J\",0,"),
        "{csv}"
    );
}

#[test]
fn extreme_games_still_get_a_report() {
    let changes = [
        r#"scoring: { "rows": "9223372036854775807" }"#,
        r#"scoring: { "rows": "0 - 9223372036854775807" }"#,
        r#"scoring: { "rows": "0" }"#,
        r#"board: (width: 64, height: 64)"#,
        r#"board: (width: 1, height: 1)"#,
        r###"board: (width: 3, height: 1, cells: ["#.#"]), shapes: [(name: "two", art: ["##"])]"###,
    ];
    for change in changes {
        let variant = format!(r#"Variant(extends: "endless.ron", {change})"#);
        let folder = Folder::with(&[("endless.ron", ENDLESS), ("odd.ron", &variant)]);
        for rest in ["--games 1", "--games 3 --against placement"] {
            for format in ["", "--html"] {
                let report =
                    folder.text(&format!("odd.ron --bot random --max-turns 20 {rest} {format}"));
                assert!(
                    report.contains("Median score") && !report.contains("NaN"),
                    "{change}\n{report}"
                );
            }
        }
    }
}
