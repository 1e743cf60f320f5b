//! Solves, counts and rates a puzzle: `cargo run --example solve -- [FILE]`

use std::time::Duration;

use anydoku::{Budget, Loader, Outcome, SearchOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = match std::env::args().nth(1) {
        Some(path) => Loader::new().import(&std::fs::read_to_string(path)?)?.puzzle,
        None => "12.43..2.14.43.1".parse()?,
    };
    println!("{puzzle}");

    let budget = Budget::unlimited().with_timeout(Duration::from_secs(60));
    let options = SearchOptions::default().with_budget(budget.clone());
    match puzzle.solve(&options)? {
        Outcome::NoSolution => println!("It has no solution."),
        Outcome::Unique(solution) => println!("Its only solution is {}.", puzzle.layout().line(&solution)),
        _ => println!("It has {} solutions or more.", puzzle.count(Some(1000), &options)?),
    }
    if let Some(rating) = puzzle.rate(&budget)?.rating() {
        println!("It is rated {}, level {}.", rating.score, rating.level);
    }
    Ok(())
}
