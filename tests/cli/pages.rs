//! What every command's report has in common, whatever its title and names are.

use serde_json::json;

use crate::support::{Ran, Scratch};

/// Every command that writes a page, on the files of [`reports`].
const COMMANDS: &[&str] = &[
    "run duel.json",
    "tournament cast.json",
    "sweep duel.json --vary rules.dv_special=13,15 --vary fighters.a.dex=6..8 --metric uses.a.iron_grip",
    "sweep cast.json --tournament --vary fighters.a.dex=6,8 --metric score.d --metric spread",
    "tune duel.json --vary fighters.a.dex=12..16 --target win_rate.a=0.5",
    "worth duel.json",
    "rulings duel.json",
    "compare duel.json --set fighters.d.dex=9",
    "coach duel.json --fighter a",
];

/// Those that print names and write no page.
const TERMINAL_COMMANDS: &[&str] = &["check duel.json", "check cast.json", "replay duel.json --duel 0"];

/// A title, then the names of four fighters and of a homebrew move.
pub type Names = [&'static str; 6];

pub const PLAIN: Names = ["A brawl", "Mei", "Guard", "Thug", "Monk", "Sweep"];
pub const HOSTILE: Names = [
    "</title></script><b>=1+1 a|b",
    "</script><b>",
    "=1+1",
    "a|b \u{1b}[2J\u{7}\0\u{9b}\u{202e}\r\n# ```",
    concat!(
        "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
        "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
        "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    ),
    "<b>=1+1|\u{1b}[2J\n```",
];

/// Runs each command in a folder of its own, with its report going to `out`.
pub fn reports([title, names @ .., special]: Names) -> impl Iterator<Item = (&'static str, Scratch, Ran)> {
    let scenario = move |sides: [&str; 4]| {
        let fighter = |place: usize| {
            let skills = json!({ "aikido": 3 + place, "evasion": 3 });
            json!({ "name": names[place], "side": sides[place], "dex": 7, "body": 6, "will": 3, "skills": skills })
        };
        json!({
            "title": title,
            "system": "hybrid",
            "duels": 300,
            "moves": { "iron_grip": { "name": special }, "recovery": { "name": format!("{special}2") } },
            "fighters": { "a": fighter(0), "b": fighter(1), "c": fighter(2), "d": fighter(3) },
        })
    };
    COMMANDS.iter().map(move |&command| {
        let scratch = Scratch::with("cast.json", &scenario(["a", "b", "c", "d"]).to_string());
        scratch.write("duel.json", scenario(["a", "rest", "rest", "rest"]).to_string());
        let ran = scratch.run(&format!("{command} --out out"));
        assert!(matches!(ran.status, Some(0 | 1)), "{command}: {}", ran.stderr);
        (command, scratch, ran)
    })
}

fn steers(c: char) -> bool {
    c.is_control() && c != '\n' || c == '\u{202e}'
}

#[test]
fn hostile_names_stay_harmless_text_in_every_file_and_on_the_terminal() {
    for (command, scratch, ran) in reports(HOSTILE) {
        let printed = ran.stdout + &ran.stderr;
        assert!(printed.contains(HOSTILE[0]) && !printed.contains(steers), "{command}: {printed:?}");
        assert!(!printed.contains(HOSTILE[4]), "{command}: {printed}");
        for name in scratch.files("out").into_keys() {
            let (what, text) = (format!("{name} of {command}"), || scratch.read(&format!("out/{name}")));
            match name.rsplit('.').next().unwrap() {
                "html" | "svg" => check_markup(&text(), &what),
                "md" => check_markdown(&text(), &what),
                "csv" => check_csv(&text(), &what),
                _ => {}
            }
        }
        assert_eq!(scratch.json("out/summary.json")["scenario"]["title"], HOSTILE[0], "{command}");
        assert!(scratch.read("out/report.html").contains("&lt;/script&gt;&lt;b&gt;"), "{command}");
    }
}

#[test]
fn hostile_names_do_not_steer_the_terminal_in_commands_that_only_print() {
    let (_, scratch, _) = reports(HOSTILE).next().unwrap();
    for command in TERMINAL_COMMANDS {
        let ran = scratch.run(command).succeeds();
        let printed = ran.stdout + &ran.stderr;
        assert!(printed.contains("<b>") && !printed.contains(steers), "{command}: {printed:?}");
    }
}

fn check_markup(text: &str, what: &str) {
    assert!(!text.contains("<b>") && !text.contains(steers), "{what}");
    assert_eq!(text.matches("</script>").count(), text.matches("<script>").count(), "{what}");
}

fn check_markdown(text: &str, what: &str) {
    assert!(!text.contains(steers), "{what}");
    let (mut fence, mut columns) = (None, None);
    for line in text.lines() {
        let ticks = line.trim_start().chars().take_while(|&c| c == '`').count();
        match fence {
            Some(length) => fence = (ticks < length).then_some(length),
            None if ticks >= 3 => fence = Some(ticks),
            None => {
                assert!(!line.contains('<'), "{what}: {line}");
                let bars = line
                    .starts_with('|')
                    .then(|| line.replace("\\\\", "").replace("\\|", "").matches('|').count());
                assert!(bars.is_none() || columns.is_none() || bars == columns, "{what}: {line}");
                columns = bars;
            }
        }
    }
    assert_eq!(fence, None, "{what}");
}

fn check_csv(text: &str, what: &str) {
    for record in csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).records() {
        for cell in &record.unwrap() {
            let is_formula =
                cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
            assert!(!is_formula && !cell.contains(char::is_control), "{what}: {cell:?}");
        }
    }
}

#[test]
fn each_page_opens_with_the_verdict_and_ends_with_a_command_that_makes_it_again() {
    for (command, scratch, _) in reports(PLAIN) {
        let (page, before) = (scratch.read("out/report.md"), scratch.files("out"));
        assert!(page.starts_with("# A brawl\n\n**"), "{command}");
        for section in ["## The fighters", "## The rules", "## A typical duel", "## Make it again"] {
            assert!(page.contains(section), "{command} lacks {section}");
        }
        let again = page.lines().rfind(|line| line.starts_with("randori ")).expect(command).replace('\'', "");
        let mut again = scratch.command(&again.split(' ').skip(1).collect::<Vec<_>>());
        let ran = Ran::from(again.current_dir(scratch.path("out")).output().unwrap());
        assert!(matches!(ran.status, Some(0 | 1)), "{command}: {}", ran.stderr);
        let after = scratch.files("out");
        for (name, bytes) in before.iter().filter(|(name, _)| name.ends_with(".csv")) {
            assert!(after[name] == *bytes, "{name} of {command} came out otherwise");
        }
    }
}

#[test]
fn a_fighter_has_its_colour_of_the_whole_cast_in_any_duel() {
    let cast = format!("{}[fighters.third]\nlike = 'guard'", crate::support::DUEL);
    let scratch = Scratch::with("cast.toml", &cast);
    scratch.run("run cast.toml --versus third,mei --out out").succeeds();
    let chart = scratch.read("out/win_rates.svg");
    let [first, second, third] = ["#0072B2", "#E69F00", "#009E73"].map(|colour| chart.find(colour));
    assert!(second.is_none() && third.is_some() && third < first);
}
