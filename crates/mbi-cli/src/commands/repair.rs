use chess960_balance::{Run, repair, runs::SetAside};
use serde_json::json;

use crate::{App, Exit, Failure, flags::EngineArgs};

pub(super) fn run(app: &mut App, engine: &EngineArgs) -> Result<Exit, Failure> {
    let folder = app.folder();
    let moved = repair(&folder, &engine.compute(app)?)?;
    let damage = Run::open(&folder)?.damage_note();
    let files = moved.iter().map(|SetAside { file, reason, .. }| {
        json!({ "file": file.display().to_string(), "reason": reason })
    });
    app.print(&json!({ "set_aside": Vec::from_iter(files), "damage": damage }), |out| {
        for SetAside { file, reason, .. } in &moved {
            writeln!(out, "Set aside as {}: {reason}.", file.display())?;
        }
        Ok(match (moved.len(), &damage) {
            (0, None) => writeln!(out, "The run opens, and nothing needs repair."),
            (_, None) => writeln!(out, "The run opens now. Resume it to do what is missing."),
            (_, Some(damage)) => writeln!(out, "The run opens, {damage}."),
        }?)
    })
}
