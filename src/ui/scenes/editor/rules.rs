//! The Rules tab: cards of fields, in as many columns as fit.

use egui::{Id, Ui, vec2};

use super::focus::tool;
use super::form::{Form, Look, written};
use super::{formulas, kinds, supply};
use crate::document::{Node, literal};
use crate::editor::{Edit, Route, items, parsed};
use crate::grid::{Board, Point};
use crate::order::Orderable;
use crate::ui::widgets;
use crate::variant::rules::top_level::{
    BOARD, CLEARS, COLLAPSE, DAILY, EXTENDS, GOAL, NAME, REFUSE, SHAPES, SUPPLY, TICK,
};
use crate::variant::rules::{Accepts, FIELDS, Field, TILING, ValueKind, choice_name};
use crate::variant::{Kind, Mode};

/// A box of rows. Its title is `editor.card.NAME`.
#[derive(Clone, Copy)]
pub(super) enum Card {
    /// A row for each field of a section.
    Section(&'static Field),
    /// A name, and the code that fills it.
    Custom(&'static str, fn(&mut Ui, &mut Form<'_>)),
}

/// The cards that start the left column. Each section that is not named here follows them.
const LEFT: [Card; 8] = [
    Card::Custom("game", game),
    Card::Section(&SUPPLY),
    Card::Custom("limits", supply::limits),
    Card::Custom("clears", clears),
    Card::Custom("kinds", kinds::show),
    Card::Custom("paint", formulas::paint),
    Card::Custom("carry", formulas::carry),
    Card::Custom("scatter", formulas::scatter),
];

const RIGHT: [Card; 6] = [
    Card::Custom("scoring", formulas::scoring),
    Card::Custom("counters", formulas::counters),
    Card::Section(&GOAL),
    Card::Custom("show", formulas::figures),
    Card::Custom("labels", formulas::labels),
    Card::Custom("names", formulas::names),
];

/// The sections with no card: the board has a tab of its own, and a daily's targets are edited as text.
const WITHOUT_CARD: [&str; 2] = [BOARD.path, DAILY.path];
/// The top-level fields whose rows are not on the game's card.
const ON_OTHER_CARDS: [&str; 2] = [COLLAPSE.path, TICK.path];
/// The cards of fields of the supply that mean nothing in a game with no kinds.
const NEED_KINDS: [&str; 2] = ["paint", "carry"];
const ROOM_FOR_TWO_COLUMNS: f32 = 760.0;

impl Card {
    pub fn name(self) -> &'static str {
        match self {
            Self::Section(section) => section.path,
            Self::Custom(name, _) => name,
        }
    }
}

/// The cards of a game in `mode`: the left column, then the right.
pub(super) fn cards(mode: Mode) -> [Vec<Card>; 2] {
    let named = LEFT.iter().chain(&RIGHT).map(|card| card.name()).chain(WITHOUT_CARD);
    let mut others: Vec<&Field> = (FIELDS.iter().copied())
        .filter(|field| matches!(field.kind.accepts(mode), Accepts::Section(_)))
        .filter(|section| {
            section.applies_in(mode) && named.clone().all(|name| name != section.path)
        })
        .collect();
    // The mode's own sections matter most to it, so they come first.
    others.order_by_key(|section| section.mode.is_none());
    let bans = REFUSE.applies_in(mode).then_some(Card::Custom(REFUSE.path, formulas::bans));
    let others = bans.into_iter().chain(others.into_iter().map(Card::Section));
    [LEFT.into_iter().chain(others).collect(), RIGHT.to_vec()]
}

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    form.names = 84.0;
    let [left_cards, right_cards] = cards(form.project.mode());
    let project = form.project;
    let is_of_use = |card: &&Card| {
        let is_set = || project.value(&Route::to(SUPPLY.path).field(card.name())).is_some();
        !NEED_KINDS.contains(&card.name()) || !project.kinds().is_empty() || is_set()
    };
    let mut column = |ui: &mut Ui, cards: &[Card]| {
        for &card in cards.iter().filter(is_of_use) {
            self::card(ui, |ui| {
                let title = format!("editor.card.{}", card.name());
                form.tip(widgets::section(ui, &form.tr(&title)), &title);
                match card {
                    Card::Section(section) => form.fields(ui, section.children()),
                    Card::Custom(_, contents) => contents(ui, form),
                }
            });
        }
    };
    let is_wide = ui.available_width() >= ROOM_FOR_TWO_COLUMNS;
    widgets::scroll_area(ui).auto_shrink(false).show(ui, |ui| {
        if is_wide {
            ui.columns_const(|[left, right]| {
                left.vertical(|ui| column(ui, &left_cards));
                right.vertical(|ui| column(ui, &right_cards));
            });
        } else {
            column(ui, &[left_cards, right_cards].concat());
        }
    });
}

/// A box for rows of fields.
pub(super) fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 5.0);
        contents(ui);
    });
}

