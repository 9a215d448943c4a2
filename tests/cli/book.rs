//! `randori book`, and `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::support::{DUEL, Ran, Scratch};

const BOOK: &str = "book study.md --out out";

fn block(options: &str, command: &str) -> String {
    format!("```randori {options}\n{command}\n```\n\n")
}

fn with_study(study: &str) -> Scratch {
    let scratch = Scratch::with("duel.toml", DUEL);
    scratch.write("study.md", study);
    scratch
}

/// The Markdown copy of a study.
#[track_caller]
fn copy_of(study: &str) -> String {
    let scratch = with_study(study);
    scratch.run(BOOK).succeeds();
    scratch.read("out/book.md")
}

#[track_caller]
fn refused(study: &str) -> Ran {
    let scratch = with_study(study);
    let ran = scratch.run(BOOK).exits(2);
    assert!(!scratch.path("out/book.html").exists());
    ran
}

/// The number at the start of what follows `before`.
#[track_caller]
fn number_after(text: &str, before: &str) -> f64 {
    text.split_once(before).expect(before).1.split(['%', ' ', '\n']).next().unwrap().parse().expect(text)
}

#[test]
fn the_starter_becomes_one_page_with_contents_and_a_copy_with_its_pictures() {
    let scratch = Scratch::new();
    scratch.run("init study").succeeds().says("randori book study.md");
    scratch.run("book study.md").succeeds().says("Played 2 of 2 commands");
    let (page, copy) =
        (scratch.read("reports/study/book/book.html"), scratch.read("reports/study/book/book.md"));
    assert!(
        page.contains(r##"href="#what-armor-changes""##) && page.contains(r#"<h2 id="what-armor-changes">"#)
    );
    assert_eq!(page.matches(r#"<figure class="chart">"#).count(), 3);
    assert!(!page.contains("src=") && !copy.contains("{{") && !copy.contains("```randori"));
    let pictures: Vec<&str> = copy.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()).collect();
    assert_eq!(pictures, ["duel-win_rates.png", "duel-moves.png", "armor-sweep.png"]);
    assert!(pictures.iter().all(|name| scratch.files("reports/study/book")[*name].starts_with(b"\x89PNG")));
}

#[test]
fn init_study_writes_neither_file_if_one_is_in_the_way() {
    let scratch = Scratch::with("study.toml", "mine");
    scratch.run("init study").exits(3).complains("study.toml");
    assert_eq!(scratch.files(".").into_keys().collect::<Vec<_>>(), ["study.toml"]);
}

#[test]
fn figures_in_sentences_are_those_of_the_commands_run_alone() {
    let sweep = "sweep duel.toml --vary fighters.mei.dex=5,8 --metric win_rate.mei --metric rounds";
    let scratch = with_study(&format!(
        "A {{{{duel.win_rate.mei}}}} B {{{{ Duel.Rounds }}}} C {{{{dex.win_rate.mei fighters.mei.dex=5}}}} \
         D {{{{dex.win_rate.mei fighters.mei.dex=5 delta}}}} E {{{{dex.rounds fighters.mei.dex=5 delta}}}} \
         F {{{{cast.score.guard}}}} G {{{{cast.score.mei.guard}}}} H {{{{odds.exact base=10 dv=15}}}} \
         I {{{{duel.uses.mei.grab}}}} J\n\n{}{}{}{}",
        block("name=duel show=none", "run duel.toml"),
        block("name=dex show=none", sweep),
        block("name=cast show=none", "tournament duel.toml"),
        block("name=odds show=none", "odds --set rules.exploding_d10=false"),
    ));
    scratch.run(BOOK).succeeds();
    for (command, out) in [("run duel.toml", "r"), (sweep, "s"), ("tournament duel.toml", "t")] {
        scratch.run(&format!("{command} --no-charts --out {out}")).succeeds();
    }
    let (copy, swept) = (scratch.read("out/book.md"), scratch.csv("s/sweep.csv"));
    let slower = |metric, column| swept.row(&[("fighters.mei.dex", "5"), ("metric", metric)]).number(column);
    let score = |fighter| scratch.csv("t/standings.csv").row(&[("fighter", fighter)]).number("score");
    let expected = [
        ("A ", scratch.csv("r/win_rates.csv").row(&[("side", "mei")]).number("rate") * 100.0),
        ("B ", scratch.json("r/summary.json")["results"]["mean_rounds"]["value"].as_f64().unwrap()),
        ("C ", slower("win_rate.mei", "value") * 100.0),
        ("D ", slower("win_rate.mei", "delta") * 100.0),
        ("E ", slower("rounds", "delta")),
        ("F ", score("guard") * 100.0),
        ("G ", score("mei") * 100.0),
        // A d10 must show 6 or more.
        ("H ", 50.0),
        ("I ", 0.0),
    ];
    for (mark, value) in expected {
        assert!((number_after(&copy, mark) - value).abs() <= 0.0501, "{mark}is not {value} in {copy}");
    }
    assert!(
        copy.matches('±').count() >= 7 && copy.contains("points E") && !copy.contains("points F"),
        "{copy}"
    );
}

#[test]
fn a_figure_that_is_wrong_or_unclear_is_refused_at_its_line() {
    let study = |figure: &str| block("name=dex", "sweep duel.toml --vary fighters.mei.dex=5,8") + figure;
    for (figure, complaint) in [
        ("{{dx.win_rate.mei}}", "study.md:5: no block is named `dx`"),
        ("{{dex.win_rate.mai}}", "Did you mean `win_rate.mei`?"),
        ("{{dex.win_rate.mei}}", "as in `win_rate.mei fighters.mei.dex=5`"),
        ("{{dex.win_rate.mei fighters.mei.dex=6}}", "no row of `win_rate.mei` has those values"),
        ("{{dex.win_rate.mei", "is never closed"),
        ("{{}}", "names no metric"),
    ] {
        refused(&study(figure)).complains("study.md:5").complains(complaint);
    }
    assert_eq!(copy_of("`{{a.b}}` \\{{a.b}}\n\n    {{a.b}}\n"), "`{{a.b}}` \\{{a.b}}\n\n    {{a.b}}\n");
}

#[test]
fn show_picks_the_parts_of_a_report() {
    let shown = |show: &str| copy_of(&block(show, "run duel.toml"));
    let counts = |copy: &str| [copy.matches("![").count(), copy.matches("\n| --- ").count()];
    let usual = shown("");
    assert!(usual.trim_start().starts_with("**mei") && usual.contains("randori run duel.toml"), "{usual}");
    assert!(counts(&usual)[0] == 5 && !usual.contains("A typical duel"), "{usual}");
    assert_eq!(counts(&shown("show=verdict")), [0, 0]);
    assert_eq!(counts(&shown("show = Chart:Rounds, table:1")), [1, 1]);
    assert!(shown("show=section:the-fighters").contains("strike + strike"));
    assert_eq!(shown("show=none").trim(), "");
    refused(&block("show=chart:wins", "run duel.toml")).complains("win_rates, moves");
    refused(&block("show=pictures", "run duel.toml")).complains("cannot show `pictures`");
    refused(&block("nmae=duel", "run duel.toml")).complains("no option");
}

#[test]
fn every_command_that_makes_a_report_can_be_a_block() {
    let commands = [
        "$ randori run \\\n  duel.toml  # a comment",
        "tournament duel.toml",
        "tune duel.toml --vary fighters.mei.dex=7,8 --target win_rate.mei=0..1",
        "worth duel.toml --fighter guard",
        "rulings duel.toml",
        "compare duel.toml --set 'fighters.mei.dex=7'",
        "odds --hold 4,6",
        "survey duel.toml --across fighters.*.body=4,8",
        "solve duel.toml --set rules.critical_injuries=false --set max_rounds=2",
    ];
    let copy = copy_of(&commands.map(|command| block("show=verdict,charts", command)).concat());
    assert!((1..=commands.len()).all(|number| copy.contains(&format!("]({number}-"))), "{copy}");
}

#[test]
fn a_block_writes_nothing_outside_the_book_s_folder_and_is_no_shell() {
    for (command, complaint) in [
        (
            "tune duel.toml --vary fighters.mei.dex=5,6 --target win_rate.mei=0..1 --write",
            "cannot have --write",
        ),
        ("coach duel.toml --all --write", "cannot have --write"),
        ("run duel.toml --out=elsewhere", "cannot have --out"),
        ("run duel.toml --shard 1/2", "cannot have --shard"),
        ("run duel.toml --watch", "cannot have --watch"),
        ("run duel.toml duel.toml", "one scenario"),
        ("run -", "standard input"),
        ("run duel.toml > notes.txt", "no shell"),
        ("run duel.toml --help", "cannot show help"),
        ("run duel.toml --dules 5", "--duels"),
        ("init", "no command that makes a report"),
        ("book study.md", "no command that makes a report"),
        ("", "empty"),
    ] {
        refused(&format!("# Title\n\n{}", block("", command))).complains("study.md:3").complains(complaint);
    }
    let scratch = with_study(&block("", "run duel.toml"));
    scratch.run(BOOK).succeeds();
    assert_eq!(std::fs::read_dir(scratch.path(".")).unwrap().count(), 3);
}

#[test]
fn a_book_never_replaces_its_own_study() {
    let scratch = with_study("# Title");
    scratch.run(BOOK).succeeds();
    scratch.write("out/book.md", block("", "odds"));
    scratch.run("book out/book.md --out out").exits(2).complains("its own study");
    assert_eq!(scratch.read("out/book.md"), block("", "odds"));
}

#[test]
fn only_a_block_whose_command_or_files_changed_is_played_again() {
    let study = |words: &str, duels: u32| {
        format!(
            "{words}\n\n{}{}",
            block("", "run parts/outer.toml"),
            block("", &format!("run duel.toml --duels {duels}"))
        )
    };
    let scratch = Scratch::with("notes/duel.toml", DUEL);
    scratch.write("notes/parts/inner.toml", DUEL);
    scratch.write("notes/parts/outer.toml", "include = ['inner.toml']");
    scratch.write("notes/study.md", study("First", 100));
    let build = |played: u32| {
        scratch.run("book notes/study.md --out out").succeeds().says(&format!("Played {played} of 2"))
    };
    build(2);
    let first = scratch.files("out");
    build(0);
    assert!(scratch.files("out") == first);
    scratch.write("notes/study.md", study("Second", 100));
    scratch.write("notes/duel.toml", DUEL);
    build(0);
    assert!(scratch.read("out/book.md").starts_with("Second"));
    scratch.write("notes/parts/inner.toml", DUEL.replace("dex = 8", "dex = 4"));
    build(1);
    assert!(scratch.files("out")["1-win_rates.png"] != first["1-win_rates.png"]);
    scratch.write("notes/study.md", study("Second", 200));
    build(1);

    let stored: Vec<_> =
        std::fs::read_dir(scratch.path("out/blocks")).unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(stored.len(), 2, "the report of the command that went is still there");
    std::fs::write(stored[0].join("block.json"), "{").unwrap();
    std::fs::remove_file(stored[1].join("rounds.png")).unwrap();
    build(2);
}

#[test]
fn a_failing_block_is_named_by_its_line_and_the_last_good_book_stays() {
    let scratch = with_study(&format!("# Title\n\n{}", block("", "run duel.toml")));
    scratch.run(BOOK).succeeds();
    let good = scratch.files("out");
    scratch.write("duel.toml", DUEL.replace("dex = 8", "dex ="));
    scratch.run(BOOK).exits(2).complains("duel.toml:6").complains("study.md:3: this block failed");
    assert!(scratch.files("out") == good);
}

#[test]
fn a_failed_expectation_is_in_the_book_and_exits_with_1_even_when_it_is_not_played_again() {
    let scratch = with_study(&block("show=none", "run duel.toml"));
    scratch.write("duel.toml", format!("{DUEL}[[expect]]\nmetric = 'win_rate.mei'\nmax = 0.1"));
    for played in ["Played 1", "Played 0"] {
        scratch.run(BOOK).exits(1).says(played).complains("study.md:1");
        assert!(scratch.read("out/book.md").contains("**Warning:**"));
    }
}

#[test]
fn raw_html_stays_text_and_the_page_loads_nothing() {
    let study = format!(
        "# <b>Title</b>\n\n<script>alert(1)</script>\n\n<details>\n{}A <img src=x> [link](javascript:alert(1)), \
         ![far](https://example.com/a.png), ![near](own%20map.png), `<i>`\n",
        block("show=verdict", "run duel.toml --set fighters.mei.name=<u>Mei")
    );
    let scratch = with_study(&study);
    scratch.write("own map.png", b"\x89PNG");
    scratch.run(BOOK).succeeds();
    let (page, copy) = (scratch.read("out/book.html"), scratch.read("out/book.md"));
    for markup in
        ["<b>", "<u>", "<i>", "<details>", "<script>alert", "javascript:", "<img src=x", "src=\"http"]
    {
        assert!(!page.contains(markup), "{markup}");
    }
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("&lt;u&gt;Mei wins"));
    assert!(
        page.contains(r#"src="data:image/png;base64,iVBORw==""#) && copy.contains("![near](picture.1.png)")
    );
    assert_eq!(copy.matches('<').count(), 1, "only the one in code: {copy}");
}

#[test]
fn a_study_saved_on_windows_gives_the_same_book_and_a_block_stays_in_its_list() {
    let study =
        "# Zoë\n\n1. First\n\n   ```randori show=verdict,table:1\n   run .\\duel.toml\n   ```\n2. Second\n";
    let copy = copy_of(study);
    assert!(copy.contains("\n   | Side") || copy.contains("\n   | Winner"), "{copy}");
    assert_eq!(copy_of(&format!("\u{feff}{}", study.replace('\n', "\r\n"))), copy);
}

/// The program, left running.
struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(scratch: &Scratch, args: &str) -> Self {
        let mut command = scratch.command(&args.split(' ').collect::<Vec<_>>());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, said)) = (BufReader::new(child.stderr.take().unwrap()).lines(), channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Watching(child, said)
    }

    /// What it says until it next waits.
    fn next_build(&self) -> String {
        let lines = std::iter::repeat_with(|| self.1.recv_timeout(Duration::from_secs(120)).unwrap());
        lines.take_while(|line| !line.starts_with("Watching")).collect()
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn watch_builds_again_on_each_save_and_waits_out_a_half_typed_file() {
    for (command, page) in [("run outer.toml", "out/report.md"), ("book study.md", "out/book.md")] {
        let scratch = with_study(&block("show=verdict", "run outer.toml"));
        scratch.write("outer.toml", "include = ['duel.toml']");
        let watching = Watching::start(&scratch, &format!("{command} --watch --out out"));
        // As editors save.
        let save = |text: String| {
            scratch.write("new", text);
            std::fs::rename(scratch.path("new"), scratch.path("duel.toml")).unwrap();
            watching.next_build()
        };
        watching.next_build();
        let first = scratch.read(page);
        assert!(first.contains("**mei wins"), "{first}");
        assert!(save(DUEL.replace("dex = 8", "dex =")).contains("duel.toml:6"));
        assert_eq!(scratch.read(page), first);
        save(DUEL.replace("dex = 8", "dex = 1"));
        assert!(scratch.read(page).contains("**guard wins"), "{command}");
    }
}

#[test]
fn standard_input_cannot_be_watched() {
    Scratch::new().run("run - --watch").exits(2).complains("no file to watch");
}

#[test]
#[cfg(unix)]
fn the_nightly_recipe_keeps_its_baseline_and_fails_on_drift_until_that_is_accepted() {
    let scratch = Scratch::with("my balance/a duel.toml", DUEL);
    scratch.write("my balance/steady.toml", DUEL);
    let script = crate::support::project("recipes/nightly.sh");
    let nightly = |mode: &str| scratch.shell(&format!("'{script}' {mode} 'my balance' --quiet"));
    nightly("check").exits(2);
    nightly("accept").succeeds();
    nightly("check").succeeds();
    let baseline = scratch.files("my balance/baseline/a duel");
    scratch.write("my balance/a duel.toml", DUEL.replace("dex = 8", "dex = 5"));
    nightly("check").exits(1);
    nightly("check").exits(1);
    assert!(scratch.files("my balance/baseline/a duel") == baseline);
    nightly("accept").succeeds();
    nightly("check").succeeds();
}
