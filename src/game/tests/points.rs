//! The game in 28 points, each with the test of the state machine that shows it.

use super::entering::*;
use super::helps::*;
use super::keeping::*;
use super::rules_of_play::*;

const POINTS: [(u8, &str, fn()); 28] = [
    (1, "a square is given, filled or empty with candidates", inspecting_shows_value_fixity_and_dashed_candidates),
    (2, "values take and give back candidates; givens are fixed", erasing_gives_back_what_nothing_else_excludes),
    (3, "an illegal move is explained, and refused or flagged", an_illegal_move_is_flagged_or_in_strict_mode_refused),
    (4, "the win is announced", the_win_is_announced_with_time_score_and_hints),
    (5, "undo and redo", undo_covers_marks_and_bulk_actions_and_a_move_drops_redo),
    (6, "bookmarks", revert_steps_back_through_bookmarks),
    (7, "snapshots and saved games", a_save_holds_the_whole_game),
    (8, "restart", restart_leaves_the_givens_and_can_be_undone),
    (9, "edit mode", edit_mode_turns_values_into_givens_and_counts_solutions),
    (10, "a new game by variant, level and symmetry", a_new_game_has_the_variant_level_and_symmetry_asked_for),
    (11, "the cursor and the menu", the_cursor_starts_on_an_empty_square_and_the_menu_offers_what_can_be_done),
    (12, "the pad", the_pad_sets_replaces_and_erases),
    (13, "pen and pencil, letters and long symbols", pencil_mode_marks_and_long_symbols_wait_for_enter),
    (14, "Mark and Clear", mark_fills_every_empty_square_and_clear_empties_them),
    (15, "the pencil options", each_pencil_option_has_its_effect),
    (16, "the clock and the pause", pause_stops_the_clock_and_hides_the_board),
    (17, "the score", the_score_follows_its_formula),
    (18, "completed symbols", the_pad_shows_completed_symbols),
    (19, "highlights", the_selected_symbol_and_its_places_are_highlighted),
    (20, "hints in stages", a_hint_comes_in_stages_and_mistakes_come_first),
    (21, "the four lasts", each_kind_of_last_shows_its_place_or_value),
    (22, "the four errors", each_kind_of_error_is_shown_when_it_is_on),
    (23, "mistakes and rewind", check_finds_mistakes_and_rewind_goes_before_the_first),
    (24, "the rules in words", rules_and_clues_are_told_in_words),
    (25, "the beginner preset", the_beginner_preset_turns_helps_on_and_the_clock_off),
    (26, "sounds", each_occasion_has_its_sound_and_its_switch),
    (27, "the options", every_option_can_be_listed_named_and_set),
    (28, "keeping the game", a_move_costs_an_append_and_a_torn_line_loses_only_itself),
];

#[test]
fn every_point_has_a_test_of_its_own() {
    for (index, (number, point, test)) in POINTS.into_iter().enumerate() {
        assert_eq!(usize::from(number), index + 1, "{point}");
        assert!(POINTS[..index].iter().all(|earlier| !std::ptr::fn_addr_eq(earlier.2, test)), "{point}");
    }
}
