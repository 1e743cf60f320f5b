//! A request, checked against its variant: what all the puzzles of a series share.

use std::sync::OnceLock;

use super::goal::{Goal, MAX_UNRATED_BOARD, PLAIN_LEVEL};
use super::{GenerateError, GenerateOptions, Symmetry, symmetry};
use crate::error::Error;
use crate::layout::{self, Layer, Layout, Square};
use crate::logic::Level;
use crate::puzzle::{About, Definition, Puzzle, Variant};
use crate::rules::{ClueRequest, GenerateTable, Instance, Mirror, Placement, Random};
use crate::search::Solver;
use crate::symbols::Symbol;
use crate::words::{counted, list};

pub struct Plan {
    pub seed: u64,
    /// The seed with the variant mixed in, and with the whole request, so that no two requests share their grids.
    pub variant_seed: u64,
    pub request_seed: u64,
    pub about: About,
    pub goal: Goal,
    /// The variant without invented clues: the rules that every solution obeys.
    pub frame: Variant,
    /// Rules that say every clue of some kind is shown. They join once those clues are drawn.
    pub deferred: Vec<Instance>,
    pub shaping: Vec<ClueRequest>,
    pub invented: Vec<ClueRequest>,
    /// Whether the base is a setter's draft, so that even cages are drawn only where they are needed.
    pub is_finishing: bool,
    /// The turns and reflections that were asked for, which invented clues and regions keep.
    pub mirrors: Vec<Mirror>,
    /// The most givens that the variant's puzzles usually have.
    pub usual_givens: Option<usize>,
    /// The givens of the base puzzle.
    pub givens: Vec<Option<Symbol>>,
    /// The squares that always have a given.
    pub fixed: Vec<Square>,
    /// The sets of squares that are given, or blank, together.
    pub orbits: Vec<Vec<Square>>,
    /// The same for the unknowns of layers that the base leaves blank.
    pub layer_orbits: Vec<Vec<Square>>,
    /// Whether the givens go on `fixed` and nowhere else.
    pub has_pattern: bool,
    /// Whether puzzles are plain enough for the classic fast path to take givens from many at once.
    pub is_classic: bool,
    /// Every solution in a random order, where the board is so small that chance would repeat them.
    pub solutions: OnceLock<Vec<Vec<Symbol>>>,
    /// Whether the clues of the first invented rule are killer cages, whatever they are called.
    pub invents_cages: OnceLock<bool>,
}

impl Plan {
    pub fn new(base: &Puzzle, options: &GenerateOptions) -> Result<Self, GenerateError> {
        let (variant, layout) = (base.variant(), base.layout());
        let table = variant.definition().generate.as_ref();
        let mut wanted =
            table.map(|table| GenerateTable::read(table, variant.registry())).transpose()?.unwrap_or_default();
        let is_kept = |request: &ClueRequest| !options.finish && !is_written_over(variant.definition(), &request.key);
        let mut spare;
        (wanted.rules, spare) = wanted.rules.into_iter().partition(is_kept);
        for key in &options.clues {
            if wanted.rules.iter().all(|request| request.key != *key) {
                let own = spare.iter().position(|request| request.key == *key).map(|place| spare.remove(place));
                wanted.rules.push(own.map_or_else(|| ClueRequest::usual(key, variant.registry()), Ok)?);
            }
        }
        let (shaping, mut invented): (Vec<ClueRequest>, _) =
            wanted.rules.into_iter().partition(|request| request.proposing.placement == Placement::Shaping);
        let (frame, deferred) = frame(variant, &shaping, &mut invented)?;

        let has_givens = base.givens().iter().any(Option::is_some);
        let has_clues = !invented.is_empty()
            || variant.clues().iter().any(|clue| clue.is_local() && clue.rule().regions().is_empty());
        let is_free = !has_givens && !has_clues && !options.minimal && !options.finish && options.pattern.is_none();
        let is_sparse = options.givens.is_some() || options.requires.is_some();
        let usual = Some(Symmetry::Rotate180).filter(|usual| is_free && !is_sparse && usual.fits(layout));
        let mirrors = mirrors(options.symmetry.or(usual).unwrap_or(Symmetry::None), layout)?;
        let orbits = symmetry::orbits(&mirrors, layout);
        let pattern = options.pattern.as_deref().map(|picture| pattern(picture, layout, &orbits)).transpose()?;
        let mut layer_orbits = layer_orbits(layout, &orbits);
        layer_orbits.retain(|orbit| orbit.iter().all(|square| base.givens()[square.index()].is_none()));
        let is_fixed = |square: &Square| {
            base.givens()[square.index()].is_some() || pattern.as_ref().is_some_and(|pattern| pattern[square.index()])
        };
        let (fixed, mut orbits): (Vec<_>, Vec<_>) = orbits.into_iter().partition(|orbit| orbit.iter().any(is_fixed));
        orbits.retain(|_| pattern.is_none());

        let goal = goal(options, wanted.level.and_then(Level::new), layout);
        let fixed = fixed.concat();
        let most = fixed.len() + orbits.iter().map(Vec::len).sum::<usize>();
        if goal.givens.is_empty() || *goal.givens.start() > most || *goal.givens.end() < fixed.len() {
            let help = format!("a puzzle here can have from {} to {}", fixed.len(), counted(most, "given"));
            return Err(GenerateError::Impossible(Error::new("no puzzle has that many givens").with_help(help)));
        }
        let variant_seed =
            Random::seed_for(options.seed, &(variant.definition().to_toml() + &layout.line(base.givens())));
        Ok(Self {
            seed: options.seed,
            variant_seed,
            request_seed: Random::seed_for(variant_seed, &options.request()),
            about: base.about.clone(),
            is_classic: shaping.is_empty()
                && invented.is_empty()
                && pattern.is_none()
                && (goal.minimal || !options.finish)
                && layout.layers().is_empty()
                && Solver::new(&frame).classic().is_some(),
            goal,
            frame,
            deferred,
            shaping,
            invented,
            is_finishing: options.finish,
            mirrors: options.symmetry.map(|_| mirrors).unwrap_or_default(),
            usual_givens: if options.finish { Some(0) } else { wanted.givens },
            givens: base.givens().to_vec(),
            fixed,
            orbits,
            layer_orbits,
            has_pattern: pattern.is_some(),
            solutions: OnceLock::new(),
            invents_cages: OnceLock::new(),
        })
    }

