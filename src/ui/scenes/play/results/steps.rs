//! What can be done after a game, and which of it is the next step.

use super::next::Next;
use crate::replay::Session;
use crate::ui::request::Request;
use crate::ui::scenes::link::Comparison;

/// A button of the results.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    NextLevel,
    Again,
    Leave,
    /// Copy a daily's share text.
    Share,
    /// Copy a challenge for the friend who sent one.
    Answer,
    More,
    Undo,
    Board,
    Replay,
    WatchTheirs,
    Send,
    Statistics,
}

impl Step {
    /// The one step that the results put forward.
    pub fn next(session: &Session, level: &Next, comparison: Option<&Comparison>) -> Step {
        match comparison {
            _ if level.request().is_some() => Step::NextLevel,
            _ if level.is_end() => Step::Leave,
            _ if session.has_reached_target() => Step::Share,
            Some(comparison) if session.challenge().is_none() && !comparison.is_lost() => {
                Step::Answer
            }
            _ => Step::Again,
        }
    }

    /// The two lesser buttons under this next step.
    pub fn beside(self) -> [Step; 2] {
        [Step::More, if self == Step::Leave { Step::Again } else { Step::Leave }]
    }

    /// All that is not on the first page, when this is the next step.
    pub fn others(self, session: &Session, request: &Request) -> Vec<Step> {
        let (is_level, has_rival) = (session.head.level.is_some(), request.rival.is_some());
        let offered = [
            (Step::Again, true),
            (Step::Undo, session.can_undo() && !(is_level && session.game().stars() > 0)),
            (Step::Share, session.challenge().is_some()),
            (Step::Answer, has_rival),
            (Step::Board, true),
            (Step::Replay, true),
            (Step::WatchTheirs, has_rival),
            (Step::Send, true),
            (Step::Statistics, request.recorded && !is_level),
        ];
        let is_new = |step: &Step| *step != self && !self.beside().contains(step);
        offered.into_iter().filter(|it| it.1).map(|it| it.0).filter(is_new).collect()
    }

    /// The key of its label. That of [`Step::Leave`] depends on where the game was started.
    pub fn key(self, leave_key: &str) -> &str {
        match self {
            Step::NextLevel => "level.next",
            Step::Again => "results.again",
            Step::Leave => leave_key,
            Step::Share => "calendar.share",
            Step::Answer => "link.answer",
            Step::More => "results.more",
            Step::Undo => "action.undo",
            Step::Board => "results.board",
            Step::Replay => "results.replay",
            Step::WatchTheirs => "link.watch",
            Step::Send => "link.send_title",
            Step::Statistics => "statistics.title",
        }
    }
}
