//! Turns the compiled game and `web/page/` into a static site. `web/build` runs it.
//!
//! The game's files go in a folder named for their contents, so that no cache can mix two builds.
//! Only `index.html` and `worker.js` name that folder.

mod arrange;

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;

/// Bytes by path.
type Files = BTreeMap<String, Vec<u8>>;

const SCRIPTS: [&str; 4] = ["main.js", "navigation.js", "page.js", "store.js"];
const AT_TOP: [&str; 4] = ["index.html", "worker.js", "manifest.json", "icon.png"];
const FONT_PACKAGE: &str = "node_modules/@expo-google-fonts/nanum-gothic";
/// Each file's name in the site, and in that package.
const FONTS: [(&str, &str); 3] = [
    ("fonts/nanum-gothic-regular.ttf", "400Regular/NanumGothic_400Regular.ttf"),
    ("fonts/nanum-gothic-bold.ttf", "700Bold/NanumGothic_700Bold.ttf"),
    ("fonts/nanum-gothic-license.txt", "LICENSE_FONT"),
];

fn main() -> Result<()> {
    let [_, wasm, web, site] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: packer WASM WEB_FOLDER SITE_FOLDER");
    };
    write(&pack(wasm.as_ref(), web.as_ref())?, site.as_ref())
}

fn pack(wasm: &Path, web: &Path) -> Result<Files> {
    let source = |folder: &str, name: &str| read(&web.join(folder).join(name));
    let mut game = bindings(wasm)?;
    for name in SCRIPTS {
        game.insert(name.into(), source("page", name)?);
    }
    let mut site = Files::new();
    for name in AT_TOP {
        site.insert(name.into(), source("page", name)?);
    }
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((&game, &site));
    let (build, wasm_bytes) = (format!("{hash:016x}"), game["gridlark_bg.wasm"].len());
    let files = Vec::from_iter(game.keys().map(String::as_str)).join(" ");
    for name in ["index.html", "worker.js"] {
        let text =
            str::from_utf8(&site[name])?.replace("%BUILD%", &build).replace("%FILES%", &files);
        site.insert(name.into(), text.replace("%WASM_BYTES%", &wasm_bytes.to_string()).into());
    }
    site.extend(game.into_iter().map(|(name, bytes)| (format!("{build}/{name}"), bytes)));
    for (name, packaged) in FONTS {
        site.insert(name.into(), source(FONT_PACKAGE, packaged)?);
    }
    Ok(site)
}

/// The module as a browser can load it, and the script that does so.
fn bindings(wasm: &Path) -> Result<Files> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?;
    let mut output = bindgen.generate_output()?;
    Ok(Files::from([
        ("gridlark.js".into(), output.js().into()),
        ("gridlark_bg.wasm".into(), arrange::by_name(&output.wasm_mut().emit_wasm())?),
    ]))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes into an empty folder, or over an earlier build.
fn write(files: &Files, site: &Path) -> Result<()> {
    let is_empty = fs::read_dir(site)?.next().is_none();
    let is_ours = fs::read(site.join("worker.js")).is_ok_and(|old| old.starts_with(b"// Gridlark"));
    ensure!(is_empty || is_ours, "{} holds other files: name an empty folder", site.display());
    // The files at the top come last, so that a server never names one that is not there yet.
    let (top, nested): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| !name.contains('/'));
    for (name, bytes) in nested.into_iter().chain(top) {
        let path = site.join(name);
        fs::create_dir_all(path.parent().unwrap_or(site))
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
