//! Tallies that are kept to be told later.

use ludometer_rules::{Label, Seat, Tally};

#[derive(Clone, Default)]
pub(super) struct TallyBuffer(Vec<(Label, Seat, i64)>);

impl TallyBuffer {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn tell(&self, tally: &mut impl Tally) {
        self.0.iter().for_each(|(label, seat, amount)| tally.add_labelled(label, *seat, *amount));
    }
}

impl Tally for TallyBuffer {
    fn add(&mut self, _: usize, _: Seat, _: i32) {}

    fn add_at(&mut self, _: usize, _: Seat, _: i32, _: u32) {}

    fn add_labelled(&mut self, label: &Label, seat: Seat, amount: i64) {
        self.0.push((label.clone(), seat, amount));
    }
}
