//! A title that can end in every way.

use ludometer_rules::options::{Count, Flag, Key, Options};
use ludometer_rules::{
    Cpu, End, Ending, Error, Game, Host, Inputs, Mover, Next, Outcome, Points, Seat, Sides, Spec,
    Title, Turn,
};

const PLAYERS: Key<Count> = Key::count("players", 4, 1..=4, "Number of players");
const TEAMS: Key<Count> = Key::count("teams", 0, 0..=3, "Number of teams, or 0 for none");
const BONUS: Key<Count> = Key::count("bonus", 0, 0..=2, "Added to the starter's face");
const TOSS: Key<Flag> = Key::flag("toss", false, "Whether the first roll decides who starts");
const JOINT: Key<Flag> = Key::flag("joint", false, "Whether the leaders of a tie all win");

const FACES: u32 = 4;

/// The weather is rolled, and then each seat rolls, taking up to two more turns while it has a 1.
///
/// A seat's points are the weather and half the square of its face, so they are skewed, fractional
/// and not independent. A single side needs a face of 4.
pub(crate) struct Contest {
    sides: Sides,
    bonus: u8,
    has_toss: bool,
    are_wins_joint: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    weather: Option<u8>,
    faces: [u8; 4],
    /// The seats whose faces stand.
    done: usize,
    retries: u8,
}

impl Title for Contest {
    fn spec() -> Spec {
        let spec = Spec::new("contest", "Roll the highest").option(&PLAYERS).option(&TEAMS);
        spec.option(&BONUS).option(&TOSS).option(&JOINT)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        let [seats, teams, bonus] = [PLAYERS, TEAMS, BONUS].map(|key| options.get(&key) as usize);
        let sides = match teams {
            0 => Sides::of_seats(seats),
            _ => Sides::of_teams(seats, (0..teams).map(|team| (team..seats).step_by(teams)))?,
        };
        let [has_toss, are_wins_joint] = [TOSS, JOINT].map(|key| options.get(&key));
        Ok(host.take(Self { sides, bonus: bonus as u8, has_toss, are_wins_joint }))
    }
}

impl Contest {
    fn to_move(&self, state: &Position) -> Seat {
        let starter = state.weather.filter(|_| self.has_toss).map_or(0, usize::from);
        Seat::new((starter + state.done) % self.seats())
    }

    fn result(&self, state: &Position) -> Ending {
        let ending = self.sides.finish(state.faces);
        match self.sides.is_single() {
            true if state.faces.iter().all(|&face| face < 4) => Ending::LOSS,
            _ if self.are_wins_joint => Ending::new(End::Win, ending.winners()),
            _ => ending,
        }
    }
}

impl Game for Contest {
    type State = Position;
    type Move = ();
    type Moves = ();
    const INPUTS: Inputs = Inputs::Dice;

    fn seats(&self) -> usize {
        self.sides.seats()
    }

    fn sides(&self) -> Sides {
        self.sides
    }

    fn start(&self) -> Position {
        Position::default()
    }

    fn next(&self, state: &Position, (): &mut ()) -> Next {
        match state.done == self.seats() {
            true => self.result(state).into(),
            false => Next::Roll { seat: self.to_move(state), sides: FACES },
        }
    }

    fn mover(&self, state: &Position, seat: Seat) -> Mover {
        state.weather.map_or(Mover::Undecided, |_| Mover::Seat(seat))
    }

    fn ending(&self, state: &Position, _: Outcome) -> Ending {
        self.result(state)
    }

    fn points(&self, state: &Position) -> Option<Points> {
        let weather = f64::from(state.weather.filter(|_| self.result(state) != Ending::LOSS)?);
        Some(
            state.faces[..self.seats()]
                .iter()
                .map(|&it| weather + f64::from(it * it) / 2.0)
                .collect(),
        )
    }

    fn nth(&self, _: &Position, (): &(), _: u32, _: Cpu) {}

    fn play(&self, _: &mut Position, (): ()) -> Turn {
        Turn::Ends
    }

    fn roll(&self, state: &mut Position, face: u32) -> Turn {
        if state.weather.is_none() {
            state.weather = Some(face as u8);
            return Turn::Continues;
        }
        if face == 1 && state.retries < 2 {
            state.retries += 1;
            return Turn::Ends;
        }
        let bonus = if state.done == 0 { self.bonus } else { 0 };
        state.faces[self.to_move(state).index()] = face as u8 + bonus;
        (state.done, state.retries) = (state.done + 1, 0);
        Turn::Ends
    }

    fn notation(&self, _: &Position, (): ()) -> String {
        String::new()
    }

    fn picture(&self, state: &Position) -> String {
        format!("{state:?}")
    }
}
