//! The commands that give a run's results again.

mod recipe;

use std::collections::BTreeSet;

use mbi_positions::{Colour, Sides, Sp, format_sp_list};
use mbi_records::{Budget, GameSpec};

use crate::base::error::Result;
use crate::base::pgn_variant::PgnVariant;
use crate::base::shell::CommandLine;
use crate::plan::hunt::StoredHunt;
use crate::plan::index::StoredIndex;
use crate::plan::kind::Plan;
use crate::plan::moves::{MovesSetting, Turn};
use crate::plan::pairs::selection::Selection;
use crate::plan::pairs::{StoredPairs, doubling};
use crate::plan::validation::StoredValidation;
use crate::publish::reproduce::recipe::Recipe;
use crate::results::values::Values;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

/// A new folder, so that no run that the reader already has can get in the way.
const FOLDER: &str = "reproduced";

impl Values {
    /// The commands that give `run`, which is behind these values, and a note on any part that they do not give.
    pub(crate) fn commands(
        &self,
        run: &Run,
        variant: PgnVariant,
    ) -> Result<(Vec<String>, Option<String>)> {
        let nodes = run.budget_to_read(self.choices.at)?;
        let mut recipe = Recipe {
            kind: run.kind(),
            options: run.options().clone(),
            has_several_budgets: run.budgets().len() > 1,
            commands: Vec::new(),
            unrepeatable: Vec::new(),
        };
        match run.any_plan() {
            Plan::Index(plan) => plan.reproduce(run, nodes, &mut recipe),
            Plan::Pairs(plan) => plan.reproduce(run, &mut recipe)?,
            Plan::Hunt(plan) => plan.reproduce(&mut recipe),
        }
        if matches!(run.any_plan(), Plan::Hunt(_))
            && !run.manifest.run.schemes.has_current_hunt_order()
        {
            recipe
                .cannot_repeat("these very pairs, which an earlier release chose in another order");
        }
        if let Some(plan) = &run.manifest.run.validation {
            plan.reproduce(run, &mut recipe);
        }
        for (start, spec) in run.game_keys() {
            if let GameSpec::Playout { move_nodes, plies } = spec {
                let command = recipe.add("playout").word(run.name_of(start));
                command.flag("move-nodes", move_nodes).flag("plies", plies);
            }
        }
        if self.study.is_some() {
            recipe
                .cannot_repeat("the real games: add their files to the last command, with --games");
        }
        if run.part == Some(BuiltinPart::Index) {
            recipe.cannot_repeat("the rated moves, which take other engines or options");
        }
        if self.choices.consensus.is_some() {
            recipe
                .cannot_repeat("the consensus: add its file to the last command, with --consensus");
        }
        if run.unfinished_note()?.is_some() {
            recipe.cannot_repeat("the point at which this run was stopped: these finish it");
        }
        let report = recipe.add_reading("report", Some(nodes));
        report
            .unless_default("reading", run.reading())
            .unless_default("rank-by", self.choices.rank_by);
        report.unless_default("pgn-variant", variant);
        let commands =
            recipe.commands.iter_mut().map(|command| command.flag("dir", FOLDER).to_string());
        let sentences = recipe.unrepeatable.iter().map(|what| format!("No command gives {what}."));
        let word = Some(Vec::from_iter(sentences).join(" ")).filter(|word| !word.is_empty());
        Ok((commands.collect(), word))
    }
}

impl StoredIndex {
    fn reproduce(&self, run: &Run, shown: Budget, recipe: &mut Recipe) {
        let sampled = run.manifest.run.validation.as_ref().and_then(|plan| plan.nodes);
        let mut needed = BTreeSet::from_iter(sampled);
        needed.extend(self.nodes.map(|_| shown));
        let mut budgets = needed.into_iter();
        let first = budgets.next().map(|nodes| recipe.start_run().flag("nodes", nodes));
        first.into_iter().for_each(|command| self.name_starts(command));
        budgets.for_each(|nodes| _ = recipe.add("deepen").flag("nodes", nodes));
        let mut has_begun = self.nodes.is_some();
        for turn in Turn::BOTH {
            let Some(MovesSetting { nodes, lines }) = run.moves_setting(turn) else { continue };
            let command =
                if has_begun { recipe.add("moves") } else { recipe.start_run_with("moves") };
            if turn == Turn::Replies {
                command.word("--replies");
            }
            match self.stages.as_ref().filter(|_| turn == Turn::Replies) {
                Some(stages) => command.flag("stages", stages.budgets_in_words()),
                None => command.flag("nodes", nodes),
            }
            .flag("lines", lines);
            if !has_begun {
                self.name_starts(command);
            }
            has_begun = true;
        }
        let own =
            run.moves_setting(Turn::FirstMoves).map(|own| (&run.engine().fingerprint, own.nodes));
        let mut kept = self.stages.iter().flat_map(|stages| stages.first_moves.values());
        if own.is_some() && kept.any(|kept| Some((&kept.fingerprint, kept.nodes)) != own) {
            recipe.cannot_repeat(
                "its stages of replies, which rest on an earlier search for first moves",
            );
        }
    }

