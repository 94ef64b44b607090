//! The second official daily, beside the first.

use super::*;
use crate::analysis::solver::{Verdict, solve};
use crate::game::{Move, Setup};
use crate::ui::app::App;
use crate::work;

/// Solves today's puzzle after `waste` moves that are taken back. Says whether that earns the mark.
fn solve_today(rig: &mut Rig, waste: usize) -> bool {
    let app = &mut rig.shell.app;
    let (today, now) = (app.today(), app.host.local_time());
    let variant = Request::official("calendar", today).variant;
    let mut session = app.profile.start_daily(&variant, today, &Setup::default(), now).unwrap();
    let Ok(Verdict::Solved(moves)) = work::finish(solve(session.game())) else { panic!() };
    for input in moves {
        if let Move::Place { slot, .. } = input {
            for _ in 0..if session.game().turns() == 0 { waste } else { 0 } {
                session.apply(input).unwrap();
                session.apply(Move::Lift { slot }).unwrap();
            }
        }
        session.apply(input).unwrap();
    }
    session.replay().play(drop).unwrap();
    app.profile.finish(&mut session).check_mark
}

#[test]
fn the_puzzle_has_its_own_card_streak_and_calendar() {
    let machine = Machine::new();
    let mut rig = machine.menu();
    rig.wait_for_text("Cover all but today's date");
    rig.click("TODAY'S PUZZLE");
    let board = rig.wait_for_fact("phase", "playing").facts()["board"].to_string();
    assert_eq!(board.matches('@').count(), 2);
    assert!(solve_today(&mut rig, 3));
    rig.run(2000);
    solve_today(&mut rig, 0);
    drop(rig);

    let mut rig = machine.menu();
    assert!(rig.wait_for_text("11 moves  ·  Streak 1").shows("The same shapes for everyone"));
    rig.click("Calendar");
    assert_eq!(rig.wait_for_fact("variant", "daily").facts()["streak"], 0);
    rig.click("Daily puzzle");
    let page = rig.wait_for_fact("variant", "calendar");
    assert!(page.facts()["streak"] == 1 && page.facts()["official"] == true);
    rig.click("Share");
    rig.run(100);
    let (today, squares) = (rig.shell.app.today(), "⬜⬜⬜🟩🟩🟩🟩🟩🟩🟩\n🎯");
    let heading = format!(
        "Gridlark · Daily puzzle · {today}\n✅ Solved in 11 moves\n{squares}\nTime 0:00 · Streak 1 · Try 2"
    );
    assert!(rig.clipboard.starts_with(&heading), "{}", rig.clipboard);
}

#[test]
fn a_hint_costs_the_later_games_of_its_date_their_check_mark_too() {
    let machine = Machine::new();
    let puzzle = |app: &App| Request::official("calendar", app.today());
    let mut rig = machine.open(|app| Start::Play(Box::new(puzzle(app))));
    rig.wait_for_fact("phase", "playing");
    rig.keys("h");
    rig.wait_for_text("no game of yours can earn the day's check mark");
    rig.keys("h");
    rig.wait_for_fact("turns", 1);
    assert!(!solve_today(&mut rig, 0));
}
