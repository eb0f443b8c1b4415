//! The one piece of linear algebra that ratings need.

pub(super) type Matrix = Vec<Vec<f64>>;

/// Added to the diagonal. A term that the games do not tell apart from others then has a vast
/// variance, in place of none.
const RIDGE: f64 = 1e-9;

/// The inverse of the free rows and columns, with zeros in the rest.
///
/// They are positive definite, so Gauss–Jordan elimination needs no pivoting.
pub(super) fn inverse(mut matrix: Matrix, is_free: impl Fn(usize) -> bool) -> Matrix {
    for fixed in (0..matrix.len()).filter(|&place| !is_free(place)) {
        matrix[fixed].fill(0.0);
        matrix.iter_mut().for_each(|row| row[fixed] = 0.0);
    }
    for place in (0..matrix.len()).filter(|&place| is_free(place)) {
        let pivot = std::mem::replace(&mut matrix[place][place], 1.0).max(0.0) + RIDGE;
        let scaled: Vec<f64> = matrix[place].iter().map(|cell| cell / pivot).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[place]);
            row.iter_mut().zip(&scaled).for_each(|(cell, scaled)| *cell -= factor * scaled);
        }
        matrix[place] = scaled;
    }
    matrix
}
