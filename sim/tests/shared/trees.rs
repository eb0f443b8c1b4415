//! Games so small that their whole tree is written out, for sides, shared points and starters.

use ludometer_rules::options::{Key, Keyword, Options};
use ludometer_rules::{
    Cpu, End, Ending, Error, Game, Host, Inputs, Mover, Next, Outcome, Points, Seat, Seats, Sides,
    Spec, Title, Turn,
};

/// The option `case`, with a value for each of these functions.
macro_rules! cases {
    ($first:ident $(, $name:ident)*) => {
        const CASES: &[(&str, fn() -> Trees)] = &[(stringify!($first), $first) $(, (stringify!($name), $name))*];
        const CASE: Key<Keyword<&str>> = Key::keyword(
            "case",
            stringify!($first),
            &[(stringify!($first), stringify!($first)) $(, (stringify!($name), stringify!($name)))*],
            "Which game",
        );
    };
}

cases!(
    relay, bidding, spoiler, sharers, joint, odds, sure_half, toss, veto, double, reroll, golf,
    dust, safety, patience, pile, retry
);

/// Partners sit opposite. Seat 1 can leave the game to its partner, to a rival, or to a coin.
fn relay() -> Trees {
    let sides = Sides::of_teams(4, [[0, 2], [1, 3]]).unwrap();
    let decided_by = |seat| choose(seat, [("even", won(sides, 0b0100)), ("odd", won(sides, 0b10))]);
    let coin = roll(0, [won(sides, 0b1), won(sides, 0b1000)]);
    Trees::new(
        sides,
        choose(0, [("partner", decided_by(2)), ("rival", decided_by(3)), ("coin", coin)]),
    )
}

/// As in `relay`, with no dice and seat 2 to start.
fn bidding() -> Trees {
    let sides = Sides::of_teams(4, [[0, 2], [1, 3]]).unwrap();
    let decided_by = |seat| choose(seat, [("even", won(sides, 0b1)), ("odd", won(sides, 0b10))]);
    Trees::new(sides, choose(1, [("rival", decided_by(2)), ("partner", decided_by(3))]))
}

/// Seat 3 is last while the others draw, or takes one chance in four.
fn spoiler() -> Trees {
    let sides = Sides::of_seats(3);
    let gamble = roll(2, [0.0, 0.0, 0.0, 9.0].map(|last| finish(sides, &[5.0, 4.0, last])));
    Trees::new(sides, choose(2, [("give_up", finish(sides, &[5.0, 5.0, 0.0])), ("gamble", gamble)]))
}

fn sharers() -> Trees {
    let sides = Sides::of_seats(4);
    let draw = |bits| Tree::End(Ending::new(End::Draw, Seats::from_bits(bits)), None);
    let draws = [("four", 0b1111), ("three", 0b111), ("two", 0b1001), ("others", 0b110)];
    Trees::new(sides, choose(0, draws.map(|(name, bits)| (name, draw(bits)))))
}

fn joint() -> Trees {
    let sides = Sides::of_seats(2);
    Trees::new(sides, choose(0, [("jointly", won(sides, 0b11)), ("alone", won(sides, 0b1))]))
}

/// A third for sure, or two chances in five.
fn odds() -> Trees {
    let sides = Sides::of_seats(3);
    let gamble = roll(0, [1, 1, 2, 2, 4].map(|bits| won(sides, bits)));
    Trees::new(sides, choose(0, [("draw", Tree::End(sides.draw(), None)), ("gamble", gamble)]))
}

/// A half for sure, or two chances in five.
fn sure_half() -> Trees {
    let sides = Sides::of_seats(3);
    let gamble = roll(0, [1, 1, 2, 2, 4].map(|bits| won(sides, bits)));
    Trees::new(sides, choose(0, [("share", won(sides, 0b11)), ("gamble", gamble)]))
}

/// Seat 2 starts two games in three, after any number of void throws. The starter wins three in four.
fn toss() -> Trees {
    let sides = Sides::of_seats(2);
    let start = |seat: usize| {
        let other = roll(1 - seat, [won(sides, 0b1), won(sides, 0b10)]);
        roll(seat, [won(sides, 1 << seat), other])
    };
    Trees::new(sides, Tree::Roll(Mover::Undecided, vec![start(0), start(1), start(1), Tree::Again]))
}

