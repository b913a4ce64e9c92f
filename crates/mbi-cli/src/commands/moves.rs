use std::path::PathBuf;

use chess960_balance::{Budget, ErrorKind, Lines, Moves, MovesPlan, Opening, Pair, Run, method};
use clap::Args;

use crate::{
    Align::{Left, Right},
    App, Exit, Failure, PLIES_SHOWN, TextTable, or_dash, refuse, start_name, write_labelled,
};

#[derive(Debug, Args)]
pub struct MovesArgs {
    /// Go on from these moves, such as 'e4 c5' or '1. e2e4'
    #[arg(long, value_name = "MOVES", requires = "words")]
    after: Option<String>,
    /// Search with this budget, such as 1M [default: answer from what is stored]
    #[arg(long, value_name = "N")]
    nodes: Option<Budget>,
    /// How many moves to rate [default: as stored, else 5]
    #[arg(long, value_name = "N|all")]
    lines: Option<Lines>,
    /// Also write the good moves and their replies as PGN, for a study or a database
    #[arg(short, long, value_name = "FILE", requires = "words")]
    output: Option<PathBuf>,
}

impl MovesArgs {
    pub fn plan(&self) -> MovesPlan {
        MovesPlan::new().nodes(self.nodes).lines(self.lines)
    }

    /// Rates the moves of one position.
    pub fn run(&self, app: &mut App, start: Pair) -> Result<Exit, Failure> {
        let opening = Opening::after(start, self.after.as_deref().unwrap_or_default())?;
        let found = match self.nodes {
            Some(_) => self.plan().search(&opening, &app.compute()?)?,
            None => self.look_up(app, &opening)?,
        };
        match &self.output {
            Some(file) if file.as_os_str() == "-" => {
                found.write_pgn(&mut app.out)?;
                return Ok(Exit::Success);
            }
            Some(file) => {
                found.write_to(file)?;
                app.note(format!("wrote {}", file.display()));
            }
            None => {}
        }
        app.print(&found, |out| {
            let Moves { after, to_move, .. } = &found;
            let after =
                if after.moves().is_empty() { String::new() } else { format!(", after {after}") };
            writeln!(
                out,
                "{}{after}. {to_move} to move.\n\n{}",
                start_name(start),
                listing(&found)
            )?;
            writeln!(
                out,
                "Good moves (*)  {}. A good move loses at most {} cp, and all values are for \
                 White.",
                found.good_count(),
                method::GOOD_MOVE_CP
            )?;
            if found.moves.iter().any(|rated| rated.rough) {
                write_labelled(
                    out,
                    "Rough (~)",
                    "Only one search of its replies has rated the move.",
                )?;
            }
            let threats = found
                .moves
                .iter()
                .filter_map(|one| Some(format!("{} {}.", one.first, one.threat()?)));
            if let threats @ [_, ..] = &Vec::from_iter(threats)[..] {
                write_labelled(out, "Threats", &threats.join("\n"))?;
            }
            write_labelled(out, "Source", &found.source())?;
            Ok(writeln!(out, "\n{}", method::MOVES_LIMITS)?)
        })
    }

    fn look_up(&self, app: &App, opening: &Opening) -> Result<Moves, Failure> {
        // The user's own run comes first, and unless it is named, the built-in data comes next.
        let (mut runs, mut most) = (vec![app.sources()?.run()?], 0);
        runs.extend(app.global.dir.is_none().then(Run::builtin).transpose()?);
        for (place, run) in runs.iter().enumerate() {
            let Some(found) = run.moves(opening, self.lines)? else {
                most = most.max(run.moves(opening, None)?.map_or(0, |fewer| fewer.lines));
                continue;
            };
            // The user's own first moves may advise another line, so the change of source is said.
            if place > 0 && runs[0].moves(&opening.start().into(), None)?.is_some() {
                app.note(format!(
                    "{} has no such analysis, so this one is from the built-in data",
                    app.folder()?.display()
                ));
            }
            return Ok(found);
        }
        let lack = match most {
            0 => "no stored analysis answers that".into(),
            most => format!("no stored analysis rates more than {most} of these moves"),
        };
        refuse(
            ErrorKind::MissingData,
            format!("{lack}: add --nodes 1M to search now, which takes seconds"),
        )
    }
}

fn listing(found: &Moves) -> TextTable<5> {
    let mut listing = TextTable::new([
        ("", Left),
        ("move", Left),
        ("cp", Right),
        ("loses", Right),
        ("line", Left),
    ]);
    for rated in &found.moves {
        let (mark, line) = (if rated.good { "*" } else { "" }, rated.pv.beginning(PLIES_SHOWN));
        let value = format!("{}{}", if rated.rough { "~" } else { "" }, rated.score);
        listing.row([&mark, &rated.first, &value, &or_dash(rated.loss_cp), &line]);
    }
    listing
}
