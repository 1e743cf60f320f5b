//! The names by which flags choose among the library's enums.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::formats::{InputFormat, OutputFormat};
use crate::print::PerPage;
use crate::report::Boards;

pub fn input_formats() -> impl TypedValueParser<Value = InputFormat> {
    one_of(InputFormat::all().map(|format| (format, value(format.names(), format.summary()))).collect())
}

pub fn output_formats() -> impl TypedValueParser<Value = OutputFormat> {
    one_of(OutputFormat::all().map(|format| (format, value(format.names(), format.summary()))).collect())
}

pub fn boards() -> impl TypedValueParser<Value = Boards> {
    one_of(vec![
        (Boards::None, value(&["none"], "The steps alone")),
        (Boards::After, value(&["after"], "The candidates after the step")),
        (Boards::Marked, value(&["marked"], "The candidates before the step, with its pattern and conclusions marked")),
    ])
}

pub fn per_page() -> impl TypedValueParser<Value = PerPage> {
    let counts = [(PerPage::One, "1"), (PerPage::Two, "2"), (PerPage::Four, "4"), (PerPage::Six, "6")];
    one_of(counts.map(|(count, name)| (count, name.into())).into())
}

fn value(names: &'static [&'static str], summary: &'static str) -> PossibleValue {
    PossibleValue::new(names[0]).aliases(&names[1..]).help(summary)
}

fn one_of<T: Copy + Send + Sync + 'static>(choices: Vec<(T, PossibleValue)>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(_, value)| value.clone())).try_map(move |name| {
        choices.iter().find(|(_, value)| value.matches(&name, true)).map(|&(choice, _)| choice).ok_or("no such value")
    })
}