/// Seat 2 answers an offer within seat 1's turn.
fn veto() -> Trees {
    let sides = Sides::of_seats(2);
    let answers = vec![("accept", won(sides, 0b1)), ("refuse", won(sides, 0b10))];
    let offer = Tree::Choose(Mover::Seat(Seat::FIRST), Seat::SECOND, answers);
    Trees::new(sides, choose(0, [("offer", offer), ("draw", Tree::End(sides.draw(), None))]))
}

/// Seat 1 may have several turns running, so that turns do not tell rounds.
fn double() -> Trees {
    let sides = Sides::of_seats(2);
    Trees::new(sides, roll(0, [Tree::Again, won(sides, 0b1)]))
}

/// Keep a 3 or a 4, or throw a die in its place.
fn keep_or_throw(points: impl Fn(f64) -> f64) -> Trees {
    let sides = Sides::single(2);
    // Only the mean of the two seats' points is in order.
    let face = |it: f64| finish(sides, &[points(7.0 - it), 2.0 * points(it) - points(7.0 - it)]);
    let throw = || roll(0, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(face));
    let second = |held| choose(1, [("keep", face(held)), ("throw", throw())]);
    Trees::new(
        sides,
        choose(0, [("three", face(3.0)), ("one", second(1.0)), ("four", second(4.0))]),
    )
}

fn reroll() -> Trees {
    keep_or_throw(|face| face)
}

fn golf() -> Trees {
    keep_or_throw(|face| 1e12 * (face - 10.0))
}

fn dust() -> Trees {
    keep_or_throw(|face| 1e-12 * face)
}

/// A sure win with few points beats a likely one with many.
fn safety() -> Trees {
    let sides = Sides::of_seats(1);
    let loss = || Tree::End(Ending::LOSS, None);
    let risk =
        roll(0, [loss(), finish(sides, &[99.0]), finish(sides, &[99.0]), finish(sides, &[99.0])]);
    let ends = [("less", finish(sides, &[-3.0])), ("safe", finish(sides, &[-2.0])), ("risk", risk)];
    let ends = ends.into_iter().chain([("lose", loss()), ("draw", Tree::End(sides.draw(), None))]);
    Trees::new(sides, choose(0, ends))
}

/// A draw is no win, so any chance is better.
fn patience() -> Trees {
    let sides = Sides::single(2);
    let loss = || Tree::End(Ending::LOSS, None);
    let gamble = roll(0, [loss(), loss(), loss(), won(sides, 0b10)]);
    Trees::new(sides, choose(0, [("draw", Tree::End(sides.draw(), None)), ("gamble", gamble)]))
}

/// Each of five turns adds a point, and the game may be ended at any of them.
fn pile() -> Trees {
    let sides = Sides::single(2);
    let turn = |later, points: usize| {
        choose(points % 2, [("stop", finish(sides, &[points as f64; 2])), ("add", later)])
    };
    Trees::new(sides, (0..5).rev().fold(finish(sides, &[5.0; 2]), turn))
}

/// Waiting costs nothing, and a throw may be tried until it wins, with more points than are sure.
fn retry() -> Trees {
    let sides = Sides::of_seats(1);
    let throw = roll(0, [Tree::Again, Tree::Again, finish(sides, &[-1.0])]);
    let risk = roll(0, [Tree::End(Ending::LOSS, None), finish(sides, &[50.0])]);
    let moves =
        [("wait", Tree::Again), ("throw", throw), ("stop", finish(sides, &[-4.0])), ("risk", risk)];
    Trees::new(sides, choose(0, moves))
}

