//! [`Recipe`]: the list of commands that reproduces a run.

use mbi_records::{Budget, EngineOptions};

use crate::base::shell::CommandLine;
use crate::plan::kind::Kind;

/// The folder that the commands work in. It is a new one, so that it cannot clash with a run that
/// the reader already has.
const FOLDER: &str = "reproduced";

/// Commands to run one after the other, and the *gaps*: the parts of the run that they do not
/// reproduce.
pub(crate) struct Recipe {
    kind: Kind,
    options: EngineOptions,
    has_several_budgets: bool,
    commands: Vec<CommandLine>,
    gaps: Vec<&'static str>,
}

impl Recipe {
    /// Returns an empty recipe for a run of this kind and with these engine options.
    pub(super) fn new(kind: Kind, options: EngineOptions, has_several_budgets: bool) -> Self {
        Self { kind, options, has_several_budgets, commands: Vec::new(), gaps: Vec::new() }
    }

    /// Adds a subcommand of the run's program, and returns it so that the caller can add flags.
    pub(super) fn add(&mut self, subcommand: &str) -> &mut CommandLine {
        let program = if self.kind == Kind::Index { "mbi-eval" } else { "mbi-asym" };
        self.commands.push_mut(CommandLine::new(format!("{program} {subcommand}")))
    }

    /// Adds the subcommand that starts the run. Only this one needs the engine options.
    pub(super) fn start_run(&mut self, subcommand: &str) -> &mut CommandLine {
        let EngineOptions { hash_mb, extra, .. } = self.options.clone();
        let command = self.add(subcommand);
        if hash_mb != EngineOptions::default().hash_mb {
            command.flag("hash", hash_mb);
        }
        for (name, value) in extra {
            command.flag("option", format!("{name}={value}"));
        }
        command
    }

    /// Adds a subcommand that reads the run at `nodes`. It gets the flag `--at` only if the run has
    /// several budgets.
    pub(super) fn add_at_budget(
        &mut self,
        subcommand: &str,
        nodes: Option<Budget>,
    ) -> &mut CommandLine {
        let at = if self.has_several_budgets { nodes } else { None };
        self.add(subcommand).flag_if_set("at", at)
    }

    /// Returns the command that was added last.
    pub(super) fn last(&mut self) -> &mut CommandLine {
        self.commands.last_mut().expect("a recipe begins with the command that starts the run")
    }

    /// Notes a part of the run that the commands do not give, in words that follow "No command
    /// gives".
    pub(super) fn note_gap(&mut self, gap: &'static str) {
        self.gaps.push(gap);
    }

    /// Returns the commands as they are to be typed.
    pub(crate) fn command_lines(&self) -> Vec<String> {
        self.commands
            .iter()
            .map(|command| command.clone().flag("dir", FOLDER).to_string())
            .collect()
    }

    /// Returns a sentence for each gap, or `None` if the commands reproduce everything.
    pub(crate) fn note_on_gaps(&self) -> Option<String> {
        if self.gaps.is_empty() {
            return None;
        }
        let sentences: Vec<String> =
            self.gaps.iter().map(|gap| format!("No command gives {gap}.")).collect();
        Some(sentences.join(" "))
    }
}
