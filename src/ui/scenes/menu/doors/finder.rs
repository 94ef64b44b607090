//! Finds the games behind the doors, and keeps the shipped ones from visit to visit.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::task::Poll;

use crate::ui::app::App;
use crate::ui::scenes::menu::entry::Entry;
use crate::ui::task::Task;

/// A game or a pack that is being looked for.
pub(super) struct Sought {
    pub name: String,
    task: RefCell<Option<Task<Option<Entry>>>>,
    found: OnceCell<Option<Entry>>,
}

impl Sought {
    /// `None` if there is none of that name.
    pub fn entry(&self) -> Poll<Option<&Entry>> {
        if let Some(found) = Task::finish(&mut self.task.borrow_mut()) {
            _ = self.found.set(found);
        }
        self.found.get().map_or(Poll::Pending, |found| Poll::Ready(found.as_ref()))
    }

    pub fn found(&self) -> Option<&Entry> {
        let Poll::Ready(entry) = self.entry() else { return None };
        entry
    }
}

#[derive(Default)]
pub(in crate::ui::scenes::menu) struct Finder(Vec<Rc<Sought>>);

impl Finder {
    pub(super) fn seek(&mut self, name: &str, app: &App) -> Rc<Sought> {
        let is_shipped = |it: &Sought| it.found().is_some_and(|it| it.listing.path.is_none());
        self.0.retain(|it| Rc::strong_count(it) > 1 || is_shipped(it));
        if let Some(known) = self.0.iter().find(|it| it.name == name) {
            return known.clone();
        }
        let task = Some(Task::start(app, Entry::find(app.library.clone(), name.into()))).into();
        let sought = Rc::new(Sought { name: name.into(), task, found: OnceCell::new() });
        self.0.push(sought.clone());
        sought
    }
}
