//! A ruling in sentences, which the terminal, Markdown and JUnit share.

use itertools::Itertools;
use ludometer_sim::study::Metric;

use super::{Change, Finding, Ruling, Shift, Verdict};
use crate::format::{Unit, count, counted};

/// The most matchups that are told of one by one, which keeps a summary within a comment's size.
const MAX_TOLD: usize = 20;

impl Verdict {
    /// The word that JSON uses.
    pub fn word(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Inconclusive => "inconclusive",
            Self::Fail => "fail",
        }
    }
}

/// The verdict in one sentence.
pub(super) fn answer(verdict: Verdict, findings: &[Finding]) -> String {
    let all = counted(findings.len() as u64, "matchup");
    let among = |holds: &dyn Fn(&Finding) -> bool| {
        let some = findings.iter().filter(|it| it.verdict == verdict && holds(it)).count();
        (some > 0).then(|| format!("{} of {all}", count(some as u64)))
    };
    match (verdict, among(&|it| !it.unchanged)) {
        (_, None) => {
            let games = counted(findings.iter().map(|it| it.baseline_games).sum(), "game");
            format!("The check passed: no move or roll changed in {games} of {all}.")
        }
        (Verdict::Pass, Some(some)) => format!(
            "The check passed: the games are not the baseline's in {some}, but every figure is \
             within its tolerance."
        ),
        (Verdict::Inconclusive, Some(some)) => format!(
            "The check is inconclusive: in {some}, the games cannot tell whether a figure is within \
             its tolerance."
        ),
        (Verdict::Fail, Some(_)) => {
            let changed = among(&|it| it.differences.is_empty());
            let moved = among(&|it| !it.differences.is_empty());
            let changed = changed.map(|some| format!("games changed in {some}"));
            let moved = moved.map(|some| format!("a figure moved beyond its tolerance in {some}"));
            format!("The check failed: {}.", changed.into_iter().chain(moved).join(", and "))
        }
    }
}

impl Ruling {
    /// The matchups that are worth telling of, the worst first.
    pub fn told(&self) -> impl Iterator<Item = &Finding> {
        self.worst_first().filter(|finding| !finding.unchanged).take(MAX_TOLD)
    }

    /// Every matchup: by its verdict, and then those that changed before those that did not.
    pub(crate) fn worst_first(&self) -> impl Iterator<Item = &Finding> {
        self.matchups.iter().sorted_by_key(|it| (std::cmp::Reverse(it.verdict), it.unchanged))
    }

    /// What is left to say after those.
    pub fn closing(&self) -> Vec<String> {
        let changed = self.matchups.iter().filter(|finding| !finding.unchanged).count();
        let (untold, same) = (changed.saturating_sub(MAX_TOLD), self.matchups.len() - changed);
        let matchups = |number: usize| counted(number as u64, "other matchup");
        let mut sentences = Vec::new();
        if untold > 0 {
            sentences.push(format!("Games changed in {} too; --json lists all.", matchups(untold)));
        }
        if changed > 0 && same > 0 {
            sentences.push(format!("Nothing changed in {}.", matchups(same)));
        }
        if self.told().any(|finding| !finding.differences.is_empty()) {
            sentences.push(format!(
                "The intervals hold all together at {} confidence. Shares move by percentage points.",
                Unit::Percent.exact(self.confidence)
            ));
        }
        sentences.extend(self.next_steps());
        sentences
    }

    /// A revision that may explain the changes, and how to accept them.
    pub(crate) fn next_steps(&self) -> impl Iterator<Item = String> {
        let revision = self.revision.as_ref().filter(|_| self.told().next().is_some());
        let revision = revision.map(|it| format!("In the baseline, {}.", it.replace('`', "")));
        let bless = (self.verdict == Verdict::Fail).then(|| {
            format!(
                "If the change is meant, run the check with --bless, and commit {}.",
                self.baseline
            )
        });
        revision.into_iter().chain(bless)
    }
}

impl Finding {
    /// What was edited, what would settle the verdict, and last which game changed.
    pub fn sentences(&self) -> Vec<String> {
        let resized = (self.totals.games != self.baseline_games).then(|| {
            let (was, now) = (counted(self.baseline_games, "game"), count(self.totals.games));
            format!("The baseline has {was}, and this check {now}.")
        });
        let advice = (self.verdict == Verdict::Inconclusive).then(|| self.advice());
        let change = self.change.as_ref().map(Change::sentence);
        self.edits.iter().cloned().chain(resized).chain(advice).chain(change).collect()
    }

    fn advice(&self) -> String {
        let open = || self.differences.iter().filter(|it| it.verdict == Verdict::Inconclusive);
        let most = |games: fn(&Shift) -> Option<u64>| {
            open().try_fold(0, |most: u64, shift| Some(most.max(games(shift)?))).map(count)
        };
        let rebless = "bless with that many as things were before the change, and check again";
        let proviso = "That passes a figure that has not moved; one near the edge takes more.";
        match (most(|it| it.games_needed), most(|it| it.games_needed_with_this_baseline)) {
            (_, Some(alone)) => format!(
                "About {alone} games are needed, and the baseline can stay: give this matchup that \
                 many, and check again. {proviso}"
            ),
            (Some(both), None) => {
                format!("About {both} games are needed, in the baseline too: {rebless}. {proviso}")
            }
            _ if open().any(|shift| shift.difference.is_none()) => {
                "A figure is undefined, now or in the baseline: raise max_turns if no game \
                 finishes, or drop that tolerance."
                    .to_owned()
            }
            _ => "No number of games would show a figure to be within so small a tolerance: widen it."
                .to_owned(),
        }
    }
}

impl Change {
    fn sentence(&self) -> String {
        let which = match (self.game, self.among.unwrap_or_default()) {
            (Some(game), _) if self.is_first => format!("Game {game} is the first that changed"),
            (Some(game), _) => {
                format!("Game {game} changed, as did earlier ones that the baseline cannot name")
            }
            (None, [first, last]) => format!(
                "Several of games {first} to {last} changed, but the baseline cannot tell which"
            ),
        };
        format!("{which}. To replay {}:", if self.game.is_some() { "it" } else { "them" })
    }
}

impl Shift {
    /// The columns of words in a table of shifts.
    pub const WORDS: [&str; 2] = ["figure", "verdict"];
    /// The columns of numbers that follow them.
    pub const NUMBERS: [&str; 4] = ["baseline", "now", "difference", "tolerance"];

    /// Its row in that table.
    pub fn cells(&self) -> [String; 6] {
        let (level, step) = match self.metric {
            Metric::FirstMoveAdvantage => (Unit::Points, Unit::Points),
            Metric::DrawRate | Metric::UnfinishedRate => (Unit::Percent, Unit::Points),
            Metric::MeanTurns => (Unit::Plain, Unit::Signed),
        };
        let figure = |value: Option<f64>| match (value, self.difference) {
            (Some(value), Some(it)) if it.low < it.high => level.value(value, it.low, it.high),
            (Some(value), _) => level.exact(value),
            (None, _) => "-".to_owned(),
        };
        let difference = self.difference.map(|it| step.with_interval(it.estimate, it.low, it.high));
        [
            self.metric.to_string(),
            self.verdict.word().to_owned(),
            figure(self.baseline),
            figure(self.now),
            difference.unwrap_or_else(|| "-".to_owned()),
            format!("±{}", step.exact(self.tolerance).trim_start_matches('+')),
        ]
    }
}
