//! Tallies on their way from a machine to the host.

use std::fmt::Write;
use std::ops::Range;

use ludometer_rules::{Seat, Tally};

use crate::runtime::machine::{Machine, Tallied};
use crate::value::{Layout, Value};

/// Calls of `tally` that are yet to be told.
#[derive(Clone, Default)]
pub(super) struct Untold {
    texts: String,
    calls: Vec<(Seat, i64, Texts)>,
}

/// Where a call's name, place and item are in the texts.
type Texts = [Option<Range<usize>>; 3];

impl Untold {
    pub(super) fn is_empty(&self) -> bool {
        self.calls.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.texts.clear();
        self.calls.clear();
    }

    pub(super) fn tell(&self, tally: &mut impl Tally) {
        for (seat, amount, texts) in &self.calls {
            let [name, place, item] = texts.clone().map(|range| range.map(|it| &self.texts[it]));
            tally.add_named(name.unwrap_or_default(), *seat, *amount, place, item);
        }
    }
}

impl Tally for Untold {
    fn add(&mut self, _: usize, _: Seat, _: i32) {}

    fn add_at(&mut self, _: usize, _: Seat, _: i32, _: u32) {}

    fn add_named(
        &mut self,
        name: &str,
        seat: Seat,
        amount: i64,
        place: Option<&str>,
        item: Option<&str>,
    ) {
        let mut keep = |text: &str| {
            self.texts.push_str(text);
            self.texts.len() - text.len()..self.texts.len()
        };
        let texts = [Some(keep(name)), place.map(&mut keep), item.map(&mut keep)];
        self.calls.push((seat, amount, texts));
    }
}

/// Call it before the machine is collected.
pub(super) fn tell_tallies(machine: &mut Machine, tally: &mut impl Tally) {
    let Machine { heap, tallies, spare_text, .. } = machine;
    for Tallied { name, amount, seat, place, item } in tallies.drain(..) {
        spare_text.clear();
        _ = match (place.as_int(), place.halves().map(|half| half.0 as i64 >> 3)) {
            (Some(number), _) => write!(spare_text, "{number}"),
            (_, [x, y]) if place.is(Layout::PAIR) => write!(spare_text, "{x},{y}"),
            _ if place.is_text() => spare_text.write_str(heap.text(&place)),
            _ => Ok(()),
        };
        let (place, item) = (
            (place != Value::NONE).then_some(&**spare_text),
            item.is_text().then(|| heap.text(&item)),
        );
        tally.add_named(heap.text(&name), Seat::new(seat as usize), amount, place, item);
    }
}
