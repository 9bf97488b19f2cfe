//! Tells from a compiler's arguments whether it will link. If it would not, a library makes it warn, or try to link after all.

use std::ffi::OsString;
use std::fs;

/// With one of these the compiler stops before the final link.
const STOPS: &str = "-c -r -S -E -M -MM -fsyntax-only --compile --assemble --preprocess --precompile --analyze -emit-ast";
/// The word after one of these is its value, and neither an input nor an option.
const WITH_VALUE: &str = "-o -I -L -D -U -B -T -u -z -MF -MT -MQ -MJ -include -include-pch -imacros -isystem -iquote \
    -idirafter -isysroot --sysroot --param -target -Xassembler -Xpreprocessor -Xclang -mllvm";
/// Files with these endings are precompiled (gcc(1), "Options Controlling the Kind of Output").
const HEADERS: &str = "h hh H hp hxx hpp HPP h++ tcc";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Linking {
    None,
    Dynamic,
    Static,
}

impl Linking {
    pub fn of(arguments: &[OsString]) -> Self {
        let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
        let (mut has_input, mut is_static, mut language) = (false, false, String::from("none"));
        let mut words = arguments.iter().flat_map(expand);
        while let Some(word) = words.next() {
            match &*word {
                word if is_in(STOPS, word) => return Self::None,
                word if is_in(WITH_VALUE, word) => drop(words.next()),
                "-static" | "--static" | "-static-pie" => is_static = true,
                // The compiler links if it has anything for the linker, which may be all the inputs.
                "-Xlinker" | "--for-linker" => has_input |= words.next().is_some(),
                word if word.starts_with("-Wl,") || word.starts_with("--for-linker=") => {
                    has_input = true
                }
                "-x" => language = words.next().unwrap_or_default(),
                word if word.starts_with("-x") => language = word[2..].into(),
                word if word.starts_with("-l") => has_input = true,
                word if word.starts_with('-') && word != "-" => {}
                _ if language != "none" => has_input |= !language.ends_with("-header"),
                file => {
                    has_input |= !file.rsplit_once('.').is_some_and(|(_, end)| is_in(HEADERS, end))
                }
            }
        }
        match (has_input, is_static) {
            (false, _) => Self::None,
            (true, false) => Self::Dynamic,
            (true, true) => Self::Static,
        }
    }
}

/// `@file` stands for the words in that file. A quoted name with spaces falls apart into several inputs, which is harmless here.
fn expand(argument: &OsString) -> Vec<String> {
    let word = argument.to_string_lossy();
    match word.strip_prefix('@').and_then(|file| fs::read_to_string(file).ok()) {
        Some(text) => {
            text.split_whitespace().map(|word| word.trim_matches(['"', '\'']).into()).collect()
        }
        None => vec![word.into()],
    }
}

#[cfg(test)]
mod tests {
    use super::Linking;

    #[test]
    fn only_a_final_link_gets_the_library() {
        let of = |line: &str| Linking::of(&Vec::from_iter(line.split(' ').map(Into::into)));
        for line in [
            "-c a.c",
            "-v",
            "-I include -v",
            "a.h",
            "-O2 a.hpp -o a.gch",
            "-x c-header a.c -o a.gch",
            "-xc++-header a -MF a.d",
        ] {
            assert_eq!(of(line), Linking::None, "{line}");
        }
        for line in ["a.c", "-x c -", "-x c a.h", "a.h b.c", "-lmain", "a.o -Xlinker -E", "-MD a.c"]
        {
            assert_eq!(of(line), Linking::Dynamic, "{line}");
        }
        for inputs in ["-Wl,--whole-archive,x.a", "-Xlinker m.o", "--for-linker=m.o"] {
            assert_eq!(of(&format!("-shared -o l.so {inputs}")), Linking::Dynamic, "{inputs}");
            assert_eq!(of(&format!("{inputs} -c a.c")), Linking::None, "{inputs}");
        }
        assert_eq!(of("-static-pie a.o"), Linking::Static);
    }
}
