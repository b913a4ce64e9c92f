//! A list of commands that grows as a run is gone through.

use mbi_records::{Budget, EngineOptions};

use crate::base::shell::CommandLine;
use crate::plan::kind::Kind;

/// Commands to run one after the other.
pub(crate) struct Recipe {
    pub(crate) kind: Kind,
    pub(crate) options: EngineOptions,
    pub(crate) has_several_budgets: bool,
    pub(crate) commands: Vec<CommandLine>,
    /// The parts of the run that no command gives.
    pub(crate) unrepeatable: Vec<&'static str>,
}

impl Recipe {
    /// Adds a command of the run's program.
    pub(crate) fn add(&mut self, verb: &str) -> &mut CommandLine {
        let program = if self.kind == Kind::Index { "mbi-eval" } else { "mbi-asym" };
        self.commands.push_mut(CommandLine::new(format!("{program} {verb}")))
    }

    pub(crate) fn last(&mut self) -> &mut CommandLine {
        self.commands.last_mut().expect("a recipe begins with the command that starts the run")
    }

    /// Notes a part of the run that the commands do not give, in words that follow "No command gives".
    pub(crate) fn cannot_repeat(&mut self, what: &'static str) {
        self.unrepeatable.push(what);
    }

    /// Adds a command that reads the run at `nodes`.
    pub(crate) fn add_reading(&mut self, verb: &str, nodes: Option<Budget>) -> &mut CommandLine {
        let at = nodes.filter(|_| self.has_several_budgets);
        self.add(verb).flag_if_set("at", at)
    }

    /// Adds the command that starts the run, with its engine options.
    pub(crate) fn start_run(&mut self) -> &mut CommandLine {
        self.start_run_with(if self.kind == Kind::Hunt { "hunt" } else { "run" })
    }

    /// Adds a command other than the usual one that starts the run, with its engine options.
    pub(crate) fn start_run_with(&mut self, verb: &str) -> &mut CommandLine {
        let EngineOptions { hash_mb, extra, .. } = self.options.clone();
        let command = self.add(verb);
        if hash_mb != EngineOptions::default().hash_mb {
            command.flag("hash", hash_mb);
        }
        for (name, value) in extra {
            command.flag("option", format!("{name}={value}"));
        }
        command
    }
}
