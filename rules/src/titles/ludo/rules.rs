//! What the options let the pawns do.
//!
//! A table of `sides` goes by arm, from that of the side in question.

use std::hint::select_unpredictable;

use super::side::Side;
use super::track::{ARMS, STAR_DISTANCE, START, Track, YARD};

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

/// Where no capture happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Safe {
    None,
    Starts,
    Stars,
}

impl Safe {
    pub(super) fn squares(self, track: Track) -> u64 {
        match self {
            Self::None => 0,
            Self::Starts => track.starts(),
            Self::Stars => track.starts() | track.starts() << STAR_DISTANCE,
        }
    }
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
    pub(super) house: HouseRules,
}

/// The options that most games leave alone, and then do not pay for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HouseRules {
    pub(super) track: Track,
    pub(super) stacking: bool,
    /// The safe squares, which every side counts alike.
    pub(super) safe: u64,
    pub(super) blockades: bool,
    pub(super) three_sixes: bool,
    pub(super) capture_again: bool,
}

impl HouseRules {
    pub(super) const NONE: Self = Self {
        track: Track::SHORT,
        stacking: false,
        safe: 0,
        blockades: false,
        three_sixes: false,
        capture_again: false,
    };
}

impl Rules {
    /// Whether a roll can ever allow more than one move.
    #[inline(always)]
    pub(super) fn has_choices(self) -> bool {
        !self.one_at_a_time | (self.finish == Finish::Lane)
    }

    /// Whether one side can ever hinder another.
    pub(super) fn has_contact(self) -> bool {
        self.capture || self.house.blockades
    }

    /// The places of pawns that are out, and not yet home.
    #[inline(always)]
    pub(super) fn under_way(self) -> u64 {
        let Track { shared, lane, .. } = self.house.track;
        match self.finish {
            Finish::Lane => shared,
            Finish::Any | Finish::Exact => shared | lane,
        }
    }

    /// How many of a side's pawns are home.
    #[inline(always)]
    pub(super) fn home<const LAYERS: usize>(self, side: Side<LAYERS>) -> u32 {
        side.count(!self.under_way())
    }

    /// The places from which the first of `sides`, which has `pawns`, may move with `die`, if any.
    #[inline(always)]
    pub(super) fn movers<const LAYERS: usize>(
        self,
        sides: &[Side<LAYERS>; ARMS],
        pawns: u32,
        die: u32,
    ) -> Option<u64> {
        let (side, Track { shared, lane, centre, .. }) = (sides[0], self.house.track);
        let on_board = side.places() & (shared | lane);
        // A `match` on three values would keep the kernel from becoming vector code.
        let landable = shared | lane | if self.finish == Finish::Exact { centre } else { 0 };
        let in_reach = if self.finish == Finish::Any { u64::MAX } else { landable >> die };
        let taken = if self.house.stacking { 0 } else { on_board };
        let blockades = self.enemy_blockades(sides);
        let unblocked = !(taken >> die | within_reach_of(blockades, die));
        let advancing = on_board & unblocked & in_reach;

        let waiting = side.out() < pawns;
        let held_back = self.one_at_a_time & (on_board & self.under_way() != 0);
        let way_in = match self.entry {
            EntryRule::Any => unblocked & YARD != 0,
            EntryRule::Six => (die == SIX) & ((taken | blockades) & START == 0),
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

    /// The squares that the first of `sides` may neither land on nor pass.
    #[inline(always)]
    fn enemy_blockades<const LAYERS: usize>(self, sides: &[Side<LAYERS>; ARMS]) -> u64 {
        if !self.house.blockades {
            return 0;
        }
        let stacks = |arm: usize| self.house.track.seen_from(sides[arm].stacks(), ARMS - arm);
        (stacks(1) | stacks(2) | stacks(3)) & !self.house.safe
    }

    /// Where `die` takes the pawn at `from`.
    #[inline(always)]
    pub(super) fn landing(self, from: u64, die: u32) -> u64 {
        let ahead = match self.finish {
            Finish::Any => (from << die).min(self.house.track.centre),
            Finish::Exact | Finish::Lane => from << die,
        };
        select_unpredictable((self.entry == EntryRule::Six) & (from == YARD), START, ahead)
    }

    /// A `landing` as each other arm counts it; 0 if it is safe, or is not a shared square.
    #[inline(always)]
    pub(super) fn captured_places(self, landing: u64) -> &'static [u64; ARMS - 1] {
        let is_safe = landing & self.house.safe != 0;
        self.house.track.seen_from_the_others(select_unpredictable(is_safe, YARD, landing))
    }

    /// Whether the first of `sides`, in a game with captures, makes one on `landing`.
    #[inline(always)]
    pub(super) fn captures_any<const LAYERS: usize>(
        self,
        sides: &[Side<LAYERS>; ARMS],
        landing: u64,
    ) -> bool {
        let enemies = sides[1..].iter().zip(self.captured_places(landing));
        enemies.fold(0, |met, (enemy, place)| met | enemy.places() & place) != 0
    }

    /// How many pawns that capture takes.
    #[inline(always)]
    pub(super) fn captives<const LAYERS: usize>(
        self,
        sides: &[Side<LAYERS>; ARMS],
        landing: u64,
    ) -> u32 {
        if !self.house.stacking {
            return 1;
        }
        let enemies = sides[1..].iter().zip(self.captured_places(landing));
        enemies.map(|(enemy, &place)| enemy.count(place)).sum()
    }

    /// Sends back the enemies that the first of `sides` captures on `landing`.
    #[inline(always)]
    pub(super) fn capture_at<const LAYERS: usize>(
        self,
        sides: &mut [Side<LAYERS>; ARMS],
        landing: u64,
    ) {
        if self.capture {
            for (enemy, &place) in sides[1..].iter_mut().zip(self.captured_places(landing)) {
                enemy.lose(place);
            }
        }
    }

    /// How many rolls that allow no move a side of `pawns` is forgiven, as its turn starts.
    #[inline(always)]
    pub(super) fn spare_tries<const LAYERS: usize>(self, side: Side<LAYERS>, pawns: u32) -> u8 {
        let stranded = (side.places() & self.house.track.shared == 0) & (side.out() < pawns);
        (self.tries - 1) * u8::from(stranded)
    }
}

/// The places from which `die` lands on one of `squares`, or passes it.
#[inline(always)]
fn within_reach_of(squares: u64, die: u32) -> u64 {
    let within_two = squares >> 1 | squares >> 2;
    let within_four = within_two | within_two >> 2;
    // Two stretches that overlap cover any die.
    let (near, length) = if die < 4 { (within_two, 2) } else { (within_four, 4) };
    if die == 1 { squares >> 1 } else { near | near >> (die - length) }
}
