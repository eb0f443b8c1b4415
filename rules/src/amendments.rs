//! The options that every title has: the pie rule, and a limit on a game's length.

use std::collections::BTreeMap;

use crate::Turn;
use crate::options::{Count, Declaration, Flag, Key, Options, Scope, Value};

const DRAW_AFTER: Key<Count> = Key::count(
    "draw_after",
    0,
    0..=1_000_000_000,
    "A game that is still going after this many turns is a draw; 0 for never",
)
.draw_limit();

const PIE: Key<Flag> = Key::flag(
    "pie",
    false,
    "Before its first turn, seat 2 plays `keep`, or `swap` to take over the side that has moved",
);

/// The rules that a variant lays over its title's own. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amendments {
    /// Whether the second seat may swap sides.
    pub pie: bool,
    /// The length at which a game is drawn, or 0 for none.
    pub draw_after: u32,
}

impl Amendments {
    /// The options that set them.
    pub fn options() -> [Declaration; 2] {
        [DRAW_AFTER.declaration(), PIE.declaration()]
            .map(|option| Declaration { scope: Scope::EveryTitle, ..option })
    }

    /// What the values of the `declared` options come to.
    pub(crate) fn of(declared: &[Declaration], options: &Options) -> Self {
        let has = |name, scope| declared.iter().any(|it| it.name == name && it.scope == scope);
        let pie = has(PIE.name(), Scope::EveryTitle) && options.get(&PIE);
        let is_limited = has(DRAW_AFTER.name(), Scope::EveryTitle)
            || pie && has(DRAW_AFTER.name(), Scope::TitleAndSwap);
        Self { pie, draw_after: if is_limited { options.get(&DRAW_AFTER) } else { 0 } }
    }

    /// Whether these values of the `declared` options, as results store them, set the pie rule.
    pub fn has_pie(declared: &[Declaration], values: &BTreeMap<String, Value>) -> bool {
        declared.iter().any(|it| it.name == PIE.name() && it.scope == Scope::EveryTitle)
            && values.get(PIE.name()) == Some(&Value::Flag(true))
    }

    /// Sets `draw_after` to 0.
    pub(crate) fn lift_limit(options: &mut Options) {
        options.0.insert(DRAW_AFTER.name().to_owned(), Value::Integer(0));
    }

    /// Whether they change anything.
    pub fn are_any(self) -> bool {
        self != Self::default()
    }
}

/// The turns that a game may yet take before `draw_after` ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TurnsLeft(u32);

impl TurnsLeft {
    /// As many as it likes. They are not counted, which keeps a game's states finite.
    pub const UNLIMITED: Self = Self(u32::MAX);

    /// What `draw_after` leaves after `played` turns.
    pub fn new(draw_after: u32, played: u32) -> Self {
        if draw_after == 0 { Self::UNLIMITED } else { Self(draw_after.saturating_sub(played)) }
    }

    /// Their number, which is `u32::MAX` without a limit.
    #[inline]
    pub fn get(self) -> u32 {
        self.0
    }

    /// Takes note of a move or a roll.
    #[inline]
    pub fn count(&mut self, turn: Turn) {
        self.0 -= u32::from(turn == Turn::Ends && *self != Self::UNLIMITED);
    }
}
