//! Whether the seats of a graph's game take their turns in order, so that its length tells its rounds.

use ludometer_rules::{Mover, Seat, Seats, Turn};

use super::draft::Target;

pub(super) struct Rotation {
    seats: usize,
    /// By the state's number: whose turn it is, and whose it would be by each way of getting there.
    movers: Vec<Option<Mover>>,
    due: Vec<Seats>,
}

impl Rotation {
    /// For a game whose start comes after so many `turns`.
    pub(super) fn new(seats: usize, turns: u32) -> Self {
        Self { seats, movers: Vec::new(), due: vec![Seat::new(turns as usize % seats).into()] }
    }

    /// Takes note of the state with this `number`, in which the game goes on.
    pub(super) fn add(&mut self, number: usize, mover: Mover, targets: &[Target]) {
        self.movers.resize(number, None);
        self.movers.push(Some(mover));
        let seat = mover.seat().unwrap_or_default();
        for &target in targets {
            if let Target::State { number, turn, .. } = target {
                let number = number as usize;
                self.due.resize(self.due.len().max(number + 1), Seats::NONE);
                let next = if turn == Turn::Ends { seat.next(self.seats) } else { seat };
                self.due[number] = self.due[number] | next.into();
            }
        }
    }

    pub(super) fn holds(&self) -> bool {
        self.movers.iter().zip(&self.due).all(|(mover, &due)| match *mover {
            None => true,
            Some(Mover::Seat(seat)) => due == seat.into(),
            Some(Mover::Together(_) | Mover::Undecided) => false,
        })
    }
}
