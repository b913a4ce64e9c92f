//! Output that goes to a pipe or to a redirected stdout.

use std::{
    fs,
    io::{self, PipeWriter},
    process::Stdio,
};

use crate::support::{Scratch, expect_exit};

/// Returns a pipe that nothing reads, like the one that `| head` leaves behind.
fn closed_pipe() -> PipeWriter {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    writer
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let scratch = Scratch::with_fake_engine();
    let mut lines = vec![
        "mbi-eval positions",
        "mbi-eval export",
        "mbi-eval export --json",
        "mbi-eval man",
        "mbi-asym man",
        "mbi-eval completions bash",
        "mbi-asym completions bash",
        "mbi-eval --help",
    ];
    if cfg!(unix) {
        // The long output fails in the middle, and the short one only when its buffer is flushed.
        lines.extend(["mbi-eval export -o /dev/stdout", "mbi-eval moves 80 -o /dev/stdout"]);
    }

    for line in lines {
        let output =
            scratch.command(line).stdout(closed_pipe()).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(expect_exit(0, line, &output).stderr, "");
    }
}

#[test]
fn a_failed_check_exits_1_even_into_a_closed_pipe() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k");
    scratch.ok("mbi-eval validate --sample 1 --games 1 --move-nodes 1k");
    let sp = scratch.json("mbi-eval validate")["positions"][0]["sp"].clone();
    for check in [
        "verify --sample 960".into(),
        "verify --sample 960 --json".into(),
        format!("replay --game 1 --json --sp {sp}"),
    ] {
        let line = format!("mbi-eval {check} --engine-arg salt=1");
        expect_exit(1, &line, &scratch.command(&line).stdout(closed_pipe()).output().unwrap());
    }
}

#[test]
#[cfg(unix)]
fn output_to_a_stdout_that_appends_to_a_log_keeps_the_log() {
    let scratch = Scratch::with_fake_engine();
    for line in
        ["mbi-eval export -o /dev/stdout", "mbi-asym ranks -o /dev/fd/1", "mbi-asym ranks -o -"]
    {
        scratch.write("log", "earlier\n");
        let log = fs::File::options().append(true).open(scratch.path("log")).unwrap();
        expect_exit(0, line, &scratch.command(line).stdout(log).output().unwrap());
        assert!(scratch.read("log").starts_with("earlier\nsp,setup,"), "{line}");
    }
}
