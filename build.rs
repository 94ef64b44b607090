//! Embeds every file under `data/`, so that the binary plays from any folder.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let mut table = String::from("&[\n");
    for folder in sorted(Path::new("data"))?.iter().filter(|path| path.is_dir()) {
        for file in sorted(folder)? {
            if file.extension().is_some_and(|extension| extension == "ron") {
                let path = file.to_string_lossy().replace('\\', "/");
                let text =
                    format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))");
                let _ = writeln!(table, "    ({path:?}, {text}),");
            }
        }
    }
    table.push(']');
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out).join("shipped.rs"), table)
}

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
