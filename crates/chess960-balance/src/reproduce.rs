//! The commands that give a run's results again.

use std::fmt;

use mbi_positions::{Colour, Sides, format_sp_list};
use mbi_records::{Budget, EngineOptions, GameSpec};

use crate::{Kind, Result, Run, quote_for_shell};

/// A new folder, so that no run that the reader already has can get in the way.
const FOLDER: &str = "reproduced";

/// A command line, quoted for a shell as it grows.
pub(crate) struct Command(String);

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
    kind: Kind,
    options: EngineOptions,
    has_several_budgets: bool,
    commands: Vec<Command>,
    /// The parts of the run that no command gives.
    unrepeatable: Vec<&'static str>,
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

    /// The same, where another command than the usual one starts it.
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

impl Run {
    /// The commands, and a plain word on whatever they do not give.
    pub(crate) fn commands(&self) -> Result<(Vec<String>, Option<String>)> {
        let mut recipe = Recipe {
            kind: self.kind(),
            options: self.options().clone(),
            has_several_budgets: self.budgets().len() > 1,
            commands: Vec::new(),
            unrepeatable: Vec::new(),
        };
        self.workflow().reproduce(self, &mut recipe)?;
        if let Some(plan) = &self.manifest.run.validation {
            plan.reproduce(self, &mut recipe);
        }
        for (start, spec) in self.game_keys() {
            if let GameSpec::Playout { move_nodes, plies } = spec {
                let command = recipe.add("playout").word(self.name_of(start));
                command.flag("move-nodes", move_nodes).flag("plies", plies);
            }
        }
        if self.study.is_some() {
            recipe
                .cannot_repeat("the real games: add their files to the last command, with --games");
        }
        match (self.companions, &self.consensus) {
            (Some(_), _) => {
                recipe.cannot_repeat("the first moves and the consensus, which take other engines")
            }
            (_, Some(_)) => recipe
                .cannot_repeat("the consensus: add its file to the last command, with --consensus"),
            _ => {}
        }
        if self.unfinished_note()?.is_some() {
            recipe.cannot_repeat("the point at which this run was stopped: these finish it");
        }
        let report = recipe.add_reading("report", Some(self.full_budget()));
        report.unless_default("reading", self.reading()).unless_default("rank-by", self.rank_by);
        report.unless_default("pgn-variant", self.pgn_variant);
        let commands =
            recipe.commands.iter_mut().map(|command| command.flag("dir", FOLDER).0.clone());
        let sentences = recipe.unrepeatable.iter().map(|what| format!("No command gives {what}."));
        let word = Some(Vec::from_iter(sentences).join(" ")).filter(|word| !word.is_empty());
        Ok((commands.collect(), word))
    }
}
