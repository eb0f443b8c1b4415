//! What the documentation of [`Game`] promises, checked at each state of random games.

use std::collections::HashSet;

use ludometer_rules::{Cpu, Game, Next, Outcome, Seat, Sides, Turn, legal_moves, play_written};

use super::start::GameAtStart;
use super::streams::Stream;

/// The cap on a checked game, which keeps endless ones short.
pub(crate) const MAX_TURNS: u32 = 400;
/// More steps than this in one turn are taken for an endless loop.
const MAX_TURN_STEPS: u32 = 10_000;
/// States with more moves than this have theirs listed only now and then, to keep the suite quick.
const MANY_MOVES: u32 = 32;

pub(crate) fn check<G: Game>(root: &GameAtStart<G>, games: u64) -> Result<(), String> {
    // One scratch serves all games, so that anything stale in it shows.
    let mut walk = Walk { root, moves: G::Moves::default(), stream: Stream::new(0, 0) };
    (0..games).try_for_each(|_| {
        let mut state = root.start.clone();
        let walked = walk.game(&mut state);
        walked.map_err(|problem| format!("{problem}, in\n{}", root.game.picture(&state)))
    })
}

struct Walk<'a, G: Game> {
    root: &'a GameAtStart<G>,
    moves: G::Moves,
    stream: Stream,
}

impl<G: Game> Walk<'_, G> {
    fn game(&mut self, state: &mut G::State) -> Result<(), String> {
        let game = &self.root.game;
        // Who is in the middle of a turn, and for how many steps.
        let (mut mover, mut steps, mut turns) = (None, 0, 0);
        while turns < MAX_TURNS {
            let next = self.inspect(state)?;
            let (Next::Choose { seat, .. } | Next::Roll { seat, .. }) = next else {
                require(turns > 0, "the game is over before it starts")?;
                return require(steps == 0, "the game ended, but its last turn did not");
            };
            require(seat.index() < game.seats(), "the seat to act is not at the table")?;
            let owner = game.mover(state, seat).seat();
            let is_seated = owner.is_none_or(|owner| owner.index() < game.seats());
            require(is_seated, "the mover is not at the table")?;
            require(owner.is_some() || turns == 0, "a turn after the first is nobody's")?;
            let problem = "the seat changed within a turn; say whose turn it is in `Game::mover`";
            require(mover.is_none() || mover == owner, problem)?;
            require(steps < MAX_TURN_STEPS, "a turn never ends")?;
            (mover, steps, turns) = match self.step(state, next)? {
                Turn::Continues => (owner, steps + 1, turns),
                Turn::Ends if owner.is_none() => {
                    return Err("a step that is nobody's ends a turn".to_owned());
                }
                Turn::Ends => (None, 0, turns + 1),
            };
        }
        Ok(())
    }

    /// Checks what holds of every state, and says what happens in this one.
    fn inspect(&mut self, state: &G::State) -> Result<Next, String> {
        let GameAtStart { game, start, .. } = self.root;
        let outcome = game.outcome(state, &mut self.moves);
        let next = game.next(state, &mut self.moves);
        require(outcome == next.outcome(), "`outcome` and `next` disagree")?;
        let afresh = game.next(state, &mut G::Moves::default());
        require(next == afresh, "`next` depends on what its scratch held")?;

        self.check_evaluation(state, G::evaluate)?;
        self.check_evaluation(state, G::assess)
            .map_err(|problem| format!("in `assess`, {problem}"))?;

        let theory = game.theory(state);
        require(theory.is_some() == game.theory(start).is_some(), "the theory has gaps")?;
        if let Some(outcome) = outcome {
            let agrees = theory.is_none_or(|winner| outcome == Outcome::Win(winner));
            require(agrees, "the theory names another winner than the rules")?;
            let seated = !matches!(outcome, Outcome::Win(seat) if seat.index() >= game.seats());
            require(seated, "the winner is not at the table")?;
            check_ending(game, state, outcome)?;
            require(!game.picture(state).is_empty(), "the picture is empty")?;
        }
        Ok(next)
    }

    fn check_evaluation(
        &self,
        state: &G::State,
        evaluate: fn(&G, &G::State, Seat) -> Option<i32>,
    ) -> Result<(), String> {
        let GameAtStart { game, start, .. } = self.root;
        let score = |state, seat| evaluate(game, state, seat);
        let evaluates = score(start, Seat::FIRST).is_some();
        for seat in Seat::all(game.seats()) {
            let score = score(state, seat);
            require(score.is_some() == evaluates, "only some states have an evaluation")?;
            require(score.unwrap_or(0).unsigned_abs() < 1 << 24, "the evaluation is too large")?;
        }
        if game.sides() == Sides::of_seats(2) {
            let opposed = score(state, Seat::FIRST) == score(state, Seat::SECOND).map(|s| -s);
            require(opposed, "the two seats' evaluations are not each other's negation")?;
        }
        Ok(())
    }

    /// Makes a random move or roll.
    fn step(&mut self, state: &mut G::State, next: Next) -> Result<Turn, String> {
        let game = &self.root.game;
        match next {
            Next::Roll { sides, .. } => {
                require(game.inputs().has_dice(), "it asks for a roll, but `INPUTS` has no dice")?;
                require(sides > 0, "a die has no sides")?;
                Ok(game.roll(state, self.stream.below(sides) + 1))
            }
            Next::Choose { seat, count } => {
                require(game.inputs().has_choices(), "it asks for a move, but `INPUTS` has none")?;
                require(count > 0, "a choice has no moves; end the game, or offer a pass")?;
                let index = self.stream.below(count);
                let choice = game.nth(state, &self.moves, index, Cpu::detect());
                if self.stream.below(count.div_ceil(MANY_MOVES)) == 0 {
                    check_moves(game, state, seat, index, choice)?;
                }
                Ok(game.play(state, choice))
            }
            Next::Win(_) | Next::Draw => Ok(Turn::Ends),
        }
    }
}

