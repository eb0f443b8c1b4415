//! What a bot may know of a position: guesses at it, and which move is which in them.

use ludometer_rules::Seat;
use xxhash_rust::xxh3::xxh3_64;

use super::position::Position;
use super::referee::{MAX_INPUTS, request};
use crate::exit::{Exit, Result, ensure};
use crate::program::{Program, Refusal};
use crate::runtime::draws::Request;
use crate::runtime::heap::{Heap, MEMOS, Register, slots_of};
use crate::runtime::machine::{Machine, Root};
use crate::value::{Layout, Value};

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
    function: u32,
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

/// A hash of what `value` holds, `depth` levels down, wherever in the heap that is.
pub(super) fn fingerprint(heap: &Heap, value: Value, depth: u32) -> u64 {
    let parts = match value.layout() {
        layout if !layout.is_in_heap() => return value.0,
        Layout::TEXT | Layout::CONSTANT_TEXT => return xxh3_64(heap.text(&value).as_bytes()),
        Layout::NUMBER => return xxh3_64(bytemuck::cast_slice(&heap[slots_of(value)])),
        Layout::OBJECT | Layout::FUNCTION if value.index() < MEMOS => return value.0,
        _ if depth == 0 => &[],
        Layout::TUPLE | Layout::LIST => heap.items(value),
        Layout::DICT => &heap[heap.dict(value).keys],
        // Each item is followed by its hash.
        Layout::SET => {
            let hashes = heap[heap.set(value).table()].iter().skip(1).step_by(2);
            return hashes.fold(0, |sum, hash| sum ^ xxh3_64(&hash.0.to_le_bytes()));
        }
        _ => &heap[slots_of(value)],
    };
    let class = value.class().0.into();
    parts.iter().fold(class, |hash, &part| combine(hash, fingerprint(heap, part, depth - 1)))
}

#[inline]
pub(super) fn combine(hash: u64, part: u64) -> u64 {
    (hash.rotate_left(29) ^ part).wrapping_mul(0xd134_2543_de82_ef95)
}
