//! Random play on a graph: the chance of being at each state, carried forward a turn at a time.

use std::collections::BTreeMap;
use std::mem::{swap, take};
use std::ops::Range;

use ludometer_rules::{Mover, Seat, Seats, ones};

use super::budget::{Budget, Excess};
use super::graph::{Finish, Graph, Node, ROOT, UNREACHED};

/// A chance so small that dropping one at every step that the limits allow changes no answer.
const NEGLIGIBLE: f64 = 1e-24;

/// Each node has a place. The first places gather what has left play: this one the states from
/// which no end can be reached, and those after it each way to finish.
const ENDLESS: usize = 0;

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

    /// The marked places among those of these words.
    fn marked(&self, words: Range<usize>) -> impl Iterator<Item = usize> {
        words.flat_map(|word| ones(self.marks[word]).map(move |bit| word * 64 + bit as usize))
    }
}

pub(super) struct Flow<'g> {
    graph: &'g Graph,
    /// The nodes in play, each before those that follow it within a turn.
    order: Vec<u32>,
    places: Vec<u32>,
    finishes: Vec<Finish>,
    /// The first word of marks that is for nodes in play.
    in_play: usize,
    /// Games that any other seat comes to start are left out.
    starter: Seat,
    this_turn: Chances,
    next_turn: Chances,
    /// The chance that the game is still going and can yet end.
    pub(super) open: f64,
    /// The chance that it has come to where it cannot.
    pub(super) endless: f64,
}

impl<'g> Flow<'g> {
    /// Has no game until it is [started](Self::start). The game must not be over at the root.
    pub(super) fn new(graph: &'g Graph) -> Self {
        let is_over = |node| matches!(graph.node(node), Node::End(_));
        let to_an_end = graph.attract(|node| usize::from(!is_over(node)), |_, _| true);
        let mut order = graph.children_first(|edge| !edge.ends_turn());
        order.retain(|&node| !matches!(to_an_end[node as usize], 0 | UNREACHED));
        order.reverse();

        // Ends that are alike share a place.
        let key = |finish: Finish| (finish.ending, finish.points.map(f64::to_bits));
        let ends = graph.all().filter_map(|node| graph.finish(node));
        let mut finishes = BTreeMap::new();
        ends.for_each(|finish| _ = finishes.insert(key(finish), finish));
        let finishes: Vec<Finish> = finishes.into_values().collect();
        let out_of_play = |node| match graph.finish(node) {
            Some(finish) => 1 + finishes.partition_point(|&it| key(it) < key(finish)) as u32,
            None => ENDLESS as u32,
        };
        let mut places: Vec<u32> = graph.all().map(out_of_play).collect();
        let in_play = (1 + finishes.len()).div_ceil(64);
        (64 * in_play as u32..).zip(&order).for_each(|(place, &it)| places[it as usize] = place);

        let size = 64 * in_play + order.len();
        let next_turn = Chances { at: vec![0.0; size], marks: vec![0; size.div_ceil(64)] };
        let (this_turn, starter, open, endless) = (next_turn.clone(), Seat::FIRST, 0.0, 0.0);
        Self {
            graph,
            order,
            places,
            finishes,
            in_play,
            starter,
            this_turn,
            next_turn,
            open,
            endless,
        }
    }

    /// The seats that may have the first turn from the root.
    pub(super) fn starters(&self) -> Seats {
        let undecided = self.order.iter().map(|&node| node as usize);
        let undecided = undecided.filter(|&node| self.starter_at(node).is_none());
        let children = undecided.flat_map(|node| self.graph.edges(node)).map(|edge| edge.target());
        children.chain([ROOT]).filter_map(|node| self.starter_at(node)).collect()
    }

    /// Who has started, if nobody had before `node`. Where that is of no account, it is the first seat.
    fn starter_at(&self, node: usize) -> Option<Seat> {
        let is_in_play = self.places[node] as usize >= 64 * self.in_play;
        self.graph.mover(node).filter(|_| is_in_play).map_or(Some(Seat::FIRST), Mover::seat)
    }

    /// Begins at the root, to follow the games that one of the [`starters`](Self::starters) starts.
    pub(super) fn start(&mut self, starter: Seat) {
        self.this_turn.at.fill(0.0);
        self.this_turn.marks.fill(0);
        self.this_turn.add(self.places[ROOT] as usize, 1.0);
        (self.starter, self.open, self.endless) = (starter, 1.0, 0.0);
    }

    /// The chance that the game is still going.
    pub(super) fn going(&self) -> f64 {
        self.open + self.endless
    }

    /// Plays one more turn, and tells `ended` the chance of each finish in it.
    pub(super) fn advance(
        &mut self,
        budget: &mut Budget,
        mut ended: impl FnMut(Finish, f64),
    ) -> Result<(), Excess> {
        // One sweep is enough unless a turn can loop, as when a six earns another roll.
        while self.this_turn.marks[self.in_play..].iter().any(|&marks| marks != 0) {
            self.sweep(budget)?;
        }
        let Self { this_turn, next_turn, in_play, .. } = self;
        swap(this_turn, next_turn);
        for word in 0..*in_play {
            let marks = take(&mut this_turn.marks[word]) | take(&mut next_turn.marks[word]);
            for place in ones(marks).map(|bit| word * 64 + bit as usize) {
                let chance = take(&mut this_turn.at[place]) + take(&mut next_turn.at[place]);
                match place {
                    ENDLESS => self.endless += chance,
                    _ => ended(self.finishes[place - 1], chance),
                }
            }
        }
        let open = this_turn.marked(*in_play..this_turn.marks.len());
        self.open = open.fold(0.0, |sum, place| sum + this_turn.at[place]);
        Ok(())
    }

    fn sweep(&mut self, budget: &mut Budget) -> Result<(), Excess> {
        budget.spend_steps(self.this_turn.marks.len())?;
        for word in self.in_play..self.this_turn.marks.len() {
            let mut ahead = u64::MAX;
            while let marks @ 1.. = self.this_turn.marks[word] {
                // Going back only at the end lets the chances that loop back gather first.
                let bit = if marks & ahead == 0 { marks } else { marks & ahead }.trailing_zeros();
                (self.this_turn.marks[word], ahead) = (marks & !(1 << bit), u64::MAX << bit);
                let place = word * 64 + bit as usize;
                let chance = take(&mut self.this_turn.at[place]);
                if chance < NEGLIGIBLE {
                    continue;
                }
                let node = self.order[place - 64 * self.in_play] as usize;
                let edges = self.graph.edges(node);
                budget.spend_steps(edges.len())?;
                let share = chance / edges.len() as f64;
                let is_undecided = self.graph.mover(node) == Some(Mover::Undecided);
                for edge in edges {
                    let target = edge.target();
                    if is_undecided && self.starter_at(target).is_some_and(|it| it != self.starter)
                    {
                        continue;
                    }
                    let turn =
                        if edge.ends_turn() { &mut self.next_turn } else { &mut self.this_turn };
                    turn.add(self.places[target] as usize, share);
                }
            }
        }
        Ok(())
    }
}
