//! The intervals and verdicts keep their promises on really played games, over a thousand seeds.

mod games;
mod intervals;
mod items;
mod ratings;
mod sides;
mod verdicts;
