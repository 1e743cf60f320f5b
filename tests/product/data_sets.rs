//! Rows of JSON and CSV, and the ids that they carry.

use serde_json::{Value, json};

use crate::support::{run, small_solutions};

const PUZZLE: &str = "12.43..2.14.43.1";

fn output(command: &str, input: &str) -> String {
    run(&command.split(' ').collect::<Vec<_>>(), input).output
}

fn column(table: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let place = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    reader.records().map(|row| row.unwrap()[place].to_owned()).collect()
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_generated_table_is_rated_and_solved_to_the_same_rows() {
    let table = output("generate 4x4 --level 1-2 --count 4 --seed 1 --format csv", "");
    assert_eq!(column(&table, "id"), ["s1-l1-1", "s1-l1-2", "s1-l2-3", "s1-l2-4"]);
    let solutions = column(&table, "puzzle").into_iter().flat_map(|puzzle| small_solutions(&puzzle));
    assert!(solutions.eq(column(&table, "solution")));
    let (rated, solved) = (output("rate --format csv", &table), output("solve --format csv", &table));
    for name in ["id", "puzzle", "solution", "score", "level", "hardest", "techniques"] {
        assert_eq!(column(&rated, name), column(&table, name), "{name}");
    }
    for name in ["id", "puzzle", "solution"] {
        assert_eq!(column(&solved, name), column(&table, name), "{name}");
    }
}

#[test]
fn generated_rows_keep_their_clues() {
    let request = "generate --variant 4x4 --variant killer --count 2 --seed 1 --format";
    let rows = output(&format!("{request} json"), "");
    let rated = run(&["rate", "--format", "json"], &rows);
    assert_eq!((rated.output.lines().count(), &*rated.errors), (2, ""));
    for (made, rated) in objects(&rows).iter().zip(objects(&rated.output)) {
        assert!(["id", "solution", "score", "techniques"].iter().all(|key| made[key] == rated[key]), "{made} {rated}");
    }
    for variant in ["killer", "kenken", "diagonal"] {
        let table = output(&format!("generate --variant {variant} --variant 4x4 --count 2 --seed 1 --format csv"), "");
        let rated = output("rate --format csv", &table);
        assert_eq!(column(&rated, "verdict"), ["unique"; 2], "{table}");
        assert!(["id", "solution", "score"].iter().all(|name| column(&rated, name) == column(&table, name)), "{table}");
    }
}

#[test]
fn an_id_is_carried_from_each_kind_of_input() {
    let classic = output("generate --seed 1", "");
    for (input, expected) in [
        (format!("a7 {classic}b8,{classic}{classic}"), json!(["a7", "b8", null])),
        (format!("0000183b305c {}  1.2\n", classic.trim()), json!(["0000183b305c"])),
        (format!("puzzle,solution,ID\r\n{PUZZLE},,\"Zoë, 1\"\r\n1234,,bad\r\n"), json!(["Zoë, 1", "bad"])),
        (format!("{{\"id\":17,\"puzzle\":\"{PUZZLE}\"}}\n{{\"puzzle\":\"{PUZZLE}\"}}\n"), json!([17, null])),
    ] {
        for command in ["solve", "rate"] {
            let answers = objects(&output(&format!("{command} --format json"), &input));
            assert_eq!(Value::from_iter(answers.iter().map(|answer| answer["id"].clone())), expected, "{input}");
        }
    }
}

#[test]
fn text_in_a_table_is_no_formula_and_a_bad_puzzle_keeps_its_row() {
    let input = format!("id,puzzle,solution\n=1+1,{PUZZLE},\n@a\u{1b}b,11..............,\nlast,123,\n");
    let table = output("solve --format csv", &input);
    assert_eq!(column(&table, "id"), ["'=1+1", "'@a\u{fffd}b", "last"]);
    assert_eq!(column(&table, "verdict"), ["unique", "none", "invalid"]);
}
