//! The line game, as a script or a screen reader meets it.

use std::io::{BufRead, BufReader, Write};
use std::time::Duration;

use crate::support::{Home, run};

const SMALL: &str = "12..3......3..21";

/// The boards that `line` printed.
fn lines(output: &str, squares: usize) -> Vec<&str> {
    let is_board =
        |line: &&str| line.len() == squares && line.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
    output.lines().filter(is_board).collect()
}

#[track_caller]
fn assert_in_order(output: &str, parts: &[&str]) {
    let mut rest = output;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its turn in:\n{output}")).1;
    }
}

#[test]
fn one_scripted_game_passes_on_five_variants() {
    for variant in ["classic", "4x4", "diagonal", "jigsaw", "samurai"] {
        let home = Home::new();
        let solution = home.run(&["solve", variant, "--first", "--format", "line"], "").output;
        let solution = solution.trim();
        let [first, second, third, fourth] = [0, 1, 2, 3].map(|index| &solution[index..=index]);
        let board = |start: &str| format!("{start}{}", &solution[3..]);
        let script = format!(
            "r1c1 {first}\nr1c2 {fourth}\nr1c4 {first}\nline\nundo\nline\nredo\nsnapshot one\nr1c2 {second}\nsave game\n\
             restore one\nline\nload game\nline\nerase r1c1\nundo\nr1c3 {third}\nline\nquit\nline\n"
        );
        let played = home.run(&["play", "--plain", "--variant", variant, &board("...")], script);
        assert_eq!((played.status, played.errors.as_str()), (0, ""), "{variant}");
        let (one, two) = (board(&format!("{first}..")), board(&format!("{first}{second}.")));
        assert_eq!(lines(&played.output, solution.len()), [&one, &board("..."), &one, &two, solution], "{variant}");
        let repeat = format!("Refused: {fourth} is already in row 1");
        assert_in_order(&played.output, &[&repeat, "at r1c4", "Refused: r1c4 is a given", "Saved", "r1c3 =", "Solved"]);
        assert_eq!(played.output.matches("Solved").count(), 1);

        let resumed = home.run(&["play", "game"], "undo\nline\n");
        assert_eq!(lines(&resumed.output, solution.len()), [&one], "a saved game is an INPUT");
    }
}

#[test]
fn every_command_in_the_help_is_understood_and_in_the_manual() {
    let help = run(&["play", SMALL], "help\n").output;
    let listed =
        help.split_once("\nMoves\n").unwrap().1.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<&str> = listed.filter(|&name| name != "quit" && name != "paste").collect();
    let played = run(&["play", SMALL], names.join("\n"));
    assert!(names.len() > 40 && played.status == 0 && played.errors.is_empty());
    assert!(!played.output.contains("no command") && !played.output.contains("Solved"), "{}", played.output);
    let manual = std::fs::read_to_string(crate::support::project_file("docs/line-game.md")).unwrap();
    for name in names {
        assert!(manual.contains(&format!("`{name}`")) || manual.contains(&format!("`{name} ")), "{name}");
    }
}

#[test]
fn marks_colours_helps_and_edit_mode_are_reached_by_commands() {
    let script = "mark r1c3-r1c4 34\nunmark r1c3 4\ncolour r1c3,r2c2 blue\ninspect r1c3\nread box 1\nfind 3\n\
        set only-symbol value\nlasts\nr3c1=4\ncheck\nhint\nrewind\nhint\nhint\nhint\nwhy\ntake\npause\nshow\nline\npause\n\
        set spoken on\nedit\nerase all\npaste\n1234\n34..\n....\n....\nend\nedit\n";
    let parts = [
        "r1c3 is marked 34; r1c4 is marked 34.",
        "r1c3: empty; candidates --34; marks 3; coloured blue",
        "Box 1: r1c1 1, r1c2 2, r2c1 3, r2c2 blank. Missing: 4.",
        "It could go at r1c3 and r4c2.",
        "Only symbol for a square: r1c4 = 4",
        "1 mistake, at r3c1",
        "There is a mistake",
        "Went back 1 move",
        "Put ",
        "cannot be",
        "Paused.\nRefused: The game is paused",
        "Refused: The game is paused",
        "Row 2: 3, 4, two blanks.",
        "several solutions",
    ];
    assert_in_order(&run(&["play", SMALL], script).output, &parts);
}

