//! Lets tests and benchmarks see what the window shows, so that they wait for it and never sleep.
//!
//! When `GRIDLARK_TEST_PROBE` names a file, each frame replaces that file with a description of
//! itself in JSON. The format belongs to this repository's tests and is no public interface.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use egui::epaint::ClippedShape;
use egui::{Rect, Shape};
use serde_json::{Value, json};

use super::shell::Shell;

pub(super) struct Probe {
    path: PathBuf,
    frames: u64,
}

impl Probe {
    pub fn from_environment() -> Option<Probe> {
        Some(Probe { path: std::env::var_os("GRIDLARK_TEST_PROBE")?.into(), frames: 0 })
    }

    /// Describes a frame that took `work` to lay out and turn into triangles.
    pub fn write(
        &mut self,
        shell: &Shell,
        shapes: &[ClippedShape],
        work: Duration,
    ) -> io::Result<()> {
        self.frames += 1;
        let texts = texts(shapes).into_iter().map(
            |text| json!({ "text": text.text, "rect": rect(text.rect), "clip": rect(text.clip) }),
        );
        let screen = shell.egui().content_rect();
        let description = json!({
            "frame": self.frames,
            "work_us": work.as_micros() as u64,
            "scale": shell.egui().pixels_per_point(),
            "size": [screen.width(), screen.height()],
            "scene": shell.scene().map(|scene| scene.name()),
            "facts": shell.scene().map(|scene| scene.facts()),
            "texts": texts.collect::<Vec<_>>(),
        });
        let draft = self.path.with_extension("draft");
        std::fs::write(&draft, description.to_string())?;
        std::fs::rename(draft, &self.path)
    }
}

/// A rectangle as facts hold it: left, top, width and height in points.
pub(crate) fn rect(rect: Rect) -> Value {
    json!([rect.left(), rect.top(), rect.width(), rect.height()])
}

/// A run of text in a frame.
pub(super) struct Shown {
    pub text: String,
    pub rect: Rect,
    pub clip: Rect,
}

/// Every text that is at least partly visible, from back to front.
pub(super) fn texts(shapes: &[ClippedShape]) -> Vec<Shown> {
    fn collect(shape: &Shape, clip: Rect, found: &mut Vec<Shown>) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect(shape, clip, found)),
            Shape::Text(text) if text.visual_bounding_rect().intersects(clip) => {
                let (rect, text) = (text.visual_bounding_rect(), text.galley.text().to_owned());
                found.push(Shown { text, rect, clip });
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    shapes.iter().for_each(|clipped| collect(&clipped.shape, clipped.clip_rect, &mut found));
    found
}
