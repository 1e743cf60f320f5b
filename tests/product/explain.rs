//! The `explain` and `rate` commands.

use serde_json::Value;

use crate::support::{Home, project_file, run};

const TEACHING_GRID: &str = "1.........4..4..";
const UNIQUE: &str = "12......3.4..4..";

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&run(&[arguments, &["--format", "json"]].concat(), "").output).unwrap()
}

#[test]
fn the_teaching_grid_stalls_where_it_should() {
    let path = json(&["explain", TEACHING_GRID]);
    assert_eq!(path["start"], "1 23 23 234 / 234 23 123 1234 / 23 123 4 123 / 23 4 123 123");
    assert_eq!(path["end"], "1 23 23 4 / 4 23 123 123 / 23 1 4 23 / 23 4 123 123");
    assert_eq!(path["solved"], false);
    let steps = path["steps"].as_array().unwrap();
    assert!(steps.iter().all(|step| step["technique"] == "hidden-single" && step["remove"] == serde_json::json!([])));
    let mut placed: Vec<String> = steps.iter().map(|step| step["place"].to_string()).collect();
    placed.sort();
    assert_eq!(placed, [r#"[["r1c4","4"]]"#, r#"[["r2c1","4"]]"#, r#"[["r3c2","1"]]"#]);

    let told = run(&["explain", TEACHING_GRID], "");
    assert_eq!(told.status, 1);
    assert!(told.output.ends_with("Logic stalls here: the puzzle has 6 solutions.\n"), "{}", told.output);
    assert_eq!(
        told.output.lines().filter(|line| line.starts_with("r1 ")).count(),
        4,
        "a board at the start and after each step"
    );
}

#[test]
fn a_marked_board_needs_no_colour() {
    let told = run(&["explain", "--boards", "marked", "--ascii", TEACHING_GRID], "").output;
    assert!(told.contains("23<4>") && told.is_ascii() && !told.contains('\x1b'), "{told}");
}

#[test]
fn a_path_can_start_from_pencil_marks() {
    let home = Home::new();
    let marks = "1 2 . . / . . . . / 3 . 4 . / . 4 . .";
    home.write("marks.txt", marks.replace('/', "\n"));
    for marks in [marks, "marks.txt"] {
        let told = home.run(&["explain", "--format", "line", "--marks", marks, TEACHING_GRID], "");
        assert_eq!((told.status, &told.output[..]), (0, "solved 1 2 3 4 / 4 3 2 1 / 3 1 4 2 / 2 4 1 3\n"));
    }
    for (marks, fault) in
        [("1 2 3", "cover 3 squares"), (&marks.replace('2', "27"), "`7`, at r1c2"), ("lost.txt", "lost.txt")]
    {
        let told = home.run(&["explain", "--marks", marks, TEACHING_GRID], "");
        assert!(told.status == 2 && told.errors.contains(fault), "{told:?}");
    }
}

#[test]
fn a_misspelt_technique_is_refused_with_a_guess() {
    let told = run(&["explain", "--techniques", "singles,xwing", UNIQUE], "");
    assert!(told.status == 2 && told.errors.contains("did you mean `x-wing`?"), "{told:?}");
}

#[test]
fn each_puzzle_of_a_batch_gets_a_rating_or_the_reason_for_none() {
    let told = run(&["rate", "--format", "line", "-"], format!("{UNIQUE}\n{TEACHING_GRID}\n11..............\n"));
    let lines: Vec<&str> = told.output.lines().collect();
    assert!(lines[0].starts_with("2.0 3 "), "{told:?}");
    assert_eq!((&lines[1..], told.status), (&["multiple", "none"][..], 1));
    assert!(told.errors.contains("r1c2"), "{told:?}");
    let rating = json(&["rate", UNIQUE]);
    let steps: u64 = rating["techniques"].as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!((steps, &rating["level"]), (11, &3.into()));
}

#[test]
fn out_of_time_is_said() {
    for command in ["rate", "explain"] {
        let told = run(&[command, "--format", "line", "--timeout", "0", UNIQUE], "");
        assert_eq!((told.status, &told.output[..]), (3, "timeout\n"));
    }
}

#[test]
fn each_technique_solves_its_example_in_the_manual() {
    let (home, page) = (Home::new(), std::fs::read_to_string(project_file("docs/techniques.md")).unwrap());
    for block in page.split("```toml\n# ").skip(1) {
        let (name, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
        home.write(name, text);
    }
    let tables = page.split("| name | family |").skip(1);
    let rows = tables.flat_map(|table| table.lines().skip(2).take_while(|line| line.starts_with("| `")));
    let mut shown = Vec::new();
    for row in rows {
        let [technique, family, example] = row.split('`').skip(1).step_by(2).collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let list = match technique {
            "sum-limits" | "what-if" => format!("singles,clue,cage-combinations,{technique}"),
            _ if example.ends_with(".toml") => "all".to_owned(),
            _ => format!("singles,{technique}"),
        };
        let path = home.run(&["explain", "--format", "json", "--techniques", &list, example], "").output;
        let path: Value = serde_json::from_str(&path).unwrap();
        assert!(path["solved"] == true || list.contains(",clue,"), "{technique}");
        assert!(path["steps"].as_array().unwrap().iter().any(|step| step["technique"] == technique), "{technique}");
        shown.push((family, technique));
    }
    let help = run(&["explain", "--help"], "").output.replace(',', "");
    let listed = help.split("quads):").nth(1).unwrap().split("Other names").next().unwrap().split_whitespace();
    let families = shown.chunk_by(|one, other| one.0 == other.0);
    let expected = families.flat_map(|rows| [rows[0].0].into_iter().chain(rows.iter().map(|row| row.1)));
    assert_eq!(listed.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "the manual and the help list the same");
}

const CHAIN: &str = "..9.4.62.5....7.3.6..1...7.....7...6..73.81..4...5.....2...6..7.9.4....8.84.9.2..";

#[test]
fn a_summary_has_the_key_steps_of_the_whole_path_in_words_or_in_notation() {
    let path = json(&["explain", CHAIN]);
    let key = path["key_steps"].as_array().unwrap().iter().map(|place| place.as_u64().unwrap() as usize);
    let key: Vec<(usize, &Value)> = key.map(|place| (place + 1, &path["steps"][place])).collect();
    assert!(key.iter().any(|(_, step)| step["eureka"].as_str().unwrap().contains(" => ")));
    for (options, form) in [(&["--summary"][..], "text"), (&["--summary", "--eureka"], "eureka")] {
        let told = run(&[&["explain", CHAIN], options].concat(), "").output;
        assert_eq!(told.lines().count(), key.len() + 1, "{told}");
        for (line, (number, step)) in told.lines().zip(&key) {
            assert!(line.starts_with(&format!("{number}. ")) && line.ends_with(step[form].as_str().unwrap()), "{line}");
        }
    }
}

#[test]
fn the_steps_on_offer_are_all_of_those_that_need_no_other_first() {
    let offers = json(&["explain", "--offers", "--techniques", "singles", TEACHING_GRID]);
    let mut placed: Vec<String> =
        offers["steps"].as_array().unwrap().iter().map(|step| step["place"].to_string()).collect();
    placed.sort();
    assert_eq!(placed, [r#"[["r1c4","4"]]"#, r#"[["r2c1","4"]]"#, r#"[["r3c2","1"]]"#]);
}