#[test]
fn every_kind_of_note_is_reached_by_commands() {
    let script = "mark r3c1 24\ncorner r3c1 r4c1 4\ntint r3c1 2 red\ncolour r3c1 blue green\nr3c1 2\n\
        delete r3c1\ndelete r3c1\ndelete r3c1\nuncorner r4c1\nsum r1c1-r2c2\n";
    let parts = [
        "r3c1 has corner marks 4; r4c1 has corner marks 4.",
        "r3c1 is green and blue.",
        "r3c1 = 2.",
        "r3c1: empty; marks 24; corner marks 4; 2 is red; coloured green and blue.",
        "r3c1: empty; coloured green and blue.",
        "r3c1: empty.",
        "r4c1 has no corner marks.",
        "3 values: 6.",
    ];
    assert_in_order(&run(&["play", SMALL], script).output, &parts);
}

#[test]
fn a_spoken_game_draws_nothing_and_reads_cages_and_lines() {
    let home = Home::new();
    let rules = "rules.cage = { sum = 7, cells = 'r1c3 r1c4' }\nrules.thermo = 'r3c1 r3c2 r2c3'";
    home.write("mine.toml", format!("extends = '4x4'\ngivens = '1... .... .2.. ....'\n{rules}"));
    let script = "next empty square\nhere 3\nread cage r1c4\nread line\nread cage r4c4\nprevious\nmarks\n";
    let output = home.run(&["play", "--spoken", "mine.toml"], script).output;
    let parts = [
        "Row 1: 1, three blanks.\nRow 2: four blanks.\nRow 3: blank, 2, two blanks.",
        "r1c3: empty\n",
        "r1c3 = 3.",
        "The 7 cage at r1c3: r1c3 3, r1c4 blank. r1c3 and r1c4 differ, and add to 7.",
        "The thermometer at r3c1: r3c1 blank, r3c2 2, r2c3 blank.",
        "Refused: There is no unit or clue `cage r4c4`",
        "r1c2: empty\n",
    ];
    assert_in_order(&output, &parts);
    assert!(!output.contains(['┃', '│']) && !output.contains("candidates"), "{output}");
    assert!(home.run(&["play", "mine.toml"], "").output.contains('┃'), "the flag is not kept");
}

#[test]
fn the_daily_puzzle_is_the_generators_and_is_taken_up_where_it_was_left() {
    let home = Home::new();
    let first = home.run(&["play", "--daily", "--variant", "6x6"], "line\nhint\nhint\nhint\ntake\nline\n").output;
    // The date is read from the title, since midnight may pass.
    let date_in = |output: &str| output.split_once("6×6 of ").unwrap().1[..10].replace('-', "");
    let generated = run(&["generate", "--variant", "6x6", "--format", "line", "--seed", &date_in(&first)], "").output;
    assert_eq!(lines(&first, 36)[0], generated.trim());
    let again = home.run(&["play", SMALL], "daily 6x6\nline\n").output;
    assert_eq!(lines(&again, 36) == lines(&first, 36)[1..], date_in(&again) == date_in(&first), "{again}");
}

#[test]
fn the_daily_classic_is_one_game_whether_or_not_it_is_named() {
    let output = Home::new().run(&["play", "--daily", "--level", "1"], "mark\ndaily classic 1\n").output;
    let dates = Vec::from_iter(output.split("Classic of ").skip(1).map(|rest| &rest[..10]));
    assert_eq!(output.contains("You had begun this puzzle"), dates[0] == dates[1], "{output}");
}

#[test]
fn other_commands_say_that_they_ignore_the_entries_of_a_save() {
    let home = Home::new();
    home.run(&["play", SMALL], "save fresh\nr3c1 4\nsave played\n");
    for command in ["count", "solve"] {
        let [fresh, played] = ["fresh", "played"].map(|save| home.run(&[command, "--format", "line", save], ""));
        assert_eq!((fresh.output, fresh.errors.as_str()), (played.output, ""));
        assert!(played.errors.contains("only its givens are read"), "{}", played.errors);
    }
}

