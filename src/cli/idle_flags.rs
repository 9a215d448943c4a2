//! Flags that a command takes but will not do with what the user hopes. Those that are idle only for some
//! scenarios are each command's to warn of.

use clap::ArgMatches;
use clap::parser::ValueSource;

/// They share no work among threads.
const ON_ONE_THREAD: [&str; 8] = ["init", "moves", "import", "solve", "schema", "completions", "man", "odds"];
/// What they print is all that they make.
const NEVER_QUIET: [&str; 5] = ["replay", "moves", "schema", "completions", "man"];

pub fn warnings(all: &ArgMatches) -> Vec<String> {
    let Some((command, flags)) = all.subcommand() else { return Vec::new() };
    let is_given = |id: &str| {
        flags.ids().any(|known| known == id) && flags.value_source(id) == Some(ValueSource::CommandLine)
    };
    let idle = [
        ("threads", ON_ONE_THREAD.contains(&command), format!("`{command}` works on one thread")),
        (
            "quiet",
            NEVER_QUIET.contains(&command) && !is_given("out"),
            format!("`{command}` shows no progress or summary"),
        ),
        ("no_charts", command == "odds" && !is_given("out"), "without --out, `odds` writes no files".into()),
        ("no_charts", is_given("shard"), "a shard has no charts. Give it to `merge`".into()),
    ];
    let idle = idle.into_iter().filter(|(id, is_idle, _)| *is_idle && is_given(id));
    let mut warnings: Vec<String> = idle.map(|(id, _, why)| ignored(&id.replace('_', "-"), &why)).collect();
    if is_given("out") && flags.get_raw("out").into_iter().flatten().any(|out| out == "-") {
        let way = if prints_without_out(command) { "Leave out --out" } else { "Give --json" };
        warnings.push(format!("`--out -` writes to a path named `-`. {way} for standard output."));
    }
    warnings
}

/// Whether it prints what it makes, unless --out is given.
fn prints_without_out(command: &str) -> bool {
    matches!(command, "import" | "man")
}

pub fn ignored(flag: &str, why: &str) -> String {
    format!("--{flag} is ignored: {why}.")
}
