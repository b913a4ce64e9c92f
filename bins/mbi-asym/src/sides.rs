//! The flags that limit the commands `run` and `hunt` to certain back ranks for each side.

use chess960_balance::{Error, Sp, parse_sp_list};
use clap::Args;

#[derive(Args)]
pub(crate) struct SideArgs {
    /// Give White only these back ranks, such as 518 or 0-9,RNBKQBNR
    #[arg(long, value_name = "LIST")]
    white: Option<String>,
    /// Give Black only these back ranks
    #[arg(long, value_name = "LIST")]
    black: Option<String>,
}

impl SideArgs {
    /// Returns the back ranks of `--white`, if the flag was given.
    pub(crate) fn white(&self) -> Result<Option<Vec<Sp>>, Error> {
        parse_back_ranks(self.white.as_deref())
    }

    /// Returns the back ranks of `--black`, if the flag was given.
    pub(crate) fn black(&self) -> Result<Option<Vec<Sp>>, Error> {
        parse_back_ranks(self.black.as_deref())
    }
}

fn parse_back_ranks(list: Option<&str>) -> Result<Option<Vec<Sp>>, Error> {
    Ok(list.map(parse_sp_list).transpose()?)
}
