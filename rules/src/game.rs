//! The trait that every title implements, and what it may declare about its own tree.

use std::fmt::Debug;
use std::hash::Hash;

use crate::kernel::KernelHost;
use crate::record::ReadRecord;
use crate::{
    Act, Cpu, Ending, Error, Inputs, Layout, Mover, Next, Outcome, Piece, Points, Removal, Seat,
    Sides, Step, Tally, Turn, TurnsLeft,
};

/// The rules of one game. `self` holds the options and any precomputed tables.
///
/// A caller asks [`next`](Self::next) what happens in a state, and answers with
/// [`play`](Self::play) or [`roll`](Self::roll) until the game is over. Random play, bots, the
/// solver and replay all work that way, so each rule is written once.
///
/// For speed, mark `next`, `nth`, `play` and `roll` `#[inline(always)]`: they are then compiled into
/// the playing loop, with the instructions that [`Cpu`] found at run time.
pub trait Game: Send + Sync + Sized + 'static {
    /// A position, with whose go it is and how far the turn has come. Keep it small, with no history,
    /// and let positions that play alike be equal: the solver stores each one that it meets.
    /// `expert` goes by the hash alone, so that must cover all that equality does.
    type State: Clone + Eq + Hash + Debug + Send + Sync;
    /// One decision.
    type Move: Copy + Eq + Debug + Send + Sync;
    /// Scratch space in which `next` leaves the legal moves for `nth`: bitboards, counts or a list.
    /// It is reused, so it may hold anything from an earlier call.
    type Moves: Default;

    /// Whether games of this type have choices, dice or both. No code is built for what they lack.
    const INPUTS: Inputs;

    /// The names of what [`tally`](Self::tally) counts: up to 64, each in the plural, as `captures`.
    const TALLIES: &'static [&'static str] = &[];

    /// The number of players, from 1 to [`Seat::LIMIT`].
    fn seats(&self) -> usize;

    /// Who plays with whom. Bots ask this often, so keep teams in `self`.
    #[inline(always)]
    fn sides(&self) -> Sides {
        Sides::of_seats(self.seats())
    }

    /// What this game has of its type's [`INPUTS`](Self::INPUTS), where options take some away.
    #[inline(always)]
    fn inputs(&self) -> Inputs {
        Self::INPUTS
    }

    /// The state before the first turn.
    fn start(&self) -> Self::State;

    /// What happens in `state`. For a choice, it leaves the legal moves in `moves`.
    fn next(&self, state: &Self::State, moves: &mut Self::Moves) -> Next;

    /// The legal move at `index`, which is below the count that `next` gave for this state.
    ///
    /// Distinct indices give distinct moves. Their order decides which games a seed gives, so it
    /// must not depend on `cpu`, and changing it calls for a new [revision](crate::Spec::revised).
    fn nth(&self, state: &Self::State, moves: &Self::Moves, index: u32, cpu: Cpu) -> Self::Move;

    /// Makes a legal move. One that ends the game also ends the turn.
    fn play(&self, state: &mut Self::State, choice: Self::Move) -> Turn;

    /// Applies a die's face, from 1 to the sides that `next` gave. Games with dice must provide it.
    fn roll(&self, _state: &mut Self::State, _face: u32) -> Turn {
        unreachable!("a game that asks for a roll must implement `Game::roll`")
    }

    /// Whose turn it is in `state`, in which `next` has `actor` choose or roll. Provide it if a seat
    /// may act in another's turn, or chance decides who starts.
    #[inline(always)]
    fn mover(&self, _state: &Self::State, actor: Seat) -> Mover {
        Mover::Seat(actor)
    }

    /// Who shares the point in a finished `state`, of which `next` gave this `outcome`.
    ///
    /// Provide it for a win by several sides, a draw between some of them, or a single side's loss.
    /// `Next::from` then turns that ending into what `next` must give.
    #[inline(always)]
    fn ending(&self, _state: &Self::State, outcome: Outcome) -> Ending {
        self.sides().ending(outcome)
    }

    /// What each seat has made in a finished `state`, if the game ended by counting points.
    #[inline(always)]
    fn points(&self, _state: &Self::State) -> Option<Points> {
        None
    }

    /// How `choice` is written, in one word that no other legal move of `state` shares.
    fn notation(&self, state: &Self::State, choice: Self::Move) -> String;

    /// The position drawn as lines of plain text.
    fn picture(&self, state: &Self::State) -> String;

    /// A guess at how far `seat` is ahead of the other sides: 0 is level, and the size is below 2²⁴.
    ///
    /// Two rival seats that play alone have opposite figures, and a single side's says how well it
    /// stands. A game gives one for every state, or for none; without it, bots see only wins and
    /// losses.
    #[inline]
    fn evaluate(&self, _state: &Self::State, _seat: Seat) -> Option<i32> {
        None
    }

    /// The evaluation that `expert` goes by, under the same terms as [`evaluate`](Self::evaluate).
    ///
    /// Provide it to improve on that one without changing the games of the other bots.
    #[inline(always)]
    fn assess(&self, state: &Self::State, seat: Seat) -> Option<i32> {
        self.evaluate(state, seat)
    }

    /// Whether `state` can be assessed as it stands. Where it cannot, `expert` looks beyond its
    /// depth at the [forcing](Self::is_forcing) moves.
    #[inline(always)]
    fn is_quiet(&self, _state: &Self::State) -> bool {
        true
    }

    /// Whether `choice` changes the balance at once, as a capture does. Lines of such moves should
    /// soon run out.
    #[inline(always)]
    fn is_forcing(&self, _state: &Self::State, _choice: Self::Move) -> bool {
        false
    }

    /// For a state that counts turns towards a draw: the same state with that count at 0, and the
    /// turns that are left. `expert` can then tell when a position has come round again.
    #[inline(always)]
    fn draw_clock(&self, _state: &Self::State) -> Option<(Self::State, u32)> {
        None
    }

    /// For a game with secrets: `state`, in which `seat` is to choose, with all that it cannot see
    /// replaced by a random guess. `below(n)` gives a random number under `n`.
    ///
    /// A game gives one for every state, or for none. Bots then see only guesses, and perfect play
    /// is refused. A guess must offer `seat` the same moves in the same order. Where seats pick
    /// [together](Mover::Together), it must also take back or guess the picks that are made.
    fn determinize(
        &self,
        _state: &Self::State,
        _seat: Seat,
        _below: &mut dyn FnMut(u32) -> u32,
    ) -> Option<Self::State> {
        None
    }

    /// Whether [`determinize`](Self::determinize) gives guesses.
    #[doc(hidden)]
    fn has_secrets(&self) -> bool {
        let mut word = 0_u64;
        let below = &mut |bound| {
            word = word.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(1);
            (word >> 32) as u32 % bound
        };
        self.determinize(&self.start(), Seat::FIRST, below).is_some()
    }

    /// A number that `choice` has wherever it is offered, and no other move has, such as its card's.
    ///
    /// With it, `expert`'s playouts learn which moves are good. A game with secrets is slower
    /// without it, since bots must then tell its moves apart by their notation.
    #[inline(always)]
    fn move_key(&self, _state: &Self::State, _choice: Self::Move) -> Option<u64> {
        None
    }

    /// Makes a move or a roll of a playout, just after which nothing is evaluated.
    #[doc(hidden)]
    #[inline(always)]
    fn skim(&self, state: &mut Self::State, act: Act<Self::Move>) -> Turn {
        act.apply(self, state)
    }

    /// How much the [strategy](crate::Spec::strategy) of this name likes `choice`, a legal move of
    /// `state`. Its bot plays the move with the highest rating, and breaks ties at random.
    ///
    /// A game rates every move for each strategy that its title names, and gives `None` for any other.
    #[inline]
    fn rate(&self, _strategy: &str, _state: &Self::State, _choice: Self::Move) -> Option<i32> {
        None
    }

    /// The winner from `state` under perfect play, where a formula gives it.
    ///
    /// A game gives one for every state, finished ones included, or for none.
    #[inline]
    fn theory(&self, _state: &Self::State) -> Option<Seat> {
        None
    }

    /// How the game has ended, if it has, in agreement with `next`. It may overwrite `moves`.
    ///
    /// Bots ask this of positions whose moves they do not need. Provide it if that is much cheaper.
    #[inline(always)]
    fn outcome(&self, state: &Self::State, moves: &mut Self::Moves) -> Option<Outcome> {
        self.next(state, moves).outcome()
    }

    /// Counts what happened in one `step`, such as a capture. It is called only under `--tallies`,
    /// and for a report's sample, so it costs other play nothing.
    #[inline(always)]
    fn tally(&self, _step: &Step<'_, Self::State, Self::Move>, _tally: &mut impl Tally) {}

    /// The names of what it counts, for a game whose options decide them.
    #[inline(always)]
    fn tally_names(&self) -> &[impl AsRef<str>] {
        Self::TALLIES
    }

    /// Makes a move or a roll of `seat`'s, and counts what happens in it. By default it shows the
    /// step to [`tally`](Self::tally), which takes a copy of the state.
    #[inline(always)]
    fn apply_counting(
        &self,
        state: &mut Self::State,
        seat: Seat,
        act: Act<Self::Move>,
        tally: &mut impl Tally,
    ) -> Turn {
        let before = state.clone();
        let turn = act.apply(self, state);
        self.tally(&Step::new(seat, act, &before, state), tally);
        turn
    }

    /// About how much memory `state` takes. Provide it if states keep much on the heap.
    #[inline(always)]
    fn state_bytes(&self, state: &Self::State) -> usize {
        size_of_val(state)
    }

    /// How a place that [`tally`](Self::tally) counts at is written. Places are numbers below 16,384.
    fn place_name(&self, place: u32) -> String {
        place.to_string()
    }

    /// The board, for reports and `replay --html` to draw.
    fn layout(&self) -> Option<Layout> {
        None
    }

    /// The pieces that stand on the [`layout`](Self::layout) in `state`.
    fn pieces(&self, _state: &Self::State) -> Vec<Piece> {
        Vec::new()
    }

    /// The place of the layout that `choice` goes to, where a report shows its score as an opening.
    fn move_place(&self, _state: &Self::State, _choice: Self::Move) -> Option<u32> {
        None
    }

    /// What a roll of `face` does in `state`, for a replay to say: `0 → 6, ladder to 12`.
    fn describe_roll(&self, _state: &Self::State, _face: u32) -> Option<String> {
        None
    }

    /// What the game knows of its own tree, which lets the solver and bots take short cuts.
    fn facts(&self) -> Facts<Self> {
        Facts::default()
    }

    /// A short cut to the moves that `greedy` finds best, among the `moves` that `next` left. If it
    /// knows them, it adds their indices to `best`, in order, and says so.
    #[doc(hidden)]
    #[inline(always)]
    fn greedy_moves(
        &self,
        _state: &Self::State,
        _moves: &Self::Moves,
        _best: &mut Vec<u32>,
    ) -> bool {
        false
    }

    /// Hands `host` a kernel that plays this game in vector lanes, if there is one.
    #[doc(hidden)]
    fn offer_kernel<H: KernelHost<Self::State>>(&self, _host: H) -> Option<H::Output> {
        None
    }

    /// If `text` begins with a spelling of `choice`, gives the text that is left for the same turn.
    ///
    /// Provide it to accept more than the [`notation`](Self::notation), or a whole turn in one word.
    fn read_move<'t>(
        &self,
        state: &Self::State,
        choice: Self::Move,
        text: &'t str,
    ) -> Option<&'t str> {
        (self.notation(state, choice).to_lowercase() == text.to_lowercase()).then_some("")
    }

    /// How `choice` is written in the style of what a user has `typed`, for an error to offer.
    #[doc(hidden)]
    fn notation_like(&self, state: &Self::State, choice: Self::Move, _typed: &str) -> String {
        self.notation(state, choice)
    }

    /// Makes the written position the start, with the side to move as the first seat.
    fn set_position(&mut self, _text: &str) -> Result<(), Error> {
        Err(Error::new(
            "this title has no notation for positions; leave the position out, \
             or reach it with --after if the title has no dice",
        ))
    }
}

