//! Invents arithmetic cages, each with a number and the operation that gives it.

use crate::rules::{Canvas, Proposal};

pub fn propose(canvas: &mut Canvas<'_>) -> Option<Proposal> {
    let cage = canvas.group(|_| true)?;
    let mut values = canvas.values(cage.squares());
    values.sort_unstable();
    let (sum, product) = (values.iter().sum::<i64>(), values.iter().copied().try_fold(1, i64::checked_mul));
    let (label, test) = match (&values[..], product, canvas.below(10)) {
        ([only], ..) => (only.to_string(), format!("a == {only}")),
        (&[low, high], _, ..7) if low > 0 && high % low == 0 => {
            (format!("{}÷", high / low), format!("max(cells) == {} * min(cells)", high / low))
        }
        (&[low, high], _, 2..6) => (format!("{}−", high - low), format!("abs(a - b) == {}", high - low)),
        (_, Some(product @ 1..10_000), chance) if chance % 2 == 0 => {
            (format!("{product}×"), format!("product(cells) == {product}"))
        }
        _ => (format!("{sum}+"), format!("sum(cells) == {sum}")),
    };
    Some(cage.with_text("name", "cage").with_text("label", &label).with_text("test", &test))
}
