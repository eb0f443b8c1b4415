//! Deals games to the lanes, and has the playing loop make every step that a lane cannot.

use std::ops::Range;

use ludometer_rules::kernel::Kernel;
use ludometer_rules::{Cpu, Game, Mover, Next, Seat, ones};

use super::columns::{Columns, LANES, Slot, rotated};
use crate::Row;
use crate::play::lanes::Terms;
use crate::play::playout::{Decision, Source, play_out};
use crate::play::start::GameAtStart;
use crate::play::streams::{Stream, Streams};

/// So few games are quicker to finish one by one than to carry the idle lanes with them.
const FEW: u32 = 16;

pub(super) struct Dealer<'a, G: Game, K, const SEATS: usize> {
    root: &'a GameAtStart<G>,
    kernel: &'a K,
    /// Who moves at the start.
    opener: Seat,
    /// The lanes that hold a game, a bit each.
    busy: u64,
    /// The place in `rows` of each lane's game.
    places: [usize; LANES],
    undealt: Range<usize>,
    rows: &'a mut [Row],
    first_game: u64,
    max_turns: u32,
    seeds: Streams,
    moves: G::Moves,
    cpu: Cpu,
}

/// A game while it is out of its lane.
struct InHand<State, const SEATS: usize> {
    state: State,
    source: InTurn<SEATS>,
    turns_left: u32,
}

impl<'a, G: Game, K: Kernel<SEATS, State = G::State>, const SEATS: usize> Dealer<'a, G, K, SEATS> {
    /// A dealer of one game for each of `rows`, from number `first_game` on.
    pub(super) fn new(
        root: &'a GameAtStart<G>,
        kernel: &'a K,
        first_game: u64,
        terms: Terms,
        rows: &'a mut [Row],
        cpu: Cpu,
    ) -> Self {
        let mut moves = Default::default();
        let opener = match root.game.next(&root.start, &mut moves) {
            Next::Choose { seat, .. } | Next::Roll { seat, .. } => seat,
            Next::Win(_) | Next::Draw => Seat::FIRST,
        };
        Self {
            root,
            kernel,
            opener,
            busy: 0,
            places: [0; LANES],
            undealt: 0..rows.len(),
            rows,
            first_game,
            max_turns: terms.max_turns,
            seeds: Streams::new(terms.seed),
            moves,
            cpu,
        }
    }

    /// Plays every game, and fills its row.
    pub(super) fn run(mut self) {
        let (kernel, mut stalled) = (self.kernel, u64::MAX);
        let mut columns = Columns::new(kernel.pack(&self.root.start));
        loop {
            ones(stalled).for_each(|lane| self.serve(&mut columns, lane as usize));
            if self.busy.count_ones() <= FEW {
                break;
            }
            let busy = self.busy;
            (columns, stalled) = self.cpu.run_wide(
                #[inline(always)]
                |cpu| columns.step_until_stalled(kernel, busy, cpu),
            );
        }
        for lane in ones(self.busy).map(|lane| lane as usize) {
            let mut game = self.take_up(&columns, lane);
            self.play(&mut game, u32::MAX, self.places[lane]);
        }
    }

    /// Plays a turn of the game in `lane`. If the lane is then idle, it is dealt the next game.
    ///
    /// So the loop plays each game's first turn, which has the opening in it, and may begin halfway.
    fn serve(&mut self, columns: &mut Columns<K, SEATS>, lane: usize) {
        let mut game = (self.busy >> lane & 1 == 1).then(|| self.take_up(columns, lane));
        self.busy &= !(1 << lane);
        let mut goes_on = game.as_mut().is_some_and(|it| self.play(it, 1, self.places[lane]));
        while !goes_on && let Some(place) = self.undealt.next() {
            let game = game.insert(self.begin(place));
            (goes_on, self.places[lane]) = (self.play(game, 1, place), place);
            if !K::HAS_DICE {
                self.rows[place].opening = game.source.first_pick.unwrap_or(0);
            }
        }
        if goes_on && let Some(InHand { state, source, turns_left }) = game {
            let streams = [source.dice.map(Stream::state), source.bots.map(Stream::state)];
            let slot = Slot { lane: self.kernel.pack(&state), streams, turns_left };
            columns.set(lane, slot, self.cpu);
            self.busy |= 1 << lane;
        }
    }

    /// The seat that moves so many `turns` after the start.
    fn mover_after(&self, turns: usize) -> Seat {
        Seat::new((self.opener.index() + turns) % SEATS)
    }

    #[inline(always)]
    fn begin(&self, place: usize) -> InHand<G::State, SEATS> {
        let game = self.first_game + place as u64;
        let mut source = InTurn::new([[0; SEATS]; 2]);
        for (turns, (dice, bot)) in source.dice.iter_mut().zip(&mut source.bots).enumerate() {
            if K::HAS_DICE {
                *dice = self.seeds.dice.at_start(self.mover_after(turns), game);
            }
            *bot = self.seeds.bots.at_start(self.mover_after(turns), game);
        }
        let turns_left = self.max_turns - self.root.start_turns;
        InHand { state: self.root.start.clone(), source, turns_left }
    }

    #[inline(always)]
    fn take_up(&self, columns: &Columns<K, SEATS>, lane: usize) -> InHand<G::State, SEATS> {
        let Slot { lane, streams, turns_left } = columns.get(lane);
        let mover =
            self.mover_after((self.max_turns - self.root.start_turns - turns_left) as usize);
        InHand { state: self.kernel.unpack(lane, mover), source: InTurn::new(streams), turns_left }
    }

    /// Plays up to so many `turns`, and says whether the game goes on. If not, it fills its row.
    #[inline(never)]
    fn play(
        &mut self,
        InHand { state, source, turns_left }: &mut InHand<G::State, SEATS>,
        turns: u32,
        place: usize,
    ) -> bool {
        let (game, moves, turns) = (&self.root.game, &mut self.moves, turns.min(*turns_left));
        let stop = self.cpu.run(
            #[inline(always)]
            |cpu| play_out(game, state, moves, turns, source, &mut (), cpu),
        );
        *turns_left -= stop.turns;
        let goes_on = stop.outcome.is_none() && *turns_left > 0;
        if !goes_on {
            let row = &mut self.rows[place];
            *row = Row::new(stop.ending(game, state), self.max_turns - *turns_left, row.opening);
        }
        goes_on
    }
}

/// One game's streams, from the mover's, as the playing loop draws on them.
struct InTurn<const SEATS: usize> {
    dice: [Stream; SEATS],
    bots: [Stream; SEATS],
    first_pick: Option<u32>,
}

impl<const SEATS: usize> InTurn<SEATS> {
    #[inline(always)]
    fn new([dice, bots]: [[u64; SEATS]; 2]) -> Self {
        Self {
            dice: dice.map(Stream::from_state),
            bots: bots.map(Stream::from_state),
            first_pick: None,
        }
    }
}

impl<G: Game, const SEATS: usize> Source<G> for InTurn<SEATS> {
    #[inline(always)]
    fn choose(&mut self, decision: &Decision<'_, G>) -> u32 {
        let index = self.bots[0].pick(decision.count);
        self.first_pick = self.first_pick.or(Some(index));
        index
    }

    #[inline(always)]
    fn roll(&mut self, _: Seat, sides: u32) -> u32 {
        self.dice[0].below(sides) + 1
    }

    #[inline(always)]
    fn turn_ended(&mut self, _: Mover) {
        (self.dice, self.bots) = (rotated(self.dice), rotated(self.bots));
    }
}
