//! A title that counts items.

use ludometer_rules::options::{Count, Flag, Key, Options};
use ludometer_rules::{
    Act, Cpu, Ending, Error, Game, Host, Inputs, Next, Outcome, Points, Seat, Sides, Spec, Step,
    Tally, Title, Turn,
};

const SIDES: Key<Count> = Key::count("sides", 2, 1..=4, "Number of sides");
const PARTNERS: Key<Count> = Key::count("partners", 1, 1..=2, "Seats on a side, who share all");
const CARDS: Key<Count> = Key::count("cards", 6, 1..=5000, "Kinds of card");
const HAND: Key<Count> = Key::count("hand", 2, 1..=20, "Cards that a side is dealt");
const EDGE: Key<Count> = Key::count("edge", 0, 0..=6, "What the first card adds to a side's die");
const PRIZE: Key<Flag> = Key::flag("prize", false, "Whether the leaders are dealt one more card");

/// Each side is dealt cards, with repeats, and rolls a die. A last roll is added to all their points.
pub(crate) struct Draft {
    sides: Sides,
    cards: u32,
    hand: usize,
    edge: u32,
    has_prize: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    rolls: usize,
    has_first_card: [bool; 4],
    points: [u32; 4],
}

/// What a roll is for.
enum Roll {
    Card(Seat),
    Die(Seat),
    Prize,
    Weather,
}

impl Title for Draft {
    fn spec() -> Spec {
        let spec = Spec::new("draft", "Hold the right cards").option(&SIDES).option(&PARTNERS);
        spec.option(&CARDS).option(&HAND).option(&EDGE).option(&PRIZE)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        let [count, partners, cards, hand, edge] =
            [SIDES, PARTNERS, CARDS, HAND, EDGE].map(|key| options.get(&key) as usize);
        let seats = count * partners;
        let sides = Sides::of_teams(seats, (0..count).map(|side| (side..seats).step_by(count)))?;
        let has_prize = options.get(&PRIZE);
        Ok(host.take(Self { sides, cards: cards as u32, hand, edge: edge as u32, has_prize }))
    }
}

impl Draft {
    fn due(&self, state: &Position) -> Option<Roll> {
        let (side, place) = (state.rolls / (self.hand + 1), state.rolls % (self.hand + 1));
        match state.rolls.checked_sub(self.sides.count() * (self.hand + 1)) {
            None if place < self.hand => Some(Roll::Card(Seat::new(side))),
            None => Some(Roll::Die(Seat::new(side))),
            Some(0) => Some(Roll::Prize),
            Some(1) => Some(Roll::Weather),
            Some(_) => None,
        }
    }

    fn by_seat(&self, state: &Position) -> impl Iterator<Item = u32> + Clone {
        state.points.into_iter().take(self.sides.count()).cycle().take(self.seats())
    }

    fn result(&self, state: &Position) -> Ending {
        self.sides.finish(self.by_seat(state).collect::<Vec<_>>())
    }
}

impl Game for Draft {
    type State = Position;
    type Move = ();
    type Moves = ();
    const INPUTS: Inputs = Inputs::Dice;
    const TALLIES: &'static [&'static str] = &["cards"];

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
        match self.due(state) {
            None => self.result(state).into(),
            Some(Roll::Card(seat)) => Next::Roll { seat, sides: self.cards },
            Some(Roll::Die(seat)) => Next::Roll { seat, sides: 6 },
            Some(Roll::Prize) => Next::Roll { seat: Seat::FIRST, sides: self.cards },
            Some(Roll::Weather) => Next::Roll { seat: Seat::FIRST, sides: 8 },
        }
    }

    fn ending(&self, state: &Position, _: Outcome) -> Ending {
        self.result(state)
    }

    fn points(&self, state: &Position) -> Option<Points> {
        Some(self.by_seat(state).map(f64::from).collect())
    }

    fn nth(&self, _: &Position, (): &(), _: u32, _: Cpu) {}

    fn play(&self, _: &mut Position, (): ()) -> Turn {
        Turn::Ends
    }

    fn roll(&self, state: &mut Position, face: u32) -> Turn {
        match self.due(state) {
            Some(Roll::Card(seat)) => state.has_first_card[seat.index()] |= face == 1,
            Some(Roll::Die(seat)) => {
                let edge = self.edge * u32::from(state.has_first_card[seat.index()]);
                state.points[seat.index()] = face + edge;
            }
            Some(Roll::Weather) => state.points = state.points.map(|own| own + face),
            _ => {}
        }
        state.rolls += 1;
        Turn::Ends
    }

    fn tally(&self, step: &Step<'_, Position, ()>, tally: &mut impl Tally) {
        let (seats, face) = match (self.due(step.before), step.act) {
            (Some(Roll::Card(seat)), Act::Roll(face)) => (self.sides.of(seat), face),
            (Some(Roll::Prize), Act::Roll(face)) if self.has_prize => {
                (self.result(step.before).winners(), face)
            }
            _ => return,
        };
        seats.iter().for_each(|seat| tally.add_item(0, seat, 1, &format!("card {face}")));
    }

    fn notation(&self, _: &Position, (): ()) -> String {
        String::new()
    }

    fn picture(&self, state: &Position) -> String {
        format!("{state:?}")
    }
}
