//! A compiled game at its start, after the moves of `--after`.

use std::sync::Arc;

use ludometer_compiler::{Compiled, Program, Refusal, Scale};
use ludometer_rules::{Cpu, Next, Seat, Sides};

use super::form::Form;
use super::refusal::refuse;
use crate::engine::rule_file::opening::Opening;
use crate::play::guard::fail;
use crate::play::start::GameAtStart;

/// What is asked of a game beyond playing it. Each slows it a little.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub(super) evaluations: bool,
    /// Whether looking ahead must find what it does on CPython's copies.
    pub(super) same_copies: bool,
}

pub(super) struct Root<G: Form> {
    pub(super) at_start: GameAtStart<G>,
    /// The moves of `--after`.
    pub(super) written: Vec<(Seat, G::Move)>,
}

impl<G: Form> Root<G> {
    pub(super) fn new(opening: &Opening, program: &Arc<Program>, needs: Needs) -> Self {
        let Opening { rules, amendments, prefix, start, .. } = opening;
        let scale = (needs.evaluations && rules.facts.has_evaluation)
            .then(|| scale(rules.sides, rules.scale_factor().unwrap_or_else(|error| fail(error))));
        let game = Compiled::new(Arc::clone(program), rules.sides, opening.inputs, scale);
        let game = game.hiding(rules.secrets());
        let game = G::new(if needs.same_copies { game.shunning_sets() } else { game }, *amendments);

        let (mut state, mut written, mut picks) = (game.start(), Vec::new(), prefix.iter());
        for word in start.after.iter().flat_map(|after| after.split(' ')) {
            let index = match G::asking(&state) {
                Some(_) => picks.next().copied(),
                None => Some(u32::from(word == "swap")),
            };
            let (Next::Choose { seat, .. }, Some(index)) = (game.next(&state, &mut ()), index)
            else {
                refuse(Refusal::new("its opening plays differently; please report that"))
            };
            let choice = game.nth(&state, &(), index, Cpu::PORTABLE);
            game.play(&mut state, choice);
            written.push((seat, choice));
        }
        Self { at_start: opening.root(game, state), written }
    }
}

/// Makes of each seat's worth what `Scale` in `evaluation.py` does.
fn scale(sides: Sides, factor: f64) -> Scale {
    const PROPORTIONAL: f64 = (1 << 23) as f64;
    const LARGEST: f64 = ((1 << 24) - 1) as f64;
    const STEPS_PER_DOUBLING: f64 = (1 << 13) as f64;
    Arc::new(move |worths| {
        if worths.iter().any(|worth| worth.is_nan()) {
            refuse(Refusal::new("evaluate() gives nan; return a number"));
        }
        let worth = |seat: Seat| worths[seat.index()].clamp(-1e300, 1e300);
        let mut evaluations = [0; Seat::LIMIT];
        for seat in Seat::all(sides.seats()) {
            let rivals = Seat::all(sides.seats()).filter(|&it| !sides.are_partners(it, seat));
            let lead = worth(seat) - rivals.map(worth).reduce(f64::max).unwrap_or(0.0);
            let size = match lead.abs() * factor {
                size @ ..=PROPORTIONAL => size,
                size => PROPORTIONAL + STEPS_PER_DOUBLING * (size / PROPORTIONAL).log2(),
            };
            evaluations[seat.index()] = size.min(LARGEST).copysign(lead).round_ties_even() as i32;
        }
        evaluations
    })
}
