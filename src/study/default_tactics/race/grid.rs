//! Sums over the decisions within every choice of bounds at once.

use super::line::{Bound, Case, facts};
use super::visits::Decision;

/// Of each fighter's stamina, only so many amounts are tried as bounds.
const MOST_BOUNDS: usize = 30;

/// The decisions, sorted into cells by their facts.
pub struct Grid {
    /// By fact: the most that each slice has.
    tops: [Vec<i32>; 3],
    /// By decision.
    cells: Vec<[usize; 3]>,
    pub cases: Vec<[bool; Case::ALL.len()]>,
    /// By case: whether it tells the decisions apart as no earlier one does.
    pub tells: [bool; Case::ALL.len()],
}

impl Grid {
    pub fn new(decisions: &[Decision]) -> Self {
        let tops: [Vec<i32>; 3] = std::array::from_fn(|fact| {
            let mut all: Vec<i32> = decisions.iter().map(|decision| facts(decision)[fact]).collect();
            all.sort_unstable();
            all.dedup();
            // The low ones, at which a blow decides, matter most.
            let count = MOST_BOUNDS;
            let place =
                |nth: usize| (all.len() * nth * (nth + count) / (2 * count * count)).max(nth).min(all.len());
            let mut tops: Vec<i32> =
                (1..=count).filter_map(|nth| all.get(place(nth).checked_sub(1)?).copied()).collect();
            tops.dedup();
            tops
        });
        let cell = |decision| {
            std::array::from_fn(|fact| tops[fact].partition_point(|&top| top < facts(decision)[fact]))
        };
        let cases: Vec<_> =
            decisions.iter().map(|each| Case::ALL.map(|case| case.holds(each.situation))).collect();
        let tells = std::array::from_fn(|case| {
            (0..case).all(|earlier| cases.iter().any(|each| each[case] != each[earlier]))
        });
        Grid { cells: decisions.iter().map(cell).collect(), tops, cases, tells }
    }

    /// Visits each choice of bounds within which the decisions' `gains` add up to more than `least`, with that sum.
    /// `visit` gives the new `least`.
    pub fn each_region(
        &self,
        gains: impl Iterator<Item = f32>,
        mut least: f32,
        mut visit: impl FnMut([Bound; 3], f32) -> f32,
    ) {
        let [_, rows, columns] = self.tops.each_ref().map(Vec::len);
        let mut sheets = vec![0.0; self.tops[0].len() * rows * columns];
        for (cell, gain) in self.cells.iter().zip(gains) {
            sheets[(cell[0] * rows + cell[1]) * columns + cell[2]] += gain;
        }
        let at_best = |gains: &[f32]| gains.iter().map(|gain| gain.max(0.0)).sum::<f32>();
        each_bound(&self.tops[0], &mut sheets, &mut |first, sheet| {
            if at_best(sheet) <= least {
                return;
            }
            each_bound(&self.tops[1], sheet, &mut |second, row| {
                if at_best(row) <= least {
                    return;
                }
                each_bound(&self.tops[2], row, &mut |third, sum| {
                    if sum[0] > least {
                        least = visit([first, second, third], sum[0]);
                    }
                });
            });
        });
    }
}

/// `slices` has a slice for each of the `tops`. Visits each bound with the sum of the slices within it.
fn each_bound(tops: &[i32], slices: &mut [f32], visit: &mut impl FnMut(Bound, &mut [f32])) {
    let size = slices.len() / tops.len();
    (size..slices.len()).for_each(|at| slices[at] += slices[at - size]);
    let (below, all) = slices.split_at(slices.len() - size);
    let mut sum = all.to_vec();
    visit(None, &mut sum);
    for (&top, below) in tops.iter().zip(below.chunks(size)) {
        sum.copy_from_slice(below);
        visit(Some((true, top)), &mut sum);
        sum.iter_mut().zip(all.iter().zip(below)).for_each(|(sum, (all, below))| *sum = all - below);
        visit(Some((false, top)), &mut sum);
    }
}
