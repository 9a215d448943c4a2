//! What each line was worth at some sampled choices, and the conditions that could tell those choices apart.

use super::lead::Lead;

/// No fact is cut in more places than this.
const MOST_CUTS: usize = 7;

/// So many rounds are remembered, and the earlier ones count for this share between them.
const REMEMBERED: usize = 3;
const FADING: f32 = 0.5;

/// The trials for one list. A *column* is a line with no condition; the first is the last resort.
/// Where that is not legal either, the fighter takes no line.
pub struct Trials {
    /// By column and then choice: how much better it did than the line that was taken, or NaN where it was not
    /// legal. Once they are weighed, these add up to score per duel.
    pub gains: Vec<Vec<f32>>,
    /// By fact and then choice.
    pub readings: Vec<Vec<i32>>,
    /// By choice, the gain with no line at all. It is known only where the last resort is not legal.
    pub idle: Vec<f32>,
    /// The number of choices from each round that is remembered.
    rounds: Vec<usize>,
}

/// Whether a fact is above a number, or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ask {
    pub fact: usize,
    pub cut: i32,
    pub above: bool,
}

impl Ask {
    pub fn holds(self, reading: i32) -> bool {
        (reading > self.cut) == self.above
    }

    pub fn opposite(self) -> Ask {
        Ask { above: !self.above, ..self }
    }
}

impl Trials {
    pub fn new(columns: usize, facts: usize) -> Self {
        Trials {
            gains: vec![Vec::new(); columns],
            readings: vec![Vec::new(); facts],
            idle: Vec::new(),
            rounds: Vec::new(),
        }
    }

    pub fn choices(&self) -> usize {
        self.idle.len()
    }

    pub fn holds(&self, ask: Ask, choice: usize) -> bool {
        ask.holds(self.readings[ask.fact][choice])
    }

    /// Adds a choice at which some line is always legal, given the gains of the legal columns.
    pub fn add(&mut self, readings: impl Iterator<Item = i32>, legal: impl Iterator<Item = (usize, f32)>) {
        let choice = self.choices();
        self.idle.push(0.0);
        self.readings.iter_mut().zip(readings).for_each(|(all, reading)| all.push(reading));
        self.gains.iter_mut().for_each(|gains| gains.push(f32::NAN));
        legal.for_each(|(column, gain)| self.gains[column][choice] = gain);
    }

    pub fn forget(&mut self) {
        *self = Trials::new(self.gains.len(), self.readings.len());
    }

    /// Adds a later round's. Remembering the earlier ones steadies two sides that would chase each other in a circle.
    pub fn extend(&mut self, later: Trials) {
        let forgotten = if self.rounds.len() >= REMEMBERED { self.rounds.remove(0) } else { 0 };
        let kept = if self.rounds.is_empty() { 0.0 } else { FADING };
        self.rounds.push(later.choices());
        for (own, later) in
            self.gains.iter_mut().chain([&mut self.idle]).zip(later.gains.into_iter().chain([later.idle]))
        {
            own.drain(..forgotten);
            own.iter_mut().for_each(|gain| *gain *= kept);
            own.extend(later.into_iter().map(|gain| gain * (1.0 - kept)));
        }
        for (own, later) in self.readings.iter_mut().zip(later.readings) {
            own.drain(..forgotten);
            own.extend(later);
        }
    }

    pub fn weigh(&mut self, weights: &[f32]) {
        for column in self.gains.iter_mut().chain([&mut self.idle]) {
            column.iter_mut().zip(weights).for_each(|(gain, weight)| *gain *= weight);
        }
    }
}

/// Each fact that varies, cut into bands, so that one pass over some choices tries every condition on them.
pub struct Bands {
    facts: Vec<Banded>,
    /// A row for each choice, of the bands that it is in. Each fact's commonest band is left out, as it follows from
    /// the rest, so a row is only partly `filled`.
    rows: Vec<u16>,
    filled: Vec<u16>,
    count: usize,
}

struct Banded {
    fact: usize,
    cuts: Vec<i32>,
    first_band: usize,
    commonest: usize,
}

/// The lead over some choices, in all and by band.
pub struct Totals<'a> {
    bands: &'a Bands,
    pub all: Lead,
    by_band: Vec<Lead>,
}

