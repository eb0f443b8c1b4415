//! Titles, listed and described.

mod json;
mod markdown;
mod text;
mod words;

pub(crate) use json::json;
pub(crate) use markdown::markdown;
pub(crate) use text::{list, page};
