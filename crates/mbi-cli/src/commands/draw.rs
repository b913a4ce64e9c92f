use std::{io::Write, path::PathBuf};

use chess960_balance::{
    Run,
    draws::{Candidate, DrawList},
    engines::CommandLine,
};
use clap::Args;
use serde_json::json;

use super::handout::HandoutArgs;
use crate::{
    App, Cli, Exit, Failure,
    flags::{CreditArg, FilterArgs, Purpose},
    text::{
        Align::{Left, Right},
        TextTable, centipawns, count, paragraph,
    },
};

const MOST_LISTED_BESIDE_A_FILE: usize = 1000;

#[derive(Args)]
pub struct DrawArgs<C: Cli> {
    /// How many different starts to draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Any text that nobody could know in advance; without it, only the list's hash is printed
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Take a seed that has a stray space, an invisible character or a detached accent
    #[arg(long, requires = "seed")]
    force: bool,
    /// Draw only if the list of candidates has this hash, and exit 1 if not
    #[arg(long, value_name = "HASH")]
    expect_list: Option<String>,
    /// Also write the starts: as sheets to print (.html), games (.pgn), or a book (.epd)
    #[arg(short, long, value_name = "FILE", requires = "seed")]
    output: Option<PathBuf>,
    /// The event's name in that file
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
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let (values, filter) = self.filter.choose(app, Purpose::List, self.credit.text.clone())?;
        let mut list = values.draw_list(&filter)?;
        if let Some(expected) = &self.expect_list {
            match values.published_draw_list(&filter, expected) {
                Some(published) => list = published,
                None => return self.report_other_list(app, &list, expected),
            }
        }
        let list = list.force_seed(self.force);
        let (hash, source) = (list.hash(), list.provenance());
        let drawn = self.seed.as_ref().map(|seed| list.draw(self.count, seed)).transpose()?;
        if let (Some(file), Some(seed)) = (&self.output, &self.seed) {
            let name = self.name.as_deref().unwrap_or_default();
            self.handout.write(app, file, list.handout(self.count, seed)?.name(name))?;
        }
        let command = self.command(values.run(), &list).to_string();
        let json = json!({
            "source": source.to_string(), "note": source.preview_note, "candidates": list.len(),
            "data_version": source.data_version(), "list_hash": hash, "seed": self.seed, "command": command, "drawn": drawn,
            "consensus_source": list.consensus_provenance().map(ToString::to_string),
            "matches": self.expect_list.as_ref().map(|_| true),
        });
        app.print(&json, |out| {
            // A book of thousands would push the hash off the screen, and its file has them all.
            let is_listed = self.output.is_none() || self.count <= MOST_LISTED_BESIDE_A_FILE;
            drawn.iter().filter(|_| is_listed).try_for_each(|drawn| write_drawn(drawn, out))?;
            let label = if drawn.is_some() { "Repeat" } else { "Draw with" };
            write_sources(&list, out)?;
            writeln!(out, "Candidates  {}", count(list.len()))?;
            writeln!(out, "List hash   {hash}\n{label:12}{command}\n")?;
            Ok(writeln!(out, "{}", paragraph(&source.limits))?)
        })
    }

    fn report_other_list(
        &self,
        app: &mut App,
        list: &DrawList,
        expected: &str,
    ) -> Result<Exit, Failure> {
        let (hash, candidates) = (list.hash(), list.len());
        app.warn(format!(
            "nothing was drawn: this list has the hash {hash}, not {expected}. \
             Use the same data and filters as whoever published it. If the list is from an \
             earlier release, give its exported list with --table, or that release's data/starts.csv \
             with --consensus: docs/upgrading.md has the steps"
        ));
        let json = json!({
            "source": list.provenance().to_string(), "candidates": candidates, "list_hash": hash,
            "data_version": list.provenance().data_version(), "seed": self.seed, "drawn": null, "matches": false,
        });
        app.print_check(false, &json, |_| Ok(()))
    }

    /// The command that repeats this one.
    fn command(&self, run: Option<&Run>, list: &DrawList) -> CommandLine {
        let has_several_budgets = run.is_some_and(|run| run.budgets().len() > 1);
        let first = list.candidates().next().filter(|_| has_several_budgets);
        let mut command = CommandLine::new(format!("{} draw", C::PROGRAM.name()));
        command
            .flag("count", self.count)
            .flag("seed", self.seed.as_deref().unwrap_or("TEXT"))
            .unless_default("reading", run.map(Run::reading).unwrap_or_default());
        self.filter.values.repeat_ranking_in(&mut command);
        command
            .flag_if_set("at", first.and_then(|candidate| candidate.nodes))
            .flag("expect-list", list.hash());
        if self.force {
            command.word("--force");
        }
        if let Some(run) = run {
            match run.folder() {
                Some(folder) => command.flag("dir", folder.display()),
                None => command.word("--builtin"),
            };
        } else if self.filter.takes_estimates() {
            command.word("--estimates");
        }
        self.filter.values.repeat_files_in(&mut command);
        self.filter.repeat_in(&mut command);
        command
    }
}

/// Says where the values of a list come from, and its consensus.
pub(super) fn write_sources(list: &DrawList, out: &mut dyn Write) -> std::io::Result<()> {
    let sources = [("Source", Some(list.provenance())), ("Consensus", list.consensus_provenance())];
    for (label, source) in sources {
        if let Some(source) = source {
            writeln!(out, "{label:12}{}: {}", source.origin, source.versioned_setting())?;
        }
    }
    Ok(())
}

fn write_drawn(drawn: &[Candidate], out: &mut dyn Write) -> std::io::Result<()> {
    let header = |name, figure: fn(&Candidate) -> Option<u8>| {
        if drawn.iter().any(|start| figure(start).is_some()) { name } else { "" }
    };
    let cell = |figure: Option<u8>| figure.map(|known| known.to_string()).unwrap_or_default();
    let mut listing = TextTable::new([
        ("#", Right),
        ("start", Right),
        ("back rank", Left),
        (
            if drawn.iter().any(|start| start.estimate_cp.is_some()) {
                "cp or estimate"
            } else {
                "cp"
            },
            Right,
        ),
        (header("MBI", |start| start.mbi), Right),
        (header("consensus", |start| start.consensus), Right),
        ("FEN", Left),
    ]);
    for (place, start) in (1..).zip(drawn) {
        listing.row([
            &place,
            &start.name,
            &start.setup,
            &centipawns(start.eval_cp.or(start.estimate_cp)),
            &cell(start.mbi),
            &cell(start.consensus),
            &start.fen,
        ]);
    }
    writeln!(out, "{listing}")
}
