//! Registers a rule of its own, and loads a file that uses it: `cargo run --example plugin`

use anydoku::{Kind, Layout, Loader, Mark, Plugin, Post, Rule, SearchOptions, Setting, Square, Symbol, Violation};

/// The squares of an outline hold exactly one odd value.
struct OneOdd(Vec<Square>);

const SETTINGS: &[Setting] = &[Setting::required("cells", Kind::Cells, "the squares")];
const ONE_ODD: Plugin =
    Plugin::new("one-odd", "An outline holds one odd value.", SETTINGS, "'r1c1 r1c2'", |settings| {
        Ok(Box::new(OneOdd(settings.distinct_cells("cells")?)))
    });

impl Rule for OneOdd {
    fn post(&self, post: &mut Post<'_>) {
        post.count(&self.0, |value| value % 2 == 1, 1..=1);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let values: Vec<i64> =
            self.0.iter().filter_map(|square| Some(layout.symbols().value(filling[square.index()]?))).collect();
        let odd = values.iter().filter(|&value| value % 2 == 1).count();
        let is_broken = odd > 1 || (odd == 0 && values.len() == self.0.len());
        let message = format!("{} hold {odd} odd values, not one", layout.names(&self.0));
        Vec::from_iter(is_broken.then(|| Violation::new(message, self.0.clone())))
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("Exactly one of {} is odd.", layout.names(&self.0))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![Mark::Outline { squares: self.0.clone(), label: "1 odd".into() }]
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = Loader::new().with_plugin(ONE_ODD).parse(include_str!("plugin.toml"))?;
    println!("{puzzle}\nSolutions: {}", puzzle.count(None, &SearchOptions::default())?);
    Ok(())
}
