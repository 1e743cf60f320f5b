//! Runs the documents' transcripts, which are written for a POSIX shell.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use crate::documents::documents;
use crate::support::{Home, PROGRAM, project_file};

/// Each fenced block's language and body.
fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// A line `...` stands for any number of lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        Some((line, rest)) => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

/// Runs a document's `console` blocks, with each `toml` block that starts `# NAME.toml` saved under that name.
fn replay(document: &Path) -> usize {
    let (home, mut commands) = (Home::new(), 0);
    std::os::unix::fs::symlink(project_file("examples"), home.path().join("examples")).unwrap();
    let search_path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    for (language, body) in blocks(&fs::read_to_string(document).unwrap()) {
        let name = body.lines().next().and_then(|line| line.strip_prefix("# ")).filter(|name| name.ends_with(".toml"));
        if let ("toml", Some(name)) = (language, name) {
            home.write(name, body);
        }
        for exchange in format!("\n{body}").split("\n$ ").skip(1).filter(|_| language == "console") {
            let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(home.path());
            let actual =
                String::from_utf8(shell.envs(home.environment()).env("PATH", &search_path).output().unwrap().stdout)
                    .unwrap();
            let [expected_lines, actual_lines] =
                [expected, &actual].map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
            assert!(matches(&expected_lines, &actual_lines), "{}\n$ {command}\n{actual}", document.display());
            commands += 1;
        }
    }
    commands
}

#[test]
fn transcripts_show_what_the_program_prints() {
    let replays: Vec<_> =
        documents().into_iter().map(|document| std::thread::spawn(move || replay(&document))).collect();
    let counts: Vec<_> = replays.into_iter().map(|replay| replay.join().ok()).collect();
    assert!(counts.into_iter().sum::<Option<usize>>().unwrap() > 0);
}