    /// The random choices for one round of attempts at one puzzle.
    pub fn random(&self, index: u64, round: u64) -> Random {
        Random::new(self.request_seed.wrapping_add(round), index)
    }

    /// Whether the level is one of the first two, and there is no demand for few givens.
    pub fn is_easy(&self) -> bool {
        let goal = &self.goal;
        let has_few_givens = goal.minimal || self.is_finishing || *goal.givens.end() < usize::MAX;
        goal.ceiling.is_some_and(|ceiling| ceiling.number() <= 2) && !has_few_givens
    }

    /// Whether the goal is a high level, which few drafts with strong clues reach, on a board that is quick to try again,
    /// and nothing else that was asked for stands in the way of weaker clues and more givens.
    pub fn strains_for_level(&self) -> bool {
        let (goal, is_small) = (&self.goal, self.frame.layout().square_count() <= MAX_UNRATED_BOARD);
        let is_free = *goal.givens.end() == usize::MAX && !self.is_finishing && !self.has_pattern;
        goal.level >= Some(PLAIN_LEVEL) && !goal.is_lenient && is_small && is_free && !self.is_classic
    }

    /// Whether the level is too easy for a board of this size to start on without givens.
    pub fn needs_givens(&self) -> bool {
        let most = if self.goal.ceiling == Some(Level::ALL[0]) { 16 } else { 49 };
        self.is_easy() && self.frame.layout().square_count() > most
    }

    /// The most givens that the variant's puzzles usually have at this level.
    pub fn usual_givens(&self) -> Option<usize> {
        self.usual_givens.filter(|_| !self.needs_givens())
    }

    /// Whether cages cover the board.
    pub fn is_tiled(&self) -> bool {
        (0..self.invented.len()).any(|place| self.is_tiling(place) && !self.is_removable(place))
    }

    /// Whether the clues of an invented rule cover the board.
    pub fn is_tiling(&self, place: usize) -> bool {
        let request = &self.invented[place];
        request.proposing.placement == Placement::Tiling && request.count.is_none()
    }

    /// Whether the generator chooses how many clues of an invented rule there are.
    pub fn is_adjustable(&self, place: usize) -> bool {
        let request = &self.invented[place];
        request.count.is_none() && !request.is_interlocked()
    }

    /// Whether a clue of an invented rule goes if it is not needed.
    pub fn is_removable(&self, place: usize) -> bool {
        self.is_adjustable(place) && (self.is_finishing || !self.is_tiling(place))
    }

    /// Why the clues of an invented rule cannot have the symmetry that was asked for, if they cannot.
    pub fn asymmetry(&self, place: usize) -> Option<&'static str> {
        let request = &self.invented[place];
        match request.count {
            Some(usize::MAX) => Some("every one that fits is shown"),
            _ if request.is_interlocked() || request.proposing.count == Some(1) => {
                Some("they all depend on each other")
            }
            _ if !self.frame.layout().layers().is_empty() => Some("the puzzle has layers"),
            _ => None,
        }
    }

    pub fn is_mirrored(&self, place: usize) -> bool {
        !self.mirrors.is_empty() && self.asymmetry(place).is_none()
    }
}

