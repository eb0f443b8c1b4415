//! A race along one track, on which a counter knocks back those that it lands on.

#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;

use itertools::Itertools;

use super::dice::no_choices;
use super::lead::lead;
use super::per_seat::PerSeat;
use crate::options::{Count, Key, Keyword, Options};
use crate::{
    Act, Error, Facts, Game, Host, Layout, Next, Piece, Seat, Spec, Step, Tally, Title, Turn, bail,
    ensure,
};

const PLAYERS: Key<Count> = Key::count("players", 2, 2..=6, "Number of players");
const LENGTH: Key<Count> = Key::count("length", 26, 1..=200, "The segment that wins").assumed();
const CORRIDOR: Key<Count> =
    Key::count("corridor", 13, 0..=199, "A counter knocked back this far starts again; 0 for none")
        .assumed();
const SETBACK: Key<Count> = Key::count("setback", 2, 1..=200, "Segments lost to one knock");
const TRAP: Key<Count> = Key::count("trap", 25, 0..=199, "The trap's segment; 0 for none");
const TRAP_TO: Key<Count> =
    Key::count("trap_to", 14, 0..=199, "Where the trap leads; 0 is the start");
const FINISH: Key<Keyword<Finish>> = Key::keyword(
    "finish",
    Finish::Any,
    &[("any", Finish::Any), ("exact", Finish::Exact)],
    "Whether a roll past the last segment wins",
)
.assumed();

const SIDES: u32 = 6;
const START: u8 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Finish {
    Any,
    Exact,
}

pub(super) struct CorridorRace {
    seats: usize,
    length: u8,
    corridor: u8,
    setback: u8,
    /// For each segment that a roll reaches, the one on which the counter lands.
    landings: [u8; 256],
    finish: Finish,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Track {
    segments: PerSeat,
    /// The seat to roll, or the winner.
    to_move: Seat,
    won: bool,
}

impl CorridorRace {
    fn new(options: &Options) -> Result<Self, Error> {
        let [length, corridor, setback, trap, trap_to] =
            [LENGTH, CORRIDOR, SETBACK, TRAP, TRAP_TO].map(|key| options.get(&key) as u8);
        let exit = if trap == START { START } else { trap_to };
        let places = [(CORRIDOR, corridor), (TRAP, trap), (TRAP_TO, exit)];
        let beyond = places.iter().filter(|(_, segment)| *segment >= length);
        let beyond = beyond.map(|(key, segment)| format!("{}={segment}", key.name())).join(" and ");
        ensure!(
            beyond.is_empty(),
            "the race is won on segment {length}, which leaves no room for {beyond}; \
                 give 0 to {} instead, or raise `length`",
            length - 1
        );
        if trap != START && trap_to == trap {
            bail!(
                "the trap on segment {trap} leads to itself; give another `trap_to`, or trap=0 for none"
            );
        }
        let mut landings = std::array::from_fn(|segment| segment as u8);
        landings[usize::from(trap)] = exit;
        let (seats, finish) = (options.get(&PLAYERS) as usize, options.get(&FINISH));
        Ok(Self { seats, length, corridor, setback, landings, finish })
    }

    fn without_trap(&self, trap: u32) -> Self {
        let mut landings = self.landings;
        landings[trap as usize] = trap as u8;
        Self { landings, ..*self }
    }

    /// Where `face` takes a counter on `segment`, before any trap, unless it stays put.
    #[inline(always)]
    fn landing(&self, segment: u8, face: u32) -> Option<u8> {
        let reach = segment + face as u8;
        (reach <= self.length || self.finish == Finish::Any).then_some(reach.min(self.length))
    }

    /// Clears segment `at`, which is not the start, sweeping along the counters that its own run into.
    #[inline(always)]
    fn knock_back(&self, segments: &mut PerSeat, mut at: u8) {
        loop {
            let back = at.saturating_sub(self.setback);
            let back = select_unpredictable(back > self.corridor, back, START);
            let goes_on = (back != START) & segments.contains(back);
            segments.replace(at, back);
            if !goes_on {
                return;
            }
            at = back;
        }
    }
}

impl Title for CorridorRace {
    fn spec() -> Spec {
        Spec::new("corridor-race", "Race along a track, knocking back whoever you land on")
            .rule(
                "Each player has one counter, which starts on 0. Roll one die and advance that many \
                 segments.",
            )
            .rule(
                "With `finish=any`, the first to reach or pass segment `length` wins. With \
                 `finish=exact`, the counter must land on it, and a higher roll does nothing at all.",
            )
            .rule("A counter that lands on `trap` goes straight to `trap_to`, and lands there instead.")
            .rule(
                "Any counters already on the segment where it lands are knocked back `setback` \
                 segments. If that puts them on `corridor` or before it, they return to 0.",
            )
            .rule(
                "If they are knocked onto other counters, all of them are knocked back again \
                 together, and so on until they come to a free segment or to 0.",
            )
            .assuming(
                "The printed rules give neither a name nor a drawing of the board, so the title is \
                 a reconstruction, in which the corridor is a single segment.",
            )
            .assuming(
                "A counter that another is knocked onto \"goes back together with it\". This is \
                 taken to mean a further knock for both.",
            )
            .assuming("The trap does not catch a counter that is knocked back onto it.")
            .option(&PLAYERS)
            .option(&LENGTH)
            .option(&CORRIDOR)
            .option(&SETBACK)
            .option(&TRAP)
            .option(&TRAP_TO)
            .option(&FINISH)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self::new(options)?))
    }
}

