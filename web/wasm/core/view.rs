//! All that the page shows beside the picture of a board.

use anydoku::play::{Entry, Game, Tool, clock_text};
use anydoku::{Level, Square, Symbol};
use anydoku_wasm::label;
use serde_json::{Value, json};

fn kind(tool: Tool) -> &'static str {
    match tool {
        Tool::Pen => "digit",
        Tool::Centre => "centre",
        Tool::Corner => "corner",
        _ => "layer",
    }
}

pub fn of_game(game: &Game) -> Value {
    let (layout, play, pad) = (game.layout(), game.playthrough(), game.pad_view());
    let key = |(symbol, name): &(Symbol, String)| {
        let view = game.symbol_view(*symbol);
        json!({
            "symbol": symbol, "name": name,
            "isSelected": view.selected, "isComplete": view.complete, "isStarved": view.starved,
        })
    };
    let label = |square: Square| {
        let view = game.view(square);
        let notes = [(view.conflict, ", breaks a rule"), (view.mistake, ", mistake"), (view.fogged, ", under fog")];
        let notes = notes.into_iter().filter(|&(holds, _)| holds).map(|(_, note)| note);
        label(layout, square, view.value, view.given) + &notes.collect::<String>()
    };
    let lesson = game.lesson().map(|lesson| {
        let tool = lesson.entry.map(|entry| match entry {
            Entry::Mark(_) => Tool::Centre,
            Entry::MarkCorner(_) => Tool::Corner,
            _ => Tool::Pen,
        });
        json!({ "text": lesson.text, "tool": tool.map(kind) })
    });
    let recipe = play.recipe();
    json!({
        "title": play.title(),
        "author": play.puzzle().author(),
        "description": play.puzzle().description(),
        "level": game.level_text(),
        "status": game.status(),
        "clock": game.clock().map(clock_text),
        "score": game.score(),
        "isBlank": game.is_blank(),
        "isTouched": play.is_touched(),
        "isPaused": game.is_paused(),
        "isSolved": game.is_solved(),
        "isEditing": game.is_editing(),
        "isClockRunning": game.is_clock_running(),
        "busy": game.busy(),
        "cursor": game.cursor(),
        "selection": game.selection(),
        "labels": Value::from_iter(layout.squares().map(label)),
        "described": game.describe(game.cursor()),
        "totals": game.totals(),
        "problems": game.problems(),
        "typed": game.typed(),
        "tools": Value::from_iter(pad.tools.iter().map(|(tool, name)| json!({ "kind": kind(*tool), "name": name }))),
        "tool": pad.tools.iter().position(|&(tool, _)| tool == game.tool()),
        "keys": Value::from_iter(pad.keys.iter().map(key)),
        "isCycling": pad.is_cycling,
        "isDrawingBorders": pad.is_drawing_borders,
        "hint": game.hint().map(|hint| {
            json!({ "lines": hint.lines, "hasMore": hint.more, "canApply": hint.can_apply })
        }),
        "lesson": lesson,
        "snapshots": game.snapshots(),
        "again": {
            "variants": recipe.variants, "level": recipe.level.map(Level::number), "technique": recipe.technique,
        },
    })
}
