/// A symmetric, positive definite matrix, kept as the lower triangle L of L·Lᵀ.
pub(crate) struct Cholesky {
    size: usize,
    cells: Vec<f64>,
}

impl Cholesky {
    /// `cells` holds the matrix row by row.
    pub fn new(size: usize, mut cells: Vec<f64>) -> Cholesky {
        for row in 0..size {
            for column in 0..=row {
                let known = dot(&cells[row * size..][..column], &cells[column * size..][..column]);
                let rest = cells[row * size + column] - known;
                cells[row * size + column] =
                    if row == column { rest.sqrt() } else { rest / cells[column * size + column] };
            }
        }
        Cholesky { size, cells }
    }

    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        self.solve_lower(&mut values, 0);
        for row in (0..self.size).rev() {
            let cells = self.row(row);
            values[row] /= cells[row];
            let solved = values[row];
            values[..row].iter_mut().zip(cells).for_each(|(value, cell)| *value -= cell * solved);
        }
        values
    }

    pub fn inverse_diagonal(&self) -> impl Iterator<Item = f64> {
        (0..self.size).map(|index| {
            let mut column = vec![0.0; self.size];
            column[index] = 1.0;
            self.solve_lower(&mut column, index);
            dot(&column, &column)
        })
    }

    /// Solves L·x = values in place, where the values before `first` are 0.
    fn solve_lower(&self, values: &mut [f64], first: usize) {
        for row in first..self.size {
            let cells = self.row(row);
            values[row] = (values[row] - dot(&cells[first..row], &values[first..row])) / cells[row];
        }
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.cells[row * self.size..][..=row]
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}