/// The fields that a level has for itself, and never from its base.
pub(super) fn level_fields(ui: &mut Ui, form: &mut Form<'_>) {
    form.field(ui, &NAME);
    form.text(ui, "description");
    let (project, hint) = (form.project, form.unset("seed"));
    form.value(ui, "seed", |form, ui, route| {
        let look = Look { hint: &hint, ..Look::default() };
        let typed = form.typed(ui, Id::unique(route), &written(project.own(route)), look);
        let edit = match typed.changed.as_deref().map(str::trim) {
            None => return,
            Some("") => Edit::Reset(route.clone()),
            Some(text) => {
                let seed =
                    text.parse().map_or_else(|_| literal(text), |seed: u64| seed.to_string());
                Edit::Set(route.clone(), seed)
            }
        };
        form.edit_in(typed.id, edit);
    });
}

fn game(ui: &mut Ui, form: &mut Form<'_>) {
    let project = form.project;
    if project.is_level() {
        level_fields(ui, form);
    }
    // In a pack, only the pack and its levels are named and described.
    let is_here = |field: &&&Field| {
        let is_words = matches!(field.kind.accepts(project.mode()), Accepts::Text);
        !(ON_OTHER_CARDS.contains(&field.path) || is_words && project.is_pack())
    };
    for field in FIELDS.iter().filter(is_here) {
        form.field(ui, field);
    }
    form.field(ui, &TILING);
    reference(ui, form, EXTENDS.path, Kind::Variant);
    reference(ui, form, SHAPES.path, Kind::ShapeSet);
}

/// The name of another file, chosen from those that are shipped or in the mods folder.
fn reference(ui: &mut Ui, form: &mut Form<'_>, path: &str, kind: Kind) {
    let (route, project) = (Route::to(path), form.project);
    let nothing = if project.is_level() { form.tr("editor.from_base") } else { form.unset(path) };
    form.row(ui, &format!("editor.field.{path}"), |form, ui| {
        let current = match project.own(&route).filter(|own| !own.is_none()) {
            Some(own) => own.as_text().map_or(form.tr("editor.listed_here"), str::to_owned),
            None => nothing.clone(),
        };
        let (id, width) = (Id::unique(&route), ui.available_width() - form.symbol_room());
        // Listing reads every mod, so it is done once for each opening of the list.
        let names: Vec<String> = match egui::Popup::is_any_open(ui.ctx()) {
            false => {
                ui.data_mut(|data| data.remove::<Vec<String>>(id));
                Vec::new()
            }
            true => ui.data(|data| data.get_temp(id)).unwrap_or_else(|| {
                let listed = project.library().listings().into_iter();
                let others = listed
                    .filter(|it| it.kind == kind && it.path.as_deref() != Some(project.path()));
                let names: std::collections::BTreeSet<String> = others.map(|it| it.name).collect();
                let names: Vec<String> = [nothing].into_iter().chain(names).collect();
                ui.data_mut(|data| data.insert_temp(id, names.clone()));
                names
            }),
        };
        match form.pick(ui, id, &current, &names, width) {
            Some(0) => form.edit(Edit::Reset(route.clone())),
            Some(index) => form.edit(Edit::Set(route.clone(), literal(&names[index]))),
            None => {}
        }
    });
}

fn clears(ui: &mut Ui, form: &mut Form<'_>) {
    let (project, route) = (form.project, Route::to(CLEARS.path));
    let Accepts::AnyOf { choices, default } = CLEARS.kind.accepts(project.mode()) else { return };
    let on: Vec<&str> = match project.value(&route) {
        Some(list) => items(list).iter().filter_map(Node::name).collect(),
        None => default.to_vec(),
    };
    ui.horizontal_wrapped(|ui| {
        for &text in choices {
            let kind = choice_name(text);
            let is_on = on.contains(&kind);
            let button = ui.add(tool(ui, form.word(kind)).selected(is_on));
            if form.tip(button, &format!("editor.word.{kind}")).clicked() {
                form.edit(Edit::Clears(kind, (!is_on).then(|| text.to_owned())));
            }
        }
    });
    let listed = items(project.value(&route)).iter().enumerate();
    for (index, boxes) in listed.filter(|(_, item)| item.name() == Some("Boxes")) {
        let side = |index| parsed(items(boxes).get(index)).unwrap_or(1);
        form.row(ui, "editor.box_size", |form, ui| {
            let (id, size) = (Id::unique(route.item(index)), Point::new(side(0), side(1)));
            if let Some(Point { x, y }) = form.size(ui, id, size, Board::MAX_SIDE) {
                form.edit(Edit::Set(route.item(index), format!("Boxes({x}, {y})")));
            }
        });
    }
    for (index, item) in items(project.value(&route)).iter().enumerate() {
        if let (Some(name), [size]) = (item.name(), items(item)) {
            form.row(ui, &format!("editor.word.{name}"), |form, ui| {
                let (id, size) = (Id::unique(route.item(index)), parsed(Some(size)).unwrap_or(2));
                if let Some(size) = form.stepper(ui, id, size, 2..=Board::MAX_SIDE) {
                    form.edit(Edit::Set(route.item(index), format!("{name}({size})")));
                }
            });
        }
    }
    form.faults(ui, project.value(&route));
    form.field(ui, &COLLAPSE);
}
