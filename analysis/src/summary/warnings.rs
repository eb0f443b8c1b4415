//! What a reader should know before trusting a summary's figures.

use std::fmt;

use itertools::Itertools;
use ludometer_rules::Seat;
use ludometer_rules::text::quoted;
use ludometer_sim::runner::Inspector;
use ludometer_sim::store::{DistinctGames, Folder};
use ludometer_sim::study::{Group, Matchup, Study, shortened};
use serde::{Serialize, Serializer};

use crate::answers::Answer;
use crate::document::{Text, strong, text};
use crate::figures::Figures;
use crate::stats::{TallyTotals, Totals};
use crate::text::{cautions, count, counted};

/// The most warnings that an answer adds.
const MAX_CAVEATS: usize = 8;
const MAX_LABEL_CHARS: usize = 91;
/// Fewer games may all be drawn by chance.
const MIN_DRAWS_FOR_TEAMS: u64 = 5;
const GUESSED_ROUNDS: &str = "rounds, which are taken as turns ÷ seats and may be too few";
const LOST_POINTS: &str = "points, and its tallies do not tell them";

/// Something to know before trusting the figures, with the flag that fixes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The place in the study and the label of the group that it concerns; `None` for the whole folder.
    group: Option<(usize, String)>,
    /// The message, in lower case and without a full stop.
    message: String,
}

impl Warning {
    pub(crate) fn group(&self) -> Option<usize> {
        self.group.as_ref().map(|it| it.0)
    }

