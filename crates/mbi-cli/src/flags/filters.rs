//! The flags that choose among the starts of a source.

use std::path::PathBuf;

use chess960_balance::{
    ErrorKind, Filter, Values,
    engines::{CommandLine, Nodes},
    pairs::DrawRate,
    parse_sp_list,
    runs::Source,
    starts::Colour,
};
use clap::{ArgGroup, Args};

use super::{EstimatesArg, PairsOnly, StartsOnly, ValuesArgs, headings};
use crate::{App, Cli, Failure, refuse, text::counted};

#[derive(Args)]
#[command(group = ArgGroup::new("file_to_read").multiple(true))]
pub(crate) struct FilterArgs<C: Cli> {
    #[command(flatten)]
    of_starts: StartsOnly<StartFilters, C>,
    #[command(flatten)]
    common: CommonFilters,
    #[command(flatten)]
    of_pairs: PairsOnly<PairFilters, C>,
    #[command(flatten)]
    estimates: PairsOnly<EstimatesArg, C>,
    #[command(flatten)]
    pub(crate) values: ValuesArgs<C>,
}

#[derive(Default, PartialEq, Args)]
#[command(next_help_heading = headings::FILTERS)]
struct StartFilters {
    /// Only starts with at least this MBI
    #[arg(long, value_name = "N")]
    min_mbi: Option<u8>,
    /// Only starts with at least this consensus; a run of your own needs --consensus
    #[arg(long, value_name = "N")]
    min_consensus: Option<u8>,
    /// Only starts with at most this consensus, which are the lopsided ones
    #[arg(long, value_name = "N")]
    max_consensus: Option<u8>,
}

#[derive(Default, PartialEq, Args)]
#[command(next_help_heading = headings::FILTERS)]
struct PairFilters {
    /// Only pairs whose draw rate lies in this range, in per cent, as Stockfish's books are chosen.
    /// That is Stockfish's model of its own games. It follows from the edge, and real games draw far less
    #[arg(long, value_name = "LO-HI")]
    draw_rate: Option<DrawRate>,
}

#[derive(Default, PartialEq, Args)]
#[command(next_help_heading = headings::FILTERS)]
struct CommonFilters {
    /// Only starts in which White has one of these back ranks, such as 518 or 0-9,RNBKQBNR
    #[arg(long, value_name = "LIST")]
    white: Option<String>,
    /// Only starts in which Black has one of these back ranks
    #[arg(long, value_name = "LIST")]
    black: Option<String>,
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
    /// Only starts whose back ranks differ from RNBQKBNR in at least this many squares
    #[arg(long, value_name = "N")]
    unlike_classical: Option<u8>,
    /// Leave these out, such as 518,534 or R??????R or 518/534; a number leaves out that back rank
    /// on either side
    #[arg(long, value_name = "LIST")]
    exclude: Vec<String>,
    /// Leave out the starts of this table, PGN file or event; may be repeated
    #[arg(long, value_name = "FILE", group = "file_to_read")]
    exclude_file: Vec<PathBuf>,
}

/// What starts are chosen for.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Purpose {
    /// A draw, an event or a book, which by default take only some pairs.
    List,
    /// An exported table.
    Table,
}

pub(crate) fn parse_colour(text: &str) -> Result<Colour, &'static str> {
    let is_named = |colour: &Colour| colour.to_string().eq_ignore_ascii_case(text);
    [Colour::White, Colour::Black].into_iter().find(is_named).ok_or("give white or black")
}

impl<C: Cli> FilterArgs<C> {
    /// Whether a filter was given, or the estimates were named to choose from.
    pub(crate) fn is_given(&self) -> bool {
        self.takes_estimates()
            || *self.of_starts != StartFilters::default()
            || *self.of_pairs != PairFilters::default()
            || self.common != CommonFilters::default()
    }

    pub(crate) fn takes_estimates(&self) -> bool {
        self.estimates.is_given
    }

