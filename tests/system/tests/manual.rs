//! Runs the commands in the manual's `console` blocks, and compares what they print with the page.
//!
//! `TRYCMD=overwrite cargo test --workspace --test manual` writes today's output into the pages.

mod support;

use std::{env, path::PathBuf};

use support::{Scratch, workspace_path};

const PAGES: [&str; 3] = ["README.md", "docs/guide.md", "docs/publication.md"];

/// trycmd runs commands in the current folder, which all threads share. So this is the file's only
/// test, and it takes one page at a time.
#[test]
fn each_command_prints_what_the_page_shows() {
    for page in PAGES {
        let scratch = Scratch::new();
        env::set_current_dir(scratch.root()).unwrap();

        let cases = trycmd::TestCases::new();
        for name in ["mbi-eval", "mbi-asym"] {
            cases.register_bin(name, PathBuf::from(scratch.command(name).get_program()));
        }
        cases.case(workspace_path(page)).run();

        // Windows cannot delete the folder that a process is in.
        env::set_current_dir(workspace_path("")).unwrap();
    }
}