    /// What a report says. It may start with a user's name or file, so nothing is capitalised.
    pub(crate) fn text(&self) -> Text {
        let label = self.group.as_ref().map(|(_, label)| shortened(label, MAX_LABEL_CHARS) + ": ");
        text![strong("Warning:"), " ", label, Text::ticked(&self.message), "."]
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.group.iter().try_for_each(|(_, label)| write!(f, "{label}: "))?;
        f.write_str(&self.message)
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// At most one warning of each kind for each group, so that a grid does not raise thousands.
pub(super) fn of(
    inspector: &Inspector,
    folder: &Folder,
    figures: &[Figures],
    answer: Option<&Answer>,
) -> Vec<Warning> {
    let study = folder.study();
    let mut of_folder = Vec::from_iter(incomplete(folder));
    if study.tries_moves() && folder.is_complete() && figures.iter().any(|it| it.moves.is_none()) {
        of_folder.push("the moves have not been tried; run the `moves` command again".to_owned());
    }
    of_folder.extend(answer.into_iter().flat_map(Answer::caveats).take(MAX_CAVEATS).cloned());
    let is_check = matches!(answer, Some(Answer::Check { .. }));
    if !is_check {
        let seen =
            figures.iter().flat_map(|it| &it.sample.tallies).flat_map(TallyTotals::known_names);
        of_folder.extend(cautions::unseen_tallies(study, seen));
    }
    of_folder.extend(study.board_files().flat_map(|file| &file.left_out).unique().cloned());
    of_folder.extend(repeated_games(&study.matchups, figures));
    let mut warnings =
        of_folder.into_iter().map(|message| Warning { group: None, message }).collect_vec();

    // `tune` evens out the seats for the bots that it is given, as a handicap does.
    let is_tune = matches!(answer, Some(Answer::Tune(_)));
    for (place, group) in study.groups.iter().enumerate() {
        let range = study.matchups_of(place);
        let (matchups, figures) = (&study.matchups[range.clone()], &figures[range]);
        let lacks = |has_gap: fn(&Folder, usize) -> bool| {
            figures.iter().any(|it| has_gap(folder, it.matchup))
        };
        let messages = [
            unfinished(matchups, figures),
            one_game(matchups, figures),
            different_bots(group, figures).filter(|_| !is_tune),
            assumed_limit(figures),
            lacking_tallies(figures),
            lacking_metric(study, group, figures).filter(|_| !is_check),
            only_draws(matchups, figures),
            lacks(Folder::lacks_true_rounds).then(|| stored_without(GUESSED_ROUNDS)),
            lacks(Folder::lacks_points).then(|| stored_without(LOST_POINTS)),
        ];
        let messages =
            of_title(inspector, figures).into_iter().chain(messages.into_iter().flatten());
        let group = || Some((place, group.label.clone()));
        warnings.extend(messages.map(|message| Warning { group: group(), message }));
    }
    warnings
}

/// What the title warns of in the first of a group's variants that has a warning.
fn of_title(inspector: &Inspector, figures: &[Figures]) -> Vec<String> {
    let warnings = |it: &Figures| Some(inspector.variant(it.matchup)?.warnings());
    let mut all = figures.iter().filter_map(|it| Some((it, warnings(it)?)));
    let Some((first, warnings)) = all.find(|(_, warnings)| !warnings.is_empty()) else {
        return Vec::new();
    };
    let is_of_all = figures.iter().all(|it| it.variant == first.variant);
    let place = if is_of_all { String::new() } else { format!("in {}, ", quoted(&first.name)) };
    warnings.iter().map(|warning| format!("{place}{warning}")).collect()
}

/// Says how much of its study `folder` holds, unless that is all.
pub(crate) fn incomplete(folder: &Folder) -> Option<String> {
    let (stored, manifest) = (folder.stored_games(), folder.manifest());
    let share =
        format!("{} of the study's {}", count(stored), counted(manifest.study.games(), "game"));
    match manifest.shard {
        _ if folder.is_complete() => None,
        _ if manifest.study.is_undecided() => {
            Some("this folder is incomplete: run its `tune` again to finish the search".to_owned())
        }
        Some(shard) if stored == manifest.wanted_games() => Some(format!(
            "this folder is incomplete: it is shard {shard}, with {share}; join the shards with `merge`"
        )),
        _ => Some(format!(
            "this folder is incomplete: it holds {share}; run the study again to finish it"
        )),
    }
}

fn unfinished(matchups: &[Matchup], figures: &[Figures]) -> Option<String> {
    let unfinished: u64 = figures.iter().map(|figures| figures.totals.unfinished).sum();
    let games: u64 = figures.iter().map(|figures| figures.totals.games).sum();
    let cap = figures.first().filter(|_| unfinished > 0)?.max_turns;
    let remedy = if unfinished == games && matchups.iter().any(|it| it.rule_file.is_some()) {
        let lose = if matchups[0].sides().is_single() { "lose(), " } else { "" };
        format!(
            "see that turn() calls win(), {lose}tie() or finish(), since what it returns is ignored"
        )
    } else {
        "use bots that end their games".to_owned()
    };
    Some(format!(
        "{} of {} went unfinished after {}. They widen the intervals of scores and lengths; raise \
         --max-turns, or {remedy}",
        count(unfinished),
        counted(games, "game"),
        counted(cap.into(), "turn"),
    ))
}

fn lacking_metric(study: &Study, group: &Group, figures: &[Figures]) -> Option<String> {
    let mut named = study.named_metrics(std::slice::from_ref(group));
    let (name, why) = named.find_map(|metric| {
        figures.iter().find_map(|it| Some((&it.name, it.sample.lack(metric)?)))
    })?;
    Some(if figures.len() > 1 { format!("in {}, {why}", quoted(name)) } else { why })
}

/// Partners who share one total of points, or who lose by `tie()`, draw with each other in every game.
fn only_draws(matchups: &[Matchup], figures: &[Figures]) -> Option<String> {
    let finished: u64 = figures.iter().map(|it| it.totals.finished()).sum();
    let is_all_drawn = figures.iter().all(|Figures { totals, teams, .. }| {
        teams.is_none() && (totals.seats() == 1 || has_hidden_partners(totals))
    });
    let has_rivals = figures.iter().any(|it| it.totals.seats() > 1 && it.totals.draws > 0);
    let remedy = match matchups.first()?.rule_file {
        Some(_) => "declare `teams`, as `teams = [range(players)]` for a co-operative game",
        None if figures.iter().any(|it| it.points.is_some()) => "give its teams in `Game::sides`",
        None => return None,
    };
    (is_all_drawn && has_rivals && finished >= MIN_DRAWS_FOR_TEAMS).then(|| {
        let seats =
            if figures.iter().all(|it| it.totals.leaders_draws() == 0) { "all" } else { "several" };
        format!(
            "every game is a draw between {seats} seats; if some of them play together, {remedy}"
        )
    })
}

/// Whether every finished game is a draw, of which some two seats always have the same share.
fn has_hidden_partners(totals: &Totals) -> bool {
    let sharers = || totals.finishes().map(|(finish, _)| finish.ending().winners());
    let are_alike = |[a, b]: [Seat; 2]| sharers().all(|it| it.contains(a) == it.contains(b));
    totals.draws == totals.finished()
        && Seat::all(totals.seats()).array_combinations().any(are_alike)
}

/// Says what an earlier version left out of its games.
fn stored_without(what: &str) -> String {
    format!(
        "an earlier version stored its games without their {what}; run the study again into this \
         folder to count them"
    )
}

fn assumed_limit(figures: &[Figures]) -> Option<String> {
    let affected =
        figures.iter().filter_map(|it| Some((it.assumed_limit.as_ref()?, it.draw_rate?)));
    let (limit, rate) = affected.max_by(|a, b| a.1.estimate.total_cmp(&b.1.estimate))?;
    let start = if figures.len() > 1 { "up to " } else { "" };
    Some(format!("{start}{}", cautions::assumed_limit(limit, rate.estimate)))
}

fn lacking_tallies(figures: &[Figures]) -> Option<String> {
    let tallied = figures.iter().filter(|it| it.tallies.is_some());
    let (some, all) =
        tallied.fold((0, 0), |(some, all), it| (some + it.tally_sums.games, all + it.totals.games));
    (some < all).then(|| {
        format!(
            "its tallies are from {} of its {}; run the study again into this folder to count the \
             rest",
            count(some),
            counted(all, "game")
        )
    })
}

fn one_game(matchups: &[Matchup], figures: &[Figures]) -> Option<String> {
    // The corner of a grid may be a game with no choice in it, which no noise would fix.
    let is_corner = |matchup: &Matchup| {
        !matchup.cell.is_empty() && matchup.any_bot(|bot| bot.is_random() || bot.noise() > 0.0)
    };
    let repeated = matchups
        .iter()
        .zip(figures)
        .filter(|(matchup, figures)| figures.one_game && !is_corner(matchup));
    let repeated = repeated.count();
    let place = match (repeated, figures.len()) {
        (0, _) => return None,
        (_, 1) => String::new(),
        _ => format!("in {}, ", counted(repeated as u64, "matchup")),
    };
    Some(format!(
        "{place}the bots leave nothing to chance, so every game is the same game; for a sample, \
         give a bot some noise, as `noise=0.05`"
    ))
}

/// Of the matchups in which `expert` mostly repeats its games, this names the least varied.
fn repeated_games(matchups: &[Matchup], figures: &[Figures]) -> Option<String> {
    let by_expert = matchups.iter().zip(figures).filter(|(matchup, figures)| {
        !figures.one_game && matchup.any_bot(|bot| bot.expert_nodes().is_some())
    });
    let share = |(_, it): &(&str, DistinctGames)| it.count as f64 / it.among as f64;
    let counts = by_expert.filter_map(|(_, it)| Some((&*it.name, it.distinct_games?)));
    let (name, fewest) =
        counts.filter(|it| share(it) < 0.5).min_by(|a, b| share(a).total_cmp(&share(b)))?;
    Some(format!(
        "{name}: only {} of {} are distinct, so the figures rest on few lines of play; for more, \
         give the bots some random turns, as `opening=2`",
        count(fewest.count),
        counted(fewest.among, "game"),
    ))
}

fn different_bots(group: &Group, figures: &[Figures]) -> Option<String> {
    let matchup = figures.iter().find(|it| it.has_unlike_sides()).filter(|_| !group.rotated)?;
    let sides = if matchup.teams.is_some() { "teams" } else { "seats" };
    Some(format!(
        "the {sides} have different bots, so the first-move advantage mixes skill with seat; add \
         --rotate to tell them apart"
    ))
}
