//! Layers and borders, by key and by mouse.

use super::*;
use crate::layout::Position;

const SHADED: &str = "extends = '4x4'\n[layers.shade]\nstates = ['unshaded', 'shaded']\nlook = { fill = 'grey' }";
const CHAOS: &str = "size = 4\n[rules]\nrows = true\ncolumns = true\nchaos = true";

impl Harness {
    /// The place on the screen that is so far from the middle of a square.
    fn near(&mut self, row: usize, column: usize, (across, down): (i32, i32)) -> (u16, u16) {
        self.frame();
        let board = self.app.play.board.as_ref().unwrap();
        let point = board.drawing.geometry.middle(Position::new(row - 1, column - 1)).by(across, down);
        board.on_screen(point).unwrap().into()
    }

    fn drag(&mut self, button: MouseButton, places: &[(u16, u16)]) {
        self.mouse(MouseEventKind::Down(button), places[0]);
        places[1..].iter().for_each(|&place| self.mouse(MouseEventKind::Drag(button), place));
        self.mouse(MouseEventKind::Up(button), places[places.len() - 1]);
    }

    fn shifted(&mut self, code: KeyCode) {
        self.app.handle(Event::Key(ratatui::crossterm::event::KeyEvent::new(code, KeyModifiers::SHIFT)));
    }
}

#[test]
fn keys_and_the_mouse_shade_squares() {
    let mut harness = empty(SHADED);
    harness.keys("3D l  \t2");
    assert_eq!(harness.filled(), "32.............. / 10..............");
    let places = [(3, 1), (3, 2), (3, 3), (4, 4)].map(|(row, column)| harness.near(row, column, (0, 0)));
    harness.keys("\t\t\t").drag(MouseButton::Left, &places[..3]);
    harness.drag(MouseButton::Left, &places[1..2]);
    harness.drag(MouseButton::Right, &places[3..]);
    assert_eq!(harness.filled(), "32.............. / 10......101....0");
    let text = harness.text();
    assert!(text.contains("▒  3  ▒") && text.contains("▒▒ shaded") && text.contains("Space change"), "{text}");
    assert_eq!(harness.keys("uuu").filled(), "32.............. / 10..............");
}

#[test]
fn a_fill_shows_under_the_cursor_and_away_from_it_on_every_terminal() {
    for colours in [Colours::None, Colours::Sixteen, Colours::Indexed, Colours::True] {
        for (fill, ascii) in [("grey", false), ("black", false), ("grey", true)] {
            let puzzle = Loader::new().parse(&SHADED.replace("grey", fill)).unwrap();
            let [mut plain, mut shaded] = [(); 2].map(|()| Harness::new(Some(puzzle.clone()), 80, 24, colours, ascii));
            shaded.keys("D D");
            for keys in ["", "L", "jj"] {
                let [one, other] = [&mut plain, &mut shaded].map(|harness| {
                    let place = harness.keys(keys).near(1, 1, (-3, 0));
                    harness.frame()[place].clone()
                });
                assert_ne!(one, other, "{colours:?} {fill} {keys}");
            }
        }
    }
}

#[test]
fn a_layers_givens_look_unlike_entries_on_every_terminal() {
    let lined = SHADED.replace("fill = 'grey'", "line = 'green'");
    let ringed = SHADED.replace("fill = 'grey'", "shape = 'circle'");
    let shaded = |toml: &str| (toml.to_owned(), "\ngivens = '1... .... .... ....'", KeyCode::Char('1'));
    let bordered = (CHAOS.to_owned(), "\n[layers.region]\ngivens = 'r1c1|r1c2'", KeyCode::Right);
    for (toml, givens, key) in [shaded(SHADED), shaded(&lined), shaded(&ringed), bordered] {
        for colours in [Colours::None, Colours::Sixteen, Colours::True] {
            let [given, entered] = [(toml.clone() + givens, None), (toml.clone(), Some(key))].map(|(toml, key)| {
                let mut harness = Harness::new(Some(Loader::new().parse(&toml).unwrap()), 80, 24, colours, false);
                harness.keys("D");
                match key {
                    Some(KeyCode::Right) => harness.shifted(KeyCode::Right),
                    Some(key) => harness.press(key),
                    None => {}
                }
                harness.keys("jjjlll");
                let places = Vec::from_iter((-4..=4).map(|across| harness.near(1, 1, (across, 0))));
                (harness.filled(), Vec::from_iter(places.into_iter().map(|place| harness.frame()[place].clone())))
            });
            assert!(given.0 == entered.0 && given.1 != entered.1, "{colours:?} {toml}: {given:?} {entered:?}");
        }
    }
}

