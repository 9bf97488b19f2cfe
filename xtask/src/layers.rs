//! Checks that imports run one way: among our crates, and among the modules of `isomem` and of `isomem-ffi`.
//!
//! It reads tokens, so it needs no build, and it sees neither comments nor doc links. A folder counts as one module.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use serde::Deserialize;
use xshell::{Shell, cmd};

/// Each published crate, and those of ours on which it may depend. The prefix `isomem-` is left out.
const CRATES: &[(&str, &[&str])] = &[
    ("core", &[]),
    ("shmem", &["core"]),
    ("net", &["core"]),
    ("fabric", &["core", "net"]),
    ("ucx", &["core", "net"]),
    ("mpi", &["core", "net"]),
    ("gpu", &["core"]),
    ("launch", &["core"]),
    ("isomem", &["core", "shmem", "net", "fabric", "ucx", "mpi", "gpu", "launch"]),
    ("collections", &["isomem"]),
    ("ffi", &["isomem"]),
    ("cli", &["isomem", "collections"]),
];

/// The crate root, as a file and as the module that owns what the root defines or re-exports.
const ROOT: &str = "lib.rs";

/// The text of a crate's files, by their paths below its `src`.
type Sources = BTreeMap<String, String>;

pub fn check(sh: &Shell) -> Result<()> {
    let metadata = cmd!(sh, "cargo metadata --no-deps --format-version 1").quiet().read()?;
    let mut violations = forbidden_dependencies(&serde_json::from_str(&metadata)?);
    let upward = upward_imports(&read_sources(sh, "src")?)?;
    violations.extend(upward.iter().map(|violation| format!("src/{violation}")));
    let cycle = import_cycle(&read_sources(sh, "crates/ffi/src")?)?;
    violations.extend(cycle.map(|cycle| format!("crates/ffi/src has an import cycle: {cycle}")));
    ensure!(violations.is_empty(), "imports run against the layers:\n{}", violations.join("\n"));
    Ok(())
}

fn read_sources(sh: &Shell, folder: &str) -> Result<Sources> {
    let (mut sources, top) = (Sources::new(), crate::root().join(folder));
    for file in crate::files_under(sh, &top)? {
        if file.extension().is_some_and(|it| it == "rs") {
            sources.insert(file.strip_prefix(&top)?.display().to_string(), sh.read_file(&file)?);
        }
    }
    Ok(sources)
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    /// An empty list for `publish = false`.
    publish: Option<Vec<String>>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    kind: Option<String>,
    /// Only our own crates have one.
    path: Option<String>,
}

fn forbidden_dependencies(metadata: &Metadata) -> Vec<String> {
    let mut violations = Vec::new();
    for Package { name, dependencies, .. } in
        metadata.packages.iter().filter(|it| it.publish.is_none())
    {
        let short_name = name.trim_start_matches("isomem-");
        let Some((_, allowed)) = CRATES.iter().find(|(known, _)| *known == short_name) else {
            violations.push(format!("{name} has no row in xtask/src/layers.rs"));
            continue;
        };
        for Dependency { name: used, kind, path } in dependencies {
            let counts = path.is_some() && kind.as_deref() != Some("dev");
            if counts && !allowed.contains(&used.trim_start_matches("isomem-")) {
                violations.push(format!("{name} may not depend on {used}"));
            }
        }
    }
    violations
}

/// A module may name only those whose `mod` lines in the root come after its own, and never the root's re-exports.
fn upward_imports(sources: &Sources) -> Result<Vec<String>> {
    let (layers, imports) = imports(sources)?;
    let position = |module: &str| layers.iter().position(|layer| layer == module);
    let mut violations = Vec::new();
    for Import { file, module, name } in imports.iter().filter(|import| import.module != ROOT) {
        match position(name) {
            None => violations.push(format!("{file} names `crate::{name}`; name it by its module")),
            used if used < position(module) => {
                violations.push(format!("{file} names `{name}`, which is above `{module}`"));
            }
            _ => {}
        }
    }
    Ok(violations)
}

