//! Where pieces can go, for the four classes of points at once. See [`Point::place`] for those.

use super::star::{AXES, Point};
use crate::titles::wide::Wide;

/// So many pieces of each class are followed together, which is nearly always all of them.
pub(super) const ABREAST: usize = 4;
pub(super) const DIRECTIONS: usize = 2 * AXES.len();

/// At most one piece of each class, with a word for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Rank {
    pub(super) pieces: Wide,
    /// The directions in which it can step, a bit each.
    pub(super) steps: Wide,
    /// Where it can hop to.
    pub(super) landings: Wide,
}

/// The place that a step from `place` reaches, going one `way`.
#[inline(always)]
pub(super) fn neighbour(place: u8, way: u32) -> u8 {
    const GAINS: [[u8; 8]; 4] = {
        let (mut gains, mut entry) = ([[0; 8]; 4], 0);
        while entry < 4 * DIRECTIONS {
            let (from, way) = (entry / DIRECTIONS, entry % DIRECTIONS);
            let Step { class, shift } = CLASSES[from].steps[way];
            gains[from][way] = (64 * (class as i32 - from as i32) + shift) as u8;
            entry += 1;
        }
        gains
    };
    place.wrapping_add(GAINS[usize::from(place / 64)][way as usize % 8])
}

const CLASSES: [Class; 4] = [Class::new(0), Class::new(1), Class::new(2), Class::new(3)];

/// What is in the way, for all four classes at once.
pub(super) struct Board {
    empty: Wide,
    /// For each axis, the points whose neighbour forwards is occupied.
    hurdles: [Wide; AXES.len()],
    /// For each direction, the points whose neighbour there is empty.
    open: [Wide; DIRECTIONS],
}

impl Board {
    #[inline(always)]
    pub(super) fn new(places: Wide, occupied: Wide) -> Self {
        #[inline(always)]
        fn before<const WAY: usize>(set: Wide) -> Wide {
            Wide::from_words(
                #[inline(always)]
                |class| CLASSES[class].steps[WAY].leading_to(set),
            )
        }
        let empty = places & !occupied;
        let hurdles = [before::<0>(occupied), before::<1>(occupied), before::<2>(occupied)];
        let [a, b, c] = [before::<0>(empty), before::<1>(empty), before::<2>(empty)];
        let open = [a, b, c, before::<3>(empty), before::<4>(empty), before::<5>(empty)];
        Self { empty, hurdles, open }
    }

    /// Where one hop from any of `points` lands.
    #[inline(always)]
    fn hop(&self, points: Wide) -> Wide {
        let mut landings = Wide::EMPTY;
        for axis in 0..AXES.len() {
            let (hurdles, stride) = (self.hurdles[axis], CLASSES[0].strides[axis]);
            let along = |class: usize| {
                let (points, hurdles) = (points.0[class], hurdles.0[class]);
                (points & hurdles) << stride | points >> stride & hurdles
            };
            landings = landings | Wide::from_words(along);
        }
        landings & self.empty
    }

    /// Takes the first few pieces of each class from `rest`, and finds where they can go.
    #[inline(always)]
    pub(super) fn follow(&self, rest: &mut Wide, ranks: &mut [Rank; ABREAST], chains: bool) {
        let mut reached = [Wide::EMPTY; ABREAST];
        for (rank, reached) in ranks.iter_mut().zip(&mut reached) {
            let pieces = Wide::from_words(|class| rest.0[class] & rest.0[class].wrapping_neg());
            let mut steps = Wide::EMPTY;
            for way in 0..DIRECTIONS {
                let free = self.open[way] & pieces;
                steps = steps | Wide::from_words(|class| u64::from(free.0[class] != 0) << way);
            }
            (rank.pieces, rank.steps) = (pieces, steps);
            (*rest, *reached) = (*rest ^ pieces, self.hop(pieces));
        }
        let mut goes_on = chains;
        while goes_on {
            let mut new = Wide::EMPTY;
            for reached in &mut reached {
                let further = self.hop(*reached);
                (new, *reached) = (new | further & !*reached, *reached | further);
            }
            goes_on = !new.is_empty();
        }
        for (rank, reached) in ranks.iter_mut().zip(reached) {
            rank.landings = reached;
        }
    }
}

/// Where steps and hops lead from the points of one class.
struct Class {
    /// Forwards along each axis, and then backwards.
    steps: [Step; DIRECTIONS],
    /// The bits that a hop forwards along each axis gains, which are the same in every class.
    strides: [u32; AXES.len()],
}

impl Class {
    const fn new(class: u32) -> Self {
        let point = Point { col: class as i32 % 2, row: class as i32 / 2 };
        let mut steps = [Step { class: 0, shift: 0 }; _];
        let mut strides = [0; _];
        let mut axis = 0;
        while axis < AXES.len() {
            steps[axis] = Step::between(point, point.moved(AXES[axis], 1));
            steps[axis + AXES.len()] = Step::between(point, point.moved(AXES[axis], -1));
            strides[axis] = Step::between(point, point.moved(AXES[axis], 2)).shift as u32;
            axis += 1;
        }
        Self { steps, strides }
    }
}

/// A step in one direction from the points of one class: the class reached, and the bits gained.
#[derive(Clone, Copy)]
struct Step {
    class: u32,
    shift: i32,
}

impl Step {
    const fn between(from: Point, to: Point) -> Self {
        let (from, to) = (from.place() as i32, to.place() as i32);
        Self { class: to as u32 / 64, shift: to % 64 - from % 64 }
    }

    /// The points from which this step ends in `set`.
    #[inline(always)]
    fn leading_to(self, set: Wide) -> u64 {
        let word = set.0[self.class as usize];
        if self.shift < 0 { word << -self.shift } else { word >> self.shift }
    }
}
