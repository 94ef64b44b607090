//! Paints egui's shapes on a ggez canvas.

use std::collections::HashMap;

use egui::epaint::{ClippedShape, ImageDelta, Primitive};
use egui::{ClippedPrimitive, ImageData, TextureFilter, TextureId, TexturesDelta};
use ggez::GameResult;
use ggez::graphics::{
    BlendMode, Canvas, Color, DrawParam, GraphicsContext, Image, ImageFormat, Mesh, MeshData, Rect,
    Sampler, ScreenImage, Vertex,
};

use super::batches;

/// egui blends sRGB values as they are stored, so its textures and its canvas must not convert.
const RAW: ImageFormat = ImageFormat::Rgba8Unorm;

pub(super) struct Painter {
    textures: HashMap<TextureId, (Image, Sampler)>,
    /// As large as the window.
    canvas: Image,
    /// The canvas's bytes again, marked as sRGB, for a window that expects linear light.
    encoded: Option<Image>,
    /// The last frame's batches, and the pixels to a point that they were made for.
    kept: Vec<Batch>,
    scale: f32,
}

/// Some shapes, and their triangles on the graphics card.
struct Batch {
    shapes: Vec<ClippedShape>,
    meshes: Vec<(egui::Rect, TextureId, Triangles)>,
}

impl Batch {
    fn new(
        (gfx, egui): (&GraphicsContext, &egui::Context),
        shapes: &[ClippedShape],
        scale: f32,
        spares: &mut Vec<Triangles>,
    ) -> Batch {
        let upload = |ClippedPrimitive { clip_rect, primitive }| match primitive {
            Primitive::Mesh(mesh) if !mesh.indices.is_empty() => {
                Some((clip_rect, mesh.texture_id, Triangles::upload(gfx, mesh, spares)))
            }
            _ => None,
        };
        let meshes = egui.tessellate(shapes.to_vec(), scale).into_iter().filter_map(upload);
        Batch { shapes: shapes.to_vec(), meshes: meshes.collect() }
    }
}

/// A mesh on the graphics card, with a copy of its indices.
struct Triangles {
    mesh: Mesh,
    indices: Vec<u32>,
}

impl Triangles {
    /// Buffers are slow to make. A piece that moves or a clock that runs changes only its vertices,
    /// so they are written over those of one of the `spares` that is joined up the same way.
    fn upload(gfx: &GraphicsContext, mesh: egui::Mesh, spares: &mut Vec<Triangles>) -> Triangles {
        let convert = |vertex: &egui::epaint::Vertex| Vertex {
            position: vertex.pos.into(),
            uv: vertex.uv.into(),
            color: vertex.color.to_normalized_gamma_f32(),
        };
        let vertices: Vec<_> = mesh.vertices.iter().map(convert).collect();
        let indices = mesh.indices;
        let fits =
            |it: &Triangles| it.mesh.vertex_count() == vertices.len() && it.indices == indices;
        if let Some(spare) = spares.iter().position(fits).map(|place| spares.swap_remove(place)) {
            let (buffer, _) = spare.mesh.wgpu();
            gfx.wgpu().queue.write_buffer(buffer, 0, bytemuck::cast_slice(&vertices));
            return spare;
        }
        let mesh = Mesh::from_data(gfx, MeshData { vertices: &vertices, indices: &indices });
        Triangles { mesh, indices }
    }
}

impl Painter {
    pub fn new(gfx: &GraphicsContext) -> Painter {
        let canvas = window_sized(gfx);
        Painter { textures: HashMap::new(), canvas, encoded: None, kept: Vec::new(), scale: 1.0 }
    }

    /// Follows a change in the window's size.
    pub fn resize(&mut self, gfx: &GraphicsContext) {
        (self.canvas, self.encoded) = (window_sized(gfx), None);
    }