    fn name_starts(&self, command: &mut CommandLine) {
        if self.positions.len() < Sp::COUNT {
            command.flag("sp", format_sp_list(&Vec::from_iter(self.starts())));
        }
    }
}

impl StoredPairs {
    fn reproduce(&self, run: &Run, recipe: &mut Recipe) -> Result<()> {
        let command = recipe.start_run();
        command.flag("stages", &self.stages);
        match &self.pairs {
            Selection::Whole(space) => command.flag("space", space),
            Selection::Sample(space, count) => command.flag("space", space).flag("sample", count),
            Selection::Listed(_) => command.flag("pairs", "encyclopedia.csv"),
            Selection::Sides(sides, None) => name_sides(command, sides),
            Selection::Sides(sides, Some(count)) => {
                name_sides(command, sides).flag("sample", count)
            }
        };
        command.flag("seed", self.seed).unless_default("reading", self.reading);
        let keeps = doubling::reproducing_keeps(self, &run.journal)?.unwrap_or_else(|| {
            recipe.cannot_repeat("its doublings, which were chosen while the stages went on");
            Vec::new()
        });
        // Doublings of one size in a row take one command.
        let mut total = 0;
        for (place, alike) in keeps.chunk_by(PartialEq::eq).enumerate() {
            total += alike.len();
            let command = if place == 0 { recipe.last() } else { recipe.add("deepen") };
            command.flag("keep", alike[0]).flag("doublings", total);
        }
        let has_more_planned = self.doublings.is_none_or(|planned| planned as usize > total);
        if has_more_planned && run.unfinished_note()?.is_some() {
            let command = if keeps.is_empty() { recipe.last() } else { recipe.add("deepen") };
            let planned = self.doublings.map_or("endless".into(), |planned| planned.to_string());
            command.flag("keep", self.keep).flag("doublings", planned);
        } else if keeps.is_empty() {
            recipe.last().flag("doublings", 0);
        }
        Ok(())
    }
}

impl StoredHunt {
    fn reproduce(&self, recipe: &mut Recipe) {
        let command = recipe.start_run();
        command.flag("want", self.want).flag("nodes", self.nodes);
        match self.draw_rate {
            Some(rate) => command.flag("draw-rate", rate),
            None => command.unless_default("target", self.target).flag("within", self.within),
        };
        name_sides(command, &self.sides);
        command.flag("seed", self.seed).unless_default("reading", self.reading);
    }
}

impl StoredValidation {
    fn reproduce(&self, run: &Run, recipe: &mut Recipe) {
        if !self.choosing_from(run).is_ok_and(|now| now == *self) {
            return recipe
                .cannot_repeat("its self-play, whose starts were chosen before the run grew");
        }
        let command = recipe.add_reading("validate", self.nodes);
        command.flag("sample", self.sample).flag("games", self.games);
        command.unless_default("top", self.top).unless_default("spread", self.spread);
        command.flag("move-nodes", self.move_nodes).flag("seed", self.seed);
        command.unless_default("reading", self.reading).unless_default("rank-by", self.rank_by);
        if !self.adjudicate {
            command.word("--no-adjudication");
        }
    }
}

fn name_sides<'a>(command: &'a mut CommandLine, sides: &Sides) -> &'a mut CommandLine {
    let list = |colour| sides.limit_of(colour).map(|ranks| format_sp_list(&ranks));
    command.flag_if_set("white", list(Colour::White)).flag_if_set("black", list(Colour::Black))
}
