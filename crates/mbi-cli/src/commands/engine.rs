//! `engine`: describes the engine that the programs would use, and can install Stockfish first.
//!
//! *The method* is the published way to measure balance, which prescribes Stockfish 17.1.

use std::path::PathBuf;

use chess960_balance::{Compute, Error, engines::Installer, method};
use clap::Args;
use serde_json::json;

use crate::{App, Exit, flags::EngineArgs, text::fields};

#[derive(Debug, Args)]
pub struct EngineCommand {
    /// First download the official Stockfish 17.1 into your data folder, where later commands find
    /// it
    #[arg(long, conflicts_with_all = ["engine", "engine_arg"])]
    install: bool,
    /// Install from this archive, instead of downloading the official one
    #[arg(long, value_name = "FILE|URL", requires = "install")]
    from: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl EngineCommand {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let compute = self.engine.compute(app)?;
        if !self.install {
            return describe_engine(app, &compute);
        }

        let mut installer = Installer::official();
        if let Some(archive) = &self.from {
            installer = installer.archive(archive);
        }
        let installed = installer.install(&compute)?;
        if !compute.engine_path().is_ok_and(|default| default == installed) {
            app.warn(
                "MBI_ENGINE names another engine, which commands will use instead. Unset \
                 MBI_ENGINE to use the installed one",
            );
        }
        describe_engine(app, &compute.engine(installed))
    }
}

/// Starts the engine of `compute`, and prints its identity.
fn describe_engine(app: &mut App, compute: &Compute) -> Result<Exit, Error> {
    let path = compute.engine_path()?;
    let (engine, options) = compute.identify()?;
    let is_method_engine = method::is_method_engine(&engine);

    let mut json = json!(engine);
    json["options"] = json!(options);
    json["searches_as_stockfish_17_1"] = json!(is_method_engine);
    json["path"] = json!(path.to_string_lossy());

    let mut digests = vec![engine.sha256.as_str()];
    digests.extend(engine.argument_sha256.iter().map(String::as_str));
    let description = fields(&[
        ("Name", engine.name.clone()),
        ("Program", path.display().to_string()),
        ("Fingerprint", engine.fingerprint.clone()),
        ("SHA-256", digests.join("\n")),
        ("Network", engine.networks.join("\n")),
        ("Options", options.to_string()),
    ]);
    let verdict = if !is_method_engine {
        "It works, but does not search as the method's Stockfish 17.1, so its numbers will differ."
    } else if options == Default::default() {
        "It searches as Stockfish 17.1, the method's engine."
    } else {
        "It searches as Stockfish 17.1, but these options are not the method's."
    };
    app.print(&json, |out| Ok(writeln!(out, "{description}\n{verdict}")?))
}
