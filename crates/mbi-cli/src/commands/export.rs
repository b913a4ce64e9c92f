//! `export`: writes a source's results as a table, an opening book or games.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use chess960_balance::{Error, ErrorKind, Filter, Values, tables::Format};
use clap::Args;

use crate::{
    App, Cli, Exit,
    flags::{FilterArgs, PgnArgs, Purpose},
    refuse,
};

#[derive(Args)]
pub struct ExportArgs<C: Cli> {
    /// What to write: a table (csv, json, parquet), an opening book (epd, pgn-book) or the
    /// self-play games (pgn). An index also has raw, moves and replies [default: by the file's
    /// name, else csv]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file, which is never left half written [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a book for engines that cannot play Chess960. Kings and rooks must stand as in
    /// classical chess, so also give --white and --black the pattern R???K??R
    #[arg(long, value_name = "KQkq", value_parser = ["KQkq"], hide_possible_values = true)]
    #[arg(conflicts_with = "pgn_variant")]
    castling: Option<String>,
    #[command(flatten)]
    pgn: PgnArgs,
    #[command(flatten)]
    filter: FilterArgs<C>,
}

impl<C: Cli> ExportArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        if self.castling.is_some() {
            self.export_classical_book(app)?;
        } else {
            self.export(app)?;
        }
        Ok(Exit::Success)
    }

    fn export(&self, app: &mut App) -> Result<(), Error> {
        let format = self.choose_format(app)?;
        let (values, filter) = self.load(app, format)?;
        let variant = self.pgn.pgn_variant;

        if let Some(file) = self.output_file() {
            let source = values.export_to(format, variant, &filter, file)?;
            app.note(format!("wrote {} from {source}", file.display()));
        } else if format == Format::Parquet && app.out.get_ref().is_terminal() {
            return refuse(ErrorKind::WrongFormat, "Parquet is not text: name a file with -o");
        } else {
            values.export(format, variant, &filter, &mut app.out).map_err(Error::while_writing)?;
        }
        Ok(())
    }

    /// Writes a book with classical castling rights, as `--castling KQkq` asks.
    fn export_classical_book(&self, app: &mut App) -> Result<(), Error> {
        let default_format = match self.format_from_extension() {
            Some(Format::Pgn) => Format::PgnBook,
            Some(format) => format,
            None => Format::Epd,
        };
        let (values, filter) = self.filter.load(app, Purpose::List, None)?;
        let list = values.draw_list(&filter)?;
        let book = list.classical_book(self.format.unwrap_or(default_format))?;

        if let Some(file) = self.output_file() {
            book.write_to(file)?;
            app.note(format!("wrote {} from {}", file.display(), list.provenance()));
        } else {
            book.write(&mut app.out).map_err(Error::while_writing)?;
        }
        Ok(())
    }

    /// Returns the file to write, or `None` for standard output.
    fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|file| file.as_os_str() != "-")
    }

    fn format_from_extension(&self) -> Option<Format> {
        self.output_file()?.extension()?.to_str()?.parse().ok()
    }

    /// Takes the format from `--format`, else from the file's extension, else from `--json`.
    fn choose_format(&self, app: &App) -> Result<Format, Error> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        match self.format_from_extension() {
            // A .pgn file normally holds games, but a filter suggests that a book was meant.
            Some(Format::Pgn) if self.filter.is_given() => refuse(
                ErrorKind::WrongFormat,
                "give --format pgn-book for a book of these starts, or --format pgn for their \
                 self-play games",
            ),
            Some(format) => Ok(format),
            None if app.prints_json() => Ok(Format::Json),
            None => Ok(Format::Csv),
        }
    }

    /// Loads the values to export, and the filter that picks among them.
    fn load(&self, app: &App, format: Format) -> Result<(Values, Filter), Error> {
        if matches!(format, Format::Epd | Format::PgnBook) {
            self.filter.load(app, Purpose::List, None)
        } else if self.filter.is_given() {
            self.filter.load(app, Purpose::Table, None)
        } else {
            Ok((self.filter.values.open(app)?, Filter::new()))
        }
    }
}
