//! The page in a real headless Chromium: `cargo test -- --ignored browser`.
//! `CHROMIUM` names the program if it is not `chromium` on the PATH; `RANDORI_PAGES` names a folder to keep the pages in.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::report::{Report, folder, samples};

/// Speaks the DevTools protocol over a pipe, which needs no port and no library.
struct Browser {
    process: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    session: Option<Value>,
    calls: u64,
    home: tempfile::TempDir,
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
        let mut browser = Self { process, messages, events: Vec::new(), session: None, calls: 0, home };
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

    fn write(&self, name: &str, report: &Report) -> PathBuf {
        let dir = std::env::var_os("RANDORI_PAGES").map_or(self.home.path().into(), PathBuf::from).join(name);
        folder::replace(&dir, &report.files(true)).unwrap();
        dir.canonicalize().unwrap()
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

#[test]
#[ignore = "needs Chromium"]
fn browser_shows_the_page_with_no_error_no_request_and_no_sideways_scroll() {
    let mut browser = Browser::start();
    for (name, report) in [("ordinary", samples::ordinary()), ("hostile", samples::hostile())] {
        let dir = browser.write(name, &report);
        for (width, scripts) in [(375, true), (375, false), (1200, true)] {
            browser.call("Emulation.setScriptExecutionDisabled", json!({ "value": !scripts }));
            browser.open(&dir.join("report.html"), width);
            assert_eq!(
                browser.eval("document.documentElement.scrollWidth - document.documentElement.clientWidth"),
                0
            );
            assert_eq!(browser.eval("document.querySelector('h1').textContent"), report.title);
            assert_eq!(browser.eval("document.querySelectorAll('b, img, script').length"), 1);
            assert_eq!(browser.eval("document.querySelector('button') !== null"), scripts);
            assert_eq!(
                browser.eval("[...document.querySelectorAll('svg')].filter(s => s.clientWidth).length"),
                7
            );
            let smallest =
                "Math.min(...[...document.querySelectorAll('text')].filter(t => t.checkVisibility())
                .map(t => t.getAttribute('font-size') * t.ownerSVGElement.getScreenCTM().a))";
            assert!(browser.eval(smallest).as_f64().unwrap() >= 8.0, "chart text is too small at {width} px");
            let complaints = ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"];
            assert_eq!(browser.count(&complaints), 0, "{:?}", browser.events);
            assert_eq!(browser.count(&["Network.requestWillBeSent"]), 1, "only the page itself is loaded");
        }
        for chart in ["win_rates", "holds", "matchups"] {
            browser.open(&dir.join(format!("{chart}.svg")), 1200);
            let is_valid =
                "document.documentElement.tagName == 'svg' && !document.querySelector('parsererror')";
            assert_eq!(browser.eval(is_valid), true, "{name} {chart}.svg");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn browser_sorts_tables_shows_exact_values_and_follows_the_theme() {
    let mut browser = Browser::start();
    let page = browser.write("sorted", &samples::hostile()).join("report.html");
    browser.open(&page, 1200);
    let sort = "document.querySelectorAll('th button')[3].click();
        [...document.querySelector('tbody').rows].map(row => row.cells[3].textContent.split(' ')[0]).join(' ')";
    let (down, up) = (browser.eval(sort), browser.eval(sort));
    let (down, up) = (down.as_str().unwrap(), up.as_str().unwrap());
    assert!(down.starts_with("+34.0 +31.0") && down.ends_with("+1.0 -2.0 -8.0 -11.0 "), "{down}");
    assert!(up.starts_with("-11.0 -8.0 -2.0 +1.0 +4.0") && up.ends_with("+34.0 "), "{up}");

    let hover = "var tip = document.querySelector('.tip'); tip.scrollIntoView(); var box = tip.getBoundingClientRect();
        document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).textContent";
    assert!(browser.eval(hover).as_str().unwrap().ends_with("57.200% (56.200% to 58.200%)"));

    let mut text_colour = |media: &str, scheme: &str| {
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        browser.call("Emulation.setEmulatedMedia", json!({ "media": media, "features": features }));
        browser.eval("getComputedStyle(document.querySelector('text')).fill")
    };
    let light = text_colour("screen", "light");
    assert_ne!(text_colour("screen", "dark"), light);
    assert_eq!(text_colour("print", "dark"), light);
}
