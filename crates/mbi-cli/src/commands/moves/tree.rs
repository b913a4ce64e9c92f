//! `moves --tree`: searches an opening tree, and prints it with a row for each line of moves.

use std::{
    io::{self, Write},
    path::Path,
};

use chess960_balance::{
    Error, Opening, method,
    moves::{Tree, TreeEnding, TreeLine, TreePlan},
    runs::Origin,
};
use serde::Serialize;

use super::heading;
use crate::{
    App, Exit,
    flags::WorkArgs,
    text::{
        Align::{Left, Right},
        TextTable, paragraph, write_labelled,
    },
};

#[derive(Serialize)]
struct Answer<'a> {
    source: String,
    #[serde(flatten)]
    tree: &'a Tree,
}

pub(super) fn run(
    app: &mut App,
    plan: &TreePlan,
    root: &Opening,
    work: &WorkArgs,
    output: Option<&Path>,
) -> Result<Exit, Error> {
    let prints_pgn = output.is_some_and(|file| file.as_os_str() == "-");
    let file = output.filter(|_| !prints_pgn);
    if let Some(file) = file {
        Tree::check_file_name(file)?;
    }
    let tree = plan.search(root, &work.compute(app)?)?;
    if tree.ending != TreeEnding::Finished {
        app.warn("the search stopped early, so this is the tree so far");
    }

    // The tree is stored nowhere else, so it is printed even if its file cannot be written.
    let written = file.map(|file| tree.write_to(file)).transpose();
    if prints_pgn {
        tree.write_pgn(&mut app.out).map_err(Error::while_writing)?;
    } else {
        let answer =
            Answer { source: format!("{}: {}", Origin::Unstored, tree.source()), tree: &tree };
        app.print(&answer, |out| Ok(write_tree(&answer, root, out)?))?;
    }
    written?;
    if let Some(file) = file {
        app.note(format!("wrote {}", file.display()));
    }
    Ok(if tree.ending == TreeEnding::Interrupted { Exit::Interrupted } else { Exit::Success })
}

fn write_tree(answer: &Answer<'_>, root: &Opening, out: &mut dyn Write) -> io::Result<()> {
    let lines = answer.tree.lines();
    let mut listing = TextTable::new([("cp", Right), ("line", Left)]);
    for line in &lines {
        listing.add_row([&line.score, &indented(line)]);
    }
    writeln!(out, "{}\n\n{listing}", heading(root))?;
    write_labelled(out, "Main line", &lines[0].moves.to_string())?;
    let legend =
        "Each line begins below the move that it replaces. Its value is for White, at its end.";
    write_labelled(out, "Lines", legend)?;
    write_labelled(out, "Source", &answer.source)?;
    writeln!(out, "\n{}", paragraph(method::TREE_LIMITS))
}

/// Formats a line of moves, with spaces instead of the moves that it shares with the line above.
fn indented(line: &TreeLine) -> String {
    let width = line.moves.to_string().len();
    let own_moves = line.moves.after(line.shared_plies).to_string();
    let ending = if line.transposes { " (transposes)" } else { "" };
    format!("{own_moves:>width$}{ending}")
}
