//! Keeps the documents true: their transcripts are run, their links lead somewhere, and the code keeps to their floors.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Home, PROGRAM, files_under, project_file};

fn documents() -> Vec<PathBuf> {
    let mut documents = files_under("docs", "md");
    documents.extend(files_under("examples", "md"));
    documents.push(project_file("README.md").into());
    documents
}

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
#[cfg(unix)]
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
#[cfg(unix)]
fn transcripts_show_what_the_program_prints() {
    let replays: Vec<_> =
        documents().into_iter().map(|document| std::thread::spawn(move || replay(&document))).collect();
    let counts: Vec<_> = replays.into_iter().map(|replay| replay.join().ok()).collect();
    assert!(counts.into_iter().sum::<Option<usize>>().unwrap() > 0);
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
