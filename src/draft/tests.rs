use super::{Draft, Edit, Gesture};
use crate::layout::Square;
use crate::puzzle::Loader;

fn draft(text: &str) -> Draft {
    Draft::new(&Loader::new(), text)
}

fn squares(draft: &Draft, names: &str) -> Vec<Square> {
    draft.puzzle().unwrap().layout().squares_listed([names]).unwrap()
}

fn draw(draft: &mut Draft, key: &str, cells: &str, settings: &[(&str, &str)]) {
    let settings = settings.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    draft.apply(&Edit::Draw(key.into(), vec![squares(draft, cells)], settings)).unwrap();
}

fn place(draft: &Draft, key: &str) -> usize {
    draft.puzzle().unwrap().clues().position(|clue| clue.definition.key() == key).unwrap()
}

#[test]
fn every_tool_of_every_variant_draws_its_own_example() {
    let loader = Loader::new();
    for (variant, count) in [("classic", usize::MAX), ("yin-yang", 3), ("kenken", 4), ("chaos", 2), ("loop", 3)] {
        let empty = draft(&format!("extends = \"{variant}\""));
        for tool in empty.tools().into_iter().take(count).filter(|tool| tool.gesture != Gesture::Switch) {
            let example = tool.example.as_ref().unwrap_or_else(|| panic!("{} has no example", tool.key));
            let wanted = example.clues().find(|clue| clue.definition.key() == tool.key).unwrap();
            let size = example.layout().rows();
            let base =
                if variant == "classic" { format!("{size}x{size}").replace("9x9", "classic") } else { variant.into() };
            let mut drawn = Draft::new(&loader, &format!("extends = \"{base}\"\nsize = {size}\n"));
            let cells = |name: &String| match wanted.definition.setting::<Vec<String>>(name) {
                Ok(groups) => groups.unwrap(),
                Err(_) => vec![wanted.definition.setting(name).unwrap().unwrap()],
            };
            let mut names = tool.strokes.clone();
            names.dedup();
            let mut strokes: Vec<_> = names.iter().flat_map(cells).map(|text| squares(&drawn, &text)).collect();
            tool.head.iter().flat_map(cells).for_each(|head| strokes[0].insert(0, squares(&drawn, &head)[0]));
            let settings = tool.fields.iter().map(|field| (field.name.clone(), field.text_in(&wanted))).collect();
            drawn
                .apply(&Edit::Draw(tool.key.clone(), strokes, settings))
                .unwrap_or_else(|e| panic!("{}: {e}", tool.key));
            let clue = drawn.puzzle().unwrap().clues().nth(place(&drawn, &tool.key)).unwrap();
            assert_eq!((clue.sentence, clue.marks), (wanted.sentence, wanted.marks), "{}", drawn.text());
        }
    }
}

#[test]
fn a_short_stroke_stands_for_a_whole_line_a_block_or_several_pairs() {
    let mut draft = draft("extends = \"4x4\"\n");
    draw(&mut draft, "little-killer", "r1c2 r2c3", &[("sum", "7")]);
    draw(&mut draft, "quadruple", "r3c3 r2c2", &[("values", "113")]);
    draw(&mut draft, "white-dot", "r4c1-r4c3", &[]);
    draw(&mut draft, "arrow", "r1c1 r2c1", &[]);
    let rules = r#"
[rules]
little-killer = [
  { sum = 7, cells = "r1c2 r2c3 r3c4" },
]
quadruple = [
  { values = [1, 1, 3], cells = "r2c2 r2c3 r3c2 r3c3" },
]
white-dot = [
  "r4c1 r4c2",
  "r4c2 r4c3",
]
arrow = [
  { circle = "r1c1", cells = "r2c1" },
]
"#;
    assert_eq!(draft.text(), format!("extends = \"4x4\"\n{rules}"));
}

