//! Installing an engine. The tests build their own archives, and serve them on loopback.

#![cfg(target_os = "linux")]

mod support;

use std::{
    fs,
    io::{BufRead, BufReader, Cursor, Read, Write},
    net::TcpListener,
    path::PathBuf,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError},
    thread,
};

use chess960_balance::{
    Compute, Error, ErrorKind,
    engines::{EngineBuild, Event, Installer, Stop},
    errors::{Hint, Result, Setting},
};
use support::{CommandOutput, FAKE_ENGINE, Scratch, assert_has, expect_exit, sha256_hex};

/// The path of the engine inside each archive.
const PROGRAM: &str = "stockfish/stockfish-test";

struct Stockfish {
    path: PathBuf,
    fingerprint: String,
}

/// The system's Stockfish, which stands in for the engine that is to be installed.
static STOCKFISH: LazyLock<Stockfish> = LazyLock::new(|| {
    let compute = Compute::new();
    let path = compute.engine_path().unwrap();
    let (identity, _) = compute.identify().unwrap();
    Stockfish { path, fingerprint: identity.fingerprint }
});

/// A user with a data folder of their own, and the fake engine as `stockfish` on PATH.
struct User {
    scratch: Scratch,
    /// Makes the tests run one at a time. Otherwise another test's new child process could inherit
    /// an engine's file while it is open for writing, and Linux refuses to run such a file.
    _turn: MutexGuard<'static, ()>,
}

impl User {
    fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let scratch = Scratch::with_flags(&["--hash", "16"]);
        fs::create_dir(scratch.path("bin")).unwrap();
        std::os::unix::fs::symlink(FAKE_ENGINE, scratch.path("bin/stockfish")).unwrap();
        Self { scratch, _turn }
    }

    /// Returns an installer that fetches from `url`, and expects this archive and this fingerprint.
    fn installer(&self, url: &str, archive: &[u8], fingerprint: &str) -> Installer {
        Installer::new([EngineBuild::new(url, &sha256_hex(archive), PROGRAM)], fingerprint)
            .folder(self.scratch.path("my data/chess960-balance/engines"))
    }

    /// Installs from a server that answers with `response`, while the installer expects `archive`.
    fn install(&self, archive: &[u8], response: Vec<u8>) -> Result<PathBuf> {
        self.installer(&serve(response), archive, &STOCKFISH.fingerprint).install(&Compute::new())
    }

    /// Runs a command that must end with `code`. `named_engine` is the value of `MBI_ENGINE`.
    #[track_caller]
    fn run(&self, code: i32, line: &str, named_engine: &str) -> CommandOutput {
        let output = self
            .scratch
            .command(line)
            .env("XDG_DATA_HOME", self.scratch.path("my data"))
            .env("MBI_ENGINE", named_engine)
            .env("PATH", self.scratch.path("bin"))
            .output()
            .unwrap();
        expect_exit(code, line, &output)
    }

    /// Checks that an installation failed in this way, and left nothing in the data folder.
    #[track_caller]
    fn assert_refused(&self, installed: Result<PathBuf>, kind: ErrorKind, fragments: &[&str]) {
        let error = installed.unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");

        for fragment in fragments {
            assert_has(&error.to_string(), fragment);
        }

        assert!(!self.scratch.path("my data").exists(), "{error}");
    }
}

/// Reads an HTTP request up to the blank line that ends its headers.
fn skip_request(stream: impl Read) {
    for line in BufReader::new(stream).lines().map_while(Result::ok) {
        if line.is_empty() {
            break;
        }
    }
}

/// Starts a server that answers one request with `response`, and returns the server's URL.
fn serve(response: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/engine", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        skip_request(&stream);
        let _ = stream.write_all(&response);
    });
    url
}

/// Returns an HTTP response that claims this `length`, whatever the length of its body.
fn http_response(status: &str, length: usize, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n").as_bytes(), body].concat()
}

