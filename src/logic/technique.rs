//! The names of the techniques, and sets of them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::score::{Level, Score};
use crate::error::Error;
use crate::words;

macro_rules! techniques {
    ($($family:literal: $($variant:ident $name:literal $title:literal $floor:literal),+;)+) => {
        /// A way of reasoning. It displays as its name, such as `hidden-single`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[doc = concat!("The technique `", $name, "`.")] $variant,)+)+
        }

        impl Technique {
            /// Every technique, family by family.
            pub const ALL: &[Self] = &[$($(Self::$variant,)+)+];

            /// What scripts and `--techniques` call it: `hidden-single`.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)+)+ }
            }

            /// What a player calls it: "hidden single".
            pub fn title(self) -> &'static str {
                match self { $($(Self::$variant => $title,)+)+ }
            }

            /// The lowest score that a step of it can have.
            pub(super) const fn floor(self) -> Score {
                match self { $($(Self::$variant => Score($floor),)+)+ }
            }

            /// The name of its family: `singles`.
            pub fn family(self) -> &'static str {
                match self { $($(Self::$variant)|+ => $family,)+ }
            }
        }
    };
}

techniques! {
    "singles":
        LastInUnit "last-in-unit" "last empty square" 10,
        HiddenSingle "hidden-single" "hidden single" 12,
        NakedSingle "naked-single" "naked single" 12;
    "clues":
        Clue "clue" "what a clue allows" 10,
        CageCombinations "cage-combinations" "cage combinations" 10,
        InniesAndOuties "innies-and-outies" "innies and outies" 20,
        Leftovers "leftovers" "law of leftovers" 26,
        ClueFillings "clue-fillings" "ways to fill a clue" 12,
        NeededSymbol "needed-symbol" "symbol that a clue needs" 27,
        ClueCases "clue-cases" "cases" 35,
        ClueSubset "clue-subset" "subset of clues" 35,
        Classes "classes" "classes" 35,
        EqualSquares "equal-squares" "equal squares" 36,
        SumLimits "sum-limits" "least and most" 36,
        Tally "tally" "tally" 37,
        ClueChain "clue-chain" "chain through clues" 39,
        WhatIf "what-if" "short what-if" 38;
    "locked":
        Pointing "pointing" "pointing" 26,
        Claiming "claiming" "claiming" 28,
        CommonPeers "common-peers" "common peers" 29;
    "pairs":
        NakedPair "naked-pair" "naked pair" 30,
        HiddenPair "hidden-pair" "hidden pair" 26;
    "triples":
        NakedTriple "naked-triple" "naked triple" 36,
        HiddenTriple "hidden-triple" "hidden triple" 27;
    "quads":
        NakedQuad "naked-quad" "naked quad" 50,
        HiddenQuad "hidden-quad" "hidden quad" 54;
    "fish":
        XWing "x-wing" "X-Wing" 32,
        Swordfish "swordfish" "Swordfish" 38,
        Jellyfish "jellyfish" "Jellyfish" 52,
        FinnedXWing "finned-x-wing" "finned X-Wing" 43,
        FinnedSwordfish "finned-swordfish" "finned Swordfish" 56,
        FinnedJellyfish "finned-jellyfish" "finned Jellyfish" 61;
    "turbots":
        Skyscraper "skyscraper" "skyscraper" 40,
        Kite "kite" "two-string kite" 41,
        TurbotFish "turbot-fish" "turbot fish" 42,
        EmptyRectangle "empty-rectangle" "empty rectangle" 43;
    "wings":
        XyWing "xy-wing" "XY-Wing" 42,
        XyzWing "xyz-wing" "XYZ-Wing" 44,
        WWing "w-wing" "W-Wing" 44,
        WxyzWing "wxyz-wing" "WXYZ-Wing" 55;
    "uniqueness":
        UniqueRectangle "unique-rectangle" "unique rectangle" 45,
        UniqueLoop "unique-loop" "unique loop" 46,
        Bug "bug" "bivalue universal grave" 56;
    "chains":
        Colouring "colouring" "colouring" 54,
        XChain "x-chain" "X-chain" 55,
        XyChain "xy-chain" "XY-chain" 45,
        AlternatingChain "alternating-chain" "alternating inference chain" 70,
        GroupedChain "grouped-chain" "grouped chain" 43,
        AlmostLockedSets "almost-locked-sets" "almost-locked sets" 55;
    "forcing":
        Nishio "nishio" "Nishio forcing chain" 76,
        ForcingChain "forcing-chain" "forcing chain" 82,
        DynamicForcingChain "dynamic-forcing-chain" "dynamic forcing chain" 86,
        NestedForcingChain "nested-forcing-chain" "nested forcing chain" 100;
    "search":
        CaseSplit "case-split" "case split" 120;
}

