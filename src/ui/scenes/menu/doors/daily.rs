//! The door of one of the official dailies.

use std::rc::Rc;
use std::task::Poll;

use chrono::NaiveDate;

use super::finder::Sought;
use super::saved::Saved;
use super::{Door, Face};
use crate::game::Game;
use crate::store::{Day, Record};
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::scene::Go;
use crate::ui::scenes::play::Play;
use crate::ui::stage::Preview;
use crate::ui::text;

pub(super) struct DailyDoor {
    request: Request,
    /// Today's game, if it is under way.
    save: Option<Saved>,
    day: Day,
    streak: usize,
    /// Today's board, where that tells one day from another.
    board: Option<Preview>,
    /// It has the picture for any other.
    game: Rc<Sought>,
}

impl DailyDoor {
    /// The daily of `game`, which takes its own games of `date` out of `saves`.
    pub fn read(
        game: Rc<Sought>,
        date: NaiveDate,
        saves: &mut Vec<Record>,
        app: &mut App,
    ) -> DailyDoor {
        let request = Request::official(&game.name, date);
        let (variant, calendar) = (&request.variant, app.profile.calendar(&request.variant));
        let (day, streak) = (calendar.day(date), calendar.streaks(app.host.local_time()).current);
        let own: Vec<_> = saves.extract_if(.., |save| request.is_saved_in(save)).collect();
        let save = own.into_iter().next().map(|save| Saved::new(save, app));
        let dated = request.challenge.filter(|_| variant.rules().open_cells().is_some());
        let board = dated
            .map(|day| Preview::of(Game::new(variant, day.seed).board().clone(), variant.clone()));
        DailyDoor { request, save, day, streak, board, game }
    }

    fn words(&self, save: Option<&Record>, app: &App) -> [String; 3] {
        let Some(challenge) = self.request.challenge else { return Default::default() };
        let (streak, is_puzzle) = (self.streak, self.request.variant.traits().is_packing);
        let detail = match (save, self.day.best, self.day.solved_in) {
            (Some(_), ..) if is_puzzle => app.tr("menu.puzzle_unfinished"),
            (Some(save), ..) => app
                .tr_with("menu.daily_unfinished", &[("score", &text::number(save.standing.score))]),
            (_, _, Some(turns)) => app.tr_with(
                "menu.puzzle_solved",
                &[("moves", &app.text.moves(turns)), ("streak", &streak)],
            ),
            (_, Some(best), _) if !is_puzzle => app.tr_with(
                "menu.daily_played",
                &[("best", &text::number(best)), ("streak", &streak)],
            ),
            _ if streak > 0 => app.tr_with("menu.daily_streak", &[("streak", &streak)]),
            _ => app.tr(if is_puzzle { "menu.puzzle_fresh" } else { "menu.daily_fresh" }),
        };
        if is_puzzle {
            return [app.tr("menu.puzzle"), app.text.day_name(challenge.date), detail];
        }
        let title = app.tr_with("play.target", &[("target", &text::number(challenge.target))]);
        [app.tr("menu.daily"), title, detail]
    }
}

impl Door for DailyDoor {
    fn poll(&mut self, app: &mut App) {
        self.save.iter_mut().for_each(|save| save.poll(app));
    }

    fn face(&self, app: &App) -> Option<Face<'_>> {
        let under_way = self.save.as_ref().filter(|save| save.record.standing.turns > 0);
        let [heading, title, detail] = self.words(under_way.map(|save| &save.record), app);
        let fresh = self.board.as_ref().or_else(|| self.game.found()?.loaded.as_ref().ok());
        let preview = under_way.map_or(fresh, |save| save.board.as_ref());
        Some(Face {
            heading,
            title,
            detail,
            preview,
            is_done: self.day.check_mark,
            ..Face::default()
        })
    }

    fn open(&self, app: &mut App) -> Poll<Option<Go>> {
        match &self.save {
            Some(save) => save.open(app),
            None => Poll::Ready(Some(Go::push(Play::new(app, self.request.clone())))),
        }
    }
}
