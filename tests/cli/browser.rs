//! Every command's page in a real headless Chromium: `cargo test -- --ignored browser`.
//! `CHROMIUM` names the program if it is not `chromium` on the PATH.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::pages::{self, HOSTILE, PLAIN};
use crate::support::{Scratch, project};

/// Speaks the DevTools protocol over a pipe, which needs no port and no library.
struct Browser {
    process: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    session: Option<Value>,
    calls: u64,
    _home: tempfile::TempDir,
}

impl Browser {
    fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let is_root = home.path().metadata().unwrap().uid() == 0;
        // Chromium reads descriptor 3 and writes 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .args([
                "--headless",
                "--remote-debugging-pipe",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
            ])
            .args(["--disable-background-networking", "--disable-component-update", "--disable-sync"])
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", home.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let replies = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        std::thread::spawn(move || {
            replies
                .map(|bytes| serde_json::from_slice(&bytes).unwrap())
                .try_for_each(|reply| sender.send(reply))
        });
        let mut browser =
            Self { process, messages, events: Vec::new(), session: None, calls: 0, _home: home };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached =
            browser.call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }));
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Page", "Network", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        while !self.events.iter().any(&wanted) {
            let message = self.messages.recv_timeout(Duration::from_secs(120));
            self.events.push(message.expect("Chromium did not answer: is it installed?"));
        }
        self.events.remove(self.events.iter().position(wanted).unwrap())
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let id = self.calls;
        let mut request = json!({ "id": id, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0")
            .expect("Chromium is not running: is it installed?");
        let reply = self.wait_for(|message| message["id"] == id);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].clone()
    }

    fn eval(&mut self, expression: &str) -> Value {
        let reply = self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true }));
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].clone()
    }

    fn open(&mut self, file: &Path, width: u32) {
        let screen = json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.events.clear();
        self.call("Page.navigate", json!({ "url": format!("file://{}", file.display()) }));
        self.wait_for(|event| event["method"] == "Page.loadEventFired");
    }

    fn count(&self, methods: &[&str]) -> usize {
        self.events.iter().filter(|event| methods.iter().any(|method| event["method"] == *method)).count()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Closing the pipe makes Chromium quit, and take its helper processes with it.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}

const SIDEWAYS: &str = "document.documentElement.scrollWidth - document.documentElement.clientWidth";
const CLIPPED_TABLES: &str =
    "[...document.querySelectorAll('.table')].filter(table => table.scrollWidth > table.clientWidth).length";
const SMALLEST_CHART_TEXT: &str = "Math.min(99, ...[...document.querySelectorAll('text')]
    .filter(text => text.checkVisibility())
    .map(text => text.getAttribute('font-size') * text.ownerSVGElement.getScreenCTM().a))";
const CLIPPED_CHART_TEXT: &str = "[...document.querySelectorAll('text')].filter(text => {
    const own = text.getBoundingClientRect(), all = text.ownerSVGElement.getBoundingClientRect();
    return own.width && (own.left < all.left - 1 || own.right > all.right + 1 || own.bottom > all.bottom + 1);
}).map(text => text.textContent)";

