//! Random play on a graph: the chance of being at each state, carried forward a turn at a time.

use std::mem::{swap, take};

use ludometer_rules::{Outcome, Seat};

use super::budget::{Budget, Excess};
use super::graph::{Graph, Node, ROOT, UNREACHED};

/// A chance so small that dropping one at every step that the limits allow changes no answer.
const NEGLIGIBLE: f64 = 1e-24;

/// Each node has a place. The first places gather what has left play: a win for each seat, a draw,
/// and the states from which no end can be reached.
const DRAWN: usize = Seat::LIMIT;
const ENDLESS: usize = DRAWN + 1;
/// The first place of a node in play. It begins the second word of marks.
const IN_PLAY: usize = 64;

/// The chances that a game ended in one turn.
pub(super) struct Ended {
    pub(super) wins: [f64; Seat::LIMIT],
    pub(super) draws: f64,
}

/// A chance for each place, and a mark on those that have any.
#[derive(Clone)]
struct Chances {
    at: Vec<f64>,
    marks: Vec<u64>,
}

impl Chances {
    #[inline]
    fn add(&mut self, place: usize, chance: f64) {
        self.at[place] += chance;
        self.marks[place / 64] |= 1 << (place % 64);
    }

    fn in_play(&self) -> f64 {
        let mut sum = 0.0;
        for (word, mut marks) in self.marks.iter().copied().enumerate().skip(1) {
            while marks != 0 {
                sum += self.at[word * 64 + marks.trailing_zeros() as usize];
                marks &= marks - 1;
            }
        }
        sum
    }
}

pub(super) struct Flow<'g> {
    graph: &'g Graph,
    /// The nodes in play, each before those that follow it within a turn.
    order: Vec<u32>,
    places: Vec<u32>,
    this_turn: Chances,
    next_turn: Chances,
    /// The chance that the game is still going and can yet end.
    pub(super) open: f64,
    /// The chance that it has come to where it cannot.
    pub(super) endless: f64,
}

impl<'g> Flow<'g> {
    /// Starts at the root, where the game must not be over.
    pub(super) fn new(graph: &'g Graph) -> Self {
        let is_over = |node| matches!(graph.node(node), Node::End(_));
        let to_an_end = graph.attract(|node| usize::from(!is_over(node)), |_, _| true);
        let mut order = graph.children_first(|edge| !edge.ends_turn());
        order.retain(|&node| !matches!(to_an_end[node as usize], 0 | UNREACHED));
        order.reverse();

        let out_of_play = |node| match graph.node(node) {
            Node::End(Outcome::Win(seat)) => seat.index() as u32,
            Node::End(Outcome::Draw) => DRAWN as u32,
            Node::Choice(_) | Node::Roll => ENDLESS as u32,
        };
        let mut places: Vec<u32> = graph.all().map(out_of_play).collect();
        (IN_PLAY as u32..).zip(&order).for_each(|(place, &node)| places[node as usize] = place);

        let size = IN_PLAY + order.len();
        let next_turn = Chances { at: vec![0.0; size], marks: vec![0; size.div_ceil(64)] };
        let mut this_turn = next_turn.clone();
        this_turn.add(places[ROOT] as usize, 1.0);
        Self { graph, order, places, this_turn, next_turn, open: 1.0, endless: 0.0 }
    }

    /// The chance that the game is still going.
    pub(super) fn going(&self) -> f64 {
        self.open + self.endless
    }

    /// Plays one more turn.
    pub(super) fn advance(&mut self, budget: &mut Budget) -> Result<Ended, Excess> {
        // One sweep is enough unless a turn can loop, as when a six earns another roll.
        while self.this_turn.marks[1..].iter().any(|&marks| marks != 0) {
            self.sweep(budget)?;
        }
        swap(&mut self.this_turn, &mut self.next_turn);
        let mut gather =
            |place| take(&mut self.this_turn.at[place]) + take(&mut self.next_turn.at[place]);
        let ended = Ended { wins: std::array::from_fn(&mut gather), draws: gather(DRAWN) };
        self.endless += gather(ENDLESS);
        self.open = self.this_turn.in_play();
        Ok(ended)
    }

    fn sweep(&mut self, budget: &mut Budget) -> Result<(), Excess> {
        let Self { graph, order, places, this_turn, next_turn, .. } = self;
        budget.spend_steps(this_turn.marks.len())?;
        for word in 1..this_turn.marks.len() {
            let mut ahead = u64::MAX;
            while let marks @ 1.. = this_turn.marks[word] {
                // Going back only at the end lets the chances that loop back gather first.
                let bit = if marks & ahead == 0 { marks } else { marks & ahead }.trailing_zeros();
                (this_turn.marks[word], ahead) = (marks & !(1 << bit), u64::MAX << bit);
                let place = word * 64 + bit as usize;
                let chance = take(&mut this_turn.at[place]);
                if chance < NEGLIGIBLE {
                    continue;
                }
                let edges = graph.edges(order[place - IN_PLAY] as usize);
                budget.spend_steps(edges.len())?;
                let share = chance / edges.len() as f64;
                for edge in edges {
                    let turn = if edge.ends_turn() { &mut *next_turn } else { &mut *this_turn };
                    turn.add(places[edge.target()] as usize, share);
                }
            }
        }
        Ok(())
    }
}