/// A turn ends where the mover changes.
enum Tree {
    Choose(Mover, Seat, Vec<(&'static str, Tree)>),
    Roll(Mover, Vec<Tree>),
    End(Ending, Option<Points>),
    /// Back to the start, in a new turn.
    Again,
}

fn choose(seat: usize, moves: impl IntoIterator<Item = (&'static str, Tree)>) -> Tree {
    Tree::Choose(Mover::Seat(Seat::new(seat)), Seat::new(seat), moves.into_iter().collect())
}

fn roll(seat: usize, faces: impl Into<Vec<Tree>>) -> Tree {
    Tree::Roll(Mover::Seat(Seat::new(seat)), faces.into())
}

fn won(sides: Sides, seats: u8) -> Tree {
    Tree::End(sides.win(Seats::from_bits(seats)), None)
}

fn finish(sides: Sides, points: &[f64]) -> Tree {
    Tree::End(sides.finish(points), Some(points.iter().copied().collect()))
}

impl Tree {
    fn children(&self) -> Vec<&Self> {
        match self {
            Self::Choose(_, _, moves) => moves.iter().map(|(_, child)| child).collect(),
            Self::Roll(_, faces) => faces.iter().collect(),
            Self::End(..) | Self::Again => Vec::new(),
        }
    }

    fn has_dice(&self) -> bool {
        matches!(self, Self::Roll(..)) || self.children().into_iter().any(Self::has_dice)
    }

    fn mover(&self) -> Option<Mover> {
        if let Self::Choose(mover, ..) | Self::Roll(mover, _) = self { Some(*mover) } else { None }
    }
}

pub(crate) struct Trees {
    sides: Sides,
    inputs: Inputs,
    root: Tree,
}

impl Trees {
    fn new(sides: Sides, root: Tree) -> Self {
        Self { sides, inputs: if root.has_dice() { Inputs::Both } else { Inputs::Choices }, root }
    }

    fn at(&self, path: &[u32]) -> &Tree {
        path.iter().fold(&self.root, |tree, &index| tree.children()[index as usize])
    }
}

impl Title for Trees {
    fn spec() -> Spec {
        Spec::new("trees", "Games written out in full").option(&CASE)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        let (_, case) = CASES.iter().find(|(name, _)| *name == options.get(&CASE)).unwrap();
        Ok(host.take(case()))
    }
}

impl Game for Trees {
    /// The path from the root.
    type State = Vec<u32>;
    type Move = u32;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Both;

    fn seats(&self) -> usize {
        self.sides.seats()
    }

    fn sides(&self) -> Sides {
        self.sides
    }

    fn inputs(&self) -> Inputs {
        self.inputs
    }

    fn start(&self) -> Vec<u32> {
        Vec::new()
    }

    fn next(&self, path: &Vec<u32>, (): &mut ()) -> Next {
        match self.at(path) {
            Tree::Choose(_, seat, moves) => Next::Choose { seat: *seat, count: moves.len() as u32 },
            Tree::Roll(mover, faces) => {
                Next::Roll { seat: mover.seat().unwrap_or_default(), sides: faces.len() as u32 }
            }
            Tree::End(ending, _) => (*ending).into(),
            Tree::Again => unreachable!("`play` goes back to the start"),
        }
    }

    fn nth(&self, _: &Vec<u32>, (): &(), index: u32, _: Cpu) -> u32 {
        index
    }

    fn play(&self, path: &mut Vec<u32>, index: u32) -> Turn {
        let mover = self.at(path).mover();
        path.push(index);
        let child = self.at(path);
        if matches!(child, Tree::Again) {
            path.clear();
        }
        if mover == Some(Mover::Undecided) || mover == child.mover() {
            Turn::Continues
        } else {
            Turn::Ends
        }
    }

    fn roll(&self, path: &mut Vec<u32>, face: u32) -> Turn {
        self.play(path, face - 1)
    }

    fn mover(&self, path: &Vec<u32>, _: Seat) -> Mover {
        self.at(path).mover().unwrap()
    }

    fn ending(&self, path: &Vec<u32>, _: Outcome) -> Ending {
        let Tree::End(ending, _) = self.at(path) else { unreachable!("the game is over") };
        *ending
    }

    fn points(&self, path: &Vec<u32>) -> Option<Points> {
        if let Tree::End(_, points) = self.at(path) { points.clone() } else { None }
    }

    fn notation(&self, path: &Vec<u32>, index: u32) -> String {
        let Tree::Choose(_, _, moves) = self.at(path) else { unreachable!("it is a choice") };
        moves[index as usize].0.to_owned()
    }

    fn picture(&self, path: &Vec<u32>) -> String {
        format!("{path:?}")
    }
}
