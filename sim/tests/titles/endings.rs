//! What a Rust title says of its sides, movers, endings and points reaches its rows.

use ludometer_rules::options::{Count, Flag, Key, Options};
use ludometer_rules::{
    Cpu, Ending, Error, Game, Host, Inputs, Mover, Next, Outcome, Points, Seat, Sides, Spec, Title,
    Turn,
};
use ludometer_sim::conformance::check_variant;
use ludometer_sim::replay::{Action, Snapshot, Watcher};
use ludometer_sim::{Bot, End, Registry, Row, Rows, Simulator, Start, Wanted};

const PLAYERS: Key<Count> = Key::count("players", 4, 1..=4, "Number of players");
const TEAMS: Key<Count> = Key::count("teams", 0, 0..=2, "Number of teams, or 0 for none");
const TOSS: Key<Flag> = Key::flag("toss", false, "Whether a roll decides who starts");
const AGAIN: Key<Flag> = Key::flag("again", false, "Whether a 3 earns another turn");
const COUNTED: Key<Flag> = Key::flag("counted", false, "Whether the sums are points");

const TURNS: u8 = 4;

/// In each of four turns, the mover's left-hand neighbour rolls for it. The highest sum leads, and
/// a single side loses unless that is at least 3.
struct Proxy {
    sides: Sides,
    has_toss: bool,
    has_extra_turns: bool,
    has_points: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Table {
    sums: [u8; 4],
    mover: Option<Seat>,
    turns: u8,
}

impl Title for Proxy {
    fn spec() -> Spec {
        let spec = Spec::new("proxy", "Roll for your neighbour").option(&PLAYERS).option(&TEAMS);
        spec.option(&TOSS).option(&AGAIN).option(&COUNTED)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        let [seats, teams] = [PLAYERS, TEAMS].map(|key| options.get(&key) as usize);
        let sides = match teams {
            0 => Sides::of_seats(seats),
            _ => Sides::of_teams(seats, (0..teams).map(|team| (team..seats).step_by(teams)))?,
        };
        let [has_toss, has_extra_turns, has_points] =
            [TOSS, AGAIN, COUNTED].map(|it| options.get(&it));
        Ok(host.take(Self { sides, has_toss, has_extra_turns, has_points }))
    }
}

impl Proxy {
    fn result(&self, table: &Table) -> Ending {
        let is_lost = self.sides.is_single() && table.sums.iter().all(|&sum| sum < 3);
        if is_lost { Ending::LOSS } else { self.sides.finish(table.sums) }
    }
}

impl Game for Proxy {
    type State = Table;
    type Move = ();
    type Moves = ();
    const INPUTS: Inputs = Inputs::Dice;

    fn seats(&self) -> usize {
        self.sides.seats()
    }

    fn sides(&self) -> Sides {
        self.sides
    }

    fn start(&self) -> Table {
        Table { sums: [0; 4], mover: (!self.has_toss).then_some(Seat::FIRST), turns: 0 }
    }

    fn next(&self, table: &Table, (): &mut ()) -> Next {
        match table.mover {
            _ if table.turns == TURNS => self.result(table).into(),
            Some(mover) => Next::Roll { seat: mover.next(self.seats()), sides: 3 },
            None => Next::Roll { seat: Seat::FIRST, sides: self.seats() as u32 },
        }
    }

    fn mover(&self, table: &Table, _: Seat) -> Mover {
        table.mover.map_or(Mover::Undecided, Mover::Seat)
    }

    fn ending(&self, table: &Table, _: Outcome) -> Ending {
        self.result(table)
    }

    fn points(&self, table: &Table) -> Option<Points> {
        self.has_points.then(|| table.sums[..self.seats()].iter().map(|&it| it.into()).collect())
    }

    fn nth(&self, _: &Table, (): &(), _: u32, _: Cpu) {}

    fn play(&self, _: &mut Table, (): ()) -> Turn {
        Turn::Ends
    }

    fn roll(&self, table: &mut Table, face: u32) -> Turn {
        let Some(mover) = table.mover else {
            table.mover = Some(Seat::new(face as usize - 1));
            return Turn::Continues;
        };
        table.sums[mover.index()] += face as u8;
        table.turns += 1;
        if !(self.has_extra_turns && face == 3) {
            table.mover = Some(mover.next(self.seats()));
        }
        Turn::Ends
    }

    fn notation(&self, _: &Table, (): ()) -> String {
        String::new()
    }

    fn picture(&self, table: &Table) -> String {
        format!("{:?}", table.sums)
    }
}

fn registry() -> Registry {
    Registry::standard().with::<Proxy>()
}

fn simulator(variant: &str) -> Simulator {
    let registry = registry();
    let setup = registry.set_up(&registry.variant(variant).unwrap(), &Start::default()).unwrap();
    setup.simulator(&vec![Bot::RANDOM; setup.seats()], 1, 2000).unwrap()
}

fn play(simulator: &Simulator, games: u64) -> Rows {
    let mut rows = Rows::default();
    simulator.play(0..games, &mut rows).unwrap();
    rows
}

/// Each game's faces, as a spectator would note them.
#[derive(Default)]
struct Faces {
    open: Vec<usize>,
    games: Vec<Vec<usize>>,
}

impl Watcher for Faces {
    fn step(&mut self, _: Seat, action: Action<'_>) {
        if let Action::Roll(face) = action {
            self.open.push(face as usize);
        }
    }

