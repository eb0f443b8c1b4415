//! What a program asks of its referee, and tells it: rolls, moves, points and the end of the game.

use ludometer_rules::Seat;

use super::draws::Request;
use super::heap::{Register, ensure_writable};
use super::image::FunctionId;
use super::machine::{Machine, Root};
use crate::exit::{Exit, Result, ensure};
use crate::value::Value;

impl Machine {
    pub(super) fn ensure_in_play(&self) -> Result<()> {
        ensure(self.heap[Register::IsBarred] == 0, Exit::Unsupported)
    }

    /// Counts an input among so many, where a pause would ask the referee. It gives whose that is.
    #[inline(always)]
    fn begin_draw(&mut self, kind: i64, count: i64, actor: Value) -> Result<(usize, u32)> {
        self.ensure_in_play()?;
        let count =
            u32::try_from(count).ok().filter(|&count| count > 0).ok_or(Exit::Unsupported)?;
        let seat = if actor.is_int() { actor } else { self.root(Root::Mover) };
        self.draws.left = self.draws.left.checked_sub(1).ok_or(Exit::Paused)?;
        self.draws.kinds |= Request::of(kind).bit();
        self.heap[Register::Effects] += 1;
        Ok((seat.0 as usize / 8 % Seat::LIMIT, count))
    }

    #[inline(always)]
    pub(super) fn draw_face(&mut self, kind: i64, count: i64) -> Result<i64> {
        let (seat, count) = self.begin_draw(kind, count, Value::NONE)?;
        Ok(self.draws.streams.dice[seat].below(count).into())
    }

    #[inline(always)]
    pub(super) fn draw_move(
        &mut self,
        kind: i64,
        count: i64,
        actor: Value,
        moves: Value,
    ) -> Result<i64> {
        let (seat, count) = self.begin_draw(kind, count, actor)?;
        let index = match self.draws.raters[seat] {
            Some(rater) if count > 1 => self.draw_best(rater, seat, moves, count)?,
            _ => self.draws.streams.picks[seat].pick(count),
        };
        self.draws.opening.get_or_insert(index);
        Ok(index.into())
    }

    /// Draws all the items of `pool` and puts them back in that order, if it is small enough.
    pub(super) fn deal(&mut self, pool: Value) -> Result<bool> {
        const MOST: usize = 128;
        let items = self.heap.span(pool);
        ensure_writable(pool)?;
        if items.len > MOST {
            return Ok(false);
        }
        let mut places: [u8; 2 * MOST] = std::array::from_fn(|place| place as u8);
        let undealt = self.list_from(pool)?;
        let undealt = self.heap.span(undealt).start;
        for (at, count) in items.range().zip((1..=items.len as i64).rev()) {
            let drawn = self.draw_face(Request::Deal as i64, count)? as usize % MOST;
            self.heap[at] = self.heap[undealt + usize::from(places[drawn])];
            // A fixed length takes no branch on what was drawn.
            places.copy_within(drawn + 1..drawn + MOST, drawn);
        }
        Ok(true)
    }

    #[inline(never)]
    fn draw_best(
        &mut self,
        rater: FunctionId,
        seat: usize,
        moves: Value,
        count: u32,
    ) -> Result<u32> {
        // No handler of the file's may catch what a strategy raises.
        let best = self.call_hook(rater, [moves, self.root(Root::Strategies), Value::NONE]);
        let best =
            best.map_err(|exit| if exit == Exit::Time { exit } else { Exit::Unsupported })?;
        self.set_root(Root::Strategies, Value::NONE);
        let picks = &mut self.draws.streams.picks[seat];
        if !best.is_sequence() {
            return Ok(picks.below(count));
        }
        match self.heap.items(best) {
            [] => Err(Exit::Unsupported),
            best => Ok((best[picks.pick(best.len() as u32) as usize].0 >> 3) as u32),
        }
    }

    pub(super) fn offer_strategies(&mut self, strategies: Value) -> Result<()> {
        self.set_root(Root::Strategies, strategies);
        Ok(())
    }

    /// `seats` has a bit for each seat that was named, or that leads.
    pub(super) fn end_game(&mut self, kind: Value, seats: Value) -> Result<()> {
        self.ensure_in_play()?;
        (self.heap[Register::Request], self.heap[Register::Count]) = (kind.0, seats.0);
        Err(Exit::GameOver)
    }

    /// Notes the number of the next seat: its points, or its evaluation.
    pub(super) fn note_number(&mut self, number: Value) -> Result<()> {
        self.points.push(self.real(number)?);
        Ok(())
    }
}