#[test]
fn no_edit_loses_a_comment_however_the_clues_are_written() {
    let forms = [
        "[rules] # 3\n# 4\ncage = [ # 5\n  \"r1c1 r1c2\", # 6\n  # 7\n  \"r2c1 r2c2\" # 8\n] # 9\n",
        "[rules] # 3\n# 4\ncage = \"r1c1 r1c2\" # 5\n",
        "[rules] # 3\n# 4\ncage.cells = \"r1c1 r1c2\" # 5\n",
        "# 3\n[rules.cage] # 4\n# 5\ncells = \"r1c1 r1c2\" # 6\n",
        "# 3\n[[rules.cage]] # 4\n# 5\ncells = \"r1c1 r1c2\" # 6\n",
        "rules = { cage = [\"r1c1 r1c2\"] } # 3\n",
    ];
    for form in forms {
        let text = format!("# 1\nextends = \"4x4\" # 2\n{form}");
        let start = draft(&text);
        let (cage, row) = (place(&start, "cage"), squares(&start, "r4c1-r4c4"));
        let count = |draft: &Draft| draft.puzzle().unwrap().clues().len() as isize;
        let edits = [
            (Edit::Draw("cage".into(), vec![row.clone()], Vec::new()), 1),
            (Edit::Set(cage, "sum".into(), "3".into()), 0),
            (Edit::Remove(cage), -1),
            (Edit::Remove(place(&start, "boxes")), -1),
            (Edit::Region(row.clone()), 0),
            (Edit::Fog(row.clone()), 0),
            (Edit::Give(row, Some(crate::Symbol::new(0))), 0),
            (Edit::Resize(6, 6), 0),
            (Edit::About("name".into(), "A \"name\"".into()), 0),
        ];
        for (edit, more) in edits {
            let mut edited = start.clone();
            edited.apply(&edit).unwrap_or_else(|error| panic!("{edit:?} on {text}: {error}"));
            assert_eq!(count(&edited), count(&start) + more, "{edit:?}: {}", edited.text());
            assert_ne!(edited.text(), text);
            for comment in text.lines().filter_map(|line| Some(&line[line.find('#')?..])) {
                assert!(edited.text().contains(comment), "{edit:?} lost `{comment}`:\n{}", edited.text());
            }
        }
    }
}

#[test]
fn an_edit_that_would_not_load_changes_nothing() {
    let mut draft = draft("extends = \"4x4\"\n[rules]\ncage = \"r1c1 r1c2\"\n");
    let before = draft.text().to_owned();
    let error = draft.apply(&Edit::Set(place(&draft, "cage"), "sum".into(), "many".into())).unwrap_err();
    assert!(error.message().contains("whole number"), "{error}");
    assert!(draft.apply(&Edit::Give(vec![Square::new(16)], None)).is_err());
    assert!(draft.apply(&Edit::Remove(99)).is_err());
    assert!(draft.apply(&Edit::Resize(0, 4)).is_err());
    assert_eq!(draft.text(), before);
}

#[test]
fn a_smaller_board_keeps_what_fits_and_says_what_did_not() {
    let mut draft = draft("extends = \"classic\"\n");
    for (cell, name) in [("r1c1", "2"), ("r1c2", "9"), ("r9c9", "1")] {
        let symbol = draft.puzzle().unwrap().layout().symbols().named(name);
        draft.apply(&Edit::Give(squares(&draft, cell), symbol)).unwrap();
    }
    draw(&mut draft, "thermo", "r2c1 r2c2", &[]);
    draw(&mut draft, "thermo", "r5c4 r5c5", &[]);
    let note = draft.apply(&Edit::Resize(4, 4)).unwrap();
    assert_eq!(note.as_deref(), Some("The new size has no room for 2 givens and 1 clue."));
    let puzzle = draft.puzzle().unwrap();
    assert_eq!(puzzle.layout().line(puzzle.givens()), "2...............");
    assert_eq!(puzzle.clues().last().unwrap().squares, squares(&draft, "r2c1 r2c2"));
}

#[test]
fn rows_drawn_as_regions_leave_a_latin_square() {
    let mut draft = draft("extends = \"4x4\"\n");
    for row in 1..=4 {
        draft.apply(&Edit::Region(squares(&draft, &format!("r{row}c1-r{row}c4")))).unwrap();
    }
    assert_eq!(draft.puzzle().unwrap().count(None, &Default::default()), Ok(576));
}

#[test]
fn an_error_has_the_bytes_at_fault() {
    let text = "name = \"é\"\n[rules]\nthremo = \"r1c1 r1c2\"\n";
    assert_eq!(&text[draft(text).puzzle().unwrap_err().span().unwrap()], "thremo");
}

#[test]
fn completions_follow_the_place() {
    let draft = draft("extends = \"4x4\"\n[define.mine]\ntest = \"a < b\"\n");
    let labels = |text: &str| -> Vec<String> {
        draft.completions(text, text.len()).choices.into_iter().map(|choice| choice.label).collect()
    };
    for (text, label) in [
        ("gi", "givens"),
        ("extends = [\"4x4\", \"ki", "killer"),
        ("size = 4\n[ru", "rules"),
        ("[rules] # [define.x]\nmi", "mine"),
        ("[rules]\ncage = [\n  { cells = \"r1c1 }\", s", "sum"),
        ("[rules]\nwhisper.", "difference"),
        ("[[rules.arrow]]\nci", "circle"),
        ("[define.x]\ntext = \"\"\"\n[rules]\n\"\"\"\nlo", "look"),
    ] {
        assert!(labels(text).iter().any(|found| found == label), "{text}: {:?}", labels(text));
    }
    for text in ["# gi", "name = \"gi", "givens = \"\"\"\ngi", "[rules]\ncage = { sum = "] {
        assert_eq!(labels(text), [""; 0], "{text}");
    }
}