    /// The values to choose from, and the filter. `credit` names a table's author.
    pub(crate) fn choose(
        &self,
        app: &App,
        purpose: Purpose,
        credit: Option<String>,
    ) -> Result<(Values, Filter), Failure> {
        let mut named = self.values.source.named(credit);
        if self.takes_estimates() {
            if self.values.source.has_table() {
                return refuse(ErrorKind::InvalidSetting, "give either --estimates or --table");
            }
            named = Some(Source::Estimates);
        }
        let values = self.values.apply(app.sources(named)?)?.values_to_choose_from()?;
        app.warn_about(&values)?;
        app.warn_of_subset(&values);
        let filter = self.exclude_files(app, &values, self.filter()?, purpose)?;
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
        if self.common.exclude_file.is_empty() {
            return Ok(filter);
        }
        let count = |filter: &Filter| match purpose {
            Purpose::List => values.count(&values.with_defaults(filter)),
            Purpose::Table => values.count(filter),
        };
        let source = &self.values.source;
        let first_place = usize::from(source.has_table());
        let mut before = count(&filter)?;
        for (place, file) in (first_place..).zip(&self.common.exclude_file) {
            let list = values.starts_named_in(file, &source.keys.options(place))?;
            app.tell_how_read(&list);
            filter = filter.exclude_list(&list);
            let after = count(&filter)?;
            let removed = counted(before - after, "start");
            app.note(format!("leaving out {removed} from {}", file.display()));
            before = after;
        }
        Ok(filter)
    }

    fn filter(&self) -> Result<Filter, Failure> {
        let common = &self.common;
        let mut filter = Filter::new()
            .min_mbi(self.of_starts.min_mbi)
            .min_consensus(self.of_starts.min_consensus)
            .max_consensus(self.of_starts.max_consensus)
            .draw_rate(self.of_pairs.draw_rate)
            .min_edge(common.min_edge)
            .max_edge(common.max_edge)
            .min_nodes(common.min_nodes)
            .favours(common.favours)
            .unlike_classical(common.unlike_classical);
        for (colour, list) in [(Colour::White, &common.white), (Colour::Black, &common.black)] {
            if let Some(list) = list {
                filter = filter.side(colour, parse_sp_list(list)?);
            }
        }
        let excluded = common.exclude.iter().flat_map(|list| list.split(','));
        for item in excluded.filter(|item| !item.trim().is_empty()) {
            filter = if item.contains('/') {
                filter.exclude_pairs([C::PROGRAM.parse_start(item)?])
            } else {
                filter.exclude_ranks(parse_sp_list(item)?)
            };
        }
        Ok(filter)
    }

    /// Adds the filters to a command that repeats this one.
    pub(crate) fn repeat_in(&self, command: &mut CommandLine) {
        // The patterns name every field, so that a new filter cannot be forgotten here.
        let StartFilters { min_mbi, min_consensus, max_consensus } = *self.of_starts;
        let PairFilters { draw_rate } = *self.of_pairs;
        let CommonFilters {
            white,
            black,
            min_edge,
            max_edge,
            min_nodes,
            favours,
            unlike_classical,
            exclude,
            exclude_file,
        } = &self.common;
        command
            .flag_if_set("white", white.as_ref())
            .flag_if_set("black", black.as_ref())
            .flag_if_set("min-mbi", min_mbi)
            .flag_if_set("min-consensus", min_consensus)
            .flag_if_set("max-consensus", max_consensus)
            .flag_if_set("min-edge", *min_edge)
            .flag_if_set("max-edge", *max_edge)
            .flag_if_set("min-nodes", *min_nodes)
            .flag_if_set("favours", favours.map(|colour| colour.to_string().to_lowercase()))
            .flag_if_set("draw-rate", draw_rate)
            .flag_if_set("unlike-classical", *unlike_classical);
        for list in exclude {
            command.flag("exclude", list);
        }
        for file in exclude_file {
            command.flag("exclude-file", file.display());
        }
    }
}
