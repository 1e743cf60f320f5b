//! The programs in `examples/`, which `cargo test` builds beside the binary.

use std::path::Path;
use std::process::Command;

use crate::support::{PROGRAM, files_under, run};

#[test]
fn every_example_program_runs() {
    let outputs = files_under("examples", "rs").into_iter().map(|source| {
        let program = Path::new(PROGRAM).with_file_name("examples").join(source.file_stem().unwrap());
        let done = Command::new(&program)
            .output()
            .unwrap_or_else(|error| panic!("a plain `cargo test` builds {}: {error}", program.display()));
        assert!(done.status.success(), "{done:?}");
        String::from_utf8(done.stdout).unwrap()
    });
    let output: String = outputs.collect();

    let grids = run(&["solve", "--all", "--format", "line", "4x4"], "").output;
    let has_one_odd = |grid: &&str| [0, 1, 4].iter().filter(|&&square| grid.as_bytes()[square] % 2 == 1).count() == 1;
    let plugin = format!("Solutions: {}\n", grids.lines().filter(has_one_odd).count());
    for expected in [plugin.as_str(), "Its only solution is 1234341221434321.", "Hint: Look"] {
        assert!(output.contains(expected), "{expected} is not in\n{output}");
    }
}
