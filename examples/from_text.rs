//! Builds a variant from text, and shows what a mistake gets: `cargo run --example from_text`.

use gridlark::{Report, Variant};

const RULES: &str = r#"Variant(
    name: "corners",
    extends: "placement",
    board: (width: 6, height: 6, cells: ["-....-", "", "", "", "", "-....-"]),
    shapes: [(name: "corner", art: ["X.", "XX"]), (name: "pair", art: ["XX"])],
    scoring: { "bonus": "100 * empty" },
)"#;

fn main() -> Result<(), Report> {
    let variant = Variant::from_text(RULES)?;
    println!("{}\n", variant.board());
    for shape in variant.shapes() {
        println!("{} has {} orientations", shape.name(), shape.orientations().len());
    }

    if let Err(report) = Variant::from_text(&RULES.replace("empty", "emtpy")) {
        println!("\n{report}");
    }
    Ok(())
}
