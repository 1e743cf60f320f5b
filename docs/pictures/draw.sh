#!/usr/bin/env bash
# Redraws the pictures in this folder, with the `anydoku` that is on the path.
set -euo pipefail
cd "$(dirname "$0")"

# Your own variants could hide built-in ones.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch

puzzle() { anydoku generate --seed 1 --format toml "$@"; }

for file in ../../variants/*.toml; do
  name=$(basename "$file" .toml)
  puzzle --variant "$name" | anydoku print --paper board -o "gallery/$name.svg"
done

for name in killer thermo jigsaw arrow; do
  puzzle --variant "$name" >"$scratch/$name.toml"
done
anydoku print "$scratch"/{killer,thermo,jigsaw,arrow}.toml --title "Weekend puzzles" --per-page 4 --dpi 80 -o page.png

printf 'extends = "4x4"\nsymbols = "●■▲★"\n' >"$scratch/shapes.toml"
puzzle --variant "$scratch/shapes.toml" --level 1-3 --count 6 | anydoku print --title Shapes --name-line --dpi 60 -o worksheet.png

anydoku explain 12......3.4..4.. --paper 170x150mm --margin 6mm --no-page-numbers --dpi 90 -o "$scratch/lesson-%d.png"
pages=("$scratch"/lesson-*.png)
cp "${pages[1]}" lesson.png
