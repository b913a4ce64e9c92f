//! The flags that choose among a run's starts, or among all pairs by their estimates.

use std::path::PathBuf;

use chess960_balance::{
    ErrorKind, Filter, Pair, Sp, Values,
    engines::{CommandLine, Nodes},
    pairs::DrawRate,
    parse_sp_list,
    runs::Source,
    starts::Colour,
};
use clap::{ArgGroup, ArgMatches, Args, Command};

use crate::{App, Failure, KeyArgs, counted, refuse};

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Filters", group = ArgGroup::new("file_to_read").multiple(true))]
pub(crate) struct FilterArgs {
    /// Choose among all 921,600 pairs by their built-in estimates, and not among a run's searches (mbi-asym)
    #[arg(long)]
    estimates: bool,
    /// Only starts in which White has one of these ranks, such as 518 or 0-9,RNBKQBNR
    #[arg(long, value_name = "LIST")]
    white: Option<String>,
    /// Only starts in which Black has one of these ranks
    #[arg(long, value_name = "LIST")]
    black: Option<String>,
    /// Only starts with at least this MBI
    #[arg(long, value_name = "N")]
    min_mbi: Option<u8>,
    /// Only starts with at least this consensus; a run of your own needs --consensus
    #[arg(long, value_name = "N")]
    min_consensus: Option<u8>,
    /// Only starts with at most this consensus, which are the lopsided ones
    #[arg(long, value_name = "N")]
    max_consensus: Option<u8>,
    /// Only starts at least this far from zero
    #[arg(long, value_name = "CP")]
    min_edge: Option<u32>,
    /// Only starts at most this far from zero
    #[arg(long, value_name = "CP")]
    max_edge: Option<u32>,
    /// Only starts searched this deep [default for books and draws of pairs: the verified ones]
    #[arg(long, value_name = "N")]
    min_nodes: Option<Nodes>,
    /// Only starts in which this side is better, however slightly
    #[arg(long, value_name = "white|black", value_parser = parse_colour)]
    favours: Option<Colour>,
    /// Only starts whose draw rate lies in this range, in per cent. That is Stockfish's model of its own games, and real games draw far less
    #[arg(long, value_name = "LO-HI")]
    draw_rate: Option<DrawRate>,
    /// Only starts whose back ranks differ from RNBQKBNR in at least this many squares
    #[arg(long, value_name = "N")]
    unlike_classical: Option<u8>,
    /// Leave these out, such as 518,534 or R??????R or 518/534; a number leaves out that rank on either side
    #[arg(long, value_name = "LIST")]
    exclude: Vec<String>,
    /// Leave out the starts of this table, PGN file or event; may be repeated
    #[arg(long, value_name = "FILE", group = "file_to_read")]
    exclude_file: Vec<PathBuf>,
    #[command(flatten)]
    keys: KeyArgs,
}

/// What starts are chosen for.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Purpose {
    /// A draw, an event or a book, which by default take only some pairs.
    List,
    /// An exported table.
    Table,
}

fn parse_colour(text: &str) -> Result<Colour, &'static str> {
    let is_named = |colour: &Colour| colour.to_string().eq_ignore_ascii_case(text);
    [Colour::White, Colour::Black].into_iter().find(is_named).ok_or("give white or black")
}

impl FilterArgs {
    /// Whether any of these flags was given.
    pub(crate) fn is_given(&self) -> bool {
        *self != Self { keys: self.keys.clone(), ..Self::default() }
    }

    /// The values to choose from, and the filter.
    pub(crate) fn choose(&self, app: &App, purpose: Purpose) -> Result<(Values, Filter), Failure> {
        let mut sources = app.sources()?;
        if self.estimates {
            if app.global.dir.is_some()
                || app.shared.reading.is_some()
                || app.shared.table.is_some()
            {
                let reason = "the estimates are built in, and read no run: leave out --dir, --table and --reading, \
                     or --estimates";
                return refuse(ErrorKind::InvalidSetting, reason);
            }
            sources = sources.named(Source::Estimates);
        }
        let values = sources.values_to_choose_from()?;
        app.warn_about(&values)?;
        app.warn_of_subset(&values);
        let filter = self.exclude_files(app, &values, self.filter(app)?, purpose)?;
        Ok((values, filter))
    }

    /// Adds the files of starts to leave out, and says how many starts each takes away.
    fn exclude_files(
        &self,
        app: &App,
        values: &Values,
        mut filter: Filter,
        purpose: Purpose,
    ) -> Result<Filter, Failure> {
        if self.exclude_file.is_empty() {
            return Ok(filter);
        }
        let count = |filter: &Filter| match purpose {
            Purpose::List => values.count(&values.with_defaults(filter)),
            Purpose::Table => values.count(filter),
        };
        let mut before = count(&filter)?;
        for (place, file) in (usize::from(app.shared.table.is_some())..).zip(&self.exclude_file) {
            let list = values.starts_named_in(file, &self.keys.options(place))?;
            app.tell_how_read(&list);
            filter = filter.exclude_list(&list);
            let after = count(&filter)?;
            app.note(format!(
                "leaving out {} from {}",
                counted(before - after, "start"),
                file.display()
            ));
            before = after;
        }
        Ok(filter)
    }

    fn filter(&self, app: &App) -> Result<Filter, Failure> {
        let (mut ranks, mut pairs) = (Vec::<Sp>::new(), Vec::<Pair>::new());
        let items = self.exclude.iter().flat_map(|list| list.split(','));
        for item in items.filter(|item| !item.trim().is_empty()) {
            if item.contains('/') {
                pairs.push(app.program.start(item)?);
            } else {
                ranks.extend(parse_sp_list(item)?);
            }
        }
        let mut filter =
            Filter::new().exclude_ranks(ranks).exclude_pairs(pairs).min_mbi(self.min_mbi);
        for (colour, list) in [(Colour::White, &self.white), (Colour::Black, &self.black)] {
            if let Some(list) = list {
                filter = filter.side(colour, parse_sp_list(list)?);
            }
        }
        let filter = filter
            .min_consensus(self.min_consensus)
            .max_consensus(self.max_consensus)
            .favours(self.favours)
            .draw_rate(self.draw_rate)
            .unlike_classical(self.unlike_classical);
        Ok(filter.min_edge(self.min_edge).max_edge(self.max_edge).min_nodes(self.min_nodes))
    }

    /// Adds the filters that were `given` to a command that repeats this one.
    pub(crate) fn repeat_in(command: &mut CommandLine, given: &ArgMatches) {
        let filters = Self::augment_args(Command::new(""));
        for flag in filters.get_arguments().filter(|flag| flag.get_action().takes_values()) {
            for value in given.get_raw(flag.get_id().as_str()).into_iter().flatten() {
                command.flag(flag.get_long().unwrap_or_default(), value.display());
            }
        }
    }
}
