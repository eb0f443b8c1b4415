//! Loads a page in headless Chromium, from a server that notes every request.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::{env, thread};

/// Shows the page in frames as wide as a phone and a desktop, and writes down what is wrong.
const PROBE: &str = include_str!("probe.html");

/// The browser on `PATH`. Without one, the test is skipped, except in CI.
pub(crate) fn find() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let mut places = env::split_paths(&path).flat_map(|dir| names.map(|name| dir.join(name)));
    let found = places.find(|place| place.is_file());
    if found.is_none() {
        assert!(env::var_os("CI").is_none(), "CI needs Chromium on PATH");
        // Straight to the stream, since the test harness hides what `eprintln!` prints.
        std::io::stderr().write_all(b"skipped the browser test: no Chromium on PATH\n").unwrap();
    }
    found
}

/// What is wrong with `page` in `browser`: whatever it fetches, and whatever overflows.
pub(crate) fn faults(browser: &Path, page: &str) -> Vec<String> {
    // The page's own policy would stop a fetch before it could be seen.
    let lines = page.lines().filter(|line| !line.contains("Content-Security-Policy"));
    observe(browser, PROBE, &lines.collect::<Vec<_>>().join("\n"))
}

/// The lines that `probe` writes down of `page`, and any stray requests.
pub(crate) fn observe(browser: &Path, probe: &'static str, page: &str) -> Vec<String> {
    let page: Arc<str> = page.into();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", server.local_addr().unwrap());
    let strays = Arc::new(Mutex::new(Vec::new()));
    let noted = Arc::clone(&strays);
    thread::spawn(move || {
        for stream in server.incoming().flatten() {
            let (page, noted) = (Arc::clone(&page), Arc::clone(&noted));
            thread::spawn(move || serve(&stream, probe, &page, &noted));
        }
    });

    let profile = tempfile::tempdir().unwrap();
    let output = headless(browser, profile.path())
        .args(["--timeout=120000", "--dump-dom", &address])
        .output()
        .unwrap();
    let dom = String::from_utf8_lossy(&output.stdout);
    let found = dom.split_once("<pre id=\"done\">").and_then(|(_, rest)| rest.split_once("</pre>"));
    let (found, _) = found.unwrap_or_else(|| {
        panic!("the probe did not finish: {}", String::from_utf8_lossy(&output.stderr))
    });
    let strays = strays.lock().unwrap();
    found.lines().map(str::to_owned).chain(strays.iter().cloned()).collect()
}

/// How many sheets `page` takes in print.
pub(crate) fn sheets(browser: &Path, page: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let (html, pdf) = (folder.path().join("page.html"), folder.path().join("page.pdf"));
    std::fs::write(&html, page).unwrap();
    let mut command = headless(browser, folder.path());
    command.arg(format!("--print-to-pdf={}", pdf.display())).arg(html).output().unwrap();
    let pdf = String::from_utf8_lossy(&std::fs::read(pdf).unwrap()).into_owned();
    pdf.matches("/Type /Page").count() - pdf.matches("/Type /Pages").count()
}

fn headless(browser: &Path, profile: &Path) -> Command {
    let mut command = Command::new(browser);
    command
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"])
        .args(is_root(profile).then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", profile.display()));
    command
}

fn serve(mut stream: &TcpStream, probe: &str, page: &str, strays: &Mutex<Vec<String>>) {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let body = match head.first().and_then(|line| line.split(' ').nth(1)) {
        None => return,
        Some("/") => probe,
        Some("/report.html") => page,
        Some(other) => {
            strays.lock().unwrap().push(format!("asked for {other}"));
            ""
        }
    };
    let length = body.len();
    let head = format!("HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nContent-Length: {length}");
    // The browser may hang up first, and then has no use for the answer.
    write!(stream, "{head}\r\n\r\n{body}").ok();
}

/// Whether this process is root's, as shown by the owner of a folder that it `made`.
#[cfg(unix)]
fn is_root(made: &Path) -> bool {
    std::os::unix::fs::MetadataExt::uid(&made.metadata().unwrap()) == 0
}

#[cfg(not(unix))]
fn is_root(_made: &Path) -> bool {
    false
}
