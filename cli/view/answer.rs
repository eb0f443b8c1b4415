//! The answer of `compare`, `ladder` or `tune`: its sentences, then its tables.

use itertools::Itertools;
use ludometer_analysis::answers::{Answer, Listing};
use ludometer_analysis::summary::Summary;
use ludometer_sim::study::Study;

use super::{TextTable, wrapped};

pub(super) fn answer(answer: &Answer, study: &Study, summary: &Summary) -> String {
    let sentences = answer.sentences().iter().map(|sentence| wrapped(sentence, "  ")).join("");
    let listings = answer.listings(study, &summary.matchups);
    [sentences].into_iter().chain(listings.into_iter().map(listing)).join("\n")
}

fn listing(listing: Listing) -> String {
    let legend =
        wrapped(&listing.legend.replacen("percentage points", "percentage points (pp)", 1), "");
    format!("{}\n{legend}", TextTable::from(listing))
}
