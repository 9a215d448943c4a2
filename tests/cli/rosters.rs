//! Casts as people keep them, and the stock opponents.

use crate::support::Scratch;

const BASES: &str = "# Состав

| Name | DEX | BODY | WILL | Brawling | Evasion | Tactics |
|---|---|---|---|---|---|---|
| Жнец | 5 | 6 | 4 | 11 | 7 | punch + punch |
| 拳法家 | 8 | 6 | 7 | 13 | 14 | punch + punch |
";
const LEVELS: &str = "name,dex,body,will,brawling,evasion,tactics
Жнец,5,6,4,6,2,punch + punch
拳法家,8,6,7,5,6,punch + punch
";

#[test]
fn a_markdown_cast_with_bases_plays_as_the_same_cast_with_levels() {
    let scratch = Scratch::with("bases.md", BASES);
    scratch.write("levels.csv", LEVELS);
    for (command, file) in [("run", "win_rates.csv"), ("tournament", "matchups.csv")] {
        let flags = "--system red --duels 2000 --no-charts --out";
        scratch
            .run(&format!("{command} bases.md --skills bases {flags} bases-{command}"))
            .succeeds()
            .says("Жнец");
        scratch.run(&format!("{command} levels.csv {flags} levels-{command}")).succeeds();
        assert_eq!(
            scratch.read(&format!("bases-{command}/{file}")),
            scratch.read(&format!("levels-{command}/{file}"))
        );
    }
    scratch.run("check bases.md --system red").succeeds().complains("--skills bases");
}

#[test]
fn a_build_on_its_own_can_be_set_against_the_stock() {
    let build = "system = 'red'\n[fighters.mei]\ndex = 8\nbody = 6\nwill = 7\nbases = { karate = 14, evasion = 14 }\n\
                 tactics = ['strike + strike']";
    let scratch = Scratch::with("mei.toml", build);
    scratch.run("sweep mei.toml --against thug,elite --duels 500 --no-charts --out out").succeeds();
    let sweep = scratch.csv("out/sweep.csv");
    let against = |name| sweep.row(&[("fighters.opponent.like", name)]).number("value");
    assert!(against("stock.thug") > 0.9 && against("stock.elite") < 0.5);
    scratch.run("run mei.toml --against stock").exits(2).complains("`randori sweep` takes several");
}
