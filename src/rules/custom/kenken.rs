//! Arithmetic cages, each with a number and the operation that gives it.

use crate::rules::{Canvas, Proposal, Settings};

pub const LEGEND: &str = "The values in a cage make its number by the operation shown, \
    with the greater value first in a subtraction or a division, and may repeat.";

pub fn propose(canvas: &mut Canvas<'_>) -> Option<Proposal> {
    let cage = canvas.group(|_| true)?;
    let mut values = canvas.values(cage.squares());
    values.sort_unstable();
    let (sum, product) = (values.iter().sum::<i64>(), values.iter().copied().try_fold(1, i64::checked_mul));
    let label = match (&values[..], product, canvas.below(10)) {
        ([only], ..) => only.to_string(),
        (&[low, high], _, ..7) if low > 0 && high % low == 0 => format!("{}÷", high / low),
        (&[low, high], _, 2..6) => format!("{}−", high - low),
        (_, Some(product @ 1..10_000), chance) if chance % 2 == 0 => format!("{product}×"),
        _ => format!("{sum}+"),
    };
    let test = test_of(&label, values.len())?;
    Some(cage.with_text("name", "cage").with_text("label", &label).with_text("test", &test))
}

/// The test that a label stands for, on a cage of so many squares.
fn test_of(label: &str, size: usize) -> Option<String> {
    let number = label.trim_end_matches(|character: char| !character.is_ascii_digit());
    let (operation, number) = (&label[number.len()..], number.parse::<i64>().ok()?);
    Some(match (operation, size) {
        ("", 1) => format!("a == {number}"),
        ("÷" | "/", 2) => format!("max(cells) == {number} * min(cells)"),
        ("−" | "-", 2) => format!("abs(a - b) == {number}"),
        ("×" | "x" | "*", _) => format!("product(cells) == {number}"),
        ("+", _) => format!("sum(cells) == {number}"),
        _ => return None,
    })
}

/// An instance's label, if its test is just what that says, so that the rules need not spell the test out.
pub fn label(settings: &Settings<'_>) -> Option<String> {
    let text = |name| settings.optional::<String>(name).ok().flatten();
    let label = text("label").filter(|_| !settings.has("window"))?;
    let meant = test_of(&label, settings.cells("cells").ok()?.len())?;
    (meant.replace(' ', "") == text("test")?.replace(' ', "")).then_some(label)
}
