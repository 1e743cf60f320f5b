//! Lists of names, with those of one kind gathered under a plural.

use indexmap::IndexMap;

use crate::words;

/// "columns 1, 2 and 3", "the arrows from r3c7 and r6c2 and box 5".
pub fn gathered<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let (names, mut kinds) = (Vec::from_iter(names), IndexMap::<_, Vec<&str>>::new());
    for name in names.iter().map(AsRef::as_ref) {
        let parts = name.rsplit_once(' ').filter(|(_, place)| place.ends_with(|last: char| last.is_ascii_digit()));
        let kind = parts.and_then(|(kind, _)| plural(kind));
        kinds.entry(kind.ok_or(name)).or_default().push(name);
    }
    let phrase = |(kind, names): (Result<String, &str>, Vec<&str>)| match (kind, &names[..]) {
        (Ok(plural), [_, _, ..]) => {
            format!("{plural} {}", words::list(names.iter().filter_map(|name| name.rsplit(' ').next()), "and"))
        }
        _ => words::list(names, "and"),
    };
    words::list(kinds.into_iter().map(phrase), "and")
}

/// "boxes" for "box", and "the arrows from" for "the arrow from". A name of any other form has none.
fn plural(kind: &str) -> Option<String> {
    let (noun, link) = match kind.rsplit_once(' ') {
        None => (kind, ""),
        Some((noun, "at" | "from")) if noun.starts_with("the ") && !noun.contains(" of ") => kind.split_at(noun.len()),
        Some(_) => return None,
    };
    let ending = if noun.ends_with('x') || noun.ends_with("ch") { "es" } else { "s" };
    let is_regular = noun.ends_with(|last: char| last.is_ascii_lowercase() && !"sy".contains(last));
    is_regular.then(|| format!("{noun}{ending}{link}"))
}

#[cfg(test)]
mod tests {
    use super::gathered;

    #[test]
    fn names_of_one_kind_share_a_plural() {
        assert_eq!(gathered(["box 1", "row 2", "box 3"]), "boxes 1 and 3 and row 2");
        assert_eq!(gathered(["the arrow from r1c1", "the arrow from r2c2"]), "the arrows from r1c1 and r2c2");
        for odd in [["the X between r1c1 and r1c2", "the X between r1c1 and r2c1"], ["“a” at r1c1", "“a” at r2c2"]]
        {
            assert_eq!(gathered(odd), odd.join(" and "));
        }
    }
}
