//! What each kind of section hands to the report.

use crate::document::{Section, Text};
use crate::text::left_out;

/// What a part of the report adds: sentences for the opening, and sections of its own.
#[derive(Default)]
pub(super) struct Part {
    pub findings: Vec<Text>,
    pub sections: Vec<Section>,
}

impl Part {
    /// Says, after its last section, that the report has no room for the `rest` of its kind.
    pub(super) fn leave_out(&mut self, rest: usize, noun: &str) {
        if let Some(last) = self.sections.last_mut().filter(|_| rest > 0) {
            last.warning(left_out(rest, noun, "summary.csv"));
        }
    }
}