    fn game_ended(&mut self, _: u64, _: Row, _: Option<Points>) {
        self.games.push(std::mem::take(&mut self.open));
    }
}

#[test]
fn rows_say_who_started_who_shares_the_point_and_what_each_made() {
    let simulator = simulator("proxy:teams=2,toss=true,again=true,counted=true");
    let (rows, mut faces) = (play(&simulator, 300), Faces::default());
    simulator.replay(0..300, &mut faces).unwrap();
    for ((row, points), faces) in rows.with_points().zip(faces.games) {
        let (mut mover, mut sums, mut turns) = (faces[0] - 1, [0; 4], [0; 4]);
        assert_eq!(row.starter.index(), mover);
        for &face in &faces[1..] {
            (sums[mover], turns[mover]) = (sums[mover] + face, turns[mover] + 1);
            mover = (mover + usize::from(face != 3)) % 4;
        }
        let expected = match sums[0].max(sums[2]).cmp(&sums[1].max(sums[3])) {
            std::cmp::Ordering::Greater => (End::Win, 0b0101, 1),
            std::cmp::Ordering::Less => (End::Win, 0b1010, 2),
            std::cmp::Ordering::Equal => (End::Draw, 0b1111, 0),
        };
        assert_eq!((row.end(), row.ending.winners().bits(), row.winner()), expected);
        assert_eq!((row.turns, Some(row.rounds(4))), (4, turns.into_iter().max()));
        assert_eq!(**points.unwrap(), sums.map(|sum| sum as f64));
    }
}

#[test]
fn every_kind_conforms() {
    for options in
        ["players=1", "teams=1", "teams=2,toss=true", "players=3,again=true,counted=true"]
    {
        check_variant(&registry(), &format!("proxy:{options}")).unwrap();
    }
}

#[test]
fn lanes_take_any_ending_and_leave_the_rest_to_the_loop() {
    let lanes = |options| {
        let by_loop = simulator(&format!("proxy:{options}"));
        let in_lanes = by_loop.clone().in_lanes(Wanted::Rows, u64::MAX).unwrap()?;
        assert_eq!(play(&in_lanes, 500), play(&by_loop, 500));
        Some(play(&in_lanes, 500))
    };
    assert!(lanes("teams=1").unwrap().iter().any(|row| row.ending == Ending::LOSS));
    let is_between_two = |row: &Row| row.end() == End::Draw && row.ending.winners().len() == 2;
    assert!(lanes("teams=0").unwrap().iter().any(is_between_two));
    assert_eq!(["toss=true", "again=true", "counted=true"].map(lanes), [None, None, None]);
}

#[test]
fn a_swap_moves_the_points_and_a_limit_gives_none() {
    let rows = play(&simulator("proxy:players=2,counted=true,pie=true"), 100);
    assert!(rows.iter().any(|row| row.turns == 5), "no game had a swap");
    for (row, points) in rows.with_points() {
        assert_eq!(row.ending, Sides::of_seats(2).finish(points.unwrap().iter()));
    }
    let rows = play(&simulator("proxy:teams=1,counted=true,draw_after=3"), 20);
    assert!(rows.iter().all(|row| row.ending == Sides::single(4).draw()) && !rows.has_points());
}

#[test]
fn pie_is_refused_with_a_team_or_a_toss() {
    let registry = registry();
    for option in ["teams=1", "toss=true"] {
        let variant = registry.variant(&format!("proxy:players=2,pie=true,{option}")).unwrap();
        let refusal = registry.set_up(&variant, &Start::default()).err().unwrap();
        assert!(refusal.to_string().contains("leave `pie` out"), "{refusal}");
    }
}

/// Holds each game's rounds against the turns that its seats were seen to have.
#[derive(Default)]
struct RoundCounter {
    seats: usize,
    actor: Seat,
    turns: [u32; Seat::LIMIT],
}

impl Watcher for RoundCounter {
    fn step(&mut self, seat: Seat, _: Action<'_>) {
        self.actor = seat;
    }

    fn turn_ended(&mut self, _: Snapshot<'_>) {
        self.turns[self.actor.index()] += 1;
    }

    fn game_ended(&mut self, _: u64, row: Row, _: Option<Points>) {
        assert_eq!(Some(row.rounds(self.seats)), std::mem::take(&mut self.turns).into_iter().max());
    }
}

#[test]
fn the_rounds_of_built_in_titles_need_no_counting() {
    let registry = Registry::standard();
    // In its play-offs only some seats have a turn, and its rounds are its turns by the seats all the same.
    for spec in registry.titles().filter(|spec| spec.name != "going-to-boston") {
        let three = spec.find_option("players").is_ok().then_some("players=3");
        for settings in spec.presets.iter().map(|it| it.name).chain(three).chain(["pie=false"]) {
            let variant = format!("{}:{settings}", spec.name);
            let seats = registry.variant(&variant).unwrap().seats();
            let counter = &mut RoundCounter { seats, ..RoundCounter::default() };
            assert!(simulator(&variant).replay(0..5, counter).is_ok(), "{variant}");
        }
    }
}