/// One cycle among the modules, if there is any, as `a -> b -> a`.
fn import_cycle(sources: &Sources) -> Result<Option<String>> {
    let (modules, imports) = imports(sources)?;
    let mut edges = BTreeSet::new();
    for Import { module, name, .. } in &imports {
        edges.insert((module.as_str(), if modules.contains(name) { name.as_str() } else { ROOT }));
    }
    edges.retain(|(from, to)| from != to);
    // An edge to a module that imports nothing is on no cycle. Once none of those is left, every walk ends in a cycle.
    while let Some(&edge) = edges.iter().find(|edge| edges.iter().all(|next| next.0 != edge.1)) {
        edges.remove(&edge);
    }
    let Some(&(mut current, _)) = edges.first() else { return Ok(None) };
    let mut walk = Vec::new();
    while !walk.contains(&current) {
        walk.push(current);
        current = edges.iter().find(|edge| edge.0 == current).expect("each has a successor").1;
    }
    let cycle = walk.into_iter().skip_while(|&module| module != current).chain([current]);
    Ok(Some(Vec::from_iter(cycle).join(" -> ")))
}

/// A `file` of a top-level `module` has a path that leads through the crate root to `name`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Import {
    file: String,
    module: String,
    name: String,
}

/// The top-level modules in the order of their `mod` lines, and all imports outside tests.
fn imports(sources: &Sources) -> Result<(Vec<String>, BTreeSet<Import>)> {
    let tokens_of = |file: &str| {
        let text = sources.get(file).with_context(|| format!("there is no {file}"))?;
        text.parse().map(without_tests).map_err(|error| anyhow!("{file}: {error}"))
    };
    let root = tokens_of(ROOT)?;
    let declarations = root.windows(2).filter(|pair| is_word(&pair[0], "mod"));
    let modules: Vec<String> = declarations.map(|pair| pair[1].to_string()).collect();

    let mut imports = BTreeSet::new();
    for file in sources.keys() {
        let path = Path::new(file).with_extension("");
        let parts =
            Vec::from_iter(path.iter().filter_map(|it| it.to_str()).filter(|&it| it != "mod"));
        let (module, depth) = if file == ROOT { (ROOT, 0) } else { (parts[0], parts.len()) };
        // A file that the root does not declare outside tests is a test, or is included by another.
        if parts.contains(&"tests") || depth > 0 && !modules.iter().any(|it| it == module) {
            continue;
        }
        let mut names = Vec::new();
        find_names(&tokens_of(file)?, depth, &mut names);
        // In the root, any path may start with a module's name, and most start with another crate's.
        for name in names.into_iter().filter(|name| depth > 0 || modules.contains(name)) {
            imports.insert(Import { file: file.clone(), module: module.to_owned(), name });
        }
    }
    Ok((modules, imports))
}

/// Adds to `names` what `tokens` name in the crate root. They belong to a module that lies `depth` below the root.
fn find_names(tokens: &[TokenTree], depth: usize, names: &mut Vec<String>) {
    for (index, token) in tokens.iter().enumerate() {
        let before = |distance| index.checked_sub(distance).map(|index| &tokens[index]);
        if let TokenTree::Group(group) = token {
            let is_module = before(2).is_some_and(|it| is_word(it, "mod"));
            find_names(&without_tests(group.stream()), depth + usize::from(is_module), names);
        }
        let continues_a_path = [1, 2].iter().all(|&n| before(n).is_some_and(|it| is_mark(it, ':')));
        if continues_a_path {
            continue;
        }
        let mut path = &tokens[index..];
        let mut levels_below_root = depth;
        while let [head, first, second, rest @ ..] = path
            && is_mark(first, ':')
            && is_mark(second, ':')
        {
            match head.to_string().as_str() {
                "crate" => levels_below_root = 0,
                "super" => levels_below_root = levels_below_root.saturating_sub(1),
                "self" => {}
                _ => break,
            }
            path = rest;
        }
        match path.first().filter(|_| levels_below_root == 0) {
            // This is `crate::{a::b, c}`.
            Some(TokenTree::Group(list)) if path.len() < tokens.len() - index => {
                let list = Vec::from_iter(list.stream());
                let entries = list.split(|it| is_mark(it, ',')).filter_map(<[_]>::first);
                names.extend(entries.map(ToString::to_string));
            }
            Some(name) if depth > 0 || path.get(1).is_some_and(|it| is_mark(it, ':')) => {
                names.push(name.to_string());
            }
            _ => {}
        }
    }
}

