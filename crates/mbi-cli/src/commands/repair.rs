//! `repair`: moves aside the files that keep a run folder from opening.

use chess960_balance::{Error, Run, repair, runs::SetAside};
use serde_json::{Value, json};

use crate::{App, Exit, flags::EngineArgs};

pub(super) fn run(app: &mut App, engine: &EngineArgs) -> Result<Exit, Error> {
    let folder = app.folder();
    let set_aside = repair(&folder, &engine.compute(app)?)?;
    let damage = Run::open(&folder)?.damage_note();

    let files: Vec<Value> = set_aside.iter().map(file_json).collect();
    app.print(&json!({ "set_aside": files, "damage": damage }), |out| {
        for SetAside { file, reason, .. } in &set_aside {
            writeln!(out, "Set aside as {}: {reason}.", file.display())?;
        }
        if let Some(damage) = &damage {
            writeln!(out, "The run opens, {damage}.")?;
        } else if set_aside.is_empty() {
            writeln!(out, "The run opens, and nothing needs repair.")?;
        } else {
            writeln!(out, "The run opens now. Resume it to redo the work that is missing.")?;
        }
        Ok(())
    })
}

fn file_json(set_aside: &SetAside) -> Value {
    json!({ "file": set_aside.file.display().to_string(), "reason": set_aside.reason })
}
