//! Times play alone, on one thread and with nothing written, for profiling a title or bot.
//!
//! `cargo run --release -p ludometer-sim --example rate -- VARIANT GAMES [BOT…]`

use std::error::Error;

use cpu_time::ThreadTime;
use ludometer_sim::{Bot, End, Registry, Rows, Start, Wanted};

const BATCH: u64 = 4096;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [variant, games, bots @ ..] = args.as_slice() else {
        return Err("usage: rate VARIANT GAMES [BOT…]".into());
    };
    let (registry, games) = (Registry::standard(), games.parse::<f64>()? as u64);
    let setup = registry.set_up(&registry.variant(variant)?, &Start::default())?;
    let read = |bot: &String| Bot::among(bot, &setup.variant().spec().strategy_names());
    let mut bots: Vec<Bot> = bots.iter().map(read).collect::<Result<_, _>>()?;
    bots.resize(setup.seats().max(bots.len()), bots.last().cloned().unwrap_or(Bot::RANDOM));
    let simulator = setup.simulator(&bots, 1, 10_000)?.for_games(games, Wanted::Rows);

    let (mut rows, mut wins, mut draws, mut turns) = (Rows::default(), vec![0; bots.len()], 0, 0);
    let mut seconds = 0.0;
    for first in (0..games).step_by(BATCH as usize) {
        rows.clear();
        let clock = ThreadTime::now();
        simulator.play(first..games.min(first + BATCH), &mut rows)?;
        seconds += clock.elapsed().as_secs_f64();
        for row in rows.iter().filter(|row| row.end() != End::Unfinished) {
            turns += u64::from(row.turns);
            match row.winner().checked_sub(1) {
                Some(seat) => wins[usize::from(seat)] += 1,
                None => draws += 1,
            }
        }
    }
    let finished = wins.iter().sum::<u64>() + draws;
    let share = |count: u64| count as f64 / games as f64;
    println!(
        "{:.0} games a CPU second; wins {:.4?}, draws {:.4}, unfinished {:.4}, mean turns {:.3}",
        games as f64 / seconds,
        wins.into_iter().map(share).collect::<Vec<_>>(),
        share(draws),
        share(games - finished),
        turns as f64 / finished as f64,
    );
    Ok(())
}
