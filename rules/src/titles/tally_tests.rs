//! Each title's tallies, against counts taken from the notation and pictures of random games.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::walks::{Dice, random_game};
use super::*;
use crate::testing::options;
use crate::{Act, Game, Host, Seat, Step, Tally};

/// Amounts by name, seat and place. The place is empty where there is none.
#[derive(Debug, Default, PartialEq)]
struct Counts(BTreeMap<(&'static str, usize, String), i64>);

impl Counts {
    fn add(&mut self, name: &'static str, seat: usize, amount: i64, at: impl ToString) {
        if amount != 0 {
            *self.0.entry((name, seat, at.to_string())).or_default() += amount;
        }
    }

    fn total(&self, name: &str) -> i64 {
        self.0.iter().filter(|(key, _)| key.0 == name).map(|(_, amount)| amount).sum()
    }
}

impl<G: Game> Tally for (&G, &mut Counts) {
    fn add(&mut self, name: usize, seat: Seat, amount: i32) {
        self.1.add(G::TALLIES[name], seat.index(), amount.into(), "");
    }

    fn add_at(&mut self, name: usize, seat: Seat, amount: i32, place: u32) {
        self.1.add(G::TALLIES[name], seat.index(), amount.into(), self.0.place_name(place));
    }
}

/// A step as a replay shows it.
struct Shown {
    seat: usize,
    is_first: bool,
    /// 0 for a move.
    roll: i64,
    /// Empty for a roll.
    notation: String,
    before: String,
    after: String,
}

impl Shown {
    fn last_place(&self) -> &str {
        self.notation.rsplit(['-', 'x']).next().unwrap()
    }

    /// The numbers on a seat's line of the picture, before and after.
    fn line(&self, seat: usize) -> [Vec<i64>; 2] {
        [&self.before, &self.after].map(|picture| numbers(picture.lines().nth(seat).unwrap()))
    }
}

fn numbers(text: &str) -> Vec<i64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// Plays random games, and compares their tallies with what `count` makes of each step.
struct Comparison<F>(F);

impl<F: Fn(&Shown, &mut Counts)> Host for Comparison<F> {
    type Output = (Counts, &'static [&'static str]);

    fn take<G: Game>(self, game: G) -> Self::Output {
        let (mut tallied, mut counted, mut dice) = (Counts::default(), Counts::default(), Dice(1));
        for _ in 0..12 {
            let mut is_first = true;
            random_game(&game, &mut dice, 600, |step| {
                game.tally(step, &mut (&game, &mut tallied));
                let (roll, notation) = match step.act {
                    Act::Roll(face) => (face.into(), String::new()),
                    Act::Move(choice) => (0, game.notation(step.before, choice)),
                };
                let [before, after] = [step.before, step.after].map(|state| game.picture(state));
                self.0(
                    &Shown {
                        seat: step.seat.index(),
                        is_first: std::mem::take(&mut is_first),
                        roll,
                        notation,
                        before,
                        after,
                    },
                    &mut counted,
                );
            });
            assert_eq!(tallied, counted);
        }
        (tallied, G::TALLIES)
    }
}

/// Compares each variant. The first must meet every name.
fn compare<T: Title>(variants: &[&str], count: impl Fn(&Shown, &mut Counts)) {
    for settings in variants {
        let (counts, names) = T::build(&options::<T>(settings), Comparison(&count)).unwrap();
        if *settings == variants[0] {
            assert!(!names.is_empty() && names.iter().all(|name| counts.total(name) > 0));
        }
    }
}

fn land(step: &Shown, counts: &mut Counts) {
    counts.add("landings", step.seat, 1, step.last_place());
}

/// The symbols of a picture of a grid, by row and column from the bottom left.
fn cells(picture: &str) -> Vec<Vec<&str>> {
    picture.lines().rev().skip(1).map(|row| row.split_whitespace().skip(1).collect()).collect()
}

#[test]
fn tic_tac_toe_counts_marks_and_the_one_that_makes_a_line() {
    compare::<tic_tac_toe::TicTacToe>(&["line=3", "rows=5,cols=15"], |step, counts| {
        land(step, counts);
        let grid = cells(&step.after);
        let mark = |row: i32, col: i32| grid.get(row as usize)?.get(col as usize).copied();
        let has_line = itertools::iproduct!(0..5, 0..15, [(0, 1), (1, 0), (1, 1), (1, -1)]).any(
            |(row, col, (up, right))| {
                (0..3).all(|i| mark(row + up * i, col + right * i) == Some(["X", "O"][step.seat]))
            },
        );
        counts.add("lines", step.seat, has_line.into(), &step.notation);
    });
}

#[test]
fn checkers_counts_each_piece_taken_and_each_man_crowned() {
    let variants = ["size=8", "international", "russian", "size=6,rows=2"];
    compare::<checkers::CheckersTitle>(&variants, |step, counts| {
        land(step, counts);
        // In reading order, which is that of the squares' numbers.
        let [before, after] = [&step.before, &step.after].map(|picture| {
            let ranks = picture.lines().dropping_back(2).join("");
            ranks.chars().filter(|c| ".wWbB".contains(*c)).collect_vec()
        });
        let route = numbers(&step.notation);
        let (from, to) = (route[0] as usize - 1, route[route.len() - 1] as usize - 1);
        let is_crowned = before[from].is_lowercase() && after[to].is_uppercase();
        counts.add("crownings", step.seat, is_crowned.into(), to + 1);
        for square in (0..before.len()).filter(|&square| square != from) {
            let is_taken = before[square] != '.' && after[square] == '.';
            counts.add("captures", step.seat, is_taken.into(), square + 1);
        }
    });
}

#[test]
fn mill_counts_mills_where_they_close_and_men_where_they_stood() {
    compare::<mill::Mill>(&["men=9", "men=4,flying=true"], |step, counts| {
        let name = if step.notation.starts_with('x') { "captures" } else { "landings" };
        counts.add(name, step.seat, 1, step.last_place());
        counts.add("mills", step.seat, step.after.ends_with("a man").into(), step.last_place());
    });
}

#[test]
fn ludo_counts_a_capture_for_the_seat_that_takes() {
    let variants = [
        "classic",
        "players=2",
        "classic,players=3",
        "capture=true,finish=exact",
        "modern",
        "classic,stacking=true,safe=starts",
    ];
    compare::<ludo::Ludo>(&variants, |step, counts| {
        if step.roll > 0 {
            let is_for_arms = step.is_first && step.before.lines().count() == 3;
            let is_wasted = !(is_for_arms || step.after.contains("die"));
            return counts.add("wasted_rolls", step.seat, is_wasted.into(), "");
        }
        land(step, counts);
        counts.add("entries", step.seat, step.notation.starts_with("0-").into(), "");
        for rival in (0..step.before.matches("seat").count()).filter(|&seat| seat != step.seat) {
            let [before, after] =
                step.line(rival).map(|line| line.iter().filter(|&&n| n == 0).count());
            counts.add("captures", step.seat, (after - before) as i64, step.last_place());
        }
    });
}

#[test]
fn chinese_checkers_tells_hops_from_steps() {
    compare::<chinese_checkers::ChineseCheckers>(
        &["side=4", "side=2,players=3"],
        |step, counts| {
            if step.notation == "pass" {
                return;
            }
            land(step, counts);
            let rows = step.before.lines().zip(step.after.lines()).enumerate();
            let changed = rows.flat_map(|(row, (before, after))| {
                before
                    .chars()
                    .zip(after.chars())
                    .positions(|(a, b)| a != b)
                    .map(move |col| (row, col))
            });
            let (from, to) = changed.collect_tuple().unwrap();
            let is_hop = from.0.abs_diff(to.0) > 1 || from.1.abs_diff(to.1) > 2;
            counts.add("hops", step.seat, is_hop.into(), "");
        },
    );
}

#[test]
fn going_to_boston_counts_scores_and_rounds() {
    compare::<going_to_boston::GoingToBoston>(
        &["players=2", "players=8,dice=1"],
        |step, counts| {
            if let [_, _, kept, 1] = step.line(step.seat)[0][..] {
                counts.add("points", step.seat, kept + step.roll, "");
            }
            for seat in 0..step.before.lines().count() {
                let [before, after] = step.line(seat);
                counts.add("rounds_taken", seat, after[1] - before[1], "");
            }
        },
    );
}

#[test]
fn the_blocking_games_count_landings() {
    compare::<blocking::PongHauKi>(&["draw_after=50"], land);
    compare::<blocking::Madelinette>(&["draw_after=50"], land);
    compare::<blocking::MuTorere>(&["draw_after=50"], land);
}

#[test]
fn the_corridor_race_counts_traps_and_every_counter_knocked_back() {
    for finish in ["any", "exact"] {
        let settings = format!("players=6,finish={finish}");
        compare::<corridor_race::CorridorRace>(&[&settings], |step, counts| {
            let [from, rest] = step.line(step.seat).map(|line| line[1]);
            let reach = from + step.roll;
            counts.add(
                "landings",
                step.seat,
                (reach <= 26 || finish == "any").into(),
                reach.min(26),
            );
            counts.add("traps", step.seat, (reach == 25).into(), 25);
            for [before, after] in
                (0..6).filter(|&seat| seat != step.seat).map(|seat| step.line(seat))
            {
                counts.add("knocks", step.seat, (before != after).into(), rest);
            }
        });
    }
}

#[test]
fn snakes_and_ladders_are_counted_where_they_start() {
    for finish in ["exact", "bounce", "any"] {
        let variants = ["players=2", "players=1", "players=5,six_again=true"]
            .map(|players| format!("{players},finish={finish}"));
        let variants = variants.each_ref().map(String::as_str);
        compare::<snakes_and_ladders::SnakesAndLadders>(&variants, |step, counts| {
            let [from, rest] = step.line(step.seat).map(|line| line[1]);
            let landing = match (from + step.roll, finish) {
                (reach @ ..=100, _) => reach,
                (reach, "bounce") => 200 - reach,
                (_, "any") => 100,
                _ => return,
            };
            counts.add("landings", step.seat, 1, landing);
            counts.add("ladders", step.seat, (rest > landing).into(), landing);
            counts.add("snakes", step.seat, (rest < landing).into(), landing);
        });
    }
}

#[test]
fn snakes_counts_missed_turns_and_extra_rolls_on_their_squares() {
    let settings = "players=3,dice=2,finish=any,miss=14-2+30-1,again=6+38+50";
    compare::<snakes_and_ladders::SnakesAndLadders>(&[settings], |step, counts| {
        let [before, after] = step.line(step.seat);
        if step.before.lines().nth(step.seat).unwrap().ends_with("to miss") {
            return counts.add("missed_turns", step.seat, 1, before[1]);
        }
        let Some((_, first_die)) = step.before.split_once("so far") else { return };
        let (landing, rest) = ((before[1] + numbers(first_die)[0] + step.roll).min(100), after[1]);
        counts.add("landings", step.seat, 1, landing);
        counts.add("ladders", step.seat, (rest > landing).into(), landing);
        counts.add("snakes", step.seat, (rest < landing).into(), landing);
        counts.add("extra_rolls", step.seat, [6, 38, 50].contains(&rest).into(), rest);
    });
}

#[test]
fn the_match_games_count_matches() {
    compare::<take_away::TakeAway>(&["players=3"], |step, counts| {
        counts.add("matches", step.seat, numbers(&step.notation)[0], "");
    });
    compare::<nim::Nim>(&["marienbad", "piles=1+1+60", "piles=200+1+90"], |step, counts| {
        let written = numbers(&step.notation);
        counts.add("matches", step.seat, written[1], written[0]);
    });
    compare::<tac_tix::TacTix>(&["rows=8,cols=8"], |step, counts| {
        let (before, after) = (cells(&step.before), cells(&step.after));
        for (row, (col, letter)) in itertools::iproduct!(0..8, ('a'..='h').enumerate()) {
            let is_taken = before[row][col] != after[row][col];
            counts.add("matches", step.seat, is_taken.into(), format!("{letter}{}", row + 1));
        }
    });
}

/// The mean of each tally over many games, with its standard error.
struct Means;

impl Tally for [f64; 3] {
    fn add(&mut self, name: usize, _: Seat, amount: i32) {
        self[name] += f64::from(amount);
    }

    fn add_at(&mut self, name: usize, seat: Seat, amount: i32, _: u32) {
        self.add(name, seat, amount);
    }
}

impl Host for Means {
    type Output = BTreeMap<&'static str, (f64, f64)>;

    fn take<G: Game>(self, game: G) -> Self::Output {
        let (mut games, mut dice) = (vec![[0.0; 3]; 100_000], Dice(2));
        for amounts in &mut games {
            random_game(&game, &mut dice, usize::MAX, |step: &Step<'_, _, _>| {
                game.tally(step, amounts)
            });
        }
        let count = games.len() as f64;
        let estimate = |name: usize| {
            let moment =
                |power| games.iter().map(|game| game[name].powi(power)).sum::<f64>() / count;
            (moment(1), ((moment(2) - moment(1).powi(2)) / count).sqrt())
        };
        G::TALLIES.iter().copied().zip((0..).map(estimate)).collect()
    }
}

#[test]
fn one_player_meets_the_known_numbers_of_ladders_and_snakes() {
    type Snakes = snakes_and_ladders::SnakesAndLadders;
    let means = Snakes::build(&options::<Snakes>("players=1"), Means).unwrap();
    for (name, exact) in [("ladders", 3.3215), ("snakes", 4.2203)] {
        let (mean, error) = means[name];
        assert!(error < 0.02 && (mean - exact).abs() < 3.0 * error, "{name}: {mean} ± {error}");
    }
}
