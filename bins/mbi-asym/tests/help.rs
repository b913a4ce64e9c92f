//! Checks that the texts which clap generates describe this program, and not the other one.

use std::process::Command;

#[test]
fn help_version_manual_and_completions_name_the_program() {
    for command_line in ["--help", "--version", "man", "completions bash", "verify --help"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mbi-asym"));
        let output = command.args(command_line.split(' ')).output().unwrap();

        // A manual page escapes each hyphen with a backslash.
        let text = String::from_utf8_lossy(&output.stdout).replace('\\', "");
        assert!(text.contains("mbi-asym"), "{command_line}");
    }
}