/// Whether a file lists clues of a rule that an inherited `[generate]` table names. Then none are invented.
pub fn is_written_over(definition: &Definition, key: &str) -> bool {
    let table = definition.generate.as_ref().and_then(|table| table.name_place(key));
    let table = table.as_ref().map(|place| place.file());
    definition.rules.iter().any(|rule| rule.key == key && rule.place().as_ref().map(|place| place.file()) != table)
}

/// The variant without the rules that are invented anew or deferred, and the deferred rules.
fn frame(
    variant: &Variant,
    shaping: &[ClueRequest],
    invented: &mut Vec<ClueRequest>,
) -> Result<(Variant, Vec<Instance>), Error> {
    let (mut kept, mut deferred) = (Vec::new(), Vec::new());
    for clue in variant.clues().iter().filter(|clue| shaping.iter().all(|request| request.key != clue.kind().key)) {
        let shown = clue.shows_all();
        if !invented.iter().any(|request| shown.contains(&&*request.key)) {
            kept.push(clue.instance().clone());
            continue;
        }
        deferred.push(clue.instance().clone());
        for (place, key) in shown.into_iter().enumerate() {
            let usual = ClueRequest::usual(key, variant.registry())?;
            let settings = invented.iter().find(|request| request.key == key).map(|own| own.settings.clone());
            let is_changed = |name: &&String| usual.kind.parameters.iter().any(|own| own.name == **name);
            if let Some(name) = settings.iter().flat_map(toml::Table::keys).find(is_changed) {
                let error = Error::new(format!(
                    "`[generate]` cannot set the `{name}` of `{key}`, since every usual one is shown"
                ));
                return Err(error.at(clue.instance().place()));
            }
            invented.retain(|request| request.key != key);
            let request = ClueRequest { count: Some(usize::MAX), settings: settings.unwrap_or_default(), ..usual };
            invented.insert(place.min(invented.len()), request);
        }
    }
    Ok((variant.with_rules(kept)?, deferred))
}

fn mirrors(symmetry: Symmetry, layout: &Layout) -> Result<Vec<Mirror>, GenerateError> {
    symmetry.mirrors(layout).ok_or_else(|| {
        let offered = Symmetry::ALL.iter().copied().filter(|other| other.fits(layout));
        let error = Error::new(format!("this board's shape does not have the symmetry `{symmetry}`"));
        GenerateError::Impossible(error.with_help(format!("it has {}", list(offered, "and"))))
    })
}

/// A layer on the board has the symmetry of the digits. Borders, and groups beside the board, have none.
fn layer_orbits(layout: &Layout, orbits: &[Vec<Square>]) -> Vec<Vec<Square>> {
    let of_layer = |layer: &Layer| -> Vec<Vec<Square>> {
        match layer.covers_board() {
            true => orbits.iter().map(|orbit| orbit.iter().map(|square| layer.at(square.index())).collect()).collect(),
            false => layer.squares().map(|square| vec![square]).collect(),
        }
    };
    layout.layers().iter().flat_map(of_layer).collect()
}

/// For each square, whether a picture puts a given there.
fn pattern(picture: &str, layout: &Layout, orbits: &[Vec<Square>]) -> Result<Vec<bool>, GenerateError> {
    let characters = layout::picture_rows(picture).concat();
    let is_given = |character: char| character != '.';
    let pattern: Vec<bool> = if characters.len() == layout.square_count() {
        characters.into_iter().map(is_given).collect()
    } else {
        let rows = layout::picture(picture, layout.rows(), layout.columns(), None)?;
        let positions = layout.squares().map(|square| layout.position(square));
        positions.map(|place| is_given(rows[place.row][place.column])).collect()
    };
    match orbits.iter().find(|orbit| orbit.iter().any(|square| pattern[square.index()] != pattern[orbit[0].index()])) {
        Some(orbit) => {
            let error = Error::new(format!("the pattern lacks that symmetry: {} differ", layout.names(orbit)));
            Err(GenerateError::Impossible(
                error.with_help("leave the symmetry out, since the pattern says where the givens go"),
            ))
        }
        None => Ok(pattern),
    }
}

fn goal(options: &GenerateOptions, usual: Option<Level>, layout: &Layout) -> Goal {
    let minimal = options.minimal || (options.finish && options.level.is_none());
    let is_open = minimal || options.givens.is_some() || options.pattern.is_some() || options.requires.is_some();
    // Small boards are for beginners, and have few puzzles that are harder.
    let by_size = Level::ALL[layout.symbols().count().div_ceil(2).clamp(2, 4) - 2];
    let level = options.level.or((!is_open).then(|| usual.unwrap_or(by_size)));
    Goal {
        ceiling: level.or(options.requires.map(|technique| technique.level().max(Level::ALL[2]))),
        level,
        is_lenient: options.level.is_none(),
        minimal,
        is_sparing: options.finish,
        givens: options.givens.clone().unwrap_or(0..=usize::MAX),
        requires: options.requires,
    }
}
