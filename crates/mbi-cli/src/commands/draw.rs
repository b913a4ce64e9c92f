//! `draw`: picks starts from a seed text, in a way that anyone can repeat.
//!
//! The *list* holds the candidates that pass the filters. An organiser publishes its hash before
//! the seed is known, and `--expect-list` later checks that a draw is made from the same list.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use chess960_balance::{
    Error, Run,
    draws::{Candidate, DrawList},
    engines::CommandLine,
    runs::Provenance,
};
use clap::Args;
use serde_json::json;

use crate::{
    App, Cli, Exit,
    flags::{CreditArg, FilterArgs, HandoutArgs, Purpose},
    text::{
        Align::{Left, Right},
        TextTable, centipawns, or_blank, paragraph, with_commas,
    },
};

/// If `--output` writes more starts than this to a file, none of them are printed. A book of
/// thousands would push the list's hash off the screen.
const MAX_PRINTED_WITH_OUTPUT: usize = 1000;
const LABEL_WIDTH: usize = 12;

#[derive(Args)]
pub struct DrawArgs<C: Cli> {
    /// How many different starts to draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The text that decides the draw, which nobody should know in advance. Without it, nothing is
    /// drawn, and only the hash of the list of candidates is printed
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Accept a seed even if it has a stray space, an invisible character or a detached accent
    #[arg(long, requires = "seed")]
    force: bool,
    /// Draw only if the list of candidates has this hash, and exit 1 if not
    #[arg(long, value_name = "HASH")]
    expect_list: Option<String>,
    /// Also write the starts to this file, as sheets to print (.html), games (.pgn) or a book
    /// (.epd)
    #[arg(short, long, value_name = "FILE", requires = "seed")]
    output: Option<PathBuf>,
    /// The name of the event, to show in the output file
    #[arg(long, value_name = "TEXT", requires = "output", allow_hyphen_values = true)]
    name: Option<String>,
    #[command(flatten)]
    handout: HandoutArgs,
    #[command(flatten)]
    filter: FilterArgs<C>,
    #[command(flatten)]
    credit: CreditArg,
}