    /// Applies the textures that a frame made or changed. Call it before [`Painter::record`].
    pub fn upload(&mut self, gfx: &GraphicsContext, delta: &mut TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            changes.iter().for_each(|change| self.change_texture(gfx, id, change));
        }
    }

    /// Drops the textures that a frame gave up. Call it after [`Painter::record`].
    pub fn free(&mut self, delta: &mut TexturesDelta) {
        for id in delta.free.drain() {
            self.textures.remove(&id);
        }
    }

    fn change_texture(&mut self, gfx: &GraphicsContext, id: TextureId, change: &ImageDelta) {
        let ImageData::Color(image) = &change.image;
        let pixels: Vec<_> = image.pixels().iter().map(|pixel| pixel.to_array()).collect();
        let pixels = pixels.as_flattened();
        let [width, height] = image.resolution().map(|side| side as u32);
        match (change.pos, self.textures.get(&id)) {
            (Some([x, y]), Some((texture, _))) => gfx.wgpu().queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: x as u32, y: y as u32, z: 0 },
                    ..texture.wgpu().texture().as_image_copy()
                },
                pixels,
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * width),
                    ..Default::default()
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            ),
            _ => {
                let sampler = match change.options.magnification {
                    // Glyphs lie on whole pixels and fills read one texel, so filtering their atlas
                    // changes nothing, and it slows a software renderer.
                    _ if id == TextureId::default() => Sampler::nearest_clamp(),
                    TextureFilter::Nearest => Sampler::nearest_clamp(),
                    TextureFilter::Linear => Sampler::linear_clamp(),
                };
                let texture = Image::from_pixels(gfx, pixels, RAW, width, height);
                // Triangles find their glyphs by fractions of a texture, which has now changed size.
                if self.textures.insert(id, (texture, sampler)).is_some() {
                    self.kept.clear();
                }
            }
        }
    }

    /// Puts a frame's shapes on a canvas. `scale` is pixels per point.
    pub fn record(
        &mut self,
        gfx: &GraphicsContext,
        egui: &egui::Context,
        shapes: &[ClippedShape],
        scale: f32,
    ) -> Canvas {
        self.renew_batches((gfx, egui), shapes, scale);
        let mut canvas = Canvas::from_image(gfx, self.canvas.clone(), Color::BLACK);
        canvas.set_blend_mode(BlendMode::PREMULTIPLIED);
        let corner = egui::pos2(self.canvas.width() as f32, self.canvas.height() as f32);
        let screen = egui::Rect::from_min_max(egui::Pos2::ZERO, corner);
        for (clip, texture, Triangles { mesh, .. }) in
            self.kept.iter().flat_map(|batch| &batch.meshes)
        {
            let Some((texture, sampler)) = self.textures.get(texture) else { continue };
            let clip = (*clip * scale).intersect(screen);
            let (min, max) = (clip.min.round(), clip.max.round());
            // ggez refuses a scissor that is empty or off the canvas; either way nothing shows.
            if canvas
                .set_scissor_rect(Rect::new(min.x, min.y, max.x - min.x, max.y - min.y))
                .is_ok()
            {
                let scaled = DrawParam::new().scale([scale; 2]);
                canvas.set_sampler(*sampler);
                canvas.draw_textured_mesh(mesh.clone(), texture.clone(), scaled);
            }
        }
        canvas
    }

    /// Keeps the last frame's batches that are the same in `shapes`, and makes the others.
    fn renew_batches(
        &mut self,
        contexts: (&GraphicsContext, &egui::Context),
        shapes: &[ClippedShape],
        scale: f32,
    ) {
        let mut earlier = std::mem::take(&mut self.kept);
        if std::mem::replace(&mut self.scale, scale) != scale {
            earlier.clear();
        }
        let with_same = |shapes| {
            let place = earlier.iter().position(|old| batches::are_same(&old.shapes, shapes));
            (shapes, place.map(|place| earlier.remove(place)))
        };
        let wanted: Vec<_> = batches::split(shapes).map(with_same).collect();
        let unused = earlier.into_iter().flat_map(|batch| batch.meshes);
        let mut spares = unused.map(|(_, _, triangles)| triangles).collect();
        for (shapes, same) in wanted {
            self.kept
                .push(same.unwrap_or_else(|| Batch::new(contexts, shapes, scale, &mut spares)));
        }
    }

    /// Draws a recorded canvas and shows it.
    pub fn present(&mut self, gfx: &mut GraphicsContext, canvas: Canvas) -> GameResult {
        gfx.begin_frame()?;
        canvas.finish(gfx)?;
        let is_srgb = gfx.surface_format().is_srgb();
        let frame = if is_srgb { self.mark_as_srgb(gfx) } else { self.canvas.clone() };
        gfx.present(&frame)?;
        gfx.end_frame()
    }

    fn mark_as_srgb(&mut self, gfx: &mut GraphicsContext) -> Image {
        let (width, height) = (self.canvas.width(), self.canvas.height());
        let encoded = self.encoded.get_or_insert_with(|| {
            let blank = vec![0; 4 * width as usize * height as usize];
            Image::from_pixels(gfx, &blank, ImageFormat::Rgba8UnormSrgb, width, height)
        });
        let (from, to) = (self.canvas.wgpu().texture(), encoded.wgpu().texture());
        if let Some(commands) = gfx.commands() {
            commands.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
        encoded.clone()
    }
}

fn window_sized(gfx: &GraphicsContext) -> Image {
    ScreenImage::new_raw(gfx, RAW, 1.0, 1.0, 1).image(gfx)
}
