//! What games count under one name, by the numbers of their seats and places.

use ludometer_rules::Seat;

/// The amounts of the game in play by seat, and those of all the games by place.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    /// What each seat has counted in the game in play.
    pub(super) open: [i64; Seat::LIMIT],
    /// A store to a place that a die has only just chosen can hold up the next turn's loads, which
    /// halves the pace of a race. So amounts first wait in line, each seat's apart.
    queues: [Queue; Seat::LIMIT],
    by_place: Vec<i64>,
}

/// Places, each with an amount that is yet to be added to it.
#[derive(Clone, Debug)]
struct Queue {
    len: usize,
    entries: [(u32, i32); Self::ROOM],
}

impl Queue {
    const ROOM: usize = 128;
}

impl Default for Queue {
    fn default() -> Self {
        Self { len: 0, entries: [(0, 0); Self::ROOM] }
    }
}

impl Counts {
    /// Adds `amount` to the sum of `place` alone. An amount of 0 takes no branch.
    #[inline(always)]
    pub(super) fn add_to_place(&mut self, seat: Seat, amount: i32, place: u32) {
        let queue = &mut self.queues[seat.index()];
        queue.entries[queue.len % Queue::ROOM] = (place, amount);
        queue.len += usize::from(amount != 0);
        if queue.len == Queue::ROOM {
            self.drain(seat);
        }
    }

    /// Adds a `sum` of many amounts to that of `place`.
    pub(super) fn add_sum(&mut self, place: u32, sum: i64) {
        self.by_place.resize(self.by_place.len().max(place as usize + 1), 0);
        self.by_place[place as usize] += sum;
    }

    #[cold]
    #[inline(never)]
    fn drain(&mut self, seat: Seat) {
        let Queue { len, entries } = &mut self.queues[seat.index()];
        let entries = &entries[..std::mem::take(len)];
        // No place has a bit that this lacks, and it is quicker to find than the highest.
        let bound = entries.iter().fold(0, |bits, &(place, _)| bits | place) as usize;
        self.by_place.resize(self.by_place.len().max(bound + 1), 0);
        let sums = &mut self.by_place[..];
        let mut add = |(place, amount): (u32, i32)| sums[place as usize] += i64::from(amount);
        // Several are copied at a time, so that their loads all come before their stores.
        let (groups, rest) = entries.as_chunks::<4>();
        groups.iter().for_each(|&group| group.into_iter().for_each(&mut add));
        rest.iter().copied().for_each(add);
    }

    /// Takes the sum of each place.
    pub(super) fn take_by_place(&mut self) -> Vec<i64> {
        Seat::all(Seat::LIMIT).for_each(|seat| self.drain(seat));
        std::mem::take(&mut self.by_place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_amount_reaches_its_place() {
        let (mut counts, mut expected) = (Counts::default(), [0; 37]);
        for step in 0..5000 {
            let (amount, place) = (step % 7 - 2, (step * step % 37) as usize);
            counts.add_to_place(Seat::new(step as usize % 3), amount, place as u32);
            expected[place] += i64::from(amount);
        }
        assert_eq!(counts.take_by_place()[..37], expected);
    }
}
