//! Perfect play: a bit for each set of items, worked out 64 sets at a time.

use ludometer_rules::Removal;

use super::sets::{SetMap, foresee, renumbering, takes_within};
use crate::solver::budget::{Budget, Excess};

/// The sets in a word, which cost about as much time as one state of a graph.
const WORD: u32 = u64::BITS;

/// The sets of items at which the player to move loses.
///
/// A set's six lowest items pick its bit within a word, and the others pick the word.
pub(crate) struct LostSets {
    renumbered: Box<SetMap<8>>,
    words: Vec<u64>,
}

/// A take, split as a set is.
struct Take {
    word: usize,
    bit: u32,
    /// The bits of the sets to which its lowest items can be put back.
    room: u64,
}

impl Take {
    /// The sets from which this take leads to one of `sets`, as far as the lowest items go.
    #[inline]
    fn undo(&self, sets: u64) -> u64 {
        (sets & self.room) << self.bit
    }
}

fn bits_where(holds: impl Fn(u32) -> bool) -> u64 {
    (0..WORD).filter(|&bit| holds(bit)).map(|bit| 1 << bit).sum()
}

impl LostSets {
    /// Refuses a start with too many `items`.
    pub(crate) fn foresee(items: u64, budget: &Budget) -> Result<(), Excess> {
        foresee(items, WORD.into(), size_of::<u64>() as u64, budget)
    }

    /// Solves every subset of `items`.
    pub(crate) fn new(removal: &Removal, items: u64, budget: &mut Budget) -> Result<Self, Excess> {
        Self::foresee(items, budget)?;
        let renumbered = Box::new(renumbering(items));
        let takes = takes_within(removal, items, &renumbered).into_iter().map(|take| Take {
            word: (take / WORD) as usize,
            bit: take % WORD,
            room: bits_where(|set| set & take == 0),
        });
        let (within_word, across_words): (Vec<_>, Vec<_>) = takes.partition(|take| take.word == 0);
        let by_size = [0, 1, 2, 3, 4, 5, 6].map(|size| bits_where(|set| set.count_ones() == size));

        let mut words = vec![0; 1 << items.count_ones().saturating_sub(WORD.ilog2())];
        for word in 0..words.len() {
            budget.spend_states(1)?;
            // Whoever finds the table empty has won, if the last item loses.
            let mut won = u64::from(word == 0 && !removal.last_wins);
            for take in &across_words {
                // A take that does not fit reads this word itself, which is still empty.
                let fits = word & take.word == take.word;
                won |= take.undo(words[word ^ (take.word * usize::from(fits))]);
            }
            for sets in by_size {
                let lost = sets & !won;
                within_word.iter().for_each(|take| won |= take.undo(lost));
            }
            words[word] = !won;
        }
        Ok(Self { renumbered, words })
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    #[inline]
    pub(crate) fn contains(&self, items: u64) -> bool {
        let set = self.renumbered.of(items);
        self.words[(set / WORD) as usize] >> (set % WORD) & 1 == 1
    }
}
