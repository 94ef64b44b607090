//! What is counted, on games small enough to work out on paper and against a replay of real ones.

use gridlark::{Cell, Event, Game, Library, Point, Skill};
use serde_json::json;

use super::*;

#[test]
fn a_game_that_cannot_be_lost_is_cut_off_and_still_bounds_the_death_rate() {
    let run = Folder::with(&[("endless.ron", ENDLESS)])
        .json("endless.ron --games 4 --seed 7 --max-turns 25");
    let game = json!({"seed": 10, "score": 80, "turns": 25, "groups": 8, "over": false, "ending": "cut_off"});
    assert_eq!(run["games"][3], game);
    assert_eq!(run["tally"]["combos"], json!({"1": 32}));
    let summary = &run["summary"];
    assert_eq!(summary["score"]["median"], json!({"value": 80, "at_least": true}));
    assert_eq!(summary["deaths_per_turn"]["value"], 0.0);
    assert!((summary["deaths_per_turn"]["high"].as_f64().unwrap() - 0.03689).abs() < 1e-5);
}

#[test]
fn only_a_loss_is_a_death() {
    for (goal, ending, deaths) in [
        (r#"win: "score >= 10""#, "won", 0.0),
        ("turns: 3", "limit", 0.0),
        (r#"lose: "score > 0""#, "lost", 1.0 / 3.0),
    ] {
        let goal = format!(r#"Variant(extends: "endless.ron", goal: ({goal}))"#);
        let folder = Folder::with(&[("endless.ron", ENDLESS), ("goal.ron", &goal)]);
        let run = folder.json("goal.ron --games 5 --max-turns 3");
        assert_eq!(
            (&run["games"][0]["ending"], &run["games"][0]["over"]),
            (&json!(ending), &json!(true))
        );
        assert_eq!(run["summary"][ending], 5);
        assert_eq!(run["summary"]["deaths_per_turn"]["value"], deaths);
    }
}

#[test]
fn thinking_uses_up_a_time_limit_however_many_turns_a_bot_plans() {
    let timed = r#"Variant(extends: "endless.ron", supply: (tray: 3), goal: (time: 9500))"#;
    let folder = Folder::with(&[("endless.ron", ENDLESS), ("timed.ron", timed)]);
    for bot in ["casual", "best"] {
        let game =
            &folder.json(&format!("timed.ron --games 1 --think 1000 --bot {bot}"))["games"][0];
        assert_eq!((&game["turns"], &game["ending"]), (&json!(9), &json!("limit")), "{bot}");
    }
    let hasty = folder.sim("timed.ron --games 1 --max-turns 50").output().unwrap();
    assert!(String::from_utf8_lossy(&hasty.stderr).contains("never meets the time limit"));
}

#[test]
fn the_shape_with_no_room_is_blamed_once_a_game_and_limits_are_counted() {
    // The tray is a dot and a bar, in either order, and the bar is longer than the room for it.
    let cramped = r#####"Variant(
        board: (width: 4, height: 1, cells: ["..@."]), clears: [Rows],
        supply: (tray: 2, limits: [MaxSame(1)]),
        shapes: [(name: "dot", art: ["#"]), (name: "bar", art: ["###"], orientations: AsDrawn)],
    )"#####;
    let run = Folder::with(&[("cramped.ron", cramped)]).json("cramped.ron --games 9");
    let tally = &run["tally"];
    let shapes = json!([
        {"name": "dot", "art": ["#"], "placed": 9, "ended": 0},
        {"name": "bar", "art": ["###"], "placed": 0, "ended": 9},
    ]);
    assert_eq!(tally["shapes"], shapes);
    assert_eq!((&tally["draws"], &tally["limits"][0]["bound"]), (&json!(18), &json!(9)));
}

#[test]
fn the_counts_are_those_of_the_same_games_played_through_the_library() {
    const MAX_TURNS: u64 = 40;
    for name in ["placement", "classic"] {
        let run = Folder::with(&[])
            .json(&format!("{name} --games 12 --seed 100 --max-turns {MAX_TURNS}"));
        let variant = Library::shipped().load(name).unwrap();
        let board = variant.board();
        let mut filled = vec![vec![0; board.width() as usize]; board.height() as usize];
        let mut clearing = String::new();

        for (seed, reported) in (100..).zip(run["games"].as_array().unwrap()) {
            let mut game = Game::new(&variant, seed);
            let mut bot = Skill::Casual.bot(&variant, seed).unwrap();
            let mut planned = Vec::new().into_iter();
            while !game.is_over() && game.turns() < MAX_TURNS {
                let Some(input) = planned.next() else {
                    planned = bot.moves(&game).into_iter();
                    continue;
                };
                for event in game.apply(input).unwrap() {
                    let Event::Turn(turn) = event else { continue };
                    clearing.push(if turn.groups > 0 { 'x' } else { ' ' });
                    for (y, row) in (0..).zip(&mut filled) {
                        for (x, count) in (0..).zip(row) {
                            *count += u32::from(game.board().get(Point::new(x, y)) != Cell::Empty);
                        }
                    }
                }
            }
            clearing.push(' ');
            let got =
                [&reported["seed"], &reported["score"], &reported["turns"], &reported["over"]];
            assert_eq!(json!(got), json!([seed, game.score(), game.turns(), game.is_over()]));
        }

        assert_eq!(run["tally"]["filled"], json!(filled));
        let mut combos = std::collections::BTreeMap::<usize, u32>::new();
        clearing.split_whitespace().for_each(|combo| *combos.entry(combo.len()).or_default() += 1);
        assert!(!combos.is_empty());
        assert_eq!(run["tally"]["combos"], json!(combos));
    }
}

#[test]
fn suggested_targets_load_as_a_daily_and_match_the_shipped_week() {
    let folder = Folder::with(&[]);
    folder.write("run.json", &folder.text("daily --games 400 --json"));
    let run = folder.json("--merge run.json");
    let week = run["summary"]["daily_targets"].as_array().unwrap();
    let report = flowed(&folder.text("--merge run.json"));
    let field = &report[report.find("daily: (").unwrap()..report.find("Dealing limits").unwrap()];
    assert!(field.contains(&format!("({}, {})]", week[6]["low"], week[6]["high"])), "{field}");
    let text = format!(r#"Variant(extends: "placement", {field})"#);
    gridlark::Variant::from_text(&text).unwrap();

    let cut_short = flowed(&folder.text("placement --games 20 --max-turns 9"));
    assert!(cut_short.contains("Too many games were cut off") && !cut_short.contains("daily: ("));

    let reached: Vec<f64> = week.iter().map(|day| day["reached"].as_f64().unwrap()).collect();
    assert!(reached.is_sorted_by(|a, b| a > b), "{reached:?}");
    for (day, shipped) in [(0, 825.0), (3, 1825.0), (6, 3250.0)] {
        let [low, high] = ["low", "high"].map(|end| week[day][end].as_f64().unwrap());
        assert!((low.midpoint(high) / shipped - 1.0).abs() < 0.15, "{}", week[day]);
    }
}

#[test]
fn a_comparison_says_which_variant_is_gentler_or_that_it_cannot_tell() {
    let small = r#"Variant(name: "small", extends: "placement", board: (width: 6, height: 6))"#;
    let folder = Folder::with(&[("small.ron", small)]);
    let verdict = |args| flowed(&folder.text(&format!("{args} --bot random")));
    assert!(
        verdict("placement --against small.ron --games 300")
            .contains("placement is gentler than small")
    );
    assert!(
        verdict("small.ron --against placement --games 300")
            .contains("small is harsher than placement")
    );
    assert!(
        verdict("placement --against small.ron --games 3").contains("cannot tell the two apart")
    );
    assert!(
        verdict("placement --shapes pentominoes --against placement --games 200")
            .contains("placement with pentominoes is harsher than placement:")
    );
    assert!(
        verdict("placement --against placement --games 50").contains("equally long on every seed")
    );
}
