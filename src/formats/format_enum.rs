//! What the enums of input and output formats share.

/// Declares an enum of formats, each with its names and its summary.
macro_rules! format_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $names:tt $summary:literal,)+ }) => {
        $(#[$doc])*
        /// It displays as its first name, and parses from any of its names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = $summary] $variant,)+
        }

        impl $name {
            /// Every format.
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$variant),+].into_iter()
            }

            /// What the command line calls it, then any aliases.
            pub fn names(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &$names,)+ }
            }

            /// What it is, in a few words for a menu.
            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.names()[0])
            }
        }

        impl std::str::FromStr for $name {
            type Err = crate::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let is_named = |format: &Self| format.names().iter().any(|name| name.eq_ignore_ascii_case(text));
                Self::all().find(is_named).ok_or_else(|| {
                    let help = format!("there are {}", crate::words::list(Self::all(), "and"));
                    Self::Err::new(format!("`{text}` is not a format")).with_help(help)
                })
            }
        }
    };
}

pub(super) use format_enum;
