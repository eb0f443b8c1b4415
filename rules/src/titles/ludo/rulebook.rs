//! Where a game finds its rules. Those that are constants leave no test of an option in the loop.

use super::rules::{EntryRule, Finish, HouseRules, Rules};

pub(super) trait Rulebook: Copy + Send + Sync + 'static {
    fn rules(self) -> Rules;
}

impl Rulebook for Rules {
    #[inline(always)]
    fn rules(self) -> Rules {
        self
    }
}

/// Any mix of options that has no house rule.
#[derive(Clone, Copy)]
pub(super) struct Plain(pub(super) Rules);

impl Rulebook for Plain {
    #[inline(always)]
    fn rules(self) -> Rules {
        Rules { house: HouseRules::NONE, ..self.0 }
    }
}

/// The title's defaults.
#[derive(Clone, Copy)]
pub(super) struct Printed;

impl Rulebook for Printed {
    #[inline(always)]
    fn rules(self) -> Rules {
        Rules {
            one_at_a_time: true,
            entry: EntryRule::Any,
            capture: false,
            six_again: false,
            finish: Finish::Any,
            forced_entry: false,
            tries: 1,
            house: HouseRules::NONE,
        }
    }
}

/// The preset `classic`.
#[derive(Clone, Copy)]
pub(super) struct Classic;

impl Rulebook for Classic {
    #[inline(always)]
    fn rules(self) -> Rules {
        Rules {
            one_at_a_time: false,
            entry: EntryRule::Six,
            capture: true,
            six_again: true,
            finish: Finish::Lane,
            forced_entry: true,
            tries: 1,
            house: HouseRules::NONE,
        }
    }
}
