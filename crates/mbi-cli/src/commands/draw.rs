use std::{io::Write, path::PathBuf};

use chess960_balance::{Candidate, DrawList, RankBy, Reading, Run, quote_for_shell};
use clap::Args;
use serde_json::json;

use super::handout::HandoutArgs;
use crate::{
    Align::{Left, Right},
    App, Exit, Failure, TextTable,
    args::flag_words,
    centipawns, count,
    filter_args::FilterArgs,
};

const MOST_LISTED_BESIDE_A_FILE: usize = 1000;

#[derive(Debug, Args)]
pub struct DrawArgs {
    /// How many different starts to draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Any text that nobody could know in advance; without it, only the list's hash is printed
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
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
    filter: FilterArgs,
}

impl DrawArgs {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let (mut choices, filter) = self.filter.choose(app, App::open_run_to_pick_from)?;
        let mut list = choices.draw_list(&filter)?;
        if let Some(expected) = &self.expect_list {
            let Some(published) = choices.published_draw_list(&filter, expected)? else {
                app.warn(format!(
                    "nothing was drawn: the list of {} candidates has the hash {}, not {expected}. \
                     Use the same data and filters as whoever published it",
                    list.candidates().len(),
                    list.hash()
                ));
                let json = json!({
                    "source": choices.source(), "candidates": list.candidates().len(), "list_hash": list.hash(),
                    "seed": self.seed, "drawn": null, "matches": false,
                });
                return app.print_check(false, &json, |_| Ok(()));
            };
            if published.hash() != list.hash() {
                app.warn(
                    "this hash is of an earlier list of this run, which is used so that the draw \
                     repeats. A new draw would have other candidates",
                );
            }
            list = published;
        }
        let (hash, candidates) = (list.hash(), list.candidates().len());
        let drawn = self.seed.as_ref().map(|seed| list.draw(self.count, seed)).transpose()?;
        self.handout.write(app, self.output.as_deref(), || {
            let [seed, name] =
                [&self.seed, &self.name].map(|text| text.as_deref().unwrap_or_default());
            Ok(list.handout(self.count, seed)?.name(name).source(&choices.setting()))
        })?;
        if candidates == 0 {
            choices.empty_filter_note(&filter)?.into_iter().for_each(|note| app.warn(note + "."));
        }
        let command = self.command(app, choices.run(), &list);
        let json = json!({
            "source": choices.source(), "note": choices.run().and_then(Run::preview_note), "candidates": candidates,
            "list_hash": hash, "seed": self.seed, "command": command, "drawn": drawn,
            "matches": self.expect_list.as_ref().map(|_| true),
        });
        app.print(&json, |out| {
            // A book of thousands would push the hash off the screen, and its file has them all.
            let is_listed = self.output.is_none() || self.count <= MOST_LISTED_BESIDE_A_FILE;
            drawn.iter().filter(|_| is_listed).try_for_each(|drawn| write_drawn(drawn, out))?;
            writeln!(out, "Source      {}", choices.source())?;
            writeln!(out, "Candidates  {}", count(candidates))?;
            writeln!(out, "List hash   {hash}")?;
            writeln!(
                out,
                "{}  {command}\n",
                if drawn.is_some() { "Repeat    " } else { "Draw with " }
            )?;
            Ok(writeln!(out, "{}", choices.limits())?)
        })
    }

    /// The command that repeats this one. With no `run`, the list is from the estimates.
    fn command(&self, app: &App, run: Option<&Run>, list: &DrawList) -> String {
        let mut words: Vec<String> = vec![app.name().into(), "draw".into()];
        let mut flag =
            |name: &str, value: &dyn ToString| words.extend(flag_words(name, value.to_string()));
        flag("--count", &self.count);
        flag("--seed", &self.seed.as_deref().unwrap_or("TEXT"));
        if let Some(reading) = run.map(Run::reading).filter(|own| *own != Reading::default()) {
            flag("--reading", &reading);
        }
        if app.rank_by() != RankBy::default() {
            flag("--rank-by", &app.rank_by());
        }
        if let (Some(first), 2..) =
            (list.candidates().first(), run.map_or(0, |run| run.budgets().len()))
        {
            flag("--at", &first.nodes);
        }
        app.shared.consensus.iter().for_each(|file| flag("--consensus", &file.display()));
        flag("--expect-list", &list.hash());
        match run.map(Run::folder) {
            Some(Some(folder)) => flag("--dir", &folder.display()),
            Some(None) => words.push("--builtin".into()),
            None => words.push("--estimates".into()),
        }
        words.extend(self.filter.words());
        Vec::from_iter(words.iter().map(|word| quote_for_shell(word))).join(" ")
    }
}

fn write_drawn(drawn: &[&Candidate], out: &mut dyn Write) -> std::io::Result<()> {
    let header = |name, figure: fn(&Candidate) -> Option<u8>| {
        if drawn.iter().any(|start| figure(start).is_some()) { name } else { "" }
    };
    let cell = |figure: Option<u8>| figure.map(|known| known.to_string()).unwrap_or_default();
    let mut listing = TextTable::new([
        ("#", Right),
        ("start", Right),
        ("back rank", Left),
        (
            if drawn.iter().any(|start| start.estimate_cp.is_some()) { "estimate" } else { "cp" },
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
