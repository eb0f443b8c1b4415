//! A ladder in sentences.

use itertools::Itertools;
use ludometer_sim::study::Metric;

use super::meetings::Meetings;
use super::rating::{Rating, by_skill, spelled};
use crate::answers::phrases::phrase;
use crate::figures::Figures;
use crate::stats::{Confidence, Elo, Ratings};
use crate::text::{Unit, Wording};

/// A meeting that misses its ratings by more than chance, and by this much Elo, does not fit them.
const MAX_RESIDUAL: f64 = 25.0;

pub(super) const UNRANKED: &str = "Too many games went unfinished to rank the bots.";
pub(super) const NO_CLEAR_LEAD: &str = "No bot is clearly stronger than another";

/// All that is known of how the bots rank.
pub(super) struct Standings<'a> {
    pub(super) ratings: &'a [Rating],
    pub(super) meetings: &'a Meetings,
    pub(super) fit: &'a Ratings,
    pub(super) confidence: Confidence,
}

impl Standings<'_> {
    /// The bots that have a rating, from the strongest down, and the others.
    fn rated(&self) -> (Vec<usize>, Vec<usize>) {
        by_skill(self.ratings).into_iter().rev().partition(|&it| self.ratings[it].elo.is_some())
    }

    /// Whether the strongest leads the weakest in the finished games, and however the others would end.
    fn clear_leads(&self) -> [bool; 2] {
        let (rated, _) = self.rated();
        let [top, .., bottom] = rated[..] else { return [false; 2] };
        // The two ends were picked from all the pairs, so chance gets that many tries.
        let strict = self.confidence.shared_among(rated.len() * (rated.len() - 1) / 2);
        let seems_clear = self.fit.gap(top, bottom, strict).is_some_and(Elo::is_positive);
        [
            seems_clear,
            seems_clear && self.worst_gap(top, bottom, strict).is_some_and(Elo::is_positive),
        ]
    }

    pub(super) fn skill_counts(&self) -> bool {
        self.clear_leads()[1]
    }

    pub(super) fn sentences(&self, figures: &[Figures]) -> Vec<String> {
        let (rated, unrated) = self.rated();
        let mut sentences = match rated[..] {
            [top, .., bottom] => self.ranking(&rated, [top, bottom], figures),
            _ => Vec::new(),
        };
        if !unrated.is_empty() {
            sentences.push(format!(
                "There is no rating for {}, as no finished game links it to {}.",
                phrase(unrated.iter().rev().map(|&it| self.bot(it))),
                self.bot(0)
            ));
        }
        sentences
    }

    fn bot(&self, place: usize) -> &str {
        &self.ratings[place].label
    }

    /// The lead of `leader` over `chaser`, had the unfinished games all gone against it.
    fn worst_gap(&self, leader: usize, chaser: usize, confidence: Confidence) -> Option<Elo> {
        let worst = self.meetings.fit_against(leader, chaser);
        worst.as_ref().unwrap_or(self.fit).gap(leader, chaser, confidence)
    }

    /// `rated` go from the strongest down.
    fn ranking(
        &self,
        rated: &[usize],
        [top, bottom]: [usize; 2],
        figures: &[Figures],
    ) -> Vec<String> {
        let is_open = |&(leader, chaser): &(usize, usize)| {
            self.meetings.have_unfinished(leader, chaser)
                && self
                    .worst_gap(leader, chaser, self.confidence)
                    .is_some_and(|it| it.estimate <= 0.0)
        };
        let open = rated.iter().copied().tuple_windows().filter(is_open).collect_vec();
        let gap = spelled(Unit::Plain, self.fit.gap(top, bottom, self.confidence));
        let [seems_clear, is_clear] = self.clear_leads();
        let is_top_open = open.iter().any(|&(leader, _)| leader == top)
            || self.ratings.iter().any(|rating| rating.elo.is_none());

        let (strongest, weakest) = (self.bot(top), self.bot(bottom));
        let mut sentences = vec![match (is_clear, is_top_open) {
            (true, false) => {
                format!("Skill counts: {strongest} rates highest, {gap} Elo above {weakest}.")
            }
            (true, true) => format!(
                "Skill counts: {strongest} is stronger than {weakest}. But too many games went \
                 unfinished to say which bot is strongest."
            ),
            _ if seems_clear || !open.is_empty() => UNRANKED.to_owned(),
            _ => format!(
                "{NO_CLEAR_LEAD}: the widest gap, of {strongest} over {weakest}, is {gap}{}.",
                if gap == "unknown" { "" } else { " Elo" }
            ),
        }];
        let undecided =
            if seems_clear && !is_clear && open.is_empty() { vec![(top, bottom)] } else { open };
        let leads = phrase(
            undecided.iter().map(|&(a, b)| format!("of {} over {}", self.bot(a), self.bot(b))),
        );
        sentences.extend(
            (!leads.is_empty()).then(|| format!("Unfinished games could undo the lead {leads}.")),
        );
        if is_clear {
            let is_close = |&&place: &&usize| {
                let gaps = [
                    self.fit.gap(top, place, self.confidence),
                    self.worst_gap(top, place, self.confidence),
                ];
                !gaps.into_iter().flatten().all(Elo::is_positive)
            };
            let close = phrase(
                rated[1..].iter().filter(|it| !is_top_open && is_close(it)).map(|&it| self.bot(it)),
            );
            sentences.extend((!close.is_empty()).then(|| {
                format!("The rating of {strongest} could not be told from that of {close}.")
            }));
            if let [Some(weak), Some(strong)] = [bottom, top].map(|it| self.ratings[it].self_play) {
                sentences.extend(trend(&figures[weak], &figures[strong]));
            }
        }
        sentences
    }

    /// Tells of the meeting that the ratings fit worst, if they clearly do not fit it.
    pub(super) fn misfit(&self) -> Option<String> {
        let confidence = self.confidence.shared_among(self.meetings.all.len());
        let residuals = self.meetings.all.iter().filter_map(|meeting| {
            Some((meeting, self.fit.residual(meeting.player, &meeting.seatings, confidence)?))
        });
        let (meeting, residual) = residuals.max_by(|a, b| a.1.elo.total_cmp(&b.1.elo))?;
        let decimals = Unit::Percent.decimals(residual.scored.low, residual.scored.high);
        (residual.elo > MAX_RESIDUAL).then(|| {
            format!(
                "one rating per bot does not fit the cross table: {} scores {} against {}, where the \
                 ratings give {}. So a rating depends on who else plays; go by the cross table",
                self.bot(meeting.player),
                Unit::Percent.fixed(residual.scored.estimate, decimals),
                self.bot(meeting.table),
                Unit::Percent.fixed(residual.expected, decimals),
            )
        })
    }
}

