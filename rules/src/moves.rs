//! Moves as lists and as text, for everything but the playing loops.

use crate::text::{a_few, quoted};
use crate::{Cpu, Error, Game, Mover, Next, Turn};

/// The legal moves of `state` in their order; none if a die is to be rolled or the game is over.
pub fn legal_moves<G: Game>(game: &G, state: &G::State) -> Vec<G::Move> {
    let mut moves = G::Moves::default();
    match game.next(state, &mut moves) {
        Next::Choose { count, .. } => {
            (0..count).map(|index| game.nth(state, &moves, index, Cpu::PORTABLE)).collect()
        }
        Next::Roll { .. } | Next::Win(_) | Next::Draw => Vec::new(),
    }
}

/// Whose turn it is in `state`; `None` once the game is over.
pub fn mover_of<G: Game>(game: &G, state: &G::State) -> Option<Mover> {
    match game.next(state, &mut G::Moves::default()) {
        Next::Choose { seat, .. } | Next::Roll { seat, .. } => Some(game.mover(state, seat)),
        Next::Win(_) | Next::Draw => None,
    }
}

/// A move that was read and played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    /// How its title writes it.
    pub notation: String,
    /// Whose turn it was.
    pub mover: Mover,
    /// What it did to that turn.
    pub turn: Turn,
}

/// Plays the moves written in `text`.
///
/// Spaces, commas or semicolons part the moves, and move numbers such as `12.` are passed over.
pub fn play_written<G: Game>(
    game: &G,
    state: &mut G::State,
    text: &str,
) -> Result<Vec<WrittenMove>, Error> {
    let mut played = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || c == ',' || c == ';') {
        // A move such as `1.5` only looks as if it had a number.
        let is_move =
            || legal_moves(game, state).iter().any(|&it| game.notation(state, it) == word);
        let mut rest = match word.split_once('.') {
            Some((number, rest)) if number.parse::<u32>().is_ok() && !is_move() => {
                rest.trim_start_matches('.')
            }
            _ => word,
        };
        while !rest.is_empty() {
            let (choice, left) = read_one(game, state, rest)
                .map_err(|error| error.within(format!("move {}", played.len() + 1)))?;
            let (notation, mover) = (game.notation(state, choice), mover_of(game, state));
            let mover = mover.expect("a game that has a legal move is not over");
            played.push(WrittenMove { notation, mover, turn: game.play(state, choice) });
            rest = left;
        }
    }
    Ok(played)
}

fn read_one<'t, G: Game>(
    game: &G,
    state: &G::State,
    text: &'t str,
) -> Result<(G::Move, &'t str), Error> {
    let legal = legal_moves(game, state);
    let notations = |moves: &[G::Move]| {
        let notations: Vec<_> = moves.iter().map(|&m| game.notation_like(state, m, text)).collect();
        a_few(&notations)
    };
    let (mut fitting, mut left): (Vec<_>, Vec<_>) = legal
        .iter()
        .filter_map(|&choice| Some((choice, game.read_move(state, choice, text)?)))
        .unzip();
    // A move's own notation always means that move, even if it is also short for another.
    if let Some(exact) = fitting.iter().position(|&m| game.notation(state, m) == text) {
        (fitting, left) = (vec![fitting[exact]], vec![left[exact]]);
    }
    let shown = quoted(text);
    let problem = match (fitting.as_slice(), left.as_slice()) {
        ([choice], [left]) => return Ok((*choice, left)),
        _ if legal.is_empty() => format!("{shown} comes after the end of the game; leave it out"),
        ([], _) => format!("{shown} is not legal; play one of {}", notations(&legal)),
        _ => format!("{shown} is ambiguous; write one of {}", notations(&fitting)),
    };
    Err(Error::new(problem))
}
