//! How generating fails.

use crate::budget::Stopped;
use crate::error::Error;

/// Why no puzzle was made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The request is malformed, or a rule proposed a clue that does not load.
    #[error(transparent)]
    Invalid(#[from] Error),
    /// No such puzzle exists, or none was found with all the work allowed. The help names the nearest on offer.
    #[error(transparent)]
    Impossible(Error),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

pub type Attempt<T> = Result<T, GenerateError>;
