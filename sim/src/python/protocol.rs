//! What a worker is asked, and what it says. Seats count from 0.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use ludometer_rules::options::Value;
use ludometer_rules::{Ending, Mover, Next, Points, Seat};
use serde::{Deserialize, Serialize};

use crate::replay::Detail;
use crate::{Error, ErrorKind, Row, Tallies};

/// Options by their names.
pub(crate) type Settings = BTreeMap<String, Value>;

/// `title`, `bot` and `id` number a loaded module; `prefix` has the choices of `--after`.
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
        logs: &'a str,
    },
    /// `modules` are those of the exporter, which only the workers that export are sent.
    Export {
        script: Code<'a>,
        options: &'a Settings,
        modules: BTreeMap<&'a str, &'a str>,
    },
    ScaleFactor {
        title: u64,
    },
    Play {
        title: u64,
        prefix: &'a [u32],
        has_openings: bool,
        /// The strategy that each plays by, if any.
        sides: &'a [Option<Rating<'a>>],
        seed: u64,
        max_turns: u32,
        games: Range<u64>,
        watch: Option<Watch>,
        tallies: bool,
    },
    Live(Sitting<'a>),
    Ask(Question<'a>),
    Choose {
        bot: u64,
        seat: usize,
        options: &'a Settings,
        moves: &'a [String],
        known_steps: usize,
        steps: &'a [serde_json::Value],
        seed: u64,
        secrecy: Option<&'a serde_json::Value>,
        withheld: usize,
    },
    Explore {
        title: u64,
        prefix: &'a [u32],
        keys: bool,
    },
    Copy {
        keys: bool,
        evaluations: bool,
    },
    Look(Look<'a>),
    Leave,
    /// The reply to [`Reply::Waiting`] or [`Reply::Want`].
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

/// A strategy of a rule file's, with its settings.
#[derive(Debug, Serialize)]
pub(crate) struct Rating<'a> {
    pub(crate) name: &'a str,
    pub(crate) settings: &'a BTreeMap<String, String>,
}

/// One game, all of whose inputs come from this process.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Sitting<'a> {
    pub(crate) title: u64,
    pub(crate) prefix: &'a [u32],
    pub(crate) tracking: Option<Tracking>,
    pub(crate) watch: Watch,
    pub(crate) tallies: bool,
    /// Whether to look afterwards for state that outlasts a game.
    pub(crate) is_audited: bool,
    /// Whether a hang is soon given up, since the run will meet it again.
    pub(crate) is_hurried: bool,
}

/// Where the copies of a live game come from.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tracking {
    /// The game itself, after each turn.
    Turns,
    /// Earlier copies, by making the same steps.
    Steps,
}

/// What can be asked of a live game while it waits.
#[derive(Debug, Serialize)]
#[serde(tag = "about", rename_all = "snake_case")]
pub(crate) enum Question<'a> {
    Moves,
    Line,
    ChoicesMade,
    Picture,
    Standing,
    Withheld,
    Guess { part: ViewPart, side: usize, seed: u64, is_pie_offered: bool },
    Best(Rating<'a>),
}

/// What can be asked of the copies, each of which has a number.
#[derive(Debug, Serialize)]
#[serde(tag = "to", rename_all = "snake_case")]
pub(crate) enum Look<'a> {
    Step { parent: u64, pick: u32, child: u64, release: &'a [u64] },
    Moves { position: u64 },
    Worth { position: u64, seat: usize },
    Playout { position: u64, dice: &'a [u64], picks: &'a [u64], turns: u32 },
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
    /// A live game has come to a roll or a choice.
    Waiting(Reached),
    Want(ViewPart),
    /// The interpreter's version, in place of a greeting.
    TooOld(String),
}

/// A part of a bot's view that is worked out only when it is read.
#[derive(Serialize, Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ViewPart {
    Picture,
    Evaluations,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Rows(Vec<PlayedGame>),
    /// A seat, its move, the number of legal moves, and any caption that reads better.
    Move(usize, String, u32, Option<String>),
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
    pub(crate) seat: usize,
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

/// A position that a live game or a copy has come to.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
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

impl Call {
    pub(super) fn next(&self) -> Next {
        match *self {
            Self::Choose(seat, count) => Next::Choose { seat: Seat::new(seat), count },
            Self::Roll(seat, sides) => Next::Roll { seat: Seat::new(seat), sides },
            Self::Over(ending, _) => Ending::from(ending).into(),
        }
    }

    pub(super) fn result(&self) -> Option<(Ending, Option<Points>)> {
        let Self::Over(ending, points) = self else { return None };
        Some(((*ending).into(), points.clone()))
    }
}

/// No game has begun.
impl Default for Call {
    fn default() -> Self {
        Self::Over(EndingIndex(Ending::UNFINISHED.index()), None)
    }
}

/// A [`Mover`].
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Whose {
    Seat(usize),
    Together(usize),
    #[default]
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
