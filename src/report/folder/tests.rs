//! Each fault, and what is on disk afterwards.

use std::io::{self, ErrorKind, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;
use std::{fs, thread};

use tempfile::{TempDir, tempdir};

use super::*;

fn files(names: &[&str], contents: &str) -> Vec<File> {
    names.iter().map(|name| File::new(*name, contents)).collect()
}

fn old() -> Vec<File> {
    files(&["a.csv", "b.csv", "old.png"], "old")
}

fn new() -> Vec<File> {
    files(&["a.csv", "b.csv", "new.png"], "new")
}

fn with_old_report() -> TempDir {
    let dir = tempdir().unwrap();
    replace(dir.path(), &old()).unwrap();
    dir
}

/// Every entry but the lock and the ledger, by name. A folder has no bytes.
fn contents(dir: &Path) -> Vec<File> {
    let mut names: Vec<_> =
        fs::read_dir(dir).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name != ".randori-lock" && name != ledger::NAME);
    names.sort();
    names.into_iter().map(|name| File::new(&name, fs::read(dir.join(&name)).unwrap_or_default())).collect()
}

/// Writes the new report with `fault` at this step. `None` if the fault was a kill.
fn write_with_fault(dir: &Path, at: usize, fault: fn() -> io::Result<()>) -> Option<Result<(), WriteError>> {
    let mut steps = 0;
    let mut step = || {
        steps += 1;
        if steps == at { fault() } else { Ok(()) }
    };
    catch_unwind(AssertUnwindSafe(|| Folder::open(dir, &mut step)?.write(&new(), Role::Report))).ok()
}

/// Unwinds past all error handling, and nothing here cleans up on drop: the disk is as a kill leaves it.
fn kill() -> io::Result<()> {
    resume_unwind(Box::new("killed"))
}

#[test]
fn a_new_report_removes_only_the_parts_of_the_old_one() {
    let dir = with_old_report();
    fs::write(dir.path().join("notes.txt"), "mine").unwrap();
    replace(&dir.path().join("sweep"), &old()).unwrap();
    replace(dir.path(), &new()).unwrap();
    assert_eq!(contents(dir.path()), [new(), files(&["notes.txt"], "mine"), files(&["sweep"], "")].concat());
    assert_eq!(contents(&dir.path().join("sweep")), old());
    assert_eq!(fs::read_to_string(dir.path().join(ledger::NAME)).unwrap(), "a.csv\nb.csv\nnew.png\n");
}

#[test]
fn after_a_kill_at_any_step_the_next_run_finds_one_whole_report() {
    let mut outcomes = Vec::new();
    for at in 1.. {
        let dir = with_old_report();
        if write_with_fault(dir.path(), at, kill).is_some() {
            break;
        }
        // The recovery may be killed as well.
        let _ = catch_unwind(|| Folder::open(dir.path(), &mut kill).map(drop));
        check(dir.path(), &["a.csv"]).unwrap();
        outcomes.push(contents(dir.path()));
        replace(dir.path(), &files(&["only.csv"], "")).unwrap();
        assert_eq!(contents(dir.path()), files(&["only.csv"], ""), "step {at}");
    }
    outcomes.dedup();
    assert_eq!(outcomes, [old(), new()]);
}

#[test]
fn a_kill_during_the_first_report_leaves_nothing_in_the_next_ones_way() {
    for at in 1.. {
        let dir = tempdir().unwrap();
        if write_with_fault(dir.path(), at, kill).is_some() {
            assert!(at > 10);
            break;
        }
        check(dir.path(), &["a.csv"]).unwrap();
        replace(dir.path(), &old()).unwrap();
        assert_eq!(contents(dir.path()), old(), "step {at}");
    }
}

#[test]
fn a_full_disk_leaves_the_old_report_and_says_what_to_do() {
    // The staging folder, three files, two ledgers and the commit.
    for at in 1..=7 {
        let dir = with_old_report();
        let error =
            write_with_fault(dir.path(), at, || Err(ErrorKind::StorageFull.into())).unwrap().unwrap_err();
        assert!(error.to_string().contains("Free some space"), "{error}");
        assert_eq!(contents(dir.path()), old());
    }
}

#[test]
fn a_file_that_cannot_be_replaced_is_named_and_the_old_report_stays_whole() {
    // The steps after the commit.
    for (at, name) in (8..).zip(["a.csv", "b.csv", "old.png", ledger::NAME]) {
        let dir = with_old_report();
        let error =
            write_with_fault(dir.path(), at, || Err(ErrorKind::ResourceBusy.into())).unwrap().unwrap_err();
        assert!(error.to_string().contains(&format!("{name}: ")), "{error}");
        assert_eq!(contents(dir.path()), old());
        check(dir.path(), &["a.csv"]).unwrap();
        assert_eq!(contents(dir.path()), old());
        replace(dir.path(), &new()).unwrap();
        assert_eq!(contents(dir.path()), new());
    }
}