impl<Move> Act<Move> {
    /// Makes this move or roll in `state`, and counts nothing.
    #[inline(always)]
    pub fn apply<G: Game<Move = Move>>(self, game: &G, state: &mut G::State) -> Turn {
        match self {
            Self::Move(choice) => game.play(state, choice),
            Self::Roll(face) => game.roll(state, face),
        }
    }
}

/// What a game knows of its own tree. Nothing here changes a rule; the default declares nothing.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::{Facts, Game};
///
/// /// What a large game might give as its `Game::facts`.
/// fn facts<G: Game>() -> Facts<G> {
///     Facts::default().at_least_states(1 << 40).endless_at_random()
/// }
/// ```
pub struct Facts<G: Game> {
    /// A number of states that play from the start is sure to reach, so that the solver can refuse
    /// a large game without first filling its memory.
    #[doc(hidden)]
    pub fewest_states: u64,
    /// A number of turns that no game goes beyond.
    #[doc(hidden)]
    pub most_turns: Option<u32>,
    /// Whether random play all but never ends, so that playouts must be cut short.
    #[doc(hidden)]
    pub endless_at_random: bool,
    /// Whether [`Game::assess`] rates a position alike whoever has just moved.
    #[doc(hidden)]
    pub steady: bool,
    /// The points of [`Game::assess`] that `expert` may give up to vary its first moves.
    #[doc(hidden)]
    pub leeway: u16,
    /// For a race: the game that a seat would play alone.
    #[doc(hidden)]
    pub solo: Option<fn(&G, Seat) -> G>,
    /// For a game of taking items away: its moves, and the items that a state has left.
    #[doc(hidden)]
    pub removal: Option<(Describe<G>, ItemsLeft<G>)>,
    /// For a board with jumps: the game without the one that starts at a place.
    #[doc(hidden)]
    pub without_jump: Option<fn(&G, u32) -> G>,
    /// For a game whose written moves may be a whole game record: how to read one.
    #[doc(hidden)]
    pub read_record: Option<ReadRecord>,
    /// Whether a round is as many turns as there are seats, whoever has them.
    #[doc(hidden)]
    pub even_rounds: bool,
    /// Whether its throws are known to be small enough to list, and its evaluation to suit a search.
    #[doc(hidden)]
    pub vetted: bool,
    /// For a game under `draw_after`: how to do without its count of turns.
    #[doc(hidden)]
    pub draw_limit: Option<DrawLimit<G>>,
}

