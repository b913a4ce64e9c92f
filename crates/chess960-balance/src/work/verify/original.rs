//! The engine behind the results that are being verified, and how the verifying engine differs from
//! it.

use mbi_records::{EngineIdentity, EngineOptions};
use mbi_runner::Pool;
use mbi_uci::STOCKFISH_17_1_FINGERPRINT;

use crate::base::differences::Differences;
use crate::base::stated_options;
use crate::results::table_rows::TableSetting;

/// The engine and the options that computed some claims.
pub(super) enum Original {
    /// A run or a built-in part records its engine and options in full.
    Known(EngineIdentity, EngineOptions),
    /// A table may state only some of them. The rest are assumed to be the published method's.
    Stated(TableSetting),
}

impl Original {
    pub(super) fn fingerprint(&self) -> &str {
        match self {
            Self::Known(engine, _) => &engine.fingerprint,
            Self::Stated(stated) => {
                stated.fingerprint.as_deref().unwrap_or(STOCKFISH_17_1_FINGERPRINT)
            }
        }
    }

    /// Returns the options to search with. An option that names a file is never taken from a table.
    pub(super) fn options(&self) -> EngineOptions {
        match self {
            Self::Known(_, options) => options.clone(),
            Self::Stated(stated) => {
                stated.options.clone().map(stated_options::without_file_options).unwrap_or_default()
            }
        }
    }

    /// Describes each way in which the engines of `pool` differ from the original engine.
    pub(super) fn differences_from(&self, pool: &Pool) -> Vec<String> {
        let engine = pool.identity();
        let mut differences = Differences::default();
        match self {
            Self::Known(original, options) => {
                differences.check_engine((original, options), (engine, pool.options()));
            }
            Self::Stated(stated) => {
                // A table without a fingerprint can be matched only by its engine's name.
                let matches_by_name =
                    stated.fingerprint.is_none() && stated.engine.as_ref() == Some(&engine.name);
                if self.fingerprint() != engine.fingerprint && !matches_by_name {
                    differences.descriptions.push(format!(
                        "its engine is {}, which does not search as {}",
                        stated.engine.as_deref().unwrap_or("presumably Stockfish 17.1"),
                        engine.name
                    ));
                }

                match &stated.options {
                    Some(options) => {
                        differences.check("choice of engine options", options, pool.options());
                    }
                    None => differences.descriptions.push(format!(
                        "it does not state its engine options, and this search had {}",
                        pool.options()
                    )),
                }
            }
        }
        differences.descriptions
    }
}
