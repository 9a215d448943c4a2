//! Telling a change that never came into play from one that made no difference.

use std::ops::Range;

use super::{Base, Stance, Variant};
use crate::rules::named;
use crate::sim::{self, Monitor};
use crate::study::{Contest, Stopped};

/// Most differences show within the first few duels, so the chunks start small.
const FIRST_CHUNK: u64 = 512;
/// So that Ctrl-C is heeded soon, however long the duels are.
const MOST_TURNS_IN_CHUNK: u64 = 1 << 22;

named! {
    /// `Idle`: every duel went the same, roll for roll. `Harmless`: some numbers in the duels differed, but no count.
    Influence { Idle = "never_in_play", Harmless = "changed_no_result", Felt = "in_play" }
}

impl Base<'_> {
    /// Of each variant, given the digest of its counts and a way to make it.
    pub fn influences(
        &self,
        variants: Vec<(u64, impl Fn() -> Variant)>,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Influence>, Stopped> {
        let alike = variants.iter().enumerate().filter(|(_, (digest, _))| *digest == self.measured.digest);
        let (places, suspects): (Vec<usize>, Vec<Variant>) =
            alike.map(|(place, (_, make))| (place, make())).unzip();
        let (written, mut all) = (&self.bench.written, vec![Influence::Felt; variants.len()]);
        for (place, influence) in places.into_iter().zip(written.influences(
            &suspects,
            Stance::Frozen(self.bench.tactics()),
            monitor,
        )?) {
            all[place] = influence;
        }
        Ok(all)
    }
}

impl Variant {
    /// Watches the duels of variants whose counts equal this one's. That is several times slower than playing
    /// them, so each is followed only as far as its first difference.
    pub fn influences(
        &self,
        others: &[Variant],
        stance: Stance,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Influence>, Stopped> {
        let mut found = vec![Influence::Idle; others.len()];
        let differing: Vec<usize> =
            (0..others.len()).filter(|&index| !others[index].is_same_as(self)).collect();
        let bouts = self.bouts();
        for (stance, &bout) in stance.each_search().flat_map(|it| bouts.iter().map(move |bout| (it, bout))) {
            let open = differing.iter().copied().filter(|&index| found[index] == Influence::Idle);
            let rivals: Vec<(usize, Contest)> =
                open.map(|index| (index, stance.contest_at(&others[index], bout, monitor))).collect();
            if !rivals.is_empty() {
                for index in
                    that_differ(&stance.contest_at(self, bout, monitor), rivals, self.duels(), monitor)?
                {
                    found[index] = Influence::Harmless;
                }
            }
        }
        Ok(found)
    }
}

fn that_differ(
    own: &Contest,
    mut rivals: Vec<(usize, Contest)>,
    mut duels: Range<u64>,
    monitor: &dyn Monitor,
) -> Result<Vec<usize>, Stopped> {
    let most =
        MOST_TURNS_IN_CHUNK / (u64::from(own.scenario.setup.max_rounds) * own.matchup.fighters() as u64);
    let (mut differing, mut size) = (Vec::new(), FIRST_CHUNK);
    let work =
        |rivals: &[_], duels: &Range<u64>| (rivals.len() as u64 + 1).saturating_mul(duels.end - duels.start);
    while !rivals.is_empty() && !duels.is_empty() {
        let (chunk, planned) =
            (duels.start..duels.end.min(duels.start + size.min(most)), work(&rivals, &duels));
        let watch =
            |contest: &Contest| sim::fingerprint(&contest.matchup, contest.scenario.seed, chunk.clone());
        monitor.revise(0, planned);
        let (wanted, done) = (watch(own), work(&rivals, &chunk));
        let unlike = rivals.extract_if(.., |(_, rival)| !monitor.should_stop() && watch(rival) != wanted);
        differing.extend(unlike.map(|(index, _)| index));
        monitor.played(done);
        monitor.revise(planned, done);
        if monitor.should_stop() {
            return Err(Stopped);
        }
        (duels.start, size) = (chunk.end, size.saturating_mul(4));
    }
    Ok(differing)
}
