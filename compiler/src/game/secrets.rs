//! What a game hides from its bots, and the guesses that its `determinize` makes.

use ludometer_rules::Seat;

use super::position::Position;
use super::referee::{MAX_INPUTS, request};
use crate::exit::{Exit, Result, ensure};
use crate::program::Program;
use crate::refusal::Refusal;
use crate::runtime::draws::Request;
use crate::runtime::heap::Register;
use crate::runtime::image::FunctionId;
use crate::runtime::machine::{Machine, Root};
use crate::value::Value;

/// What a game hides from its players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Secrets {
    /// Nothing that a bot could guess at.
    #[default]
    None,
    /// The picks of `choose_together`.
    Picks,
    /// Those, and whatever the file's `determinize` replaces.
    Guessed,
}

/// Runs the file's `determinize` on a `guess` that waits for `seat`.
pub(super) fn redeal(
    program: &Program,
    guess: &mut Position,
    seat: Seat,
    below: &mut dyn FnMut(u32) -> u32,
) {
    guess.step(&program.image, |machine, _| {
        let (game, offered) = (machine.root(Root::Game), machine.root(Root::Offered));
        if game == Value::NONE {
            let reason = "a seat chooses in `__init__`, before there is a game for determinize() \
                          to guess at; make that choice in turn()";
            Refusal::new(reason).unwind();
        }
        let mut moves =
            if offered.is_sequence() { machine.heap.items(offered) } else { &[] }.to_vec();
        let arguments = [game, Value::count(seat.index()), Value::NONE];
        call_aside(machine, program.entries.determinize, arguments, below)?;
        // The list that is offered may be the game's own, such as a hand that was sorted just now.
        if offered.is_sequence() && machine.heap.items(offered) != moves {
            let (span, mut now) =
                (machine.heap.span(offered), machine.heap.items(offered).to_vec());
            if span.len == moves.len() {
                machine.heap[span].copy_from_slice(&moves);
            }
            [&mut now, &mut moves].into_iter().for_each(|it| it.sort_unstable_by_key(|it| it.0));
            if now != moves {
                let reason = "determinize() changes the moves of the seat that it guesses for; \
                              leave all that the seat can see as it is";
                Refusal::new(reason).unwind();
            }
        }
        Ok(())
    });
}

/// Calls a function that may ask for chance alone, while the game's own calls go on waiting.
fn call_aside(
    machine: &mut Machine,
    function: FunctionId,
    arguments: [Value; 3],
    below: &mut dyn FnMut(u32) -> u32,
) -> Result<()> {
    let waiting = [Root::Frames, Root::FrameCount, Root::Offered].map(|it| (it, machine.root(it)));
    machine.set_root(Root::Frames, Value::NONE);
    machine.heap[Register::IsTallying] = 0;
    let mut result = machine.start(function, arguments);
    for inputs in 0.. {
        let [kind, count] = request(machine);
        let is_roll = Request::of(kind).is_roll();
        match (result, u32::try_from(count)) {
            (Ok(_), _) => break,
            (Err(Exit::Paused), Ok(sides @ 1..)) if is_roll => {
                ensure(inputs < MAX_INPUTS, Exit::Time)?;
                result = machine.resume(Value::int(below(sides).into()));
            }
            (Err(Exit::Paused), _) if is_roll => return Err(Exit::ValueError),
            (Err(Exit::Paused | Exit::GameOver), _) => Refusal::new(
                "determinize() chooses or ends the game; call nothing but chance there",
            )
            .unwind(),
            (Err(exit), _) => return Err(exit),
        }
    }
    waiting.into_iter().for_each(|(root, value)| machine.set_root(root, value));
    Ok(())
}
