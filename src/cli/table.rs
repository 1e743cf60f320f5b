//! Results as the rows of a CSV file, made from their JSON so that the two always agree.

use serde_json::Value;

use super::common::{Format, Reporting, Work};
use crate::words::{join, printable};

/// The keys of the JSON objects that become a table's columns.
#[derive(Clone, Copy)]
pub struct Columns(pub &'static [&'static str]);

impl Columns {
    pub fn header(self) -> String {
        self.0.join(",")
    }

    /// With no line feed at its end. A key that the object lacks gives an empty field.
    pub fn row(self, object: &Value) -> String {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        writer.write_record(self.0.iter().map(|key| field(&object[key]))).expect("a vector takes any write");
        let mut bytes = writer.into_inner().expect("a vector takes any write");
        bytes.pop();
        String::from_utf8(bytes).expect("the fields are text")
    }
}

fn field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Object(counts) => join(counts.iter().map(|(name, count)| format!("{name}:{count}")), " "),
        // A spreadsheet would run such text as a formula.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{}", printable(text)),
        Value::String(text) => printable(text).into_owned(),
        other => other.to_string(),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum TableFormat {
    /// Text for people to read
    #[default]
    Text,
    /// One line for each puzzle
    Line,
    /// One JSON object on each line
    Json,
    /// A header, and a row for each puzzle
    Csv,
}

// [`Reporting`], for commands that can also write a table.
#[derive(Clone, Debug, clap::Args)]
pub struct TableReporting {
    /// How to write the results
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
    #[command(flatten)]
    work: Work,
}

impl TableReporting {
    /// How to answer each puzzle, and the columns if those answers are to become a table.
    pub fn resolve(&self, columns: Columns) -> (Reporting, Option<Columns>) {
        let format = match self.format {
            TableFormat::Text => Format::Text,
            TableFormat::Line => Format::Line,
            TableFormat::Json | TableFormat::Csv => Format::Json,
        };
        (Reporting { format, work: self.work.clone() }, (self.format == TableFormat::Csv).then_some(columns))
    }
}
