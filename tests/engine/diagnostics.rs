//! Faults and warnings: their place, their cause and their advice.

use gridlark::Variant;

use crate::support::{Folder, assert_says, refusal, variant};

fn extending(base: &str, fields: &str) -> String {
    format!("Variant(\n    extends: \"{base}\",\n    {fields}\n)")
}

#[test]
fn a_fault_quotes_its_line_and_points_into_a_formula() {
    let want = r#"error: unknown name `cels`
 --> the text:3:26
  |
3 |     scoring: { "x": "2 * cels" }
  |                          ^^^^
  |
  = help: did you mean `cells`?"#;
    assert_eq!(refusal(&extending("placement", r#"scoring: { "x": "2 * cels" }"#)), want);
}

#[test]
fn any_description_can_be_translated() {
    let translating = |length| {
        let words = "a".repeat(length);
        extending("tens", &format!(r#"translations: {{ "ko": {{ "{words}": "동굴" }} }}"#))
    };
    assert!(variant(&translating(300)).warnings().is_empty());
    assert_says(&refusal(&translating(301)), &["at most 300 characters"]);
}

#[test]
fn every_fault_of_meaning_comes_at_once() {
    let fields = "board: (widht: 9, height: 0),\nmode: Faling,\nsupply: (tray: 33),\ngoal: (win: \"scor\"),\nturning: (kicks: \"sr\")";
    assert_says(
        &refusal(&extending("placement", fields)),
        &["`width`", "from 1 to 64", "`Falling`", "from 1 to 32", "`score`", "`srs`"],
    );
}

#[test]
fn each_kind_of_fault_is_explained() {
    for (base, fields, words) in [
        ("placement", r#"mode: "Falling""#, &[":3:11", "no quotes"][..]),
        ("placement", "width: 8", &["board: (width: ...)"]),
        ("placement", r#"scoring: { "a": cells * 2 }"#, &["formula goes in double quotes"]),
        ("placement", "name: 'a b'", &["double quotes"]),
        ("placement", r#""name": "a""#, &["takes no quotes"]),
        ("placement", r#"shapes: "..\mods\a.ron""#, &["write `/`"]),
        ("placement", "board: (width: 3", &["never closed"]),
        ("placement", "),", &["nothing after"]),
        ("classic", "timing: (gravity: 500ms)", &["no unit"]),
        ("classic", "timing: (gravity: -5)", &["at least 0"]),
        ("classic", r#"keys: { "L": ["a"] }"#, &["did you mean `KeyA`"]),
        ("placement", "blocks: (hits: 12)", &["at most 9"]),
        ("placement", r#"shapes: [(name: "a", art: ["x\nx"])]"#, &["line break"]),
        ("placement", r#"shapes: [(name: "a", art: ["x"])]"#, &["the text:3:13", "inherited from"]),
        ("placement", "board: 9", &["round brackets"]),
        ("placement", r#"scoring: (x: "1")"#, &["braces"]),
        ("placement", "name: \"a\", name: \"b\"", &["`name` is given twice"]),
        ("placement", "name: “a”", &[":3:11", "curly quote"]),
        ("placement", "name: \"a”,\n description: \"b\"", &["curly quote"]),
        ("placement", "name:\u{a0}\"a\"", &["special space"]),
        ("placement", "name: \"a\" group: \"b\"", &["comma"]),
        ("placement", "format: 2, novelty: 1", &["format 2", "update"]),
        ("placement", r#"board: (cells: ["....?"])"#, &[":3:26", "`?` is no kind of cell"]),
        ("placement", r#"board: (cells: [".........."])"#, &["10 cells", "width is 9"]),
        ("placement", "clears: [Regions]", &["no regions"]),
        ("placement", "clears: [Rows, Rows]", &["twice"]),
        ("placement", "clears: [Boxes(3)]", &["Boxes(width, height)"]),
        ("classic", "clears: [Diagonals]", &["square"]),
        ("placement", "shapes: []", &["at least one shape"]),
        ("placement", r#"shapes: [(name: "a,b", art: ["x"])]"#, &["cannot hold `,`"]),
        (
            "placement",
            r#"shapes: [(name: "a", art: ["xxxxxxxxx"], scale: 2)]"#,
            &["18 x 2", "16 x 16"],
        ),
        ("placement", r#"shapes: [(name: "a", art: ["x"], weight: 0)]"#, &["weight of 0"]),
        ("classic", r#"shapes: [(name: "a", art: ["xx"], pivot: (0.5, 0))]"#, &["pivot"]),
        ("placement", r#"shapes: [(from: "devcamp", without: ["hrad"])]"#, &["`hard`"]),
        ("placement", r#"shapes: ["classic", "classic"]"#, &["two shapes are named `I`"]),
        ("placement", r#"shapes: "../x""#, &["ends in `.ron`"]),
        ("placement", r#"supply: (draw: Fixed(["dot:1", "dto"]))"#, &["from 0 to 0", "`dot`"]),
        ("placement", r#"supply: (limits: [MaxSame("score")])"#, &["`score`", "`dealt`"]),
        ("placement", r#"supply: (limits: [MaxSame("5 - trays")])"#, &["can meet"]),
        ("placement", "supply: (placeable: true, previews: 1)", &["together"]),
        ("placement", r#"counters: { "my count": "1" }"#, &["cannot be a name"]),
        ("placement", r#"counters: { "a": (tick: 1) }"#, &["no tick"]),
        (
            "placement",
            r#"labels: { "x{combo": "1", "y{cmbo}": "1" }"#,
            &["never closed", "`combo`"],
        ),
        ("placement", "goal: (rank: Time)", &["cannot be won"]),
        ("placement", "daily: (targets: [(11, 19)])", &["no multiple"]),
        ("classic", r#"keys: { "CW": ["Spce"], "DROP": [] }"#, &["`Space`", "unknown action"]),
        ("classic", "timing: (gravity: Frame(3))", &["`Frames`"]),
        ("classic", r#"turning: (kicks: [(offsets: { "0X": [] })])"#, &["unknown turn"]),
    ] {
        assert_says(&refusal(&extending(base, fields)), words);
    }
}

#[test]
fn a_fault_in_an_inherited_file_is_shown_there() {
    let said = refusal(&extending("placement", r#"counters: { "combo": None }"#));
    assert_says(&said, &["data/variants/placement.ron:", "unknown name `combo`"]);
}

#[test]
fn the_legal_but_unintended_gets_a_warning() {
    let overlapping = r#"shapes: [(name: "a", art: ["x"], tags: ["p", "q"]), (name: "b", art: ["xx"], tags: ["p"]),
        (name: "c", art: ["xxx"], tags: ["q"])],
        supply: (tray: 2, limits: [MaxTagged(tag: "p", count: 1), MaxTagged(tag: "q", count: 1)])"#;
    for (base, fields, words) in [
        ("tens", "board: (width: 4, height: 4)", "`I5` fits nowhere"),
        (
            "tens",
            r#"shapes: [(name: "a", art: ["010", "111"])]"#,
            "`0` and `1` are both plain cells",
        ),
        ("placement", r#"counters: { "lives": 3 }"#, "(start: 3)"),
        ("placement", "goal: (win: 1000)", "always true"),
        ("placement", r#"goal: (win: "gems_left == 0")"#, "`gems_left` is always 0"),
        ("placement", r#"scoring: { "a": "spin" }"#, "`spin` is always 0"),
        ("tens", r#"scoring: { "a": "boxes" }"#, "`boxes` is always 0"),
        ("placement", "goal: (time: 60)", "60_000"),
        ("placement", r#"scoring: { "plced": None }"#, "did you mean `placed`"),
        (
            "placement",
            r#"counters: { "combo": (start: 1) }"#,
            "drops the inherited `turn` of `combo`",
        ),
        (
            "classic",
            r#"counters: { "level": "1 + lines" }"#,
            "drops the inherited `start` of `level`",
        ),
        ("gems", r#"scatter: { "*": 2 }"#, "write `(start: ...)`"),
        (
            "tens",
            r#"board: (cells: ["-...-", ".....", ".....", "-...-"])"#,
            "`width: 5, height: 4`",
        ),
        ("classic", "garbage: (start: 3, gaps: 10)", "all gaps"),
        ("classic", "garbage: (start: 30)", "fills the board"),
        ("classic", "board: (width: 3)", "`I` fits nowhere"),
        (
            "tens",
            r#"shapes: [(name: "a", art: ["xx"]), (name: "b", art: ["x", "x"])]"#,
            "`a` and `b` are alike",
        ),
        ("placement", "supply: (limits: [MaxSame(3)])", "never binds"),
        ("placement", "timing: (gravity: 5)", "`timing` is ignored in Placement mode"),
        ("classic", "supply: (tray: 2)", "`tray` is ignored in Falling mode"),
        ("placement", "supply: (draw: Bag)", "last pieces of a bag"),
        ("placement", overlapping, "can leave none"),
        ("placement", r#"board: (regions: ["aa"])"#, "never clear"),
        ("placement", "clears: [Boxes(10, 1)]", "no box"),
        ("placement", "clears: [Boxes(2, 3)]", "do not fill a board of 9 x 9"),
        ("placement", "board: (height: 8)", "`Boxes(3, 3)` do not fill"),
        ("placement", r#"blocks: (hits: "1 + tagged(hard)")"#, "`tagged` is about the turn before"),
        ("classic", r#"blocks: (hits: "touching")"#, "`touching` is about the turn before"),
        ("tens", r#"goal: (lose: "time > 5000")"#, "add `tick: 100`"),
        ("classic", r#"goal: (win: "time / 1000 >= 60")"#, "add `tick: 100`"),
        ("gems", r#"goal: (win: "gems >= 25")"#, "`gems` counts one turn only, and is at most 4"),
        ("classic", r#"goal: (win: "score > 9 && rows == 40")"#, "`rows` counts one turn only"),
        ("tens", r#"goal: (lose: "cells * 2 > 18")"#, "at most 9"),
        ("placement", r#"counters: { "score": "1" }"#, "hides the fact"),
        ("classic", r#"turning: (spins: [Corners(tag: "spn")])"#, "`spin`"),
    ] {
        assert_says(&variant(&extending(base, fields)).warnings().to_string(), &["warning", words]);
    }
    assert!(
        variant(&extending("classic", "mode: Placement")).warnings().is_empty(),
        "inherited fields are not the author's doing"
    );
}

#[test]
fn limits_are_named_when_they_are_passed() {
    let shapes =
        |count| (0..count).map(|i| format!("(name: \"s{i}\", art: [\"x\"]),")).collect::<String>();
    assert_eq!(variant(&format!("(shapes: [{}])", shapes(4096))).shapes().len(), 4096);
    assert_says(&refusal(&format!("(shapes: [{}])", shapes(4097))), &["4,096 shapes"]);
    assert_says(&refusal(&extending("placement", "board: (width: 65)")), &["64 x 64"]);
    assert_says(&refusal(&" ".repeat((4 << 20) + 1)), &["4 MB"]);
    assert!(Variant::from_text(&"[".repeat(1 << 20)).is_err());

    let folder = Folder::with(&[("1.ron", r#"(extends: "placement")"#)]);
    (2..=33)
        .for_each(|n| folder.write(&format!("{n}.ron"), format!("(extends: \"{}.ron\")", n - 1)));
    assert!(folder.library().load(folder.path("32.ron")).is_ok());
    assert_says(
        &folder.library().load(folder.path("33.ron")).unwrap_err().to_string(),
        &["32 levels"],
    );
}

#[test]
fn sets_that_multiply_are_refused_before_they_grow() {
    let folder = Folder::with(&[("0.ron", r#"(shapes: [(name: "a", art: ["x"])])"#)]);
    (1..30).for_each(|n| {
        folder.write(&format!("{n}.ron"), format!("(shapes: [\"{0}.ron\", \"{0}.ron\"])", n - 1))
    });
    assert_says(&folder.run(&["check", "29.ron"]).err, &["4,096 shapes"]);
}

#[test]
fn a_user_s_text_cannot_drive_the_terminal() {
    let folder = Folder::with(&[
        ("a.ron", "(extends: \"placement\", name: \"\\u{1b}[2J\", x\u{9b}: 1)"),
        ("b.ron", "(extends: \"\u{1b}[2J\u{7}\u{202e}\")"),
        ("c.ron", "(extends: \"placement\", labels: { \"\u{1b}]0;x\": \"\u{1b}\" })"),
    ]);
    for args in [
        &["check", "a.ron"][..],
        &["check", "b.ron"],
        &["check", "c.ron"],
        &["show", "\u{1b}[2J.ron"],
        &["run", "classic", "--moves", "\u{1b}c"],
    ] {
        let ran = folder.run(args);
        assert_eq!(ran.code, Some(1), "{args:?}");
        assert!(
            !ran.err.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{:?}",
            ran.err
        );
    }
}

#[test]
fn an_override_that_says_what_it_means_gets_no_warning() {
    for fields in [
        r#"counters: { "combo": (start: 1, turn: None) }"#,
        r#"counters: { "combo": (start: 1, turn: "combo + groups") }"#,
        r#"counters: { "level": (turn: "1 + lines") }"#,
        r#"counters: { "lines": "lines + 1" }"#,
        r#"board: (cells: ["x", "xx", "xx", "xxx"])"#,
        r#"board: (width: 10, cells: ["xx", "xx", "xx", "xx"])"#,
    ] {
        let game = variant(&format!(r#"(extends: "classic", {fields})"#));
        assert!(game.warnings().is_empty(), "{}", game.warnings());
    }
}

#[test]
fn what_can_work_as_written_gets_no_warning() {
    let twins = r#"[(name: "a", art: ["x"]), (name: "b", art: ["x"], weight: 0), (name: "c", art: ["xxxxx"], weight: 0)]"#;
    for (base, fields) in [
        ("tens", r#"board: (width: 4, height: 4), supply: (draw: Fixed(["dot"]), limits: None)"#),
        ("tens", r#"board: (width: 5, height: 1), supply: (draw: Fixed(["I5"]), limits: None)"#),
        ("tens", &format!("board: (width: 4, height: 4), supply: (limits: []), shapes: {twins}")),
        ("placement", r#"board: (height: 10, cells: ["---------"])"#),
        ("tens", r#"board: (width: 1, height: 5), supply: (draw: Fixed(["I5"]), turn: true)"#),
        ("placement", r#"blocks: (hits: "1 + turns % 2")"#),
        ("classic", r#"garbage: (turn: 1, blocks: "1*"), scoring: { "g": "gems" }"#),
        ("bombs", r#"kinds: { "b": (ash: "*") }, scoring: { "g": "gems" }"#),
        ("tens", r#"tick: 500, goal: (lose: "time > 5000")"#),
        ("tens", r#"goal: (win: "time >= 5000", time: 5000)"#),
        ("tens", r#"goal: (win: "score > 99 && time < 5000")"#),
        ("gems", r#"goal: (win: "gems >= 4")"#),
        ("gems", r#"scatter: { "*": (turn: 1) }, goal: (win: "gems >= 25")"#),
        ("classic", r#"goal: (win: "rows == 4 || cells > 9")"#),
        ("cascade", r#"goal: (win: "rows >= 6 && chain > 2")"#),
    ] {
        let game = variant(&extending(base, fields));
        assert!(game.warnings().is_empty(), "{fields}: {}", game.warnings());
    }
}

#[test]
fn art_that_is_no_list_is_one_fault() {
    let said = refusal(r#"(shapes: [(name: "a", art: "xx")])"#);
    assert_eq!(said.matches("error:").count(), 1, "{said}");
}