fn check_ending<G: Game>(game: &G, state: &G::State, outcome: Outcome) -> Result<(), String> {
    let ending = game.ending(state, outcome);
    require(game.sides().allows(ending), &format!("its sides cannot end in a {ending:?}"))?;
    let agrees = match outcome {
        Outcome::Win(seat) => ending.winner().is_some() && ending.winners().contains(seat),
        Outcome::Draw => ending.winner().is_none(),
    };
    require(agrees, "`ending` and `next` disagree")?;
    check_points(game.points(state).as_deref(), game.seats())
}

#[inline(always)]
pub(crate) fn check_points(points: Option<&[f64]>, seats: usize) -> Result<(), String> {
    let are_sound = points.is_none_or(|it| it.len() == seats && it.iter().all(|it| it.is_finite()));
    require(are_sound, "`points` must give one finite number for each seat")
}

/// Checks the moves of a state in which `choice` was found at `index`.
fn check_moves<G: Game>(
    game: &G,
    state: &G::State,
    seat: Seat,
    index: u32,
    choice: G::Move,
) -> Result<(), String> {
    let legal = legal_moves(game, state);
    require(legal[index as usize] == choice, "`nth` depends on its scratch or the processor")?;

    let written: Vec<String> = legal.iter().map(|&m| game.notation(state, m)).collect();
    let distinct = written.iter().collect::<HashSet<_>>().len() == legal.len();
    require(distinct, "two legal moves are written alike")?;

    let child = |choice| {
        let mut child = state.clone();
        game.play(&mut child, choice);
        child
    };
    let (notation, mut read) = (&written[index as usize], state.clone());
    let reads_back = play_written(game, &mut read, notation).is_ok() && read == child(choice);
    require(reads_back, &format!("`{notation}` does not read back as the move that it names"))?;

    if let Some(winner) = game.theory(state) {
        let can_win = legal.iter().any(|&choice| game.theory(&child(choice)) == Some(seat));
        require(can_win == (winner == seat), "the theory contradicts itself one move later")?;
    }
    Ok(())
}

fn require(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}
