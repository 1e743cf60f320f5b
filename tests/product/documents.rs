//! Keeps the documents true: their links lead somewhere, and the gallery is complete.

use std::fs;
use std::path::PathBuf;

use crate::support::{files_under, project_file};

pub fn documents() -> Vec<PathBuf> {
    let mut documents = files_under("docs", "md");
    documents.extend(files_under("examples", "md"));
    documents.push(project_file("README.md").into());
    documents
}

/// What a document's links and pictures lead to within the project.
fn targets(text: &str) -> impl Iterator<Item = &str> {
    let between = |start, end| text.split(start).skip(1).filter_map(move |rest: &str| rest.split(end).next());
    between("](", ')')
        .chain(between("<img src=\"", '"'))
        .filter(|target| !target.contains("://") && !target.contains(' '))
}

/// The name by which a link leads to a heading on GitHub.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

#[test]
fn links_lead_to_files_and_headings() {
    let mut broken = Vec::new();
    for document in documents() {
        for target in targets(&fs::read_to_string(&document).unwrap()) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { document.clone() } else { document.with_file_name(file) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !(file.exists() && (heading.is_empty() || fs::read_to_string(file).is_ok_and(has_heading))) {
                broken.push(format!("{}: {target}", document.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn the_gallery_shows_every_variant_and_the_readme_counts_them() {
    let [gallery, readme] =
        ["docs/gallery.md", "README.md"].map(|name| fs::read_to_string(project_file(name)).unwrap());
    let variants = files_under("variants", "toml");
    for variant in &variants {
        let picture = format!("pictures/gallery/{}.svg", variant.file_stem().unwrap().display());
        assert!(targets(&gallery).any(|target| target == picture), "docs/gallery.md lacks {picture}");
    }
    assert!(readme.contains(&format!("[{} variants]", variants.len())));
}