#[test]
fn bad_commands_are_refused_with_their_cause_and_play_goes_on() {
    let mut script =
        b"r9c9 1\nr1c3 7\nr1c3 3 4\nudno\nerase\nerase r1c3 x\nload nothing\nsave no/folder\nnew 4x5\nnew 0\n\
        set clock maybe\nrestore \x1b[2J\n\xff\xfe\n"
            .to_vec();
    script.extend(std::iter::repeat_n(b'x', 20 << 20).chain(*b"\nr1c3 3\nline"));
    let played = run(&["play", SMALL], script);
    let parts = [
        "not on the 4×4 board",
        "`7` is not a symbol",
        "`3 4` is not a symbol",
        "did you mean `undo`",
        "needs a square",
        "`x` is not the name",
        "Cannot read nothing",
        "folder does not exist",
        "no variant or file `4x5`",
        "from 1 to 7",
        "cannot be `maybe`",
        "no snapshot",
        "no command",
        "too long",
        "123.3......3..21",
    ];
    assert_in_order(&played.output, &parts);
    assert!(played.status == 0 && !played.output.contains('\x1b'));
    assert_eq!(run(&["play", "12"], "").status, 2);
    assert_eq!(run(&["play", "--variant", "nonesuch"], "").status, 2);
}

#[test]
fn a_bare_run_makes_a_unique_puzzle_and_the_next_continues_it_until_it_is_won() {
    let home = Home::new();
    let first = home.run(&[], "line\nhint\nhint\nhint\ntake\nline\n").output;
    let boards = lines(&first, 81);
    assert_eq!(home.run(&["check", boards[0], "--format", "line"], "").output, "unique\n");
    let second = home.run(&[], format!("line\n{}", "hint\nhint\nhint\ntake\n".repeat(64))).output;
    assert_eq!(lines(&second, 81), [boards[1]]);
    assert_in_order(&second, &["Continuing", "Solved"]);
    let third = home.run(&[], "line\ntimes\n").output;
    assert!(!third.contains("Continuing") && lines(&third, 81) != [boards[0]] && third.contains("hints"), "{third}");
}

#[test]
fn new_takes_a_variant_a_level_a_symmetry_and_a_seed() {
    let home = Home::new();
    home.write("config/anydoku/variants/mine.toml", "name = 'Mine'\nextends = '6x6'\nrules.anti-king = true");
    let played = home.run(&["play", SMALL], "new\nnew classic 3 rotate-180 seed 9\nline\nnew mine\n").output;
    assert_in_order(&played, &["4×4. 10 to go", "4×4, level", "Classic, level 3", "Mine, level"]);
    let flags = ["--variant", "classic", "--level", "3", "--symmetry", "rotate-180", "--seed", "9"];
    let flagged = home.run(&[&["play"], &flags[..]].concat(), "line").output;
    let board = lines(&flagged, 81)[0];
    assert_eq!(lines(&played, 81), [board]);
    assert!(board.bytes().zip(board.bytes().rev()).all(|(one, opposite)| (one == b'.') == (opposite == b'.')));
}

