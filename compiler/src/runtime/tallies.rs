//! Tallies on their way from a machine to the host.

use std::sync::atomic::{AtomicU64, Ordering};

use ludometer_rules::{Label, Seat, Tally};

use super::machine::{Machine, Root};
use crate::exit::{Exit, Result, ensure};
use crate::value::{Layout, Value};

/// The most labels, and the most calls between two looks of the host's.
const MOST: usize = 1 << 20;

impl Machine {
    /// The number of a label in this machine.
    pub(super) fn label_of(&mut self, name: Value, place: Value, item: Value) -> Result<i64> {
        static IDS: AtomicU64 = AtomicU64::new(0);
        // Only a text can be deep, and the bytes of that stand for it.
        self.spare_bytes.clear();
        for part in [name, place, item] {
            let bytes = if part.is_deep() { self.heap.bytes(&part) } else { &[] };
            let word = if part.is_deep() { (bytes.len() as u64) << 3 | 2 } else { part.0 };
            self.spare_bytes.extend(word.to_le_bytes());
            self.spare_bytes.extend(bytes);
        }
        if let Some(&number) = self.label_numbers.get(&self.spare_bytes) {
            return Ok(number);
        }
        let text = |part: Value| match (part.as_int(), part.halves().map(|it| it.0 as i64 >> 3)) {
            (Some(number), _) => Some(number.to_string()),
            (_, [x, y]) if part.is(Layout::PAIR) => Some(format!("{x},{y}")),
            _ => part.is_text().then(|| self.heap.text(&part).to_owned()),
        };
        let (id, name) = (IDS.fetch_add(1, Ordering::Relaxed), self.heap.text(&name).to_owned());
        let label = Label { id, name, place: text(place), item: text(item) };
        // Python would take an address out of an item.
        let has_address = label.item.as_ref().is_some_and(|item| item.contains("0x"));
        let number = self.labels.len();
        ensure(number < MOST && !has_address, Exit::Unsupported)?;
        self.labels.push(label);
        Ok(*self.label_numbers.entry(self.spare_bytes.clone()).or_insert(number as i64))
    }

    #[inline]
    pub(super) fn note_tally(&mut self, label: i64, amount: i64, seat: Value) -> Result<()> {
        self.ensure_in_play()?;
        ensure(self.tallies.len() < MOST, Exit::Unsupported)?;
        let seat = if seat.is_int() { seat } else { self.root(Root::Mover) };
        self.tallies.push((label as u32, Seat::new(seat.0 as usize / 8), amount));
        Ok(())
    }

    #[inline]
    pub(crate) fn tell_tallies(&mut self, tally: &mut impl Tally) {
        for (label, seat, amount) in self.tallies.drain(..) {
            tally.add_labelled(&self.labels[label as usize], seat, amount);
        }
    }
}
