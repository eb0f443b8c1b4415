//! What the options let one side's pawns do.

use std::hint::select_unpredictable;

use super::side::{CENTRE, LANE, START, Side, TRACK, YARD};

pub(super) const SIX: u32 = 6;

/// How a pawn leaves the yard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EntryRule {
    Any,
    Six,
}

/// How a pawn gets home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Any,
    Exact,
    Lane,
}

/// Every option but the numbers of players and pawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rules {
    pub(super) one_at_a_time: bool,
    pub(super) entry: EntryRule,
    pub(super) capture: bool,
    pub(super) six_again: bool,
    pub(super) finish: Finish,
    pub(super) forced_entry: bool,
    pub(super) tries: u8,
}

impl Rules {
    /// Whether a roll can ever allow more than one move.
    #[inline(always)]
    pub(super) fn has_choices(self) -> bool {
        !self.one_at_a_time | (self.finish == Finish::Lane)
    }

    /// The places of pawns that are out, and not yet home.
    #[inline(always)]
    pub(super) fn under_way(self) -> u64 {
        match self.finish {
            Finish::Lane => TRACK,
            Finish::Any | Finish::Exact => TRACK | LANE,
        }
    }

    /// How many of a side's pawns are home.
    #[inline(always)]
    pub(super) fn home(self, side: Side) -> u32 {
        (side.places() & !self.under_way()).count_ones()
    }

    /// The places from which a side of `pawns` may move with `die`, if there are any.
    #[inline(always)]
    pub(super) fn movers(self, side: Side, pawns: u32, die: u32) -> Option<u64> {
        let on_board = side.places() & (TRACK | LANE);
        let in_reach = match self.finish {
            Finish::Any => u64::MAX,
            Finish::Exact => (TRACK | LANE | CENTRE) >> die,
            Finish::Lane => (TRACK | LANE) >> die,
        };
        let unblocked = !(on_board >> die);
        let advancing = on_board & unblocked & in_reach;

        let waiting = side.out() < pawns;
        let held_back = self.one_at_a_time & (on_board & self.under_way() != 0);
        let way_in = match self.entry {
            EntryRule::Any => unblocked & YARD != 0,
            EntryRule::Six => (die == SIX) & (on_board & START == 0),
        };
        let entering = YARD * u64::from(waiting & way_in & !held_back);
        if advancing | entering == 0 {
            return None;
        }
        if !self.forced_entry {
            return Some(advancing | entering);
        }
        let unforced = select_unpredictable(entering != 0, entering, advancing);
        Some(select_unpredictable(waiting & (advancing & START != 0), START, unforced))
    }

    /// Where `die` takes the pawn at `from`.
    #[inline(always)]
    pub(super) fn landing(self, from: u64, die: u32) -> u64 {
        let ahead = match self.finish {
            Finish::Any => (from << die).min(CENTRE),
            Finish::Exact | Finish::Lane => from << die,
        };
        select_unpredictable((self.entry == EntryRule::Six) & (from == YARD), START, ahead)
    }

    /// How many rolls that allow no move a side of `pawns` is forgiven, as its turn starts.
    #[inline(always)]
    pub(super) fn spare_tries(self, side: Side, pawns: u32) -> u8 {
        let stranded = (side.places() & TRACK == 0) & (side.out() < pawns);
        (self.tries - 1) * u8::from(stranded)
    }
}

/// Where a game finds its [`Rules`]. Those that are constants leave no test of an option in the loop.
pub(super) trait Rulebook: Copy + Send + Sync + 'static {
    fn rules(self) -> Rules;
}

impl Rulebook for Rules {
    #[inline(always)]
    fn rules(self) -> Rules {
        self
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
        }
    }
}
