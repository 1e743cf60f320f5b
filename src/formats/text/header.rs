//! A spreadsheet's header, which tells the column that holds the puzzles.

/// What a spreadsheet's header may call the puzzles, the likeliest first.
pub const PUZZLE_NAMES: &[&str] =
    &["puzzle", "puzzles", "quizzes", "quiz", "givens", "question", "problem", "sudoku", "board", "grid"];

/// What it may call their ids, likewise.
pub const ID_NAMES: &[&str] = &["id", "puzzle_id", "puzzle id", "puzzleid", "uuid", "key", "hash", "index", "number"];

/// The column in which `generate` writes each whole puzzle, if the givens do not say everything.
const WHOLE_PUZZLE_NAME: &str = "puzzle_json";

/// The field of each line that holds the puzzle.
#[derive(Clone, Copy)]
pub struct Column {
    pub delimiter: u8,
    pub index: usize,
    id_index: Option<usize>,
    /// Whether the header also names solutions, which no title would.
    pub is_certain: bool,
    /// Whether the field is a whole puzzle in JSON.
    pub is_json: bool,
}

impl Column {
    pub fn of_header(header: &str) -> Option<Self> {
        let lowered = header.to_lowercase();
        let may_name_puzzles = PUZZLE_NAMES.iter().any(|name| lowered.contains(name));
        b",;\t|".iter().filter(|delimiter| header.as_bytes().contains(delimiter) && may_name_puzzles).find_map(
            |&delimiter| {
                let names: Vec<String> = fields(&lowered, delimiter).iter().map(str::to_owned).collect();
                let position = |known: &&str| names.iter().position(|name| name == known);
                let whole = position(&WHOLE_PUZZLE_NAME);
                let index = whole.or_else(|| PUZZLE_NAMES.iter().find_map(position))?;
                let is_certain = names.iter().any(|name| matches!(name.as_str(), "solution" | "solutions" | "answer"));
                let id_index = ID_NAMES.iter().find_map(position);
                (names.len() > 1).then_some(Self { delimiter, index, id_index, is_certain, is_json: whole.is_some() })
            },
        )
    }

    /// The field that holds the puzzle's id, if the header names one.
    pub fn id(self, line: &str) -> Option<String> {
        Self { index: self.id_index?, ..self }.field(line)
    }

    pub fn field(self, line: &str) -> Option<String> {
        // Setting up a CSV parser costs more than a puzzle does, and few lines need one.
        match line.contains('"') {
            true => fields(line, self.delimiter).get(self.index).map(str::to_owned),
            false => line.split(char::from(self.delimiter)).nth(self.index).map(str::to_owned),
        }
    }
}

fn fields(line: &str, delimiter: u8) -> csv::StringRecord {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.has_headers(false).delimiter(delimiter).trim(csv::Trim::All).from_reader(line.as_bytes());
    reader.records().next().and_then(Result::ok).unwrap_or_default()
}