fn ok_response(body: &[u8]) -> Vec<u8> {
    http_response("200 OK", body.len(), body)
}

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, contents) in members {
        let mut header = tar::Header::new_gnu();
        // `set_path` would refuse the names that these tests are about.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(contents.len() as u64);
        header.set_cksum();
        archive.append(&header, *contents).unwrap();
    }

    archive.into_inner().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in members {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
    }

    archive.finish().unwrap().into_inner()
}

/// Returns a shell script that runs `engine`. It is far smaller to pack than the engine itself.
fn script_for(engine: impl Into<PathBuf>) -> Vec<u8> {
    format!("#!/bin/sh\nexec '{}'\n", engine.into().display()).into()
}

#[test]
fn an_installed_engine_is_used_with_no_flag_but_not_by_a_run_of_another() {
    let user = User::new();
    user.run(0, "mbi-eval run --nodes 5k --sp 0 --dir before", "");

    let archive =
        tar(&[("stockfish/README", b"hello"), (PROGRAM, &fs::read(&STOCKFISH.path).unwrap())]);
    let redirect =
        http_response(&format!("302 Found\r\nLocation: {}", serve(ok_response(&archive))), 0, b"");
    let installer = user.installer(&serve(redirect), &archive, &STOCKFISH.fingerprint);
    let events = Arc::new(Mutex::new(Vec::new()));
    let recorded = Arc::clone(&events);
    let compute = Compute::new().on_event(move |event| recorded.lock().unwrap().push(event));
    let program = installer.install(&compute).unwrap();
    assert_eq!(fs::read_dir(program.parent().unwrap()).unwrap().count(), 1);

    let last = events.lock().unwrap().pop();
    assert!(
        matches!(&last, Some(Event::Progress(progress)) if progress.done == progress.total),
        "{last:?}"
    );
    assert_eq!(installer.install(&compute).unwrap(), program, "the server answers only once");

    for name in ["mbi-eval", "mbi-asym"] {
        assert_has(&user.run(0, &format!("{name} engine"), "").stdout, program.to_str().unwrap());
    }

    assert_has(&user.run(0, "mbi-eval engine", FAKE_ENGINE).stdout, FAKE_ENGINE);

    user.run(0, "mbi-eval run --nodes 5k --sp 0 --dir after", "");
    assert_has(&user.scratch.read("after/manifest.json"), &STOCKFISH.fingerprint);

    for folder in ["before", "after"] {
        for command in ["run --sp 1", "verify", "playout 0 --move-nodes 1k --plies 2"] {
            user.run(0, &format!("mbi-eval {command} --dir {folder}"), "");
        }
    }

    assert!(!user.scratch.read("before/manifest.json").contains(&STOCKFISH.fingerprint));
}

