//! Words for a jump's kind that are not known: typing errors, or another language's.

use ludometer_rules::text::{quoted, same_name};

use crate::study::input::board::draft::BoardDraft;
use crate::study::input::board::words::{self, JumpKind};
use crate::study::input::{LineResult, refuse};

/// A word in a column of kinds.
#[derive(Clone, Copy)]
pub(super) struct Label<'s> {
    pub(super) line: usize,
    pub(super) word: &'s str,
    /// What its jump is, by its direction.
    pub(super) kind: JumpKind,
}

impl Label<'_> {
    fn is_known(&self) -> bool {
        words::kind_marked(self.word).is_some()
    }

    fn way(&self) -> &'static str {
        if self.kind == JumpKind::Ladder { "up" } else { "down" }
    }
}

/// The first label of each direction. An unknown word is trusted if it alone has just one of them.
#[derive(Default)]
pub(super) struct Labels<'s>(Vec<Label<'s>>);

impl<'s> Labels<'s> {
    pub(super) fn add(&mut self, new: Label<'s>) -> LineResult {
        for &old in &self.0 {
            let is_consistent = same_name(old.word, new.word) == (old.kind == new.kind);
            if is_consistent || old.is_known() && new.is_known() {
                continue;
            }
            let (odd, other) = if new.is_known() { (old, new) } else { (new, old) };
            refuse!(
                odd.line,
                "{} is no known kind of jump, and goes {} here while {} goes {} on line {}; give \
                 `ladder` or `snake`",
                quoted(odd.word),
                odd.way(),
                quoted(other.word),
                other.way(),
                other.line
            );
        }
        if self.0.iter().all(|old| old.kind != new.kind) {
            self.0.push(new);
        }
        Ok(())
    }

    /// Says how each unknown word was read.
    pub(super) fn warn(self, draft: &mut BoardDraft<'_>) {
        for label in self.0.into_iter().filter(|label| !label.is_known()) {
            let (word, way) = (quoted(label.word), label.way());
            let cause = format!(
                "{word} is no known kind, so its jumps go {way}, as their squares say; give \
                 `ladder` or `snake` to have them checked"
            );
            draft.warn(label.line, cause);
        }
    }
}

/// Refuses a `cell` that is a kind's name mistyped, unless it is a note on a jump of the `same` kind.
pub(super) fn refuse_typo(cell: &str, line: usize, same: Option<JumpKind>) -> LineResult {
    match words::kind_mistyped(cell) {
        Some((name, kind)) if Some(kind) != same && words::kind_marked(cell).is_none() => {
            refuse!(line, "{} is no kind of jump; did you mean `{name}`?", quoted(cell))
        }
        _ => Ok(()),
    }
}
