//! The commands that give a run's results again.

use std::fmt;

use mbi_records::{Budget, EngineOptions};

use crate::{Kind, Result, Run};

/// A command line, quoted for a shell as it grows.
pub(crate) struct Command(String);

impl Command {
    pub(crate) fn word(&mut self, word: impl ToString) -> &mut Self {
        let word = word.to_string().replace('\0', "");
        let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || ",.:-".contains(c));
        let quoted = shlex::try_quote(&word).ok().filter(|_| !is_plain);
        self.0.extend([" ", quoted.as_deref().unwrap_or(&word)]);
        self
    }

    pub(crate) fn flag(&mut self, name: &str, value: impl ToString) -> &mut Self {
        self.word(format!("--{name}")).word(value)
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
    kind: Kind,
    options: EngineOptions,
    has_several_budgets: bool,
    commands: Vec<Command>,
}

impl Recipe {
    /// Adds a command of the run's program.
    pub(crate) fn add(&mut self, verb: &str) -> &mut Command {
        self.commands.push_mut(Command(format!("{} {verb}", self.kind.program())))
    }

    /// Adds a command that reads the run at `nodes`.
    pub(crate) fn add_reading(&mut self, verb: &str, nodes: Option<Budget>) -> &mut Command {
        let at = nodes.filter(|_| self.has_several_budgets);
        at.into_iter().fold(self.add(verb), |command, nodes| command.flag("at", nodes))
    }

    /// Adds the command that starts the run, with its engine options.
    pub(crate) fn start_run(&mut self) -> &mut Command {
        let EngineOptions { hash_mb, extra, .. } = self.options.clone();
        let command = self.add(self.kind.verb());
        if hash_mb != EngineOptions::default().hash_mb {
            command.flag("hash", hash_mb);
        }
        for (name, value) in extra {
            command.flag("option", format!("{name}={value}"));
        }
        command
    }
}

impl Run {
    pub(crate) fn commands(&self) -> Result<Vec<String>> {
        let mut recipe = Recipe {
            kind: self.kind(),
            options: self.options().clone(),
            has_several_budgets: self.budgets().len() > 1,
            commands: Vec::new(),
        };
        self.workflow().reproduce(self, &mut recipe)?;
        if let Some(plan) = &self.manifest.run.validation {
            plan.reproduce(&mut recipe);
        }
        let report = recipe.add_reading("report", Some(self.full_budget()));
        report.unless_default("reading", self.reading()).unless_default("rank-by", self.rank_by);
        Ok(recipe.commands.into_iter().map(|command| command.0).collect())
    }
}
