//! A board of named points and lines, read from the options and checked.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::CentreRule;
use super::traditions::{CENTRE, Tradition, USUAL_CENTRE};
use crate::bits::ones;
use crate::options::Options;
use crate::text::{a_few, quoted};
use crate::{Error, Layout, bail, ensure};

const MAX_POINTS: usize = u64::BITS as usize;

/// Points are numbered in the order in which `lines` first names them, and a set of them is a word.
pub(super) struct Board {
    /// As each was first written.
    names: Vec<String>,
    /// In lower case, by which they are matched.
    folded_names: Vec<String>,
    neighbours: [u64; MAX_POINTS],
    figure: Option<&'static [&'static str]>,
    pub(super) points: u64,
    /// Each seat's pieces.
    pub(super) start: [u64; 2],
    /// The centre if `centre_rule` limits who may enter it, and otherwise no point.
    pub(super) guarded_centre: u64,
}

impl Board {
    pub(super) fn new(tradition: &Tradition, options: &Options) -> Result<Self, Error> {
        let lines = options.get(&tradition.lines);
        let mut board = Self {
            names: Vec::new(),
            folded_names: Vec::new(),
            neighbours: [0; MAX_POINTS],
            figure: (lines == tradition.own_lines).then_some(tradition.figure),
            points: 0,
            start: [0; 2],
            guarded_centre: 0,
        };
        for (item, path) in lines.iter().enumerate() {
            board.add_path(path).map_err(|error| error.at_item(&tradition.lines, item))?;
        }

        let start = options.get(&tradition.start);
        ensure!(
            start.len() == board.start.len(),
            at = tradition.start,
            "`start` needs 2 lists of points, not {}; give one for each seat, as a-b+c-d",
            start.len()
        );
        for (seat, names) in start.iter().enumerate() {
            board.add_pieces(seat, names).map_err(|error| error.at_item(&tradition.start, seat))?;
        }

        let centre = options.get(&CENTRE);
        let is_guarded = options.get(&tradition.centre_rule) == CentreRule::BesideEnemy;
        if is_guarded || centre != USUAL_CENTRE {
            let point = board.known("centre", &centre).map_err(|error| error.at(&CENTRE))?;
            board.guarded_centre = u64::from(is_guarded) << point;
        }
        Ok(board)
    }

    fn add_path(&mut self, path: &[String]) -> Result<(), Error> {
        if let [only] = path {
            let only = quoted(only);
            bail!("a line has only the point {only}; give it a second");
        }
        let points: Vec<usize> = path.iter().map(|name| self.add_point(name)).try_collect()?;
        for (a, b) in points.into_iter().tuple_windows() {
            if a == b {
                let name = quoted(&self.names[a]);
                bail!("a line runs from {name} to itself; leave one of them out");
            }
            self.neighbours[a] |= 1 << b;
            self.neighbours[b] |= 1 << a;
        }
        Ok(())
    }

    fn add_point(&mut self, name: &str) -> Result<usize, Error> {
        if let Some(point) = self.find(name) {
            return Ok(point);
        }
        let point = self.names.len();
        if point == MAX_POINTS {
            let name = quoted(name);
            bail!("{name} is one point too many; use at most {MAX_POINTS}");
        }
        self.names.push(name.to_owned());
        self.folded_names.push(name.to_lowercase());
        self.points |= 1 << point;
        Ok(point)
    }

    fn add_pieces(&mut self, seat: usize, names: &[String]) -> Result<(), Error> {
        for name in names {
            let piece = 1 << self.known("start", name)?;
            if (self.start[0] | self.start[1]) & piece != 0 {
                let name = quoted(name);
                bail!("`start` puts two pieces on {name}; move one");
            }
            self.start[seat] |= piece;
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Option<usize> {
        let folded = name.to_lowercase();
        self.folded_names.iter().position(|known| *known == folded)
    }

    /// The point that `option` calls `name`, which must be on the board.
    fn known(&self, option: &str, name: &str) -> Result<usize, Error> {
        self.find(name).ok_or_else(|| {
            Error::new(format!(
                "`{option}` names {}, which is on no line; add it to `lines`, or choose among {}",
                quoted(name),
                a_few(&self.names)
            ))
        })
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, point: u32) -> u64 {
        self.neighbours[point as usize % MAX_POINTS]
    }

    pub(super) fn names(&self, points: u64) -> impl Iterator<Item = &str> {
        ones(points).map(|point| self.names[point as usize].as_str())
    }

    pub(super) fn layout(&self) -> Layout {
        ones(self.points).fold(Layout::default(), |layout, point| {
            let (x, y) = self.in_figure(point).unwrap_or_else(|| self.on_ring(point));
            let earlier = ones(self.neighbours(point)).filter(|&other| other < point);
            earlier.fold(layout.point(point, x, y), |layout, other| layout.line(other, point))
        })
    }

    fn in_figure(&self, point: u32) -> Option<(f64, f64)> {
        let letter = char::from(b'a' + point as u8);
        let mut rows = self.figure?.iter().enumerate();
        rows.find_map(|(row, text)| Some((text.find(letter)? as f64, -(row as f64))))
    }

    /// A user's board has no figure. On a ring, no line runs through a third point's centre.
    fn on_ring(&self, point: u32) -> (f64, f64) {
        let points = self.names.len() as f64;
        let (radius, angle) = ((1.3 * points / TAU).max(2.0), TAU * f64::from(point) / points);
        (radius * angle.sin(), radius * angle.cos())
    }

    /// The figure, if the board is a traditional one, and a list of what stands where.
    pub(super) fn draw(&self, [first, second]: [u64; 2]) -> String {
        let symbol = |c: char| match u32::from(c).checked_sub('a'.into()) {
            Some(point) if c.is_ascii_lowercase() => {
                ['.', '1', '2'][((first >> point & 1) + 2 * (second >> point & 1)) as usize]
            }
            _ => c,
        };
        let figure = self.figure.into_iter().flatten().map(|row| row.chars().map(symbol).collect());
        let lists =
            [("seat 1", first), ("seat 2", second), ("empty", self.points ^ first ^ second)]
                .map(|(label, points)| format!("{label}: {}", self.names(points).join(" ")));
        figure.chain(lists).join("\n")
    }
}
