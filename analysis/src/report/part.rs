//! What each kind of section hands to the report.

use crate::document::{Section, Text};

/// What a part of the report adds: sentences for the opening, and sections of its own.
#[derive(Default)]
pub(super) struct Part {
    pub findings: Vec<Text>,
    pub sections: Vec<Section>,
}
