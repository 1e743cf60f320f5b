//! A kind of rule as owned data, so that one can be made at run time, such as from a file.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::counterpart::Counterpart;
use super::instance::Instance;
use super::laid;
use super::language::{Board, Callable, Callee, Program};
use super::proposal::Proposing;
use super::rule::Rule;
use super::setting::{Kind, Parameter};
use super::settings::Settings;
use crate::error::Error;

/// All that the program knows of a rule before any instance is loaded. A [`Plugin`](super::Plugin) makes one from Rust.
pub struct RuleKind {
    /// Its key under `[rules]`.
    pub key: Cow<'static, str>,
    /// The rule in a sentence that fits every instance.
    pub summary: Cow<'static, str>,
    pub parameters: Vec<Parameter>,
    /// A TOML value for the key.
    pub example: Cow<'static, str>,
    /// The phrases by which a published puzzle names it, if it is defined in TOML.
    pub words: Vec<String>,
    pub load: FromSettings<Result<Box<dyn Rule>, Error>>,
    pub reasoning: Option<Reasoning>,
    pub proposing: Option<Proposing>,
    /// What an instance is in other programs, if they have the rule in that form.
    pub counterpart: Option<FromSettings<Option<Counterpart>>>,
    /// What it demands, if it is defined in TOML.
    pub program: Option<Arc<Program>>,
    /// Whether its setting `test` is an expression, which reads each square in its own layer's values.
    pub reads_layers: bool,
    /// Whether it has the solver find the regions.
    pub finds_regions: bool,
}

impl RuleKind {
    /// Whether `[generate]` can give every clue this setting. Squares, lists and tests are the generator's to choose.
    pub fn can_fix(&self, parameter: &Parameter) -> bool {
        let is_own = self.parameters.iter().any(|own| own.name == parameter.name);
        matches!(parameter.kind, Kind::Integer | Kind::Boolean | Kind::Value) || !is_own
    }

    /// The first clue of its example, if that has settings.
    pub fn example_instance(&self) -> Option<Instance> {
        let mut file: toml::Table = format!("example = {}", self.example).parse().ok()?;
        let (instance, value) = (Instance::new(&*self.key), file.remove("example")?);
        match value.as_array().and_then(|items| items.first()).unwrap_or(&value) {
            toml::Value::Table(settings) => Some(Instance { settings: settings.clone().into(), ..instance }),
            cells => Some(instance.with("cells", cells.as_str()?)),
        }
    }

    /// An instance whose settings have been checked, on the digits or on any layers that it names.
    pub(super) fn load(&self, settings: &Settings<'_>) -> Result<Box<dyn Rule>, Error> {
        match laid::View::of(
            settings,
            &self.parameters,
            self.program.is_some() || (self.reads_layers && settings.has("test")),
        )? {
            Some(view) => view.load(settings, &self.load),
            None => (self.load)(settings),
        }
    }

    /// It as an expression calls it.
    pub(super) fn callee(self: &Arc<Self>) -> Callee {
        self.program.clone().map_or_else(|| Callee::Rule(Arc::clone(self) as _), Callee::Defined)
    }
}

impl Callable for RuleKind {
    fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    fn instantiate(
        &self,
        settings: toml::Table,
        board: Board<'_>,
        allowance: &mut usize,
    ) -> Result<Box<dyn Rule>, Error> {
        let instance = Instance { settings: settings.into(), ..Instance::new(&*self.key) };
        let settings = Settings::new(&instance, board.layout, board.dividers, *allowance);
        let rule = settings.check(&self.parameters).and_then(|()| self.load(&settings));
        *allowance = settings.allowance.get();
        rule
    }
}

type FromSettings<T> = Box<dyn Fn(&Settings<'_>) -> T + Send + Sync>;

/// How to word and rate a step that follows from one clue. See [`Plugin::with_reasoning`](super::Plugin::with_reasoning).
#[derive(Debug)]
pub struct Reasoning {
    pub technique: Cow<'static, str>,
    pub difficulty: u8,
    pub because: Cow<'static, str>,
}

impl fmt::Debug for RuleKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.key)
    }
}