/// Indices into [`Game::TALLIES`].
const KNOCKS: usize = 0;
const LANDINGS: usize = 1;
const TRAPS: usize = 2;

impl Game for CorridorRace {
    type State = Track;
    no_choices!();

    const TALLIES: &'static [&'static str] = &["knocks", "landings", "traps"];

    #[inline]
    fn seats(&self) -> usize {
        self.seats
    }

    #[inline]
    fn start(&self) -> Track {
        Track { segments: PerSeat::default(), to_move: Seat::FIRST, won: false }
    }

    #[inline(always)]
    fn next(&self, track: &Track, (): &mut ()) -> Next {
        let seat = track.to_move;
        if track.won { Next::Win(seat) } else { Next::Roll { seat, sides: SIDES } }
    }

    #[inline(always)]
    fn roll(&self, track: &mut Track, face: u32) -> Turn {
        let seat = track.to_move;
        let reach = track.segments.get(seat) + face as u8;
        if reach < self.length {
            let landing = self.landings[usize::from(reach)];
            track.segments.set(seat, START);
            if landing != START && track.segments.contains(landing) {
                self.knock_back(&mut track.segments, landing);
            }
            track.segments.set(seat, landing);
        } else if self.finish == Finish::Any || reach == self.length {
            track.segments.set(seat, self.length);
            track.won = true;
            return Turn::Ends;
        }
        track.to_move = seat.next(self.seats);
        Turn::Ends
    }

    fn picture(&self, track: &Track) -> String {
        let line =
            |seat| format!("seat {seat}: segment {} of {}", track.segments.get(seat), self.length);
        Seat::all(self.seats).map(line).join("\n")
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Track, Self::Move>, tally: &mut impl Tally) {
        let (Step { seat, before, after, .. }, Act::Roll(face)) = (step, step.act);
        let Some(landing) = self.landing(before.segments.get(*seat), face) else { return };
        let rest = after.segments.get(*seat);
        tally.add_at(LANDINGS, *seat, 1, landing.into());
        if rest != landing {
            tally.add_at(TRAPS, *seat, 1, landing.into());
        }
        for _ in after.segments.differing(before.segments).filter(|other| other != seat) {
            tally.add_at(KNOCKS, *seat, 1, rest.into());
        }
    }

    fn layout(&self) -> Option<Layout> {
        let layout = Layout::default().point(START.into(), 0.0, -1.0).track(1..=self.length.into());
        let traps = (0..).zip(self.landings.map(u32::from)).filter(|(from, to)| from != to);
        Some(traps.fold(layout, |layout, (from, to)| layout.jump(from, to)))
    }

    fn pieces(&self, track: &Track) -> Vec<Piece> {
        Seat::all(self.seats)
            .map(|seat| Piece::new(track.segments.get(seat).into(), seat))
            .collect()
    }

    fn describe_roll(&self, track: &Track, face: u32) -> Option<String> {
        let (seat, from) = (track.to_move, track.segments.get(track.to_move));
        let Some(landing) = self.landing(from, face) else {
            return Some(format!("stays on {from}"));
        };
        let mut after = track.clone();
        self.roll(&mut after, face);
        let rest = after.segments.get(seat);
        let trap = (rest != landing).then(|| format!("trap to {rest}"));
        let knocked = after.segments.differing(track.segments).filter(|&other| other != seat);
        let knocks =
            knocked.map(|it| format!("knocks seat {it} back to {}", after.segments.get(it)));
        Some([format!("{from} → {landing}")].into_iter().chain(trap).chain(knocks).join(", "))
    }

    fn facts(&self) -> Facts<Self> {
        Facts::built_in().optional_jumps(Self::without_trap)
    }

    #[inline]
    fn evaluate(&self, track: &Track, seat: Seat) -> Option<i32> {
        Some(lead(seat, self.seats, |seat| track.segments.get(seat).into()))
    }
}
