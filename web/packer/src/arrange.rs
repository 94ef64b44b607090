//! Puts a module's functions in the order of their names, and drops the names.
//!
//! gzip finds repeats only within 32 KB. In this order the copies of a generic function, and the
//! functions of one module, are that near to each other.

use std::collections::HashMap;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    Arrangement::of(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Arrangement {
    /// For each new place among the bodies, the old one.
    sources: Vec<usize>,
    /// The new index of each function that has a body. Imported ones come first, and keep theirs.
    indices: HashMap<u32, u32>,
}

impl Arrangement {
    fn of(wasm: &[u8]) -> Result<Arrangement> {
        let (mut imported, mut bodies, mut names) = (0, 0, HashMap::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(section) => bodies = section.count(),
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut old: Vec<u32> = (imported..imported + bodies).collect();
        // A name ends in a hash. Without it, a function's copies stay in their order of size.
        old.sort_by_key(|index| {
            names.get(index).map(|name| name.rsplit_once("::h").map_or(*name, |it| it.0))
        });
        Ok(Arrangement {
            sources: old.iter().map(|index| (index - imported) as usize).collect(),
            indices: old.into_iter().zip(imported..).collect(),
        })
    }
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(u32, &'a str)>> {
    if let KnownCustom::Name(parts) = section.as_known() {
        for part in parts {
            if let Name::Function(names) = part? {
                return names.into_iter().map(|it| Ok(it.map(|it| (it.index, it.name))?)).collect();
            }
        }
    }
    Ok(Vec::new())
}

impl Reencode for Arrangement {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices.get(&old).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &source in &self.sources {
            out.function(types[source]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        out: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for source in self.sources.clone() {
            self.parse_function_body(out, bodies[source].clone())?;
        }
        Ok(())
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}
