//! How `expert` spends its budget in a game.

use ludometer_rules::Game;

use crate::bots::sampler::Style;
use crate::bots::survey::{MAX_TURNS, Survey};

/// The moves and rolls of playouts that take about as long as a node of search, and on CPython.
const STEPS_A_NODE: [f64; 2] = [16.0, 4.0];
/// A search with dice is worth having if a turn is about one roll and one move.
const SHORT_TURN_STEPS: f64 = 2.3;
/// In a game of no more turns and no dice, a search often proves the result.
const SHORT_GAME_TURNS: f64 = 16.0;
/// With fewer moves on offer, a long turn is mostly a matter of stopping or going on.
const TWO_WAYS: f64 = 2.5;
/// Playouts are cut short, if there is an evaluation, until each move can have so many.
const PLAYOUTS_A_MOVE: f64 = 128.0;
/// With so many whole playouts for each move, wins tell enough that margins get half their weight.
const ENOUGH_PLAYOUTS: f64 = 500.0;

#[derive(Clone, Copy)]
pub(super) struct Method {
    /// Whether the search may decide by its evaluation, and not only by what it proves.
    pub(super) trusts_search: bool,
    /// Whether the search can afford to visit every position.
    pub(super) solves: bool,
    pub(super) search_nodes: u32,
    /// The moves and rolls of a decision's playouts.
    pub(super) steps: f64,
    pub(super) style: Style,
}

impl Method {
    pub(super) fn new<G: Game>(game: &G, nodes: u32, survey: &Survey) -> Self {
        let &Survey { has_dice, trusts_evaluation, .. } = survey;
        let has_long_turns = survey.steps > SHORT_TURN_STEPS;
        let suits_search = !has_dice || !has_long_turns || game.facts().vetted;
        let trusts_search = trusts_evaluation && suits_search && !game.has_secrets();
        let is_short = !has_dice && survey.turns <= SHORT_GAME_TURNS;
        let solves = is_short && !trusts_search && survey.positions.is_some_and(|it| it <= nodes);
        // The shares of the search and of the playouts. Beside a trusted search they are rarely needed.
        let (search, playouts) = match () {
            () if game.has_secrets() => (0.0, 1.0),
            () if trusts_search || solves => (1.0, 0.5),
            () if is_short => (0.5, 0.5),
            // A node makes every move, so it costs more where they are many.
            () => (1.0 / survey.branching.max(8.0), 0.875),
        };
        let steps = playouts * f64::from(nodes) * STEPS_A_NODE[usize::from(survey.is_remote)];

        let seats = game.seats() as u32;
        let round = survey.steps * f64::from(seats);
        let rounds = (steps / (PLAYOUTS_A_MOVE * survey.branching * round)) as u32;
        let horizon =
            if trusts_evaluation { rounds.max(1).saturating_mul(seats) } else { MAX_TURNS };
        let bias = match () {
            () if !survey.has_keys => 0.0,
            () if !survey.do_moves_recur => 3.0,
            // Playouts that learnt to like one of those would always stop, or never.
            () if has_long_turns && survey.branching < TWO_WAYS => 0.0,
            // Among open dice a move, such as buying a mill, is much the same wherever it is made.
            () if has_dice && !game.has_secrets() => 2.0,
            () => 0.5,
        };
        let playouts = steps / (survey.branching * survey.steps * survey.turns).max(1.0);
        let margin = ENOUGH_PLAYOUTS / (ENOUGH_PLAYOUTS + playouts);
        let style =
            Style { horizon: horizon.min(MAX_TURNS), is_guided: trusts_evaluation, bias, margin };
        Self {
            trusts_search,
            solves,
            search_nodes: (search * f64::from(nodes)).ceil() as u32,
            steps,
            style,
        }
    }
}