impl Technique {
    /// The lowest level at which a step of it can occur.
    pub fn level(self) -> Level {
        self.floor().level()
    }

    pub(crate) fn is_single(self) -> bool {
        self.family() == Self::NakedSingle.family()
    }

    /// Itself and its lowest score, which is that of its plainest form.
    pub(super) const fn plain(self) -> (Self, Score) {
        (self, self.floor())
    }
}

/// Other names that players use, each with the technique or family that finds it.
pub const ALIASES: [(&str, &str); 15] = [
    ("full-house", "last-in-unit"),
    ("locked-candidates", "locked"),
    ("y-wing", "xy-wing"),
    ("coloring", "colouring"),
    ("remote-pair", "xy-chain"),
    ("remote-pairs", "xy-chain"),
    ("sashimi-x-wing", "finned-x-wing"),
    ("sashimi-swordfish", "finned-swordfish"),
    ("sashimi-jellyfish", "finned-jellyfish"),
    ("hidden-rectangle", "unique-rectangle"),
    ("continuous-loop", "alternating-chain"),
    ("3d-medusa", "alternating-chain"),
    ("aic", "alternating-chain"),
    ("sue-de-coq", "almost-locked-sets"),
    ("als-xy-wing", "almost-locked-sets"),
];

fn unaliased(word: &str) -> &str {
    ALIASES.iter().find(|alias| word.eq_ignore_ascii_case(alias.0)).map_or(word, |alias| alias.1)
}

impl FromStr for Technique {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let all = Self::ALL.iter().copied();
        let found = all.clone().find(|technique| unaliased(text).eq_ignore_ascii_case(technique.name()));
        found.ok_or_else(|| unknown(text, "a technique", all.map(Self::name)))
    }
}

/// It is serialised as its name.
impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Technique {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

fn unknown(word: &str, wanted: &str, known: impl Iterator<Item = &'static str>) -> Error {
    let guess = words::nearest(word, known).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
    Error::new(format!("`{word}` is not {wanted}{guess}"))
}

impl fmt::Display for Technique {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// The techniques that a path may use, and the hardest step that it may take. The default has no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repertoire {
    /// Allowed however hard the step is, a bit for each technique.
    named: u64,
    /// Any step up to this score is allowed too.
    ceiling: Score,
}

impl Default for Repertoire {
    fn default() -> Self {
        Self { named: 0, ceiling: Score::HIGHEST }
    }
}

impl Repertoire {
    /// The steps that a puzzle of this level may need.
    pub fn up_to(level: Level) -> Self {
        Self { named: 0, ceiling: level.ceiling() }
    }

    /// These techniques alone.
    pub fn of(techniques: impl IntoIterator<Item = Technique>) -> Self {
        Self { named: techniques.into_iter().fold(0, |bits, technique| bits | 1 << technique as u8), ceiling: Score(0) }
    }

    pub(super) fn allows(self, technique: Technique, difficulty: Score) -> bool {
        difficulty <= self.ceiling || self.named >> technique as u8 & 1 == 1
    }

    pub(super) fn reaches(self, difficulty: Score) -> bool {
        difficulty <= self.ceiling || self.named != 0
    }

    fn named(word: &str) -> Result<Self, Error> {
        if let Ok(level) = word.parse() {
            return Ok(Self::up_to(level));
        }
        let names = |technique: &Technique| {
            let is_subset = matches!(technique.family(), "pairs" | "triples" | "quads");
            [technique.name(), technique.family(), if is_subset { "subsets" } else { "all" }, "all"]
        };
        let meant = Self::of(Technique::ALL.iter().filter(|technique| names(technique).contains(&word)).copied());
        if meant.named != 0 {
            return Ok(meant);
        }
        Err(unknown(word, "a technique, a family or a level", Technique::ALL.iter().flat_map(names)))
    }
}

impl FromStr for Repertoire {
    type Err = Error;

    /// Reads a list of techniques, families and levels, such as `singles,naked-pair` or `4`.
    fn from_str(text: &str) -> Result<Self, Error> {
        text.to_lowercase().split(',').try_fold(Self::of([]), |all, word| {
            let more = Self::named(unaliased(word.trim()))?;
            Ok(Self { named: all.named | more.named, ceiling: all.ceiling.max(more.ceiling) })
        })
    }
}
