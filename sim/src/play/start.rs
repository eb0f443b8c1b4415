//! A game at its start.

use ludometer_rules::text::quoted;
use ludometer_rules::{Game, Record, Seat, Turn, legal_moves, mover_of, play_written};
use serde::{Deserialize, Serialize};

use super::turn_order::TurnOrder;
use crate::{Error, Result, bail};

/// Where games start, if not at the beginning.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Start {
    /// A position in the title's notation. The side to move is the first seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    /// Moves that are made first, from `position` if there is one. Their turns count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
}

impl Start {
    /// This start, with the moves that were `played` for it in the title's own notation.
    fn canonical(&self, played: &[String]) -> Self {
        Self {
            position: self.position.as_deref().map(|position| position.trim().to_owned()),
            after: (!played.is_empty()).then(|| played.join(" ")),
        }
    }

    /// This start, with its moves read as a game record, which may have the position too.
    fn without_notes(&self, game: &impl Game) -> Result<Self> {
        let Some((text, read)) = self.after.as_ref().zip(game.facts().read_record) else {
            return Ok(self.clone());
        };
        let Record { position, moves } =
            read(text).map_err(|it| Error::from(it).within("opening"))?;
        match (self.position.as_deref().map(str::trim), position) {
            (Some(given), Some(own)) if given != own => bail!(
                "the game record starts from {}, and the position is {}; give only one",
                quoted(&own),
                quoted(given)
            ),
            (_, own) => Ok(Self { position: own.or(self.position.clone()), after: Some(moves) }),
        }
    }
}

/// The error for a start from which there is nothing to play or to solve.
pub(crate) fn over_at_start() -> Error {
    Error::input("the game is over at its start; start from an earlier point")
}

/// A game and the state from which it is played.
pub(crate) struct GameAtStart<G: Game> {
    pub(crate) game: G,
    pub(crate) start: G::State,
    /// The turns that were played to reach `start`.
    pub(crate) start_turns: u32,
    /// Whose those were.
    pub(crate) start_order: TurnOrder,
}

impl<G: Game> GameAtStart<G> {
    /// Brings `game` to the start that was `asked` for, and gives that start's canonical spelling.
    pub(crate) fn new(mut game: G, asked: &Start) -> Result<(Self, Start)> {
        let asked = &asked.without_notes(&game)?;
        if let Some(position) = &asked.position {
            game.set_position(position).map_err(|error| Error::from(error).within("position"))?;
        }
        if game.inputs().has_dice() && asked.after.is_some() {
            bail!("a title with dice cannot start after given moves; leave --after out");
        }
        let mut start = game.start();
        let played = play_written(&game, &mut start, asked.after.as_deref().unwrap_or(""))
            .map_err(|error| Error::from(error).within("opening"))?;
        let start_turns = played.iter().filter(|it| it.turn == Turn::Ends).count() as u32;
        let mut start_order = TurnOrder::default();
        played.iter().for_each(|it| start_order.count(it.mover, it.turn));
        let played: Vec<String> = played.into_iter().map(|it| it.notation).collect();
        Ok((Self { game, start, start_turns, start_order }, asked.canonical(&played)))
    }

    /// Who has the first turn, unless play has yet to decide that.
    pub(crate) fn starter(&self) -> Option<Seat> {
        self.start_order.starter().or_else(|| mover_of(&self.game, &self.start)?.seat())
    }

    /// The legal first moves, in their order. A game with dice has none.
    pub(crate) fn openings(&self) -> Vec<String> {
        if self.game.inputs().has_dice() {
            return Vec::new();
        }
        let moves = legal_moves(&self.game, &self.start).into_iter();
        moves.map(|choice| self.game.notation(&self.start, choice)).collect()
    }
}