impl Browser {
    /// On a phone, with scripts and without, and on a wide screen.
    fn check_page(&mut self, page: &Path, what: &str) {
        for (width, scripts) in [(375, true), (375, false), (1200, true)] {
            let what = format!("{what} at {width} px");
            self.call("Emulation.setScriptExecutionDisabled", json!({ "value": !scripts }));
            self.open(page, width);
            assert_eq!(self.eval(SIDEWAYS), 0, "{what} scrolls sideways");
            assert_eq!(
                self.eval("document.querySelectorAll('b, img, script').length"),
                1,
                "{what} has a name's tags"
            );
            assert_eq!(self.eval("document.querySelector('button') !== null"), scripts, "{what}");
            let unseen = "[...document.querySelectorAll('.chart')]
                .filter(chart => [...chart.querySelectorAll('svg')].filter(svg => svg.clientWidth).length != 1).length";
            assert_eq!(self.eval(unseen), 0, "{what} does not show each chart once");
            assert!(self.eval(SMALLEST_CHART_TEXT).as_f64().unwrap() >= 8.0, "{what} has tiny text");
            assert!(width > 375 || self.eval(CLIPPED_TABLES) == 0, "{what} has a table that is cut off");
            assert_eq!(self.eval(CLIPPED_CHART_TEXT), json!([]), "{what}");
            let complaints = ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"];
            assert_eq!(self.count(&complaints), 0, "{what}: {:?}", self.events);
            assert_eq!(self.count(&["Network.requestWillBeSent"]), 1, "{what} loads more than itself");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn browser_shows_each_command_s_page_with_no_error_no_request_and_no_sideways_scroll() {
    let mut browser = Browser::start();
    for names in [PLAIN, HOSTILE] {
        for (command, scratch, _) in pages::reports(names) {
            browser.check_page(&scratch.path("out/report.html"), command);
            assert_eq!(browser.eval("document.querySelector('h1').textContent"), names[0], "{command}");
            for name in scratch.files("out").into_keys().filter(|name| name.ends_with(".svg")) {
                browser.open(&scratch.path("out").join(&name), 1200);
                let is_valid =
                    "document.documentElement.tagName == 'svg' && !document.querySelector('parsererror')";
                assert_eq!(browser.eval(is_valid), true, "{name} of {command}");
            }
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn browser_shows_a_cast_of_thirty_and_a_brawl_of_sixteen() {
    let row = |n: u32| {
        format!("f{n},Fighter with a rather long name {n},{},{},6,5,{}", 4 + n % 5, 4 + n / 5, n % 3)
    };
    let rows: Vec<String> = (0..30).map(row).collect();
    let scratch =
        Scratch::with("cast.csv", &format!("id,name,dex,body,will,brawling,judo\n{}", rows.join("\n")));
    let sided: String = rows[..16]
        .iter()
        .zip(["a", "b"].iter().cycle())
        .map(|(row, side)| format!("{row},{side}\n"))
        .collect();
    scratch.write("brawl.csv", format!("id,name,dex,body,will,brawling,judo,side\n{sided}"));
    let mut browser = Browser::start();
    for command in ["tournament cast.csv --system red", "run brawl.csv --system hybrid"] {
        scratch.run(&format!("{command} --duels 200 --out out")).succeeds();
        browser.check_page(&scratch.path("out/report.html"), command);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn browser_sorts_tables_shows_exact_values_and_follows_the_theme() {
    let (mut browser, scratch) = (Browser::start(), Scratch::new());
    let roster = project("scenarios/casts/street.csv");
    scratch
        .run_args(&["tournament", &roster, "--system", "red", "--duels", "2000", "--out", "out"])
        .succeeds();
    browser.open(&scratch.path("out/report.html"), 1200);

    let mut sorted_by = |column: usize| -> Vec<String> {
        let names = browser.eval(&format!(
            "document.querySelectorAll('th button')[{column}].click();
             [...document.querySelector('tbody').rows].map(row => row.cells[0].textContent.toLowerCase())"
        ));
        serde_json::from_value(names).unwrap()
    };
    let standings = scratch.csv("out/standings.csv");
    let mut ids: Vec<&str> = standings.rows.iter().map(|row| row.text("fighter")).collect();
    assert!(sorted_by(0).is_sorted() && !ids.is_sorted());
    assert_eq!(sorted_by(1), ids);
    ids.reverse();
    assert_eq!(sorted_by(1), ids);

    let hover = "var tip = document.querySelector('.tip'); tip.scrollIntoView(); var box = tip.getBoundingClientRect();
        document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).textContent";
    let matchups = scratch.csv("out/matchups.csv");
    let top_pair = matchups.row(&[("fighter", ids[7]), ("opponent", ids[6])]);
    let [score, low, high] = ["score", "low", "high"].map(|column| top_pair.number(column) * 100.0);
    let tip = browser.eval(hover);
    assert!(tip.as_str().unwrap().ends_with(&format!("{score:.3}% ({low:.3}% to {high:.3}%)")), "{tip}");

    let mut text_colour = |media: &str, scheme: &str| {
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        browser.call("Emulation.setEmulatedMedia", json!({ "media": media, "features": features }));
        browser.eval("getComputedStyle(document.querySelector('text')).fill")
    };
    let light = text_colour("screen", "light");
    assert_ne!(text_colour("screen", "dark"), light);
    assert_eq!(text_colour("print", "dark"), light);
}