impl<C: Cli> DrawArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let (values, filter) = self.filter.load(app, Purpose::List, self.credit.text.clone())?;
        let mut list = values.draw_list(&filter)?;
        if let Some(expected_hash) = &self.expect_list {
            match values.published_draw_list(&filter, expected_hash) {
                Some(published) => list = published,
                None => return self.report_hash_mismatch(app, &list, expected_hash),
            }
        }
        let list = list.force_seed(self.force);

        let drawn = self.seed.as_ref().map(|seed| list.draw(self.count, seed)).transpose()?;
        if let (Some(file), Some(seed)) = (&self.output, &self.seed) {
            let name = self.name.as_deref().unwrap_or_default();
            self.handout.write(app, file, list.handout(self.count, seed)?.name(name))?;
        }

        let command = self.command_to_repeat(values.run(), &list).to_string();
        self.print_draw(app, &list, drawn.as_deref(), &command)
    }

    /// Prints the starts that were drawn, if there was a seed, and all that is needed to check
    /// them.
    fn print_draw(
        &self,
        app: &mut App,
        list: &DrawList,
        drawn: Option<&[Candidate]>,
        command: &str,
    ) -> Result<Exit, Error> {
        let hash = list.hash();
        let source = list.provenance();
        let json = json!({
            "source": source.to_string(),
            "note": source.preview_note,
            "candidates": list.len(),
            "data_version": source.data_version(),
            "list_hash": hash,
            "seed": self.seed,
            "command": command,
            "drawn": drawn,
            "consensus_source": list.consensus_provenance().map(ToString::to_string),
            "matches": self.expect_list.as_ref().map(|_| true),
        });

        let prints_starts = self.output.is_none() || self.count <= MAX_PRINTED_WITH_OUTPUT;
        let command_label = if drawn.is_some() { "Repeat" } else { "Draw with" };
        app.print(&json, |out| {
            if prints_starts && let Some(drawn) = drawn {
                writeln!(out, "{}", drawn_table(drawn))?;
            }
            write_sources(out, list)?;
            writeln!(out, "Candidates  {}", with_commas(list.len()))?;
            writeln!(out, "List hash   {hash}")?;
            writeln!(out, "{command_label:LABEL_WIDTH$}{command}\n")?;
            writeln!(out, "{}", paragraph(&source.limits))?;
            Ok(())
        })
    }

    fn report_hash_mismatch(
        &self,
        app: &mut App,
        list: &DrawList,
        expected_hash: &str,
    ) -> Result<Exit, Error> {
        let hash = list.hash();
        app.warn(format!(
            "nothing was drawn: this list has the hash {hash}, not {expected_hash}. \
             Use the same data and filters as whoever published it. If the list is from an \
             earlier release, give its exported list with --table, or that release's data/starts.csv \
             with --consensus: docs/upgrading.md has the steps"
        ));

        let source = list.provenance();
        let json = json!({
            "source": source.to_string(),
            "candidates": list.len(),
            "list_hash": hash,
            "data_version": source.data_version(),
            "seed": self.seed,
            "drawn": null,
            "matches": false,
        });
        app.print_check(false, &json, |_| Ok(()))
    }

    /// Builds the command line with which anyone can repeat this draw.
    ///
    /// The line names the source and the budget even if the user did not, because the defaults
    /// depend on which run folders the reader has.
    fn command_to_repeat(&self, run: Option<&Run>, list: &DrawList) -> CommandLine {
        let mut command = CommandLine::new(format!("{} draw", C::PROGRAM.name()));
        command
            .flag("count", self.count)
            .flag("seed", self.seed.as_deref().unwrap_or("TEXT"))
            .unless_default("reading", run.map(Run::reading).unwrap_or_default());
        self.filter.values.append_ranking_flags(&mut command);

        if run.is_some_and(|run| run.budgets().len() > 1) {
            let budget = list.candidates().next().and_then(|candidate| candidate.nodes);
            command.flag_if_set("at", budget);
        }
        command.flag("expect-list", list.hash());
        if self.force {
            command.word("--force");
        }

        if let Some(folder) = run.and_then(Run::folder) {
            command.flag("dir", folder.display());
        } else if run.is_some() {
            command.word("--builtin");
        } else if self.filter.uses_estimates() {
            command.word("--estimates");
        }
        self.filter.values.append_file_flags(&mut command);
        self.filter.append_flags(&mut command);
        command
    }
}

/// Writes where the values of a list come from, and where its consensus does if it has one.
pub(super) fn write_sources(out: &mut dyn Write, list: &DrawList) -> io::Result<()> {
    write_source(out, "Source", list.provenance())?;
    if let Some(source) = list.consensus_provenance() {
        write_source(out, "Consensus", source)?;
    }
    Ok(())
}

fn write_source(out: &mut dyn Write, label: &str, source: &Provenance) -> io::Result<()> {
    writeln!(out, "{label:LABEL_WIDTH$}{}: {}", source.origin, source.versioned_setting())
}

fn drawn_table(drawn: &[Candidate]) -> TextTable<7> {
    let has_estimates = drawn.iter().any(|start| start.estimate_cp.is_some());
    let has_mbi = drawn.iter().any(|start| start.mbi.is_some());
    let has_consensus = drawn.iter().any(|start| start.consensus.is_some());

    // The table leaves out a column that has neither a header nor values.
    let mut table = TextTable::new([
        ("#", Right),
        ("start", Right),
        ("back rank", Left),
        (if has_estimates { "cp or estimate" } else { "cp" }, Right),
        (if has_mbi { "MBI" } else { "" }, Right),
        (if has_consensus { "consensus" } else { "" }, Right),
        ("FEN", Left),
    ]);
    for (number, start) in (1..).zip(drawn) {
        table.add_row([
            &number,
            &start.name,
            &start.setup,
            &centipawns(start.eval_cp.or(start.estimate_cp)),
            &or_blank(start.mbi),
            &or_blank(start.consensus),
            &start.fen,
        ]);
    }
    table
}