/// A limit on a game's length. Its count of turns would multiply the states that the solver stores.
pub struct DrawLimit<G: Game> {
    /// Frees a state of the limit, and gives the turns that it had left.
    pub lift: fn(&mut G::State) -> TurnsLeft,
    /// A number of states that play from the start is sure to reach without the limit.
    pub fewest_states: u64,
}

/// Gives a game as a [`Removal`].
type Describe<G> = fn(&G) -> Removal;

/// Gives the items that a state has left, a bit each.
pub type ItemsLeft<G> = fn(&<G as Game>::State) -> u64;

impl<G: Game> Default for Facts<G> {
    fn default() -> Self {
        Self {
            fewest_states: 0,
            most_turns: None,
            endless_at_random: false,
            steady: false,
            leeway: 0,
            solo: None,
            removal: None,
            without_jump: None,
            read_record: None,
            even_rounds: false,
            vetted: false,
            draw_limit: None,
        }
    }
}

impl<G: Game> Facts<G> {
    /// Declares that play from the start reaches at least this many states.
    #[must_use]
    pub fn at_least_states(mut self, states: u64) -> Self {
        self.fewest_states = states;
        self
    }

    /// Declares that no game takes more than this many turns. A `draw_after` that is no lower then
    /// changes nothing, and the game's other short cuts still hold under it.
    #[must_use]
    pub fn at_most_turns(mut self, turns: u32) -> Self {
        self.most_turns = Some(turns);
        self
    }

