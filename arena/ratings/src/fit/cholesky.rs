//! Dense linear algebra, on several columns at once so that the sums stay in the processor's registers.

pub(crate) const LANES: usize = 16;
/// One row of `LANES` columns.
pub(crate) type Lanes = [f64; LANES];

/// A symmetric, positive definite matrix, kept as the lower triangle L of L·Lᵀ.
pub(crate) struct Cholesky {
    rows: Vec<Vec<f64>>,
}

impl Cholesky {
    /// `rows` holds each row of the matrix as far as the diagonal.
    pub fn new(mut rows: Vec<Vec<f64>>) -> Cholesky {
        for start in (0..rows.len()).step_by(LANES) {
            let (done, rest) = rows.split_at_mut(start);
            let count = rest.len().min(LANES);
            let block = &mut rest[..count];
            let mut columns: Vec<Lanes> = (0..start)
                .map(|column| std::array::from_fn(|lane| block.get(lane).map_or(0.0, |row| row[column])))
                .collect();
            solve_lower(done, &mut columns, 0);
            for lane in 0..count {
                let (above, row) = block.split_at_mut(lane);
                let row = &mut row[0];
                row.iter_mut().zip(&columns).for_each(|(cell, solved)| *cell = solved[lane]);
                for (column, other) in (start..).zip(above) {
                    row[column] = (row[column] - dot(&row[..column], &other[..column])) / other[column];
                }
                let last = start + lane;
                // Rounding must not turn a barely linked player's pivot negative.
                row[last] = (row[last] - dot(&row[..last], &row[..last])).max(row[last] * 1e-15).sqrt();
            }
        }
        Cholesky { rows }
    }

    /// The inverse, in blocks of `LANES` columns.
    pub fn inverse(&self) -> Vec<Vec<Lanes>> {
        let size = self.rows.len();
        let mut blocks: Vec<Vec<Lanes>> = Vec::new();
        for start in (0..size).step_by(LANES) {
            let mut block = vec![[0.0; LANES]; size];
            block[start..].iter_mut().take(LANES).enumerate().for_each(|(lane, row)| row[lane] = 1.0);
            solve_lower(&self.rows, &mut block, start);
            self.solve_upper(&mut block, start);
            // By symmetry, the rows before `start` are in the earlier blocks.
            for (row, cells) in block[..start].iter_mut().enumerate() {
                let mirrored = &blocks[row / LANES][start..];
                cells.iter_mut().zip(mirrored).for_each(|(cell, lanes)| *cell = lanes[row % LANES]);
            }
            blocks.push(block);
        }
        blocks
    }

    /// Solves Lᵀ·x = values in place, for the rows from `first` on.
    fn solve_upper(&self, values: &mut [Lanes], first: usize) {
        for (row, cells) in self.rows.iter().enumerate().skip(first).rev() {
            let solved = values[row].map(|value| value / cells[row]);
            values[row] = solved;
            for (value, &cell) in values[first..row].iter_mut().zip(&cells[first..row]) {
                add_multiple(value, -cell, &solved);
            }
        }
    }
}

/// Solves L·x = values in place, where the values before `first` are 0.
fn solve_lower(rows: &[Vec<f64>], values: &mut [Lanes], first: usize) {
    for (row, cells) in rows.iter().enumerate().skip(first) {
        let mut rest = values[row];
        for (value, &cell) in values[first..row].iter().zip(&cells[first..row]) {
            add_multiple(&mut rest, -cell, value);
        }
        values[row] = rest.map(|value| value / cells[row]);
    }
}

#[inline(always)]
pub(crate) fn add_multiple(sum: &mut Lanes, times: f64, lanes: &Lanes) {
    for lane in 0..LANES {
        sum[lane] += times * lanes[lane];
    }
}

pub(crate) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

#[test]
fn a_matrix_of_several_blocks_times_its_inverse_is_the_identity() {
    let size = 2 * LANES + 5;
    let cell = |row: usize, column: usize| 1.0 / (1 + row.abs_diff(column)) as f64 + (row * column) as f64;
    let rows = (0..size).map(|row| (0..=row).map(|column| cell(row, column)).collect()).collect();
    let inverse = Cholesky::new(rows).inverse();
    for (row, column) in (0..size * size).map(|index| (index / size, index % size)) {
        let product: f64 = (0..size).map(|k| cell(row, k) * inverse[column / LANES][k][column % LANES]).sum();
        assert!((product - f64::from(row == column)).abs() < 1e-9, "{row}, {column}: {product}");
    }
}
