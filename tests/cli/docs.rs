//! The manual is true: every command that it shows works, and prints what it shows.
//!
//! A page's `console` blocks run in order, in a folder with the bundled scenarios. A command that is meant to fail
//! ends with `# exits N`. A block whose first line is `# NAME.toml` is first saved under that name, and so is
//! one that is fenced as `text NAME`.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::support::{Scratch, project, unwrapped};

fn pages() -> Vec<PathBuf> {
    let manual = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    manual
        .filter(|path| path.extension() == Some("md".as_ref()))
        .chain([project("README.md").into()])
        .collect()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn copy_folder(from: &Path, scratch: &Scratch, to: &str) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = format!("{to}/{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), scratch, &name);
        } else {
            scratch.write(&name, fs::read(entry.path()).unwrap());
        }
    }
}

/// What is wrong with one command and the lines shown under it. `...` stands for lines left out.
fn faults_of(scratch: &Scratch, shown: &str) -> Vec<String> {
    let (command, output) = shown.split_once('\n').unwrap_or((shown, ""));
    let status = command.split_once("# exits ").map_or(0, |(_, status)| status.trim().parse().unwrap());
    let ran = scratch.shell(&command.replace("cargo run --release --", "randori"));
    let printed = format!("{}{}", ran.stdout, ran.stderr);
    let is_printed = |line: &&str| line.trim() == "..." || unwrapped(&printed).contains(&unwrapped(line));
    let mut faults: Vec<String> =
        output.lines().filter(|line| !is_printed(line)).map(|line| format!("not printed: {line}")).collect();
    faults.extend((ran.status != Some(status)).then(|| format!("exit status {:?}", ran.status)));
    if faults.is_empty() { faults } else { vec![format!("$ {command}\n{}\n{printed}", faults.join("\n"))] }
}

#[test]
fn every_command_in_the_manual_works_as_shown() {
    let follow = |path: &PathBuf| {
        let (page, scratch, mut faults, mut commands) =
            (fs::read_to_string(path).unwrap(), Scratch::new(), Vec::new(), 0);
        copy_folder(project("scenarios").as_ref(), &scratch, "scenarios");
        for (language, text) in blocks(&page) {
            let name = text.lines().next().and_then(|line| line.strip_prefix("# "));
            if language == "console" {
                for shown in format!("\n{text}").split("\n$ ").skip(1) {
                    commands += 1;
                    faults.extend(
                        faults_of(&scratch, shown)
                            .into_iter()
                            .map(|fault| format!("{}: {fault}", path.display())),
                    );
                }
            } else if let Some(name) = name.filter(|name| name.ends_with(".toml") && !name.contains(' ')) {
                scratch.write(name, text);
            } else if let Some(name) = language.strip_prefix("text ") {
                scratch.write(name, text);
            }
        }
        (commands, faults)
    };
    let (commands, faults): (Vec<usize>, Vec<Vec<String>>) = pages().par_iter().map(follow).unzip();
    assert!(faults.concat().is_empty(), "{}", faults.concat().join("\n"));
    assert!(commands.iter().sum::<usize>() >= 30, "the commands were not found");
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
    };
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        for link in page
            .split("](")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once(')')?.0))
            .filter(|link| !link.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", path.display());
        }
    }
}
