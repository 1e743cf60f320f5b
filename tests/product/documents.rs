//! Keeps the documents true: their links lead somewhere, and the code keeps to their floors.

use std::fs;
use std::path::PathBuf;

use crate::support::{files_under, project_file};

pub fn documents() -> Vec<PathBuf> {
    let mut documents = files_under("docs", "md");
    documents.extend(files_under("examples", "md"));
    documents.push(project_file("README.md").into());
    documents
}

#[test]
fn links_lead_to_files() {
    for document in documents() {
        let text = fs::read_to_string(&document).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://") && !target.contains(' ')) {
            assert!(document.parent().unwrap().join(target).exists(), "{}: {target}", document.display());
        }
    }
}

#[test]
fn imports_point_down_the_floors() {
    let architecture = fs::read_to_string(project_file("docs/architecture.md")).unwrap();
    let rows = architecture.lines().filter(|line| {
        line.strip_prefix("| ").is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
    });
    let order: Vec<&str> = rows.flat_map(|row| row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2)).collect();
    let rank = |module: &str| order.iter().position(|known| *known == module);
    for file in files_under("src", "rs") {
        let parts: Vec<_> = file
            .strip_prefix(project_file("src"))
            .unwrap()
            .with_extension("")
            .iter()
            .map(|part| part.to_str().unwrap().to_owned())
            .collect();
        if parts.iter().any(|part| ["tests", "lib", "main"].contains(&part.as_str())) {
            continue;
        }
        let own = rank(&parts[0]).unwrap_or_else(|| panic!("docs/architecture.md gives `{}` no floor", parts[0]));
        let text = fs::read_to_string(&file).unwrap();
        // rustfmt may group several modules as `crate::{one, other}`.
        let text = text
            .lines()
            .map(|line| {
                if line.starts_with("use crate::{") {
                    line.replace('{', "").replace(", ", " crate::")
                } else {
                    line.to_owned()
                }
            })
            .collect::<Vec<_>>()
            .join("\n");
        for path in text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .flat_map(|line| line.split("crate::").skip(1))
        {
            let module = path.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap();
            assert!(rank(module).is_some_and(|used| used <= own), "{} imports crate::{path}", file.display());
        }
    }
}
