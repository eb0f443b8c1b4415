//! Games of taking items away, for which the solver has short cuts.

use crate::bits::ones;

/// A game in which two players in turn take a set of items from the table, until none is left.
///
/// An item is a bit of a word. The legal moves of either player are the `takes` whose items are all
/// there, and each item can be taken by itself.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::Removal;
///
/// // Kayles: knock down one of five pins, or two that stand side by side.
/// let ones = (0..5).map(|pin| 0b1 << pin);
/// let twos = (0..4).map(|pin| 0b11 << pin);
/// let kayles = Removal::last_wins(ones.chain(twos).collect()).symmetric_under(|pin| 4 - pin);
/// ```
#[derive(Clone, Debug)]
pub struct Removal {
    /// The sets that a move may take, each listed once.
    #[doc(hidden)]
    pub takes: Vec<u64>,
    /// Whether taking the last item wins. If not, it loses.
    #[doc(hidden)]
    pub last_wins: bool,
    /// The ways to move the items that turn every take into a take, as each item's new place.
    #[doc(hidden)]
    pub symmetries: Vec<[u8; 64]>,
}

impl Removal {
    /// The game with these moves in which taking the last item wins.
    pub fn last_wins(takes: Vec<u64>) -> Self {
        Self { takes, last_wins: true, symmetries: Vec::new() }
    }

    /// The game with these moves in which taking the last item loses.
    pub fn last_loses(takes: Vec<u64>) -> Self {
        Self { last_wins: false, ..Self::last_wins(takes) }
    }

    /// Declares that moving each item to its `image` turns every take into a take.
    #[must_use]
    pub fn symmetric_under(mut self, image: impl Fn(u32) -> u32) -> Self {
        let mut places = [0; 64];
        for item in ones(self.takes.iter().fold(0, |items, take| items | take)) {
            places[item as usize] = image(item) as u8;
        }
        self.symmetries.push(places);
        self
    }
}
