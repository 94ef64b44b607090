//! Paints egui's triangles on a ggez canvas.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, ImageData, TextureFilter, TextureId, TexturesDelta};
use ggez::GameResult;
use ggez::graphics::{
    BlendMode, Canvas, Color, DrawParam, GraphicsContext, Image, ImageFormat, Mesh, MeshData, Rect,
    Sampler, ScreenImage, Vertex,
};

/// egui blends sRGB values as they are stored, so its textures and its canvas must not convert.
const RAW: ImageFormat = ImageFormat::Rgba8Unorm;

pub(super) struct Painter {
    textures: HashMap<TextureId, (Image, Sampler)>,
    canvas: ScreenImage,
    /// The canvas's bytes again, marked as sRGB, for a window that expects linear light.
    encoded: Option<Image>,
    /// The last frame's meshes, each with its copy on the graphics card. Most do not change from one
    /// frame to the next, and comparing costs far less than making new buffers.
    uploaded: Vec<(egui::Mesh, Mesh)>,
}

impl Painter {
    pub fn new(gfx: &GraphicsContext) -> Painter {
        let canvas = ScreenImage::new_raw(gfx, RAW, 1.0, 1.0, 1);
        Painter { textures: HashMap::new(), canvas, encoded: None, uploaded: Vec::new() }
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
        let pixels: Vec<u8> = image.pixels().iter().flat_map(|pixel| pixel.to_array()).collect();
        let [width, height] = image.resolution().map(|side| side as u32);
        match (change.pos, self.textures.get(&id)) {
            (Some([x, y]), Some((texture, _))) => gfx.wgpu().queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: x as u32, y: y as u32, z: 0 },
                    ..texture.wgpu().texture().as_image_copy()
                },
                &pixels,
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * width),
                    ..Default::default()
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            ),
            _ => {
                let sampler = match change.options.magnification {
                    TextureFilter::Nearest => Sampler::nearest_clamp(),
                    TextureFilter::Linear => Sampler::linear_clamp(),
                };
                let texture = Image::from_pixels(gfx, &pixels, RAW, width, height);
                self.textures.insert(id, (texture, sampler));
            }
        }
    }

    /// Puts a frame's triangles on a canvas. `scale` is pixels per point.
    pub fn record(
        &mut self,
        gfx: &GraphicsContext,
        primitives: Vec<ClippedPrimitive>,
        scale: f32,
    ) -> Canvas {
        let mut canvas = Canvas::from_screen_image(gfx, &mut self.canvas, Color::BLACK);
        canvas.set_blend_mode(BlendMode::PREMULTIPLIED);
        let (width, height) = gfx.drawable_size();
        let screen = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(width, height));
        let mut earlier = std::mem::take(&mut self.uploaded);
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some((texture, sampler)) = self.textures.get(&mesh.texture_id) else { continue };
            let clip = (clip_rect * scale).intersect(screen);
            let (min, max) = (clip.min.round(), clip.max.round());
            let scissor = Rect::new(min.x, min.y, max.x - min.x, max.y - min.y);
            // ggez refuses a scissor that is empty or off the canvas; either way nothing shows.
            if mesh.indices.is_empty() || canvas.set_scissor_rect(scissor).is_err() {
                continue;
            }
            let known = earlier.iter().position(|(old, _)| *old == mesh);
            let buffers =
                known.map_or_else(|| upload_mesh(gfx, &mesh), |index| earlier.swap_remove(index).1);
            canvas.set_sampler(*sampler);
            canvas.draw_textured_mesh(
                buffers.clone(),
                texture.clone(),
                DrawParam::new().scale([scale; 2]),
            );
            self.uploaded.push((mesh, buffers));
        }
        canvas
    }

    /// Draws a recorded canvas and shows it.
    pub fn present(&mut self, gfx: &mut GraphicsContext, canvas: Canvas) -> GameResult {
        gfx.begin_frame()?;
        canvas.finish(gfx)?;
        let mut frame = self.canvas.image(gfx);
        if gfx.surface_format().is_srgb() {
            frame = self.mark_as_srgb(gfx, &frame);
        }
        gfx.present(&frame)?;
        gfx.end_frame()
    }

    fn mark_as_srgb(&mut self, gfx: &mut GraphicsContext, raw: &Image) -> Image {
        let (width, height) = (raw.width(), raw.height());
        self.encoded.take_if(|image| (image.width(), image.height()) != (width, height));
        let encoded = self.encoded.get_or_insert_with(|| {
            let blank = vec![0; 4 * width as usize * height as usize];
            Image::from_pixels(gfx, &blank, ImageFormat::Rgba8UnormSrgb, width, height)
        });
        let (from, to) = (raw.wgpu().texture(), encoded.wgpu().texture());
        if let Some(commands) = gfx.commands() {
            commands.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
        encoded.clone()
    }
}

fn upload_mesh(gfx: &GraphicsContext, mesh: &egui::Mesh) -> Mesh {
    let convert = |vertex: &egui::epaint::Vertex| Vertex {
        position: vertex.pos.into(),
        uv: vertex.uv.into(),
        color: vertex.color.to_normalized_gamma_f32(),
    };
    let vertices: Vec<_> = mesh.vertices.iter().map(convert).collect();
    Mesh::from_data(gfx, MeshData { vertices: &vertices, indices: &mesh.indices })
}
