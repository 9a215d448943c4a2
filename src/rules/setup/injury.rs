//! The critical injuries.

use super::Aim;
use crate::rules::{Named, named};

named! {
    /// The body's table from 2 to 12, then the head's.
    #[allow(clippy::enum_variant_names, reason = "the game calls two of them so")]
    Injury {
        DismemberedArm = "dismembered_arm",
        DismemberedHand = "dismembered_hand",
        CollapsedLung = "collapsed_lung",
        BrokenRibs = "broken_ribs",
        BrokenArm = "broken_arm",
        ForeignObjectBody = "foreign_object_body",
        BrokenLeg = "broken_leg",
        TornMuscle = "torn_muscle",
        SpinalInjury = "spinal_injury",
        CrushedFingers = "crushed_fingers",
        DismemberedLeg = "dismembered_leg",
        LostEye = "lost_eye",
        BrainInjury = "brain_injury",
        DamagedEye = "damaged_eye",
        Concussion = "concussion",
        BrokenJaw = "broken_jaw",
        ForeignObjectHead = "foreign_object_head",
        Whiplash = "whiplash",
        CrackedSkull = "cracked_skull",
        DamagedEar = "damaged_ear",
        CrushedWindpipe = "crushed_windpipe",
        LostEar = "lost_ear",
    }
}

named! {
    Location { Body = "body", Head = "head" }
}

impl Location {
    /// Only `at head` lands on the head.
    pub fn aimed_at(aim: Option<Aim>) -> Self {
        if aim == Some(Aim::Head) { Location::Head } else { Location::Body }
    }

    /// The injuries for a 2d6 of 2 to 12.
    pub fn injury_table(self) -> &'static [Injury] {
        &Injury::ALL[self as usize * 11..][..11]
    }
}

impl Injury {
    pub const COST_A_HAND: [Injury; 3] = [Injury::DismemberedArm, Injury::DismemberedHand, Injury::BrokenArm];

    pub fn raises_death_save_penalty(self) -> bool {
        use Injury::*;
        matches!(
            self,
            DismemberedArm
                | DismemberedHand
                | CollapsedLung
                | SpinalInjury
                | DismemberedLeg
                | LostEye
                | BrainInjury
                | Whiplash
                | CrackedSkull
                | CrushedWindpipe
                | LostEar
        )
    }
}
