//! What a worker is asked, and what it says. Seats count from 0.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use ludometer_rules::options::Value;
use ludometer_rules::{Ending, Mover, Points, Seat, Turn};
use serde::{Deserialize, Serialize};

use crate::play::turn_order::TurnOrder;
use crate::replay::Detail;
use crate::{Error, ErrorKind, Row, Tallies};

/// Options by their names.
pub(crate) type Settings = BTreeMap<String, Value>;

/// `title`, `bot` and `id` number a loaded module; `after` is the opening, as it is written.
#[derive(Debug, Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub(crate) enum Request<'a> {
    Load {
        id: u64,
        script: Code<'a>,
        options: &'a Settings,
    },
    LoadBot {
        id: u64,
        script: Code<'a>,
    },
    Unload {
        id: u64,
    },
    Trial {
        title: u64,
    },
    Retrial {
        title: u64,
        logs: &'a serde_json::Value,
    },
    Start {
        title: u64,
        after: Option<&'a str>,
        is_hurried: bool,
    },
    Picture {
        title: u64,
        after: Option<&'a str>,
    },
    Play {
        title: u64,
        after: Option<&'a str>,
        has_openings: bool,
        bots: &'a [Player],
        seed: u64,
        max_turns: u32,
        games: Range<u64>,
        watch: Option<Watch>,
        tallies: bool,
    },
    Choose {
        bot: u64,
        seat: usize,
        options: &'a Settings,
        moves: &'a [String],
        known_steps: usize,
        steps: &'a [serde_json::Value],
        seed: u64,
    },
    Explore {
        title: u64,
        after: Option<&'a str>,
        keys: bool,
    },
    Step {
        parent: u64,
        pick: u32,
        child: u64,
        release: &'a [u64],
    },
    Moves {
        position: u64,
    },
    Playout {
        position: u64,
        seed: u64,
        turns: u32,
    },
    Leave,
    /// The reply to [`Reply::Decide`] or [`Reply::Want`].
    Answer {
        value: serde_json::Value,
    },
}

/// A user's file.
#[derive(Debug, Serialize)]
pub(crate) struct Code<'a> {
    pub(super) path: &'a str,
    /// The path as messages give it.
    pub(super) shown: &'a str,
    pub(super) source: &'a str,
}

/// Who picks a seat's moves. `noise` is the chance of a random one, in units of 2⁻³², and
/// `opening` the number of its first turns that are random.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Player {
    Random,
    Strategy {
        name: String,
        settings: BTreeMap<String, String>,
        noise: u32,
        opening: u32,
    },
    File {
        script: u64,
        noise: u32,
        opening: u32,
    },
    /// This process, which needs each position's key or its evaluations.
    Hosted {
        keys: bool,
        evaluations: bool,
        noise: u32,
        opening: u32,
    },
}

/// What a replay tells.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Watch {
    pub(crate) detail: Detail,
    pub(crate) notation: bool,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reply<T> {
    Done(T),
    Fault(Fault),
    Events(Vec<Event>),
    /// A hosted bot is to move, with its stream in this state, after so many turns.
    Decide {
        game: u64,
        stream: u64,
        turns: u32,
        position: Reached,
    },
    Want(ViewPart),
    /// The interpreter's version, in place of a greeting.
    TooOld(String),
}

/// A part of a bot's view that is worked out only when it is read.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ViewPart {
    Picture,
    Evaluations,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Rows(Vec<PlayedGame>),
    /// A seat, its move, and the number of legal moves.
    Move(usize, String, u32),
    /// A seat, its face, and the item that this took from a list.
    Roll(usize, u32, Option<String>),
    /// The same, for one draw of a shuffle.
    Shuffle(usize, u32, String),
    /// This and the next two end a turn.
    Turn([u8; 0]),
    Picture(String),
    Standing(Vec<i32>),
    Print(String),
    Tally(TallyCall),
    /// Those of a watched game whose tallies are wanted, before its last turn ends.
    Points(Points),
}

impl Event {
    /// The line, if one was printed.
    pub(super) fn line(self) -> Option<String> {
        if let Self::Print(line) = self { Some(line) } else { None }
    }
}

/// A game that has stopped. It comes as a list of these fields, in their order.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct PlayedGame {
    ending: EndingIndex,
    turns: u32,
    opening: u32,
    starter: usize,
    /// 0 if the turns went round.
    rounds: u32,
    pub(crate) points: Option<Points>,
    /// If its tallies are wanted and it is not watched: the calls that are new in this request.
    #[serde(default)]
    pub(crate) new_calls: Vec<TallyCall>,
    /// And then its own calls, as indices into all so far.
    #[serde(default)]
    pub(crate) calls: Vec<usize>,
}

impl PlayedGame {
    pub(crate) fn row(&self, seats: usize) -> Row {
        let row = Row::new(self.ending.into(), self.turns, self.opening);
        row.in_order_of_play(Seat::new(self.starter), self.rounds, seats)
    }
}

