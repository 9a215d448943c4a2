//! Random moves that combine moments, memory, effects and amounts.

use super::Writer;
use crate::rules::{Happening, Named, Span, Tally, When};

impl Writer {
    pub(super) fn general_move(&mut self, number: u64) -> Vec<String> {
        let id = format!("mix{number}");
        let general = &When::ALL[When::BeforeAttacking as usize..];
        let when = match self.between(0, 3) {
            0 => When::from_id(
                self.one_of("action|attack|free|hit|grabbed|turn_start|before_action|after_action"),
            ),
            // Those of attacks come up most.
            1 => Some(self.pick(general)),
            _ => Some(self.pick(&general[..20])),
        };
        let when = when.expect("a moment");
        let check = self.one_of(
            "check = 'evasion'\ncounts_as = 'strike'|against = 'brawling'|check = 'none'|dv = 12|formula",
        );
        let check = if check == "formula" {
            format!("dv = '12 + {}'", self.amount(when, false))
        } else {
            check.into()
        };
        let mut lines = vec![format!("[moves.{id}]\nstyle = 'brawling'\nwhen = '{}'\n{check}", when.id())];
        lines.extend(self.some_of(&[("uses_per_turn", "1|2"), ("target", "'any_enemy'|'every_enemy'")], 4));
        lines.extend(
            self.one_in(3).then(|| format!("if = '{} >= {}'", self.amount(when, false), self.between(0, 2))),
        );
        lines.push(format!("success = {}", self.step(when, 2)));
        lines.extend(
            (!check.contains("none") && self.one_in(3)).then(|| format!("failure = {}", self.step(when, 0))),
        );
        match when {
            When::Action => self.named.push(id),
            When::Attack => self.named.extend([format!("{id} + punch"), format!("punch + {id}")]),
            _ => {}
        }
        lines
    }

    /// What the moves above may name.
    pub(super) fn follow_up(&mut self) -> String {
        let head = "[moves.encore]\nstyle = 'brawling'\nwhen = 'follow_up'\ndv = 12\nfailure.mark = 'heat'";
        format!("{head}\nsuccess = {}", self.step(When::FollowUp, 0))
    }

    fn amount(&mut self, when: When, has_result: bool) -> String {
        let happening = when.occasion().map(|occasion| occasion.happening);
        let is_rolled = happening.is_some_and(|it| it < Happening::Approach) && !when.id().contains("attack");
        match self.between(0, 5) {
            0 if is_rolled => {
                self.one_of("attack.margin|attack.total - 15|(2 if attack.melee else 0)").into()
            }
            1 if has_result => self.one_of("result.margin|result.damage / 2|result.roll").into(),
            2 => self.one_of("marks.heat|target.marks.heat|round|hits|target.attacks|free_hands").into(),
            3 => {
                let (tally, span) = (self.pick(&Tally::ALL[..9]).id(), self.pick(&Span::ALL[..4]).id());
                format!("{}{tally}(melee, {span})", self.one_of("||||||||target."))
            }
            _ => self.between(1, 4).to_string(),
        }
    }

    fn step(&mut self, when: When, more: u32) -> String {
        let mut keys = vec![self.general_effect(when)];
        let second = self.general_effect(when);
        let key = |effect: &str| effect.split([' ', '.']).next().map(String::from);
        keys.extend((self.one_in(2) && key(&second) != key(&keys[0])).then_some(second));
        let happening = when.occasion().filter(|_| when.is_before()).map(|occasion| occasion.happening);
        keys.extend(match happening.filter(|_| self.one_in(3)) {
            Some(Happening::Damage) => Some(format!("adjust_damage = '1 - {}'", self.amount(when, true))),
            Some(Happening::Hit | Happening::Miss) => {
                Some(format!("turn_into = '{}'", self.one_of("hit|miss")))
            }
            Some(_) => Some("cancel = true".into()),
            None => (when == When::Action && self.one_in(4)).then(|| "keep_action = true".into()),
        });
        keys.extend(self.one_in(5).then(|| format!("if = '{} > 1'", self.amount(when, true))));
        keys.extend((more > 0 && self.one_in(3)).then(|| format!("then = {}", self.step(when, more - 1))));
        format!("{{ {} }}", keys.join(", "))
    }

    fn general_effect(&mut self, when: When) -> String {
        let (amount, whose) = (self.amount(when, true), self.one_of("|self."));
        let life = self.one_of(
            "lasts = 'this_turn'|lasts = 'until_next_turn'|lasts = 'next_turn', turns = 2|ends_on = 'hit'",
        );
        match self.between(0, 9) {
            0 | 1 => {
                let line = "punch|punch + strike|weapon + weapon|shoot|punch at weapon|grab|throw|choke|escape|get_up|encore";
                format!("do = '{}'", self.one_of(line))
            }
            2 => format!("{whose}mark = {{ name = 'heat', add = '{amount}', max = 3, {life} }}"),
            3 | 4 => {
                let what = "to_hit = 2|extra_dice = 1, times = 1|rof = 1|rof = 2|aim = 'leg'|bonus = 'attack.margin'|armor = -2, only_target = true";
                format!("{whose}{} = {{ {}, {life} }}", self.one_of("change|guard"), self.one_of(what))
            }
            5 => format!("{} = '{amount}'", self.one_of("push|advance|retreat")),
            6 => format!("{whose}{} = '{amount}'", self.one_of("heal|luck|lose_hp")),
            7 => format!("damage = {{ dice = 1, bonus = '{amount}' }}"),
            _ => self
                .one_of("throw = true|prone = true|restrain = 'grab'|escape = true|disarm = 'seize'|roll_injury = 'body'|roll = 1|clear = 'heat'|push = -2")
                .into(),
        }
    }
}