/// Leaves out each item that is marked `#[cfg(test)]` or `#[cfg(doctest)]`.
fn without_tests(stream: TokenStream) -> Vec<TokenTree> {
    let (mut kept, mut tokens) = (Vec::new(), stream.into_iter());
    while let Some(token) = tokens.next() {
        let marks_a_test = kept.last().is_some_and(|it| is_mark(it, '#'))
            && ["[cfg(test)]", "[cfg(doctest)]"].contains(&&*token.to_string().replace(' ', ""));
        if marks_a_test {
            tokens.find(|token| match token {
                TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
                _ => is_mark(token, ';') || is_mark(token, ','),
            });
        } else {
            kept.push(token);
        }
    }
    kept
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIB: &str =
        "pub mod top; mod middle; mod bottom; #[cfg(doctest)] mod manual; pub use bottom::Error;";

    fn sources(files: &[(&str, &str)]) -> Sources {
        [(ROOT, LIB)].iter().chain(files).map(|&(path, text)| (path.into(), text.into())).collect()
    }

    #[test]
    fn downward_imports_comments_and_tests_pass() {
        let middle = r#"
            //! See [`crate::top`].
            use crate::{bottom::{Error, top}, middle::inner};
            pub(crate) fn f() -> &'static str { "crate::top" } // crate::top
            mod inline { use super::f; }
            #[cfg(test)]
            mod tests { use crate::top; }"#;
        let files = [
            ("middle/mod.rs", middle),
            ("middle/inner.rs", "use super::f;"),
            ("middle/tests.rs", "use crate::top;"),
            ("manual.rs", "use crate::Error;"),
        ];
        assert_eq!(upward_imports(&sources(&files)).unwrap(), [""; 0]);
        assert_eq!(import_cycle(&sources(&files)).unwrap(), None);
    }

    #[test]
    fn an_upward_import_is_found_in_every_form() {
        for (file, text) in [
            ("middle.rs", "use crate::top::Thing;"),
            ("middle.rs", "use crate::{bottom::Error, top::{A, B}};"),
            ("middle.rs", "fn f(x: crate::top::Thing) {}"),
            ("middle.rs", "macro_rules! m { () => { $crate::top::f() } }"),
            ("middle.rs", "#[cfg(test)] use crate::bottom; use crate::top;"),
            ("middle.rs", "mod inline { use super::super::top; }"),
            ("middle/mod.rs", "use super::top;"),
            ("middle/inner.rs", "fn f() { super::super::top::f() }"),
        ] {
            let expected = format!("{file} names `top`, which is above `middle`");
            assert_eq!(upward_imports(&sources(&[(file, text)])).unwrap(), [expected], "{text}");
        }
    }

    #[test]
    fn an_import_through_the_root_is_found() {
        for (text, name) in [("use crate::Error;", "Error"), ("use super::*;", "*")] {
            let expected = format!("top.rs names `crate::{name}`; name it by its module");
            assert_eq!(upward_imports(&sources(&[("top.rs", text)])).unwrap(), [expected]);
        }
    }

    #[test]
    fn a_cycle_is_found_and_shown() {
        let files = [
            ("bottom.rs", "use crate::middle;"),
            ("middle.rs", "use crate::top;"),
            ("top.rs", "use crate::middle;"),
        ];
        assert_eq!(import_cycle(&sources(&files)).unwrap().unwrap(), "middle -> top -> middle");
        let through_root = sources(&[("bottom.rs", "use crate::Error;")]);
        assert_eq!(import_cycle(&through_root).unwrap().unwrap(), "bottom -> lib.rs -> bottom");
    }

    #[test]
    fn a_forbidden_dependency_is_found() {
        let metadata = serde_json::json!({ "packages": [
            { "name": "isomem-net", "dependencies": [
                { "name": "isomem-core", "path": "core" },
                { "name": "isomem-fabric", "path": "fabric" },
                { "name": "isomem-shmem", "path": "shmem", "kind": "dev" },
                { "name": "rustix" },
            ] },
            { "name": "isomem-new", "dependencies": [] },
            { "name": "xtask", "publish": [], "dependencies": [] },
        ] });
        let expected = [
            "isomem-net may not depend on isomem-fabric",
            "isomem-new has no row in xtask/src/layers.rs",
        ];
        assert_eq!(forbidden_dependencies(&serde_json::from_value(metadata).unwrap()), expected);
    }
}
