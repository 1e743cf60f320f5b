//! A board and its rules, compiled to a graph once and shared by every puzzle that uses them.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;

use super::file::{self, MAX_CLUES};
use super::fog::{Covered, Fog};
use super::looks::Looks;
use super::{Definition, geometry, layers, value_looks};
use crate::error::Error;
use crate::graph::{Graph, Posted};
use crate::layout::Layout;
use crate::marks::{Decoration, Figure, Mark, ValueLooks};
use crate::rules::{Clue, GenerateTable, Instance, LoadedRule, Loading, Post, Registry, Violation};
use crate::symbols::Symbol;

/// The most places that squares have in constraints, all told.
const MAX_MEMBERSHIPS: usize = 1_000_000;

const MAX_WARNINGS: usize = 10;

pub const UNCHECKED: &str = "some of its rules are only in its description or its drawings, and are not applied";

/// What to make of an error in a rule instance, given the index of that in its definition.
type Blame = fn(Error, usize) -> Error;

/// Cheap to clone.
#[derive(Clone)]
pub struct Variant(Arc<Shared>);

struct Shared {
    definition: Definition,
    registry: Arc<Registry>,
    layout: Arc<Layout>,
    value_looks: ValueLooks,
    clues: Vec<Clue>,
    /// For each clue, the place of its instance in the definition.
    rule_places: Vec<usize>,
    loaded: Vec<Arc<LoadedRule>>,
    graph: Graph,
    fog: Option<Fog>,
    warnings: Vec<String>,
    compiled: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

impl Variant {
    pub fn build(definition: &Definition, registry: Arc<Registry>, blame: Blame) -> Result<Self, Error> {
        let groups = definition.layers.iter().map(|layer| layer.key.replace('-', "_")).collect_vec();
        let (registry, warnings) = match &definition.defined[..] {
            [] if groups.is_empty() => (registry, Vec::new()),
            defined => registry.with_definitions(defined, groups).map(|(own, warnings)| (Arc::new(own), warnings))?,
        };
        definition.generate.iter().try_for_each(|table| GenerateTable::read(table, &registry).map(drop))?;
        let finds_regions = definition.rules.iter().any(|instance| registry.finds_regions(&instance.key));
        let layout = Arc::new(layers::laid(geometry::layout(definition)?, definition, finds_regions)?);
        let rules_alone =
            Definition { size: Some([layout.rows(), layout.columns()].into()), ..definition.rules_alone() };
        Self::on_layout(rules_alone, registry, layout, warnings, blame, &[])
    }

    /// The same board with other rules.
    pub fn with_rules(&self, rules: Vec<Instance>) -> Result<Self, Error> {
        self.revised(rules, &[])
    }

    /// The same, but quicker where rules are its own: `places` has the place of each of those in its definition. Such a
    /// rule may not be loaded again, so it must not speak of one that goes, or of the others of its kind.
    pub fn revised(&self, rules: Vec<Instance>, places: &[Option<usize>]) -> Result<Self, Error> {
        let Shared { definition, registry, layout, clues, rule_places, graph, .. } = &*self.0;
        // Helpers are numbered as they are made.
        let mut own = vec![None; if graph.domains().has_helpers() { 0 } else { clues.len() }];
        let posted = graph.posted().collect_vec();
        for group in posted.chunk_by(|one, other| one.clue == other.clue).filter(|_| !graph.domains().has_helpers()) {
            own[rule_places[group[0].clue]] = Some((&clues[group[0].clue], group));
        }
        let known = places.iter().map(|&place| *own.get(place?)?).collect_vec();
        let definition = definition.with_rules(rules);
        Self::on_layout(definition, Arc::clone(registry), Arc::clone(layout), Vec::new(), |error, _| error, &known)
    }

    /// For each clue, the place of its instance in the definition.
    pub fn rule_places(&self) -> &[usize] {
        &self.0.rule_places
    }

    /// The same board and kinds, with all else as a definition has it.
    pub fn redefined(&self, definition: Definition) -> Result<Self, Error> {
        let (registry, layout) = (Arc::clone(&self.0.registry), Arc::clone(&self.0.layout));
        Self::on_layout(definition, registry, layout, Vec::new(), |error, _| error, &[])
    }

