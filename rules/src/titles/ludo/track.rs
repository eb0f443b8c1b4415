//! The two boards, as sets of places. The place at progress `n` is bit `n`.

pub(super) const ARMS: usize = 4;

pub(super) const YARD: u64 = 1;
pub(super) const START: u64 = 1 << 1;
/// How far beyond each start square its star lies.
pub(super) const STAR_DISTANCE: u32 = 8;

const PLACES: usize = u64::BITS as usize;

/// A board's places, as one side counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Track {
    /// The squares from one arm's start square to the next.
    pub(super) arm_length: u32,
    /// The shared squares that the side visits.
    pub(super) shared: u64,
    pub(super) lane: u64,
    pub(super) centre: u64,
}

impl Track {
    pub(super) const SHORT: Self = Self::new(10, 40, 4);
    /// A pawn turns into its lane two squares short of its own start, so it visits 51 of the 52.
    pub(super) const LONG: Self = Self::new(13, 51, 5);

    const fn new(arm_length: u32, visited: u32, lane_length: u32) -> Self {
        Self {
            arm_length,
            shared: ((1 << visited) - 1) << 1,
            lane: ((1 << lane_length) - 1) << (visited + 1),
            centre: 1 << (visited + lane_length + 1),
        }
    }

    /// The number of shared squares.
    #[inline(always)]
    pub(super) const fn length(self) -> u32 {
        ARMS as u32 * self.arm_length
    }

    /// The four start squares, which every side counts alike.
    pub(super) fn starts(self) -> u64 {
        (0..ARMS as u32).map(|arm| START << (arm * self.arm_length)).sum()
    }

    /// The shared squares among a side's `places`, as the side `arms` further round counts them.
    #[inline(always)]
    pub(super) const fn seen_from(self, places: u64, arms: usize) -> u64 {
        let (squares, gap) = (places & self.shared, arms as u32 * self.arm_length);
        (squares >> gap | squares << (self.length() - gap)) & self.shared
    }

    /// One place as [seen from](Self::seen_from) each of the other arms in turn.
    #[inline(always)]
    pub(super) fn seen_from_the_others(self, place: u64) -> &'static [u64; ARMS - 1] {
        let seen = if self.arm_length == Self::SHORT.arm_length {
            &const { Self::SHORT.views() }
        } else {
            &const { Self::LONG.views() }
        };
        &seen[place.trailing_zeros() as usize % PLACES]
    }

    const fn views(self) -> [[u64; ARMS - 1]; PLACES] {
        let (mut seen, mut progress) = ([[0; ARMS - 1]; PLACES], 0);
        while progress < PLACES {
            let place = 1 << progress;
            seen[progress] =
                [self.seen_from(place, 1), self.seen_from(place, 2), self.seen_from(place, 3)];
            progress += 1;
        }
        seen
    }
}
