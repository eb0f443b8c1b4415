//! What the end of a playout is worth to each seat. A win is worth about 1, and a loss about 0.

use ludometer_rules::{Game, Outcome, Seat};

use crate::bots::survey::{Survey, lead};

pub(super) type Rewards = [f64; Seat::LIMIT];

/// The score, and with this `weight` a margin that tells more than that does: the lead in points,
/// or else how soon a win has come and how late a loss.
pub(in crate::bots) fn of_end<G: Game>(
    game: &G,
    survey: &Survey,
    (state, outcome): (&G::State, Outcome),
    turns: u32,
    weight: f64,
) -> Rewards {
    let (sides, ending, points) = (game.sides(), game.ending(state, outcome), game.points(state));
    // The lead that is usual, and the most that a greater one adds. A single side wants to win first.
    let (usual, most) = match sides.is_single() {
        true => (survey.leads.mean, if survey.has_losses { 0.02 } else { 0.5 }),
        false => (0.0, 1.5),
    };
    by_seat(game, |seat| {
        let score = sides.score(ending, seat);
        let margin = match &points {
            Some(it) => {
                most * squash(lead(sides, it, seat) - usual, 2.0 * survey.leads.deviation())
            }
            None if score == 0.0 || score == 1.0 => {
                (score - 0.5) * (1.0 - squash(turns.into(), survey.turns))
            }
            None => 0.0,
        };
        score + weight * margin
    })
}

/// For a game that goes on: its evaluation, or else an even chance.
pub(super) fn of_position<G: Game>(game: &G, survey: &Survey, state: &G::State) -> Rewards {
    let (sides, evaluations) = (game.sides(), survey.evaluations);
    by_seat(game, |seat| match game.assess(state, seat) {
        Some(evaluation) => {
            let lead = f64::from(evaluation) - evaluations.mean * f64::from(sides.is_single());
            0.5 + 0.5 * squash(lead, 2.0 * evaluations.deviation())
        }
        None => sides.fair_share().min(0.5),
    })
}

fn by_seat(game: &impl Game, reward: impl Fn(Seat) -> f64) -> Rewards {
    std::array::from_fn(|seat| if seat < game.seats() { reward(Seat::new(seat)) } else { 0.0 })
}

/// Brings `value` between −1 and 1, so that one of `unit` gives a half.
fn squash(value: f64, unit: f64) -> f64 {
    value / (value.abs() + if unit > 0.0 { unit } else { 1.0 })
}