    /// `known` has, for each rule that is loaded already, its clue and what that posts.
    fn on_layout(
        definition: Definition,
        registry: Arc<Registry>,
        layout: Arc<Layout>,
        mut warnings: Vec<Error>,
        blame: Blame,
        known: &[Option<(&Clue, &[&Posted])>],
    ) -> Result<Self, Error> {
        if let Some(extra) = definition.rules.get(MAX_CLUES) {
            return Err(file::too_many_clues().at(extra.place()));
        }
        check_drawings(&definition.drawings, &layout)?;
        let fog = definition.fog.as_ref().map(|fog| fog.value.on(&layout).map_err(|error| error.at(fog.place.clone())));
        let fog = fog.transpose()?;
        if let Some(unchecked) = definition.unchecked.as_ref().filter(|unchecked| unchecked.value) {
            warnings.push(Error::new(UNCHECKED).at(unchecked.place.clone()));
        }
        let mut ranked = Vec::with_capacity(definition.rules.len());
        for (index, instance) in definition.rules.iter().enumerate() {
            let (rank, kind) =
                registry.find(&instance.key).map_err(|error| blame(error.at(instance.key_place()), index))?;
            ranked.push((rank, kind, index, instance));
        }
        ranked.sort_by_key(|&(rank, ..)| rank);
        let rule_places = ranked.iter().map(|&(_, _, place, _)| place).collect();
        let value_looks = value_looks::read(&layout, &definition)?;
        let (mut clues, mut constraints, mut memberships) =
            (Vec::with_capacity(ranked.len()), Vec::with_capacity(ranked.len()), 0);
        let (mut loaded, mut post) = (Vec::with_capacity(ranked.len()), Post::new(&layout));
        let loading = Loading::new(&*registry, &definition.rules, definition.generate.as_ref());
        let mut first_new = usize::MAX;
        for (rank, kind, index, instance) in ranked {
            // A rule may consult those of earlier kinds, so it is loaded again if one of those is new.
            let (clue, posted) = match known.get(index).copied().flatten().filter(|_| rank <= first_new) {
                Some((clue, posted)) => (
                    clue.clone(),
                    posted.iter().map(|&posted| Posted { clue: clues.len(), ..posted.clone() }).collect(),
                ),
                None => {
                    first_new = first_new.min(rank);
                    Clue::load(kind, instance, &loaded, &loading, &mut post).map_err(|error| blame(error, index))?
                }
            };
            memberships +=
                clue.squares().len() + posted.iter().map(|posted| posted.constraint.variables().len()).sum::<usize>();
            if memberships > MAX_MEMBERSHIPS {
                let message =
                    format!("the rules name squares more than {MAX_MEMBERSHIPS} times in all, which is the limit");
                return Err(blame(Error::new(message).at(instance.place()), index));
            }
            loaded.push(Arc::clone(clue.loaded()));
            clues.push(clue);
            constraints.extend(posted);
        }
        let graph = Graph::new(Arc::new(post.domains), constraints);
        warnings.extend(loading.warnings.into_inner());
        let warnings = warnings.iter().map(Error::to_string).unique().take(MAX_WARNINGS).collect();
        Ok(Self(Arc::new(Shared {
            definition,
            registry,
            layout,
            value_looks,
            clues,
            rule_places,
            loaded,
            graph,
            fog,
            warnings,
            compiled: Mutex::default(),
        })))
    }

    /// Its board and rules as data, with the size spelt out, and no givens.
    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }

    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    /// What loads, but is likely to be a mistake. Each is a line that starts with its place.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    pub fn layout(&self) -> &Layout {
        &self.0.layout
    }

    pub fn fog(&self) -> Option<&Fog> {
        self.0.fog.as_ref()
    }

    /// The squares that fog hides, if this is the part of a puzzle that is in view. Otherwise there are none.
    pub fn covered(&self) -> Arc<Covered> {
        self.compiled(Covered::default)
    }

    pub fn graph(&self) -> &Graph {
        &self.0.graph
    }

    /// The graph without helpers, for logic and the game.
    pub fn player_graph(&self) -> &Graph {
        self.0.graph.on_answer()
    }

    /// Its rule instances, in the order that [`crate::graph::Origin::Clue`] counts.
    pub fn clues(&self) -> &[Clue] {
        &self.0.clues
    }

    /// The same, as proposers consult them.
    pub fn loaded_rules(&self) -> &[Arc<LoadedRule>] {
        &self.0.loaded
    }

    /// Whether the two are clones of one another.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn marks(&self) -> Vec<Mark> {
        self.clues().iter().flat_map(|clue| clue.marks(self.layout())).collect()
    }

    /// All that a filling breaks.
    pub fn violations(&self, filling: &[Option<Symbol>]) -> Vec<Violation> {
        self.clues().iter().flat_map(|clue| clue.violations(self.layout(), filling)).collect()
    }

    /// Whether it breaks anything, which is quicker to learn if it does.
    pub fn is_broken_by(&self, filling: &[Option<Symbol>]) -> bool {
        self.clues().iter().any(|clue| !clue.violations(self.layout(), filling).is_empty())
    }

    /// The rules in words: a sentence for each kind of clue, and for each rule that only its own words can tell.
    pub fn sentences(&self) -> Vec<String> {
        self.looks().sentences(true)
    }

    /// Its marks with their colours and tags, and the sentences that go with them.
    pub fn looks(&self) -> Arc<Looks> {
        self.compiled(|| Looks::new(self.layout(), self.clues()))
    }

    /// How the values of its layers, and its own symbols, are drawn.
    pub fn value_looks(&self) -> &ValueLooks {
        &self.0.value_looks
    }

    /// A sentence for each kind of clue that it has none of yet, but that its generated puzzles will have.
    pub fn promised_sentences(&self) -> Vec<String> {
        let wanted =
            self.definition().generate.iter().filter_map(|table| GenerateTable::read(table, self.registry()).ok());
        let is_absent = |key: &str| self.clues().iter().all(|clue| clue.kind().key != key);
        let requests = wanted.flat_map(|wanted| wanted.rules).filter(|request| is_absent(&request.key));
        let requests = requests.sorted_by_key(|request| self.registry().find(&request.key).ok().map(|(rank, _)| rank));
        requests.map(|request| request.kind.summary.to_string()).collect()
    }

    /// The variant's one value of type `T`, such as an engine's tables, made on first use.
    /// It must not hold the variant, which would then never be freed.
    pub fn compiled<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let lock = || self.0.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().iter().find_map(|value| Arc::clone(value).downcast().ok());
        // No lock is held while making it, since one table may be made from another.
        known.unwrap_or_else(|| {
            let made = Arc::new(make());
            lock().push(made.clone());
            made
        })
    }
}

fn check_drawings(drawings: &[Decoration], layout: &Layout) -> Result<(), Error> {
    Decoration::check_count(drawings)?;
    for drawing in drawings {
        drawing.check()?;
        if let Figure::Cage { cells, .. } = &drawing.figure
            && let Some(cell) = cells.iter().find(|&&cell| layout.square_at(cell).is_none())
        {
            return Err(Error::new(format!("a cage in `drawings` has {cell}, which is not a square of the board")));
        }
    }
    Ok(())
}

impl fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.clues()).finish()
    }
}
