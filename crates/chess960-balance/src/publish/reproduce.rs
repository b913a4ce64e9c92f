//! Working out the commands that reproduce a run and its report, for the report's method page.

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
use crate::plan::moves::AnalysisKind;
use crate::plan::pairs::selection::Selection;
use crate::plan::pairs::{StoredPairs, doubling};
use crate::plan::validation::StoredValidation;
use crate::publish::reproduce::recipe::Recipe;
use crate::results::values::Values;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

impl Values {
    /// Returns the commands that reproduce `run` and its report. `run` is the run behind these
    /// values.
    pub(crate) fn recipe(&self, run: &Run, variant: PgnVariant) -> Result<Recipe> {
        let shown_budget = run.budget_to_read(self.choices.at)?;
        let mut recipe = Recipe::new(run.kind(), run.options().clone(), run.budgets().len() > 1);
        match run.stored_plan() {
            Plan::Index(plan) => plan.reproduce(run, shown_budget, &mut recipe),
            Plan::Pairs(plan) => plan.reproduce(run, &mut recipe)?,
            Plan::Hunt(plan) => plan.reproduce(run, &mut recipe),
        }
        if let Some(validation) = &run.manifest.run.validation {
            validation.reproduce(run, &mut recipe);
        }
        reproduce_playouts(run, &mut recipe);
        self.note_gaps(run, &mut recipe)?;

        recipe
            .add_at_budget("report", Some(shown_budget))
            .unless_default("reading", run.reading())
            .unless_default("rank-by", self.choices.rank_by)
            .unless_default("pgn-variant", variant);
        Ok(recipe)
    }

    /// Notes the *gaps*: the parts of these values that the commands do not reproduce.
    fn note_gaps(&self, run: &Run, recipe: &mut Recipe) -> Result<()> {
        if self.study.is_some() {
            recipe.note_gap("the real games: add their files to the last command, with --games");
        }
        if run.part == Some(BuiltinPart::Index) {
            recipe.note_gap("the rated moves, which take other engines or options");
        }
        if self.choices.consensus.is_some() {
            recipe.note_gap("the consensus: add its file to the last command, with --consensus");
        }
        if run.unfinished_note()?.is_some() {
            recipe.note_gap("the point at which this run was stopped: these finish it");
        }
        Ok(())
    }
}

impl StoredIndex {
    /// Adds the commands for the budgets that the report uses, and for the moves that it shows.
    fn reproduce(&self, run: &Run, shown_budget: Budget, recipe: &mut Recipe) {
        let mut budgets = BTreeSet::new();
        if self.nodes.is_some() {
            budgets.insert(shown_budget);
        }
        if let Some(validation) = &run.manifest.run.validation {
            budgets.extend(validation.nodes);
        }

        if let Some(smallest) = budgets.pop_first() {
            self.add_starts_flag(recipe.start_run("run").flag("nodes", smallest));
        }
        for nodes in budgets {
            recipe.add("deepen").flag("nodes", nodes);
        }

        self.reproduce_moves(run, recipe);
        if self.has_outdated_stages(run) {
            recipe
                .note_gap("its stages of replies, which rest on an earlier search for first moves");
        }
    }

    fn reproduce_moves(&self, run: &Run, recipe: &mut Recipe) {
        // In an index without a budget, the first search for moves is what starts the run.
        let mut starts_the_run = self.nodes.is_none();
        for kind in AnalysisKind::BOTH {
            let Some(setting) = run.moves_setting(kind) else { continue };
            let command =
                if starts_the_run { recipe.start_run("moves") } else { recipe.add("moves") };
            if kind == AnalysisKind::Replies {
                command.word("--replies");
            }
            if kind == AnalysisKind::Replies
                && let Some(stages) = &self.stages
            {
                command.flag("stages", stages.budget_list());
            } else {
                command.flag("nodes", setting.nodes);
            }
            command.flag("lines", setting.lines);
            if starts_the_run {
                self.add_starts_flag(command);
            }
            starts_the_run = false;
        }
    }

    /// Returns whether the stages of replies rest on another search for first moves than the one
    /// that the run shows. The commands would base them on the shown one.
    fn has_outdated_stages(&self, run: &Run) -> bool {
        let Some(stages) = &self.stages else { return false };
        let Some(shown) = run.moves_setting(AnalysisKind::FirstMoves) else { return false };
        stages.first_moves.values().any(|first_moves_search| {
            first_moves_search.fingerprint != run.engine().fingerprint
                || first_moves_search.nodes != shown.nodes
        })
    }