impl Bands {
    /// Of the first so many facts.
    pub fn new(trials: &Trials, facts: usize) -> Self {
        let all = trials.readings[..facts].iter().map(|readings| cuts(readings)).enumerate();
        let varying: Vec<_> = all.filter(|(_, cuts)| !cuts.is_empty()).collect();
        let (choices, width) = (trials.choices(), varying.len());
        let mut bands =
            Bands { facts: Vec::new(), rows: vec![0; choices * width], filled: vec![0; choices], count: 0 };
        for (fact, cuts) in varying {
            let (of_choice, commonest) = banded(&trials.readings[fact], &cuts);
            let rows = bands.rows.chunks_exact_mut(width).zip(&mut bands.filled);
            for ((row, filled), band) in rows.zip(of_choice) {
                // Writing and then not counting it is quicker than a branch that cannot be foreseen.
                row[usize::from(*filled)] = bands.count as u16 + band;
                *filled += u16::from(usize::from(band) != commonest);
            }
            let first_band = bands.count;
            bands.count += cuts.len() + 1;
            bands.facts.push(Banded { fact, cuts, first_band, commonest });
        }
        bands
    }

    fn of_choice(&self, choice: usize) -> &[u16] {
        &self.rows[choice * self.facts.len()..][..usize::from(self.filled[choice])]
    }

    pub fn totals(&self) -> Totals<'_> {
        Totals { bands: self, all: Lead::default(), by_band: vec![Lead::default(); self.count] }
    }
}

/// The band of each reading, and the commonest band.
fn banded(readings: &[i32], cuts: &[i32]) -> (Vec<u16>, usize) {
    let (mut bands, mut sizes, mut left) = (vec![0; readings.len()], Vec::new(), readings.len());
    for &cut in cuts {
        bands.iter_mut().zip(readings).for_each(|(band, &reading)| *band += u16::from(reading > cut));
        let above = readings.iter().filter(|&&reading| reading > cut).count();
        sizes.push(std::mem::replace(&mut left, above) - above);
    }
    sizes.push(left);
    (bands, (0..sizes.len()).max_by_key(|&band| sizes[band]).unwrap_or(0))
}

/// Between any two readings if there are few, and otherwise at quantiles, which lie closer at the low end.
fn cuts(readings: &[i32]) -> Vec<i32> {
    let (Some(&least), Some(&most)) = (readings.iter().min(), readings.iter().max()) else {
        return Vec::new();
    };
    if most - least <= MOST_CUTS as i32 {
        return (least..most).filter(|cut| readings.contains(cut)).collect();
    }
    let mut below_most: Vec<i32> = readings
        .iter()
        .copied()
        .filter(|&reading| reading < most)
        .step_by(1 + readings.len() / 200)
        .collect();
    below_most.sort_unstable();
    let mut cuts: Vec<i32> = (1..=MOST_CUTS)
        .map(|nth| below_most[(below_most.len() - 1) * nth * nth.min(3) / (3 * MOST_CUTS)])
        .collect();
    cuts.dedup();
    cuts
}

impl Totals<'_> {
    /// A gain that is NaN is of a line that was not legal, and changes nothing.
    pub fn add(&mut self, choice: usize, gain: f32) {
        if gain.abs() > 0.0 {
            let lead = Lead::of(gain);
            self.all += lead;
            self.bands.of_choice(choice).iter().for_each(|&band| self.by_band[usize::from(band)] += lead);
        }
    }

    /// The condition under which the lead is surest, at so many standard errors, and its bound there.
    pub fn best(&self, errors: f32) -> Option<(Ask, f32)> {
        let mut best = None;
        let mut most = 0.0;
        for Banded { fact, cuts, first_band, commonest } in &self.bands.facts {
            let bands = &self.by_band[*first_band..=first_band + cuts.len()];
            let common = bands.iter().fold(self.all, |rest, &band| rest.without(band));
            let mut below = Lead::default();
            for (band, &cut) in cuts.iter().enumerate() {
                below += if band == *commonest { common } else { bands[band] };
                for (above, lead) in [(false, below), (true, self.all.without(below))] {
                    if lead.sum > most && lead.bound(-errors) > most {
                        most = lead.bound(-errors);
                        best = Some((Ask { fact: *fact, cut, above }, most));
                    }
                }
            }
        }
        best
    }
}
