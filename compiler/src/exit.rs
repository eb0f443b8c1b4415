//! The ways in which compiled code can leave off before it returns.

/// Why a call did not return. Those up to `ZeroDivisionError` are the file's own doing; after any
/// of the rest, CPython must play the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// A result is then returned in two registers.
#[repr(u64)]
pub(crate) enum Exit {
    /// It waits for a roll or a choice.
    Paused,
    GameOver,
    /// The file has raised an exception.
    Raised,
    IndexError,
    KeyError,
    ValueError,
    ZeroDivisionError,
    /// Python would raise what we do not model, or do something that we lack.
    Unsupported,
    /// It has met what the exporter could not export, and the machine holds the reason.
    Stated,
    Overflow,
    ChangedConstant,
    Identity,
    Memory,
    Depth,
    Time,
    KeptSet,
    OddOrder,
}

pub(crate) type Result<T> = std::result::Result<T, Exit>;

impl Exit {
    /// In the order of their codes.
    pub(crate) const ALL: [Self; 17] = [
        Self::Paused,
        Self::GameOver,
        Self::Raised,
        Self::IndexError,
        Self::KeyError,
        Self::ValueError,
        Self::ZeroDivisionError,
        Self::Unsupported,
        Self::Stated,
        Self::Overflow,
        Self::ChangedConstant,
        Self::Identity,
        Self::Memory,
        Self::Depth,
        Self::Time,
        Self::KeptSet,
        Self::OddOrder,
    ];

    /// Whether it is an exception to the file.
    pub(crate) fn may_be_caught(self) -> bool {
        (Self::Raised as u64..=Self::ZeroDivisionError as u64).contains(&(self as u64))
    }

    /// What the file does, and what would make it compile.
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::Paused
            | Self::GameOver
            | Self::Raised
            | Self::IndexError
            | Self::KeyError
            | Self::ValueError
            | Self::ZeroDivisionError => "it raises an exception; mend that fault",
            Self::Unsupported | Self::Stated | Self::Overflow => {
                "it uses a value in a way that the compiler lacks; write this line more plainly"
            }
            Self::ChangedConstant => {
                "it changes an object of the top level or of a cache; keep all that changes on self"
            }
            Self::Identity => {
                "it compares equal numbers, texts, tuples or cached values with `is`; use =="
            }
            Self::Memory => "it takes over 160 MB between two rolls or choices; make fewer objects",
            Self::Depth => "it recurses too deeply; use a loop",
            Self::Time => "it runs for too long between two rolls or choices; give the loop an end",
            Self::OddOrder => "it sorts 64 items or more by a method of its own; sort by a `key`",
            Self::KeptSet => {
                "bots look ahead, and it keeps a set from turn to turn, whose order may sway them; \
                 keep a list or a dict"
            }
        }
    }
}

/// Fails unless `condition` holds.
#[inline]
pub(crate) fn ensure(condition: bool, exit: Exit) -> Result<()> {
    if condition { Ok(()) } else { Err(exit) }
}
