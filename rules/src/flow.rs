//! The words in which a game says what happens next.

use crate::Seat;

/// What decides the course of a game.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::Inputs;
///
/// assert!(Inputs::Both.has_dice() && Inputs::Both.has_choices());
/// assert!(!Inputs::Dice.has_choices());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// The players' choices alone.
    Choices,
    /// Dice alone.
    Dice,
    /// Dice and choices.
    Both,
}

impl Inputs {
    /// Whether the game ever asks for a roll.
    #[inline]
    pub const fn has_dice(self) -> bool {
        !matches!(self, Self::Choices)
    }

    /// Whether the game ever asks for a move.
    #[inline]
    pub const fn has_choices(self) -> bool {
        !matches!(self, Self::Dice)
    }
}

/// What happens in a state.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::{Next, Outcome, Seat};
///
/// /// Whoever takes the last match wins.
/// fn next(matches: u32, mover: Seat) -> Next {
///     match matches {
///         0 => Next::Win(mover.opponent()),
///         _ => Next::Choose { seat: mover, count: matches.min(3) },
///     }
/// }
///
/// assert_eq!(next(2, Seat::FIRST).outcome(), None);
/// assert_eq!(next(0, Seat::FIRST).outcome(), Some(Outcome::Win(Seat::SECOND)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// A player picks a move.
    Choose {
        /// Who picks.
        seat: Seat,
        /// How many moves are legal: at least one, which may be a pass.
        count: u32,
    },
    /// A player rolls a fair die.
    Roll {
        /// Who rolls.
        seat: Seat,
        /// How many faces the die has.
        sides: u32,
    },
    /// The game is over, and this seat has won.
    Win(Seat),
    /// The game is over, drawn by one of its rules.
    Draw,
}

impl Next {
    /// How the game has ended, if it has.
    #[inline(always)]
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Win(seat) => Some(Outcome::Win(seat)),
            Self::Draw => Some(Outcome::Draw),
            Self::Choose { .. } | Self::Roll { .. } => None,
        }
    }
}

/// How a game ends by its own rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This seat wins.
    Win(Seat),
    /// Nobody wins.
    Draw,
}

/// Whether a move or a roll was the last of its turn.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::{Seat, Turn};
///
/// /// A six earns another roll.
/// fn roll(square: &mut u32, mover: &mut Seat, face: u32) -> Turn {
///     *square += face;
///     if face == 6 {
///         return Turn::Continues;
///     }
///     *mover = mover.opponent();
///     Turn::Ends
/// }
///
/// let (mut square, mut mover) = (0, Seat::FIRST);
/// assert_eq!([6, 2].map(|face| roll(&mut square, &mut mover, face)), [Turn::Continues, Turn::Ends]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The same player has more to do.
    Continues,
    /// The turn is over, and counts towards the game's length.
    Ends,
}
