//! `hunt`: searches pairs until it has enough that meet a goal, such as a value within 10
//! centipawns of zero. Those pairs are the hunt's *finds*.

use std::io::{self, Write};

use chess960_balance::{
    Budget, Error, HuntPlan, Run, Values,
    engines::Nodes,
    pairs::{DrawRate, Finds},
    runs::Provenance,
};
use clap::Args;
use mbi_cli::{
    App, Exit,
    flags::{ReadingArg, WorkArgs},
    text::{count_of, with_commas},
};

use crate::{rating::write_rating, sides::SideArgs};

/// The most finds that are listed when a hunt ends.
const MAX_FINDS_SHOWN: usize = 100;

#[derive(Args)]
pub(crate) struct HuntArgs {
    /// How many pairs to find. Raise it later to find more
    #[arg(long, value_name = "N")]
    want: Option<usize>,
    /// A pair counts as found if it meets the goal in a search of this many nodes [default: 128M]
    #[arg(long, value_name = "N")]
    nodes: Option<Budget>,
    /// The value to hunt for, in centipawns for White, such as 100 or -50 [default: 0]
    #[arg(long, value_name = "CP", allow_negative_numbers = true)]
    target: Option<i32>,
    /// How many centipawns a pair's value may be from the target [default: 10]
    #[arg(long, value_name = "CP")]
    within: Option<u32>,
    /// Hunt for pairs whose draw rate lies in this range, in per cent, which is how Stockfish's
    /// test books are chosen. The rate is Stockfish's model of its own games, and follows from a
    /// pair's value. Real games end in far fewer draws
    #[arg(long, value_name = "LO-HI")]
    draw_rate: Option<DrawRate>,
    #[command(flatten)]
    sides: SideArgs,
    /// The seed that decides which pairs are tried [default: 20260825]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    reading: ReadingArg,
    #[command(flatten)]
    work: WorkArgs,
}

impl HuntArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let plan = HuntPlan::new()
            .want(self.want)
            .nodes(self.nodes)
            .within(self.within)
            .seed(self.seed)
            .reading(self.reading.value)
            .target(self.target)
            .draw_rate(self.draw_rate)
            .white(self.sides.white()?)
            .black(self.sides.black()?);
        let outcome = plan.run(app.folder_or(App::HUNT_FOLDER), &self.work.compute(app)?)?;
        app.show_outcome(outcome, |sources, _| sources.reading(self.reading.value), print_finds)
    }
}

fn print_finds(app: &mut App, run: &Run, values: &Values) -> Result<Exit, Error> {
    let finds = run.finds()?;
    let source = values.provenance();
    app.print(&finds, |out| {
        write_hunt_progress(out, source, &finds)?;
        writeln!(out)?;

        let mut shown = finds.pairs.as_slice();
        if shown.len() > MAX_FINDS_SHOWN {
            shown = &shown[..MAX_FINDS_SHOWN];
            writeln!(
                out,
                "The best {MAX_FINDS_SHOWN} follow. For the rest, use `rating --top N` or \
                 `export -o book.epd`."
            )?;
        }
        write_rating(out, source, shown)?;
        Ok(())
    })
}

/// Writes how many pairs a hunt has found, and how much work that took.
pub(crate) fn write_hunt_progress(
    out: &mut dyn Write,
    source: &Provenance,
    finds: &Finds,
) -> io::Result<()> {
    let found_count = finds.pairs.len();
    let wanted = count_of(finds.want, "pair");
    let back_ranks = count_of(finds.distinct_ranks, "different back rank");
    writeln!(out, "{source}\n")?;
    writeln!(out, "Found {found_count} of {wanted} {}, using {back_ranks}.", finds.goal)?;
    if finds.ran_out {
        let space = with_commas(finds.space);
        writeln!(
            out,
            "The pairs ran out: all {space} are searched, and only these {found_count} fit."
        )?;
    }

    let nodes = Nodes::new(finds.nodes_spent).rounded();
    write!(out, "Tried {} with {nodes} nodes in all", count_of(finds.tried, "pair"))?;
    if let Some(nodes_per_find) = finds.nodes_spent.checked_div(found_count as u64) {
        write!(out, ", or {} for each pair found", Nodes::new(nodes_per_find).rounded())?;
    }
    writeln!(out, ".")
}
