//! A part of the picture that is drawn once, and then shown again until it changes.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::{Color32, FontId, Galley, Painter, Rect};
use foldhash::quality::FixedState;

use crate::ui::theme::Theme;

/// The shapes that a drawing made when it last ran.
#[derive(Default)]
pub(crate) struct Kept {
    basis: Option<Basis>,
    shapes: Vec<ClippedShape>,
}

/// All that can change a drawing's shapes, but for their textures.
struct Basis {
    subject: u64,
    /// The drawing's place, and the painter's clip, opacity and visibility.
    setting: (Rect, Rect, f32, bool),
    theme: Arc<Theme>,
    /// egui lays this out again when the scale changes, or when it has dropped every glyph.
    sample_text: Arc<Galley>,
}

impl Basis {
    fn new(painter: &Painter, place: Rect, subject: u64) -> Basis {
        Basis {
            subject,
            setting: (place, painter.clip_rect(), painter.opacity(), painter.is_visible()),
            theme: Theme::of(painter.ctx()),
            sample_text: painter.layout_no_wrap(String::new(), FontId::default(), Color32::WHITE),
        }
    }

    fn is_same(&self, other: &Basis) -> bool {
        (self.subject, self.setting) == (other.subject, other.setting)
            && Arc::ptr_eq(&self.theme, &other.theme)
            && Arc::ptr_eq(&self.sample_text, &other.sample_text)
    }
}

impl Kept {
    /// Shows what `draw` puts on `painter`. That must depend only on `place`, `subject`, the theme,
    /// and what is fixed for as long as `self` lives.
    pub fn paint(
        &mut self,
        painter: &Painter,
        place: Rect,
        subject: impl Hash,
        draw: &mut dyn FnMut(),
    ) {
        let basis = Basis::new(painter, place, FixedState::default().hash_one(subject));
        let holds = self.basis.as_ref().is_some_and(|old| old.is_same(&basis));
        self.basis = Some(basis);
        if !holds || !self.has_its_textures(painter) {
            return self.shapes = shapes_of(painter, draw);
        }
        #[cfg(test)]
        self.assert_current(painter, draw);
        painter.ctx().graphics_mut(|layers| {
            let list = layers.entry(painter.layer_id());
            for ClippedShape { clip_rect, shape, .. } in &self.shapes {
                list.add(*clip_rect, shape.clone());
            }
        });
    }

    fn has_its_textures(&self, painter: &Painter) -> bool {
        let textures = painter.ctx().tex_manager();
        let textures = textures.read();
        self.shapes.iter().all(|it| textures.meta(it.shape.texture_id()).is_some())
    }

    /// Draws afresh, compares and erases, so that any scene's test fails if a `subject` omits an input.
    #[cfg(test)]
    fn assert_current(&self, painter: &Painter, draw: &mut dyn FnMut()) {
        assert!(shapes_of(painter, draw) == self.shapes, "a kept drawing is stale");
        painter.ctx().graphics_mut(|layers| {
            let list = layers.entry(painter.layer_id());
            let end = list.next_idx().0;
            let drawn = (end - self.shapes.len()..end).map(egui::layers::ShapeIdx);
            drawn.for_each(|shape| list.reset_shape(shape));
        });
    }
}

/// Runs `draw`, and gives a copy of what it added.
fn shapes_of(painter: &Painter, draw: &mut dyn FnMut()) -> Vec<ClippedShape> {
    let (ctx, layer) = (painter.ctx(), painter.layer_id());
    let first = ctx.graphics_mut(|layers| layers.entry(layer).next_idx().0);
    draw();
    ctx.graphics_mut(|layers| layers.entry(layer).all_entries().skip(first).cloned().collect())
}

#[cfg(test)]
mod tests {
    use egui::{ColorImage, Context, RawInput, Shape, TextureOptions, pos2};

    use super::*;
    use crate::ui::theme::Themes;

    const PLACE: Rect = Rect { min: pos2(0.0, 0.0), max: pos2(40.0, 20.0) };

    fn context() -> Context {
        let ctx = Context::default();
        crate::ui::fonts::install(&ctx);
        Themes::shipped().get("").install(&ctx, false);
        ctx
    }

    /// The shapes of a frame in which `kept` shows what `draw` does.
    fn frame(ctx: &Context, kept: &mut Kept, subject: u8, draw: &dyn Fn(&Painter)) -> Vec<Shape> {
        let mut output = ctx.run_ui(RawInput::default(), |ui| {
            kept.paint(ui.painter(), PLACE, subject, &mut || draw(ui.painter()));
        });
        let shapes = std::mem::take(&mut output.shapes).into_iter().map(|it| it.shape);
        output.drop_without_applying_deltas();
        shapes.filter(|shape| *shape != Shape::Noop).collect()
    }

    fn picture(texture: egui::TextureId) -> impl Fn(&Painter) {
        move |painter| _ = painter.image(texture, PLACE, PLACE, Color32::WHITE)
    }

    #[test]
    fn a_mesh_is_shown_again_until_its_subject_the_theme_or_its_texture_changes() {
        let (ctx, mut kept) = (context(), Kept::default());
        let load = || ctx.load_texture("", ColorImage::example(), TextureOptions::LINEAR);
        let mut mesh =
            |subject, texture| match &frame(&ctx, &mut kept, subject, &picture(texture))[..] {
                [Shape::Mesh(mesh)] => mesh.clone(),
                other => panic!("{other:?}"),
            };
        let (old, new) = (load(), load());
        let first = mesh(1, old.id());
        assert!(Arc::ptr_eq(&first, &mesh(1, old.id())));
        let second = mesh(2, old.id());
        assert!(!Arc::ptr_eq(&first, &second));
        Arc::new(Theme::clone(&Theme::of(&ctx))).install(&ctx, false);
        assert!(!Arc::ptr_eq(&second, &mesh(2, old.id())));
        drop(old);
        assert_eq!(mesh(2, new.id()).texture_id, new.id());
    }

    #[test]
    fn text_is_laid_out_again_at_another_scale() {
        let (ctx, mut kept) = (context(), Kept::default());
        let write = |painter: &Painter| {
            let (anchor, font) = (egui::Align2::LEFT_TOP, FontId::default());
            painter.text(PLACE.min, anchor, "Hold", font, Color32::WHITE);
        };
        for zoom in [1.0, 1.0, 2.0] {
            ctx.set_zoom_factor(zoom);
            let shapes = frame(&ctx, &mut kept, 0, &write);
            assert!(matches!(&shapes[..], [Shape::Text(it)] if it.galley.pixels_per_point == zoom));
        }
    }

    #[test]
    #[should_panic = "stale"]
    fn a_subject_that_leaves_something_out_fails_a_test() {
        let (ctx, mut kept) = (context(), Kept::default());
        for color in [Color32::RED, Color32::BLUE] {
            frame(&ctx, &mut kept, 0, &|painter| _ = painter.rect_filled(PLACE, 0.0, color));
        }
    }
}
