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
    /// The game is over, and this seat has won, with its team.
    Win(Seat),
    /// The game is over by one of its rules, and nobody has won.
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

/// Whether a finished game was won. Its [`Ending`](crate::Ending) says who shares the point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This seat wins.
    Win(Seat),
    /// Nobody wins.
    Draw,
}

/// Whose turn a move or a roll belongs to. Another seat may be the one that chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mover {
    /// This seat's.
    Seat(Seat),
    /// This seat's, but all act at once in it, so it counts as a turn of every seat.
    Together(Seat),
    /// Nobody's yet, as in a deal or a roll for who starts. The step is part of the first turn, and must not end it.
    Undecided,
}

impl Mover {
    /// The seat whose turn it is.
    #[inline(always)]
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) | Self::Together(seat) => Some(seat),
            Self::Undecided => None,
        }
    }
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
    /// There is more to do in it.
    Continues,
    /// The turn is over, and counts towards the game's length.
    Ends,
}
