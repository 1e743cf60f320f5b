//! What is fetched only when it is wanted: other programs' formats, printing, and the editing of drafts.

mod draft;
mod formats;
mod paper;