/// One call of `tally`.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "TallyArguments")]
pub(crate) struct TallyCall {
    seat: usize,
    pub(crate) name: String,
    pub(crate) amount: i64,
    place: Option<String>,
    item: Option<String>,
}

type TallyArguments = (usize, String, serde_json::Number, serde_json::Value, Option<String>);

impl From<TallyArguments> for TallyCall {
    fn from((seat, name, amount, place, item): TallyArguments) -> Self {
        let place = match place {
            serde_json::Value::Null => None,
            serde_json::Value::String(name) => Some(name),
            serde_json::Value::Array(pair) => Some(pair.iter().join(",")),
            number => Some(number.to_string()),
        };
        // An amount beyond 64 bits is as far beyond the limit as any.
        Self { seat, name, amount: amount.as_i64().unwrap_or(i64::MAX), place, item }
    }
}

impl TallyCall {
    pub(crate) fn add_to(&self, tallies: &mut Tallies) {
        let Self { seat, name, amount, place, item } = self;
        tallies.add_named(name, Seat::new(*seat), *amount, place.as_deref(), item.as_deref());
    }
}

/// An [`Ending`], by its index.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct EndingIndex(usize);

impl From<EndingIndex> for Ending {
    fn from(EndingIndex(index): EndingIndex) -> Self {
        Self::from_index(index)
    }
}

/// A position that look-ahead has come to.
#[derive(Debug, Deserialize)]
pub(crate) struct Reached {
    pub(super) next: Call,
    pub(super) mover: Whose,
    pub(super) ends_turn: bool,
    /// Who had the first turn, if the step that led here was part of it and of the set-up.
    pub(super) starter: Option<usize>,
    /// 128 bits in hexadecimal, which are equal for positions that play alike.
    pub(super) key: Option<String>,
    pub(super) evaluations: Option<Vec<i32>>,
}

/// The call that a position stands at.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Call {
    Choose(usize, u32),
    Roll(usize, u32),
    Over(EndingIndex, Option<Points>),
}

/// A [`Mover`].
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Whose {
    Seat(usize),
    Together(usize),
    Undecided,
}

impl From<Whose> for Mover {
    fn from(whose: Whose) -> Self {
        match whose {
            Whose::Seat(seat) => Self::Seat(Seat::new(seat)),
            Whose::Together(seat) => Self::Together(Seat::new(seat)),
            Whose::Undecided => Self::Undecided,
        }
    }
}

/// The position after the written moves.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Opening {
    pub(crate) played: Vec<String>,
    pub(crate) turns: u32,
    pub(crate) is_over: bool,
    /// Whether those moves include the answer to the pie rule.
    pub(crate) is_pie_answered: bool,
    /// For each of those moves, whose turn it was in, and whether it ended that.
    movers: Vec<(Whose, bool)>,
    /// The legal moves, if a choice comes next.
    pub(crate) moves: Vec<String>,
}

impl Opening {
    pub(crate) fn order(&self) -> TurnOrder {
        let mut order = TurnOrder::default();
        for &(whose, ends_turn) in &self.movers {
            order.count(whose.into(), if ends_turn { Turn::Ends } else { Turn::Continues });
        }
        order
    }
}

/// What went wrong in the user's code, and where.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Fault {
    pub(super) message: String,
    pub(super) file: Option<String>,
    pub(super) line: Option<u32>,
    pub(super) kind: FaultKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum FaultKind {
    /// The code is sound, but makes no game of what it was given.
    Refusal,
    Error,
    /// The worker has ended.
    Fatal,
}

impl From<Fault> for Error {
    fn from(Fault { message, file, line, kind }: Fault) -> Self {
        let is_input = kind == FaultKind::Refusal;
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let message: String = message.chars().map(visible).collect();
        let error =
            Self::new(if is_input { ErrorKind::Input } else { ErrorKind::GameFailed }, message);
        match (file, line) {
            (Some(file), Some(line)) => error.on_line(file, line as usize),
            (Some(file), None) => error.within(file),
            (None, _) => error,
        }
    }
}

#[cfg(test)]
mod tests {
    use ludometer_rules::Sides;

    use super::*;

    #[test]
    fn a_game_is_read_from_a_list_with_or_without_its_tallies() {
        let read = |text| serde_json::from_str::<PlayedGame>(text).unwrap();
        let won = read("[2, 7, 1, 1, 5, [0.5, 3.0]]");
        let row = won.row(2);
        assert_eq!(row.ending, Sides::of_seats(2).win(Seat::SECOND));
        assert_eq!((row.turns, row.opening, row.starter, row.rounds(2)), (7, 1, Seat::SECOND, 5));
        assert_eq!(won.points.as_deref(), Some(&[0.5, 3.0][..]));
        let tallied = read(r#"[512, 7, 0, 0, 0, null, [[0, "hits", 3, null, "axe"]], [0, 0]]"#);
        assert_eq!((tallied.row(2).ending, tallied.row(2).rounds(2)), (Ending::UNFINISHED, 4));
        assert_eq!((tallied.new_calls[0].amount, tallied.calls), (3, vec![0, 0]));
    }
}
