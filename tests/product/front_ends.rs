//! The command line and the terminal game are front ends: they import the library's public names, and few others.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{files_under, project_file};

const FRONT_ENDS: [&str; 3] = ["cli", "tui", "storage"];

/// The private names that they may import, by purpose. A module stands for all that is in it.
const PRIVATE: &[(&str, &[&str])] = &[
    ("wording for people", &["words", "error::prefixed", "error::reason", "game::holding"]),
    ("the help and the defaults of explain", &["logic::ALIASES", "logic::MAX_SMALL_BOARD"]),
    ("drawing in a terminal", &["render::text", "marks::LayerLook"]),
    ("telling borders and groups from other layers", &["layout::Extent", "layout::JOINED", "layout::PARTED"]),
    (
        "sharing the parsing of a batch among threads",
        &[
            "formats::Lines",
            "formats::Piece",
            "formats::Pieces",
            "formats::Unparsed",
            "formats::line_feeds",
            "formats::puzzles_of",
        ],
    ),
    ("answering classic lines without making puzzles", &["puzzle::Variant", "search::Solver", "search::classic::Line"]),
    ("naming the engine for --stats", &["search::EngineKind", "search::SimdLevel"]),
    (
        "reading the program's own files",
        &[
            "encoding::decode",
            "error::Source",
            "formats::Imported",
            "formats::without_verdict",
            "puzzle::MAX_FILE_BYTES",
        ],
    ),
    ("saved games", &["game::MAX_SAVE_BYTES", "game::is_newer_save"]),
];

fn source(path: impl AsRef<std::path::Path>) -> String {
    let text = fs::read_to_string(path).unwrap();
    Vec::from_iter(text.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n")
}

/// The paths in the `use` tree, or the plain path, that `text` starts with, and the text after it.
fn tree<'a>(prefix: &str, text: &'a str) -> (Vec<String>, &'a str) {
    let end = text.find(|next: char| !next.is_alphanumeric() && !"_:*".contains(next)).unwrap_or(text.len());
    let path = format!("{prefix}{}", &text[..end]);
    let Some(mut rest) = text[end..].strip_prefix('{').filter(|_| path.is_empty() || path.ends_with("::")) else {
        return (vec![path.trim_end_matches("::self").to_owned()], &text[end..]);
    };
    let mut paths = Vec::new();
    loop {
        rest = rest.trim_start_matches(|next: char| next == ',' || next.is_whitespace());
        if let Some(after) = rest.strip_prefix('}') {
            return (paths, after);
        }
        let (more, after) = tree(&path, rest);
        paths.extend(more);
        rest = &after[after.find([',', '}']).unwrap()..];
    }
}

/// The paths that follow each `start` in the text.
fn paths_after(text: &str, start: &str, prefix: &str) -> Vec<String> {
    let begins_path = |&(index, _): &(usize, &str)| {
        !text[..index].ends_with(|last: char| last.is_alphanumeric() || "_:".contains(last))
    };
    let starts = text.match_indices(start).filter(begins_path);
    starts.flat_map(|(index, _)| tree(prefix, &text[index + start.len()..]).0).collect()
}

/// What a file takes from the crate, also by way of a module that it imports whole.
fn imports(text: &str) -> BTreeSet<String> {
    let through = |path: String| {
        let mut uses = paths_after(text, &format!("{}::", path.rsplit("::").next().unwrap()), &format!("{path}::"));
        uses.retain(|used| *used != path);
        if uses.is_empty() || path.contains(char::is_uppercase) { vec![path] } else { uses }
    };
    paths_after(text, "crate::", "").into_iter().flat_map(through).collect()
}

/// The public names, each by its path inside the crate.
fn public_paths() -> Vec<String> {
    let root = source(project_file("src/lib.rs"));
    let exported = paths_after(&root, "pub use ", "").into_iter().map(|path| path.replace("crate::", ""));
    exported.chain(paths_after(&root, "pub mod ", "")).collect()
}

fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

#[test]
fn every_form_of_import_is_seen() {
    let text = "use crate::{a, b::{self, C as D,\n e::F}}; fn f() { b::g(crate::h::I::J); other::b::k() }";
    assert_eq!(Vec::from_iter(imports(text)), ["a", "b::C", "b::e::F", "b::g", "h::I::J"]);
}

#[test]
fn front_ends_import_only_public_names_and_the_listed_ones() {
    let public = public_paths();
    let mut private = BTreeSet::new();
    for file in FRONT_ENDS.iter().flat_map(|folder| files_under(&format!("src/{folder}"), "rs")) {
        let is_open = |path: &String| {
            FRONT_ENDS.into_iter().chain(public.iter().map(String::as_str)).any(|open| is_within(path, open))
        };
        if !file.ends_with("tests.rs") {
            private.extend(imports(&source(&file)).into_iter().filter(|path| !is_open(path)));
        }
    }
    let listed: Vec<&str> = PRIVATE.iter().flat_map(|(_, names)| names.iter().copied()).collect();
    let unlisted = Vec::from_iter(private.iter().filter(|path| !listed.iter().any(|name| is_within(path, name))));
    assert!(unlisted.is_empty(), "use a public name, or add one, instead of {unlisted:#?}");
    let unused = Vec::from_iter(listed.iter().filter(|name| !private.iter().any(|path| is_within(path, name))));
    assert!(unused.is_empty(), "these can come off the list: {unused:#?}");
}
