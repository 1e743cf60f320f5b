//! The values of `--from` and `--to`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::formats::{InputFormat, OutputFormat};

pub fn input_formats() -> impl TypedValueParser<Value = InputFormat> {
    one_of(InputFormat::all().map(|format| (format, value(format.names(), format.summary()))).collect())
}

pub fn output_formats() -> impl TypedValueParser<Value = OutputFormat> {
    one_of(OutputFormat::all().map(|format| (format, value(format.names(), format.summary()))).collect())
}

fn value(names: &'static [&'static str], summary: &'static str) -> PossibleValue {
    PossibleValue::new(names[0]).aliases(&names[1..]).help(summary)
}

fn one_of<T: Copy + Send + Sync + 'static>(formats: Vec<(T, PossibleValue)>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(formats.iter().map(|(_, value)| value.clone())).try_map(move |name| {
        formats.iter().find(|(_, value)| value.matches(&name, true)).map(|&(format, _)| format).ok_or("no such format")
    })
}
