//! The names of the techniques, and sets of them.

use std::fmt;
use std::str::FromStr;

use super::score::{Level, Score};
use crate::error::Error;
use crate::words;

macro_rules! techniques {
    ($($family:literal: $($variant:ident $name:literal $title:literal),+;)+) => {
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

            /// The name of its family: `singles`.
            pub fn family(self) -> &'static str {
                match self { $($(Self::$variant)|+ => $family,)+ }
            }
        }
    };
}

techniques! {
    "singles":
        LastInUnit "last-in-unit" "last empty square",
        HiddenSingle "hidden-single" "hidden single",
        NakedSingle "naked-single" "naked single";
    "clues":
        Clue "clue" "what a clue allows",
        CageCombinations "cage-combinations" "cage combinations",
        InniesAndOuties "innies-and-outies" "innies and outies",
        Leftovers "leftovers" "law of leftovers",
        ClueFillings "clue-fillings" "ways to fill a clue",
        NeededSymbol "needed-symbol" "symbol that a clue needs",
        WhatIf "what-if" "short what-if";
    "locked":
        Pointing "pointing" "pointing",
        Claiming "claiming" "claiming",
        CommonPeers "common-peers" "common peers";
    "pairs":
        NakedPair "naked-pair" "naked pair",
        HiddenPair "hidden-pair" "hidden pair";
    "triples":
        NakedTriple "naked-triple" "naked triple",
        HiddenTriple "hidden-triple" "hidden triple";
    "quads":
        NakedQuad "naked-quad" "naked quad",
        HiddenQuad "hidden-quad" "hidden quad";
    "fish":
        XWing "x-wing" "X-Wing",
        Swordfish "swordfish" "Swordfish",
        Jellyfish "jellyfish" "Jellyfish",
        FinnedXWing "finned-x-wing" "finned X-Wing",
        FinnedSwordfish "finned-swordfish" "finned Swordfish",
        FinnedJellyfish "finned-jellyfish" "finned Jellyfish";
    "turbots":
        Skyscraper "skyscraper" "skyscraper",
        Kite "kite" "two-string kite",
        TurbotFish "turbot-fish" "turbot fish",
        EmptyRectangle "empty-rectangle" "empty rectangle";
    "wings":
        XyWing "xy-wing" "XY-Wing",
        XyzWing "xyz-wing" "XYZ-Wing",
        WWing "w-wing" "W-Wing",
        WxyzWing "wxyz-wing" "WXYZ-Wing";
    "uniqueness":
        UniqueRectangle "unique-rectangle" "unique rectangle",
        UniqueLoop "unique-loop" "unique loop",
        Bug "bug" "bivalue universal grave";
    "chains":
        Colouring "colouring" "colouring",
        XChain "x-chain" "X-chain",
        XyChain "xy-chain" "XY-chain",
        AlternatingChain "alternating-chain" "alternating inference chain",
        GroupedChain "grouped-chain" "grouped chain",
        AlmostLockedSets "almost-locked-sets" "almost-locked sets";
    "forcing":
        Nishio "nishio" "Nishio forcing chain",
        ForcingChain "forcing-chain" "forcing chain",
        DynamicForcingChain "dynamic-forcing-chain" "dynamic forcing chain",
        NestedForcingChain "nested-forcing-chain" "nested forcing chain";
    "search":
        CaseSplit "case-split" "case split";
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
        let guess = words::nearest(word, Technique::ALL.iter().flat_map(names));
        let guess = guess.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
        Err(Error::new(format!("`{word}` is not a technique, a family or a level{guess}")))
    }
}

impl FromStr for Repertoire {
    type Err = Error;

    /// Reads a list of techniques, families and levels, such as `singles,naked-pair` or `4`.
    fn from_str(text: &str) -> Result<Self, Error> {
        text.to_lowercase().split(',').try_fold(Self::of([]), |all, word| {
            let more = Self::named(word.trim())?;
            Ok(Self { named: all.named | more.named, ceiling: all.ceiling.max(more.ceiling) })
        })
    }
}