/// What changes between the weakest bot's games against itself and the strongest's.
fn trend(weak: &Figures, strong: &Figures) -> Option<String> {
    let is_open = weak.is_cut_short() || strong.is_cut_short();
    let clause = |metric: Metric| {
        let Wording { name, level, noun, .. } = Wording::of(&metric);
        let noun = if level == Unit::Percent { String::new() } else { format!(" {noun}") };
        let (from, to) = weak.read(&metric).zip(strong.read(&metric))?;
        let write = |it| if is_open { level.with_interval(it) } else { level.rounded(it) };
        let [before, after] = [from.reported()?, to.reported()?].map(write);
        Some(match (to.range().low > from.range().high, to.range().high < from.range().low) {
            (true, _) => format!("the {name} rises from {before} to {after}{noun}"),
            (_, true) => format!("the {name} falls from {before} to {after}{noun}"),
            _ => format!("the {name} shows no clear change"),
        })
    };
    let has_draws = weak.totals.draws + strong.totals.draws > 0;
    let clauses = [
        clause(Metric::Imbalance)
            .filter(|_| weak.sides().count() > 2 || weak.totals.starter().is_none()),
        clause(Metric::FirstMoveAdvantage),
        clause(Metric::DrawRate).filter(|_| has_draws),
    ];
    let clauses = phrase(clauses.into_iter().flatten());
    let (weak, strong) = (&weak.bot_labels[0], &strong.bot_labels[0]);
    (!clauses.is_empty())
        .then(|| format!("From {weak} to {strong}, each playing itself, {clauses}."))
}