#[test]
fn where_nothing_can_be_locked_writers_still_take_turns_and_outwait_one_that_was_killed() {
    let (dir, is_taken) = (tempdir().unwrap(), AtomicBool::new(false));
    let take =
        |patience| lock::Lock::by(dir.path(), |_| Err(io::Error::other("no locks")), patience).unwrap();
    let turn = || {
        let lock = take(Duration::MAX);
        assert!(!is_taken.swap(true, SeqCst) && lock.failure().is_some());
        thread::sleep(Duration::from_millis(5));
        is_taken.store(false, SeqCst);
    };
    thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(turn))));
    std::mem::forget(take(Duration::MAX));
    drop(take(Duration::ZERO));
    assert_eq!(contents(dir.path()), []);
}

#[test]
fn a_folder_that_cannot_be_written_says_what_to_do() {
    let dir = with_old_report();
    let error =
        write_with_fault(dir.path(), 1, || Err(ErrorKind::PermissionDenied.into())).unwrap().unwrap_err();
    assert!(error.to_string().contains("Make it writable"), "{error}");
    let under_a_file = dir.path().join("a.csv/report");
    for error in [check(&under_a_file, &[]).unwrap_err(), replace(&under_a_file, &new()).unwrap_err()] {
        assert!(error.to_string().contains("a.csv") && error.to_string().contains("--out"), "{error}");
    }
    assert_eq!(contents(dir.path()), old());
}

#[test]
fn someone_elses_file_in_the_way_is_named_and_nothing_changes() {
    for dir in [with_old_report(), tempdir().unwrap()] {
        fs::write(dir.path().join("new.png"), "mine").unwrap();
        let before = contents(dir.path());
        for error in [check(dir.path(), &["new.png"]).unwrap_err(), replace(dir.path(), &new()).unwrap_err()]
        {
            assert!(error.to_string().contains("new.png is in the way"), "{error}");
        }
        assert_eq!(contents(dir.path()), before);
    }
}

#[test]
fn checking_a_new_folder_creates_nothing() {
    let dir = tempdir().unwrap();
    check(&dir.path().join("reports/duel"), &["a.csv"]).unwrap();
    check(dir.path(), &["a.csv"]).unwrap();
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 0);
}

#[test]
fn runs_into_one_folder_take_turns() {
    let dir = tempdir().unwrap();
    thread::scope(|scope| {
        for report in [old(), new(), old(), new()] {
            let dir = dir.path();
            scope.spawn(move || (0..5).for_each(|_| drop(replace(dir, &report).unwrap())));
        }
    });
    assert!([old(), new()].contains(&contents(dir.path())));
}

#[test]
fn shards_and_a_report_leave_each_other_alone() {
    let dir = with_old_report();
    let shards = files(&["shard-1-of-3.json", "shard-2-of-3.json", "shard-3-of-3.json"], "shard");
    thread::scope(|scope| {
        for shard in shards.chunks(1) {
            scope.spawn(|| add(dir.path(), shard).unwrap());
        }
    });
    assert_eq!(contents(dir.path()), [old(), shards.clone()].concat());
    replace(dir.path(), &new()).unwrap();
    add(dir.path(), &shards[..1]).unwrap();
    assert_eq!(contents(dir.path()), [new(), shards].concat());
}

#[cfg(unix)]
#[test]
fn neither_a_doctored_ledger_nor_a_link_reaches_outside_the_folder() {
    use std::os::unix::fs::symlink;
    let root = tempdir().unwrap();
    let (dir, outside) = (root.path().join("report"), root.path().join("outside.txt"));
    fs::create_dir(&dir).unwrap();
    fs::write(&outside, "mine").unwrap();
    symlink(root.path(), dir.join("up")).unwrap();
    symlink(&outside, dir.join("link.csv")).unwrap();
    let ledger = format!("../outside.txt\n{}\nup/outside.txt\nup\nlink.csv\n..\n", outside.display());
    fs::write(dir.join(ledger::NAME), ledger).unwrap();
    assert!(matches!(replace(&dir, &files(&["link.csv"], "new")), Err(WriteError::InTheWay(_))));
    replace(&dir, &new()).unwrap();
    symlink(root.path(), dir.join(".randori-committed")).unwrap();
    assert!(matches!(replace(&dir, &new()), Err(WriteError::InTheWay(_))));
    assert_eq!(fs::read_to_string(outside).unwrap(), "mine");
    assert!(dir.join("up").is_symlink() && dir.join("link.csv").is_symlink());
}

#[test]
fn a_file_whose_replacement_fails_half_way_is_as_it_was() {
    let dir = tempdir().unwrap();
    let path = dir.path().join("duel.toml");
    fs::write(&path, "old").unwrap();
    let half = |file: &mut fs::File| file.write_all(b"ne").and(Err(ErrorKind::StorageFull.into()));
    assert!(single::replace_with(&path, half).unwrap_err().to_string().contains("Free some space"));
    assert_eq!(contents(dir.path()), files(&["duel.toml"], "old"));
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links_unless_it_is_read_only() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let dir = tempdir().unwrap();
    let (target, link) = (dir.path().join("duel.toml"), dir.path().join("link.toml"));
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("duel.toml", &link).unwrap();
    replace_file(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(replace_file(&link, b"newer").unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read_to_string(&target).unwrap(), "new");
}