    /// Adds the list of starts to `command`, unless the index has all 960.
    fn add_starts_flag(&self, command: &mut CommandLine) {
        if self.positions.len() < Sp::COUNT {
            let starts: Vec<Sp> = self.starts().collect();
            command.flag("sp", format_sp_list(&starts));
        }
    }
}

impl StoredPairs {
    fn reproduce(&self, run: &Run, recipe: &mut Recipe) -> Result<()> {
        let command = recipe.start_run("run");
        command.flag("stages", &self.stages);
        match &self.pairs {
            Selection::Whole(space) => command.flag("space", space),
            Selection::Sample(space, count) => command.flag("space", space).flag("sample", count),
            Selection::Listed(_) => command.flag("pairs", "encyclopedia.csv"),
            Selection::Sides(sides, sample) => {
                add_sides_flags(command, sides).flag_if_set("sample", *sample)
            }
        };
        command.flag("seed", self.seed).unless_default("reading", self.reading);

        self.reproduce_doublings(run, recipe)
    }

    /// Adds the doublings, which search the most even pairs again at twice their budget.
    /// Consecutive doublings that keep the same number of pairs share one command. The first such
    /// group goes on the command that starts the run, and each later group gets a `deepen` command.
    fn reproduce_doublings(&self, run: &Run, recipe: &mut Recipe) -> Result<()> {
        let keeps = doubling::reproducing_keeps(self, &run.journal)?;
        if keeps.is_none() {
            recipe.note_gap("its doublings, which were chosen while the stages went on");
        }
        let keeps = keeps.unwrap_or_default();

        let mut total = 0;
        for equal_keeps in keeps.chunk_by(PartialEq::eq) {
            let command = if total == 0 { recipe.last() } else { recipe.add("deepen") };
            total += equal_keeps.len();
            command.flag("keep", equal_keeps[0]).flag("doublings", total);
        }

        let has_more_planned = self.doublings.is_none_or(|planned| planned as usize > total);
        if has_more_planned && run.unfinished_note()?.is_some() {
            let command = if total == 0 { recipe.last() } else { recipe.add("deepen") };
            let planned = self.doublings.map_or("endless".into(), |planned| planned.to_string());
            command.flag("keep", self.keep).flag("doublings", planned);
        } else if total == 0 {
            recipe.last().flag("doublings", 0);
        }
        Ok(())
    }
}

impl StoredHunt {
    fn reproduce(&self, run: &Run, recipe: &mut Recipe) {
        let command = recipe.start_run("hunt");
        command.flag("want", self.want).flag("nodes", self.nodes);
        match self.draw_rate {
            Some(rate) => command.flag("draw-rate", rate),
            None => command.unless_default("target", self.target).flag("within", self.within),
        };
        add_sides_flags(command, &self.sides);
        command.flag("seed", self.seed).unless_default("reading", self.reading);

        if !run.manifest.run.schemes.has_current_hunt_order() {
            recipe.note_gap("these very pairs, which an earlier release chose in another order");
        }
    }
}

impl StoredValidation {
    fn reproduce(&self, run: &Run, recipe: &mut Recipe) {
        let would_sample_same_starts = self.with_sample_from(run).is_ok_and(|plan| plan == *self);
        if !would_sample_same_starts {
            recipe.note_gap("its self-play, whose starts were chosen before the run grew");
            return;
        }

        let command = recipe
            .add_at_budget("validate", self.nodes)
            .flag("sample", self.sample)
            .flag("games", self.games)
            .unless_default("top", self.top)
            .unless_default("spread", self.spread)
            .flag("move-nodes", self.move_nodes)
            .flag("seed", self.seed)
            .unless_default("reading", self.reading)
            .unless_default("rank-by", self.rank_by);
        if !self.adjudicate {
            command.word("--no-adjudication");
        }
    }
}

fn reproduce_playouts(run: &Run, recipe: &mut Recipe) {
    for (start, spec) in run.game_keys() {
        if let GameSpec::Playout { move_nodes, plies } = spec {
            recipe
                .add("playout")
                .word(run.name_of(start))
                .flag("move-nodes", move_nodes)
                .flag("plies", plies);
        }
    }
}

/// Adds `--white` and `--black`, for each side that is restricted to certain back ranks.
fn add_sides_flags<'a>(command: &'a mut CommandLine, sides: &Sides) -> &'a mut CommandLine {
    let list = |colour| sides.limit_of(colour).map(|back_ranks| format_sp_list(&back_ranks));
    command.flag_if_set("white", list(Colour::White)).flag_if_set("black", list(Colour::Black))
}
