//! When the next daily begins.

use super::support::*;

/// The zones are written as POSIX rules, which need no database. A process has only one zone, so
/// the test runs itself again for each.
#[test]
fn the_day_changes_at_local_midnight_on_daylight_saving_nights() {
    const NEW_YORK: &str = "EST5EDT,M3.2.0,M11.1.0";
    // Here the clocks change at midnight itself.
    const HAVANA: &str = "CST5CDT,M3.2.0/0,M11.1.0/1";
    const SANTIAGO: &str = "CLT4CLST,M9.1.0/0,M4.1.0/0";
    let cases = [
        (NEW_YORK, "2027-03-14 00:00 -05:00", 23 * 60),
        (NEW_YORK, "2027-11-07 00:00 -04:00", 25 * 60),
        (NEW_YORK, "2027-07-01 23:59 -04:00", 1),
        (HAVANA, "2027-03-13 23:30 -05:00", 30),
        (HAVANA, "2027-11-06 23:30 -04:00", 30),
        (HAVANA, "2027-11-07 00:30 -04:00", 24 * 60 + 30),
        (SANTIAGO, "2027-04-03 23:30 -03:00", 90),
        ("NPT-5:45", "2027-01-04 23:07 +05:45", 53),
    ];
    if let Ok(case) = std::env::var("GRIDLARK_TEST_CASE") {
        let (_, now, minutes) = cases[case.parse::<usize>().unwrap()];
        let left = crate::store::until_next_daily(&at(now).with_timezone(&chrono::Local));
        return assert_eq!(left.as_secs(), minutes * 60);
    }
    for (number, case) in cases.iter().enumerate() {
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        child.args(this_test()).env("TZ", case.0).env("GRIDLARK_TEST_CASE", number.to_string());
        let output = child.output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains("1 passed"),
            "{case:?}: {output:?}"
        );
    }
}