#[test]
fn keys_and_the_mouse_draw_borders() {
    let mut harness = empty(CHAOS);
    harness.keys("Djl");
    [KeyCode::Up, KeyCode::Left, KeyCode::Left].into_iter().for_each(|code| harness.shifted(code));
    assert_eq!(harness.keys("4").filled(), ".....4.......... / r1c2|r2c2 r2c1=r2c2");
    harness.press(KeyCode::Delete);
    assert_eq!(harness.filled(), ".....4..........");

    let edges = [1, 2].map(|row| harness.near(row, 2, (4, 0)));
    harness.drag(MouseButton::Left, &edges);
    assert!(harness.filled().ends_with("/ r1c2|r1c3 r2c2|r2c3"), "{}", harness.filled());
    assert!(edges.iter().all(|&edge| harness.frame()[edge].symbol() == "┃"));
    harness.drag(MouseButton::Right, &edges[..1]);
    let row = [1, 2, 3, 4].map(|column| harness.near(4, column, (0, 0)));
    harness.drag(MouseButton::Left, &row[..2]);
    assert!(harness.filled().ends_with("/ r2c2|r2c3 r4c1=r4c2"), "{}", harness.filled());
    harness.drag(MouseButton::Left, &row);
    assert!(harness.filled().ends_with("r3c1|r4c1 r3c2|r4c2 r3c3|r4c3 r3c4|r4c4 r4c1=r4c2 r4c2=r4c3 r4c3=r4c4"));
    assert!(harness.keys("?").text().contains("With the tool Borders"));
}

#[test]
fn a_group_is_filled_in_the_panel() {
    let mut harness = empty("extends = '4x4'\n[layers.total]\nsize = 3\nvalues = [5, 10, 15]\ngivens = '. . 15'");
    let second = harness.find("·  15");
    harness.drag(MouseButton::Left, &[second]);
    assert_eq!(harness.keys("10\nh5\n\t1").filled(), "1............... / 5 10 15");
    harness.find("5  10  15");
}

#[test]
fn no_key_or_click_on_any_mix_of_layers_can_crash_the_game() {
    let toml = format!(
        "{CHAOS}\nthermo = ['r1c1 r1c2']\n[layers.shade]\nlook = {{ fill = 'black' }}\n[layers.path]\nlook = {{ line = 'red' }}
        [layers.level]\nvalues = [-1, 2, 30]\n[layers.off]\nlook = false\n[layers.total]\nsize = [5, 9]\nvalues = [1, 2, 3, 4, 5, 6]"
    );
    let keys: Vec<char> = "DDD\t   \nhjklHJKL0123456-[]urmcpPdNaeE+-xiy".chars().collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let all_given = toml.replace("size = 4", "givens = '1234 3412 2143 4321'");
    for (toml, columns, rows) in [(&toml, 40, 14), (&all_given, 80, 24), (&toml, 110, 36)] {
        let mut harness = Harness::new(Some(Loader::new().parse(toml).unwrap()), columns, rows, Colours::True, false);
        let mut boards = HashSet::new();
        for _ in 0..250 {
            let places = [(); 2].map(|()| (random.random_range(0..columns), random.random_range(0..rows - 4)));
            match random.random_range(0..8) {
                0 => harness.drag(MouseButton::Left, &places),
                1 => harness.drag(MouseButton::Right, &places[..1]),
                _ => _ = harness.keys(&keys[random.random_range(0..keys.len())].to_string()),
            }
            boards.insert(harness.filled());
        }
        assert!(boards.len() > 5, "{boards:?}");
    }
}
