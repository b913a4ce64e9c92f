use std::path::PathBuf;

use chess960_balance::{Compute, engines::Installer, method};
use clap::Args;
use serde_json::json;

use crate::{App, Exit, Failure, flags::EngineArgs, text::fields};

#[derive(Debug, Args)]
pub struct EngineCommand {
    /// First download the official Stockfish 17.1 into your data folder, where it is then found
    #[arg(long, conflicts_with_all = ["engine", "engine_arg"])]
    install: bool,
    /// Take its archive from this file or address
    #[arg(long, value_name = "FILE|URL", requires = "install")]
    from: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl EngineCommand {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let compute = self.engine.compute(app)?;
        if !self.install {
            return describe(app, &compute);
        }
        let installer = self.from.iter().fold(Installer::official(), Installer::archive);
        let program = installer.install(&compute)?;
        if !compute.engine_path().is_ok_and(|found| found == program) {
            app.warn(
                "MBI_ENGINE names another engine, which comes first: unset it to use this one",
            );
        }
        describe(app, &compute.engine(program))
    }
}

fn describe(app: &mut App, compute: &Compute) -> Result<Exit, Failure> {
    let (path, (engine, options)) = (compute.engine_path()?, compute.identify()?);
    let is_method_engine = method::is_method_engine(&engine);
    let mut json = json!(engine);
    json["options"] = json!(options);
    json["searches_as_stockfish_17_1"] = json!(is_method_engine);
    json["path"] = json!(path.to_string_lossy());
    app.print(&json, |out| {
        let digests = [&engine.sha256].into_iter().chain(&engine.argument_sha256);
        let description = fields([
            ("Name", engine.name.clone()),
            ("Program", path.display().to_string()),
            ("Fingerprint", engine.fingerprint.clone()),
            ("SHA-256", digests.map(|digest| format!("{digest}\n")).collect()),
            ("Network", engine.networks.iter().map(|network| format!("{network}\n")).collect()),
            ("Options", options.to_string()),
        ]);
        let verdict = match (is_method_engine, options == Default::default()) {
            (true, true) => "It searches as Stockfish 17.1, the method's engine.",
            (true, false) => {
                "It searches as Stockfish 17.1, but these options are not the method's."
            }
            (false, _) => {
                "It is fit to use, but does not search as the method's Stockfish 17.1: its \
                 numbers will differ."
            }
        };
        Ok(writeln!(out, "{description}\n{verdict}")?)
    })
}