    /// What a built-in title starts from: a round is as many turns as there are seats, whoever has
    /// them. So its rounds need be neither counted nor stored. Bots need not test it.
    pub(crate) fn built_in() -> Self {
        Self { even_rounds: true, vetted: true, ..Self::default() }
    }

    /// Declares that its written moves may be a whole game record.
    pub(crate) fn reading_records(mut self, read: ReadRecord) -> Self {
        self.read_record = Some(read);
        self
    }

    /// Declares that random play all but never ends.
    #[must_use]
    pub fn endless_at_random(mut self) -> Self {
        self.endless_at_random = true;
        self
    }

    /// Declares that [`Game::assess`] does not swing towards whoever has just moved, as it does in a
    /// race. `expert` may then cut unpromising lines shorter, and by less than a whole round.
    #[must_use]
    pub fn steadily_assessed(mut self) -> Self {
        self.steady = true;
        self
    }

    /// Declares that so many `points` of [`Game::assess`] mean little early in a game. `expert` gives
    /// up as many to vary its first moves, where ties are too rare to do that.
    #[must_use]
    pub fn leeway(mut self, points: u16) -> Self {
        self.leeway = points;
        self
    }

    /// Declares a race: the seats take turns in order, none affects another, and the first to finish
    /// wins. `solo` gives the one-seat game that a seat plays.
    #[must_use]
    pub fn race(mut self, solo: fn(&G, Seat) -> G) -> Self {
        self.solo = Some(solo);
        self
    }

    /// Declares that a report may find what each [jump](Layout::jump) does by leaving it out.
    /// `without` gives the game that lacks the jump from a place, and has the same states.
    #[must_use]
    pub fn optional_jumps(mut self, without: fn(&G, u32) -> G) -> Self {
        self.without_jump = Some(without);
        self
    }

    /// Declares that the game is the [`Removal`] that `describe` gives, which lets the solver keep
    /// a bit for each position, and work out random play a connected group of items at a time.
    /// `left` gives the items that a state has left, a bit each.
    #[must_use]
    pub fn removal(mut self, describe: fn(&G) -> Removal, left: fn(&G::State) -> u64) -> Self {
        self.removal = Some((describe, left));
        self
    }
}
