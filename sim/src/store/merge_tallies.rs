//! The tallies of a merge: each game's once, from the first part that holds them.

use std::collections::BTreeMap;
use std::ops::Range;

use ludometer_rules::Seat;
use ludometer_rules::text::a_few;

use super::coverage::{Coverage, Gap};
use super::part::add_counted;
use super::table::{self, TableKind, TallyBatch};
use super::verify::Replayer;
use super::{FolderWriter, Manifest, Part};
use crate::play::guard::guard;
use crate::{Result, Tallies, ensure};

/// The parts that are taken, each with its games that no earlier one holds.
pub(super) struct TallySelection<'p>(Vec<(&'p Part, Vec<Gap>)>);

impl<'p> TallySelection<'p> {
    /// Chooses among `offered` what the `kept` parts lack. It refuses tallies beyond their limits,
    /// and the loss of any that cannot be counted again.
    pub(super) fn new(
        replayer: &dyn Replayer,
        manifest: &Manifest,
        kept: &[Part],
        offered: &[&'p Part],
    ) -> Result<Self> {
        let mut coverage = Coverage::of(kept.iter().flat_map(|part| &part.spans));
        let (mut taken, mut left_out) = (Vec::new(), Vec::new());
        let mut counted = Part::counted_in(kept)?;
        for &part in offered {
            let (fresh, own) = (coverage.lacking(&part.spans), part.counted()?);
            // Its sums by place are of all its games together, so it can then be taken only whole.
            let has_places =
                own.values().flat_map(|it| it.places.values()).any(|it| !it.is_empty());
            if has_places && !part.is_just(&fresh) {
                left_out.extend(part.spans.iter().cloned());
            } else if !fresh.is_empty() {
                coverage.claim(&part.spans);
                add_counted(&mut counted, &own);
                taken.push((part, fresh));
            }
        }
        let matchups = &manifest.study.matchups;
        for (&matchup, counted) in &counted {
            counted.check_limits().map_err(|error| error.within(&matchups[matchup].label))?;
        }
        let mut lost = coverage.lacking(&left_out);
        lost.retain(|gap| !replayer.may_play(&matchups[gap.matchup]));
        ensure!(
            lost.is_empty(),
            "the shards overlap, so their tallies by place must be counted again for {}; add \
                 --trust to run the stored Python files, or merge shards that do not overlap",
            a_few(&lost)
        );
        Ok(Self(taken))
    }

    pub(super) fn store(self, writer: &mut FolderWriter) -> Result<()> {
        for (part, fresh) in self.0 {
            if part.is_just(&fresh) {
                writer.copy_in(part)?;
            } else {
                writer.store(TableKind::Tallies, vec![cut(part, &fresh)?.encode()?])?;
            }
        }
        Ok(())
    }
}

/// The tallies of some `games` of a `part` that has no places.
fn cut(part: &Part, games: &[Gap]) -> Result<TallyBatch> {
    let mut rows: BTreeMap<(usize, u64), Vec<table::StoredTally>> = BTreeMap::new();
    table::decode_tallies(part.read()?.into(), |row| {
        rows.entry((row.matchup, row.game)).or_default().push(row);
    })?;
    let (counted, mut batch) = (part.counted()?, TallyBatch::default());
    for &Gap { matchup, games: Range { start, end } } in games {
        let mut tallies = Tallies::default();
        let names: Vec<_> = counted.get(&matchup).iter().flat_map(|it| it.places.keys()).collect();
        guard(|| {
            tallies.declare(&names);
            for (&(_, game), rows) in rows.range((matchup, start)..(matchup, end)) {
                for row in rows {
                    tallies.add_named(&row.name, row.seat, row.amount, None, row.item.as_deref());
                }
                tallies.end_game(game, Seat::LIMIT);
            }
        })?;
        batch.add(matchup, start..end, &tallies);
    }
    Ok(batch)
}
