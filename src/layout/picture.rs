//! Pictures of the board: a line for each row, a character for each column.

use crate::error::{Error, Place};
use crate::words::counted;

/// A picture's rows, without white space or empty lines.
pub fn picture_rows(text: &str) -> Vec<Vec<char>> {
    let rows = text.lines().map(|line| line.chars().filter(|character| !character.is_whitespace()).collect());
    rows.filter(|row: &Vec<char>| !row.is_empty()).collect()
}

/// The rows of a picture that must be of this size. `place` is where it was written.
pub fn picture(text: &str, rows: usize, columns: usize, place: Option<Place>) -> Result<Vec<Vec<char>>, Error> {
    let picture = picture_rows(text);
    if let Some(row) = picture.iter().position(|row| row.len() != columns) {
        let message = format!(
            "row {} of the picture has {}, but the board has {}",
            row + 1,
            counted(picture[row].len(), "character"),
            counted(columns, "column")
        );
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let skip = lines[..row].iter().map(|line| line.matches(lines[row]).count()).sum();
        return Err(Error::new(message).at(place.map(|place| place.find(lines[row], skip))));
    }
    if picture.len() != rows {
        return Err(Error::new(format!("the picture has {}, but the board has {rows}", counted(picture.len(), "row")))
            .at(place));
    }
    Ok(picture)
}
