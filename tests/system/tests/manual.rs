//! Runs the commands in the manual's `console` blocks, and compares what they print with the page.
//!
//! `TRYCMD=overwrite cargo test --workspace --test manual` writes today's output into the pages.

mod support;

use std::{env, path::Path};

use support::Scratch;

const PAGES: [&str; 3] = ["README.md", "docs/guide.md", "docs/publication.md"];

/// trycmd runs commands in the current folder, which all threads share. So this is the file's only
/// test, and it takes one page at a time.
#[test]
fn each_command_prints_what_the_page_shows() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for page in PAGES {
        let scratch = Scratch::real();
        env::set_current_dir(scratch.path("")).unwrap();

        let cases = trycmd::TestCases::new();
        for name in ["mbi-eval", "mbi-asym"] {
            cases.register_bin(name, support::program(name));
        }
        cases.case(workspace.join(page)).run();

        // Windows cannot delete the folder that a process is in.
        env::set_current_dir(&workspace).unwrap();
    }
}
