//! Keeps the documents true: their links lead somewhere.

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
