//! A board for a game that lays none out, from the names of its places.

use itertools::Itertools;
use ludometer_rules::Layout;
use ludometer_sim::board::Board;

/// A grid if every name is a pair, as `3,4`, or a track if every one is a number.
///
/// `None` if they are neither, or the board would be too large to draw.
pub(super) fn of<'n>(names: impl Iterator<Item = &'n String> + Clone) -> Option<Board> {
    let pair = |name: &String| name.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    match names.clone().map(pair).collect::<Option<Vec<_>>>() {
        Some(pairs) => grid(&pairs),
        None => track(&names.map(|name| number(name)).collect::<Option<Vec<_>>>()?),
    }
}

/// Only as the board would write it again, so that every name is found there.
fn number(text: &str) -> Option<i64> {
    text.parse::<i32>().ok().filter(|number| number.to_string() == text).map(i64::from)
}

/// The lowest of `numbers`, and how many there are from it to the highest.
fn span(numbers: impl Iterator<Item = i64>) -> Option<(i64, u32)> {
    let (low, high) = numbers.minmax().into_option()?;
    (high - low < Board::MAX_DRAWN as i64).then(|| (low, (high - low + 1) as u32))
}

fn grid(pairs: &[(i64, i64)]) -> Option<Board> {
    let (left, width) = span(pairs.iter().map(|pair| pair.0))?;
    let (bottom, height) = span(pairs.iter().map(|pair| pair.1))?;
    let cells = Some(width * height).filter(|&cells| cells as usize <= Board::MAX_DRAWN)?;
    let layout = (0..cells).fold(Layout::default(), |layout, cell| {
        layout.square(cell, (cell % width).into(), (cell / width).into())
    });
    let name = |cell: u32| {
        format!("{},{}", left + i64::from(cell % width), bottom + i64::from(cell / width))
    };
    Board::new(&layout, name).ok()
}

fn track(numbers: &[i64]) -> Option<Board> {
    let (first, length) = span(numbers.iter().copied())?;
    let name = |place: u32| (first + i64::from(place)).to_string();
    Board::new(&Layout::default().track(0..=length - 1), name).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_on(names: &str) -> Option<String> {
        let names = names.split_whitespace().map(str::to_owned).collect_vec();
        Some(of(names.iter())?.places.iter().map(|place| &place.name).join(" "))
    }

    #[test]
    fn pairs_make_a_grid_and_numbers_a_track() {
        assert_eq!(names_on("-1,5 0,4").unwrap(), "-1,4 0,4 -1,5 0,5");
        assert_eq!(names_on("11 8").unwrap(), "8 9 10 11");
        for names in ["", "1 jail", "1 1,2", "07", "0 2600", "0,0 60,60", "-2147483648 2147483647"]
        {
            assert_eq!(names_on(names), None, "{names}");
        }
    }
}
