//! Undo and redo without a limit. A step keeps only the bytes that it changed.

use std::ops::Range;

use super::draft::Draft;

/// The bytes at `at` in one file, before and after.
struct Change {
    file: usize,
    at: usize,
    old: String,
    new: String,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Vec<Change>>,
    undone: Vec<Vec<Change>>,
    /// The drag or the typing that the last step came from, while that goes on.
    pub gesture: Option<u64>,
}

impl History {
    /// Notes how `drafts` differ from the texts they had `before`, and says whether any does.
    /// Changes from one `gesture` are one step.
    pub fn record(&mut self, before: &[String], drafts: &[Draft], gesture: Option<u64>) -> bool {
        let pairs = before.iter().zip(drafts).enumerate();
        let changed = pairs.filter(|(_, (old, draft))| **old != draft.text);
        let changes: Vec<Change> = changed
            .map(|(file, (old, draft))| {
                let (from, to) = difference(old, &draft.text);
                let (at, new) = (from.start, draft.text[to].to_owned());
                Change { file, at, old: old[from].to_owned(), new }
            })
            .collect();
        if changes.is_empty() {
            return false;
        }
        self.undone.clear();
        match self.done.last_mut() {
            Some(step) if gesture.is_some() && gesture == self.gesture => step.extend(changes),
            _ => self.done.push(changes),
        }
        self.gesture = gesture;
        true
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, drafts: &mut [Draft]) {
        let Some(step) = self.done.pop() else { return };
        for Change { file, at, old, new } in step.iter().rev() {
            drafts[*file].text.replace_range(*at..at + new.len(), old);
        }
        self.undone.push(step);
        self.gesture = None;
    }

    pub fn redo(&mut self, drafts: &mut [Draft]) {
        let Some(step) = self.undone.pop() else { return };
        for Change { file, at, old, new } in &step {
            drafts[*file].text.replace_range(*at..at + old.len(), new);
        }
        self.done.push(step);
        self.gesture = None;
    }
}

/// The bytes of each text that lie between what they both begin and both end with.
pub(super) fn difference(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let head = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let head = old.floor_char_boundary(head);
    let ends = old[head..].bytes().rev().zip(new[head..].bytes().rev());
    let tail = ends.take_while(|(a, b)| a == b).count();
    let tail = old.len() - old.ceil_char_boundary(old.len() - tail);
    (head..old.len() - tail, head..new.len() - tail)
}
