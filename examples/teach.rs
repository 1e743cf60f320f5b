//! Makes an easy 4×4 and explains it: `cargo run --example teach`

use anydoku::{Budget, ExplainOptions, GenerateOptions, Generator, Level, Loader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = GenerateOptions::default();
    options.level = Level::new(1);
    options.seed = 7;
    let generator = Generator::new(&Loader::new().variant("4x4")?, &options)?;
    let puzzle = generator.puzzle(0, &Budget::unlimited())?.puzzle;
    println!("{puzzle}");

    if let Some(hint) = puzzle.hint(&Budget::unlimited())? {
        println!("Hint: {}\n", hint.look);
    }
    for (number, step) in (1..).zip(puzzle.explain(&ExplainOptions::default())?.steps) {
        println!("{number}. {}: {}", step.title, step.text);
    }
    Ok(())
}
