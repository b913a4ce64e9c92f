use chess960_balance::{SetAside, repair};
use serde_json::json;

use crate::{App, Exit, Failure};

pub(super) fn run(app: &mut App) -> Result<Exit, Failure> {
    let moved = repair(app.folder()?, &app.compute()?)?;
    let files = moved.iter().map(|SetAside { file, reason, .. }| {
        json!({ "file": file.display().to_string(), "reason": reason })
    });
    app.print(&json!({ "set_aside": Vec::from_iter(files) }), |out| {
        for SetAside { file, reason, .. } in &moved {
            writeln!(out, "Set aside as {}: {reason}.", file.display())?;
        }
        Ok(match moved.len() {
            0 => writeln!(out, "The run opens, and nothing needs repair."),
            _ => writeln!(out, "The run opens now. Resume it to do what is missing."),
        }?)
    })
}
