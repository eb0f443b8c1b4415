//! Games that a user might write, each awkward for a bot in its own way.

use ludometer_rules::options::{Count, Flag, Key, Options};
use ludometer_rules::{Cpu, Error, Game, Host, Inputs, Next, Seat, Spec, Title, Turn};

/// One player resigns, or walks on in the same turn for as long as they like. Its scratch space is
/// large, so that a search that kept one on the stack for each step would overflow.
pub(crate) struct Treadmill;

pub(crate) struct Bulk([u8; 1 << 15]);

impl Default for Bulk {
    fn default() -> Self {
        Self([0; 1 << 15])
    }
}

impl Title for Treadmill {
    fn spec() -> Spec {
        Spec::new("treadmill", "Walk on or give up")
    }

    fn build<H: Host>(_: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self))
    }
}

impl Treadmill {
    /// The steps that win: more than the deepest search can see.
    const LENGTH: u32 = 400;
}

impl Game for Treadmill {
    /// The steps taken; `None` after resigning.
    type State = Option<u32>;
    type Move = u8;
    type Moves = Bulk;

    const INPUTS: Inputs = Inputs::Choices;

    fn seats(&self) -> usize {
        1
    }

    fn start(&self) -> Option<u32> {
        Some(0)
    }

    fn next(&self, steps: &Option<u32>, moves: &mut Bulk) -> Next {
        moves.0[..2].copy_from_slice(&[0, 1]);
        match *steps {
            None => Next::Draw,
            Some(Self::LENGTH) => Next::Win(Seat::FIRST),
            Some(_) => Next::Choose { seat: Seat::FIRST, count: 2 },
        }
    }

    fn nth(&self, _: &Option<u32>, moves: &Bulk, index: u32, _: Cpu) -> u8 {
        moves.0[index as usize]
    }

    fn play(&self, steps: &mut Option<u32>, stride: u8) -> Turn {
        *steps = steps.filter(|_| stride == 1).map(|steps| steps + 1);
        if steps.is_some_and(|steps| steps < Self::LENGTH) { Turn::Continues } else { Turn::Ends }
    }

    fn notation(&self, _: &Option<u32>, stride: u8) -> String {
        stride.to_string()
    }

    fn picture(&self, steps: &Option<u32>) -> String {
        format!("{steps:?}")
    }

    fn evaluate(&self, steps: &Option<u32>, _: Seat) -> Option<i32> {
        Some(steps.unwrap_or(0) as i32)
    }
}

const TARGET: Key<Count> = Key::count("target", 10_000, 1..=10_000, "The number to reach");
const AVOID: Key<Flag> = Key::flag("avoid", false, "Whether reaching it loses");

/// Two players count upwards, by one, two or three at a time. It has no evaluation.
pub(crate) struct Counting {
    target: u32,
    avoid: bool,
}

impl Title for Counting {
    fn spec() -> Spec {
        Spec::new("counting", "Count to a number").option(&TARGET).option(&AVOID)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self { target: options.get(&TARGET), avoid: options.get(&AVOID) }))
    }
}

impl Game for Counting {
    type State = (u32, Seat);
    /// The last number said.
    type Move = u32;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Choices;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> (u32, Seat) {
        (0, Seat::FIRST)
    }

    fn next(&self, &(said, seat): &(u32, Seat), (): &mut ()) -> Next {
        match self.target - said {
            0 => Next::Win(if self.avoid { seat } else { seat.opponent() }),
            left => Next::Choose { seat, count: left.min(3) },
        }
    }

    fn nth(&self, (said, _): &(u32, Seat), (): &(), index: u32, _: Cpu) -> u32 {
        said + index + 1
    }

    fn play(&self, state: &mut (u32, Seat), said: u32) -> Turn {
        *state = (said, state.1.opponent());
        Turn::Ends
    }

    fn notation(&self, _: &(u32, Seat), said: u32) -> String {
        said.to_string()
    }

    fn picture(&self, (said, _): &(u32, Seat)) -> String {
        said.to_string()
    }
}

const THEIRS: Key<Count> = Key::count("theirs", 1, 1..=5, "The rival's card");

/// The first seat holds a card between the 4 and the 5, and bets on whether it beats the rival's.
pub(crate) struct Bet(u32);

impl Title for Bet {
    fn spec() -> Spec {
        Spec::new("bet", "Bet on a card that lies face down").option(&THEIRS)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self(options.get(&THEIRS))))
    }
}

impl Game for Bet {
    /// The rival's card, and the bet.
    type State = (u32, Option<bool>);
    /// Whether it bets on its own.
    type Move = bool;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Choices;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Self::State {
        (self.0, None)
    }

    fn next(&self, &(theirs, bet): &Self::State, (): &mut ()) -> Next {
        match bet {
            None => Next::Choose { seat: Seat::FIRST, count: 2 },
            Some(is_higher) if is_higher == (theirs < 5) => Next::Win(Seat::FIRST),
            Some(_) => Next::Win(Seat::SECOND),
        }
    }

    fn nth(&self, _: &Self::State, (): &(), index: u32, _: Cpu) -> bool {
        index == 0
    }

    fn play(&self, state: &mut Self::State, is_higher: bool) -> Turn {
        state.1 = Some(is_higher);
        Turn::Ends
    }

    fn determinize(
        &self,
        &(_, bet): &Self::State,
        _: Seat,
        below: &mut dyn FnMut(u32) -> u32,
    ) -> Option<Self::State> {
        Some((1 + below(5), bet))
    }

    fn notation(&self, _: &Self::State, is_higher: bool) -> String {
        if is_higher { "higher" } else { "lower" }.to_owned()
    }

    fn picture(&self, state: &Self::State) -> String {
        format!("{state:?}")
    }
}
