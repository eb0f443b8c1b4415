//! Random play and counts of moves agree with a separate implementation of the rules, in every title.

use crate::support::Workspace;

const GAMES: f64 = 40_000.0;
/// With some five hundred comparisons, a right build strays this far once in thousands of seeds.
const STANDARD_ERRORS: f64 = 5.0;

fn fields(data: &str) -> Vec<Vec<&str>> {
    let lines = data.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(" | ").collect()).collect()
}

#[test]
fn perft_counts_agree_with_the_reference() {
    let workspace = Workspace::new();
    for row in fields(include_str!("../data/perft.txt")) {
        let expected: Vec<u64> = row[2].split(' ').map(|count| count.parse().unwrap()).collect();
        let start =
            if row[1] == "start" { String::new() } else { format!("--position {}", row[1]) };
        let found = workspace.json(&format!("perft {} {} {start}", row[0], expected.len()));
        assert_eq!(found["nodes"], serde_json::json!(expected), "{row:?}");
    }
}

#[test]
fn sampled_figures_agree_with_the_reference() {
    let rows = fields(include_str!("../../sim/tests/data/random_play.txt"));
    let variants: Vec<&str> = rows.iter().map(|row| row[0]).collect();
    let command = format!("run {} --bot random --games {GAMES} --no-report", variants.join(" "));
    let summary = Workspace::new().json(&command);

    let matchups = summary["matchups"].as_array().unwrap();
    assert_eq!(matchups.len(), rows.len());
    for (row, found) in rows.iter().zip(matchups) {
        let [variant, games, wins, draws, unfinished, mean, sd] = row[..] else {
            panic!("{row:?} has the wrong number of fields");
        };
        let number = |text: &str| text.parse::<f64>().unwrap();
        let noise = 1.0 / GAMES + games.parse::<f64>().map_or(0.0, f64::recip);

        let counts = found["wins"].as_array().unwrap();
        assert_eq!(counts.len(), wins.split(' ').count(), "{variant}");
        let counts = counts.iter().chain([&found["draws"], &found["unfinished"]]);
        for (count, share) in counts.zip(wins.split(' ').chain([draws, unfinished]).map(number)) {
            let seen = count.as_f64().unwrap() / GAMES;
            let margin = STANDARD_ERRORS * ((share * (1.0 - share) * noise).sqrt() + noise);
            assert!((seen - share).abs() <= margin, "{variant}: {seen} against {share}");
        }
        let seen = found["mean_turns"]["estimate"].as_f64().unwrap();
        let margin = STANDARD_ERRORS * number(sd) * noise.sqrt() + 1e-6;
        assert!((seen - number(mean)).abs() <= margin, "{variant}: {seen} turns against {mean}");
    }
}