#[test]
fn a_hundred_kills_lose_at_most_the_move_in_flight() {
    let home = Home::new();
    home.run(&["play", SMALL], "r1c3 3\n");
    let folder = home.path().join("data/anydoku/games");
    let moves_kept = || {
        let files: Vec<_> = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(files.len(), 1, "{files:?}");
        std::fs::read_to_string(&files[0])
            .unwrap()
            .lines()
            .filter(|line| line.contains("move") && line.ends_with("}]"))
            .count()
    };
    let mut random = 1_u64;
    for _ in 0..100 {
        let before = moves_kept();
        let mut child = home.command(&["play"]).spawn().unwrap();
        // The moves go 3, 4, 3, 4, so the value shows whether their number is odd or even.
        let value = |count: usize| 4 - count % 2;
        let script: String = (1..=2000).map(|step| format!("r1c3 {}\n", value(before + step))).collect();
        let mut input = child.stdin.take().unwrap();
        input.write_all(format!("line\n{script}").as_bytes()).unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let board = output.find(|line| line.starts_with("12") || line.starts_with("Warning")).unwrap();
        assert_eq!(board, format!("12{}.3......3..21", value(before)));

        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        std::thread::sleep(Duration::from_micros(random >> 53));
        child.kill().unwrap();
        child.wait().unwrap();
        let answered = output.filter(|line| line.starts_with("r1c3 =")).count();
        assert!((answered..=answered + 1).contains(&(moves_kept() - before)));
    }
    assert!(moves_kept() > 100);
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[test]
#[cfg(unix)]
fn a_full_disk_is_reported_once_and_leaves_a_readable_save() {
    let home = Home::new();
    home.write("script", "r1c3 3\nr1c3 4\n".repeat(100) + "r2c2 4\nline\n");
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        &format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" play {SMALL} < script"),
        crate::support::PROGRAM,
    ]);
    let output =
        String::from_utf8(shell.current_dir(home.path()).envs(home.environment()).output().unwrap().stdout).unwrap();
    assert_eq!((output.matches("Cannot write").count(), lines(&output, 16)), (1, vec!["124.34.....3..21"]));
    let resumed = home.run(&["play"], "undo\n").output;
    assert!(resumed.contains("Undone: r1c3 holds") && !resumed.contains("Warning"), "{resumed}");
}

#[test]
fn a_request_that_cannot_be_met_does_not_spoil_the_next_start() {
    let home = Home::new();
    assert_eq!(home.run(&["play", "--variant", "4x4"], "hint\nhint\nhint\ntake\n".repeat(13)).status, 0);
    home.write("holed.toml", "extends = '4x4'\nshape = '''\n.###\n####\n####\n####'''");
    assert_eq!(home.run(&["play", "--variant", "holed.toml", "--symmetry", "rotate-90"], "").status, 1);
    assert_eq!(lines(&home.run(&[], "line\n").output, 16).len(), 1);
}

#[test]
fn layers_groups_and_borders_have_commands() {
    let home = Home::new();
    home.write(
        "all.toml",
        "size = 4\ngivens = '12.. .... .... ....'\n[layers.shade]\nstates = ['white', 'grey']\nlook = { fill = 'grey' }
        [layers.total]\nsize = 2\nvalues = [5, 10]\n[layers.spare]\nhelper = true\n[rules]\nrows = true\nchaos = true",
    );
    let script = "shade r1c1-r1c2\nr2c1 white\nr2c2.shade 1\nerase r1c1.shade\ntotal[2] 10\ntotal[1] 7\nr1c1.spare 1
        region r1c1-r2c2\nborder r3c2 r3c3\njoin r4c1 r4c2\nborder r1c1 r4c4\nundo\nline\nr2c2\nset spoken on\nshow";
    let output = home.run(&["play", "all.toml"], script).output;
    let line = "12.............. / r1c1=r1c2 r1c1=r2c1 r1c2|r1c3 r1c2=r2c2 r2c1=r2c2 r2c1|r3c1 r2c2|r2c3 r2c2|r3c2 r3c2|r3c3 \
        / .1..01.......... / . 10";
    assert_in_order(
        &output,
        &[
            "`r1c1 grey` or `r1c1 white`",
            "r1c1 is grey; r1c2 is grey.\nr2c1 is white.\nr2c2 is grey.\nr1c1.shade is empty.\ntotal[2] = 10.",
            "Refused: `7` is not a symbol",
            "Refused: `r1c1.spare` is not for a player to fill",
            "make a region.\nA border parts r3c2 and r3c3.\nr4c1 and r4c2 share a region.\nRefused: That needs squares",
            "Undone: the edge between r4c1 and r4c2 is undecided.",
            line,
            "r2c2: empty; grey; border below and right; joined above and left",
            "White: r2c1.\nGrey: r1c2 and r2c2.\nTotal: blank, 10.",
        ],
    );
}