#[test]
fn a_zip_file_installs_with_no_server_and_a_later_failure_leaves_it_whole() {
    let user = User::new();
    let script = script_for(&STOCKFISH.path);
    let archive = zip(&[(PROGRAM, &script)]);
    let file = user.scratch.path("engine (1).zip");
    let from_file = |archive: &[u8]| {
        fs::write(&file, archive).unwrap();
        user.installer("", archive, &STOCKFISH.fingerprint).archive(&file).install(&Compute::new())
    };
    let program = from_file(&archive).unwrap();
    from_file(&zip(&[(PROGRAM, &script_for(FAKE_ENGINE))])).unwrap_err();
    assert_eq!(fs::read(&program).unwrap(), script);
    assert_eq!(fs::read_dir(program.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_download_that_goes_wrong_leaves_nothing() {
    let user = User::new();
    let archive = tar(&[(PROGRAM, &script_for(&STOCKFISH.path))]);
    for (response, kind, cause) in [
        (ok_response(b"<html>Log in</html>"), ErrorKind::Download, "has the SHA-256"),
        (
            http_response("200 OK", archive.len(), &archive[..700]),
            ErrorKind::Download,
            "after 700 bytes",
        ),
        (http_response("404 Not Found", 0, b""), ErrorKind::Download, "404"),
        (http_response("503 Busy", 0, b""), ErrorKind::Download, "503"),
        (http_response("200 OK", 1 << 40, b""), ErrorKind::Download, "over 500 MB"),
    ] {
        let installed = user.install(&archive, response);
        let hints = installed.as_ref().err().map(Error::hints).unwrap_or_default();
        assert!(hints.contains(&Hint::Change(Setting::Archive)), "{cause}: {hints:?}");
        user.assert_refused(installed, kind, &[cause]);
    }

    // This server answers a request for HTTPS in plain HTTP.
    let no_tls = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/", no_tls.local_addr().unwrap());
    thread::spawn(move || no_tls.accept().unwrap().0.write_all(&ok_response(b"")));
    let installed = user.installer(&url, &archive, "").install(&Compute::new());
    user.assert_refused(installed, ErrorKind::Download, &[&url]);

    let stop = Stop::new();
    stop.request();
    let installer = user.installer(&serve(ok_response(&archive)), &archive, &STOCKFISH.fingerprint);
    user.assert_refused(
        installer.install(&Compute::new().stop_on(stop)),
        ErrorKind::Interrupted,
        &[],
    );
}

#[test]
fn an_archive_with_a_path_that_leaves_it_or_with_no_program_leaves_nothing() {
    let user = User::new();
    let script = script_for(&STOCKFISH.path);
    for pack in [tar, zip] {
        for outside in ["../out", "stockfish/../../out", r"..\out", "/out", "C:/out"] {
            let archive = pack(&[(PROGRAM, &script), (outside, b"x")]);
            let installed = user.install(&archive, ok_response(&archive));
            user.assert_refused(installed, ErrorKind::Install, &["leaves the archive"]);
        }

        let archive = pack(&[("stockfish/another", &script)]);
        let installed = user.install(&archive, ok_response(&archive));
        user.assert_refused(installed, ErrorKind::Install, &["no program", PROGRAM]);
    }
}

#[test]
fn a_program_with_another_fingerprint_or_that_does_not_run_leaves_nothing() {
    let user = User::new();
    let too_new = b"#!/bin/sh\necho \"version GLIBCXX_3.4.30 not found\" >&2; exit 1".to_vec();
    for (program, kind, cause) in [
        (script_for(FAKE_ENGINE), ErrorKind::Install, STOCKFISH.fingerprint.as_str()),
        (too_new, ErrorKind::Install, "newer libstdc++"),
        (b"#!/no/such/loader".to_vec(), ErrorKind::Install, "cannot start"),
    ] {
        let archive = tar(&[(PROGRAM, &program)]);
        user.assert_refused(
            user.install(&archive, ok_response(&archive)),
            kind,
            &[cause, "MBI_ENGINE"],
        );
    }

    let no_build = Installer::new([], "").folder(user.scratch.path("my data"));
    user.assert_refused(no_build.install(&Compute::new()), ErrorKind::Install, &["compile"]);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_programs_take_only_the_pinned_archives() {
    let user = User::new();
    let archive = tar(&[(PROGRAM, &script_for(&STOCKFISH.path))]);
    fs::write(user.scratch.path("own.tar"), &archive).unwrap();
    for (name, source) in
        [("mbi-eval", "own.tar".into()), ("mbi-asym", serve(ok_response(&archive)))]
    {
        let message = user.run(2, &format!("{name} engine --install --from {source}"), "").stderr;
        assert_has(&message, "not the engine's archive");
        assert_has(&message, "sf_17.1/stockfish-ubuntu-x86-64");
    }

    assert_has(
        &user.run(2, "mbi-eval engine --install --from no.tar", "").stderr,
        "cannot fetch no.tar",
    );
    assert!(!user.scratch.path("my data").exists());
}

#[test]
fn only_a_missing_libstdcxx_gets_the_advice_to_load_a_newer_gcc() {
    let user = User::new();
    let program = b"#!/bin/sh\necho \"GLIBCXX_3.4.30 and GLIBC_2.34 not found\" >&2; exit 1";
    let archive = tar(&[(PROGRAM, program)]);
    let message = user.install(&archive, ok_response(&archive)).unwrap_err().to_string();
    assert!(message.contains("compile"), "{message}");
    assert!(!message.contains("gcc"), "{message}");
}

/// Downloads by the programs, which take their proxy and their certificates from the environment.
#[cfg(target_arch = "x86_64")]
mod downloads {
    use std::sync::mpsc;

    use rustls::{ServerConfig, ServerConnection, StreamOwned, pki_types::PrivatePkcs8KeyDer};
    use support::Signal;

    use super::*;

    /// Tries to install from `url` with only these environment variables, and returns the error.
    fn refusal_from(url: &str, variables: &[(&str, &str)]) -> String {
        let user = User::new();
        let line = format!("mbi-eval engine --install --from {url}");
        let mut command = user.scratch.command(&line);
        command.env_clear().env("XDG_DATA_HOME", user.scratch.path("my data"));
        expect_exit(2, &line, &command.envs(variables.iter().copied()).output().unwrap()).stderr
    }

    #[test]
    fn a_proxy_is_used_or_refused_but_never_bypassed() {
        // 127.0.0.2 is on loopback too, but the programs do not exempt it from the proxy.
        let server = TcpListener::bind("127.0.0.2:0").unwrap();
        let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("https://{}/", server.local_addr().unwrap());
        let proxy_address = proxy.local_addr().unwrap();

        // Each listener reports the first byte of each connection that it gets.
        let (sender, first_bytes) = mpsc::channel();
        for (name, listener) in [("server", server), ("proxy", proxy)] {
            let sender = sender.clone();
            thread::spawn(move || {
                for mut stream in listener.incoming().flatten() {
                    let mut first = [0];
                    if stream.read_exact(&mut first).is_ok() {
                        let _ = sender.send((name, first[0]));
                    }
                }
            });
        }

        let socks = format!("socks5://{proxy_address}");
        let http = format!("http://{proxy_address}");
        refusal_from(&url, &[("ALL_PROXY", &socks), ("HTTPS_PROXY", &http)]);
        assert_eq!(first_bytes.try_recv(), Ok(("proxy", 5)), "SOCKS 5 begins with its version");
        assert_has(
            &refusal_from(&url, &[("HTTPS_PROXY", "gopher://a b")]),
            "HTTPS_PROXY is not the address",
        );
        assert!(first_bytes.try_recv().is_err());
    }

    #[test]
    fn an_authority_in_ssl_cert_file_is_trusted() {
        let certified = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        let authority = tempfile::NamedTempFile::new().unwrap();
        fs::write(&authority, certified.cert.pem()).unwrap();
        let key = PrivatePkcs8KeyDer::from(certified.signing_key.serialize_der());
        #[allow(deprecated, reason = "it is the provider that the programs have")]
        let builder =
            ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let config = builder
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![certified.cert.der().clone()], key.into())
            .unwrap();
        let config = Arc::new(config);

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("https://{}/", listener.local_addr().unwrap());
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let mut stream =
                    StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), socket);
                skip_request(&mut stream);
                let _ =
                    stream.write_all(&ok_response(b"not the engine")).and_then(|()| stream.flush());
            }
        });
        assert_has(&refusal_from(&url, &[]), "cannot fetch");

        let trusting = [("SSL_CERT_FILE", authority.path().to_str().unwrap())];
        assert_has(&refusal_from(&url, &trusting), "not the engine's archive");
    }

    #[test]
    fn a_signal_ends_the_wait_for_a_silent_server() {
        let user = User::new();
        let silent = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = silent.local_addr().unwrap();
        let running =
            user.scratch.spawn(&format!("mbi-eval engine --install --from http://{address}/"));
        let _open = silent.accept().unwrap();
        assert_eq!(running.end_with(Signal::Term), Some(130));
    }
}
