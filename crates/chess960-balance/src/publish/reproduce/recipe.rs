//! Building command lines that can be pasted into a shell.

use std::fmt;

use mbi_positions::{Colour, Sides, format_sp_list};
use mbi_records::{Budget, EngineOptions};

use crate::base::shell::quote_for_shell;
use crate::plan::kind::Kind;

/// A command line, quoted for a shell as it grows.
pub(crate) struct Command(pub(crate) String);

impl Command {
    pub(crate) fn word(&mut self, word: impl ToString) -> &mut Self {
        self.0.extend([" ", &quote_for_shell(&word.to_string())]);
        self
    }

    pub(crate) fn flag(&mut self, name: &str, value: impl ToString) -> &mut Self {
        self.word(format!("--{name}")).word(value)
    }

    pub(crate) fn sides(&mut self, sides: &Sides) -> &mut Self {
        for (name, colour) in [("white", Colour::White), ("black", Colour::Black)] {
            sides
                .limit_of(colour)
                .iter()
                .for_each(|ranks| _ = self.flag(name, format_sp_list(ranks)));
        }
        self
    }

    pub(crate) fn unless_default<T: Default + PartialEq + fmt::Display>(
        &mut self,
        name: &str,
        value: T,
    ) -> &mut Self {
        if value == T::default() { self } else { self.flag(name, value) }
    }
}

/// Commands to run one after the other.
pub(crate) struct Recipe {
    pub(crate) kind: Kind,
    pub(crate) options: EngineOptions,
    pub(crate) has_several_budgets: bool,
    pub(crate) commands: Vec<Command>,
    /// The parts of the run that no command gives.
    pub(crate) unrepeatable: Vec<&'static str>,
}

impl Recipe {
    /// Adds a command of the run's program.
    pub(crate) fn add(&mut self, verb: &str) -> &mut Command {
        self.commands.push_mut(Command(format!("{} {verb}", self.kind.program())))
    }

    pub(crate) fn last(&mut self) -> &mut Command {
        self.commands.last_mut().expect("a recipe begins with the command that starts the run")
    }

    /// Notes a part of the run that the commands do not give, in words that follow "No command gives".
    pub(crate) fn cannot_repeat(&mut self, what: &'static str) {
        self.unrepeatable.push(what);
    }

    /// Adds a command that reads the run at `nodes`.
    pub(crate) fn add_reading(&mut self, verb: &str, nodes: Option<Budget>) -> &mut Command {
        let at = nodes.filter(|_| self.has_several_budgets);
        at.into_iter().fold(self.add(verb), |command, nodes| command.flag("at", nodes))
    }

    /// Adds the command that starts the run, with its engine options.
    pub(crate) fn start_run(&mut self) -> &mut Command {
        self.start_run_with(self.kind.verb())
    }

    /// Adds a command other than the usual one that starts the run, with its engine options.
    pub(crate) fn start_run_with(&mut self, verb: &str) -> &mut Command {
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
